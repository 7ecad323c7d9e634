// The one thread that referees: messages first, then timers, engines and housekeeping.
#pragma once

#include "daemon/desk/engines.h"
#include "daemon/desk/in_tray.h"
#include "daemon/operator/tidying.h"

namespace goband {

class Desk {
 public:
  explicit Desk(Workplace& workplace)
      : workplace_(workplace), in_tray_(workplace), engines_(workplace), tidying_(workplace) {}
  ~Desk() { workplace_.slow_work.stop(); }  // its jobs use the engines

  // Survives a store that fails, by trying again.
  void run(const std::stop_token& stop);
  // Does all that is due and returns.
  void run_once();

 private:
  Duration round();
  bool run_due_timers();
  void keep_house();

  Workplace& workplace_;
  InTray in_tray_;
  Engines engines_;
  Tidying tidying_;
  Time last_housekeeping_{};
};

}  // namespace goband
