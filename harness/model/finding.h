// Something wrong that a check saw.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/model/fields.h"

namespace tilecheck {

/// Every kind of finding: its enumerator and its name in reports. docs/checks.md explains each.
#define TILECHECK_FINDING_KINDS(X)               \
  X(kDivisionByZero, "division-by-zero")         \
  X(kMemory, "memory")                           \
  X(kNull, "null")                               \
  X(kOverflow, "overflow")                       \
  X(kTruncation, "truncation")                   \
  X(kCrash, "crash")                             \
  X(kHang, "hang")                               \
  X(kBlockDim, "block-dim")                      \
  X(kScheduleMode, "schedule-mode")              \
  X(kWorkspace, "workspace")                     \
  X(kDataSize, "data-size")                      \
  X(kLocalMemory, "local-memory")                \
  X(kKeyNotInKernel, "key-not-in-kernel")        \
  X(kStateLeak, "state-leak")                    \
  X(kNondeterminism, "nondeterminism")           \
  X(kUnwritten, "unwritten")                     \
  X(kAttribute, "attribute")                     \
  X(kUndeclaredData, "undeclared-data")          \
  X(kErrorLogged, "error-logged")                \
  X(kZeroDivisor, "zero-divisor")                \
  X(kDtypeNeverAccepted, "dtype-never-accepted") \
  X(kScalarRejected, "scalar-rejected")          \
  X(kSyncAll, "sync-all")                        \
  X(kProperty, "property")

enum class FindingKind : uint8_t {
#define TILECHECK_ENUMERATOR(enumerator, name) enumerator,
  TILECHECK_FINDING_KINDS(TILECHECK_ENUMERATOR)
#undef TILECHECK_ENUMERATOR
};

enum class Severity : uint8_t { kError, kWarning };

/// How likely production is to see an input, most likely first.
enum class InputClass : uint8_t {
  kLegal,
  kLarge,          ///< A tensor has 2^31 elements or more, and all fit in device memory.
  kEmpty,          ///< Every output is empty, so most runtimes skip tiling.
  kOutOfContract,  ///< The OpDef, InferShape or device memory rules it out.
};

struct Finding {
  FindingKind kind = FindingKind::kCrash;
  Severity severity = Severity::kError;
  std::string message{};
  /// Tells apart findings of one kind at one location, such as the field or the rule concerned.
  std::string subject{};
  std::string location{};  ///< "file:line" in the operator's source.
  std::string function{};
  InputClass input_class = InputClass::kLegal;
  /// Code addresses, innermost first, from which `location` and `function` are worked out.
  std::vector<uint64_t> stack{};
  std::string file{};  ///< Where the finding is saved for `replay`, if it is.

  /// Whether the finding fails a gate.
  bool Gates() const { return severity == Severity::kError && input_class <= InputClass::kLarge; }

  /// Equal for findings that are the same fault.
  std::string Signature() const;

  TILECHECK_FIELDS(kind, severity, message, subject, location, function, input_class, stack, file)
};

std::string ToString(FindingKind kind);
std::string ToString(Severity severity);
std::string ToString(InputClass input_class);

/// The inverses of ToString. They throw InputError for an unknown name.
FindingKind ParseFindingKind(std::string_view name);
Severity ParseSeverity(std::string_view name);
InputClass ParseInputClass(std::string_view name);

}  // namespace tilecheck
