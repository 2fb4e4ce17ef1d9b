#include "harness/model/plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "harness/model/names.h"

namespace tilecheck {
namespace {

Number LoadBitField(std::span<const uint8_t> bytes, const FieldLayout& layout) {
  uint64_t raw = 0;
  for (unsigned bit = 0; bit < layout.bit_size; ++bit) {
    const unsigned at = layout.bit_offset + bit;
    raw |= uint64_t{(bytes[at / 8] >> (at % 8)) & 1U} << bit;
  }
  if (IsUnsigned(layout.type)) return raw;
  return static_cast<int64_t>(raw << (64 - layout.bit_size)) >> (64 - layout.bit_size);
}

template <class T>
void CompareValue(std::string field, const T& before, const T& after, std::vector<Difference>& out) {
  if (before != after) out.push_back({std::move(field), fmt::format("{}", before), fmt::format("{}", after)});
}

template <class List>
std::string ShowList(const List& list) {
  return fmt::format("[{}]", fmt::join(list, ", "));
}

std::string ElementText(const Field* field, size_t index) {
  return field != nullptr && index < field->values.size() ? ToString(field->values[index], field->type) : "(absent)";
}

void CompareField(const Field* before, const Field* after, std::vector<Difference>& out) {
  const Field& either = before != nullptr ? *before : *after;
  const size_t count = std::max(either.values.size(), after != nullptr ? after->values.size() : 0);
  for (size_t i = 0; i < count; ++i) {
    CompareValue("fields." + either.name + (either.is_array ? fmt::format("[{}]", i) : ""), ElementText(before, i),
                 ElementText(after, i), out);
  }
}

}  // namespace

uint64_t FieldLayout::ByteSize() const {
  if (bit_size != 0) return (bit_offset + bit_size + 7U) / 8;
  return count * static_cast<uint64_t>(BitsOf(type)) / 8;
}

std::optional<Field> DecodeField(const Bytes& data, const FieldLayout& layout) {
  if (layout.offset >= data.size()) return std::nullopt;
  const auto bytes = std::span(data).subspan(layout.offset);
  Field field{layout.name, layout.type, layout.is_array, {}};
  if (layout.bit_size != 0) {
    if (layout.ByteSize() <= bytes.size()) field.values.push_back(LoadBitField(bytes, layout));
  } else {
    // An operator may cut the data short in the middle of a trailing array.
    const size_t count = std::min<size_t>(layout.count, bytes.size() * 8 / static_cast<size_t>(BitsOf(layout.type)));
    for (size_t i = 0; i < count; ++i) field.values.push_back(LoadElement(bytes, layout.type, i));
  }
  if (field.values.empty()) return std::nullopt;
  return field;
}

std::vector<Field> DecodeFields(const Plan& plan) {
  std::vector<Field> fields;
  for (const FieldLayout& layout : plan.layout) {
    if (auto field = DecodeField(plan.data, layout)) fields.push_back(std::move(*field));
  }
  return fields;
}

std::vector<Difference> Compare(const Plan& before, const Plan& after) {
  std::vector<Difference> out;
  CompareValue("tiling_key", before.tiling_key, after.tiling_key, out);
  CompareValue("block_dim", before.block_dim, after.block_dim, out);
  if (before.workspaces != after.workspaces)
    out.push_back({"workspaces", ShowList(before.workspaces), ShowList(after.workspaces)});
  CompareValue("schedule_mode", before.schedule_mode, after.schedule_mode, out);
  CompareValue("atomic", before.atomic, after.atomic, out);
  CompareValue("cond", before.cond, after.cond, out);
  CompareValue("local_memory_bytes", before.local_memory_bytes, after.local_memory_bytes, out);
  CompareValue("aicpu_block_dim", before.aicpu_block_dim, after.aicpu_block_dim, out);
  CompareValue("simt_block_dim", ShowList(before.simt_block_dim), ShowList(after.simt_block_dim), out);
  CompareValue("simt_grid_dim", ShowList(before.simt_grid_dim), ShowList(after.simt_grid_dim), out);
  CompareValue("data_size", before.data_size, after.data_size, out);
  const std::vector<Field> old_fields = DecodeFields(before);
  const std::vector<Field> new_fields = DecodeFields(after);
  for (const Field& field : old_fields) {
    const Field* twin = FindNamed(new_fields, field.name);
    if (twin == nullptr || twin->values != field.values) CompareField(&field, twin, out);
  }
  for (const Field& field : new_fields) {
    if (FindNamed(old_fields, field.name) == nullptr) CompareField(nullptr, &field, out);
  }
  return out;
}

std::string ToString(Number value, DataType type) {
  if (IsFloating(type) && type != DataType::kFloat64) return fmt::format("{}", static_cast<float>(ToDouble(value)));
  return std::visit([](auto number) { return fmt::format("{}", number); }, value);
}

}  // namespace tilecheck
