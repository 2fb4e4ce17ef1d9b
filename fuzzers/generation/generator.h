// Makes bound cases for one operator from its signature, and learns from their outcomes which cases it accepts.
// It needs no seeds, and gives the same cases for the same seed and the same outcomes.
//
//   Generator generator(runner.Signature(), runner.Profile(), seed);
//   for (...) {
//     const Case& next = generator.Next();
//     runner.Run(next, Depth::kQuick, outcome);
//     generator.Observe(outcome, {.inputs_read = runner.InputsRead()});
//   }
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "fuzzers/generation/chooser.h"
#include "fuzzers/generation/clues.h"
#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// A run that takes as long as this many ordinary ones is slow.
constexpr uint64_t kSlowCost = 30;

/// What is known about a run beside its outcome. All of it is optional.
struct Feedback {
  std::span<const size_t> inputs_read{};  ///< As Runner::InputsRead gives them.
  /// Whether the run reached new code. If unset, a new tiling key or reason for rejection counts as such.
  std::optional<bool> is_new{};
  uint32_t reach = 0;   ///< How far the run got, in any unit that grows, such as edges covered.
  uint64_t cost = 1;    ///< The run's time, in ordinary runs. Cases like a slow one are held back for a while.
  bool costly = false;  ///< The run ended its process, so its like should be rare.
  std::function<void(Clues&)> collect_clues{};  ///< Adds the run's comparisons, if they are wanted.
};

class Generator {
 public:
  /// `words` are candidates for string attributes. `habits`, if given, is borrowed and holds what is learned.
  Generator(OpSignature signature, const PlatformProfile& profile, uint64_t seed, std::vector<std::string> words = {},
            Habits* habits = nullptr);
  ~Generator();

  /// A bound case to build on, such as a seed. `accepted` says whether the operator is known to accept it.
  void AddParent(const Case& bound_case, bool accepted);

  /// The next case to run, valid until the next call. `suggestion`, an accepted case, may serve as its parent.
  /// Throws InputError if the operator has no OpDef and no parent was given.
  const Case& Next(const Case* suggestion = nullptr);

  /// Makes `bound_case` the case that Observe is about, in place of one from Next.
  void Adopt(Case bound_case);

  /// Learns from the outcome of the latest case.
  void Observe(const Outcome& outcome, const Feedback& feedback = {});

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Whether the operator took the case as a runtime could have given it.
inline bool AcceptedInContract(const Outcome& outcome) {
  return outcome.Accepted() && outcome.input_class != InputClass::kOutOfContract;
}

}  // namespace tilecheck
