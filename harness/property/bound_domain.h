// A domain applied to one operator on one profile.
#pragma once

#include <optional>

#include "harness/contract/bound_contract.h"
#include "harness/model/signature.h"
#include "harness/property/domain.h"

namespace tilecheck {

class BoundDomain {
 public:
  /// Borrows the signature and the profile. Throws InputError for a name, dtype or profile that does not exist.
  BoundDomain(Domain domain, const OpSignature& signature, const PlatformProfile& profile);

  /// Whether it names inputs. If not, it only narrows what the fuzzer's generator makes, and cannot Draw.
  bool HasShapes() const { return !domain_.ports.empty(); }
  const std::vector<std::string>& Profiles() const { return domain_.profiles; }
  bool CoversProfile() const { return covers_profile_; }

  /// A bound case, or nothing if a range was empty or a filter discarded it. Throws InputError if the domain leaves out
  /// something that the operator requires.
  std::optional<Case> Draw(uint64_t seed) const;

  /// The case of the domain that is nearest to `changed`, which was made from `parent`; or nothing.
  std::optional<Case> Fit(Case changed, const Case& parent) const;

  bool Contains(const Case& bound_case) const;

  /// Whether every output shape that the case spells out is one that the domain has a say on.
  bool GovernsOutputs(const Case& bound_case) const;

 private:
  template <class T>
  struct Allowed {
    std::string name;
    std::vector<T> values;
  };

  void KeepOnlyWhatIsNamed(Case& bound_case) const;
  void AssignTypes(Case& bound_case, Random& random) const;
  bool MatchesTypes(const Case& bound_case) const;
  bool MatchesNumbers(const Case& bound_case) const;
  bool PassesFilters(const Case& bound_case) const;
  const Domain::PortRule* RuleFor(const std::string& name, bool output) const;

  Domain domain_;
  const OpSignature& signature_;
  const PlatformProfile& profile_;
  bool covers_profile_;
  BoundContract numbers_;  // The shapes, constants and attributes.
  std::vector<Allowed<DataType>> dtypes_;
  std::vector<Allowed<Format>> formats_;
  std::vector<size_t> columns_;  // Those that meet every restriction.
};

}  // namespace tilecheck
