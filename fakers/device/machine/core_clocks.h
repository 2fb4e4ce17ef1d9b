// What happens before what among the cores of a launch.
//
// Each core counts its signals, and has a view: for every other core, how many of that core's signals it has heard of.
// An access is before another core's if that core had heard of a later signal. After a barrier all cores have the same
// view, so views are shared and known by number.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "fakers/device/machine/access_log.h"

namespace tilecheck::device {

class CoreClocks {
 public:
  using Times = std::vector<uint32_t>;

  explicit CoreClocks(uint32_t cores) : now_(cores) {
    for (uint32_t core = 0; core < cores; ++core) now_[core].core = core;
  }

  const Moment& Now(uint32_t core) const { return now_[core]; }

  /// Adds all that the core has done and heard of to `signal`.
  void Signal(uint32_t core, Times& signal) {
    signal.resize(now_.size());
    Join(views_[now_[core].view], signal);
    signal[core] = ++now_[core].time;
  }

  /// Makes a view of a signal that is complete.
  uint32_t Publish(Times signal) {
    views_.push_back(std::move(signal));
    return static_cast<uint32_t>(views_.size() - 1);
  }

  void Hear(uint32_t core, uint32_t view, bool is_barrier_over_all) {
    Moment& now = now_[core];
    if (is_barrier_over_all) ++now.phase;
    Times joined = views_[view];
    Join(views_[now.view], joined);
    now.view = joined == views_[view] ? view : Publish(std::move(joined));
  }

  bool AreOrdered(const Moment& one, const Moment& other) const {
    return one.core == other.core || IsBefore(one, other) || IsBefore(other, one);
  }

 private:
  static void Join(const Times& from, Times& into) {
    for (size_t core = 0; core < from.size(); ++core) into[core] = std::max(into[core], from[core]);
  }

  bool IsBefore(const Moment& first, const Moment& second) const {
    return second.view != 0 && views_[second.view][first.core] > first.time;
  }

  std::vector<Moment> now_;
  std::vector<Times> views_{Times{}};  // View 0 has heard of nothing.
};

}  // namespace tilecheck::device
