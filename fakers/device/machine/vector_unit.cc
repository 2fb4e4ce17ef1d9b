#include "fakers/device/machine/vector_unit.h"

#include <algorithm>
#include <bit>

#include "fakers/device/machine/arithmetic.h"

namespace tilecheck::device {
namespace {

constexpr uint64_t kBlockBits = 8 * kBlockBytes;
constexpr uint64_t kRepeatBits = uint64_t{8} * kRegisterBytes;

constexpr uint64_t LowestBits(uint64_t count) { return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1; }

bool Reduces(VectorOperation operation) {
  using enum VectorOperation;
  return operation == kReduceGroups || operation == kReduceRepeats || operation == kReduceAll;
}

// Calls `visit` with the operands that have an element for each lane.
template <class Visit>
void ForEachLaneOperand(const VectorCall& call, const Visit& visit) {
  if (!Reduces(call.operation) && call.operation != VectorOperation::kCompare) visit(call.to);
  for (const VectorOperand& source : call.from) {
    if (source.element_bits != 0) visit(source);
  }
}

}  // namespace

void VectorUnit::SetMask(uint64_t high, uint64_t low) {
  mask_high_ = high;
  mask_low_ = low;
}

void VectorUnit::Execute(const VectorCall& given) {
  Decoded decoded{.call = given, .site = stream_.journal.Site()};
  VectorCall& call = decoded.call;
  stream_.device.divisions.Hear(call.constant);
  if (call.choices.address == kInCompareMask) {
    call.choices.address = choices_address_.value_or(0);
    if (!choices_address_) call.choices.element_bits = 0;
  }
  for (VectorOperand* operand : {&call.to, &call.from[0], &call.from[1], &call.choices}) {
    if (operand->element_bits != 0) operand->buffer = stream_.buffers.Meant(operand->buffer, operand->address);
  }
  uint32_t widest = 8;
  ForEachLaneOperand(call, [&](const VectorOperand& operand) { widest = std::max(widest, operand.element_bits); });
  decoded.repeat_lanes = kRepeatBits / widest;
  if (call.operation == VectorOperation::kFill) {
    last_fill_address_ = call.to.address;
    last_fill_constant_ = call.constant;
  }

  if (call.operation == VectorOperation::kSpread) {
    Spread(decoded);
  } else if (call.counts_elements) {
    for (VectorOperand* operand : {&call.from[0], &call.from[1], Reduces(call.operation) ? &call.choices : &call.to}) {
      operand->repeat_stride = static_cast<uint32_t>(decoded.repeat_lanes * operand->element_bits / kBlockBits);
    }
    ExecuteElements(decoded, call.count);
    // The library sets counter mode for such a call, and leaves the mask as it is when a core starts.
    control_ &= ~kCounterMode;
    SetMask(~uint64_t{0}, ~uint64_t{0});
  } else if ((control_ & kCounterMode) == 0) {
    ExecuteMasked(decoded);
  } else if (call.operation == VectorOperation::kCopy) {
    ExecuteByBlocks(decoded, {.repeats = call.count, .lanes = std::min<uint64_t>(mask_low_, INT32_MAX)});
  } else {
    ExecuteElements(decoded, mask_low_);
  }
  if (decoded.is_first && call.operation != VectorOperation::kSpread) stream_.IssueEmpty(decoded.site);
}

void VectorUnit::ExecuteElements(Decoded& decoded, uint64_t elements) {
  if (elements > INT32_MAX) {
    // A count with 32 bits is shown as the negative number that it was.
    const uint64_t shown = elements <= UINT32_MAX ? static_cast<uint64_t>(static_cast<int32_t>(elements)) : elements;
    return stream_.OverLimit("number of elements of a vector call", shown, INT32_MAX);
  }
  const VectorCall& call = decoded.call;
  const uint64_t lanes = decoded.repeat_lanes;
  bool lies_end_to_end = call.operation != VectorOperation::kReduceRepeats &&
                         (call.operation != VectorOperation::kReduceGroups || call.to.repeat_stride == 1);
  ForEachLaneOperand(call, [&](const VectorOperand& operand) {
    lies_end_to_end &= operand.block_stride == 1 && operand.repeat_stride * kBlockBits == lanes * operand.element_bits;
  });
  if (lies_end_to_end) return ExecuteByBlocks(decoded, {.lanes = elements});
  ExecuteByBlocks(decoded, {.repeats = elements / lanes, .lanes = lanes});
  ExecuteByBlocks(decoded, {.first_repeat = elements / lanes, .lanes = elements % lanes});
}

void VectorUnit::ExecuteMasked(Decoded& decoded) {
  const VectorCall& call = decoded.call;
  const uint64_t lanes = decoded.repeat_lanes;
  const uint64_t low = mask_low_ & LowestBits(lanes);
  const uint64_t high = lanes > 64 ? mask_high_ & LowestBits(lanes - 64) : 0;
  const int first = low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high);
  const int end = high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(low);
  const int active = std::popcount(low) + std::popcount(high);
  // A comparison that writes its bits to the UB takes no notice of the mask.
  const bool ignores_mask = call.operation == VectorOperation::kCompare && call.to.element_bits != 0;
  if (ignores_mask || active == static_cast<int>(std::min<uint64_t>(lanes, 128))) {
    return ExecuteElements(decoded, call.count * lanes);
  }
  if (active == 0) return;
  decoded.has_holes = active != end - first;
  ExecuteByBlocks(
      decoded,
      {.repeats = call.count, .first_lane = static_cast<uint64_t>(first), .lanes = static_cast<uint64_t>(end - first)});
}

// A row of an instruction lies end to end in every operand. So where an operand's blocks do not, the lanes are cut at
// its blocks: whole ones become a loop if all operands are equally wide, and the others an instruction each.
void VectorUnit::ExecuteByBlocks(Decoded& decoded, const Stretch& stretch) {
  if (stretch.repeats == 0 || stretch.lanes == 0) return;
  uint64_t block_lanes = kBlockBits;
  bool is_strided = false;
  bool are_equally_wide = true;
  ForEachLaneOperand(decoded.call, [&](const VectorOperand& operand) {
    is_strided |= operand.block_stride != 1;
    are_equally_wide &= operand.element_bits * decoded.repeat_lanes == kRepeatBits;
    block_lanes = std::min(block_lanes, kBlockBits / operand.element_bits);
  });
  if (!is_strided) return Issue(decoded, stretch);
  const uint64_t end = stretch.first_lane + stretch.lanes;
  for (Stretch part = stretch; part.first_lane < end; part.first_lane += part.lanes * part.blocks) {
    stream_.journal.Charge();
    part.lanes = std::min(block_lanes - part.first_lane % block_lanes, end - part.first_lane);
    part.blocks = are_equally_wide && part.lanes == block_lanes ? (end - part.first_lane) / block_lanes : 1;
    Issue(decoded, part);
  }
}

void VectorUnit::SetLanes(Access& access, const VectorOperand& operand, const Decoded& decoded,
                          const Stretch& stretch) const {
  const uint64_t first_bit = stretch.first_lane * operand.element_bits;
  const uint64_t blocks = stretch.first_repeat * operand.repeat_stride + first_bit / kBlockBits * operand.block_stride;
  stream_.SetLocal(access, operand.address + blocks * kBlockBytes + first_bit % kBlockBits / 8,
                   CeilDiv(stretch.lanes * operand.element_bits, 8), operand.buffer,
                   decoded.is_first && first_bit % kBlockBits == 0 ? kBlockBytes : 1);
  access.owner = operand.buffer;
  access.lane_bits = operand.element_bits;
  access.rows.Repeat(stretch.blocks, static_cast<int64_t>(operand.block_stride * kBlockBytes))
      .Repeat(stretch.repeats, static_cast<int64_t>(operand.repeat_stride * kBlockBytes));
}

void VectorUnit::SetBits(Access& access, const VectorOperand& operand, const Decoded& decoded,
                         const Stretch& stretch) const {
  const uint64_t first_bit = stretch.first_repeat * decoded.repeat_lanes + stretch.first_lane;
  stream_.SetLocal(access, operand.address + first_bit / 8, CeilDiv(stretch.lanes, 8), operand.buffer, 1);
  access.owner = operand.buffer;
  access.lane_bits = 1;
  access.rows.Repeat(stretch.blocks, static_cast<int64_t>(stretch.lanes / 8))
      .Repeat(stretch.repeats, static_cast<int64_t>(decoded.repeat_lanes / 8));
}

// The lane of a reduction is a group of its source's elements, and the results of that group.
void VectorUnit::SetResults(Instruction& instruction, const Decoded& decoded, const Stretch& stretch) const {
  const VectorCall& call = decoded.call;
  Access& target = instruction.target;
  Access& source = instruction.sources[0];
  if (call.to.element_bits == 0) {
    target.space = Space::kAccumulator;
    target.starts_tile = decoded.is_first;
    return;
  }
  const uint64_t element_bytes = call.to.element_bits / 8;
  uint64_t first = 0;
  uint64_t results = call.group;
  uint64_t results_of_a_repeat = call.operation == VectorOperation::kReduceAll ? 0 : results;
  uint64_t block_step = 0;
  uint64_t alignment = call.operation == VectorOperation::kReduceAll ? element_bytes : results * element_bytes;
  source.lane_bits *= stretch.lanes;
  target.lane_bits = results * call.to.element_bits;
  if (call.operation == VectorOperation::kReduceGroups) {
    first = stretch.first_lane / call.group;
    results = CeilDiv(stretch.lanes, call.group);
    results_of_a_repeat = decoded.repeat_lanes / call.group;
    block_step = results;
    alignment = std::min(results_of_a_repeat * element_bytes, kBlockBytes);
    source.lane_bits = uint64_t{call.group} * call.from[0].element_bits;
    target.lane_bits = call.to.element_bits;
  }
  const uint64_t repeat_step = results_of_a_repeat * call.to.repeat_stride;
  stream_.SetLocal(target, call.to.address + (stretch.first_repeat * repeat_step + first) * element_bytes,
                   results * element_bytes, call.to.buffer,
                   decoded.is_first && first == 0 ? static_cast<uint32_t>(alignment) : 1);
  target.owner = call.to.buffer;
  target.rows.Repeat(stretch.blocks, static_cast<int64_t>(block_step * element_bytes))
      .Repeat(stretch.repeats, static_cast<int64_t>(repeat_step * element_bytes));
}

void VectorUnit::Issue(Decoded& decoded, const Stretch& stretch) {
  using enum VectorOperation;
  const VectorCall& call = decoded.call;
  Instruction instruction(Pipe::kVector, Operation::kMap, decoded.site);
  for (const VectorOperand& operand : call.from) {
    if (operand.element_bits == 0) continue;
    Access& source = instruction.AddSource();
    SetLanes(source, operand, decoded, stretch);
    source.decisive = call.operation != kBlend;
  }
  if (call.choices.element_bits != 0) SetBits(instruction.AddSource(), call.choices, decoded, stretch);
  if (call.operation == kAccumulate) SetLanes(instruction.AddSource(), call.to, decoded, stretch);

  if (Reduces(call.operation)) {
    instruction.operation = Operation::kReduce;
    SetResults(instruction, decoded, stretch);
  } else if (call.to.element_bits == 0) {
    instruction.operation = Operation::kLoad;
  } else if (call.operation == kCompare) {
    SetBits(instruction.target, call.to, decoded, stretch);
    instruction.target.starts_tile = call.counts_elements;
  } else {
    SetLanes(instruction.target, call.to, decoded, stretch);
  }
  if (call.operation == kFill) {
    instruction.operation = Operation::kStore;
    instruction.stored = Content::OfFill(call.constant, call.constant_is_real ? call.to.element_bits / 8 : 0);
  }
  // The model does not follow single lanes among those that are masked off.
  if (call.operation == kGather || (decoded.has_holes && instruction.operation != Operation::kLoad)) {
    instruction.operation = Operation::kRearrange;
  }
  decoded.is_first = false;
  stream_.Issue(instruction);
}

void VectorUnit::Spread(const Decoded& decoded) {
  constexpr uint64_t kBlocks = kRegisterBytes / kBlockBytes;
  const VectorCall& call = decoded.call;
  if (call.count == 0) return stream_.IssueEmpty(decoded.site);
  const uint64_t element_bytes = call.to.element_bits / 8;
  Instruction instruction(Pipe::kVector, Operation::kMap, decoded.site);
  Access& source = instruction.AddSource();
  stream_.SetLocal(source, call.from[0].address, element_bytes, call.from[0].buffer, kBlockBytes);
  source.lane_bits = call.to.element_bits;
  source.rows.Repeat(kBlocks, static_cast<int64_t>(element_bytes))
      .Repeat(call.count, static_cast<int64_t>(kBlocks * element_bytes));
  stream_.SetLocal(instruction.target, call.to.address, kBlockBytes, call.to.buffer, kBlockBytes);
  instruction.target.lane_bits = kBlockBits;
  instruction.target.rows.Repeat(kBlocks, static_cast<int64_t>(call.to.block_stride * kBlockBytes))
      .Repeat(call.count, static_cast<int64_t>(call.to.repeat_stride * kBlockBytes));
  stream_.Issue(instruction);
}

}  // namespace tilecheck::device
