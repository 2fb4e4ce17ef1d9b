// Changes one part of a case and lets the parts that look related follow. A dim of 64 that equals another dim of 64 may
// have to, or may do so by chance. Each such guess is a question for the Chooser, so the operator's verdicts teach
// which of them are real.
#pragma once

#include "fuzzers/generation/chooser.h"
#include "fuzzers/generation/number_lists.h"

namespace tilecheck {

/// How two parts of one case look related, and so what keeping the relation means when the first of them changes.
enum class GuessedRelation : uint8_t {
  kEqual,            ///< Two numbers are equal.
  kProportional,     ///< One is a multiple or a factor of the other, or they are one apart.
  kPartsOfDim,       ///< A list of sizes sums to the dim.
  kSumOfParts,       ///< A dim is the sum of the list of sizes.
  kSameLength,       ///< Two lists are as long, as a shape and its strides are.
  kSameStart,        ///< Two shapes of different ranks begin alike.
  kSameEnd,          ///< They end alike.
  kTwiceAsLong,      ///< A list has two numbers for each dim, as pads have.
  kAxisOfShape,      ///< A number is an axis of the shape.
  kOnePerTensor,     ///< A list has a number for each tensor of a dynamic port, or an attribute counts them.
  kPartsOfOneTotal,  ///< Such a list keeps its sum.
  kCountsValues,     ///< The length of a list attribute is a multiple of a number.
};

/// Sets a slot. Candidates to follow are slots that were equal or proportional to it, and lists that summed to it or
/// whose length was a multiple of it.
void ChangeValue(Chooser& chooser, std::vector<NumberList>& lists, Slot slot, int64_t value);

/// Grows or shrinks a list to `length`. Candidates to follow are lists of its length or twice that, shapes that end or
/// begin as it does, and axes that would point past its end.
void ChangeLength(Chooser& chooser, std::vector<NumberList>& lists, size_t index, size_t length);

/// Resizes the dynamic ports that had `from` tensors. Candidates to follow are integer attributes that counted them and
/// constants and list attributes with one element for each. Returns false if the case became unusable.
bool ChangeTensorCount(Chooser& chooser, Case& test_case, size_t from, size_t to);

}  // namespace tilecheck
