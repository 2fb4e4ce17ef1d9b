#include "fuzzers/generation/number_lists.h"

#include <algorithm>

#include "harness/model/storage_shape.h"

namespace tilecheck {
namespace {

// Longer lists share their ids, so that what is learned about one serves the others.
constexpr size_t kLongList = 10;

void AddShapes(const std::vector<Port>& ports, ListKind kind, std::vector<NumberList>& lists) {
  for (size_t owner = 0; owner < ports.size(); ++owner) {
    for (size_t item = 0; item < ports[owner].tensors.size(); ++item) {
      const Tensor& tensor = ports[owner].tensors[item];
      if (tensor.infer_shape || tensor.is_null) continue;
      lists.push_back({kind, owner, item, ports[owner].is_list, tensor.OriginShape()});
      if (kind == ListKind::kShape && tensor.value && HasNumericElements(tensor.dtype)) {
        lists.push_back({ListKind::kConstant, owner, item, ports[owner].is_list, IntegersOf(tensor)});
      }
    }
  }
}

// New elements repeat those of the old constant.
bool FitElementsToShape(Tensor& tensor) {
  const auto count = ElementCount(tensor.shape);
  if (!count || *count > kMaxConstantElements) return false;
  Bytes& bytes = *tensor.value;
  const size_t known = bytes.size();
  bytes.resize(static_cast<size_t>(*ByteSize(tensor)));
  for (size_t i = known; known != 0 && i < bytes.size(); ++i) bytes[i] = bytes[i - known];
  return true;
}

bool StoreConstant(const Dims& elements, Tensor& tensor) {
  const auto count = std::ssize(elements);
  if (count > kMaxConstantElements) return false;
  SetIntegers(tensor, elements);
  if (ElementCount(tensor.shape) == count) return true;
  const int64_t width = tensor.shape.size() == 2 ? tensor.shape[1] : 0;
  SetOriginShape(tensor, width > 0 && count % width == 0 ? Dims{count / width, width} : Dims{count});
  return FitElementsToShape(tensor);
}

bool StoreList(const NumberList& list, Case& test_case) {
  if (list.kind == ListKind::kConstant)
    return StoreConstant(list.values, test_case.inputs[list.owner].tensors[list.item]);
  if (list.IsShape()) {
    if (list.values.size() > kMaxRank) return false;
    Tensor& tensor =
        (list.kind == ListKind::kShape ? test_case.inputs : test_case.outputs)[list.owner].tensors[list.item];
    SetOriginShape(tensor, list.values);
    return !tensor.value || FitElementsToShape(tensor);
  }
  AttrValue& value = test_case.attrs[list.owner].value;
  if (list.kind == ListKind::kIntegerAttr) {
    value = list.values[0];
  } else if (list.in_dynamic_list) {
    std::get<std::vector<Dims>>(value)[list.item] = list.values;
  } else {
    value = list.values;
  }
  return std::ssize(list.values) <= kMaxConstantElements;
}

}  // namespace

uint64_t NumberList::SlotId(size_t index) const {
  return KeyOf(kind, owner, std::min(values.size(), kLongList), std::min(index, kLongList));
}

void NumberList::Set(size_t index, int64_t value) {
  if (IsShape() && value < 0) return;
  values[index] = value;
  changed = true;
}

bool HasListOf(const Case& test_case, int64_t length) {
  const auto matches = [&](const Port& port) { return port.is_list && std::ssize(port.tensors) == length; };
  return std::ranges::any_of(test_case.inputs, matches) || std::ranges::any_of(test_case.outputs, matches);
}

bool CountsTensors(const Case& test_case, const Attribute& attr) {
  const auto* number = std::get_if<int64_t>(&attr.value);
  return number != nullptr && IsCountName(attr.name) && HasListOf(test_case, *number);
}

std::vector<NumberList> NumberListsOf(const Case& test_case) {
  std::vector<NumberList> lists;
  lists.reserve(TensorCount(test_case.inputs) + test_case.attrs.size() + 4);
  AddShapes(test_case.inputs, ListKind::kShape, lists);
  AddShapes(test_case.outputs, ListKind::kOutputShape, lists);
  for (size_t owner = 0; owner < test_case.attrs.size(); ++owner) {
    const AttrValue& value = test_case.attrs[owner].value;
    if (const auto* number = std::get_if<int64_t>(&value)) {
      if (CountsTensors(test_case, test_case.attrs[owner])) continue;
      lists.push_back({ListKind::kIntegerAttr, owner, 0, false, {*number}});
    } else if (const auto* numbers = std::get_if<Dims>(&value)) {
      lists.push_back({ListKind::kListAttr, owner, 0, false, *numbers});
    } else if (const auto* nested = std::get_if<std::vector<Dims>>(&value)) {
      for (size_t i = 0; i < nested->size(); ++i) lists.push_back({ListKind::kListAttr, owner, i, true, (*nested)[i]});
    }
  }
  return lists;
}

bool StoreNumberLists(const std::vector<NumberList>& lists, Case& test_case) {
  return std::ranges::all_of(lists,
                             [&](const NumberList& list) { return !list.changed || StoreList(list, test_case); });
}

}  // namespace tilecheck
