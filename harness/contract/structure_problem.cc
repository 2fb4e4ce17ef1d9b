#include "harness/contract/structure_problem.h"

#include <array>

#include "harness/contract/input_values.h"

namespace tilecheck::contracts {
namespace {

// The most tensors in a list, or elements in a list of numbers, that are drawn.
constexpr int64_t kMaxDrawnLength = 4096;
constexpr int64_t kMaxMatchedLength = int64_t{1} << 21;
constexpr std::array<int64_t, 2> kAbsentOrPresent{0, 1};
// The ranks that a group is given where nothing settles it. One that stands twice is drawn twice as often.
constexpr std::array<int64_t, 8> kUsualGroupRanks{0, 1, 1, 1, 2, 2, 3, 4};

const Tensor* FirstTensor(const Case* call, size_t port) {
  if (call == nullptr || TensorsOfPort(*call, port).empty()) return nullptr;
  return &TensorsOfPort(*call, port).front();
}

std::optional<size_t> RankOfPort(const Case* call, size_t port) {
  const Tensor* tensor = FirstTensor(call, port);
  return tensor == nullptr || tensor->infer_shape ? std::nullopt : std::optional(tensor->OriginShape().size());
}

std::optional<size_t> ValuesOfPort(const Case* call, size_t port) {
  const Tensor* tensor = FirstTensor(call, port);
  return tensor == nullptr ? std::nullopt : SpelledOutCount(*tensor);
}

std::optional<size_t> TensorsInPort(const Case* call, size_t port) {
  return call == nullptr ? std::nullopt : std::optional(TensorsOfPort(*call, port).size());
}

std::optional<size_t> LengthOfAttribute(const Case* call, size_t attribute) {
  const Dims* list = call == nullptr ? nullptr : std::get_if<Dims>(&call->attrs[attribute].value);
  return list == nullptr ? std::nullopt : std::optional(list->size());
}

}  // namespace

Term StructureProblem::LengthOf(const ExpressionNode& name) const {
  return (name.owner == Owner::kGroup ? group_ranks_ : name.owner == Owner::kPort ? ranks_ : lengths_)[name.index];
}

// What only the second step settles may be any number here. Yet an element needs a list that is long enough.
Term StructureProblem::Read(const ExpressionNode& name, Term index) {
  if (name.reading == Reading::kSize) return task_->form.sizes[name.index].varies ? AnyNumber() : sizes_[name.index];
  if (task_->IsMatching()) return AnyNumber();
  switch (name.reading) {
    case Reading::kLength: return LengthOf(name);
    case Reading::kTensors: return tensors_[name.index];
    case Reading::kPresent: return IsTrue(tensors_[name.index]);
    case Reading::kSameShape: {
      const Term same_rank = Equal(ranks_[name.index], ranks_[static_cast<size_t>(name.number)]);
      return problem_.Combine(Operation::kAnd, same_rank, AnyNumber());
    }
    case Reading::kElement: {
      const Term from_end = problem_.Combine(Operation::kSubtract, Constant(-1), index);
      const Term farthest = problem_.Combine(Operation::kMax, index, from_end);
      const Term exists = problem_.Combine(Operation::kLess, farthest, LengthOf(name));
      return problem_.Conditional(exists, AnyNumber(), problem_.Undefined());
    }
    default: return AnyNumber();
  }
}

Term StructureProblem::AddCount(Interval range, std::optional<size_t> present, std::optional<size_t> earlier,
                                bool has_rule) {
  Unknown unknown{.term = problem_.Variable(range), .role = NumberToPick::Role::kListLength, .id = unknowns_.size()};
  if (present && !(has_rule && task_->IsDrawing())) {
    unknown.wish = static_cast<int64_t>(*present);
    unknown.turn = task_->IsDrawing()                               ? Turn::kFollower
                   : task_->parent != nullptr && earlier != present ? Turn::kChanged
                                                                    : Turn::kKept;
  } else if (range == Interval{0, 1}) {
    unknown.choices = kAbsentOrPresent;
  } else if (range.high == kMaxRank) {
    // A rank follows from its groups. One that broadcasts is most often whole.
    unknown.turn = Turn::kDerived;
    Random& random = task_->drawing->random;
    const bool is_whole = task_->goal == Task::Goal::kPlainest || random.Chance(0.5);
    unknown.wish = !has_rule ? 1 : is_whole ? range.high : random.Between(0, 2);
  }
  unknowns_.push_back(unknown);
  return unknown.term;
}

void StructureProblem::AddPort(size_t port) {
  const PortRule& rule = task_->form.ports[port];
  const Case* call = &task_->call;
  if (!rule.is_named) {
    tensors_[port] = Constant(std::ssize(TensorsOfPort(*call, port)));
    return;
  }
  const Presence presence = SpecOfPort(task_->signature, port).presence;
  const Interval count{presence == Presence::kRequired ? 1 : 0, presence == Presence::kDynamic ? kMaxDrawnLength : 1};
  // A dynamic output is as long as binding made it, unless the form says more.
  const bool draws_count = rule.count || rule.present || (rule.shape && port < call->inputs.size());
  tensors_[port] = AddCount(count, TensorsInPort(call, port), TensorsInPort(task_->parent, port), draws_count);
  ranks_[port] =
      AddCount({0, kMaxRank}, RankOfPort(call, port), RankOfPort(task_->parent, port), rule.shape.has_value());
  if (!rule.elements) return;
  elements_[port] = AddCount({0, kMaxDrawnLength}, ValuesOfPort(call, port), ValuesOfPort(task_->parent, port), true);
  if (!unknowns_.back().wish) unknowns_.back().turn = Turn::kDerived;
}

void StructureProblem::AddAttribute(size_t attribute) {
  const AttributeRule& rule = task_->form.attributes[attribute];
  const std::optional<size_t> length = LengthOfAttribute(&task_->call, attribute);
  if (!rule.elements && (!rule.is_read || !rule.choices.empty())) {
    lengths_[attribute] = Constant(static_cast<int64_t>(length.value_or(0)));
    return;
  }
  lengths_[attribute] =
      AddCount({0, kMaxDrawnLength}, length, LengthOfAttribute(task_->parent, attribute), rule.elements.has_value());
  if (!unknowns_.back().wish) unknowns_.back().turn = Turn::kDerived;
}

void StructureProblem::RequireLength(const Pattern& pattern, Term length) {
  Term whole = Constant(std::ranges::count_if(pattern.items, [](const Pattern::Item& item) { return !item.group; }));
  for (const Pattern::Item& item : pattern.items) {
    if (!item.group) continue;
    whole = problem_.Combine(Operation::kAdd, whole, group_ranks_[*item.group]);
    if (task_->IsMatching()) unknowns_.push_back({.term = group_ranks_[*item.group]});
  }
  // Nothing else limits a group that stands only in shapes which broadcast.
  if (pattern.broadcast) Require(AtMost(whole, Constant(kMaxRank)), pattern.line);
  Require(pattern.broadcast ? AtMost(length, whole) : Equal(length, whole), pattern.line);
}

void StructureProblem::RequirePort(size_t port) {
  const PortRule& rule = task_->form.ports[port];
  if (rule.shape) RequireLength(*rule.shape, ranks_[port]);
  if (rule.elements) RequireLength(*rule.elements, elements_[port]);
  if (rule.count) RequireRule(*rule.count, tensors_[port]);
  if (!rule.present) return;
  Require(Equal(IsTrue(tensors_[port]), IsTrue(Translate(rule.present->expression))), rule.present->line);
}

// The ranks of the groups follow from the lists that the call has.
void StructureProblem::RequireOwnLengths() {
  const auto require = [&](const std::optional<Pattern>& pattern, std::optional<size_t> length) {
    if (pattern && length) RequireLength(*pattern, Constant(static_cast<int64_t>(*length)));
  };
  const CallForm& form = task_->form;
  for (size_t port = 0; port < form.ports.size(); ++port) {
    for (const Tensor& tensor : TensorsOfPort(task_->call, port)) {
      if (!tensor.infer_shape && !tensor.is_null) require(form.ports[port].shape, tensor.OriginShape().size());
      require(form.ports[port].elements, SpelledOutCount(tensor));
    }
  }
  for (size_t i = 0; i < form.attributes.size(); ++i)
    require(form.attributes[i].elements, LengthOfAttribute(&task_->call, i));
}

void StructureProblem::ReadSolution() {
  const auto read = [&](const std::vector<Term>& terms, std::vector<size_t>& values) {
    values.clear();
    for (const Term term : terms)
      values.push_back(term == Term::kNone ? 0 : static_cast<size_t>(problem_.RangeOf(term).low));
  };
  read(group_ranks_, solution_.group_ranks);
  if (task_->IsMatching()) return;
  read(tensors_, solution_.tensors);
  read(ranks_, solution_.ranks);
  read(elements_, solution_.elements);
  read(lengths_, solution_.lengths);
}

IntegerProblem::Result StructureProblem::Solve(const Task& task, const std::function<bool()>& accept, int64_t& steps) {
  Start(task);
  const CallForm& form = task.form;
  sizes_.clear();
  for (const Size& size : form.sizes) {
    const bool is_known = task.IsMatching() && size.attribute;
    sizes_.push_back(is_known ? Constant(NumberOfAttribute(form, task.call.attrs[*size.attribute].value))
                              : AnyNumber());
  }
  group_ranks_.clear();
  for (const Group& group : form.groups) {
    // A group that spells out elements may be as long as any list.
    group_ranks_.push_back(problem_.Variable({0, task.IsMatching() ? kMaxMatchedLength : kMaxDrawnLength}));
    if (task.IsMatching()) continue;
    unknowns_.push_back(
        {.term = group_ranks_.back(), .role = NumberToPick::Role::kListLength, .choices = kUsualGroupRanks});
    if (!group.rank.choices.empty()) unknowns_.back().choices = group.rank.choices;
    if (group.rank.max || !group.rank.computed.empty()) unknowns_.back().choices = {};
  }
  if (task.IsMatching()) {
    RequireOwnLengths();
  } else {
    for (auto* terms : {&tensors_, &ranks_, &elements_}) terms->assign(form.ports.size(), Term::kNone);
    lengths_.assign(form.attributes.size(), Term::kNone);
    for (size_t port = 0; port < form.ports.size(); ++port) AddPort(port);
    for (size_t i = 0; i < form.attributes.size(); ++i) AddAttribute(i);
    RequireGivenSizes(sizes_);
    for (size_t port = 0; port < form.ports.size(); ++port) RequirePort(port);
    for (size_t i = 0; i < form.attributes.size(); ++i) {
      if (form.attributes[i].elements) RequireLength(*form.attributes[i].elements, lengths_[i]);
    }
    for (size_t i = 0; i < form.sizes.size(); ++i) RequireRule(form.sizes[i].rule, sizes_[i]);
    RequireConditions();
  }
  for (size_t i = 0; i < form.groups.size(); ++i) RequireRule(form.groups[i].rank, group_ranks_[i]);
  return Search(
      [this, &accept] {
        ReadSolution();
        return accept();
      },
      steps);
}

}  // namespace tilecheck::contracts
