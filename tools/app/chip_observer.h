// Observes cases with an operator's real programs: its worker, its other builds and its kernel.
#pragma once

#include <functional>
#include <memory>

#include "fuzzers/triage/observer.h"
#include "tools/app/session/test_subject.h"

namespace tilecheck {

/// It borrows the operator, and shares its programs with everything else on this thread. It leaves the kernel out if
/// the user has turned the kernel check off. Throws BuildError.
std::unique_ptr<Observer> ObserverOn(TestSubject& op, const PlatformProfile& chip);

/// Starts an observer with processes of its own, on any chip that `chip`'s build serves. It may be called on another
/// thread. Its calls are always hurried, and it has no other builds.
using ObserverFactory = std::function<std::unique_ptr<Observer>(const PlatformProfile&)>;
ObserverFactory SeparateObservers(TestSubject& op, const PlatformProfile& chip);

}  // namespace tilecheck
