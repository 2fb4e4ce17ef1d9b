// What a test program tells `tilecheck` as it runs. Each event is appended to a file as its size, a newline and its
// encoding, so that all before a crash is kept.
#pragma once

#include <string>
#include <vector>

#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

/// The environment variable that names the file of a TestRequest.
constexpr const char* kTestRequestVariable = "TILECHECK_TEST_REQUEST";
/// Starts a line on standard error at the start of each test; the test's name follows.
constexpr const char* kTestMarker = "[tilecheck test] ";

struct TestRequest {
  std::string events_file{};
  std::string filter{};  ///< As --gtest_filter.
  std::vector<std::string> done{};
  std::string family{};
  bool record = false;
  uint64_t milliseconds_per_test = 0;
  uint64_t memory_mib = 0;

  TILECHECK_FIELDS(events_file, filter, done, family, record, milliseconds_per_test, memory_mib)
};

/// One call of a tiling function, as a test made it.
struct TestCall {
  std::string op_type{};
  Case input{};  ///< Its ports and attributes have no names.
  PlatformProfile profile{};
  Outcome outcome{};

  TILECHECK_FIELDS(op_type, input, profile, outcome)
};

struct TestEvent {
  enum class Kind : uint8_t {
    kListed,
    kSuiteStarted,
    kStarted,
    kCall,
    kUnsupportedApi,  ///< The program is about to abort, because it called what tilecheck does not implement.
    kPassed,
    kFailed,
    kSkipped,
    kFinished,
  };

  Kind kind = Kind::kListed;
  std::string name{};  ///< "Suite.Test", or "Suite." for a suite.
  std::string text{};  ///< The failures, or an encoded TestCall.
  double seconds = 0;

  TILECHECK_FIELDS(kind, name, text, seconds)
};

}  // namespace tilecheck
