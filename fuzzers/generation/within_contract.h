// Steers the generator's cases by the operator's contract.
//
// The generator goes on making and changing cases as it does without a contract, since that is how it reaches what the
// contract leaves open, and the edges of what it allows. This class then has the contract draw the sizes of a fresh
// case, and makes the rest of a changed case follow the change. A few cases are let outside, to find missing checks.
#pragma once

#include "fuzzers/generation/generator_context.h"
#include "harness/contract/bound_contract.h"

namespace tilecheck {

class WithinContract {
 public:
  /// Borrows the context.
  WithinContract(GeneratorContext& context, BoundContract contract)
      : context_(context), contract_(std::move(contract)) {}

  bool Empty() const { return contract_.Empty(); }

  /// These return false if the case came to nothing. Without a contract they leave it as it is.
  bool DrawInto(Case& fresh);
  bool Follow(Case& changed, const Case& parent);

 private:
  Drawing NewDrawing(int max_element_bits);

  GeneratorContext& context_;
  BoundContract contract_;
};

/// A value for a number of a contract: a model's size while the context wants a typical case, and otherwise one of any
/// magnitude, most often a small one.
int64_t PickForContract(GeneratorContext& context, const NumberToPick& number);

/// Up to `count` calls of a model's sizes, drawn from the contract with nothing learned of what the operator accepts.
/// What a form leaves open is as in a PlainCall, or as in one of `accepted` if it leaves a required input open. The
/// compile info is that of the first of `accepted`.
std::vector<Case> DrawTypicalCalls(const BoundContract& contract, const std::vector<Case>& accepted, uint64_t seed,
                                   size_t count);

}  // namespace tilecheck
