// Reads the rows of a kernel-level TTK table as drafts.
#include <fmt/format.h>

#include <algorithm>

#include "harness/model/names.h"
#include "tools/import/draft.h"
#include "tools/import/loose_values.h"
#include "tools/import/ttk_table.h"

namespace tilecheck {
namespace {

bool HasListInside(const Json& value) { return value.is_array() && std::ranges::any_of(value, &Json::is_array); }

// The shapes of each slot: none for an absent tensor, several for a list.
std::vector<std::vector<Dims>> ShapesBySlot(const Json& cell) {
  if (cell.is_null()) return {};
  if (!cell.is_array() || (!cell.empty() && cell[0].is_number())) return {{LooseDims(cell)}};
  std::vector<std::vector<Dims>> slots;
  for (const Json& slot : cell) {
    std::vector<Dims>& shapes = slots.emplace_back();
    if (slot.is_null()) continue;
    for (const Json& shape : HasListInside(slot) ? slot : Json::array({slot})) shapes.push_back(LooseDims(shape));
  }
  return slots;
}

struct Place {
  size_t slot;
  size_t item;  ///< Within the slot.
  size_t flat;  ///< Among all tensors.
};

// A cell of dtypes or formats: one per slot, one per tensor, or too few, of which the last stands for the rest.
class NameList {
 public:
  NameList(const Json& cell, size_t slots, size_t tensors)
      : names_(cell.is_array() ? cell : Json::array({cell})),
        per_tensor_(names_.size() == tensors && tensors != slots && !HasListInside(names_)) {}

  bool Covers(const Place& place) const { return (per_tensor_ ? place.flat : place.slot) < names_.size(); }

  /// Empty if none is given.
  std::string At(const Place& place) const {
    const Json& name = ItemOrLast(ItemOrLast(names_, per_tensor_ ? place.flat : place.slot), place.item);
    return name.is_null() ? "" : name.is_string() ? name.get<std::string>() : CompactJson(name);
  }

 private:
  static const Json& ItemOrLast(const Json& list, size_t index) {
    static const Json kNone;
    if (!list.is_array()) return list;
    return list.empty() ? kNone : list[std::min(index, list.size() - 1)];
  }

  Json names_;
  bool per_tensor_;
};

class RowReader {
 public:
  RowReader(const TtkTable& table, const CsvRecord& row) : table_(table), row_(row) {}

  Json Cell(const std::string& column) const { return table_.Literal(row_, column); }

  bool Enabled() const {
    const Json flag = Cell("is_enabled");
    return flag.is_null() || (flag.is_number() ? flag != 0 : Within("is_enabled", [&] {
             return std::get<bool>(LooseAttribute(flag, AttrType::kBool));
           }));
  }

  Draft Read(const OpSignature& signature) const {
    if (Cell("input_shapes").is_null() && !signature.inputs.empty()) throw InputError("input_shapes: is empty");
    Draft draft{.inputs = Slots("input", ShapesIn("input_shapes")), .outputs = Outputs(signature)};
    AddRanges(draft.inputs);
    GroupLists(draft.inputs);
    if (table_.IsOlderScheme()) InsertConstants(draft.inputs, signature);
    for (const char* column : {"other_compilation_params", "other_runtime_params", "attributes"}) {
      const Json attributes = Cell(column);
      if (attributes.empty()) continue;
      if (!attributes.is_object()) throw InputError(fmt::format("{}: expected a dict such as {{'axis': 1}}", column));
      for (const auto& item : attributes.items()) draft.attributes.Set(item.key(), item.value());
    }
    return draft;
  }

 private:
  std::vector<std::vector<Dims>> ShapesIn(const std::string& column) const {
    const Json cell = Cell(column);
    // A word such as ELEWISE names a rule for the outputs' shapes, which InferShape knows too.
    if (cell.is_string() && column.starts_with("output")) return {};
    return Within(column, [&] { return ShapesBySlot(cell); });
  }

  std::vector<DraftSlot> Slots(const std::string& side, const std::vector<std::vector<Dims>>& shapes) const {
    size_t count = 0;
    for (const auto& slot : shapes) count += slot.size();
    const NameList dtypes(Cell(side + "_dtypes"), shapes.size(), count);
    const NameList formats(Cell(side + "_formats"), shapes.size(), count);
    const NameList origin_formats(Cell(side + "_ori_formats"), shapes.size(), count);
    const auto origins = ShapesIn(side + "_ori_shapes");
    std::vector<DraftSlot> slots(shapes.size());
    for (Place place{}; place.slot < shapes.size(); ++place.slot) {
      DraftSlot& slot = slots[place.slot];
      for (place.item = 0; place.item < shapes[place.slot].size(); ++place.item, ++place.flat) {
        Tensor& tensor = slot.tensors.emplace_back(Tensor{.shape = shapes[place.slot][place.item]});
        const auto read = [&](const NameList& names, const char* suffix, auto parse, auto& field) {
          const std::string name = names.At(place);
          if (!name.empty()) field = Within(side + suffix, [&] { return parse(name); });
        };
        read(dtypes, "_dtypes", ParseDataType, tensor.dtype);
        read(formats, "_formats", ParseFormat, tensor.format);
        read(origin_formats, "_ori_formats", ParseFormat, tensor.origin_format);
        slot.dtype_guessed = !dtypes.Covers(place);
        if (place.slot < origins.size() && place.item < origins[place.slot].size()) {
          tensor.origin_shape = origins[place.slot][place.item];
        }
      }
    }
    return slots;
  }

  std::vector<DraftSlot> Outputs(const OpSignature& signature) const {
    auto shapes = ShapesIn("output_shapes");
    const bool lists = std::ranges::count(signature.outputs, Presence::kDynamic, &PortSpec::presence) > 0;
    if (shapes.empty() && !lists) shapes.assign(signature.outputs.size(), {Dims{-2}});
    return Slots("output", shapes);
  }

  // The ranges matter only for an input that is read and not given, so a cell that cannot be parsed costs no row.
  void AddRanges(std::vector<DraftSlot>& inputs) const {
    try {
      const Json ranges = Cell("input_data_ranges");
      if (!HasListInside(ranges)) return;
      for (size_t i = 0; i < inputs.size(); ++i) {
        // The last range serves every input after it, so no more of it is copied than its two numbers.
        const Json& range = ranges[std::min(i, ranges.size() - 1)];
        if (range.is_array() && range.size() >= 2 && range[0].is_number() && range[1].is_number()) {
          inputs[i].value_range = {range[0], range[1]};
        }
      }
    } catch (const InputError&) {
      return;
    }
  }

  // The distribution gives the length of each list, and 0 for a plain tensor.
  void GroupLists(std::vector<DraftSlot>& inputs) const {
    const Json cell = Cell("input_as_list_distribution");
    if (cell.is_null()) return;
    const Dims lengths = Within("input_as_list_distribution", [&] { return LooseDims(cell); });
    std::vector<DraftSlot> grouped;
    for (DraftSlot& slot : inputs) {
      const bool list_is_open = !grouped.empty() && grouped.size() <= lengths.size() &&
                                std::ssize(grouped.back().tensors) < lengths[grouped.size() - 1];
      if (list_is_open) {
        std::ranges::move(slot.tensors, std::back_inserter(grouped.back().tensors));
      } else {
        grouped.push_back(std::move(slot));
      }
    }
    inputs = std::move(grouped);
  }

  // The older scheme leaves constants out of its static inputs, and has their dtypes with the dynamic ones.
  void InsertConstants(std::vector<DraftSlot>& inputs, const OpSignature& signature) const {
    const Json cell = Cell("const_input_indexes");
    if (cell.is_null()) return;
    const NameList dtypes(Cell("dyn_input_dtypes"), 0, 0);
    for (const int64_t index : Within("const_input_indexes", [&] { return LooseDims(cell); })) {
      if (inputs.size() >= signature.inputs.size() || index < 0 || index > std::ssize(inputs)) continue;
      const auto dtype = FindDataType(dtypes.At({.slot = static_cast<size_t>(index), .item = 0, .flat = 0}));
      inputs.insert(inputs.begin() + index,
                    {.tensors = {{.shape = {-1}, .dtype = dtype.value_or(DataType::kUndefined)}}});
    }
  }

  const TtkTable& table_;
  const CsvRecord& row_;
};

bool MeantFor(const Json& series, const std::string& family) {
  return family.empty() || series.empty() || std::ranges::any_of(series, [&](const Json& name) {
           return name.is_string() && Lowercase(name.get<std::string>()) == family;
         });
}

}  // namespace

Imported ImportTtk(std::string_view text, const OpSignature& signature, const std::string& family) {
  const TtkTable table(text);
  const auto is_own = [&](const CsvRecord& row) {
    return FoldName(table.Text(row, "op_name")) == FoldName(signature.type);
  };
  // Some tables name their operator differently throughout. Only a mixed table has rows to leave out.
  const bool any_own = std::ranges::any_of(table.Rows(), is_own);
  Imported imported{.unit = "line"};
  for (const CsvRecord& row : table.Rows()) {
    std::string name = table.Text(row, "testcase_name");
    if (name.empty()) name = fmt::format("line_{}", row.line);
    try {
      table.CheckShape(row);
      const RowReader reader(table, row);
      if (!reader.Enabled()) {
        imported.disabled.push_back({row.line, name, "is_enabled is off"});
        continue;
      }
      const std::string op_name = table.Text(row, "op_name");
      const bool foreign = !op_name.empty() && !is_own(row);
      const std::string mismatch = fmt::format("op_name is \"{}\", not {}", op_name, signature.type);
      if (foreign && any_own) throw InputError(mismatch);
      Draft draft = reader.Read(signature);
      draft.name = name;
      if (foreign) draft.notes.push_back(mismatch);
      if (!MeantFor(reader.Cell("soc_series"), family)) draft.notes.push_back("soc_series does not name " + family);
      AddDraft(std::move(draft), row.line, signature, imported);
    } catch (const InputError& error) {
      imported.skipped.push_back({row.line, name, error.what()});
    }
  }
  return imported;
}

}  // namespace tilecheck
