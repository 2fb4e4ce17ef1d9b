// A program's properties and legal domains, applied to one operator on one profile. It lives in the worker.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "harness/property/bound_domain.h"
#include "harness/property/declare.h"

namespace tilecheck {

/// The worker's jobs that answer with a vector of PropertyInfo, and with the DrawnCase of a DrawRequest.
constexpr const char* kListPropertiesJob = "list-properties";
constexpr const char* kDrawJob = "draw";

/// What `tilecheck` needs to know to search a property's domain.
struct PropertyInfo {
  std::string name{};
  std::string location{};
  std::vector<std::string> profiles{};
  bool covers_profile = false;
  bool has_body = false;
  /// The declarations whose domains its cases are drawn from. If empty, they come from the fuzzer's generator.
  std::vector<uint32_t> sources{};

  TILECHECK_FIELDS(name, location, profiles, covers_profile, has_body, sources)
};

struct DrawRequest {
  uint32_t source = 0;
  uint64_t seed = 0;
  /// If set, nothing is drawn. This case, which was made from `parent`, is brought back into the domain.
  std::optional<Case> changed{};
  Case parent{};

  TILECHECK_FIELDS(source, seed, changed, parent)
};

struct DrawnCase {
  std::optional<Case> bound{};  ///< Nothing if the draw was discarded.

  TILECHECK_FIELDS(bound)
};

class PropertySet {
 public:
  /// Borrows all three. Throws InputError, starting with the declaration's file and line, for a domain that does not
  /// fit the operator.
  PropertySet(const std::vector<PropertyDeclaration>& declarations, const OpSignature& signature,
              const PlatformProfile& profile);

  bool Empty() const { return declarations_.empty(); }
  std::vector<PropertyInfo> Describe() const;
  DrawnCase Draw(const DrawRequest& request) const;

  /// Classes the input by the legal domains, then runs each property whose domain holds the case. It lists those in
  /// `outcome.properties_run` and adds a finding for each rule that fails. The plan needs its layout. Without
  /// `walk_stack`, rules cannot be told apart, and each property has at most one finding.
  void Apply(const Case& bound_case, Outcome& outcome, const Call::Rerun& rerun,
             const Call::StackWalk& walk_stack = {}) const;

 private:
  void Reclassify(const Case& bound_case, Outcome& outcome) const;
  bool Applies(size_t index, const Case& bound_case, const Outcome& outcome) const;
  std::string LocationOf(size_t index) const;

  const std::vector<PropertyDeclaration>& declarations_;
  const OpSignature& signature_;
  const PlatformProfile& profile_;
  std::deque<BoundDomain> domains_;
  std::vector<uint32_t> legal_;
};

}  // namespace tilecheck
