// Makes bound cases for one operator from its signature, and learns from their outcomes which cases it accepts.
// It needs no seeds, and gives the same cases for the same seed and the same outcomes. README.md in this folder follows
// one search step by step.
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
#include "fuzzers/generation/pace.h"
#include "harness/contract/contract.h"
#include "harness/contract/relations/relation.h"
#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// What is known before a search, beside the operator's signature.
struct GeneratorHints {
  std::vector<std::string> words{};   ///< Candidates for string attributes.
  Relations relations{};              ///< Cases that are meant to be typical are made to keep them.
  std::optional<ModelSizes> model{};  ///< The sizes of the user's model, in place of those of common ones.
  Contract contract{};                ///< Most cases are made to lie inside it.

  TILECHECK_FIELDS(words, relations, model, contract)
};

/// What a generator has learned. It holds no pointers, so it can outlive a process in shared memory.
struct Experience {
  OptionTallies tallies{};
  Pace pace{};
};

/// What is known about a run beside its outcome. All of it is optional.
struct Feedback {
  std::span<const size_t> inputs_read{};  ///< As Runner::InputsRead gives them.
  /// Whether the run reached new code. If unset, a new tiling key or reason for rejection counts as such.
  std::optional<bool> is_new{};
  RunDepth progress{};
  uint64_t cost = 1;    ///< The run's time, in ordinary runs. Cases like a slow one are held back for a while.
  bool costly = false;  ///< The run ended its process, so its like should be rare.
  std::function<void(Clues&)> collect_clues{};  ///< Adds the run's comparisons, if they are wanted.
};

class Generator {
 public:
  /// `experience`, if given, is borrowed and holds what is learned.
  Generator(OpSignature signature, const PlatformProfile& profile, uint64_t seed, GeneratorHints hints = {},
            Experience* experience = nullptr);
  ~Generator();

  /// A bound case to build on that the operator is known to accept.
  void AddAccepted(const Case& bound_case, Likelihood likelihood);
  /// One that it is not known to accept, and how many edges it took if that is known.
  void AddRejected(const Case& bound_case, uint32_t edges = 0);

  /// The next case to run, valid until the next call. `suggestion`, an accepted case, may serve as its parent and must
  /// last until Observe. Throws InputError if the operator has no OpDef and no case was added.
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

/// How many edges of a run count as progress. Tiling that runs on a case that is out of contract gets nowhere however
/// far it goes, so most of its edges do not count.
inline uint32_t EdgesThatCount(const Outcome& outcome, uint32_t edges) {
  return outcome.stage == Stage::kTiling && outcome.input_class == InputClass::kOutOfContract ? edges / 2 : edges;
}

}  // namespace tilecheck
