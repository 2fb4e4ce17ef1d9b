#include "tools/app/corpus_reach.h"

#include <algorithm>

namespace tilecheck {
namespace {

constexpr size_t kMostPlans = 300;

uint64_t InputBytes(const Case& test_case) {
  uint64_t bytes = 0;
  ForEachTensor(test_case.inputs,
                [&](const Tensor& tensor) { bytes += static_cast<uint64_t>(ByteSize(tensor).value_or(0)); });
  return bytes;
}

}  // namespace

void AddLineCoverage(TestSubject& op, const PlatformProfile& chip, const std::vector<Case>& bound_cases,
                     LineCoverage& coverage) {
  const BuiltOperator built = op.Programs().Build(chip, Flavour::kCoverage);
  const CoverageCollector collector;
  Limits limits = WorkerLimits(op.Files());
  limits.environment.push_back(collector.Environment());
  {
    const std::shared_ptr<Worker> worker = op.ItsBackend().Start(built, limits);
    worker->Select(op.Open(chip).target);
    // A case that ends the process ends only its batch.
    for (auto next = bound_cases.begin(); next != bound_cases.end();) {
      next += std::max<ptrdiff_t>(std::ssize(worker->RunInOrder({next, bound_cases.end()}, Depth::kQuick)), 1);
    }
  }
  collector.AddTo(coverage, built, op.Folder().root);
}

std::vector<SourceCoverage> ToSourceCoverage(const LineCoverage& coverage) {
  std::vector<SourceCoverage> sources;
  for (const auto& [file, lines] : coverage) {
    SourceCoverage& source = sources.emplace_back(SourceCoverage{file, lines.hit.size()});
    std::ranges::set_difference(lines.lines, lines.hit, std::back_inserter(source.uncovered));
  }
  return sources;
}

void ListMissed(const Instance& instance, SearchFigures& figures) {
  Reach& reach = figures.reach;
  if (const auto& declared = instance.target.kernel.keys)
    std::ranges::set_difference(*declared, reach.tiling_keys, std::back_inserter(reach.missed_keys));
  const std::vector<ColumnCounts>& columns = figures.fuzzing.columns;
  for (size_t column = 0; column < columns.size(); ++column) {
    if (columns[column].accepted == 0) reach.missed_columns.push_back(DescribeColumn(instance.signature, column));
  }
}

std::vector<PlanPoint> PlansOf(Worker& worker, const std::vector<Case>& corpus) {
  std::vector<PlanPoint> plans;
  std::set<uint64_t> keys;
  for (size_t next = 0; next < corpus.size();) {
    const auto outcomes =
        worker.RunInOrder({corpus.begin() + static_cast<ptrdiff_t>(next), corpus.end()}, Depth::kQuick);
    for (size_t i = 0; i < outcomes.size(); ++i) {
      const Outcome& outcome = outcomes[i];
      if (!outcome.Accepted() || outcome.input_class == InputClass::kOutOfContract) continue;
      if (keys.insert(outcome.plan.tiling_key).second || (next + i) % (corpus.size() / kMostPlans + 1) == 0)
        plans.push_back({InputBytes(corpus[next + i]), outcome.plan.tiling_key, outcome.plan.block_dim});
    }
    next += std::max<size_t>(outcomes.size(), 1);
  }
  return plans;
}

}  // namespace tilecheck
