// The messages between `tilecheck` and a worker, and between a worker and its children.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "harness/isolation/unset_values.h"
#include "harness/model/runner.h"

namespace tilecheck {

/// The descriptor on which a worker is spoken to. It first sends one empty Reply, to show that it started.
constexpr int kWorkerDescriptor = 3;

/// The environment variable that tells a worker how many MiB it may use.
constexpr const char* kMemoryLimitVariable = "TILECHECK_MEMORY_MIB";
/// If set, a worker leaves the operator's standard output and error open.
constexpr const char* kShowOutputVariable = "TILECHECK_SHOW_OUTPUT";

struct Request {
  enum class Verb : uint8_t { kDescribe, kSelect, kRun, kRunEach, kRunWarm, kJob };

  Verb verb = Verb::kDescribe;
  std::string name{};  ///< The chip family or the job.
  std::string payload{};

  TILECHECK_FIELDS(verb, name, payload)
};

struct RunRequest {
  std::vector<Case> cases{};
  Depth depth = Depth::kThorough;
  std::optional<UnsetStandIn> stand_in{};

  TILECHECK_FIELDS(cases, depth, stand_in)
};

struct SelectAnswer {
  std::string why_keys_unknown{};
  std::string tiling_location{};

  TILECHECK_FIELDS(why_keys_unknown, tiling_location)
};

struct Reply {
  enum class Kind : uint8_t { kAnswer, kInputError, kHarnessError };

  Kind kind = Kind::kAnswer;
  std::string payload{};  ///< The encoded answer, or the error's message.

  TILECHECK_FIELDS(kind, payload)
};

/// Returns false if the other end is gone.
bool SendMessage(int socket, std::string_view message);

/// Returns nothing if the other end is gone.
std::optional<std::string> ReceiveMessage(int socket);

/// Whether a message, or the end of the connection, arrives within `patience`.
bool AwaitMessage(int socket, std::chrono::milliseconds patience);

}  // namespace tilecheck
