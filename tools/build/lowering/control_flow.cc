#include "tools/build/lowering/control_flow.h"

#include <algorithm>
#include <set>

namespace tilecheck::lowering {

ControlFlow::ControlFlow(Value function) {
  // A search in depth, with the number of the next successor to visit beside each block on its path.
  std::vector<std::pair<Block, size_t>> path = {{LLVMGetEntryBasicBlock(function), 0}};
  BlockSet seen = {path[0].first};
  while (!path.empty()) {
    const auto [block, visited] = path.back();
    const std::vector<Block> successors = SuccessorsOf(block);
    if (visited == successors.size()) {
      blocks_.push_back(block);
      path.pop_back();
      continue;
    }
    ++path.back().second;
    predecessors_[successors[visited]].push_back(block);
    if (seen.insert(successors[visited]).second) path.emplace_back(successors[visited], 0);
  }
  std::ranges::reverse(blocks_);
  for (size_t place = 0; place < blocks_.size(); ++place) place_[blocks_[place]] = place;
}

// Follows all paths from the branch at once, always moving the one that is furthest behind, until they are one.
std::optional<BranchArms> ControlFlow::ArmsOf(Block block) const {
  if (!place_.contains(block)) return std::nullopt;
  BranchArms arms;
  std::set<size_t> ahead;
  for (Block next = block;;) {
    const std::vector<Block> successors = SuccessorsOf(next);
    if (successors.empty()) return std::nullopt;
    for (Block successor : successors) {
      if (place_.at(successor) <= place_.at(block)) return std::nullopt;
      if (!arms.blocks.contains(successor)) ahead.insert(place_.at(successor));
    }
    if (ahead.empty()) return std::nullopt;
    next = blocks_[*ahead.begin()];
    if (ahead.size() == 1) {
      arms.join = next;
      return arms;
    }
    ahead.erase(ahead.begin());
    arms.blocks.insert(next);
  }
}

std::vector<LoopTurn> ControlFlow::Loops() const {
  std::vector<LoopTurn> loops;
  for (Block latch : blocks_) {
    for (Block header : SuccessorsOf(latch)) {
      if (place_.at(header) > place_.at(latch)) continue;
      LoopTurn& loop = loops.emplace_back(LoopTurn{header, latch, {header}});
      for (std::vector<Block> pending = {latch}; !pending.empty();) {
        Block block = pending.back();
        pending.pop_back();
        if (!loop.blocks.insert(block).second || !predecessors_.contains(block)) continue;
        pending.insert(pending.end(), predecessors_.at(block).begin(), predecessors_.at(block).end());
      }
    }
  }
  return loops;
}

}  // namespace tilecheck::lowering
