#include "harness/property/call.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/model/error.h"
#include "harness/model/names.h"

namespace tilecheck {

const std::vector<Tensor>& Inputs::Tensors(const std::string& name) const {
  for (const auto* ports : {&case_.inputs, outputs_}) {
    if (const Port* port = FindNamed(*ports, name)) return port->tensors;
  }
  std::vector<std::string> known = NamesOf(case_.inputs);
  std::ranges::copy(NamesOf(*outputs_), std::back_inserter(known));
  throw InputError(UnknownName("tensor", name, known));
}

const Tensor& Inputs::TensorOf(const std::string& name, size_t index) const {
  const std::vector<Tensor>& tensors = Tensors(name);
  if (index >= tensors.size())
    throw InputError(fmt::format("{} has no tensor {} in this case; ask call.Has(\"{}\") first", name, index, name));
  return tensors[index];
}

int64_t Inputs::DimOf(const std::string& name, int64_t axis) const {
  const Dims& shape = ShapeOf(name);
  if (axis < -std::ssize(shape) || axis >= std::ssize(shape))
    throw InputError(fmt::format("{} has rank {}, so no axis {}", name, shape.size(), axis));
  return shape[static_cast<size_t>(axis < 0 ? axis + std::ssize(shape) : axis)];
}

int64_t Inputs::Elements(const std::string& name) const {
  int64_t total = 0;
  for (const Tensor& tensor : Tensors(name)) {
    if (__builtin_add_overflow(total, ElementCount(tensor.shape).value_or(INT64_MAX), &total)) return INT64_MAX;
  }
  return total;
}

AttrValue Inputs::AttrAs(const std::string& name, AttrType type) const {
  const Attribute* attr = FindNamed(case_.attrs, name);
  if (attr == nullptr) throw InputError(UnknownName("attribute", name, NamesOf(case_.attrs)));
  auto value = Convert(attr->value, type);
  if (!value)
    throw InputError(
        fmt::format("attribute {} is a {}, not a {}", name, ToString(TypeOf(attr->value)), ToString(type)));
  return std::move(*value);
}

Call::Call(const Case& bound_case, const OpSignature& signature, const PlatformProfile& profile, const Outcome& outcome,
           const Rerun& rerun, const StackWalk* walk_stack)
    : Inputs(bound_case, profile), signature_(signature), outcome_(outcome), rerun_(rerun), walk_stack_(walk_stack) {
  if (!outcome.outputs.empty()) outputs_ = &outcome.outputs;
}

bool Call::HasField(const std::string& field) const { return FindNamed(outcome_.plan.layout, field) != nullptr; }

Field Call::Decode(const std::string& name) const {
  const FieldLayout* layout = FindNamed(outcome_.plan.layout, name);
  auto field = layout != nullptr ? DecodeField(outcome_.plan.data, *layout) : std::nullopt;
  if (!field)
    throw InputError(
        fmt::format("with tiling key {}: {}", Key(), UnknownName("field", name, NamesOf(outcome_.plan.layout))));
  return std::move(*field);
}

Number Call::Read(const std::string& field) const {
  const Plan& plan = outcome_.plan;
  const auto note = [&](const FieldLayout* layout, size_t index) {
    if (fields_read_.empty()) fields_read_.reserve(plan.layout.size());
    if (std::ranges::count(fields_read_, std::pair(layout, index)) == 0) fields_read_.emplace_back(layout, index);
  };
  // The fuzzer reads fields all the time, and most are whole numbers that need no decoding.
  if (const FieldLayout* plain = FindNamed(plan.layout, field); plain != nullptr && !plain->is_array &&
                                                                plain->bit_size == 0 &&
                                                                plain->offset + plain->ByteSize() <= plan.data.size()) {
    note(plain, 0);
    return LoadElement(std::span(plan.data).subspan(plain->offset), plain->type, 0);
  }
  const size_t bracket = field.ends_with(']') && !HasField(field) ? field.rfind('[') : std::string::npos;
  const Field whole = Decode(field.substr(0, bracket));
  const size_t index = bracket == std::string::npos ? 0 : std::strtoull(field.c_str() + bracket + 1, nullptr, 10);
  if (whole.is_array != (bracket != std::string::npos) || index >= whole.values.size()) {
    throw InputError(fmt::format("{}: {} has {} element(s); read an array with call.Array or by index", field,
                                 whole.name, whole.values.size()));
  }
  note(FindNamed(plan.layout, whole.name), index);
  return whole.values[index];
}

Dims Call::Array(const std::string& field) const {
  Dims values;
  for (const Number value : Decode(field).values) values.push_back(ToInteger(value));
  return values;
}

const void* Call::DataOfSize(size_t bytes) const {
  const Bytes& data = outcome_.plan.data;
  if (data.size() < bytes)
    throw InputError(
        fmt::format("with tiling key {} the data has {} bytes, too few for a struct of {}", Key(), data.size(), bytes));
  return data.data();
}

void Call::Expect(bool holds, std::string_view what) const {
  // A rule in a loop may fail a million times, and each failure walks the stack.
  constexpr size_t kMostFailedChecks = 1000;
  if (holds || ++failed_checks_ > kMostFailedChecks) return;
  std::vector<uint64_t> stack = walk_stack_ != nullptr ? (*walk_stack_)() : std::vector<uint64_t>{};
  if (std::ranges::count(broken_rules_, stack, &BrokenRule::stack) != 0) return;
  std::vector<std::string> shown;
  shown.reserve(fields_read_.size());
  for (const auto& [layout, index] : fields_read_) {
    shown.push_back(fmt::format("{}{} = {}", layout->name, layout->is_array ? fmt::format("[{}]", index) : "",
                                ToString(Decode(layout->name).values[index], layout->type)));
  }
  const std::string message = shown.empty() ? std::string(what) : fmt::format("{} ({})", what, fmt::join(shown, ", "));
  if (!failure_) failure_ = message;
  broken_rules_.push_back({message, std::move(stack)});
}

}  // namespace tilecheck
