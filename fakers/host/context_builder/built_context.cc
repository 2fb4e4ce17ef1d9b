#include "fakers/host/context_builder/built_context.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>

#include "harness/model/error.h"

namespace {

// A context has no room for a pointer back to its holder. Never destroyed, because holders may be static.
struct LiveContexts {
  std::mutex mutex;
  std::map<const void*, const gert::ContextHolderImpl*> holders;
};

LiveContexts& Live() {
  static auto* live = new LiveContexts;
  return *live;
}

}  // namespace

namespace gert {

ContextHolderImpl::~ContextHolderImpl() {
  const std::lock_guard lock(Live().mutex);
  Live().holders.erase(context.As<void>());
}

void ContextBuilderImpl::Side::SetCounts(const std::vector<uint32_t>& per_ir_port) {
  CompileTimeTensorDesc undescribed;
  undescribed.SetDataType(ge::DT_MAX);
  undescribed.SetOriginFormat(ge::FORMAT_MAX);
  undescribed.SetStorageFormat(ge::FORMAT_MAX);
  counts = per_ir_port;
  descriptors.resize(std::accumulate(counts.begin(), counts.end(), size_t{0}), undescribed);
}

void ContextBuilderImpl::Side::Describe(size_t index, ge::DataType dtype, const StorageFormat& format) {
  if (index >= descriptors.size()) return;
  descriptors[index].SetDataType(dtype);
  descriptors[index].SetOriginFormat(format.GetOriginFormat());
  descriptors[index].SetStorageFormat(format.GetStorageFormat());
  descriptors[index].SetExpandDimsType(format.GetExpandDimsType());
}

void ContextBuilderImpl::Side::Add(const std::vector<Tensor*>& tensors) {
  for (size_t i = 0; i < tensors.size(); ++i) {
    if (tensors[i] != nullptr && !holds_only_shapes) Describe(i, tensors[i]->GetDataType(), tensors[i]->GetFormat());
    values.push_back(tensors[i]);
  }
}

std::unique_ptr<ContextHolderImpl> ContextBuilderImpl::Build(size_t input_slots, size_t output_slots) const {
  if (type.empty() || name.empty()) throw tilecheck::InputError("cannot build a context: call OpType and OpName first");
  if (inputs.counts.empty() || outputs.counts.empty()) {
    throw tilecheck::InputError("cannot build a context for " + type +
                                ": give at least one input and one output through IONum or IOInstanceNum");
  }
  auto built = std::make_unique<ContextHolderImpl>();
  built->type = type;
  built->name = name;
  built->attrs = attrs;
  ComputeNodeInfo& node =
      built->node.Reset(built->type.c_str(), built->name.c_str(), inputs.counts, outputs.counts, attrs);
  std::ranges::copy(inputs.descriptors, node.MutableInputTdInfo(0));
  std::ranges::copy(outputs.descriptors, node.MutableOutputTdInfo(0));
  built->context.Reset(node, input_slots, output_slots);

  const std::lock_guard lock(Live().mutex);
  Live().holders[built->context.As<void>()] = built.get();
  return built;
}

}  // namespace gert

const std::vector<tilecheck::Attribute>* tilecheck::AttributesOfBuiltContext(const void* context) {
  const std::lock_guard lock(Live().mutex);
  const auto found = Live().holders.find(context);
  return found != Live().holders.end() ? &found->second->attrs : nullptr;
}
