#include "fuzzers/triage/likelier.h"

#include <algorithm>

#include "fuzzers/generation/number_lists.h"
#include "fuzzers/generation/restore.h"
#include "harness/contract/relations/odd_size.h"
#include "harness/verdict/judge.h"

namespace tilecheck {
namespace {

// A case may have several oddities, and mending one leaves it no likelier until the last is gone.
constexpr int kMaxOddities = 6;

// Every dim and attribute that equals `from` becomes `to`, so that tensors which matched still do.
std::optional<Case> Replaced(Case bound_case, int64_t from, int64_t to, bool only_last_dims) {
  std::vector<NumberList> lists = NumberListsOf(bound_case);
  for (NumberList& list : lists) {
    if (!list.IsShape() && (only_last_dims || from <= 1)) continue;
    for (size_t i = 0; i < list.values.size(); ++i) {
      if (list.values[i] == from && (!only_last_dims || i + 1 == list.values.size())) list.Set(i, to);
    }
  }
  return StoreNumberLists(lists, bound_case) ? std::optional(std::move(bound_case)) : std::nullopt;
}

std::optional<Case> WithScalarsAsRows(Case bound_case, const Dims& shape) {
  std::vector<NumberList> lists = NumberListsOf(bound_case);
  for (NumberList& list : lists) {
    const bool is_constant = list.kind == ListKind::kShape && bound_case.inputs[list.owner].tensors[list.item].value;
    if (!list.IsShape() || !list.values.empty() || is_constant) continue;
    list.values = shape;
    list.changed = true;
  }
  return StoreNumberLists(lists, bound_case) ? std::optional(std::move(bound_case)) : std::nullopt;
}

// Cases without the first oddity of this one.
std::vector<Case> WithoutFirstOddity(const Case& bound_case, const GeneratorHints& hints) {
  std::vector<Case> cases;
  const auto add = [&](std::optional<Case> changed) {
    if (changed && RestoreRelations(hints.relations, *changed) &&
        hints.relations.contract.FitSimply(*changed, &bound_case) && *changed != bound_case)
      cases.push_back(std::move(*changed));
  };
  add(bound_case);
  std::optional<OddSize> odd = FindExtremeSize(hints.relations, bound_case, {});
  if (!odd) odd = FindOddWidth(hints.relations, bound_case);
  if (!odd) return cases;
  const Dims hidden = hints.model.value_or(CommonModelSizes()).Of(SizeRole::kHidden);
  for (const int64_t size : {hidden.empty() ? 4096 : hidden[0], int64_t{128}, int64_t{16}, kMaxTokens, int64_t{1}}) {
    if (odd->why == OddSize::Why::kScalar) add(WithScalarsAsRows(bound_case, size == 1 ? Dims{1, 128} : Dims{size}));
    if (odd->why == OddSize::Why::kWidth) add(Replaced(bound_case, odd->value, size, true));
    add(Replaced(bound_case, odd->value, size, false));
  }
  return cases;
}

}  // namespace

FaultyCase FindLikelierCase(FaultyCase start, const OpSignature& signature, const PlatformProfile& profile,
                            const GeneratorHints& hints, const ShowFault& show, size_t max_runs) {
  FaultyCase best = std::move(start);
  const auto done = [&] {
    return max_runs == 0 ||
           (best.finding.judgement.verdict == Verdict::kBug && best.finding.reach.likelihood == Likelihood::kTypical);
  };
  const auto try_case = [&](const Case& candidate) {
    --max_runs;
    std::optional<Finding> finding = show(candidate);
    if (finding && Outranks(*finding, best.finding)) best = {candidate, *finding};
    return finding;
  };

  Case current = best.test_case;
  current.real_call = false;
  current.generated = true;
  for (int mended = 0; mended < kMaxOddities && !done(); ++mended) {
    const std::vector<Case> candidates = WithoutFirstOddity(current, hints);
    const auto kept = std::ranges::find_if(candidates, [&](const Case& it) { return !done() && try_case(it); });
    if (kept == candidates.end()) break;
    current = *kept;
  }

  if (done()) return best;
  Generator generator(signature, profile, 1, hints);
  generator.AddAccepted(current, Likelihood::kTypical);
  while (!done()) {
    const Finding before = best.finding;
    const std::optional<Finding> finding = try_case(generator.Next());
    const Outcome verdict{.status = finding ? Status::kAccepted : Status::kRejected};
    generator.Observe(verdict, {.is_new = finding && Outranks(*finding, before)});
  }
  return best;
}

}  // namespace tilecheck
