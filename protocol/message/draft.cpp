#include "protocol/message/draft.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "protocol/message/body.h"
#include "protocol/message/charset.h"
#include "protocol/message/envelope.h"
#include "protocol/message/gmime.h"
#include "protocol/message/headers.h"
#include "protocol/message/utf8.h"
#include "protocol/text.h"

namespace goband {
namespace {

constexpr std::size_t longest_line = 998;
constexpr std::size_t folding_width = 76;
constexpr std::size_t longest_value = 850;  // leaves room for the name, even if it cannot be folded
constexpr std::size_t longest_name = 120;
// Neither base64 nor quoted-printable can hold this.
constexpr std::string_view boundary_stem = "=_goband_";

// Text that cannot leave its place in a header: no blanks, controls or `forbidden` characters.
std::string token(std::string_view text, std::string_view forbidden, std::size_t limit = 254) {
  std::string result(utf8_prefix(on_one_line(text), limit));
  std::erase_if(result, [&](char c) { return c == ' ' || forbidden.contains(c); });
  return result;
}

std::string address_text(std::string_view address) { return token(address, "<>,;\"\\()"); }
std::string id_text(const MessageId& id) { return '<' + token(id.text, "<>") + '>'; }

std::string free_text(std::string_view text, std::size_t limit) {
  return std::string(trim(utf8_prefix(on_one_line(text), limit)));
}

std::string mailbox_text(const Mailbox& mailbox) {
  const std::string name = free_text(mailbox.name, longest_name);
  if (name.empty()) return address_text(mailbox.address);
  return encode_name(name) + " <" + address_text(mailbox.address) + '>';
}

std::string date_text(Time time) {
  static constexpr std::array weekdays{"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
  static constexpr std::array months{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                     "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  const auto day = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(day);
  const std::chrono::hh_mm_ss clock(time - day);
  return fmt::format("{}, {:02} {} {} {:02}:{:02}:{:02} +0000",
                     weekdays.at(std::chrono::weekday(day).c_encoding()), unsigned{date.day()},
                     months.at(unsigned{date.month()} - 1), int{date.year()}, clock.hours().count(),
                     clock.minutes().count(), clock.seconds().count());
}

// RFC 5537, 3.4.4: keep the first and the last two, and as many of the latest as fit one line.
std::string references_text(const std::vector<MessageId>& ids) {
  const std::string first = id_text(ids.front());
  std::string latest;
  for (std::size_t i = ids.size() - 1; i > 0; --i) {
    const std::string id = ' ' + id_text(ids[i]);
    if (first.size() + id.size() + latest.size() > longest_value) break;
    latest.insert(0, id);
  }
  return first + latest;
}

// An empty value adds nothing: news servers refuse empty fields.
void add_field(std::string& out, std::string_view name, std::string_view value) {
  if (name.empty() || value.empty()) return;
  out.append(name) += ':';
  std::size_t column = name.size() + 1;
  for (bool is_first = true; !value.empty(); is_first = false) {
    const auto word = value.substr(0, value.find(' ', value.find_first_not_of(' ')));
    if (is_first) out += ' ';
    if (!is_first && column + word.size() >= folding_width) {
      out += '\n';
      column = 0;
    }
    out += word;
    column += word.size();
    value.remove_prefix(word.size());
  }
  out += '\n';
}

bool has_long_line(std::string_view text) {
  while (!text.empty()) {
    if (take_line(text).size() > longest_line) return true;
  }
  return false;
}

// Each entity is its Content- fields, an empty line and its body.
std::string text_entity(std::string_view subtype, std::string_view content, bool may_be_8bit) {
  std::string text = with_plain_line_ends(to_utf8(content, "utf-8"));
  if (!text.ends_with('\n')) text += '\n';
  const bool is_7bit = std::ranges::all_of(text, is_ascii);
  const bool is_encoded =
      (!is_7bit && !may_be_8bit) || has_long_line(text) || text.contains(boundary_stem);
  return fmt::format("Content-Type: text/{}; charset={}\nContent-Transfer-Encoding: {}\n\n{}",
                     subtype, is_7bit ? "us-ascii" : "utf-8",
                     is_encoded ? "quoted-printable"
                     : is_7bit  ? "7bit"
                                : "8bit",
                     is_encoded ? encode_quoted_printable(text) : text);
}

std::string file_name_parameter(std::string_view file_name) {
  const std::string name = free_text(file_name, longest_name);
  std::string escaped;
  for (const char c : name) {
    const bool is_plain = is_letter(c) || is_digit(c) || c == '.' || c == '-' || c == '_';
    escaped += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  if (name.empty()) return "";
  return escaped == name ? "; filename=\"" + name + '"' : "; filename*=utf-8''" + escaped;
}

std::string file_entity(const Attachment& file, std::string_view disposition) {
  const std::string type = token(file.media_type, "");
  return fmt::format(
      "Content-Type: {}\nContent-Disposition: {}{}\nContent-Transfer-Encoding: base64\n\n{}",
      type.contains('/') ? type : "application/octet-stream", disposition,
      file_name_parameter(file.file_name), encode_base64(file.content));
}

// No subtype is nested in itself, so its name makes the boundary unique.
std::string multipart_entity(std::string_view subtype, const std::vector<std::string>& entities,
                             std::string_view parameters = "") {
  const std::string boundary = std::string(boundary_stem).append(subtype);
  std::string out = fmt::format("Content-Type: multipart/{};{}\n boundary=\"{}\"\n", subtype,
                                parameters, boundary);
  for (const std::string& entity : entities) out += "\n--" + boundary + '\n' + entity;
  return out + "\n--" + boundary + "--\n";
}

std::string content_of(const Draft& draft) {
  const bool is_article = !draft.newsgroup.empty();
  std::string shown = text_entity("plain", draft.text, is_article);
  if (!is_article && !draft.html.empty()) {
    std::string html = text_entity("html", draft.html, false);
    if (!draft.png.empty()) {
      const std::string picture = "Content-ID: <board@goband>\n" +
                                  file_entity({"board.png", "image/png", draft.png}, "inline");
      html = multipart_entity("related", {html, picture}, " type=\"text/html\";");
    }
    shown = multipart_entity("alternative", {shown, html});
  }
  if (draft.attachments.empty()) return shown;
  std::vector<std::string> entities{shown};
  for (const Attachment& file : draft.attachments)
    entities.push_back(file_entity(file, "attachment"));
  return multipart_entity("mixed", entities);
}

}  // namespace

std::string compose(const Draft& draft) {
  std::string out;
  add_field(out, "From", mailbox_text(draft.from));
  if (draft.to) add_field(out, "To", mailbox_text(*draft.to));
  add_field(out, "Newsgroups", token(draft.newsgroup, "", longest_value));
  add_field(out, "Reply-To", address_text(draft.reply_to));
  const std::string subject = free_text(draft.subject, longest_value);
  add_field(out, "Subject", subject.empty() ? "(no subject)" : encode_words(subject));
  add_field(out, "Date", date_text(draft.date));
  if (!draft.id.text.empty()) add_field(out, "Message-ID", id_text(draft.id));
  if (!draft.references.empty()) {
    add_field(out, "In-Reply-To", id_text(draft.references.back()));
    add_field(out, "References", references_text(draft.references));
  }
  for (const auto& [name, value] : draft.headers) {
    add_field(out, token(name, ":", longest_name), encode_words(free_text(value, longest_value)));
  }
  add_field(out, "MIME-Version", "1.0");
  return out + content_of(draft);
}

}  // namespace goband
