#include "daemon/links/sendmail.h"

#include <signal.h>
#include <sys/wait.h>
#include <sysexits.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include <fmt/format.h>

#include "daemon/links/file.h"
#include "daemon/spawn.h"
#include "protocol/smtp/client.h"

namespace goband {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto stop_grace = 2s;

// Its wait status; or nothing if it had to be killed.
std::optional<int> await_exit(pid_t child, Clock::time_point deadline,
                              const std::stop_token& stop) {
  int status = 0;
  for (auto pause = 1ms; Clock::now() < deadline; pause = std::min(pause + 1ms, 50ms)) {
    const auto ended = waitpid(child, &status, WNOHANG);
    if (ended < 0) throw_errno("cannot wait for sendmail");
    if (ended == child) return status;
    if (stop.stop_requested()) deadline = std::min(deadline, Clock::now() + stop_grace);
    std::this_thread::sleep_for(pause);
  }
  kill(-child, SIGKILL);
  waitpid(child, &status, 0);
  return std::nullopt;
}

}  // namespace

Handover run_sendmail(const SendmailSettings& settings, const std::string& sender,
                      const Parcel& parcel, const std::stop_token& stop) {
  using enum Handover::Outcome;
  if (!is_envelope_address(parcel.recipient)) return {rejected, "the address is not valid"};
  // Files and not pipes: the program gets the whole mail even if we crash, and neither side blocks.
  const auto input = File::in_memory(parcel.raw);
  const auto output = File::in_memory("");
  const auto program = settings.program.string();
  const auto child = spawn({program, "-i", "-f", sender, "--", parcel.recipient},
                           {input.number(), output.number(), output.number()});
  if (!child) throw std::system_error(child.error(), "cannot run " + program);
  const auto status = await_exit(*child, Clock::now() + settings.timeout, stop);
  if (!status) throw std::runtime_error("timed out: " + program + " did not finish in time");
  if (!WIFEXITED(*status)) {
    throw std::runtime_error(fmt::format("{} died of signal {}", program, WTERMSIG(*status)));
  }

  const int code = WEXITSTATUS(*status);
  if (code == EX_OK) return {taken};
  auto reply = fmt::format("{} exited with status {}", program, code);
  if (const auto words = printable(output.read(0, 1024)); !words.empty()) reply += ": " + words;
  if (code == EX_TEMPFAIL) return {deferred, reply};
  if (code == EX_NOUSER || code == EX_NOHOST || code == EX_DATAERR) return {rejected, reply};
  return {barred, reply};
}

}  // namespace goband
