// The shape of a function's branches and loops, as far as the lowering step needs it.
#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "tools/build/lowering/ir.h"

namespace tilecheck::lowering {

using BlockSet = std::unordered_set<Block>;

/// The blocks that run or not as a branch decides, and the block at which all its paths have met again.
struct BranchArms {
  BlockSet blocks;
  Block join = nullptr;
};

struct LoopTurn {
  Block header = nullptr;
  Block latch = nullptr;  ///< It jumps back to the header.
  BlockSet blocks;
};

class ControlFlow {
 public:
  explicit ControlFlow(Value function);

  /// Nothing if the branch at the end of `block` decides whether a loop goes on, or has a path that leaves the
  /// function.
  std::optional<BranchArms> ArmsOf(Block block) const;

  /// One for each jump back.
  std::vector<LoopTurn> Loops() const;

 private:
  /// In reverse postorder: each block comes after all that lead to it, except by a jump back.
  std::vector<Block> blocks_;
  std::unordered_map<Block, size_t> place_;
  std::unordered_map<Block, std::vector<Block>> predecessors_;
};

}  // namespace tilecheck::lowering
