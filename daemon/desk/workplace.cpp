#include "daemon/desk/workplace.h"

namespace goband {

Workplace::Workplace(Config settings, Clock clock)
    : config(std::move(settings)), clock_(std::move(clock)), store_(config.data) {}

void Workplace::transact(const std::function<void(Office&)>& work) {
  std::unique_lock lock(mutex_);
  // One reading serves both, so that no jump of the clock can fall between them.
  const Moment moment = clock_();
  if (uptime) uptime->observe(store_, moment);
  Transaction transaction(store_);
  Office office{store_, config, slow_work, moment.time};
  work(office);
  transaction.commit();
  lock.unlock();
  for (const std::string& link : office.links_to_wake) wake_link(link);
}

bool Workplace::transact_patiently(const std::function<void(Office&)>& work) {
  while (true) {
    try {
      transact(work);
      return true;
    } catch (const NotReady& awaited) {
      if (!slow_work.wait_for(awaited.key)) return false;
    }
  }
}

void Workplace::look_at_clock() {
  const std::lock_guard lock(mutex_);
  if (uptime) uptime->observe(store_, clock_());
}

void Workplace::wake_desk() {
  const std::lock_guard lock(bell_mutex_);
  has_rung_ = true;
  bell_.notify_all();
}

void Workplace::sleep_at_desk(const std::stop_token& stop, Duration longest) {
  std::unique_lock lock(bell_mutex_);
  bell_.wait_for(lock, stop, longest, [this] { return has_rung_; });
  has_rung_ = false;
}

}  // namespace goband
