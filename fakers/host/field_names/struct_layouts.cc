#include "fakers/host/field_names/struct_layouts.h"

#include <dwarf.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "fakers/host/field_names/dwarf_fields.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

// What a position-independent program's addresses are shifted by. The program is the first object listed.
uintptr_t LoadBias() {
  uintptr_t bias = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t, void* out) {
        *static_cast<uintptr_t*>(out) = object->dlpi_addr;
        return 1;
      },
      &bias);
  return bias;
}

std::optional<uintptr_t> AddressOf(Dwarf_Die variable) {
  Dwarf_Attribute location;
  Dwarf_Op* operations = nullptr;
  size_t count = 0;
  if (dwarf_getlocation(dwarf_attr(&variable, DW_AT_location, &location), &operations, &count) != 0 || count == 0) {
    return std::nullopt;
  }
  if (operations[0].atom == DW_OP_addr) return operations[0].number;
  Dwarf_Attribute indexed;
  Dwarf_Addr address = 0;
  if (dwarf_getlocation_attr(&location, operations, &indexed) != 0 || dwarf_formaddr(&indexed, &address) != 0) {
    return std::nullopt;
  }
  return address;
}

class Layouts {
 public:
  Layouts() {
    const int program = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (program < 0) return;
    if (Dwarf* debug = dwarf_begin(program, DWARF_C_READ)) {
      Dwarf_Die root;
      for (Dwarf_CU* unit = nullptr; dwarf_get_units(debug, unit, &unit, nullptr, nullptr, &root, nullptr) == 0;) {
        Scan(root);
      }
      dwarf_end(debug);
    }
    close(program);
  }

  const std::vector<FieldLayout>* OfMarker(const void* marker) const {
    const auto found = by_marker_.find(reinterpret_cast<uintptr_t>(marker) - bias_);
    return found != by_marker_.end() ? &found->second : nullptr;
  }

  const std::vector<FieldLayout>* OfSize(size_t size) const {
    const auto same_size = by_size_.find(size);
    if (same_size == by_size_.end()) return nullptr;
    const std::vector<FieldLayout>* outermost = nullptr;
    for (const auto& [name, type] : same_size->second) {
      const auto wraps = [&wanted = name](const auto& other) { return other.second.nested_structs.contains(wanted); };
      if (type.has_pointer || type.fields.empty() || std::ranges::any_of(same_size->second, wraps)) continue;
      if (outermost != nullptr) return nullptr;
      outermost = &type.fields;
    }
    return outermost;
  }

  std::optional<size_t> SizeOf(const std::string& name) const {
    const auto found = sizes_.find(name);
    return found != sizes_.end() ? std::optional(found->second) : std::nullopt;
  }

 private:
  void Scan(Dwarf_Die scope) {
    ForEachChild(scope, [&](Dwarf_Die die) {
      switch (dwarf_tag(&die)) {
        case DW_TAG_namespace:
          if (const auto name = NameOf(die); name != "std" && name != "gert") Scan(die);
          break;
        case DW_TAG_variable: AddMarker(die); break;
        case DW_TAG_class_type:
        case DW_TAG_structure_type:
          AddCandidate(die);
          AddSize(die);
          break;
        case DW_TAG_typedef: AddSize(die); break;
        default: break;
      }
    });
  }

  void AddMarker(Dwarf_Die variable) {
    if (!NameOf(variable).starts_with("type_marker")) return;
    const auto address = AddressOf(variable);
    const auto pointer = TypeOf(variable);
    const auto type = pointer ? TypeOf(*pointer) : std::nullopt;
    if (!address || !type || by_marker_.contains(*address)) return;
    if (FlatType flat = Flatten(*type); flat.complete) by_marker_[*address] = std::move(flat.fields);
  }

  void AddSize(Dwarf_Die type) {
    Dwarf_Word bytes = 0;
    if (dwarf_aggregate_size(&type, &bytes) != 0) return;
    const std::string_view name = NameOf(type);
    size_t& largest = sizes_[std::string(name.substr(0, name.find('<')))];
    largest = std::max<size_t>(largest, bytes);
  }

  void AddCandidate(Dwarf_Die type) {
    const std::string name(NameOf(type));
    const int size = dwarf_bytesize(&type);
    if (size <= 0 || Lowercase(name).find("tiling") == std::string::npos || by_size_[size].contains(name)) return;
    if (FlatType flat = Flatten(type); flat.complete) by_size_[size][name] = std::move(flat);
  }

  uintptr_t bias_ = LoadBias();
  std::map<uintptr_t, std::vector<FieldLayout>> by_marker_;
  std::map<std::string, size_t> sizes_;
  std::map<size_t, std::map<std::string, FlatType>> by_size_;
};

const Layouts& ProgramLayouts() {
  static const Layouts kLayouts;
  return kLayouts;
}

}  // namespace

void LoadStructLayouts() { ProgramLayouts(); }
const std::vector<FieldLayout>* FieldsOfMarker(const void* marker) { return ProgramLayouts().OfMarker(marker); }
std::optional<size_t> SizeOfStruct(const std::string& name) { return ProgramLayouts().SizeOf(name); }
const std::vector<FieldLayout>* FieldsOfSize(size_t size) { return ProgramLayouts().OfSize(size); }

}  // namespace tilecheck
