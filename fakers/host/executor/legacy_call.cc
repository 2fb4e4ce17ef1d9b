#include "fakers/host/executor/legacy_call.h"

#include "fakers/host/executor/input_class.h"
#include "fakers/host/legacy/case_operator.h"
#include "fakers/host/legacy/copy_results.h"
#include "fakers/host/legacy/parse_cache.h"

namespace tilecheck {

const LegacyFunctions::CompileInfo* LegacyCall::Parse(const Case& bound_case, Outcome& outcome) {
  const std::string json = bound_case.compile_info.empty() ? "{}" : bound_case.compile_info;
  const std::string& key = bound_case.compile_info_key;
  // The compiler derives the key from what it compiled, so a case that gives none shares with its like only.
  CachedCompileInfo& cached = LegacyParseCache(
      functions_.version, key.empty() ? fmt::format("{}\n{}\n{}", signature_.type, profile_.name, json) : key);
  if (cached.info == nullptr) {
    op_ = MakeOperator(signature_, bound_case, outcome.outputs, Scalars::kAsTheyAre);
    const bool parsed = watcher_.Call(Stage::kTilingParse, [&] {
      cached.info = functions_.parse(op_, json.c_str());
      return cached.info != nullptr ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
    });
    if (!parsed) return nullptr;
    cached.json = json;
  }
  if (cached.json != json) {
    outcome.findings.push_back(
        {.kind = FindingKind::kStateLeak,
         .severity = Severity::kWarning,
         .message = fmt::format("the compile info key \"{}\" stands for two JSON texts, and the first stays", key),
         .subject = "compile-info-key"});
  }
  return &cached.info;
}

void LegacyCall::Run(const Case& bound_case, uint64_t capacity, const RunOptions& options, Outcome& outcome) {
  for (size_t i = 0; i < signature_.inputs.size(); ++i) {
    for (const Tensor& tensor : bound_case.inputs[i].tensors) {
      if (signature_.inputs[i].NeedsValue() && !tensor.value)
        Breach(outcome, "{} needs a value", signature_.inputs[i].name);
    }
  }
  if (!functions_.plain_pointers) {
    outcome.findings.push_back({.kind = FindingKind::kNull,
                                .severity = Severity::kWarning,
                                .message = "the graph runtime dereferences null unless both legacy functions are plain "
                                           "function pointers of exactly the declared types",
                                .subject = "legacy-registration"});
  }
  const LegacyFunctions::CompileInfo* info = Parse(bound_case, outcome);
  if (info == nullptr) return;

  op_ = MakeOperator(signature_, bound_case, outcome.outputs, Scalars::kAsVectors);
  optiling::OpRunInfoV2& run_info = run_info_.emplace();
  const bool accepted = watcher_.Call(
      Stage::kTiling, [&] { return functions_.tiling(op_, *info, run_info) ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED; });
  if (!accepted) return;
  CopyResults(run_info, capacity, outcome);
  if (options.decode_fields) {
    outcome.plan.layout = LayOut(watcher_.Placements(), StartOf(run_info.GetAllTilingData()), outcome.plan.data.size());
  }
}

}  // namespace tilecheck
