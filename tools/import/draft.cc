#include "tools/import/draft.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/files/case_json.h"
#include "harness/model/bind.h"
#include "harness/model/names.h"
#include "tools/import/loose_values.h"

namespace tilecheck {
namespace {

constexpr int64_t kMaxDrawnElements = 4096;
// Each note repeats its row's name, so without a limit the notes would grow with the product of two cells.
constexpr size_t kMaxIgnoredNamed = 16;

template <class Spec>
const Spec* FindLoosely(const std::vector<Spec>& specs, std::string_view name) {
  if (const Spec* exact = FindNamed(specs, name)) return exact;
  const auto found = std::ranges::find(specs, FoldName(name), [](const Spec& spec) { return FoldName(spec.name); });
  return found == specs.end() ? nullptr : &*found;
}

// The tensors of a dynamic port x are named x0, x1 and so on.
const PortSpec* FindPort(const std::vector<PortSpec>& specs, std::string_view name) {
  if (const PortSpec* spec = FindLoosely(specs, name)) return spec;
  const PortSpec* spec = FindLoosely(specs, name.substr(0, name.find_last_not_of("0123456789") + 1));
  return spec != nullptr && spec->presence == Presence::kDynamic ? spec : nullptr;
}

void Join(DraftSlot& port, DraftSlot slot) {
  if (port.tensors.empty()) {
    port = std::move(slot);
  } else {
    port.tensors.insert(port.tensors.end(), slot.tensors.begin(), slot.tensors.end());
  }
}

// One slot per port: by name if all names are known, else by position, with the surplus going to the only list.
std::vector<DraftSlot> FitToPorts(std::vector<DraftSlot> slots, const std::vector<PortSpec>& specs,
                                  std::string_view what) {
  std::vector<DraftSlot> ports(specs.size());
  if (std::ranges::all_of(slots, [&](const DraftSlot& slot) { return FindPort(specs, slot.name) != nullptr; })) {
    for (DraftSlot& slot : slots) {
      const auto index = static_cast<size_t>(FindPort(specs, slot.name) - specs.data());
      Join(ports[index], std::move(slot));
    }
    return ports;
  }
  while (slots.size() > specs.size() && slots.back().tensors.empty()) slots.pop_back();
  size_t surplus = slots.size() - std::min(slots.size(), specs.size());
  if (surplus > 0 && std::ranges::count(specs, Presence::kDynamic, &PortSpec::presence) != 1) {
    throw InputError(fmt::format("has {} {}, but the operator has {} ({})", slots.size(), what, specs.size(),
                                 fmt::join(NamesOf(specs), ", ")));
  }
  size_t port = 0;
  for (DraftSlot& slot : slots) {
    Join(ports[port], std::move(slot));
    if (specs[port].presence == Presence::kDynamic && surplus > 0) {
      --surplus;
    } else {
      ++port;
    }
  }
  return ports;
}

// An operator that works in place may declare no output for the input that it changes, while test files and the
// profiler list that input among the outputs too.
void DropInPlaceOutputs(Draft& draft, const OpSignature& signature) {
  const bool has_list = std::ranges::count(signature.outputs, Presence::kDynamic, &PortSpec::presence) != 0;
  for (size_t i = draft.outputs.size(); i-- > 0;) {
    const DraftSlot& output = draft.outputs[i];
    if (output.tensors.empty() || FindPort(signature.outputs, output.name) != nullptr) continue;
    const bool is_surplus = !has_list && draft.outputs.size() > signature.outputs.size();
    const auto input = std::ranges::find_if(draft.inputs, [&](const DraftSlot& slot) {
      const bool has_same_name = !output.name.empty() && FoldName(slot.name) == FoldName(output.name);
      return has_same_name || (i >= signature.outputs.size() && slot.tensors == output.tensors);
    });
    if (!is_surplus || input == draft.inputs.end()) continue;
    draft.notes.push_back(
        fmt::format("output {} is an input that is changed in place, and the OpDef has no such output",
                    output.name.empty() ? std::to_string(i + 1) : output.name));
    draft.outputs.erase(draft.outputs.begin() + static_cast<ptrdiff_t>(i));
  }
}

std::vector<Port> PortsOf(const std::vector<DraftSlot>& slots, const std::vector<PortSpec>& specs) {
  std::vector<Port> ports;
  ports.reserve(specs.size());
  for (size_t i = 0; i < specs.size(); ++i) {
    ports.push_back({specs[i].name, slots[i].tensors, specs[i].presence == Presence::kDynamic});
  }
  return ports;
}

// Returns the true attributes, and moves the values of constant inputs to their slots.
std::vector<Attribute> SortOutAttributes(Draft& draft, const OpSignature& signature) {
  std::vector<Attribute> attrs;
  size_t ignored = 0;
  for (const auto& [key, value] : draft.attributes.InOrder()) {
    if (value.is_null()) continue;
    const AttrSpec* attr = FindLoosely(signature.attrs, key);
    const PortSpec* input = FindLoosely(signature.inputs, key);
    if (attr != nullptr && attr->type && FindNamed(attrs, attr->name) == nullptr) {
      attrs.push_back({attr->name, Within("attribute " + key, [&] { return LooseAttribute(value, *attr->type); })});
    } else if (input != nullptr && input->presence != Presence::kDynamic) {
      DraftSlot& slot = draft.inputs[static_cast<size_t>(input - signature.inputs.data())];
      slot.value = value;
      if (slot.tensors.empty()) slot.tensors.push_back({.shape = {-1}});
    } else if (++ignored <= kMaxIgnoredNamed) {
      draft.notes.push_back(fmt::format("\"{}\" is ignored: it names no attribute or input", key));
    }
  }
  if (ignored > kMaxIgnoredNamed) {
    draft.notes.push_back(fmt::format("{} more names are ignored for the same reason", ignored - kMaxIgnoredNamed));
  }
  return attrs;
}

// Where the dtypes fit no column of the OpDef, those that were guessed, and those of constants, come from the column
// that the others fit.
void SettleDtypes(Draft& draft, const OpSignature& signature) {
  const auto column_of = [&](const Draft& tried) {
    return FindColumn(signature, PortsOf(tried.inputs, signature.inputs), PortsOf(tried.outputs, signature.outputs));
  };
  const auto for_each_doubtful = [&](Draft& in, const auto& visit) {
    for (const auto& [slots, specs] : {std::pair(&in.inputs, &signature.inputs), {&in.outputs, &signature.outputs}}) {
      for (size_t i = 0; i < specs->size(); ++i) {
        if ((*specs)[i].dtypes.empty() || (!(*slots)[i].dtype_guessed && (*slots)[i].value.is_null())) continue;
        for (Tensor& tensor : (*slots)[i].tensors) visit(tensor, (*specs)[i]);
      }
    }
  };
  auto column = column_of(draft);
  const bool fits = column.has_value();
  if (!fits) {
    Draft open = draft;
    for_each_doubtful(open, [](Tensor& tensor, const PortSpec&) { tensor.dtype = DataType::kUndefined; });
    column = column_of(open);
  }
  if (!column) {
    if (signature.ColumnCount() > 0)
      draft.notes.emplace_back("the OpDef has no such combination of dtypes and formats");
    return;
  }
  for_each_doubtful(draft, [&](Tensor& tensor, const PortSpec& spec) {
    if (fits && tensor.dtype != DataType::kUndefined) return;
    if (tensor.dtype != spec.dtypes[*column]) {
      draft.notes.push_back(fmt::format("{} is made {}, as the OpDef asks", spec.name, ToString(spec.dtypes[*column])));
    }
    tensor.dtype = spec.dtypes[*column];
  });
}

// The other tool would draw the contents at random from the range, so any value in it stands for the row.
Json ValueFromRange(const Tensor& tensor, const Json& range) {
  const int64_t count = ElementCount(tensor.shape).value_or(INT64_MAX);
  if (count > kMaxDrawnElements || !HasNumericElements(tensor.dtype) || !range.is_array() || range.size() < 2 ||
      !range[0].is_number() || !range[1].is_number()) {
    return nullptr;
  }
  Bytes element(sizeof(uint64_t));
  StoreElement(element, tensor.dtype, 0, std::max(range[0].get<double>(), std::min(1.0, range[1].get<double>())));
  return Json::array_t(static_cast<size_t>(count), NumberToJson(LoadElement(element, tensor.dtype, 0), tensor.dtype));
}

void FillConstant(DraftSlot& slot, const PortSpec& spec, std::vector<std::string>& notes) {
  if (slot.tensors.size() != 1) return;
  Tensor& tensor = slot.tensors[0];
  if (slot.value.is_null() && spec.NeedsValue()) {
    slot.value = ValueFromRange(tensor, slot.value_range);
    notes.push_back(fmt::format("the contents of {} are read but not given; {}", spec.name,
                                slot.value.is_null() ? "add a \"value\"" : "they are taken from its data range"));
  }
  if (slot.value.is_null()) return;
  const Dims stated = tensor.shape;
  Within("input " + spec.name, [&] { SetLooseConstant(tensor, slot.value); });
  if (tensor.shape != stated && ElementCount(stated)) {
    notes.push_back(fmt::format("{} takes the shape of its value", spec.name));
  }
}

void RequireComplete(const std::vector<Port>& inputs) {
  for (const Port& port : inputs) {
    for (const Tensor& tensor : port.tensors) {
      if (tensor.dtype == DataType::kUndefined) throw InputError(fmt::format("input {} has no dtype", port.name));
      if (std::ranges::any_of(tensor.shape, [](int64_t dim) { return dim < 0; })) {
        throw InputError(fmt::format("input {} has an unknown dim: {}", port.name, ToString(tensor)));
      }
    }
  }
}

// Leaves to InferShape what the row does not know, and drops origins that add nothing.
void Simplify(Case& test_case) {
  const auto is_open = [](const Dims& dims) { return std::ranges::any_of(dims, [](int64_t dim) { return dim < 0; }); };
  ForEachTensor(test_case.outputs, [&](Tensor& tensor) {
    if (is_open(tensor.shape)) tensor = {.dtype = tensor.dtype, .format = tensor.format, .infer_shape = true};
  });
  for (std::vector<Port>* ports : {&test_case.inputs, &test_case.outputs}) {
    ForEachTensor(*ports, [&](Tensor& tensor) {
      if (tensor.infer_shape || tensor.OriginShape() == tensor.shape || is_open(tensor.OriginShape())) {
        tensor.origin_shape.reset();
      }
      if (tensor.OriginFormat() == tensor.format) tensor.origin_format.reset();
    });
  }
}

// Says what the case assumes for each attribute, and returns it with stand-ins for those that the user must add.
Case NoteUnrecordedAttributes(Case& test_case, const OpSignature& signature, std::vector<std::string>& notes) {
  const auto list = std::ranges::find(test_case.inputs, true, &Port::is_list);
  std::vector<std::string> defaults;
  std::vector<Attribute> stand_ins;
  for (const AttrSpec& spec : signature.attrs) {
    if (spec.name == "N" && spec.type == AttrType::kInt && list != test_case.inputs.end()) {
      test_case.attrs.push_back({spec.name, std::ssize(list->tensors)});
    } else if (!spec.default_value) {
      stand_ins.push_back({spec.name, ZeroOf(spec.type.value_or(AttrType::kInt))});
    } else if (!spec.is_private) {
      defaults.push_back(spec.name + "=" + ToString(*spec.default_value));
    }
  }
  if (!defaults.empty()) {
    notes.push_back(fmt::format("the table gives no attributes, so the defaults apply: {}", fmt::join(defaults, ", ")));
  }
  if (!stand_ins.empty()) {
    notes.push_back(fmt::format("the table gives no attributes, and these have no default; add them to \"attrs\": {}",
                                fmt::join(NamesOf(stand_ins), ", ")));
  }
  Case completed = test_case;
  completed.attrs.insert(completed.attrs.end(), stand_ins.begin(), stand_ins.end());
  return completed;
}

// One row must not leave a case file that cannot be read, or whose text is garbled.
void RequireStorable(const Case& test_case) {
  const Json json = CaseToJson(test_case);
  CaseFromJson(JsonNode(json, "case"));
  try {
    static_cast<void>(json.dump());
  } catch (const Json::type_error&) {
    throw InputError("its name or an attribute is not UTF-8; save the table as \"CSV UTF-8\"");
  }
}

}  // namespace

void AddDraft(Draft draft, size_t position, const OpSignature& signature, Imported& imported) {
  DropInPlaceOutputs(draft, signature);
  draft.inputs = FitToPorts(std::move(draft.inputs), signature.inputs, "inputs");
  draft.outputs = FitToPorts(std::move(draft.outputs), signature.outputs, "outputs");
  Case test_case{.name = draft.name, .attrs = SortOutAttributes(draft, signature)};
  SettleDtypes(draft, signature);
  for (size_t i = 0; i < signature.inputs.size(); ++i) FillConstant(draft.inputs[i], signature.inputs[i], draft.notes);
  test_case.inputs = PortsOf(draft.inputs, signature.inputs);
  test_case.outputs = PortsOf(draft.outputs, signature.outputs);
  if (TensorCount(test_case.outputs) == 0) test_case.outputs.clear();
  RequireComplete(test_case.inputs);
  Simplify(test_case);
  RequireStorable(test_case);
  test_case.real_call = draft.is_recorded;
  test_case.generated = draft.is_guessed;
  Bind(draft.is_recorded ? NoteUnrecordedAttributes(test_case, signature, draft.notes) : test_case, signature);
  test_case.name = imported.names.Take(draft.name);
  for (std::string& note : draft.notes) imported.notes.push_back({position, test_case.name, std::move(note)});
  imported.cases.push_back(std::move(test_case));
}

}  // namespace tilecheck
