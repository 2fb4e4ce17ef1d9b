// Lets a state leak be experimented on as if it were a fault of one call.
#pragma once

#include <cstddef>

#include "fuzzers/triage/observer.h"
#include "harness/model/reproducer.h"

namespace tilecheck {

/// Puts each case in the place of one of the leak's calls. The case shows the leak if the calls then still do.
class LeakObserver final : public Observer {
 public:
  /// Borrows the observer and the leak. `position` is an index into the leak's cases.
  LeakObserver(Observer& observer, const Reproducer& leak, size_t position)
      : observer_(observer), leak_(leak), position_(position) {}

  const OpSignature& Signature() const override { return observer_.Signature(); }
  const PlatformProfile& Profile() const override { return observer_.Profile(); }
  Outcome Observe(const Case& bound_case, const Effort& effort) override;
  Worker& Host() override { return observer_.Host(); }

 private:
  Observer& observer_;
  const Reproducer& leak_;
  size_t position_;
};

}  // namespace tilecheck
