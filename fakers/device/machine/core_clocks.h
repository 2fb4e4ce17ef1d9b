// What happens before what among the cores of a launch.
//
// Each core counts its signals, and has a view: for every other core, how many of that core's signals it has heard of.
// An access is before another core's if that core had heard of a later signal. After a barrier all cores have the same
// view, so views are shared and known by number. The cores of a mixed block signal each other for every tile, so what
// they know of each other is kept beside the view, and takes no new one.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "fakers/device/machine/access_log.h"

namespace tilecheck::device {

class CoreClocks {
 public:
  using Times = std::vector<uint32_t>;

  explicit CoreClocks(const Launch& launch) : mix_(launch.mix), now_(launch.CoreCount()) {
    for (uint32_t core = 0; core < now_.size(); ++core) now_[core].core = core;
  }

  const Moment& Now(uint32_t core) const { return now_[core]; }

  /// Returns a signal that stands for all that the core has done and heard of.
  Moment Signal(uint32_t core) {
    Moment signal = now_[core];
    signal.partners[mix_.PlaceOf(core)] = ++now_[core].time;
    return signal;
  }

  /// Adds a signal to those of a barrier.
  void Gather(const Moment& signal, Times& gathered) const {
    gathered.resize(now_.size());
    Join(views_[signal.view], gathered);
    for (uint32_t place = 0, first = mix_.FirstOfBlock(signal.core); place < mix_.Size(); ++place) {
      gathered[first + place] = std::max(gathered[first + place], signal.partners[place]);
    }
  }

  /// Makes a view of the signals of a barrier that is complete.
  uint32_t Publish(Times gathered) {
    views_.push_back(std::move(gathered));
    return static_cast<uint32_t>(views_.size() - 1);
  }

  /// Adds one signal to another of the same block.
  void Merge(const Moment& signal, Moment& into) {
    into.view = Joined(into.view, signal.view);
    std::ranges::transform(into.partners, signal.partners, into.partners.begin(), std::ranges::max);
  }

  void Hear(uint32_t core, const Moment& signal) {
    Moment& now = now_[core];
    ++now.time;
    if (mix_.BlockOf(core) == mix_.BlockOf(signal.core)) return Merge(signal, now);
    Times joined = views_[now.view];
    Gather(signal, joined);
    if (joined != views_[now.view]) now.view = Publish(std::move(joined));
  }

  void PassBarrierOverAll(uint32_t core) { ++now_[core].phase; }

  /// Of `first`, only the core and the time count.
  bool IsBefore(const Moment& first, const Moment& second) const {
    if (first.core == second.core) return true;
    if (second.view != 0 && views_[second.view][first.core] > first.time) return true;
    return mix_.BlockOf(first.core) == mix_.BlockOf(second.core) &&
           second.partners[mix_.PlaceOf(first.core)] > first.time;
  }
  bool AreOrdered(const Moment& one, const Moment& other) const { return IsBefore(one, other) || IsBefore(other, one); }

 private:
  static void Join(const Times& from, Times& into) {
    for (size_t core = 0; core < from.size(); ++core) into[core] = std::max(into[core], from[core]);
  }

  uint32_t Joined(uint32_t one, uint32_t other) {
    if (one == other || one == 0 || other == 0) return std::max(one, other);
    Times joined = views_[one];
    Join(views_[other], joined);
    return joined == views_[one] ? one : joined == views_[other] ? other : Publish(std::move(joined));
  }

  CoreMix mix_;
  std::vector<Moment> now_;
  std::vector<Times> views_{Times{}};  // View 0 has heard of nothing.
};

}  // namespace tilecheck::device
