#include "fuzzers/triage/relations/learn.h"

#include <algorithm>

#include "fuzzers/generation/generator.h"
#include "fuzzers/triage/relations/candidates.h"
#include "fuzzers/triage/relations/experiments.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/contract/relations/odd_size.h"

namespace tilecheck {
namespace {

constexpr size_t kMaxExamplesOfAKind = 300;

struct Examples {
  std::vector<Case> clean{};
  std::vector<Case> read_past_rank{};
  std::vector<Case> crashed{};
};

// Empty and huge cases take paths of their own, which often skip the checks. The sample is spread over the cases.
Examples AcceptedAmong(const std::vector<Case>& cases, const Relations& defaults, const RunCase& run) {
  Examples examples;
  const size_t count = std::min(cases.size(), kMaxExamplesOfAKind);
  for (size_t i = 0; i < count; ++i) {
    Case example = cases[i * cases.size() / count];
    const std::optional<OddSize> odd = FindExtremeSize(defaults, example, {});
    if (odd && odd->why != OddSize::Why::kScalar && odd->why != OddSize::Why::kHighRank) continue;
    const Outcome outcome = run(example);
    if (outcome.status > Status::kRejected && outcome.input_class == InputClass::kLegal)
      examples.crashed.push_back(example);
    if (!AcceptedInContract(outcome) || outcome.input_class == InputClass::kEmpty) continue;
    example.real_call = false;
    example.generated = true;
    (ReadPastRank(defaults, outcome) != nullptr ? examples.read_past_rank : examples.clean)
        .push_back(std::move(example));
  }
  return examples;
}

// InferShape decides the outputs where there is one, so they are no part of any relation.
void LeaveOutputsOpen(const OpSignature& signature, const RunCase& run, std::vector<Case>& seeds) {
  if (!signature.has_infer_shape) return;
  for (Case& seed : seeds) {
    Case open = seed;
    ForEachTensor(open.outputs, [](Tensor& tensor) {
      if (!tensor.is_null) tensor = {.dtype = tensor.dtype, .format = tensor.format, .infer_shape = true};
    });
    if (open != seed && AcceptedInContract(run(open))) seed = std::move(open);
  }
}

bool SaysTheSame(const Relation& relation, const Relation& other) {
  using enum Relation::Kind;
  const auto gives_value = [](const Relation& it) { return it.kind == kFixed || it.kind == kEqual; };
  if (!relation.subject.SameOwner(other.subject)) return false;
  if (other.kind == kSameShape) return relation.kind != kTogether;
  if (relation.kind == kRank || relation.kind == kTogether) return other.kind == relation.kind;
  const bool is_last = relation.subject.dim + 1 == relation.subject.rank;
  const bool same_number = relation.subject == other.subject || (is_last && other.subject.dim == -1);
  return relation.kind != kSameShape && same_number && (gives_value(other) || other.kind == relation.kind);
}

void AddTested(const OpSignature& signature, const std::vector<Case>& examples, Evidence evidence,
               Experiments& experiments, Relations& relations) {
  for (Relation candidate : FindCandidates(signature, examples)) {
    const auto known = [&](const Relation& other) { return SaysTheSame(candidate, other); };
    if (std::ranges::any_of(relations.list, known)) continue;
    candidate.evidence = evidence;
    if (experiments.Supports(candidate, examples)) relations.list.push_back(std::move(candidate));
  }
}

void NoteUsualSizes(const RelationSources& sources, const std::vector<Case>& seeds, Relations& relations) {
  if (sources.model)
    std::ranges::copy(sources.model->AllSizes(), std::inserter(relations.usual_sizes, relations.usual_sizes.end()));
  for (const Relation& relation : relations.list) {
    if (relation.kind == Relation::Kind::kFixed)
      relations.usual_sizes.insert(relation.values.begin(), relation.values.end());
  }
  // Seeds are often tests of corners, so a width of 1 in one of them does not make it usual.
  for (const Case& seed : seeds) {
    const Port* leading = LeadingInput(seed);
    if (leading == nullptr || leading->tensors[0].OriginShape().empty()) continue;
    if (const int64_t width = leading->tensors[0].OriginShape().back(); width > 1) relations.usual_sizes.insert(width);
  }
}

}  // namespace

Relations LearnRelations(const OpSignature& signature, const RelationSources& sources, const RunCase& run) {
  Relations relations = DefaultsOnly(signature, sources.contract);
  Examples seeds = AcceptedAmong(sources.seeds, relations, run);
  Examples found = AcceptedAmong(sources.found, relations, run);
  const bool none_is_clean = seeds.clean.empty() && found.clean.empty() && !found.read_past_rank.empty();
  relations.always_reads_past_rank = none_is_clean || (seeds.clean.empty() && !seeds.read_past_rank.empty());
  if (relations.always_reads_past_rank) {
    std::ranges::move(found.read_past_rank, std::back_inserter(found.clean));
    seeds.clean = std::move(seeds.read_past_rank);
  }
  LeaveOutputsOpen(signature, run, seeds.clean);
  std::vector<Case> examples = seeds.clean;
  std::ranges::move(found.clean, std::back_inserter(examples));
  for (const Case& example : examples) relations.modes.insert(ModeOf(example));

  Experiments experiments(run, relations);
  AddTested(signature, examples, Evidence::kChecks, experiments, relations);
  AddTested(signature, seeds.clean, Evidence::kSeeds, experiments, relations);
  // A seed on which the operator crashes is a call that somebody means to make.
  std::erase_if(relations.list, [&](const Relation& relation) {
    return !std::ranges::all_of(seeds.crashed, [&](const Case& seed) { return Holds(relation, seed); });
  });
  NoteUsualSizes(sources, seeds.clean, relations);
  return relations;
}

}  // namespace tilecheck
