#include "harness/property/dim_drawing.h"

#include <algorithm>
#include <bit>

#include "harness/property/dim_nodes.h"

namespace tilecheck {

using internal::DimNode;

constexpr int64_t kLongestRun = 1 << 20;

std::vector<std::vector<Decision>> SimplerDecisions(const std::vector<Decision>& decisions) {
  std::vector<std::vector<Decision>> simpler;
  for (int halvings = 0; halvings < 63; ++halvings) {
    for (size_t i = 0; i < decisions.size(); ++i) {
      const int64_t step = (decisions[i].value - decisions[i].simplest) / (int64_t{1} << halvings);
      if (step != 0) simpler.emplace_back(decisions)[i].value -= step;
    }
  }
  return simpler;
}

int64_t DimDrawing::Record(int64_t low, int64_t high, int64_t fresh) {
  const int64_t simplest = std::clamp<int64_t>(0, low, high);
  const int64_t replayed = decisions_.size() < replay_.size() ? replay_[decisions_.size()].value : simplest;
  decisions_.push_back({std::clamp(replaying_ ? replayed : fresh, low, high), simplest});
  return decisions_.back().value;
}

size_t DimDrawing::Pick(size_t count) {
  failed_ |= count == 0;
  return count <= 1
             ? 0
             : static_cast<size_t>(Record(0, static_cast<int64_t>(count) - 1, static_cast<int64_t>(random_() % count)));
}

// Tiling changes course at the ends of a range and around powers of two, and at every order of magnitude.
int64_t DimDrawing::RandomBetween(int64_t low, int64_t high) {
  const uint64_t span = static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
  const uint64_t bits = random_() % std::max<uint64_t>(std::bit_width(span), 1);
  uint64_t offset = random_();
  switch (random_() % 10) {
    case 0: return low;
    case 1: return high;
    case 2:
    case 3: {
      const int64_t near_power =
          (int64_t{1} << std::min<uint64_t>(bits + 1, 62)) + static_cast<int64_t>(offset % 3) - 1;
      if (near_power >= low && near_power <= high) return near_power;
      break;
    }
    case 4:
    case 5:
    case 6: break;
    default: offset >>= 63 - bits;
  }
  return static_cast<int64_t>(static_cast<uint64_t>(low) + (span == UINT64_MAX ? offset : offset % (span + 1)));
}

int64_t DimDrawing::DrawVariable(const DimNode& node) {
  if (node.kind == DimNode::Kind::kChoice) {
    const size_t index = Pick(node.choices.size());
    return failed_ ? 0 : node.choices[index];
  }
  const int64_t step = std::max<int64_t>(node.number, 1);
  const int64_t from = Draw(node.operands[0]);
  const int64_t to = Draw(node.operands[1]);
  const int64_t low = from / step + (from % step > 0 ? 1 : 0);
  const int64_t high = to / step - (to % step < 0 ? 1 : 0);
  failed_ |= low > high;
  return failed_ ? 0 : step * Record(low, high, RandomBetween(low, high));
}

int64_t DimDrawing::Draw(const Dim& dim) {
  const DimNode& node = dim.Node();
  if (node.kind == DimNode::Kind::kConstant) return node.number;
  if (node.kind == DimNode::Kind::kEach) return DrawVariable(node.operands[0].Node());
  if (!node.IsVariable()) {
    const int64_t left = Draw(node.operands[0]);
    return internal::Apply(node.kind, left, Draw(node.operands[1]));
  }
  if (!values_.contains(&node)) values_.emplace(&node, DrawVariable(node));
  return values_[&node];
}

Dims DimDrawing::Draw(const Shape& shape) {
  Dims dims;
  for (const Shape::Part& part : shape.parts) {
    if (!part.run) {
      dims.push_back(Draw(part.dim));
      continue;
    }
    const auto [run, fresh] = runs_.try_emplace(part.run.get());
    if (fresh) {
      // Every dim is decided even if it is not used, so that a lower rank does not shift the later decisions.
      const int64_t length = Draw(part.run->length);
      failed_ |= length < 0 || length > kLongestRun;
      for (int64_t i = 0; !failed_ && i < std::max(length, part.run->longest); ++i)
        run->second.push_back(Draw(part.dim));
      if (!failed_) run->second.resize(static_cast<size_t>(length));
    }
    dims.insert(dims.end(), run->second.begin(), run->second.end());
  }
  if (!shape.broadcast) return dims;
  dims.erase(dims.begin(), dims.begin() + static_cast<ptrdiff_t>(Pick(2) == 0 ? 0 : Pick(dims.size() + 1)));
  for (int64_t& dim : dims) dim = Pick(3) == 2 ? 1 : dim;
  return dims;
}

}  // namespace tilecheck
