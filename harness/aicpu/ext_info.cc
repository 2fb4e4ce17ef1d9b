#include "harness/aicpu/ext_info.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "harness/aicpu/little_endian.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

constexpr size_t kHeadBytes = 8;
constexpr size_t kShapeEntryBytes = 4 + 8 * kMaxAicpuRank;
constexpr int64_t kEndOfDims = INT64_MIN;

struct Layout {
  RecordType type;
  std::string_view name;
  std::vector<RecordField> fields;
};

const Layout* LayoutOf(RecordType type) {
  using enum RecordType;
  static const std::vector<Layout> kLayouts = {
      {kShapeClass, "shape_class", {{"class", 4}}},
      {kInputShapes, "input_shapes", {}},
      {kOutputShapes, "output_shapes", {}},
      {kAddressUpdate, "address_update", {{"update", 4}}},
      {kRunIdentity, "run_identity", {{"session_id", 8}, {"kernel_id", 8}, {"has_session", 1}}},
      {kBitmap, "bitmap", {{"bits", 8}}},
      {kPlacement, "placement", {{"flags", 4}}},
      {kAsyncWait, "async_wait", {{"wait_type", 1}, {"wait_id", 4}, {"timeout", 4}, {"reserved", 8}}},
      {kWorkspace, "workspace", {{"size", 8}, {"address", 8}}},
  };
  const auto found = std::ranges::find(kLayouts, type, &Layout::type);
  return found == kLayouts.end() ? nullptr : &*found;
}

size_t FixedBytes(RecordType type) {
  size_t bytes = 0;
  for (const RecordField& field : FieldsOf(type)) bytes += field.bytes;
  return bytes;
}

void Append(Bytes& bytes, size_t width, uint64_t value) {
  bytes.resize(bytes.size() + width);
  StoreUnsigned(bytes, bytes.size() - width, width, value);
}

void AppendShape(Bytes& bytes, const ShapeEntry& shape) {
  if (shape.dims.size() > kMaxAicpuRank) {
    throw InputError(fmt::format("a shape has {} dims, but AICPU takes at most {}", shape.dims.size(), kMaxAicpuRank));
  }
  if (std::ranges::count(shape.dims, kEndOfDims) > 0) throw InputError("a dim equals the mark that ends a shape");
  Append(bytes, 4, static_cast<uint32_t>(shape.dtype));
  Dims dims = shape.dims;
  dims.push_back(kEndOfDims);
  dims.resize(kMaxAicpuRank);
  for (const int64_t dim : dims) Append(bytes, 8, static_cast<uint64_t>(dim));
}

void AppendRecord(Bytes& bytes, const ExtRecord& record) {
  const auto fields = FieldsOf(record.type);
  if (record.fields.size() != fields.size() || (!record.shapes.empty() && !HoldsShapes(record.type)) ||
      (!record.payload.empty() && LayoutOf(record.type) != nullptr)) {
    throw InputError(fmt::format("the contents do not suit a record of type {}", ToString(record.type)));
  }
  Append(bytes, 4, static_cast<uint32_t>(record.type));
  Append(bytes, 4, EncodedSize(record) - kHeadBytes);
  for (size_t i = 0; i < fields.size(); ++i) {
    if (std::cmp_greater(std::bit_width(record.fields[i]), 8 * fields[i].bytes)) {
      throw InputError(fmt::format("{} is too large for {}", record.fields[i], fields[i].name));
    }
    Append(bytes, fields[i].bytes, record.fields[i]);
  }
  for (const ShapeEntry& shape : record.shapes) AppendShape(bytes, shape);
  bytes.insert(bytes.end(), record.payload.begin(), record.payload.end());
}

std::vector<ShapeEntry> ReadShapes(std::span<const uint8_t> payload, std::optional<size_t> count) {
  if (payload.size() % kShapeEntryBytes != 0) {
    throw InputError(fmt::format("has {} bytes, which is no multiple of {}", payload.size(), kShapeEntryBytes));
  }
  std::vector<ShapeEntry> shapes(payload.size() / kShapeEntryBytes);
  if (count && *count != shapes.size()) {
    throw InputError(fmt::format("describes {} tensors, but the operator has {}", shapes.size(), *count));
  }
  for (ShapeEntry& shape : shapes) {
    shape.dtype = static_cast<DataType>(LoadUnsigned(payload, 0, 4));
    for (size_t i = 0; i < kMaxAicpuRank; ++i) {
      const auto dim = static_cast<int64_t>(LoadUnsigned(payload, 4 + 8 * i, 8));
      if (dim == kEndOfDims) break;
      shape.dims.push_back(dim);
    }
    payload = payload.subspan(kShapeEntryBytes);
  }
  return shapes;
}

ExtRecord ReadRecord(RecordType type, std::span<const uint8_t> payload, const ExtInfoExpectation& expected) {
  if (LayoutOf(type) == nullptr) return {.type = type, .payload = {payload.begin(), payload.end()}};
  if (HoldsShapes(type)) {
    return {.type = type,
            .shapes = ReadShapes(payload, type == RecordType::kInputShapes ? expected.inputs : expected.outputs)};
  }
  if (payload.size() != FixedBytes(type)) {
    throw InputError(fmt::format("has {} bytes, but must have {}", payload.size(), FixedBytes(type)));
  }
  ExtRecord record{.type = type};
  for (const RecordField& field : FieldsOf(type)) {
    record.fields.push_back(LoadUnsigned(payload, 0, field.bytes));
    payload = payload.subspan(field.bytes);
  }
  if (type == RecordType::kShapeClass && expected.shape_class &&
      record.fields[0] != static_cast<uint64_t>(*expected.shape_class)) {
    throw InputError(
        fmt::format("is {}, but the operator's is {}", record.fields[0], static_cast<int>(*expected.shape_class)));
  }
  return record;
}

std::string_view Meaning(const ExtRecord& record) {
  static constexpr std::string_view kClasses[] = {"", "from input shapes", "from constant values", "within a range",
                                                  "known after computing"};
  static constexpr std::string_view kUpdates[] = {"none", "inputs", "outputs", "inputs and outputs"};
  static constexpr std::string_view kPlaces[] = {"device only", "device first", "host only", "host first"};
  const auto pick = [](std::span<const std::string_view> names, uint64_t i) {
    return i < names.size() ? names[i] : "";
  };
  switch (record.type) {
    case RecordType::kShapeClass: return pick(kClasses, record.fields.at(0));
    case RecordType::kAddressUpdate: return pick(kUpdates, record.fields.at(0));
    case RecordType::kPlacement: return pick(kPlaces, record.fields.at(0) >> 4 & 3);
    default: return "";
  }
}

}  // namespace

std::span<const RecordField> FieldsOf(RecordType type) {
  const Layout* layout = LayoutOf(type);
  return layout != nullptr ? std::span(layout->fields) : std::span<const RecordField>();
}

bool HoldsShapes(RecordType type) { return type == RecordType::kInputShapes || type == RecordType::kOutputShapes; }

std::string ToString(RecordType type) {
  return std::string(LayoutOf(type) != nullptr ? LayoutOf(type)->name : "unknown");
}

size_t EncodedSize(const ExtRecord& record) {
  return kHeadBytes + FixedBytes(record.type) + record.shapes.size() * kShapeEntryBytes + record.payload.size();
}

Bytes EncodeExtInfo(const std::vector<ExtRecord>& records) {
  Bytes bytes;
  for (const ExtRecord& record : records) AppendRecord(bytes, record);
  return bytes;
}

std::vector<ExtRecord> DecodeExtInfo(std::span<const uint8_t> bytes, const ExtInfoExpectation& expected) {
  std::vector<ExtRecord> records;
  for (size_t offset = 0; offset < bytes.size(); offset += EncodedSize(records.back())) {
    const size_t left = bytes.size() - offset;
    if (left < kHeadBytes) {
      throw InputError(fmt::format("offset {}: {} stray bytes, too few for a record's head", offset, left));
    }
    const auto type = static_cast<RecordType>(LoadUnsigned(bytes, offset, 4));
    const size_t length = LoadUnsigned(bytes, offset + 4, 4);
    try {
      if (length > left - kHeadBytes) {
        throw InputError(fmt::format("claims {} bytes, but only {} are left", length, left - kHeadBytes));
      }
      records.push_back(ReadRecord(type, bytes.subspan(offset + kHeadBytes, length), expected));
    } catch (const InputError& error) {
      throw InputError(fmt::format("offset {}: record {} ({}) {}", offset, static_cast<int32_t>(type), ToString(type),
                                   error.what()));
    }
  }
  return records;
}

std::string Explain(const ExtRecord& record) {
  if (LayoutOf(record.type) == nullptr) return fmt::format("{} bytes that the runtime skips", record.payload.size());
  std::vector<std::string> parts;
  parts.reserve(record.shapes.size() + record.fields.size());
  for (const ShapeEntry& shape : record.shapes) parts.push_back(ToString(Tensor{shape.dims, shape.dtype, Format::kND}));
  for (size_t i = 0; i < FieldsOf(record.type).size(); ++i) {
    parts.push_back(fmt::format("{}={:#x}", FieldsOf(record.type)[i].name, record.fields.at(i)));
  }
  const std::string_view meaning = Meaning(record);
  return fmt::format("{}{}", fmt::join(parts, ", "), meaning.empty() ? "" : fmt::format(" ({})", meaning));
}

}  // namespace tilecheck
