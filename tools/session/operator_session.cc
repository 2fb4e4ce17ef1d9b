#include "tools/session/operator_session.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

#include "harness/files/text_file.h"
#include "harness/kernel/kernel_scan.h"
#include "harness/model/binary_codec.h"
#include "harness/model/bind.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "harness/profiles/load_profile.h"
#include "tools/builder/source_tree.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> FilesIn(const fs::path& folder, std::string_view ending) {
  std::vector<fs::path> files;
  if (!fs::is_directory(folder)) return files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (entry.is_regular_file() && name.ends_with(ending) && name != "tilecheck.json" && !name.starts_with('.'))
      files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

const std::string* FindType(const std::vector<std::string>& types, const std::string& wanted) {
  auto found = std::ranges::find(types, wanted);
  if (found == types.end()) found = std::ranges::find(types, FoldName(wanted), FoldName);
  return found == types.end() ? nullptr : &*found;
}

}  // namespace

OperatorSession::OperatorSession(const fs::path& folder, const SessionOptions& options, const fs::path& project_folder)
    : options_(options),
      folder_(InspectOperator(folder)),
      project_(LoadProject(project_folder.empty() ? folder_.path : project_folder)),
      op_type_(options.op_type) {
  for (const std::string& tree : options.with) {
    if (!fs::is_directory(tree)) throw InputError(fmt::format("--with {}: not a folder", tree));
    with_.push_back(fs::canonical(tree));
  }
  for (const fs::path& tree : project_.with) {
    if (std::ranges::find(with_, fs::canonical(tree)) == with_.end()) with_.push_back(fs::canonical(tree));
  }
  for (const std::string& file : options.properties) {
    if (!fs::is_regular_file(file)) throw InputError(fmt::format("--properties {}: not a file", file));
    property_files_.push_back(fs::canonical(file));
  }
  for (const fs::path& home : {folder_.path, folder_.path / "tests" / "tilecheck"}) {
    if (options.properties.empty())
      std::ranges::copy(FilesIn(home, "properties.cpp"), std::back_inserter(property_files_));
  }
  if (options.timeout_seconds <= 0 || options.timeout_seconds > 86400)
    throw InputError("--timeout: expected more than 0 seconds and at most a day");
  if (options.memory_mib < 128) throw InputError("--memory: expected at least 128 MiB");
  if (!options.profile.empty()) Load(options.profile);
}

Builder& OperatorSession::SharedBuilder() {
  // A builder indexes whole repositories, so every operator of a run with the same settings uses the same one.
  static std::mutex mutex;
  static std::map<std::pair<std::vector<fs::path>, std::vector<std::string>>, Builder> builders;
  const std::lock_guard lock(mutex);
  const BuildSettings settings{.with = with_,
                               .flags = project_.flags,
                               .jobs = static_cast<unsigned>(options_.jobs),
                               .progress = [](const std::string& line) { fmt::print(stderr, "{}\n", line); }};
  return builders.try_emplace({with_, project_.flags}, settings).first->second;
}

std::string OperatorSession::OpType() const {
  if (op_type_.empty()) return folder_.op_types.empty() ? "" : folder_.op_types[0];
  const std::string* known = FindType(folder_.op_types, op_type_);
  return known != nullptr ? *known : op_type_;
}

void OperatorSession::AdoptOpType(const CaseFile& file) {
  if (file.op.empty()) return;
  if (!folder_.op_types.empty() && FindType(folder_.op_types, file.op) == nullptr && options_.op_type.empty()) {
    throw InputError(fmt::format("{}: op: {} in {}", file.path.string(),
                                 UnknownName("operator", file.op, folder_.op_types), folder_.path.string()));
  }
  if (options_.op_type.empty()) op_type_ = file.op;
}

PlatformProfile OperatorSession::Load(const std::string& spec, const fs::path& folder, const CaseFile* file) const {
  ProfileScope scope{.folder = folder, .default_family = folder_.families.empty() ? "" : folder_.families[0]};
  if (file != nullptr) scope.defined = file->profiles;
  return LoadProfile(spec, scope);
}

std::vector<PlatformProfile> OperatorSession::AllProfiles() const {
  if (!options_.profile.empty()) return {Load(options_.profile)};
  std::vector<PlatformProfile> profiles;
  for (const std::string& spec : project_.profiles) {
    PlatformProfile profile = Load(spec, project_.file.parent_path());
    if (folder_.families.empty() || std::ranges::count(folder_.families, profile.Family()) != 0)
      profiles.push_back(std::move(profile));
  }
  if (!profiles.empty()) return profiles;
  for (const std::string& family : folder_.families) {
    auto chip = FindBuiltinProfile(family);
    if (chip && FindNamed(profiles, chip->name) == nullptr) profiles.push_back(std::move(*chip));
  }
  if (!profiles.empty()) return profiles;
  if (folder_.families.empty()) return {BuiltinChips()[0]};
  throw InputError(fmt::format("{}: no built-in profile is for {}; give the chip's INI file with --profile",
                               folder_.path.string(), fmt::join(folder_.families, " or ")));
}

PlatformProfile OperatorSession::DefaultProfile() const { return AllProfiles()[0]; }

Limits OperatorSession::WorkerLimits() const {
  std::vector<fs::path> libraries = with_;
  std::erase_if(libraries, [&](const fs::path& tree) { return IsUnder(folder_.path, tree); });
  return {.time_per_call = std::chrono::milliseconds(std::llround(options_.timeout_seconds * 1000)),
          .memory_mib = options_.memory_mib,
          .show_output = options_.show_output,
          .libraries = std::move(libraries)};
}

OpSignature OperatorSession::SignatureIn(Worker& worker, const PlatformProfile& profile,
                                         const BuiltOperator& built) const {
  std::vector<OpSignature> signatures = worker.Describe(profile.Family());
  std::vector<std::string> types;
  types.reserve(signatures.size());
  for (const OpSignature& signature : signatures) types.push_back(signature.type);
  const std::string* type = OpType().empty() && types.size() == 1 ? types.data() : FindType(types, OpType());
  if (type == nullptr && !op_type_.empty())
    throw InputError(fmt::format("{}: {}", folder_.path.string(), UnknownName("operator", op_type_, types)));
  if (type == nullptr || !signatures[static_cast<size_t>(type - types.data())].has_tiling) {
    throw BuildError(
        "no tiling function",
        fmt::format("{}: the {} sources built for {} register no tiling function for {}; try another --profile",
                    folder_.path.string(), built.tiling_sources.size(), profile.name, OpType()));
  }
  return std::move(signatures[static_cast<size_t>(type - types.data())]);
}

Instance& OperatorSession::Open(const PlatformProfile& profile, Flavour flavour) {
  const std::string key = Encode(flavour) + Encode(profile) + OpType();
  auto found = instances_.find(key);
  if (found == instances_.end()) {
    BuiltOperator built = SharedBuilder().Build(
        {.folder = folder_.path,
         .profile = profile,
         .flavour = flavour,
         .extra_sources = flavour == Flavour::kSanitized ? property_files_ : std::vector<fs::path>{}});
    std::shared_ptr<Worker>& worker = workers_[built.program];
    if (!worker) {
      for (const std::string& note : built.notes) fmt::print(stderr, "note: {}\n", note);
      worker = std::make_shared<Worker>(built.program, WorkerLimits());
    }
    OpSignature signature = SignatureIn(*worker, profile, built);
    signature.calls = built.CallsOf(signature.type);
    Target target{
        signature.type, profile, ScanKernel(folder_.path, signature, profile), log_level, WorkerLimits().time_per_call,
        signature.calls};
    found = instances_
                .emplace(key, Instance{profile, std::move(built), std::move(signature), worker, "", std::move(target)})
                .first;
  }
  Instance& instance = found->second;
  if (selected_ != &instance) instance.why_keys_unknown = instance.worker->Select(instance.target);
  selected_ = &instance;
  return instance;
}

std::vector<fs::path> OperatorSession::OwnCaseFiles() const {
  std::vector<fs::path> files = FilesIn(folder_.path, "cases.json");
  std::ranges::copy(FilesIn(folder_.path / "tests" / "tilecheck", ".json"), std::back_inserter(files));
  // The project's folder may hold the cases of every operator.
  for (const fs::path& path : FilesIn(project_.cases, ".json")) {
    const std::string op = ReadCaseFile(path).op;
    const bool ours = op.empty() || FindType(folder_.op_types, op) != nullptr;
    if (ours && std::ranges::find(files, path) == files.end()) files.push_back(path);
  }
  return files;
}

std::vector<CaseFile> OperatorSession::ReadCases(const std::vector<std::string>& files_or_folders) const {
  std::vector<fs::path> paths = files_or_folders.empty() ? OwnCaseFiles() : std::vector<fs::path>{};
  for (const std::string& given : files_or_folders) {
    if (!fs::is_directory(given)) {
      paths.emplace_back(given);
      continue;
    }
    std::set<fs::path> found;
    for (const auto& entry : fs::recursive_directory_iterator(given)) {
      if (entry.is_regular_file() && entry.path().extension() == ".json") found.insert(entry.path());
    }
    if (found.empty()) throw InputError(given + ": the folder holds no case file");
    paths.insert(paths.end(), found.begin(), found.end());
  }
  if (paths.empty())
    throw InputError(folder_.path.string() + " has no cases.json; write one with `tilecheck init`, or give --cases");
  std::vector<CaseFile> files;
  files.reserve(paths.size());
  for (const fs::path& path : paths) files.push_back(ReadCaseFile(path));
  if (std::ranges::all_of(files, [](const CaseFile& file) { return file.cases.empty(); }))
    throw InputError(paths[0].string() + ": cases: the list is empty");
  return files;
}

fs::path OperatorSession::NewCaseFile() const {
  return project_.cases.empty() ? folder_.path / "cases.json" : project_.cases / (SafeFileName(OpType()) + ".json");
}

fs::path OperatorSession::GoldenFolder(const fs::path& given, const fs::path& case_file) const {
  if (!given.empty()) return given;
  return project_.golden.empty() ? case_file.parent_path() / "golden" : project_.golden;
}

FindingFile OperatorSession::Package(const PlatformProfile& profile, Reproducer reproducer) const {
  return {OpType(), folder_.path,          with_,
          profile,  std::move(reproducer), options_.properties.empty() ? std::vector<fs::path>{} : property_files_};
}

std::vector<PlannedCase> OperatorSession::Plan(const CaseFile& file, Flavour flavour) {
  AdoptOpType(file);
  // Every profile is loaded before anything is built, so that a typing error shows at once.
  std::map<std::string, PlatformProfile> profiles;
  for (const Case& test_case : file.cases) {
    if (profiles.contains(test_case.profile)) continue;
    if (test_case.profile.empty()) {
      profiles[""] = DefaultProfile();
      continue;
    }
    try {
      profiles[test_case.profile] = Load(test_case.profile, file.path.parent_path(), &file);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: profile: {}", CaseContext(file.path, test_case.name), error.what()));
    }
    if (!options_.profile.empty()) profiles[test_case.profile] = DefaultProfile();
  }
  std::map<std::string, std::pair<const OpSignature*, std::shared_ptr<const PlatformProfile>>> opened;
  for (const auto& [spec, profile] : profiles)
    opened[spec] = {&Open(profile, flavour).signature, std::make_shared<PlatformProfile>(profile)};
  std::vector<PlannedCase> planned;
  planned.reserve(file.cases.size());
  for (const Case& test_case : file.cases) {
    try {
      const auto& [signature, profile] = opened[test_case.profile];
      planned.push_back({Bind(test_case, *signature), profile, file.path});
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", CaseContext(file.path, test_case.name), error.what()));
    }
  }
  return planned;
}

Outcome OperatorSession::Run(const PlannedCase& planned) {
  Outcome outcome = Open(*planned.profile).worker->Run(planned.bound);
  RequireComplete(planned, outcome);
  return outcome;
}

void RequireComplete(const PlannedCase& planned, const Outcome& outcome) {
  if (!outcome.incomplete.empty())
    throw InputError(fmt::format("{}: {}", CaseContext(planned.file, planned.bound.name), outcome.incomplete));
}

}  // namespace tilecheck
