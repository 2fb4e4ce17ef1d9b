// Something wrong that a check saw.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/model/fields.h"
#include "harness/model/route.h"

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
  X(kUninitialised, "uninitialised")             \
  X(kDimPastRank, "dim-past-rank")               \
  X(kSyncAll, "sync-all")                        \
  X(kKernelCapacity, "kernel-capacity")          \
  X(kKernelBounds, "kernel-bounds")              \
  X(kKernelUnwritten, "kernel-unwritten")        \
  X(kKernelOverlap, "kernel-overlap")            \
  X(kKernelAlignment, "kernel-alignment")        \
  X(kKernelDeadlock, "kernel-deadlock")          \
  X(kKernelCrash, "kernel-crash")                \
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

/// How near an input is to a real call, nearest first. docs/likelihood.md explains each.
enum class Likelihood : uint8_t {
  kTypical,    ///< The operator's relations hold, and the sizes are ones that models use.
  kEdge,       ///< The relations hold, but a size is extreme or degenerate.
  kMalformed,  ///< A relation is broken, so a fault on this input is a missing check.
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
  /// The calls in the user's code that led to the fault, innermost first, as "file:line:column". They are the callers
  /// of the function at `location`. Where `location` only names a declaration (see JudgesThePlan), the trail starts
  /// at the rule that failed, or at the call that handed the bad value over.
  std::vector<std::string> trail{};

  Likelihood likelihood = Likelihood::kTypical;
  std::string likelihood_reason{};  ///< The odd size or the broken relation, if the input is not typical.
  /// What triage found to bring the fault about, such as "the size of x". Findings of one operator with one cause are
  /// grouped. Empty if the fault's place is all that is known.
  std::string cause{};
  std::string group{};      ///< Equal for the findings of one cause.
  bool below_gate = false;  ///< The input is less likely than `--gate` asks for. It belongs to a run, and is not saved.
  std::optional<Route> route{};  ///< The route of the call that showed it. Older files do not say.

  /// Whether the finding fails a gate.
  bool Gates() const { return severity == Severity::kError && input_class <= InputClass::kLarge && !below_gate; }

  /// Equal for findings that are the same fault.
  std::string Signature() const;

  TILECHECK_FIELDS(kind, severity, message, subject, location, function, input_class, stack, file, trail, likelihood,
                   likelihood_reason, cause, group, below_gate, route)
};

/// Whether findings of this kind judge a finished plan. No line of the operator is running when they are made, so
/// their location is a declaration: of the property, of the tiling function or of the kernel's keys.
bool JudgesThePlan(FindingKind kind);

std::string ToString(FindingKind kind);
std::string ToString(Severity severity);
std::string ToString(InputClass input_class);
std::string ToString(Likelihood likelihood);

/// The inverses of ToString. They throw InputError for an unknown name.
FindingKind ParseFindingKind(std::string_view name);
Severity ParseSeverity(std::string_view name);
InputClass ParseInputClass(std::string_view name);
Likelihood ParseLikelihood(std::string_view name);

}  // namespace tilecheck
