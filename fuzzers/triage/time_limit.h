// Keeps the work that follows a timed search within the run's time.
#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <memory>

#include "fuzzers/triage/observer.h"

namespace tilecheck {

/// How long the run may still take. It is negative once the time is over.
using TimeLeft = std::function<std::chrono::duration<double>()>;

/// The TimeLeft of a run that is limited by work alone.
inline std::chrono::duration<double> EndlessTime() { return std::chrono::duration<double>::max(); }

/// Ends an experiment for which there is no time. Nothing may be concluded from that experiment.
class OutOfTime : public std::exception {};

/// `budget`, or as many of the device model's events as fit into `time` if those are fewer.
uint64_t KernelBudgetWithin(std::chrono::duration<double> time, uint64_t budget);

/// An observer that throws OutOfTime in place of starting a run too late, or of returning one that time cut short.
std::shared_ptr<Observer> LimitInTime(std::shared_ptr<Observer> observer, TimeLeft time_left);

}  // namespace tilecheck
