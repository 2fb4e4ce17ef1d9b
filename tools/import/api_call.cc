// An aclnn function names its arguments as PyTorch does, and in an order of its own. They are matched in four rounds,
// each of which takes only what the rounds before it have left: equal names; names that mean the same in the two
// vocabularies; tensors in their order; and scalars in their order.
#include "tools/import/api_call.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "harness/model/names.h"
#include "tools/import/loose_values.h"

namespace tilecheck {
namespace {

// Each row holds the usual names of one thing, as KeyOfName gives them. An earlier row, and an earlier name in a row,
// wins: `mat1` takes `x1` before `self` can.
constexpr std::string_view kSameMeanings[] = {
    "gradoutput gradout dy grad gradient dout ygrad inputgrad inputgradient gradsoftmax",
    "mat1 batch1 x1",
    "mat2 batch2 other x2",
    "self input x x1 inputx predict feature inputfeature logit var data saveinput",
    "target label",
    "dim axi axe",
    "indice index argmax",
    "src source update",
    "weight gamma",
    "bia beta",
    "eps epsilon",
    "kernelsize ksize",
    "padding pad",
    "group numgroup",
    "training istraining",
    "reduce reduction",
    "ord p",
    "dsttype dstdtype dtype",
    "transposex1 adjx1",
    "transposex2 adjx2"};

// PyTorch's `at::Reduction`, which aclnn takes as a number and operators as a word.
constexpr const char* kReductions[] = {"none", "mean", "sum"};

// The name without case, underscores, a plural's ending, and the endings by which aclnn marks an argument.
std::string KeyOfName(std::string_view name) {
  std::string key = FoldName(name);
  for (const std::string_view ending : {"ref", "optional", "s"}) {
    if (key.size() > std::max<size_t>(ending.size(), 3) && key.ends_with(ending))
      key.resize(key.size() - ending.size());
  }
  return key;
}

// What is left of a function's or an operator's name once versions and variants are taken out.
std::string StemOfOperation(std::string_view name) {
  std::string stem = FoldName(name);
  for (const auto& [word, replacement] : {std::pair("aclnn", ""), {"inplace", ""}, {"backward", "grad"}}) {
    if (const size_t at = stem.find(word); at != std::string::npos) stem.replace(at, std::strlen(word), replacement);
  }
  const size_t version = stem.find_last_not_of("0123456789");
  if (version != std::string::npos && version + 1 < stem.size() && stem[version] == 'v') stem.resize(version);
  return stem;
}

// Any value of a range stands for it, so the operator's default is taken where the range holds that.
Json ValueFor(const ApiArgument& argument, const AttrSpec& spec) {
  if (argument.range.is_null() || !spec.default_value) return argument.value;
  const auto* real = std::get_if<float>(&*spec.default_value);
  const auto* whole = std::get_if<int64_t>(&*spec.default_value);
  const Json usual = real != nullptr ? Json(*real) : whole != nullptr ? Json(*whole) : Json();
  return usual.is_number() && argument.range[0] <= usual && usual <= argument.range[1] ? usual : argument.value;
}

class ArgumentMatcher {
 public:
  ArgumentMatcher(const ApiCall& call, const OpSignature& signature)
      : signature_(signature),
        function_(call.function.empty() ? "the function" : call.function),
        is_namesake_(call.function.empty() || StemOfOperation(call.function) == StemOfOperation(signature.type)) {
    for (const ApiArgument& argument : call.arguments) open_arguments_.push_back(&argument);
    for (const PortSpec& input : signature.inputs) open_inputs_.push_back(&input);
    for (const AttrSpec& attr : signature.attrs) {
      if (attr.type) open_attrs_.push_back(&attr);
    }
  }

  Draft Match() && {
    if (!is_namesake_) Guess(fmt::format("{} may change its arguments before it calls {}", function_, signature_.type));
    TakeOutput();
    for (const ApiArgument* argument : Arguments(open_arguments_)) MatchByName(*argument, KeyOfName(argument->name));
    for (const std::string_view row : kSameMeanings) MatchByMeaning(Split(row, ' '));
    MatchInputsByOrder();
    if (is_namesake_) MatchScalarsByOrder();
    RequireAllNeeded();
    if (!signature_.has_infer_shape) GuessOutputs();
    for (const ApiArgument* argument : open_arguments_) {
      if (argument->may_be_absent) continue;
      draft_.notes.push_back(fmt::format("{} is ignored: it fits no attribute or input", Label(*argument)));
      draft_.is_guessed |= argument->kind == ApiArgument::Kind::kTensor;
    }
    return std::move(draft_);
  }

 private:
  using Arguments = std::vector<const ApiArgument*>;

  static std::string Label(const ApiArgument& argument) {
    return argument.name.empty() ? "an argument without a name" : '"' + argument.name + '"';
  }

  static bool FitsInput(const ApiArgument& argument, const PortSpec& input) {
    const bool is_tensor_list = argument.kind == ApiArgument::Kind::kTensor && argument.is_list;
    return is_tensor_list == (input.presence == Presence::kDynamic);
  }

  void Guess(std::string note) {
    draft_.notes.push_back(std::move(note));
    draft_.is_guessed = true;
  }

  // InferShape knows the operator's outputs better than the function's caller does.
  void TakeOutput() {
    const auto out = std::ranges::find(open_arguments_, "out", &ApiArgument::name);
    if (out == open_arguments_.end() || FindNamed(signature_.inputs, "out") != nullptr) return;
    if (!signature_.has_infer_shape && !signature_.outputs.empty()) {
      draft_.outputs.push_back({.name = signature_.outputs[0].name, .tensors = (*out)->tensors});
    }
    open_arguments_.erase(out);
  }

  void GiveInput(const ApiArgument& argument, const PortSpec& input) {
    DraftSlot slot{.name = input.name, .tensors = argument.tensors, .value_range = argument.range};
    if (argument.may_be_absent && input.presence != Presence::kRequired) slot.tensors.clear();
    if (argument.kind != ApiArgument::Kind::kTensor) {
      slot.value = argument.is_list ? argument.value : Json::array({argument.value});
    }
    draft_.inputs.push_back(std::move(slot));
    std::erase(open_arguments_, &argument);
    std::erase(open_inputs_, &input);
  }

  void GiveAttribute(const ApiArgument& argument, const AttrSpec& attr) {
    std::erase(open_arguments_, &argument);
    std::erase(open_attrs_, &attr);
    Json value = ValueFor(argument, attr);
    const bool is_reduction = argument.name == "reduction" && attr.type == AttrType::kString;
    if (is_reduction && value.is_number_integer() && value >= 0 && value < std::size(kReductions)) {
      value = kReductions[value.get<size_t>()];
    }
    try {
      LooseAttribute(value, attr.type.value_or(AttrType::kInt));
      draft_.attributes.Set(attr.name, value);
    } catch (const InputError& error) {
      if (!attr.default_value) throw InputError(fmt::format("attribute {}: {}", attr.name, error.what()));
      Guess(fmt::format("{} keeps its default, since {} is of another type", attr.name, Label(argument)));
    }
  }

  // Gives the argument to the open attribute or input whose name has this key, if there is one.
  bool MatchByName(const ApiArgument& argument, const std::string& key) {
    const auto attr =
        std::ranges::find_if(open_attrs_, [&](const AttrSpec* spec) { return KeyOfName(spec->name) == key; });
    if (argument.kind != ApiArgument::Kind::kTensor && attr != open_attrs_.end()) {
      GiveAttribute(argument, **attr);
      return true;
    }
    const auto input = std::ranges::find_if(
        open_inputs_, [&](const PortSpec* spec) { return KeyOfName(spec->name) == key && FitsInput(argument, *spec); });
    if (input == open_inputs_.end()) return false;
    GiveInput(argument, **input);
    return true;
  }

  void MatchByMeaning(const std::vector<std::string>& keys) {
    for (const ApiArgument* argument : Arguments(open_arguments_)) {
      if (std::ranges::count(keys, KeyOfName(argument->name)) == 0) continue;
      for (const std::string& key : keys) {
        if (MatchByName(*argument, key)) break;
      }
    }
  }

  // A function of another name may take further tensors for other operators, so those go to no optional input.
  void MatchInputsByOrder() {
    for (const bool optional : {false, true}) {
      for (const PortSpec* input : std::vector(open_inputs_)) {
        if ((input->presence == Presence::kOptional) != optional || (optional && !is_namesake_)) continue;
        const auto argument = std::ranges::find_if(open_arguments_, [&](const ApiArgument* open) {
          const bool can_be_tensor =
              open->kind == ApiArgument::Kind::kTensor || (open->kind == ApiArgument::Kind::kScalar && !optional);
          return can_be_tensor && FitsInput(*open, *input);
        });
        if (argument == open_arguments_.end()) continue;
        // With one input and one tensor, there is nothing to get wrong.
        if (signature_.inputs.size() > 1)
          Guess(fmt::format("{} is taken for {} by its place", Label(**argument), input->name));
        GiveInput(**argument, *input);
      }
    }
  }

  void MatchScalarsByOrder() {
    for (const ApiArgument* argument : Arguments(open_arguments_)) {
      const auto attr = std::ranges::find(open_attrs_, AttrType::kFloat, &AttrSpec::type);
      if (argument->kind != ApiArgument::Kind::kScalar || attr == open_attrs_.end()) continue;
      Guess(fmt::format("{} is taken for {} by its place", Label(*argument), (*attr)->name));
      GiveAttribute(*argument, **attr);
    }
  }

  // The file has no outputs. One with the name of an input is that input, and any other is taken to be like the first.
  void GuessOutputs() {
    for (const PortSpec& output : signature_.outputs) {
      if (output.presence == Presence::kOptional || FindNamed(draft_.outputs, output.name) != nullptr) continue;
      const DraftSlot* in_place = FindNamed(draft_.inputs, output.name);
      const DraftSlot* model = in_place != nullptr || signature_.inputs.empty()
                                   ? in_place
                                   : FindNamed(draft_.inputs, signature_.inputs[0].name);
      if (model == nullptr) continue;
      if (in_place == nullptr)
        Guess(fmt::format("there is no InferShape, so {} is given the shape of {}", output.name, model->name));
      draft_.outputs.push_back({.name = output.name, .tensors = model->tensors, .dtype_guessed = true});
    }
  }

  void RequireAllNeeded() const {
    std::vector<std::string> missing;
    for (const PortSpec* input : open_inputs_) {
      if (input->presence == Presence::kRequired) missing.push_back("the input " + input->name);
    }
    for (const AttrSpec* attr : open_attrs_) {
      if (!attr->default_value) missing.push_back("the attribute " + attr->name);
    }
    if (missing.empty()) return;
    throw InputError(fmt::format("no argument of {} stands for {} of {}; the function works that out itself", function_,
                                 fmt::join(missing, " or "), signature_.type));
  }

  const OpSignature& signature_;
  const std::string function_;
  const bool is_namesake_;  ///< Whether the function is named after the operator.
  Arguments open_arguments_;
  std::vector<const PortSpec*> open_inputs_;
  std::vector<const AttrSpec*> open_attrs_;
  Draft draft_;
};

}  // namespace

Draft DraftOfApiCall(const ApiCall& call, const OpSignature& signature) {
  return ArgumentMatcher(call, signature).Match();
}

}  // namespace tilecheck
