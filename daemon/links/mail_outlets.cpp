// The three ways out for mail.
#include "daemon/links/basic_link.h"
#include "daemon/links/kinds.h"
#include "daemon/links/maildir.h"
#include "daemon/links/sendmail.h"
#include "daemon/links/session.h"
#include "protocol/smtp/client.h"

namespace goband {
namespace {

class SmtpOutlet final : public BasicLink {
 public:
  SmtpOutlet(const SmtpSettings& settings, std::string sender, PostRoom& post_room)
      : BasicLink(mail_out_link, post_room, {.sends = true}),
        sender_(std::move(sender)),
        session_(settings.server) {}

 private:
  void prepare() override { session_.close_if_dropped(); }
  void reset() override { session_.drop(); }

  Handover send(const Parcel& parcel) override {
    auto handover = session_.open(stop(), sender_).send(parcel.recipient, parcel.raw);
    // Servers count refusals against a connection, and slow it down or drop it.
    if (handover.outcome != Handover::Outcome::taken) session_.close();
    return handover;
  }

  std::string sender_;
  Session<SmtpClient> session_;
};

class SendmailOutlet final : public BasicLink {
 public:
  SendmailOutlet(SendmailSettings settings, std::string sender, PostRoom& post_room)
      : BasicLink(mail_out_link, post_room, {.sends = true}),
        settings_(std::move(settings)),
        sender_(std::move(sender)) {}

 private:
  Handover send(const Parcel& parcel) override {
    return run_sendmail(settings_, sender_, parcel, stop());
  }

  SendmailSettings settings_;
  std::string sender_;
};

class MaildirOutlet final : public BasicLink {
 public:
  MaildirOutlet(const MaildirSettings& settings, PostRoom& post_room)
      : BasicLink(mail_out_link, post_room, {.sends = true}), path_(settings.path) {
    try {
      create_maildir(path_);              // so that a mail reader can open it before the first mail
    } catch (const std::system_error&) {  // the first mail reports it
    }
  }

 private:
  Handover send(const Parcel& parcel) override {
    deliver_to_maildir(path_, parcel.raw);
    return {Handover::Outcome::taken};
  }

  std::filesystem::path path_;
};

}  // namespace

std::unique_ptr<Link> make_mail_outlet(const MailOut& settings, const std::string& sender,
                                       PostRoom& post_room) {
  if (const auto* smtp = std::get_if<SmtpSettings>(&settings)) {
    return std::make_unique<SmtpOutlet>(*smtp, sender, post_room);
  }
  if (const auto* sendmail = std::get_if<SendmailSettings>(&settings)) {
    return std::make_unique<SendmailOutlet>(*sendmail, sender, post_room);
  }
  return std::make_unique<MaildirOutlet>(std::get<MaildirSettings>(settings), post_room);
}

}  // namespace goband
