#include "fuzzers/generation/rows.h"

#include <algorithm>

namespace tilecheck {
namespace {

constexpr int64_t kCubeSide = 16;
constexpr int kBlockBits = 256;
// Longer rows share their keys, so that what is learned about one serves the others.
constexpr size_t kLongRow = 10;

int64_t Blocks(int64_t length, int64_t block) { return length / block + (length % block != 0 ? 1 : 0); }

// The length of the innermost dim of a blocked format.
int64_t InnerBlock(const Tensor& tensor) {
  switch (tensor.format) {
    case Format::kFRACTAL_NZ_C0_2: return 2;
    case Format::kFRACTAL_NZ_C0_4: return 4;
    case Format::kFRACTAL_NZ_C0_8: return 8;
    case Format::kFRACTAL_NZ_C0_16: return 16;
    case Format::kFRACTAL_NZ_C0_32: return 32;
    default: return std::max<int64_t>(kCubeSide, kBlockBits / std::max(BitsOf(tensor.dtype), 4));
  }
}

void AddShapes(const std::vector<Port>& ports, RowKind kind, std::vector<Row>& rows) {
  for (size_t owner = 0; owner < ports.size(); ++owner) {
    for (size_t item = 0; item < ports[owner].tensors.size(); ++item) {
      const Tensor& tensor = ports[owner].tensors[item];
      if (tensor.infer_shape || tensor.is_null) continue;
      rows.push_back({kind, owner, item, ports[owner].is_list, tensor.OriginShape()});
      if (kind == RowKind::kShape && tensor.value && HasNumericElements(tensor.dtype)) {
        rows.push_back({RowKind::kConstant, owner, item, ports[owner].is_list, IntegersOf(tensor)});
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

bool StoreRow(const Row& row, Case& test_case) {
  if (row.kind == RowKind::kConstant) return StoreConstant(row.values, test_case.inputs[row.owner].tensors[row.item]);
  if (row.IsShape()) {
    if (row.values.size() > kMaxRank) return false;
    Tensor& tensor = (row.kind == RowKind::kShape ? test_case.inputs : test_case.outputs)[row.owner].tensors[row.item];
    SetOriginShape(tensor, row.values);
    return !tensor.value || FitElementsToShape(tensor);
  }
  AttrValue& value = test_case.attrs[row.owner].value;
  if (row.kind == RowKind::kIntegerAttr) {
    value = row.values[0];
  } else if (row.in_list) {
    std::get<std::vector<Dims>>(value)[row.item] = row.values;
  } else {
    value = row.values;
  }
  return std::ssize(row.values) <= kMaxConstantElements;
}

}  // namespace

uint64_t Row::SlotKey(size_t index) const {
  return KeyOf(kind, owner, std::min(values.size(), kLongRow), std::min(index, kLongRow));
}

void Row::Set(size_t index, int64_t value) {
  if (IsShape() && value < 0) return;
  values[index] = value;
  changed = true;
}

bool HasListOf(const Case& test_case, int64_t length) {
  const auto matches = [&](const Port& port) { return port.is_list && std::ssize(port.tensors) == length; };
  return std::ranges::any_of(test_case.inputs, matches) || std::ranges::any_of(test_case.outputs, matches);
}

std::vector<Row> RowsOf(const Case& test_case) {
  std::vector<Row> rows;
  rows.reserve(TensorCount(test_case.inputs) + test_case.attrs.size() + 4);
  AddShapes(test_case.inputs, RowKind::kShape, rows);
  AddShapes(test_case.outputs, RowKind::kOutputShape, rows);
  for (size_t owner = 0; owner < test_case.attrs.size(); ++owner) {
    const AttrValue& value = test_case.attrs[owner].value;
    if (const auto* number = std::get_if<int64_t>(&value)) {
      if (IsCountName(test_case.attrs[owner].name) && HasListOf(test_case, *number)) continue;
      rows.push_back({RowKind::kIntegerAttr, owner, 0, false, {*number}});
    } else if (const auto* list = std::get_if<Dims>(&value)) {
      rows.push_back({RowKind::kListAttr, owner, 0, false, *list});
    } else if (const auto* lists = std::get_if<std::vector<Dims>>(&value)) {
      for (size_t i = 0; i < lists->size(); ++i) rows.push_back({RowKind::kListAttr, owner, i, true, (*lists)[i]});
    }
  }
  return rows;
}

bool StoreRows(const std::vector<Row>& rows, Case& test_case) {
  return std::ranges::all_of(rows, [&](const Row& row) { return !row.changed || StoreRow(row, test_case); });
}

void FitRank(Dims& shape, size_t rank) {
  if (shape.size() > rank) shape.erase(shape.begin(), shape.end() - static_cast<ptrdiff_t>(rank));
  shape.insert(shape.begin(), rank - shape.size(), 1);
}

void SetOriginShape(Tensor& tensor, Dims shape) {
  const int64_t c0 = InnerBlock(tensor);
  tensor.view.reset();
  tensor.expand_dims.clear();
  switch (tensor.format) {
    case Format::kFRACTAL_NZ:
    case Format::kFRACTAL_NZ_C0_2:
    case Format::kFRACTAL_NZ_C0_4:
    case Format::kFRACTAL_NZ_C0_8:
    case Format::kFRACTAL_NZ_C0_16:
    case Format::kFRACTAL_NZ_C0_32:
      FitRank(shape, std::clamp<size_t>(shape.size(), 2, kMaxRank - 2));
      tensor.shape.assign(shape.begin(), shape.end() - 2);
      tensor.shape.insert(tensor.shape.end(),
                          {Blocks(shape.back(), c0), Blocks(shape.end()[-2], kCubeSide), kCubeSide, c0});
      tensor.origin_format = Format::kND;
      break;
    case Format::kNC1HWC0:
      FitRank(shape, 4);
      tensor.shape = {shape[0], Blocks(shape[1], c0), shape[2], shape[3], c0};
      tensor.origin_format = Format::kNCHW;
      break;
    case Format::kNDC1HWC0:
      FitRank(shape, 5);
      tensor.shape = {shape[0], shape[2], Blocks(shape[1], c0), shape[3], shape[4], c0};
      tensor.origin_format = Format::kNCDHW;
      break;
    case Format::kFRACTAL_Z:
      FitRank(shape, 4);
      tensor.shape = {ElementCount({Blocks(shape[1], c0), shape[2], shape[3]}).value_or(INT64_MAX),
                      Blocks(shape[0], kCubeSide), kCubeSide, c0};
      tensor.origin_format = Format::kNCHW;
      break;
    default:
      tensor.shape = std::move(shape);
      tensor.origin_shape.reset();
      tensor.origin_format.reset();
      return;
  }
  tensor.origin_shape = std::move(shape);
}

}  // namespace tilecheck
