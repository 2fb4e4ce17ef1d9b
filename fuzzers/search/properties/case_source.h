// Where a property's cases come from: its domain, drawn in the worker, or the fuzzer's generator.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "fuzzers/generation/generator.h"
#include "harness/isolation/worker.h"
#include "harness/property/property_set.h"

namespace tilecheck {

/// The properties and legal domains compiled into the worker, for its selected operator and profile.
std::vector<PropertyInfo> ListProperties(Worker& worker);

/// `count` cases from each domain that has shapes, as seeds for the fuzzer.
std::vector<Case> DomainSamples(Worker& worker, uint64_t seed, size_t count);

struct Sample {
  std::optional<uint32_t> source{};  ///< The domain that it is from, if any.
  std::optional<Case> bound{};       ///< Nothing if the domain discarded it.
};

class CaseSource {
 public:
  /// Draws from the domains `sources`, or generates if there are none, starting from `seeds`. Borrows the worker
  /// and the contract.
  CaseSource(Worker& worker, const OpSignature& signature, const PlatformProfile& profile,
             std::vector<uint32_t> sources, const std::vector<Case>& seeds, uint64_t seed,
             const BoundContract& contract);

  Sample Next(uint64_t random);
  /// Teaches the generator what became of the latest sample.
  void Observe(const Outcome& outcome);

  /// Those that are one step simpler, and still in the sample's domain.
  std::vector<Sample> Simpler(const Sample& sample) const;

 private:
  Worker& worker_;
  const OpSignature& signature_;
  const BoundContract& contract_;
  std::vector<uint32_t> sources_;
  std::vector<Case> seeds_;  // Those that have yet to run.
  Generator generator_;
};

}  // namespace tilecheck
