// JUnit XML, which CI services show as test results.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/model/fields.h"

namespace tilecheck {

struct JunitCase {
  enum class Verdict : uint8_t { kPassed, kFailed, kError, kSkipped };

  std::string name{};
  Verdict verdict = Verdict::kPassed;
  std::string details{};  ///< Any bytes. The first line becomes the message.
  double seconds = 0;
  std::string type{};  ///< Of a failure or an error that a finding caused: that finding's verdict.

  TILECHECK_FIELDS(name, verdict, details, seconds, type)
};

struct JunitSuite {
  std::string name{};
  std::vector<JunitCase> cases{};

  TILECHECK_FIELDS(name, cases)
};

std::string FormatJunit(const std::vector<JunitSuite>& suites);

}  // namespace tilecheck
