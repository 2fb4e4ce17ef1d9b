#include "fuzzers/search/properties/case_source.h"

#include "fuzzers/generation/random.h"
#include "fuzzers/generation/shrink.h"
#include "harness/model/binary_codec.h"

namespace tilecheck {
namespace {

DrawnCase Draw(Worker& worker, const DrawRequest& request) {
  auto drawn = Decode<DrawnCase>(worker.RunJob(kDrawJob, Encode(request)));
  if (drawn.bound) drawn.bound->generated = true;
  return drawn;
}

}  // namespace

std::vector<PropertyInfo> ListProperties(Worker& worker) {
  return Decode<std::vector<PropertyInfo>>(worker.RunJob(kListPropertiesJob, ""));
}

std::vector<Case> DomainSamples(Worker& worker, uint64_t seed, size_t count) {
  const std::vector<PropertyInfo> infos = ListProperties(worker);
  std::vector<Case> cases;
  for (uint32_t source = 0; source < infos.size(); ++source) {
    if (!infos[source].covers_profile || infos[source].sources != std::vector{source}) continue;
    for (size_t i = 0; i < count; ++i) {
      if (auto drawn = Draw(worker, {source, KeyOf(seed, i)}).bound) cases.push_back(std::move(*drawn));
    }
  }
  return cases;
}

CaseSource::CaseSource(Worker& worker, const OpSignature& signature, const PlatformProfile& profile,
                       std::vector<uint32_t> sources, const std::vector<Case>& seeds, uint64_t seed)
    : worker_(worker),
      signature_(signature),
      sources_(std::move(sources)),
      seeds_(seeds.rbegin(), seeds.rend()),
      generator_(signature, profile, seed) {}

Sample CaseSource::Next(uint64_t random) {
  if (!sources_.empty()) {
    const uint32_t source = sources_[random % sources_.size()];
    DrawnCase drawn = Draw(worker_, {source, random});
    return {DrawRequest{.source = source, .replay = std::move(drawn.decisions)}, std::move(drawn.bound)};
  }
  if (seeds_.empty()) return {.bound = generator_.Next()};
  Sample sample{.bound = std::move(seeds_.back())};
  seeds_.pop_back();
  generator_.Adopt(*sample.bound);
  return sample;
}

void CaseSource::Observe(const Outcome& outcome) {
  if (sources_.empty())
    generator_.Observe(outcome, {.inputs_read = outcome.inputs_read, .costly = outcome.status > Status::kRejected});
}

std::optional<Case> CaseSource::CaseOf(const Sample& sample) const {
  return sample.bound || !sample.recipe ? sample.bound : Draw(worker_, *sample.recipe).bound;
}

std::vector<Sample> CaseSource::Simpler(const Sample& sample) const {
  std::vector<Sample> simpler;
  if (!sample.recipe) {
    for (Case& smaller : ShrinkCandidates(*sample.bound, signature_)) simpler.push_back({.bound = std::move(smaller)});
    return simpler;
  }
  // Drawing again shows what the decisions have become, now that earlier ones have changed the later ranges.
  for (auto& decisions : SimplerDecisions(Draw(worker_, *sample.recipe).decisions)) {
    simpler.push_back({DrawRequest{.source = sample.recipe->source, .replay = std::move(decisions)}});
  }
  return simpler;
}

}  // namespace tilecheck
