#include "fuzzers/search/properties/case_source.h"

#include "fuzzers/generation/shrink.h"
#include "harness/model/binary_codec.h"
#include "harness/model/random.h"

namespace tilecheck {
namespace {

DrawnCase Draw(Worker& worker, const DrawRequest& request) {
  auto drawn = Decode<DrawnCase>(worker.RunJob(kDrawJob, Encode(request)));
  if (drawn.bound) drawn.bound->generated = true;
  return drawn;
}

// The case with the dtypes of each column of the OpDef that comes before its own.
std::vector<Case> InEarlierColumns(const Case& bound_case, const OpSignature& signature) {
  std::vector<Case> cases;
  for (size_t column = 0; column < FindColumn(signature, bound_case.inputs, {}).value_or(0); ++column) {
    Case retyped = bound_case;
    for (size_t port = 0; port < signature.inputs.size(); ++port) {
      for (Tensor& tensor : retyped.inputs[port].tensors) {
        const Dims elements = IntegersOf(tensor);
        if (column < signature.inputs[port].dtypes.size()) tensor.dtype = signature.inputs[port].dtypes[column];
        if (tensor.value) SetIntegers(tensor, elements);
      }
    }
    if (FindColumn(signature, retyped.inputs, retyped.outputs) == column) cases.push_back(std::move(retyped));
  }
  return cases;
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
                       std::vector<uint32_t> sources, const std::vector<Case>& seeds, uint64_t seed,
                       const BoundContract& contract)
    : worker_(worker),
      signature_(signature),
      contract_(contract),
      sources_(std::move(sources)),
      seeds_(seeds.rbegin(), seeds.rend()),
      generator_(signature, profile, seed, {.contract = contract.Source()}) {}

Sample CaseSource::Next(uint64_t random) {
  if (!sources_.empty()) {
    const uint32_t source = sources_[random % sources_.size()];
    return {source, Draw(worker_, {source, random}).bound};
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

std::vector<Sample> CaseSource::Simpler(const Sample& sample) const {
  const FollowStep stay_in_domain = [&](Case& after, const Case& before) {
    std::optional<Case> fitted = Draw(worker_, {.source = *sample.source, .changed = after, .parent = before}).bound;
    if (fitted) after = std::move(*fitted);
    return fitted.has_value();
  };
  std::vector<Sample> simpler;
  if (!sample.source) {
    for (Case& smaller : ShrinkCandidates(*sample.bound, signature_, StayInside(contract_))) {
      simpler.push_back({.bound = std::move(smaller)});
    }
    return simpler;
  }
  for (Case& retyped : InEarlierColumns(*sample.bound, signature_)) {
    if (stay_in_domain(retyped, *sample.bound)) simpler.push_back({sample.source, std::move(retyped)});
  }
  for (Case& smaller : ShrinkCandidates(*sample.bound, signature_, stay_in_domain, StepSize::kFine)) {
    simpler.push_back({sample.source, std::move(smaller)});
  }
  return simpler;
}

}  // namespace tilecheck
