// The exceptions that tilecheck throws. What an operator does is never an exception; it is an Outcome.
#pragma once

#include <stdexcept>

namespace tilecheck {

/// The user's arguments or files are wrong. The message names the place and the fix. Exit status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The run could not be completed. Exit status 3.
class HarnessError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tilecheck
