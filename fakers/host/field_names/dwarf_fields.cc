#include "fakers/host/field_names/dwarf_fields.h"

#include <dwarf.h>
#include <fmt/format.h>

#include <span>

namespace tilecheck {
namespace {

std::optional<uint64_t> NumberOf(Dwarf_Die die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  if (dwarf_attr(&die, name, &attribute) == nullptr || dwarf_formudata(&attribute, &value) != 0) return std::nullopt;
  return value;
}

uint64_t SizeOf(Dwarf_Die type) {
  Dwarf_Word size = 0;
  return dwarf_aggregate_size(&type, &size) == 0 ? size : 0;
}

// Without typedefs and qualifiers.
Dwarf_Die Peeled(Dwarf_Die type) {
  dwarf_peel_type(&type, &type);
  return type;
}

std::optional<DataType> ScalarType(Dwarf_Die type) {
  const int tag = dwarf_tag(&type);
  if (const auto underlying = TypeOf(type); underlying && tag == DW_TAG_enumeration_type) {
    return ScalarType(Peeled(*underlying));
  }
  if (tag != DW_TAG_base_type && tag != DW_TAG_enumeration_type) return std::nullopt;
  const uint64_t encoding = NumberOf(type, DW_AT_encoding).value_or(DW_ATE_unsigned);
  if (encoding == DW_ATE_boolean) return DataType::kBool;
  const auto pick = [&](DataType floating, DataType with_sign, DataType without_sign) {
    if (encoding == DW_ATE_float) return floating;
    return encoding == DW_ATE_signed || encoding == DW_ATE_signed_char ? with_sign : without_sign;
  };
  switch (SizeOf(type)) {
    case 1: return pick(DataType::kUint8, DataType::kInt8, DataType::kUint8);
    case 2: return pick(DataType::kFloat16, DataType::kInt16, DataType::kUint16);
    case 4: return pick(DataType::kFloat32, DataType::kInt32, DataType::kUint32);
    case 8: return pick(DataType::kFloat64, DataType::kInt64, DataType::kUint64);
    default: return std::nullopt;
  }
}

class Flattener {
 public:
  FlatType result;

  void Add(Dwarf_Die declared, const std::string& path, uint64_t offset) {
    Dwarf_Die type = Peeled(declared);
    const int tag = dwarf_tag(&type);
    if (const auto scalar = ScalarType(type)) {
      AddField({.name = path, .type = *scalar, .offset = offset});
    } else if (tag == DW_TAG_array_type) {
      AddArray(Peeled(*TypeOf(type)), Extents(type), path, offset);
    } else if (tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type) {
      if (dwarf_hasattr(&type, DW_AT_declaration) != 0) result.complete = false;
      const bool is_std_array = NameOf(type).starts_with("array<");
      ForEachChild(type, [&](Dwarf_Die member) { AddMember(member, is_std_array, path, offset); });
    } else {
      result.has_pointer |= tag != DW_TAG_base_type;
      AddField({.name = path, .offset = offset, .count = SizeOf(type), .is_array = true});
    }
  }

 private:
  static std::vector<uint64_t> Extents(Dwarf_Die array) {
    std::vector<uint64_t> extents;
    ForEachChild(array, [&](Dwarf_Die range) {
      const auto last = NumberOf(range, DW_AT_upper_bound);
      extents.push_back(last ? *last + 1 : NumberOf(range, DW_AT_count).value_or(0));
    });
    return extents;
  }

  void AddField(FieldLayout field) {
    if (field.name.empty()) field.name = "value";
    if (field.count != 0) result.fields.push_back(std::move(field));
  }

  void AddArray(Dwarf_Die element, std::span<const uint64_t> extents, const std::string& path, uint64_t offset) {
    if (extents.empty()) {
      result.nested_structs.emplace(NameOf(element));
      return Add(element, path, offset);
    }
    if (const auto scalar = ScalarType(element); scalar && extents.size() == 1) {
      return AddField({.name = path, .type = *scalar, .offset = offset, .count = extents[0], .is_array = true});
    }
    uint64_t stride = SizeOf(element);
    for (const uint64_t extent : extents.subspan(1)) stride *= extent;
    for (uint64_t i = 0; i < extents[0]; ++i) {
      AddArray(element, extents.subspan(1), fmt::format("{}[{}]", path, i), offset + i * stride);
    }
  }

  void AddMember(Dwarf_Die member, bool drop_name, const std::string& parent, uint64_t parent_offset) {
    const int tag = dwarf_tag(&member);
    const bool is_static = dwarf_hasattr(&member, DW_AT_declaration) != 0;
    const auto type = TypeOf(member);
    if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) || is_static || !type) return;
    const std::string_view name = drop_name ? "" : NameOf(member);
    const std::string path = fmt::format("{}{}{}", parent, parent.empty() || name.empty() ? "" : ".", name);
    const uint64_t offset = parent_offset + NumberOf(member, DW_AT_data_member_location).value_or(0);
    const auto bits = NumberOf(member, DW_AT_bit_size);
    if (!bits) {
      result.nested_structs.emplace(NameOf(Peeled(*type)));
      return Add(*type, path, offset);
    }
    uint64_t first_bit = NumberOf(member, DW_AT_data_bit_offset).value_or(0);
    if (const auto from_top = NumberOf(member, DW_AT_bit_offset)) {  // The form before DWARF 5.
      first_bit = 8 * NumberOf(member, DW_AT_byte_size).value_or(SizeOf(*type)) - *from_top - *bits;
    }
    AddField({.name = path,
              .type = ScalarType(Peeled(*type)).value_or(DataType::kUint64),
              .offset = offset + first_bit / 8,
              .bit_offset = static_cast<uint8_t>(first_bit % 8),
              .bit_size = static_cast<uint8_t>(*bits)});
  }
};

}  // namespace

FlatType Flatten(Dwarf_Die type) {
  Flattener flattener;
  flattener.Add(type, "", 0);
  return std::move(flattener.result);
}

std::optional<Dwarf_Die> TypeOf(Dwarf_Die die) {
  Dwarf_Attribute attribute;
  Dwarf_Die type;
  if (dwarf_formref_die(dwarf_attr_integrate(&die, DW_AT_type, &attribute), &type) == nullptr) return std::nullopt;
  return type;
}

std::string_view NameOf(Dwarf_Die die) {
  const char* name = dwarf_diename(&die);
  return name != nullptr ? name : "";
}

}  // namespace tilecheck
