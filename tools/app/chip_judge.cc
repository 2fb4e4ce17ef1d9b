#include "tools/app/chip_judge.h"

#include "fuzzers/search/properties/case_source.h"
#include "fuzzers/triage/triage.h"
#include "tools/app/chip_observer.h"
#include "tools/app/search.h"
#include "tools/app/search_hints.h"
#include "tools/app/seeds.h"

namespace tilecheck {
namespace {

// The time only stops an operator whose calls take milliseconds each.
constexpr SearchBudget kKnowledgeBudget{std::chrono::seconds(10), 3000};
constexpr size_t kKnowledgeSamplesPerDomain = 30;

Knowledge GatherKnowledge(TestSubject& op, const PlatformProfile& chip) {
  const Instance& instance = op.Open(chip);
  Knowledge knowledge{.given = GivenCalls(op, instance.signature)};
  SearchHints hints = GatherHints(op, instance, knowledge.given);
  hints.for_generator.model.reset();
  std::vector<Case> seeds = DomainSamples(*instance.worker, kKnowledgeSeed, kKnowledgeSamplesPerDomain);
  seeds.insert(seeds.begin(), knowledge.given.begin(), knowledge.given.end());
  if (instance.signature.has_op_def || !seeds.empty())
    knowledge.explored = ExploreChip(op, chip, seeds, hints.for_generator, kKnowledgeSeed, kKnowledgeBudget);
  hints.sources.found = knowledge.explored;
  knowledge.relations = LearnRelations(*op.Open(chip).worker, instance.signature, hints.sources);
  return knowledge;
}

}  // namespace

CaseJudge JudgeOn(TestSubject& op, const PlatformProfile& chip) {
  const auto knowledge = [&op, &instance = op.Open(chip)]() -> const Knowledge& {
    if (!instance.knowledge) instance.knowledge = GatherKnowledge(op, instance.profile);
    return *instance.knowledge;
  };
  return {ObserverOn(op, chip), op.Open(chip).contract, knowledge, op.Files().Gate(), op.Folder().path};
}

}  // namespace tilecheck
