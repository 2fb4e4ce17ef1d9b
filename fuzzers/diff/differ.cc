#include "fuzzers/diff/differ.h"

#include <algorithm>
#include <map>
#include <set>

#include "fuzzers/generation/generator.h"
#include "fuzzers/generation/shrink.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/model/bind.h"
#include "harness/model/error.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

std::string WithoutIndexes(std::string field) {
  for (size_t open = 0; (open = field.find('[')) != std::string::npos;)
    field.erase(open, field.find(']', open) - open + 1);
  return field;
}

// A legacy operator appends nameless values where its port has a struct. Equal bytes are then an equal plan.
void ShareLayout(Plan& before, Plan& after) {
  const bool related = std::ranges::any_of(
      before.layout, [&](const FieldLayout& field) { return FindNamed(after.layout, field.name) != nullptr; });
  if (!related && before.data.size() == after.data.size()) before.layout = after.layout;
}

class Differ {
 public:
  Differ(const DiffSide& before, const DiffSide& after) : before_(before), after_(after) {}

  struct Comparison {
    Outcome after;
    bool comparable = false;
    bool both_accept = false;
    std::vector<Difference> differences{};

    std::string Field() const { return differences.empty() ? "" : WithoutIndexes(differences[0].field); }
  };

  enum class Process : uint8_t { kWarm, kFresh };

  Comparison Try(const Case& bound_case, Process process) {
    const auto run = [&](const DiffSide& side, const Case& input) {
      return process == Process::kWarm ? side.worker.RunWarm(input, Depth::kThorough) : side.worker.Run(input);
    };
    Comparison result{run(after_, bound_case)};
    const std::optional<Case> earlier = ForBefore(bound_case, result.after);
    if (!earlier) return result;
    Outcome before = run(before_, *earlier);
    const auto judged = [](const Outcome& outcome) {
      return outcome.incomplete.empty() && outcome.unsupported.empty();
    };
    result.comparable = judged(before) && judged(result.after) &&
                        std::min(before.input_class, result.after.input_class) != InputClass::kOutOfContract;
    if (!result.comparable) return result;
    result.both_accept = before.Accepted() && result.after.Accepted();
    ShareLayout(before.plan, result.after.plan);
    result.differences = Compare(before, result.after);
    if (process == Process::kFresh && !result.differences.empty()) {
      Outcome again = run(before_, *earlier);
      again.plan.layout = before.plan.layout;
      for (const auto& unstable : {Compare(before, again), Compare(result.after, run(after_, bound_case))}) {
        for (const Difference& difference : unstable) unstable_.insert(difference.field);
      }
    }
    std::erase_if(result.differences,
                  [&](const Difference& difference) { return unstable_.contains(difference.field); });
    return result;
  }

 private:
  // The case as the earlier build takes it, or nothing if it uses something that only the later one has.
  std::optional<Case> ForBefore(Case input, const Outcome& after) const {
    const OpSignature& signature = before_.signature;
    if (!signature.has_infer_shape) {
      if (after.stage == Stage::kInferShape) return std::nullopt;
      input.outputs = after.outputs;
    }
    if (signature.has_op_def) {
      std::erase_if(input.inputs, [&](const Port& port) {
        return port.tensors.empty() && FindNamed(signature.inputs, port.name) == nullptr;
      });
      std::erase_if(input.attrs, [&](const Attribute& attr) {
        const AttrSpec* spec = FindNamed(after_.signature.attrs, attr.name);
        return FindNamed(signature.attrs, attr.name) == nullptr && spec != nullptr && spec->default_value == attr.value;
      });
    }
    try {
      return Bind(std::move(input), signature);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  const DiffSide& before_;
  const DiffSide& after_;
  std::set<std::string> unstable_;
};

}  // namespace

DiffReport Diff(const DiffSide& before, const DiffSide& after, const std::vector<Case>& cases, size_t runs,
                uint64_t seed, const GeneratorHints& hints) {
  using enum Differ::Process;
  Differ differ(before, after);
  Generator generator(after.signature, after.profile, seed, hints);
  DiffReport report;
  std::map<std::string, Divergence> by_field;
  for (size_t i = 0; i < cases.size() + runs; ++i) {
    if (i < cases.size()) generator.Adopt(cases[i]);
    const Case input = i < cases.size() ? cases[i] : generator.Next();
    Differ::Comparison comparison = differ.Try(input, kWarm);
    Rate(hints.relations, input, comparison.after);
    generator.Observe(comparison.after, {.inputs_read = comparison.after.inputs_read,
                                         .is_new = i < cases.size() ? std::optional(true) : std::nullopt,
                                         .costly = comparison.after.status > Status::kRejected});
    report.compared += comparison.comparable ? 1 : 0;
    report.accepted += comparison.both_accept ? 1 : 0;
    if (comparison.differences.empty()) continue;
    const auto known = by_field.find(comparison.Field());
    if (known != by_field.end() && Complexity(known->second.smallest) <= Complexity(input)) {
      ++known->second.count;
      continue;
    }
    comparison = differ.Try(input, kFresh);
    if (comparison.differences.empty()) continue;
    Divergence& divergence = by_field[comparison.Field()];
    divergence = {comparison.Field(), divergence.count + 1, input, comparison.differences};
  }
  for (auto& entry : by_field) {
    Divergence& divergence = entry.second;
    const Case small = Shrink(
        divergence.smallest, after.signature,
        [&](const Case& input) { return differ.Try(input, kWarm).Field() == divergence.field; }, 2000);
    if (Differ::Comparison confirmed = differ.Try(small, kFresh); confirmed.Field() == divergence.field) {
      divergence.smallest = small;
      divergence.differences = std::move(confirmed.differences);
    }
    report.divergences.push_back(std::move(divergence));
  }
  return report;
}

}  // namespace tilecheck
