// Every decision of the generator whose odds are learned. README.md in this folder shows them at work.
#pragma once

#include "harness/model/random.h"

namespace tilecheck {

enum class DecisionKind : uint8_t {
  // A fresh case.
  kBaseRank,
  kAllDimsEqual,
  kInputGiven,
  kOutputGiven,
  kLeaderDiffersFromBase,
  kShapeFromBase,
  kLengthFromBase,
  kIntegersFromBase,
  kConstantIsScalar,
  kConstantIsPairs,
  kKeepDefault,
  kFlagValue,
  kWordValue,
  kAttributeRepeatsDtype,
  kOutputCopiesList,
  kOutputIsDerived,
  // Which change to make, and to what.
  kMutation,
  kRepairMutation,
  kListForValue,
  kListForLength,
  kListForRederiving,
  kListForSwap,
  kListForReal,
  kSlotForValue,
  kNewLength,
  kSplicePosition,
  kColumn,
  kOptionalPort,
  kOtherAttribute,
  kLayout,
  kOutputTakesLayout,
  kReinferOutputs,
  kRestoreRelations,
  kUseOfComparison,
  // Which value to give it.
  kSizeKind,
  kNumberKind,
  kModelSizeRole,
  kNumberIsModelSize,
  kTensorCount,
  // What follows a change.
  kFollowerPolicy,
  kWholeListFollows,
  kLengthChangesAlone,
  kKeepsGuessedRelation,
  kTwinsAreRederived,
  kSameRankSwaps,
  // Where no OpDef lists the dtypes.
  kCommonDtype,
  kInputHasOwnDtype,
  kOwnDtype,
};

/// A decision about one thing, such as "which kind of size does dim 1 of a rank-2 x get?". Each question has its own
/// record of what worked. `about` are numbers that tell the thing from others: indexes, enumerators, or the `Id` of a
/// NumberList.
struct Question {
  template <class... About>
  constexpr explicit Question(DecisionKind decision, About... about) : id(KeyOf(decision, about...)) {}

  bool operator==(const Question&) const = default;
  uint64_t id;
};

}  // namespace tilecheck
