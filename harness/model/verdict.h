// The words in which a fault is judged. docs/verdicts.md explains them, and harness/verdict holds the rules.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "harness/model/fields.h"

namespace tilecheck {

/// How likely production is to see an input, most likely first.
enum class InputClass : uint8_t {
  kLegal,
  kLarge,          ///< A tensor has 2^31 elements or more, and all fit in device memory.
  kEmpty,          ///< Every output is empty, so most runtimes skip tiling.
  kOutOfContract,  ///< The OpDef, InferShape or device memory rules it out.
};

/// How near an input is to a real call, nearest first.
enum class Likelihood : uint8_t {
  kTypical,    ///< The sizes are ones that models use.
  kEdge,       ///< A size is extreme or degenerate.
  kMalformed,  ///< No caller may make the call.
};

/// Whether a caller can make a call, the surest first.
enum class Reachability : uint8_t {
  kVouched,   ///< The user gave it, a profiler recorded it, or a stated domain holds it.
  kPlain,     ///< tilecheck drew it, and the fault needs nothing of it that real calls may lack.
  kOpen,      ///< Nothing vouches for it, and nothing rules it out.
  kNotTiled,  ///< Every output is empty, and runtimes answer such a call without tiling it.
  kRuledOut,
  kIntended,  ///< The contract says that the kernel does this on purpose.
};

/// What would settle whether a call can occur.
struct OpenQuestion {
  std::string text{};
  /// What to do if the answer is yes, and what to do if it is no.
  std::string if_yes{};
  std::string if_no{};

  bool operator==(const OpenQuestion&) const = default;
  TILECHECK_FIELDS(text, if_yes, if_no)
};

/// What is known of whether the call that shows a fault can occur.
struct CallReach {
  Reachability reachability = Reachability::kVouched;
  InputClass input_class = InputClass::kLegal;
  Likelihood likelihood = Likelihood::kTypical;
  std::string reason{};  ///< The odd size, or what rules the call out. Empty for a typical call.
  std::optional<OpenQuestion> question{};

  TILECHECK_FIELDS(reachability, input_class, likelihood, reason, question)
};

/// The most important first.
enum class Verdict : uint8_t {
  kBug,           ///< A harmful fault on a call that can occur.
  kQuestion,      ///< A harmful fault on a call that nothing vouches for and nothing rules out.
  kMissingCheck,  ///< A harmful fault on a call that is ruled out.
  kWarning,       ///< Harmless on every device.
};

/// `--gate`: the least likely calls whose faults still count against a run.
enum class GateLevel : uint8_t { kTypical, kEdge, kAll };
constexpr GateLevel kDefaultGate = GateLevel::kEdge;

/// What a finding does to the exit status, unless a baseline holds it.
enum class Effect : uint8_t {
  kFails,   ///< Status 1.
  kAsks,    ///< Status 3, unless something fails.
  kPasses,  ///< Status 0.
};

/// Only `Judge` (harness/verdict/judge.h) makes one. Until it has, a fault counts as a bug.
struct Judgement {
  Verdict verdict = Verdict::kBug;
  Effect effect = Effect::kFails;
  std::string rule{};  ///< The name of the rule that gave the verdict.

  TILECHECK_FIELDS(verdict, effect, rule)
};

std::string ToString(InputClass input_class);
std::string ToString(Likelihood likelihood);
std::string ToString(Reachability reachability);
std::string ToString(Verdict verdict);

/// The inverses of ToString. They throw InputError for an unknown name.
InputClass ParseInputClass(std::string_view name);
Likelihood ParseLikelihood(std::string_view name);
Reachability ParseReachability(std::string_view name);
Verdict ParseVerdict(std::string_view name);

/// "typical", "edge" or "all". Throws InputError for any other name.
GateLevel ParseGate(std::string_view name);

}  // namespace tilecheck
