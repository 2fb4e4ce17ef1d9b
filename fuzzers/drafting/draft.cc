#include "fuzzers/drafting/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "fuzzers/drafting/drafted_shapes.h"
#include "fuzzers/generation/restore.h"
#include "fuzzers/generation/shrink.h"
#include "harness/contract/contract_text.h"
#include "harness/contract/input_values.h"
#include "harness/files/tensor_json.h"

namespace tilecheck {
namespace {

// An attribute with more accepted values than this is taken to have no list of choices.
constexpr size_t kMostDraftedChoices = 8;
// A size that is accepted at this value is taken to have no limit.
constexpr int64_t kFarSize = int64_t{1} << 24;

template <class Change>
bool IsAlwaysRefusedWith(const DraftSources& sources, Change change) {
  constexpr size_t kCallsTried = 4;
  const size_t count = std::min(sources.accepted.size(), kCallsTried);
  for (size_t i = 0; i < count; ++i) {
    Case changed = sources.accepted[i * sources.accepted.size() / count];
    change(changed);
    if (sources.is_accepted(changed)) return false;
  }
  return count != 0;
}

// A string or a flag has choices if the operator refuses a value that no accepted call has.
void DraftChoices(const DraftSources& sources, Json& form) {
  for (size_t i = 0; i < sources.signature.attrs.size(); ++i) {
    const AttrSpec& spec = sources.signature.attrs[i];
    if (spec.type != AttrType::kString && spec.type != AttrType::kBool) continue;
    std::set<Json> values;
    for (const Case& call : sources.accepted) values.insert(AttrToJson(call.attrs[i].value));
    const bool is_flag = spec.type == AttrType::kBool;
    if (values.empty() || values.size() > (is_flag ? 1 : kMostDraftedChoices)) continue;
    const AttrValue other = is_flag ? AttrValue(!values.begin()->get<bool>()) : AttrValue(std::string("no such word"));
    if (IsAlwaysRefusedWith(sources, [&](Case& call) { call.attrs[i].value = other; }))
      form["attrs"][spec.name] = values;
  }
}

void DraftPresence(const DraftSources& sources, Json& form) {
  for (size_t i = 0; i < sources.signature.inputs.size(); ++i) {
    const auto lacks_it = [&](const Case& call) { return call.inputs[i].tensors.empty(); };
    if (sources.signature.inputs[i].presence != Presence::kOptional) continue;
    if (std::ranges::none_of(sources.accepted, lacks_it) &&
        IsAlwaysRefusedWith(sources, [&](Case& call) { call.inputs[i].tensors.clear(); })) {
      form["inputs"][sources.signature.inputs[i].name]["present"] = true;
    }
  }
}

// Whether every given call that spells out this input cuts the first dim of the other into pieces of this kind.
bool CutsFirstDim(const DraftSources& sources, size_t input, Fill::Kind kind, size_t other) {
  bool is_shown = false;
  for (const Case& call : sources.given) {
    const std::vector<Tensor>& pieces = call.inputs[input].tensors;
    const std::optional<int64_t> total = ValueOf({Term::Owner::kInput, static_cast<uint32_t>(other)}, call);
    if (pieces.empty() || !contracts::SpelledOutCount(pieces[0]) || IsFloating(pieces[0].dtype)) continue;
    const auto extent = contracts::ExtentOfContents(pieces[0], kind);
    if (!extent || extent->high != total) return false;
    // A list that starts with the dim may be a shape, and one of few small numbers fits by chance.
    is_shown |= IntegersOf(pieces[0]).size() > 2 && IntegersOf(pieces[0])[0] != total && *total > 8;
  }
  return is_shown;
}

void DraftValues(const DraftSources& sources, Json& form) {
  using enum Fill::Kind;
  const std::vector<PortSpec>& inputs = sources.signature.inputs;
  for (size_t input = 0; input < inputs.size(); ++input) {
    for (const auto& [key, kind] : {std::pair("counts", kCounts), {"ends", kEnds}, {"offsets", kOffsets}}) {
      for (size_t other = inputs.size(); other-- > 0;) {
        if (other == input || !CutsFirstDim(sources, input, kind, other)) continue;
        form["inputs"][inputs[input].name]["values"] = {{key, inputs[other].name + ".shape[0]"}};
      }
    }
  }
}

// The greatest value that the operator accepts for a size of this call, found by halving. Nothing if it has no limit.
std::optional<int64_t> GreatestAccepted(const DraftSources& sources, const BoundContract& contract, const Term& place,
                                        const Case& call) {
  // The contract rounds a value up to one that it allows.
  const auto accepted_at = [&](int64_t value) -> std::optional<int64_t> {
    Case changed = call;
    const bool fits = SetValue(place, value, changed) && contract.FitSimply(changed, &call);
    return fits && ValueOf(place, changed) >= value && sources.is_accepted(changed) ? ValueOf(place, changed)
                                                                                    : std::nullopt;
  };
  int64_t accepted = *ValueOf(place, call);
  if (accepted < 1 || accepted_at(kFarSize)) return std::nullopt;
  for (int64_t refused = kFarSize; refused - accepted > 1;) {
    const int64_t middle = accepted + (refused - accepted) / 2;
    const std::optional<int64_t> reached = accepted_at(middle);
    reached ? accepted = *reached : refused = middle;
  }
  return accepted;
}

// A limit that differs from call to call comes of several sizes together, and one that a known call exceeds is none.
void DraftLimits(const DraftSources& sources, const BoundContract& contract, DraftedShapes& draft) {
  std::vector<Case> calls;
  std::ranges::copy_if(sources.accepted, std::back_inserter(calls),
                       [&](const Case& it) { return contract.Match(it).IsInside(); });
  std::ranges::sort(calls, {}, Complexity);
  for (const auto& [name, place] : draft.unlimited) {
    std::vector<const Case*> usable;
    for (const Case& call : calls) {
      if (ValueOf(place, call)) usable.push_back(&call);
    }
    if (usable.size() < 2) continue;
    const std::optional<int64_t> limit = GreatestAccepted(sources, contract, place, *usable.front());
    const auto exceeds = [&](const Case& call) { return ValueOf(place, call) > limit; };
    if (!limit || std::ranges::any_of(sources.accepted, exceeds)) continue;
    if (limit != GreatestAccepted(sources, contract, place, *usable[usable.size() / 2])) continue;
    draft.form[place.owner == Term::Owner::kAttribute ? "attrs" : "sizes"][name]["max"] = *limit;
  }
}

Contract AsDraft(const Json& form, const std::string& op, const std::string& file) {
  Json filled = Json::object();
  for (const auto& [key, value] : form.items()) {
    if (!value.empty()) filled[key] = value;
  }
  const Json document = {{"version", kContractVersion}, {"op", op}, {"draft", true}, {"calls", Json::array({filled})}};
  return ParseContract(FormatContract(document), file);
}

}  // namespace

Contract DraftContract(const DraftSources& sources, const std::string& file) {
  DraftedShapes draft = DraftShapes(sources);
  DraftChoices(sources, draft.form);
  DraftPresence(sources, draft.form);
  const std::string& op = sources.signature.type;
  DraftLimits(sources, {AsDraft(draft.form, op, file), sources.signature, sources.profile}, draft);
  DraftValues(sources, draft.form);
  return AsDraft(draft.form, op, file);
}

}  // namespace tilecheck
