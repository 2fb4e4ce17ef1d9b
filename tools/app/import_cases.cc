#include "tools/app/import_cases.h"

#include <fmt/format.h>

#include "harness/files/folder_lock.h"
#include "harness/files/text_file.h"
#include "harness/model/bind.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

// Tables lie in a folder named after their architecture: arch35 is for the chips whose NpuArch is 35xx.
PlatformProfile ProfileFor(const fs::path& file, const TestSubject& op) {
  const std::string folder = fs::absolute(file).parent_path().filename();
  for (const PlatformProfile& profile : op.Chips().chips) {
    if (folder == fmt::format("arch{}", profile.NpuArch() / 100)) return profile;
  }
  return op.DefaultChip();
}

// Only the OpDef and InferShape are built, so an operator whose tiling needs an SDK imports without one.
OpSignature SignatureOf(TestSubject& op, const PlatformProfile& profile) {
  const BuiltOperator built =
      op.ItsBackend().BuilderFor(op.Files().HowToBuild()).BuildSignature(op.Folder().path, profile, op.Type());
  for (const std::string& note : built.notes) op.ItsBackend().Tell("note: " + note);
  const std::vector<OpSignature> signatures = Worker(built.program, {}).Describe(profile.Family());
  std::vector<std::string> types;
  for (const OpSignature& signature : signatures) {
    if (FoldName(signature.type) == FoldName(op.Type())) return signature;
    types.push_back(signature.type);
  }
  if (signatures.empty())
    throw InputError(op.Folder().path.string() +
                     " has no OpDef; give --op the folder of the operator that the cases are for");
  if (op.Type().empty() && signatures.size() == 1) return signatures[0];
  throw InputError(fmt::format("{}: {}", op.Folder().path.string(), UnknownName("operator", op.Type(), types)));
}

void SaveImported(const CaseFile& cases, const ImportRequest& request) {
  {
    const FolderLock lock(fs::path(request.out).parent_path(), FolderLock::Use::kUsersFiles);
    const std::string text = FormatCaseFile(cases);
    const std::string before = fs::is_regular_file(request.out) ? ReadFile(request.out) : "";
    if (request.overwrite || before.empty() || before == text) return WriteFileAtomically(request.out, text);
  }
  try {
    AppendCases(request.out, cases);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}; give another --out, or --overwrite to replace the file", error.what()));
  }
}

void PlanBlockDim(const Instance& instance, const Case& recorded, BlockDimComparison& comparison) {
  try {
    const Outcome outcome = instance.worker->RunWarm(Bind(recorded, instance.signature), Depth::kQuick);
    if (outcome.Accepted()) comparison.ours = outcome.plan.block_dim;
    const std::string reason = outcome.Reason() + outcome.incomplete;
    if (!outcome.Accepted())
      comparison.why_none = "the case is " + ToString(outcome.status) + (reason.empty() ? "" : ": " + reason);
  } catch (const InputError& error) {
    comparison.why_none = error.what();
  }
}

// The cases are saved by now, so tiling that does not build costs only the comparison.
std::vector<BlockDimComparison> CompareBlockDims(TestSubject& op, const PlatformProfile& profile,
                                                 const Imported& imported) {
  std::vector<BlockDimComparison> comparisons;
  std::string why_unbuilt;
  const Instance* instance = nullptr;
  for (size_t i = 0; imported.launches && i < imported.cases.size(); ++i) {
    if (imported.launches->block_dims[i].empty()) continue;
    try {
      if (comparisons.empty()) instance = &op.Open(profile);
    } catch (const BuildError& error) {
      why_unbuilt = "tiling does not build: " + error.Cause();
    }
    comparisons.push_back(
        {.name = imported.cases[i].name, .recorded = imported.launches->block_dims[i], .why_none = why_unbuilt});
    if (instance != nullptr) PlanBlockDim(*instance, imported.cases[i], comparisons.back());
  }
  return comparisons;
}

}  // namespace

ImportResult ImportCases(TestSubject& op, const ImportRequest& request) {
  if (!fs::is_regular_file(request.file)) throw InputError(request.file + ": no such file");
  if (fs::exists(request.out) && fs::equivalent(request.file, request.out))
    throw InputError("--out: is the file to import");
  const PlatformProfile profile = ProfileFor(request.file, op);
  const OpSignature signature = SignatureOf(op, profile);
  const BoundContract contract(op.Files().ContractFor(signature.type), signature, profile);
  Imported imported = ImportFile(request.file, signature, profile.Family(), contract);
  CaseFile cases{.op = signature.type, .cases = imported.cases};
  if (!op.Spec().profile.empty() || profile != op.DefaultChip()) {
    for (Case& test_case : cases.cases) test_case.profile = profile.name;
    if (FindBuiltinProfile(profile.name) != profile) cases.profiles[profile.name] = profile;
  }
  if (!cases.cases.empty()) SaveImported(cases, request);
  std::vector<BlockDimComparison> block_dims = CompareBlockDims(op, profile, imported);
  return {signature.type, profile.name, std::move(imported), std::move(block_dims)};
}

}  // namespace tilecheck
