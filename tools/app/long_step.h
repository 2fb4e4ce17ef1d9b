// Shows that a step is still going on, for a step that cannot count how far it has come.
#pragma once

#include <string>
#include <thread>

#include "tools/app/session/backend.h"

namespace tilecheck {

/// For as long as it lives, another thread shows `what` and the time spent as the backend's headway, once a second. A
/// step that is over within the first second shows nothing.
class LongStep {
 public:
  LongStep(const Backend& backend, std::string what);

 private:
  std::jthread ticker_;
};

}  // namespace tilecheck
