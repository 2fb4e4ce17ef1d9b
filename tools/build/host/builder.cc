#include "tools/build/host/builder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/utsname.h>

#include <algorithm>
#include <optional>

#include "harness/files/text_file.h"
#include "harness/isolation/system_sources.h"
#include "tools/build/host/build_cache.h"
#include "tools/build/host/cache_record.h"
#include "tools/build/host/cache_use.h"
#include "tools/build/host/call_routes.h"
#include "tools/build/host/compiler_flags.h"
#include "tools/build/host/diagnosis.h"
#include "tools/build/host/direct_build.h"
#include "tools/build/host/foreign_sources.h"
#include "tools/build/host/manifest.h"
#include "tools/build/host/program_linker.h"
#include "tools/build/host/test_support.h"
#include "tools/build/host/tree_fingerprint.h"
#include "tools/build/host/unapplied_definitions.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

/// A program to build, whatever its kind.
struct ProgramPlan {
  OperatorFolder op;
  ProgramTarget target;
  std::vector<Source> sources;  ///< Those that are known without a search of the repository.
  Arguments identity;           ///< What tells it from other programs of the same operator and target.
  TestExecutor executor = TestExecutor::kRepository;
  std::vector<DirectOperator> direct{};  ///< Where the program starts, if it launches its kernels itself.
  /// Has the last word on the sources, once those from elsewhere in the repository have joined them.
  std::function<void(std::vector<Source>&)> finish = [](std::vector<Source>&) {};
  std::function<void()> side_job{};
};

void LeaveOut(const std::vector<Source>& others, ProgramPlan& plan) {
  std::erase_if(plan.sources,
                [&](const Source& source) { return std::ranges::count(others, source.path, &Source::path) != 0; });
  for (const Source& source : others) plan.identity.push_back("without " + source.path.string());
}

void RequireTiling(const std::vector<Source>& sources, const OperatorFolder& op, const PlatformProfile& profile) {
  if (std::ranges::count(sources, Role::kTiling, &Source::role) != 0) return;
  const bool other_chips = !op.families.empty() && std::ranges::count(op.families, profile.Family()) == 0;
  throw BuildError("no tiling function",
                   fmt::format("{}: no source holds a tiling function for {}{}", op.path.string(), profile.Family(),
                               other_chips ? fmt::format("; choose {} with --profile", fmt::join(op.families, " or "))
                                           : kRegistrationAdvice));
}

/// Tests find their data files by climbing from the program to the repository's root, so the program lies where the
/// repository's own build would put it, in a folder of links to the repository's.
void MirrorRepository(const fs::path& root, const fs::path& mirror, const fs::path& program) {
  RestoreFolder(program.parent_path());
  for (const fs::directory_entry& entry : fs::directory_iterator(root)) {
    std::error_code made_before;
    if (entry.is_directory()) fs::create_directory_symlink(entry.path(), mirror / entry.path().filename(), made_before);
  }
}

/// Tiling code loads the runtime and HCCL from the toolkit's folder by name. This makes such a folder beside the
/// program, in which each of them is our own library, and returns the links.
Paths LinkToolkit(const fs::path& program, const fs::path& runtime_library) {
  utsname machine{};
  uname(&machine);
  const fs::path toolkit = program.parent_path() / "toolkit";
  fs::remove_all(toolkit);
  Paths links;
  for (const fs::path& folder : {toolkit / "lib64", toolkit / fmt::format("{}-linux/lib64", machine.machine)}) {
    fs::create_directories(folder);
    for (const char* name : {"libruntime.so", "libascendcl.so", "libhccl.so", "libhcomm.so"}) {
      fs::create_symlink(runtime_library, links.emplace_back(folder / name));
    }
  }
  return links;
}

Paths Canonical(Paths folders) {
  for (fs::path& folder : folders) folder = fs::weakly_canonical(folder);
  return folders;
}

/// Writes the list by which the worker and the symbolizer know a system header, and returns its path. Debug
/// information names a folder as the compiler spells it, or with its dots taken out.
fs::path ListSystemFolders(const fs::path& program, const Paths& folders, const OperatorFolder& op) {
  std::string text;
  for (const fs::path& folder : folders) {
    // CPATH may name the operator's own repository.
    const fs::path real = fs::weakly_canonical(folder);
    if (IsUnder(op.path, real) || (IsUnder(real, op.root) && real.native().find("/include/c++") == std::string::npos))
      continue;
    text += fmt::format("{}\n{}\n{}\n", folder.string(), folder.lexically_normal().string(), real.string());
  }
  fs::path list = SystemSources::ListBeside(program);
  RestoreFile(list, text);
  return list;
}

}  // namespace

CallFacts BuiltOperator::CallsOf(const std::string& op_type, const std::vector<Route>& routes) const {
  const auto found = calls.find(op_type);
  CallFacts facts = found != calls.end() ? found->second : CallFacts{};
  if (routes.empty()) return facts;
  facts.routes = routes;
  facts.evidence.assign(routes.size(), "it was asked for");
  facts.chosen = true;
  return facts;
}

std::vector<std::string> BuiltOperator::FlagsOfKernel(const std::string& op_type,
                                                      const std::vector<std::string>& users_flags) const {
  const auto found = kernel_flags.find(op_type);
  KernelFlags project = found != kernel_flags.end() ? found->second : KernelFlags{};
  if (!project.why_unknown.empty()) throw BuildError(kUnappliedCommandCause, project.why_unknown);
  // The user overrules the project: the last definition of a macro wins, and the first folder with a header.
  Arguments flags;
  for (const fs::path& folder : IncludeFolders(users_flags)) flags.push_back("-I" + folder.string());
  Append(flags, project.flags);
  Append(flags, users_flags);
  return flags;
}

class Builder::State {
 public:
  explicit State(BuildSettings settings) : settings_(std::move(settings)), compiler_(settings_, library_) {
    for (fs::path& tree : settings_.with) {
      if (!fs::is_directory(tree)) throw InputError(fmt::format("--with {}: no such folder", tree.string()));
      tree = fs::canonical(tree);
    }
  }

  BuiltOperator BuildWorker(const BuildRequest& request) {
    const ProgramPlan plan = PlanFor(request.folder, {request.profile, request.flavour}, request.op_type);
    try {
      return BuildWorker(request, plan, SourcesOnlyForOthers(plan.sources, request.op_type, library_));
    } catch (const BuildError&) {
      // A source that names no operator may be another's too.
      const std::vector<Source> others = SourcesOfOtherOperators(plan.sources, request.op_type, library_);
      if (others.empty()) throw;
      return BuildWorker(request, plan, others);
    }
  }

  BuiltOperator BuildWorker(const BuildRequest& request, ProgramPlan plan, const std::vector<Source>& others) {
    plan.identity = {"worker"};
    plan.side_job = request.side_job;
    LeaveOut(others, plan);
    for (const fs::path& file : request.extra_sources) plan.identity.push_back(fs::canonical(file));
    plan.finish = [&](std::vector<Source>& sources) {
      RequireTiling(sources, plan.op, request.profile);
      for (const fs::path& file : request.extra_sources) {
        std::erase_if(sources, [&](const Source& source) { return fs::equivalent(source.path, file); });
        sources.push_back({fs::canonical(file), Role::kProperty});
      }
    };
    std::string property_headers;
    if (!request.extra_sources.empty()) property_headers = StoreOwnHeaders(cache_, OwnHeaders::kCannAndProperties);
    return Build(plan, property_headers);
  }

  BuiltOperator BuildTestProgram(const TestProgramRequest& request) {
    ProgramPlan plan = PlanFor(request.folder, {request.profile, request.flavour, ProgramTarget::Main::kTests});
    plan.sources.push_back({fs::canonical(request.test_file), Role::kTest});
    plan.executor = request.executor;
    plan.identity = {"tests", plan.sources.back().path, std::to_string(fmt::underlying(request.executor))};
    return Build(plan);
  }

  BuiltOperator BuildSignature(const fs::path& folder, const PlatformProfile& profile, const std::string& op_type) {
    ProgramPlan plan = PlanFor(folder, {profile}, op_type);
    plan.identity = {"signature"};
    LeaveOut(SourcesOnlyForOthers(plan.sources, op_type, library_), plan);
    plan.finish = [&](std::vector<Source>& sources) {
      std::erase_if(sources, [&](const Source& source) {
        const SourceFile& file = library_.File(source.path);
        return source.role == Role::kTiling && !source.is_viewed && !file.Has(Registers::kDefinition) &&
               !file.Has(Registers::kInference);
      });
    };
    return Build(plan);
  }

  void Survey(const fs::path& root) {
    OpenCache();
    if (!surveyed_.insert(root).second) return;
    Paths trees = settings_.with;
    trees.push_back(root);
    for (const fs::path& tree : trees) {
      for (const fs::path& source : library_.Tree(tree).sources) {
        if (IsHostSource(source, tree)) library_.Stamp(source);
      }
      const std::scoped_lock lock(mutex_);
      fingerprints_.emplace(tree, library_.Tree(tree).fingerprint);
    }
  }

 private:
  ProgramPlan PlanFor(const fs::path& folder, const ProgramTarget& target, const std::string& op_type = "") {
    ProgramPlan plan{InspectOperator(folder), target, {}, {}};
    OpenCache();
    plan.sources = OwnSources(plan.op.path, target.profile, library_);
    plan.direct = plan.op.direct;
    if (std::ranges::count(plan.direct, op_type, &DirectOperator::type) != 0) {
      std::erase_if(plan.direct, [&](const DirectOperator& other) { return other.type != op_type; });
    } else if (plan.op.IsProgram() && plan.direct.size() > 1) {
      throw InputError(fmt::format("{} holds the programs {}; choose one with --op-type", plan.op.path.string(),
                                   fmt::join(plan.op.op_types, ", ")));
    }
    std::erase_if(plan.sources, [&](const Source& source) {
      const SourceFile& file = library_.File(source.path);
      const bool launches = file.Has(Registers::kAdapter) && file.Mentions("TILECHECK_LAUNCH");
      if (launches) plan.direct.push_back({.file = source.path});
      return launches || !plan.op.direct.empty();
    });
    if (!plan.direct.empty() && (target.flavour == Flavour::kPlain || target.flavour == Flavour::kCoverage)) {
      throw BuildError(
          "launched directly",
          plan.op.path.string() +
              " launches its kernels itself, so g++ cannot build it for line coverage or for existing tests");
    }
    return plan;
  }

  /// `more_state` stands for any further input that is known before the build.
  BuiltOperator Build(const ProgramPlan& plan, const std::string& more_state = "") {
    const bool runs_tests = plan.target.main == ProgramTarget::Main::kTests;
    const fs::path folder = ProgramFolder(plan);
    const fs::path program = folder / (runs_tests ? "tree/build/tests/ut/op_host/tests" : "worker");
    const std::string state = HashOf({StateOfInputs(plan), more_state});
    UseCacheEntry(folder);
    const FolderLock lock(folder);
    if (auto built = ReadManifest(folder, state)) return *built;

    std::future<void> side_job = compiler_.StartBeside(plan.side_job);
    if (runs_tests) MirrorRepository(plan.op.root, folder / "tree", program);
    const Paths system_folders = SystemFolders(plan.target.flavour);
    SearchScope scope{cache_,
                      own_headers_,
                      plan.op.root,
                      settings_.with,
                      IncludeFolders(settings_.flags),
                      Canonical(system_folders),
                      plan.executor == TestExecutor::kDropIn,
                      runs_tests ? TestSupportFolders(plan.op, library_) : Paths{},
                      {plan.op, plan.target.profile.Family(),
                       runs_tests ? BuildPurpose::kTests : BuildPurpose::kProduct, settings_.compile_commands}};
    std::vector<Source> sources = plan.sources;
    std::optional<DirectBuild> direct;
    if (!plan.direct.empty()) {
      direct = PlanDirectBuild(plan.op, plan.direct, scope, library_);
      scope.view_flags = direct->view_flags;
    }
    std::ranges::copy(direct ? direct->sources : ForeignSources(plan.op, plan.target.profile, sources, library_),
                      std::back_inserter(sources));
    plan.finish(sources);
    const LinkedProgram linked =
        LinkProgram({plan.op, plan.target, scope, settings_.flags, compiler_, library_}, sources, program);
    if (!runs_tests) RequireKnownDefinitions(linked, scope.project);
    BuiltOperator built = Describe(plan.op, linked, program);
    built.state = state;
    if (direct) built.direct_kernels = std::move(direct->kernels);
    if (plan.op.IsProgram()) {
      built.notes.push_back(plan.op.path.filename().string() +
                            " is a program: it runs with its own sizes, up to where it first reads a kernel's result");
    }
    for (const std::string& type : runs_tests ? Arguments{} : plan.op.op_types) {
      built.calls[type] = FindCallFacts(plan.op, type, plan.target.profile, library_);
      built.kernel_flags[type] = KernelFlagsOf(plan.op, type, scope.project);
    }
    Stamps stamps = StampsOf(linked, program);
    const fs::path list = ListSystemFolders(program, system_folders, plan.op);
    stamps[list] = FileStamp(list);
    for (const fs::path& link : LinkToolkit(program, OwnLibraries(plan.target).back())) stamps[link] = FileStamp(link);
    if (std::ranges::all_of(linked.left_out, &Unit::inputs_known)) WriteManifest(folder, state, stamps, built);
    if (side_job.valid()) side_job.get();
    return built;
  }

  /// A compile_commands.json has the last word on host sources.
  void RequireKnownDefinitions(const LinkedProgram& linked, const ProjectFlags& project) {
    if (project.FollowsCompileCommands()) return;
    for (const Unit& unit : linked.units) {
      CompiledCode code{unit.headers.files, settings_.flags, unit.headers.absent};
      for (const std::string& definition : unit.headers.definitions) code.flags.push_back("-D" + definition);
      if (const std::string why = WhyDefinitionsAreUnknown(project, code, library_); !why.empty()) {
        throw BuildError(kUnappliedCommandCause, why);
      }
    }
  }

  KernelFlags KernelFlagsOf(const OperatorFolder& op, const std::string& op_type, const ProjectFlags& project) {
    KernelFlags kernel{.flags = project.ForKernel(op_type)};
    if (project.PassedOver().empty()) return kernel;
    CompiledCode code{.flags = kernel.flags};
    Append(code.flags, settings_.flags);
    for (const auto& [name, files] : library_.Tree(op.path / "op_kernel").by_name) {
      code.files.insert(code.files.end(), files.begin(), files.end());
    }
    kernel.why_unknown = WhyDefinitionsAreUnknown(project, code, library_);
    return kernel;
  }

  /// The program, and everything that was read or looked for on the way to it.
  Stamps StampsOf(const LinkedProgram& linked, const fs::path& program) {
    Stamps stamps = linked.linked;
    stamps[program] = FileStamp(program);
    for (const std::vector<Unit>* units : {&linked.units, &linked.left_out}) {
      for (const Unit& unit : *units) {
        for (const fs::path& file : unit.headers.files) stamps[file] = library_.Stamp(file);
        stamps.insert(unit.headers.looked_at.begin(), unit.headers.looked_at.end());
        stamps.insert(unit.unscanned.begin(), unit.unscanned.end());
        if (unit.object.empty()) continue;
        const fs::path coverage_notes = fs::path(unit.object).replace_extension(".gcno");
        stamps[coverage_notes] = FileStamp(coverage_notes);
      }
    }
    return stamps;
  }

  void OpenCache() {
    std::call_once(cache_ready_, [&] {
      cache_ = CacheFolder();
      own_headers_ = StoreOwnHeaders(cache_);
    });
  }

  std::string Fingerprint(const fs::path& tree) {
    const std::scoped_lock lock(mutex_);
    std::string& known = fingerprints_[tree];
    if (known.empty()) known = TreeFingerprint(tree, cache_, library_);
    return known;
  }

  /// One folder for each thing that can be asked for, so that a rebuild replaces the program before it.
  fs::path ProgramFolder(const ProgramPlan& plan) const {
    const PlatformProfile& profile = plan.target.profile;
    Arguments identity = plan.identity;
    for (const DirectOperator& start : plan.direct) identity.push_back(start.type);
    const std::string key =
        HashOf({InstallationFolder(), plan.op.path, profile.Family(), profile.Text("tilecheck", "sources"),
                ArchFolder(plan.op.path, profile), std::to_string(fmt::underlying(plan.target.flavour)),
                HashOf(settings_.flags), HashOf({settings_.with.begin(), settings_.with.end()}), HashOf(identity),
                settings_.compile_commands});
    return cache_ / "programs" / (SafeFileName(plan.op.path.filename().native()) + "-" + key);
  }

  /// Changes with anything that could change which sources the search finds, or what is made of them.
  std::string StateOfInputs(const ProgramPlan& plan) {
    // The operator's folder counts by itself, since the walk of its repository may not reach it.
    Arguments state = {own_headers_, FileStamp("/proc/self/exe"), CompilerStamp(CompilerPath(plan.target.flavour)),
                       plan.op.root, Fingerprint(plan.op.root),   Fingerprint(plan.op.path)};
    for (const Source& source : plan.sources) {
      state.push_back(source.path.native() + library_.Stamp(source.path));
    }
    for (const fs::path& library : OwnLibraries(plan.target)) state.push_back(FileStamp(library));
    for (const fs::path& tree : settings_.with) state.push_back(Fingerprint(tree));
    for (const fs::path& folder : IncludeFolders(settings_.flags)) state.push_back(folder);
    state.push_back(FileStamp(settings_.compile_commands));
    return HashOf(state);
  }

  Paths SystemFolders(Flavour flavour) {
    const std::scoped_lock lock(mutex_);
    Paths& folders = system_folders_[flavour];
    if (folders.empty()) folders = SystemIncludeFolders(flavour);
    return folders;
  }

  BuiltOperator Describe(const OperatorFolder& op, const LinkedProgram& linked, const fs::path& program) {
    BuiltOperator built{.program = program, .notes = linked.notes};
    std::set<fs::path> inputs;
    for (const Unit& unit : linked.units) {
      inputs.insert(unit.headers.files.begin(), unit.headers.files.end());
      for (const std::string& note : unit.headers.notes) {
        if (std::ranges::count(built.notes, note) == 0) built.notes.push_back(note);
      }
      if (unit.source.role != Role::kTiling) continue;
      built.tiling_sources.push_back(unit.source.path);
      built.tiling_objects.push_back(unit.object);
    }
    std::ranges::stable_partition(built.tiling_sources, [&](const fs::path& file) { return IsUnder(file, op.path); });
    built.inputs.assign(inputs.begin(), inputs.end());
    return built;
  }

  BuildSettings settings_;
  SourceLibrary library_;
  ObjectCompiler compiler_;
  std::once_flag cache_ready_;
  fs::path cache_;
  fs::path own_headers_;
  std::mutex mutex_;
  std::map<Flavour, Paths> system_folders_;
  std::map<fs::path, std::string> fingerprints_;
  std::set<fs::path> surveyed_;
};

Builder::Builder(BuildSettings settings) : state_(std::make_unique<State>(std::move(settings))) {}
Builder::~Builder() = default;

void Builder::Survey(const fs::path& root) { state_->Survey(root); }

BuiltOperator Builder::Build(const BuildRequest& request) { return state_->BuildWorker(request); }

BuiltOperator Builder::BuildTestProgram(const TestProgramRequest& request) { return state_->BuildTestProgram(request); }

BuiltOperator Builder::BuildSignature(const fs::path& folder, const PlatformProfile& profile,
                                      const std::string& op_type) {
  return state_->BuildSignature(folder, profile, op_type);
}

}  // namespace tilecheck
