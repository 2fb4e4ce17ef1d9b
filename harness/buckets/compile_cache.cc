#include "harness/buckets/compile_cache.h"

#include <algorithm>

#include "harness/model/binary_codec.h"
#include "harness/model/names.h"

namespace tilecheck {

std::vector<WidenedShape> WidenInputs(const Case& bound_case, const OpSignature& signature, WideningRule rule) {
  std::vector<WidenedShape> shapes;
  for (size_t i = 0; i < bound_case.inputs.size(); ++i) {
    const bool left_alone = i < signature.inputs.size() && signature.inputs[i].value_depend;
    for (const Tensor& tensor : bound_case.inputs[i].tensors) {
      shapes.push_back(left_alone ? WidenedShape{.dims = tensor.OriginShape()}
                                  : Widen(tensor.OriginShape(), tensor.OriginFormat(), rule));
    }
  }
  return shapes;
}

bool CompileCache::Entry::Serves(const Case& bound_case) const {
  const auto fits = [](int64_t stored, int64_t dim) { return stored == kUnknownDim || stored == dim; };
  bool serves = true;
  size_t i = 0;
  ForEachTensor(bound_case.inputs, [&](const Tensor& tensor) {
    serves = serves && origin_shapes[i].Holds(tensor.OriginShape()) &&
             (origin_shapes[i].IsAnyRank() || std::ranges::equal(storage_shapes[i], tensor.shape, fits));
    ++i;
  });
  return serves;
}

// Every part carries its length, so that [[1, 2], [3]] and [[1], [2, 3]] do not collide as they do in the runtime.
std::string CompileCache::ExactKey(const Case& bound_case) const {
  std::string key = Encode(TensorCount(bound_case.inputs));
  ForEachTensor(bound_case.inputs, [&](const Tensor& tensor) {
    key += Encode(tensor.dtype) + Encode(tensor.format) + Encode(tensor.OriginFormat()) + Encode(tensor.value);
  });
  std::map<std::string, AttrValue> attrs;
  for (const Attribute& attr : bound_case.attrs) {
    const AttrSpec* spec = FindNamed(signature_.attrs, attr.name);
    if (spec == nullptr || !spec->is_private) attrs.emplace(attr.name, attr.value);
  }
  return key + Encode(attrs);
}

std::optional<size_t> CompileCache::Find(const Case& bound_case) const {
  const auto ids = ids_by_key_.find(ExactKey(bound_case));
  if (ids == ids_by_key_.end()) return std::nullopt;
  const auto id = std::ranges::find_if(ids->second, [&](size_t stored) { return entries_[stored].Serves(bound_case); });
  return id == ids->second.end() ? std::nullopt : std::optional(*id);
}

size_t CompileCache::Add(const Case& bound_case) {
  Entry entry{.origin_shapes = WidenInputs(bound_case, signature_, rule_), .storage_shapes = {}};
  ForEachTensor(bound_case.inputs, [&](const Tensor& tensor) {
    const WidenedShape& origin = entry.origin_shapes[entry.storage_shapes.size()];
    const bool widened = std::ranges::count(origin.dims, kUnknownDim) > 0;
    entry.storage_shapes.push_back(origin.IsAnyRank() ? origin.dims
                                   : widened          ? Dims(tensor.shape.size(), kUnknownDim)
                                                      : tensor.shape);
  });
  std::vector<size_t>& ids = ids_by_key_[ExactKey(bound_case)];
  const auto equal = std::ranges::find_if(ids, [&](size_t id) { return entries_[id] == entry; });
  if (equal != ids.end()) return *equal;
  entries_.push_back(std::move(entry));
  return ids.emplace_back(entries_.size() - 1);
}

CompileCache::Selection CompileCache::Select(const Case& bound_case) {
  if (const auto id = Find(bound_case)) return {*id, true};
  return {Add(bound_case), false};
}

}  // namespace tilecheck
