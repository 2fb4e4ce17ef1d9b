#include "tools/app/init.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "fuzzers/generation/shrink.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/files/json.h"
#include "harness/files/text_file.h"
#include "harness/model/names.h"
#include "harness/profiles/load_profile.h"
#include "tools/app/search.h"
#include "tools/build/host/adapter_draft.h"
#include "tools/build/host/direct_operators.h"
#include "tools/build/host/operator_layout.h"

namespace tilecheck {
namespace {

bool MakesAGoodGolden(const Outcome& outcome) {
  return outcome.Accepted() && outcome.input_class != InputClass::kOutOfContract &&
         std::ranges::none_of(outcome.findings, &Finding::Gates);
}

// For each key, the simplest of the likeliest cases.
std::map<uint64_t, Case> CasePerKey(const Instance& instance, const ChipSearch& search) {
  using Oddness = std::pair<Likelihood, InputClass>;
  // The key and the oddness of a case that makes a good golden.
  const auto judge = [&](const Case& candidate) -> std::optional<std::pair<uint64_t, Oddness>> {
    Outcome outcome = instance.worker->RunWarm(candidate, Depth::kQuick);
    Rate(search.relations, candidate, outcome);
    if (!MakesAGoodGolden(outcome)) return std::nullopt;
    return std::pair(outcome.plan.tiling_key, Oddness(outcome.likelihood, outcome.input_class));
  };
  std::map<uint64_t, std::pair<Oddness, Case>> best;
  for (const Case& candidate : search.corpus) {
    const auto verdict = judge(candidate);
    if (!verdict) continue;
    auto& [oddness, chosen] = best.try_emplace(verdict->first, verdict->second, candidate).first->second;
    if (std::pair(verdict->second, Complexity(candidate)) < std::pair(oddness, Complexity(chosen)))
      std::tie(oddness, chosen) = std::tie(verdict->second, candidate);
  }
  std::map<uint64_t, Case> cases;
  for (const auto& entry : best) {
    const auto& [oddness, chosen] = entry.second;
    // A typical case keeps its sizes, since the plans that models get are the ones to watch.
    cases[entry.first] =
        oddness.first == Likelihood::kTypical ? chosen : Shrink(chosen, instance.signature, [&](const Case& smaller) {
          const auto verdict = judge(smaller);
          return verdict && verdict->first == entry.first && verdict->second <= entry.second.first;
        });
  }
  return cases;
}

// Leaves out what binding would fill in again, so that the file reads as a person would write it.
Case Unbound(Case bound, const OpSignature& signature) {
  std::erase_if(bound.attrs, [&](const Attribute& attr) {
    const AttrSpec* spec = FindNamed(signature.attrs, attr.name);
    return spec != nullptr && spec->default_value == attr.value;
  });
  const auto implied = [](const Port& port) {
    return !port.is_list && port.tensors == std::vector{Tensor{.infer_shape = true}};
  };
  if (std::ranges::all_of(bound.outputs, implied)) bound.outputs.clear();
  return bound;
}

std::string PropertyFile(const OpSignature& signature, const Outcome& example) {
  std::vector<std::string> fields = NamesOf(example.plan.layout);
  fields.resize(std::min<size_t>(fields.size(), 40));
  return fmt::format(
      R"(// Rules that every plan of {0} must keep. `tilecheck check` and `tilecheck fuzz` try them on generated cases.
// Fields of the tiling data: {1}
#include <tilecheck/property.h>

using namespace tilecheck;

TILECHECK_PROPERTY(BucketCornersTile) {{ ExpectBucketCornersTile(call); }}

// Put in the names of your fields, and take the comment marks off what applies.
// TILECHECK_PROPERTY(SplitIsExact) {{ ExpectSplit(call, call.Elements("{2}"), call["per_core"], call["last_core"]); }}
// TILECHECK_PROPERTY(BuffersFit) {{ ExpectFitsUb(call, 2 * call["tile"] * call.ElementBytes("{2}")); }}
// TILECHECK_ACCEPTS(Matrices, Domain().Input("{2}", {{Between(1, 4096), Between(1, 4096)}}));
)",
      signature.type, fmt::join(fields, ", "), signature.inputs.empty() ? "x" : signature.inputs[0].name);
}

}  // namespace

std::optional<FirstAdapter> WriteFirstAdapter(const std::filesystem::path& folder, const std::filesystem::path& out) {
  OperatorFolder op{.path = CanonicalFolder(folder)};
  SourceLibrary library;
  // A registration may hide in a header's macro, or lie in a folder of op_host.
  for (const auto& [name, namesakes] : library.Tree(op.path).by_name) {
    for (const std::filesystem::path& file : namesakes) {
      const SourceFile& text = library.File(file);
      if (!text.Registrations().empty() || text.Mentions("OP_ADD") || text.Mentions("IMPL_OP_OPTILING"))
        return std::nullopt;
    }
  }
  op.direct = FindDirectOperators(op.path, FindRoot(op.path), library);
  if (op.IsProgram()) {
    throw InputError(
        fmt::format("{0} is a program with sizes of its own, so there is nothing to adapt and no case to write; "
                    "test it as it is with `tilecheck run {0}`",
                    folder.string()));
  }
  if (!op.direct.empty()) return std::nullopt;
  const std::filesystem::path home = out.empty() ? folder : out;
  const std::filesystem::path file = home / "adapter.cpp";
  if (std::filesystem::exists(file))
    throw InputError(file.string() + " exists already; choose another folder with --out");
  const AdapterDraft draft = DraftAdapter(op, home);
  WriteFileAtomically(file, draft.text);
  return FirstAdapter{file, draft.function, draft.is_complete};
}

FirstFiles WriteFirstFiles(TestSubject& op, const std::filesystem::path& out, std::chrono::duration<double> time) {
  if (time.count() <= 0) throw InputError("--time: expected more than 0 seconds");
  const std::filesystem::path home = out.empty() ? op.Folder().path : out;
  CaseFile file{.path = out.empty() ? op.Files().NewCaseFile() : home / "cases.json"};
  if (std::filesystem::exists(file.path))
    throw InputError(file.path.string() +
                     " exists already; extend it with `tilecheck add`, or choose another folder with --out");
  const Instance& instance = op.Open(op.DefaultChip());
  OperatorResult remarks;
  const ChipSearch search = SearchChip(
      op, instance.profile, {.seed = op.Spec().seed.value_or(1), .budget = {time}, .time_for_builds = {}}, remarks);
  const std::map<uint64_t, Case> by_key = CasePerKey(instance, search);
  if (by_key.empty())
    throw HarnessError(
        "the operator accepted no generated input; give more --time, or write a first case with `tilecheck add`");
  file.op = instance.signature.type;
  std::vector<uint64_t> keys;
  for (const auto& [key, bound] : by_key) {
    Case& written = file.cases.emplace_back(Unbound(bound, instance.signature));
    written.name = fmt::format("key_{}", key);
    written.profile = op.Spec().profile.empty() ? "" : instance.profile.name;
    keys.push_back(key);
  }
  if (!op.Spec().profile.empty()) KeepProfile(instance.profile, file);
  WriteFileAtomically(file.path, FormatCaseFile(file));
  const std::filesystem::path properties = home / "properties.cpp";
  const bool write_properties = op.Files().PropertyFiles().empty() && !std::filesystem::exists(properties);
  if (write_properties)
    WriteFileAtomically(properties, PropertyFile(instance.signature, instance.worker->Run(by_key.rbegin()->second)));
  const std::filesystem::path project =
      out.empty() && op.Files().Settings().file.empty() ? home / "tilecheck.json" : "";
  if (!project.empty()) WriteFileAtomically(project, FormatJson({{"version", kProjectFileVersion}, {"gate", "edge"}}));
  return {file.op, keys, file.path, write_properties ? properties : "", project};
}

}  // namespace tilecheck
