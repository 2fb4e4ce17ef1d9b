// A contract applied to one operator on one chip. It says whether a call is legal, and makes calls that are.
//
//   const BoundContract contract(ReadContract(path), signature, profile);
//   Drawing drawing{random};
//   Case call = PlainCall(signature);
//   if (contract.Draw(call, drawing)) assert(contract.Match(call).IsInside());
#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/contract/call_form.h"
#include "harness/contract/contract.h"
#include "harness/contract/drawing.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

struct ContractMatch {
  enum class Place : uint8_t {
    kUnknown,  ///< There is no form for this chip, or the search for the call's sizes gave up.
    kInside,
    kOutside,
  };

  Place place = Place::kUnknown;
  /// The first form that the call fits, or the one that it comes nearest to. It belongs to the BoundContract.
  const contracts::CallForm* form = nullptr;
  contracts::Line broken_line = contracts::kAlwaysTrue;

  bool IsInside() const { return place == Place::kInside; }
  bool IsOutside() const { return place == Place::kOutside; }
};

/// All cases must be bound to the signature.
class BoundContract {
 public:
  /// No contract.
  BoundContract() = default;
  /// Throws InputError, with the place in the file, for a key or a name that does not exist.
  BoundContract(Contract contract, const OpSignature& signature, const PlatformProfile& profile);

  /// Whether there is no form for this chip.
  bool Empty() const { return forms_.empty(); }
  /// Whether it has a say in verdicts, which a draft has not.
  bool Counts() const { return !Empty() && !contract_.draft; }
  const Contract& Source() const { return contract_; }
  const OpSignature& Signature() const { return signature_; }
  const std::vector<contracts::CallForm>& Forms() const { return forms_; }

  /// Throws InputError, naming the lines that conflict, if no call can be found for some form.
  void RequireSatisfiable() const;

  ContractMatch Match(const Case& call) const;
  /// Such as `it breaks where: "B <= T"`, for a call that is outside.
  std::string WhyOutside(const ContractMatch& match) const;
  /// For a call that fits `form`.
  contracts::SettledParts PartsSettled(const Case& call, const contracts::CallForm& form) const;

  // These return false if they find no call. `call` is then still bound, but of no use.

  /// Draws anew all that one of the forms speaks of, and keeps the rest of `call`.
  bool Draw(Case& call, Drawing& drawing) const;
  /// Changes `call` as little as it can, so that it is inside. What differs from `parent`, if given, is kept first.
  bool Fit(Case& call, const Case* parent, Drawing& drawing) const;
  /// As Fit, for a call that is to be as simple as it can. One that is inside, and has its contents, stays as it is.
  bool FitSimply(Case& call, const Case* parent) const;
  /// Changes a call that is inside so that it breaks one condition of its form, and keeps every other.
  bool StepOutside(Case& call, Drawing& drawing) const;

  /// Makes `call` the plainest call of this form that has the given sizes: it has every input that the form describes,
  /// the first dtypes that are allowed, attributes at the values that they have, and other sizes as near to 1 as they
  /// can be. Those other sizes that could have had another value are appended to `chosen`. Throws InputError, naming
  /// the lines that rule it out, if there is no such call.
  void CallWithSizes(Case& call, const contracts::CallForm& form, std::span<const GivenSize> given,
                     std::vector<GivenSize>& chosen) const;

 private:
  Contract contract_;
  OpSignature signature_;
  std::vector<contracts::CallForm> forms_;
};

/// A bound call with no optional tensor, every other input of one element, and every attribute at its default or zero.
Case PlainCall(const OpSignature& signature);

}  // namespace tilecheck
