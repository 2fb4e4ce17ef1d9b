#include "fakers/host/context/context_memory.h"

#include <algorithm>
#include <numeric>

#include "fakers/host/context/attribute_buffer.h"

namespace tilecheck {
namespace {

// The records of the outputs follow the attributes, so they are not aligned.
void WriteRecords(std::span<const uint32_t> counts, std::span<const uint32_t> slots, void* out) {
  uint32_t start = 0;
  for (size_t i = 0; i < counts.size(); start += slots[i++]) {
    const gert::AnchorInstanceInfo record(start, counts[i]);
    std::memcpy(static_cast<uint8_t*>(out) + i * sizeof record, &record, sizeof record);
  }
}

size_t Sum(std::span<const uint32_t> counts) { return std::accumulate(counts.begin(), counts.end(), size_t{0}); }

}  // namespace

gert::ComputeNodeInfo& NodeInfoMemory::Reset(const char* type, const char* name, std::span<const uint32_t> input_counts,
                                             std::span<const uint32_t> output_counts, std::span<const Attribute> attrs,
                                             const NodeHabits& habits) {
  const std::span<const uint32_t> input_slots = habits.input_slots.empty() ? input_counts : habits.input_slots;
  const std::span<const uint32_t> output_slots = habits.output_slots.empty() ? output_counts : habits.output_slots;
  const size_t inputs = Sum(input_slots);
  const size_t outputs = Sum(output_slots);
  const size_t attr_bytes = AttributeBufferSize(attrs, habits.double_attrs);
  size_t size = 0;
  gert::ComputeNodeInfo::CalcSize(input_counts.size(), output_counts.size(), inputs, outputs, size);
  bytes_.assign(size + attr_bytes, 0);

  gert::ComputeNodeInfo& info = Info();
  info.Init(input_counts.size(), output_counts.size(), inputs, outputs, attr_bytes, name, type);
  WriteRecords(input_counts, input_slots, info.MutableInputInstanceInfo(0));
  WriteAttributeBuffer(attrs, reinterpret_cast<uint8_t*>(info.MutableAttrs()), habits.double_attrs);
  WriteRecords(output_counts, output_slots, info.MutableOutputInstanceInfo(0));
  return info;
}

ContextMemory::~ContextMemory() {
  for (gert::Chain& slot : slots_) slot.Set(nullptr, nullptr);
}

void ContextMemory::Reset(const gert::ComputeNodeInfo& node, size_t inputs, size_t outputs) {
  if (!header_.empty() && inputs == inputs_ && inputs + outputs == slots_.size()) {
    std::ranges::fill(slots_, gert::Chain());
    As<KernelRunContext>()->compute_node_info = &node;
    return;
  }
  inputs_ = inputs;
  slots_.assign(inputs + outputs, gert::Chain());
  header_.resize(sizeof(KernelRunContext) + slots_.size() * sizeof(void*));
  auto** values = reinterpret_cast<AsyncAnyValue**>(header_.data() + offsetof(KernelRunContext, values));
  *As<KernelRunContext>() = {inputs, outputs, &node, nullptr, values + inputs, {}};
  for (size_t i = 0; i < slots_.size(); ++i) values[i] = reinterpret_cast<AsyncAnyValue*>(&slots_[i]);
}

}  // namespace tilecheck
