#include "harness/contract/number_problem.h"

#include <algorithm>
#include <array>

#include "harness/contract/input_values.h"
#include "harness/model/fill.h"
#include "harness/model/storage_shape.h"

namespace tilecheck::contracts {
namespace {

using Role = NumberToPick::Role;

// The elements that tiling reads are spelled out in every case, so there are few unless the contract demands more.
constexpr int64_t kUsualHostElements = 1024;
constexpr int64_t kMaxHostElements = int64_t{1} << 20;
// A kernel reads such contents one by one, so it would not get through many more.
constexpr int64_t kUsualFilledElements = int64_t{1} << 20;
// Whether a dim that may broadcast is 1.
constexpr std::array<int64_t, 3> kIsBroadcastOdds{0, 0, 1};
constexpr std::array<int64_t, 2> kFlagValues{0, 1};

// A tensor that is new in a list is modelled on the last one.
const Tensor* TensorNear(const Case* call, size_t port, size_t index) {
  if (call == nullptr || TensorsOfPort(*call, port).empty()) return nullptr;
  const std::vector<Tensor>& tensors = TensorsOfPort(*call, port);
  return &tensors[std::min(index, tensors.size() - 1)];
}

const Dims* KnownShape(const Tensor* tensor) {
  return tensor == nullptr || tensor->infer_shape || tensor->is_null ? nullptr : &tensor->OriginShape();
}

// Lists of different lengths are lined up at their ends, as shapes are.
std::optional<int64_t> NumberAt(const Dims* list, size_t index, size_t count) {
  const size_t from_end = count - index;
  return list == nullptr || from_end > list->size() ? std::nullopt : std::optional((*list)[list->size() - from_end]);
}

}  // namespace

size_t NumberProblem::TensorCountOf(size_t port) const {
  if (!task_->IsMatching()) return structure_->tensors[port];
  const std::vector<Tensor>& tensors = TensorsOfPort(task_->call, port);
  return tensors.size() == 1 && tensors[0].is_null ? 0 : tensors.size();
}

DataType NumberProblem::DtypeOf(size_t port) const {
  return task_->IsMatching() ? TensorsOfPort(task_->call, port)[0].dtype : (*types_)[port].dtype;
}

void NumberProblem::AddAttributeSizes() {
  const CallForm& form = task_->form;
  for (size_t i = 0; i < form.sizes.size(); ++i) {
    const Size& size = form.sizes[i];
    if (!size.attribute) continue;
    const AttrValue& value = task_->call.attrs[*size.attribute].value;
    const int64_t number = NumberOfAttribute(form, value);
    if (task_->IsMatching()) {
      sizes_[i] = Constant(number);
      continue;
    }
    Unknown unknown{.turn = Turn::kFollower, .wish = number, .id = KeyOf('s', i), .choices = size.rule.choices};
    Interval range;
    if (TypeOf(value) == AttrType::kString) range = {std::min<int64_t>(number, 0), std::ssize(form.words) - 1};
    if (TypeOf(value) == AttrType::kBool) {
      range = {0, 1};
      unknown.choices = kFlagValues;
    }
    if (task_->goal == Task::Goal::kDraw && size.has_rule) {
      unknown.turn = Turn::kFree;
      unknown.wish.reset();
    } else if (task_->parent != nullptr && task_->parent->attrs[*size.attribute].value != value) {
      unknown.turn = Turn::kChanged;
    }
    unknown.term = sizes_[i] = problem_.Variable(range);
    unknowns_.push_back(unknown);
  }
}

size_t NumberProblem::WholeLength(const Pattern& pattern) const {
  size_t length = 0;
  for (const Pattern::Item& item : pattern.items) length += item.group ? structure_->group_ranks[*item.group] : 1;
  return length;
}

// Calls `visit(index, item, group_dim)` for each of the last `count` places of the pattern. `group_dim` is null unless
// the item is a group.
template <class Visit>
void NumberProblem::ForEachPlace(const Pattern& pattern, size_t count, Visit visit) {
  const size_t left_out = WholeLength(pattern) - count;
  size_t place = 0;
  for (const Pattern::Item& item : pattern.items) {
    const size_t width = item.group ? structure_->group_ranks[*item.group] : 1;
    for (size_t k = 0; k < width; ++k, ++place) {
      if (place < left_out) continue;
      visit(place - left_out, item, item.group ? &group_dims_[first_dim_of_group_[*item.group] + k] : nullptr);
    }
  }
}

// `shared` is the term of the size that stands by itself in this cell, if one does.
Term NumberProblem::AddCell(Term* shared, size_t index, size_t count, bool has_pattern, const Origin& origin) {
  const std::optional<int64_t> own = NumberAt(origin.own, index, count);
  if (task_->IsMatching()) {
    const Term cell = Constant(*own);
    if (shared != nullptr && *shared == Term::kNone) *shared = cell;
    return cell;
  }
  const bool is_new = shared == nullptr || *shared == Term::kNone;
  Unknown unknown{.term = is_new ? problem_.Variable({origin.is_shape ? 0 : INT64_MIN, INT64_MAX}) : *shared,
                  .turn = has_pattern && shared == nullptr ? Turn::kDerived : Turn::kFree,
                  .id = KeyOf(origin.id, count - index)};
  if (origin.is_shape) {
    unknown.role = index + 1 == count ? Role::kInnerDim : index == 0 ? Role::kOuterDim : Role::kMiddleDim;
    if (problem_.RangeOf(unknown.term).low < 0) Require(AtMost(Constant(0), unknown.term), kAlwaysTrue);
  }
  if (shared != nullptr) *shared = unknown.term;
  if (own && task_->goal == Task::Goal::kFit) {
    const bool changed = task_->parent != nullptr && NumberAt(origin.parents, index, count) != own;
    unknown.turn = changed ? Turn::kChanged : Turn::kKept;
    unknown.wish = own;
  } else if (own && !has_pattern) {
    unknown.turn = Turn::kFollower;
    unknown.wish = own;
  }
  unknowns_.push_back(unknown);
  return unknown.term;
}

NumberProblem::Cells NumberProblem::AddCells(const std::optional<Pattern>& pattern, size_t count,
                                             const Origin& origin) {
  const Cells cells{cells_.size(), count, true};
  const size_t whole = pattern ? WholeLength(*pattern) : 0;
  if (!pattern || (pattern->broadcast ? count > whole : count != whole) || task_->Drops(pattern->line)) {
    for (size_t i = 0; i < count; ++i) cells_.push_back(AddCell(nullptr, i, count, false, origin));
    return cells;
  }
  // A cell that is a size's own term could not be made to differ from it.
  const bool shares = !pattern->broadcast && !task_->negated;
  ForEachPlace(*pattern, count, [&](size_t index, const Pattern::Item& item, Term* group_dim) {
    Term* shared = group_dim;
    const Size* size = nullptr;
    if (!item.group && item.number.Root().kind == ExpressionNode::Kind::kName &&
        item.number.Root().reading == Reading::kSize) {
      size = &task_->form.sizes[item.number.Root().index];
      if (!size->varies) shared = &sizes_[item.number.Root().index];
    }
    cells_.push_back(AddCell(shares ? shared : nullptr, index, count, true, origin));
    if (task_->IsMatching()) return;
    if (size != nullptr) unknowns_.back().choices = size->rule.choices;
    if (item.group) unknowns_.back().choices = task_->form.groups[*item.group].dims.choices;
  });
  return cells;
}

void NumberProblem::AddTensor(size_t port, size_t index) {
  const PortRule& rule = task_->form.ports[port];
  const Tensor* tensor = TensorNear(&task_->call, port, index);
  const Tensor* parents = TensorNear(task_->parent, port, index);
  const bool matching = task_->IsMatching();
  const bool is_input = port < task_->call.inputs.size();
  TensorCells cells;
  const bool is_needed =
      rule.shape || rule.shape_is_read || rule.fill || rule.elements || (is_input && tensor == nullptr);
  if (is_needed && (KnownShape(tensor) != nullptr || (!matching && (rule.shape || is_input)))) {
    const size_t rank = matching ? tensor->OriginShape().size() : structure_->ranks[port];
    cells.shape = AddCells(rule.shape, rank, {KnownShape(tensor), KnownShape(parents), true, KeyOf('d', port)});
  }
  if (rule.elements && (!matching || SpelledOutCount(*tensor))) {
    const Dims own = tensor == nullptr ? Dims{} : IntegersOf(*tensor);
    const Dims earlier = parents == nullptr ? Dims{} : IntegersOf(*parents);
    const size_t count = matching ? own.size() : structure_->elements[port];
    cells.elements = AddCells(rule.elements, count, {&own, &earlier, false, KeyOf('e', port)});
  }
  tensors_.push_back(cells);
}

void NumberProblem::AddRemainingSizes() {
  const CallForm& form = task_->form;
  const auto add = [&](Term& term, const IntegerRule& rule, uint64_t id) {
    if (term != Term::kNone) return;
    term = problem_.Variable({});
    unknowns_.push_back({.term = term, .role = Role::kOuterDim, .id = id, .choices = rule.choices});
    // When fitting, the cells settle most such sizes, and an attribute should not give way to a draw.
    if (task_->goal == Task::Goal::kFit) unknowns_.back().turn = Turn::kDerived;
  };
  for (size_t i = 0; i < form.sizes.size(); ++i) add(sizes_[i], form.sizes[i].rule, KeyOf('s', i));
  for (size_t i = 0; i < form.groups.size(); ++i) {
    for (size_t k = 0; k < structure_->group_ranks[i]; ++k) {
      add(group_dims_[first_dim_of_group_[i] + k], form.groups[i].dims, KeyOf('g', i));
    }
  }
}

Term NumberProblem::ProductOf(std::span<const Term> list) {
  Term product = list.empty() ? Constant(1) : list.front();
  for (size_t i = 1; i < list.size(); ++i) product = problem_.Combine(Operation::kMultiply, product, list[i]);
  return product;
}

NumberProblem::Cells NumberProblem::ShapeOf(size_t port) const {
  return TensorCountOf(port) == 0 ? Cells{} : tensors_[first_tensor_of_port_[port]].shape;
}

Term NumberProblem::AreSame(Cells shape, Cells other) {
  if (!shape.exist || !other.exist) return Missing();
  Term same = Constant(shape.count == other.count ? 1 : 0);
  for (size_t i = 0; shape.count == other.count && i < shape.count; ++i) {
    same = problem_.Combine(Operation::kAnd, same, Equal(TermsOf(shape)[i], TermsOf(other)[i]));
  }
  return same;
}

Term NumberProblem::ReadList(Reading reading, std::span<const Term> list, Term index) {
  if (reading == Reading::kLength) return Constant(std::ssize(list));
  if (reading == Reading::kProduct) return ProductOf(list);
  // A negative index counts from the end.
  const Interval possible = Intersect(problem_.Evaluate(index), {-std::ssize(list), std::ssize(list) - 1});
  Term element = problem_.Undefined();
  for (int64_t at = possible.low; at <= possible.high; ++at) {
    const Term there = list[static_cast<size_t>(at < 0 ? at + std::ssize(list) : at)];
    element = problem_.Conditional(Equal(index, Constant(at)), there, element);
  }
  return element;
}

Term NumberProblem::Read(const ExpressionNode& name, Term index) {
  if (name.owner == Owner::kSize) {
    const Size& size = task_->form.sizes[name.index];
    if (!size.varies) return sizes_[name.index];
    const Term own = problem_.Variable({});
    unknowns_.push_back({.term = own, .turn = Turn::kDerived, .role = Role::kOuterDim, .choices = size.rule.choices});
    RequireRule(size.rule, own);
    return own;
  }
  if (name.owner == Owner::kGroup) {
    const auto dims =
        std::span(group_dims_).subspan(first_dim_of_group_[name.index], structure_->group_ranks[name.index]);
    return ReadList(name.reading, dims, index);
  }
  if (name.owner == Owner::kAttribute) return ReadList(name.reading, TermsOf(attributes_[name.index]), index);
  const auto tensors = static_cast<int64_t>(TensorCountOf(name.index));
  if (name.reading == Reading::kTensors) return Constant(tensors);
  if (name.reading == Reading::kPresent) return Constant(tensors > 0 ? 1 : 0);
  if (tensors == 0) return Missing();
  if (name.reading == Reading::kDtype || name.reading == Reading::kElementBytes) {
    const DataType dtype = DtypeOf(name.index);
    if (dtype == DataType::kUndefined) return Missing();
    return Constant(name.reading == Reading::kDtype ? static_cast<int64_t>(dtype) : (BitsOf(dtype) + 7) / 8);
  }
  const Cells shape = ShapeOf(name.index);
  if (name.reading == Reading::kSameShape) return AreSame(shape, ShapeOf(static_cast<size_t>(name.number)));
  return shape.exist ? ReadList(name.reading, TermsOf(shape), index) : Missing();
}

void NumberProblem::RequirePattern(const Pattern& pattern, Cells cells) {
  const size_t whole = WholeLength(pattern);
  if (pattern.broadcast ? cells.count > whole : cells.count != whole) return Require(Constant(0), pattern.line);
  ForEachPlace(pattern, cells.count, [&](size_t index, const Pattern::Item& item, const Term* group_dim) {
    const Term cell = cells_[cells.first + index];
    Term wanted = group_dim != nullptr ? *group_dim : Translate(item.number);
    if (pattern.broadcast && task_->IsMatching()) {
      if (problem_.RangeOf(cell).low == 1) wanted = cell;
    } else if (pattern.broadcast) {
      const Term is_one = problem_.Variable({0, 1});
      unknowns_.push_back({.term = is_one, .choices = kIsBroadcastOdds});
      if (task_->goal == Task::Goal::kPlainest) unknowns_.back().wish = 0;
      wanted = problem_.Conditional(is_one, Constant(1), wanted);
    }
    Require(Equal(cell, wanted), pattern.line);
  });
}

// Contents that the call has must keep the rule. Otherwise there must be some that do.
void NumberProblem::RequireFill(const FillRule& rule, const Tensor* tensor, DataType dtype, TensorCells& cells) {
  const bool has_pieces = CutsIntoPieces(rule.kind);
  const Term low = Translate(rule.low);
  const Term high = Translate(rule.high);
  // A rule that goes by a tensor which the call lacks does not apply.
  const Term either_end = Equal(low, high);
  if (problem_.Evaluate(either_end).IsEmpty()) return Require(either_end, rule.line);
  if (task_->IsMatching() && (tensor->value || tensor->fill)) {
    const std::optional<Interval> extent = ExtentOfContents(*tensor, rule.kind);
    if (!extent) return Require(Constant(0), rule.line);
    Require(AtMost(low, Constant(extent->low)), rule.line);
    return Require(has_pieces ? Equal(Constant(extent->high), high) : AtMost(Constant(extent->high), high), rule.line);
  }
  if (task_->Drops(rule.line)) return;
  // A caller cannot be told off for contents, which tiling does not see. So these conditions are never negated.
  const auto require = [&](Term condition) { problem_.Require(condition, rule.line); };
  const auto combine = [&](Operation operation, Term left, Term right) {
    return problem_.Combine(operation, left, right);
  };
  const Term count = ProductOf(TermsOf(cells.shape));
  const Term greatest = Constant(GreatestInteger(dtype));
  cells.low = combine(Operation::kMax, low, Constant(has_pieces ? 0 : LeastInteger(dtype)));
  cells.high = has_pieces ? high : combine(Operation::kMin, high, greatest);
  if (has_pieces) {
    const Term pieces = combine(Operation::kSubtract, count, Constant(rule.kind == Fill::Kind::kOffsets ? 1 : 0));
    require(AtMost(Constant(0), pieces));
    require(AtMost(combine(Operation::kMultiply, pieces, cells.low), high));
    require(combine(Operation::kOr, pieces, Equal(high, Constant(0))));
    require(AtMost(high, greatest));
  } else {
    require(AtMost(cells.low, cells.high));
    if (rule.kind != Fill::Kind::kDistinct) return;
    require(AtMost(combine(Operation::kAdd, cells.low, combine(Operation::kSubtract, count, Constant(1))), cells.high));
  }
}

void NumberProblem::RequireTensor(size_t port, size_t index) {
  const PortRule& rule = task_->form.ports[port];
  TensorCells& cells = tensors_[first_tensor_of_port_[port] + index];
  if (!cells.shape.exist) return;
  if (rule.shape) RequirePattern(*rule.shape, cells.shape);
  if (cells.elements.exist) RequirePattern(*rule.elements, cells.elements);
  if (rule.fill) RequireFill(*rule.fill, TensorNear(&task_->call, port, index), DtypeOf(port), cells);
  if (task_->IsMatching()) return;
  const Term count = ProductOf(TermsOf(cells.shape));
  if (cells.elements.exist) {
    problem_.Require(Equal(count, Constant(static_cast<int64_t>(cells.elements.count))), kAlwaysTrue);
    for (const Term element : TermsOf(cells.elements)) {
      problem_.Require(AtMost(element, Constant(GreatestInteger(DtypeOf(port)))), kAlwaysTrue);
      problem_.Require(AtMost(Constant(LeastInteger(DtypeOf(port))), element), kAlwaysTrue);
    }
  }
  const bool on_host = SpecOfPort(task_->signature, port).NeedsValue();
  const int64_t own_limit = on_host ? kUsualHostElements : rule.fill ? kUsualFilledElements : kMaxElementsOfAnyTensor;
  const int64_t usual = std::min(own_limit, task_->drawing->max_elements);
  const int64_t most = on_host ? kMaxHostElements : kMaxElementsOfAnyTensor;
  // The other dims of an empty tensor are those of a real one, so they are limited too.
  Term extent = Constant(1);
  for (const Term dim : TermsOf(cells.shape)) {
    extent = problem_.Combine(Operation::kMultiply, extent, problem_.Combine(Operation::kMax, dim, Constant(1)));
  }
  problem_.Require(AtMost(extent, Constant(task_->limits_sizes ? usual : most)), kAlwaysTrue);
}

void NumberProblem::RequirePort(size_t port) {
  const PortRule& rule = task_->form.ports[port];
  if (!rule.is_named) return;
  const Term count = Constant(static_cast<int64_t>(TensorCountOf(port)));
  if (rule.present) Require(Equal(IsTrue(count), IsTrue(Translate(rule.present->expression))), rule.present->line);
  if (rule.count) RequireRule(*rule.count, count);
  for (size_t i = 0; i < TensorCountOf(port); ++i) RequireTensor(port, i);
}

IntegerProblem::Result NumberProblem::Solve(const Task& task, const Structure& structure,
                                            const std::vector<TensorType>& types, int64_t& steps) {
  Start(task);
  structure_ = &structure;
  types_ = &types;
  const CallForm& form = task.form;
  cells_.clear();
  sizes_.assign(form.sizes.size(), Term::kNone);
  group_dims_.clear();
  first_dim_of_group_.clear();
  for (const size_t rank : structure.group_ranks) {
    first_dim_of_group_.push_back(group_dims_.size());
    group_dims_.resize(group_dims_.size() + rank, Term::kNone);
  }

  AddAttributeSizes();
  tensors_.clear();
  first_tensor_of_port_.clear();
  for (size_t port = 0; port < form.ports.size(); ++port) {
    first_tensor_of_port_.push_back(tensors_.size());
    for (size_t i = 0; form.ports[port].is_named && i < TensorCountOf(port); ++i) AddTensor(port, i);
  }
  attributes_.assign(form.attributes.size(), {});
  for (size_t i = 0; i < form.attributes.size(); ++i) {
    const AttributeRule& rule = form.attributes[i];
    if (!rule.elements && !rule.is_read) continue;
    const Dims& own = std::get<Dims>(task.call.attrs[i].value);
    const Dims* parents = task.parent == nullptr ? nullptr : &std::get<Dims>(task.parent->attrs[i].value);
    const size_t length = task.IsMatching() ? own.size() : structure.lengths[i];
    attributes_[i] = AddCells(rule.elements, length, {&own, parents, false, KeyOf('a', i)});
    for (size_t k = 0; !rule.choices.empty() && k < length; ++k) {
      problem_.Require(Equal(TermsOf(attributes_[i])[k], Constant(own[k])), rule.line);
    }
  }
  AddRemainingSizes();

  RequireGivenSizes(sizes_);
  for (size_t port = 0; port < form.ports.size(); ++port) RequirePort(port);
  for (size_t i = 0; i < form.attributes.size(); ++i) {
    if (form.attributes[i].elements) RequirePattern(*form.attributes[i].elements, attributes_[i]);
  }
  for (size_t i = 0; i < form.sizes.size(); ++i) RequireRule(form.sizes[i].rule, sizes_[i]);
  for (size_t i = 0; i < form.groups.size(); ++i) {
    const size_t rank = structure.group_ranks[i];
    RequireRule(form.groups[i].rank, Constant(static_cast<int64_t>(rank)));
    for (size_t k = 0; k < rank; ++k) RequireRule(form.groups[i].dims, group_dims_[first_dim_of_group_[i] + k]);
  }
  RequireConditions();
  return Search({}, steps);
}

void NumberProblem::ReadValues(Cells cells, Dims& values) const {
  values.clear();
  for (const Term cell : TermsOf(cells)) values.push_back(problem_.RangeOf(cell).low);
}

void NumberProblem::WriteTensor(size_t port, const TensorCells& cells, Tensor& tensor) {
  const TensorType type = (*types_)[port];
  const bool retyped = tensor.dtype != type.dtype || tensor.format != type.format;
  if (cells.shape.exist) {
    ReadValues(cells.shape, scratch_);
    tensor.is_null = false;
  }
  const bool reshaped = cells.shape.exist && (tensor.infer_shape || scratch_ != tensor.OriginShape());
  Dims elements = retyped || reshaped ? IntegersOf(tensor) : Dims{};
  tensor.dtype = type.dtype;
  tensor.format = type.format;
  if (reshaped) tensor.infer_shape = false;
  if (!tensor.infer_shape && (retyped || reshaped)) SetOriginShape(tensor, reshaped ? scratch_ : tensor.OriginShape());

  const bool on_host = SpecOfPort(task_->signature, port).NeedsValue();
  if (cells.elements.exist) {
    ReadValues(cells.elements, scratch_);
    SetIntegers(tensor, scratch_);
    tensor.fill.reset();
  } else if (cells.high != Term::kNone) {
    const bool keeps_seed = tensor.fill && task_->goal == Task::Goal::kFit;
    tensor.fill =
        Fill{task_->form.ports[port].fill->kind, problem_.Evaluate(cells.low).low, problem_.Evaluate(cells.high).low,
             keeps_seed ? tensor.fill->seed : task_->drawing->random.Below(1000)};
    tensor.value.reset();
    if (!WhyFillDoesNotFit(tensor).empty()) tensor.fill.reset();
    if (on_host && tensor.fill) SpellOutFill(tensor);
  } else if (retyped || reshaped) {
    // The form says nothing of these contents. Those that tiling reads keep what they can, and are padded with ones.
    tensor.fill.reset();
    tensor.value.reset();
    if (!on_host) return;
    elements.resize(static_cast<size_t>(std::min(ElementCount(tensor.shape).value_or(0), kMaxHostElements)), 1);
    SetIntegers(tensor, elements);
  }
}

void NumberProblem::WriteSolution(Case& call) {
  const CallForm& form = task_->form;
  for (size_t port = 0; port < form.ports.size(); ++port) {
    std::vector<Tensor>& tensors = TensorsOfPort(call, port);
    if (tensors.size() != structure_->tensors[port]) {
      const Tensor model = tensors.empty() ? Tensor{.infer_shape = true} : tensors.back();
      tensors.resize(structure_->tensors[port], model);
    }
    for (size_t i = 0; i < tensors.size(); ++i) {
      const TensorCells cells = form.ports[port].is_named ? tensors_[first_tensor_of_port_[port] + i] : TensorCells{};
      if (!tensors[i].is_null || cells.shape.exist) WriteTensor(port, cells, tensors[i]);
    }
  }
  for (size_t i = 0; i < form.attributes.size(); ++i) {
    if (attributes_[i].exist) ReadValues(attributes_[i], std::get<Dims>(call.attrs[i].value));
  }
  for (size_t i = 0; i < form.sizes.size(); ++i) {
    if (!form.sizes[i].attribute) continue;
    AttrValue& value = call.attrs[*form.sizes[i].attribute].value;
    const int64_t number = ValueOfSize(i);
    if (TypeOf(value) == AttrType::kInt) value = number;
    if (TypeOf(value) == AttrType::kBool) value = number != 0;
    if (TypeOf(value) == AttrType::kString && number != kOtherWord) value = form.words[static_cast<size_t>(number)];
  }
}

}  // namespace tilecheck::contracts
