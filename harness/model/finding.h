// Something wrong that a check saw.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/model/fields.h"
#include "harness/model/route.h"
#include "harness/model/verdict.h"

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
  X(kKernelUntouched, "kernel-untouched")        \
  X(kKernelUnread, "kernel-unread")              \
  X(kKernelJunk, "kernel-junk")                  \
  X(kKernelOverlap, "kernel-overlap")            \
  X(kKernelRace, "kernel-race")                  \
  X(kKernelAlignment, "kernel-alignment")        \
  X(kKernelDeadlock, "kernel-deadlock")          \
  X(kKernelHang, "kernel-hang")                  \
  X(kKernelCrash, "kernel-crash")                \
  X(kProperty, "property")                       \
  X(kRefused, "refused")

enum class FindingKind : uint8_t {
#define TILECHECK_ENUMERATOR(enumerator, name) enumerator,
  TILECHECK_FINDING_KINDS(TILECHECK_ENUMERATOR)
#undef TILECHECK_ENUMERATOR
};

/// What the check that raises a fault says of it: whether such a fault can do harm on a device.
enum class Severity : uint8_t { kError, kWarning };

/// Something that was observed along with a fault. The judge's rules and triage read these, and never the message.
enum class Circumstance : uint8_t {
  kOnAbsentRoute,         ///< The case names a route that the operator does not have.
  kInUncalledInference,   ///< It is in InferShape or InferDataType, which the call's route does not call.
  kInSecondOpinion,       ///< It is in one of those, which was run only to check outputs that the case gives.
  kCallWasRefused,        ///< The operator went on to refuse the call.
  kInLibrary,             ///< Its line is in a `--with` tree.
  kOnlyWhenInstrumented,  ///< The call hangs with the sanitizers, and returns in time without them.
  kInProperty,            ///< It is in the code of a property, and not of the operator.
  kInStatedDomain,        ///< It breaks a property whose own domain spells out the shapes.
  kNegativeNumber,        ///< The number that did not fit was below zero.
  kNullPointer,           ///< The kernel followed a null pointer.
  kInUnifiedBuffer,       ///< It concerns bytes of the UB.
};

class Circumstances {
 public:
  Circumstances() = default;
  Circumstances(std::initializer_list<Circumstance> circumstances) {
    for (const Circumstance circumstance : circumstances) Add(circumstance);
  }

  bool Has(Circumstance circumstance) const { return (bits_ & BitOf(circumstance)) != 0; }
  void Add(Circumstance circumstance) { bits_ |= BitOf(circumstance); }
  std::vector<std::string> Names() const;

 private:
  static uint32_t BitOf(Circumstance circumstance) { return uint32_t{1} << static_cast<unsigned>(circumstance); }

  uint32_t bits_ = 0;
};

/// A fault, and the verdict on it. Observing a case gives the facts, which nothing changes afterwards. `Judge`
/// (harness/verdict/judge.h) adds `reach` and `judgement`, and triage adds the rest.
struct Finding {
  FindingKind kind = FindingKind::kCrash;
  Severity severity = Severity::kError;
  std::string message{};
  /// Tells apart findings of one kind at one location, such as the field or the rule concerned.
  std::string subject{};
  std::string location{};  ///< "file:line" in the operator's source.
  std::string function{};
  /// Code addresses, innermost first, from which `location` and `function` are worked out.
  std::vector<uint64_t> stack{};
  /// The calls in the user's code that led to the fault, innermost first, as "file:line:column". They are the callers
  /// of the function at `location`. Where `location` only names a declaration (see JudgesThePlan), the trail starts
  /// at the rule that failed, or at the call that handed the bad value over.
  std::vector<std::string> trail{};
  std::optional<Route> route{};  ///< The route of the call that showed it. Older files do not say.
  std::string tensor{};          ///< For a fault of the kernel in global memory: the input, output or workspace.
  Circumstances circumstances{};

  CallReach reach{};
  Judgement judgement{};

  /// What brings the fault about, such as "the size of x". Findings of one operator with one cause are grouped. Empty
  /// if the fault's place is all that is known.
  std::string cause{};
  std::string group{};  ///< Equal for the findings of one cause.
  std::string file{};   ///< Where the finding is saved for `replay`, if it is.

  /// Whether the finding keeps a run from passing, unless a baseline holds it.
  bool Gates() const { return judgement.effect != Effect::kPasses; }

  /// Equal for findings that are the same fault. Every step of a run uses this key, and a baseline stores it in a form
  /// that has no line numbers.
  std::string Signature() const;

  TILECHECK_FIELDS(kind, severity, message, subject, location, function, stack, trail, route, tensor, circumstances,
                   reach, judgement, cause, group, file)
};

/// Whether findings of this kind judge a finished plan. No line of the operator is running when they are made, so
/// their location is a declaration: of the property, of the tiling function or of the kernel's keys.
bool JudgesThePlan(FindingKind kind);

std::string ToString(FindingKind kind);
std::string ToString(Severity severity);

/// The inverses of ToString. They throw InputError for an unknown name.
FindingKind ParseFindingKind(std::string_view name);
Severity ParseSeverity(std::string_view name);
Circumstance ParseCircumstance(std::string_view name);

}  // namespace tilecheck
