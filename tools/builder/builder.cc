#include "tools/builder/builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "harness/files/json.h"
#include "harness/files/text_file.h"
#include "tools/builder/build_cache.h"
#include "tools/builder/diagnosis.h"
#include "tools/builder/foreign_sources.h"
#include "tools/builder/program_linker.h"
#include "tools/builder/tree_fingerprint.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

using Stamps = std::map<std::string, std::string>;

void WriteManifest(const fs::path& path, const std::string& state, const Stamps& stamps, const BuiltOperator& built) {
  WriteFileAtomically(path, CompactJson({{"state", state},
                                         {"stamps", stamps},
                                         {"tiling_sources", built.tiling_sources},
                                         {"tiling_objects", built.tiling_objects},
                                         {"inputs", built.inputs},
                                         {"notes", built.notes},
                                         {"loads_legacy_library", built.loads_legacy_library}}));
}

/// The last build, if nothing that it depends on has changed.
std::optional<BuiltOperator> ReadManifest(const fs::path& path, const std::string& state, const fs::path& program) {
  if (!fs::exists(path)) return std::nullopt;
  const Json manifest = Json::parse(ReadFile(path), nullptr, false);
  if (!manifest.is_object() || manifest.value("state", "") != state) return std::nullopt;
  for (const auto& [file, stamp] : manifest.at("stamps").items()) {
    if (FileStamp(file) != stamp.get<std::string>()) return std::nullopt;
  }
  return BuiltOperator{program,
                       manifest.at("tiling_sources").get<Paths>(),
                       manifest.at("inputs").get<Paths>(),
                       manifest.at("notes").get<std::vector<std::string>>(),
                       manifest.at("tiling_objects").get<Paths>(),
                       manifest.at("loads_legacy_library").get<bool>()};
}

/// Tests find their data files by climbing from the program to the repository's root, so the program lies where the
/// repository's own build would put it, in a folder of links to the repository's.
void MirrorRepository(const fs::path& root, const fs::path& mirror, const fs::path& program) {
  fs::create_directories(program.parent_path());
  for (const fs::directory_entry& entry : fs::directory_iterator(root)) {
    std::error_code made_before;
    if (entry.is_directory()) fs::create_directory_symlink(entry.path(), mirror / entry.path().filename(), made_before);
  }
}

Paths IncludeFolders(const std::vector<std::string>& flags) {
  Paths folders;
  for (size_t i = 0; i < flags.size(); ++i) {
    for (const std::string_view option : {"-I", "-isystem", "-iquote"}) {
      if (!flags[i].starts_with(option)) continue;
      const bool separate = flags[i] == option && i + 1 < flags.size();
      folders.push_back(fs::absolute(separate ? flags[i + 1] : flags[i].substr(option.size())));
    }
  }
  return folders;
}

}  // namespace

class Builder::State {
 public:
  explicit State(BuildSettings settings) : settings_(std::move(settings)), compiler_(settings_, library_) {
    for (fs::path& tree : settings_.with) {
      if (!fs::is_directory(tree)) throw InputError(fmt::format("--with {}: no such folder", tree.string()));
      tree = fs::canonical(tree);
    }
  }

  BuiltOperator Build(const BuildRequest& request) {
    const OperatorFolder op = InspectOperator(request.folder);
    OpenCache();
    const fs::path folder = ProgramFolder(op, request);
    const fs::path program = folder / (request.tests.empty() ? "worker" : "tree/build/tests/ut/op_host/tests");
    const std::string state = StateOfInputs(op, request);
    const FolderLock lock(folder);
    if (auto built = ReadManifest(folder / "manifest.json", state, program)) return *built;

    if (!request.tests.empty()) MirrorRepository(op.root, folder / "tree", program);
    const SearchScope scope{cache_,
                            own_headers_,
                            op.root,
                            settings_.with,
                            IncludeFolders(settings_.flags),
                            SystemFolders(request.flavour),
                            request.drop_in};
    const LinkedProgram linked =
        LinkProgram({op, request, scope, settings_.flags, compiler_, library_}, ChooseSources(op, request), program);
    const BuiltOperator built = Describe(op, linked, program);
    Stamps stamps = {{program, FileStamp(program)}};
    for (const std::vector<Unit>* units : {&linked.units, &linked.left_out}) {
      for (const Unit& unit : *units) {
        for (const fs::path& file : unit.headers.files) stamps[file] = library_.Stamp(file);
        stamps.insert(unit.unscanned.begin(), unit.unscanned.end());
        stamps[unit.object] = FileStamp(unit.object);
      }
    }
    WriteManifest(folder / "manifest.json", state, stamps, built);
    return built;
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
  fs::path ProgramFolder(const OperatorFolder& op, const BuildRequest& request) const {
    Arguments key = {InstallationFolder(),
                     op.path,
                     request.profile.Family(),
                     request.profile.Text("tilecheck", "sources"),
                     ArchFolder(op.path, request.profile),
                     fmt::format("{} {} {}", fmt::underlying(request.flavour), request.drop_in, request.signature_only),
                     HashOf(settings_.flags)};
    for (const Paths* paths : {&settings_.with, &request.extra_sources, &request.tests}) {
      key.emplace_back();
      for (const fs::path& path : *paths) key.push_back(fs::absolute(path));
    }
    return cache_ / "programs" / (SafeFileName(op.path.filename().native()) + "-" + HashOf(key));
  }

  /// Changes with anything that could change which files the search finds, or what is made of them.
  std::string StateOfInputs(const OperatorFolder& op, const BuildRequest& request) {
    Arguments state = {own_headers_, FileStamp("/proc/self/exe"), CompilerStamp(CompilerPath(request.flavour)),
                       Fingerprint(op.root)};
    if (!request.extra_sources.empty()) state.push_back(StoreOwnHeaders(cache_, OwnHeaders::kCannAndProperties));
    for (const fs::path& library : OwnLibraries(request)) state.push_back(FileStamp(library));
    for (const Paths& trees : {settings_.with, IncludeFolders(settings_.flags)}) {
      for (const fs::path& tree : trees) state.push_back(Fingerprint(tree));
    }
    return HashOf(state);
  }

  Paths SystemFolders(Flavour flavour) {
    const std::scoped_lock lock(mutex_);
    Paths& folders = system_folders_[flavour];
    if (folders.empty()) folders = SystemIncludeFolders(flavour);
    return folders;
  }

  std::vector<Source> ChooseSources(const OperatorFolder& op, const BuildRequest& request) {
    std::vector<Source> sources = OwnSources(op.path, request.profile, library_);
    for (const fs::path& file : request.tests) sources.push_back({fs::canonical(file), Role::kTest});
    std::ranges::copy(ForeignSources(op, request.profile, sources, library_), std::back_inserter(sources));
    if (request.signature_only) {
      std::erase_if(sources, [&](const Source& source) {
        const SourceFile& file = library_.File(source.path);
        return source.role == Role::kTiling && !file.Has(Registers::kDefinition) && !file.Has(Registers::kInference);
      });
    } else if (request.tests.empty() && std::ranges::count(sources, Role::kTiling, &Source::role) == 0) {
      const bool other_chips = !op.families.empty() && std::ranges::count(op.families, request.profile.Family()) == 0;
      throw BuildError(
          "no tiling function",
          fmt::format("{}: no source holds a tiling function for {}{}", op.path.string(), request.profile.Family(),
                      other_chips ? fmt::format("; choose {} with --profile", fmt::join(op.families, " or "))
                                  : "; one is registered with IMPL_OP_OPTILING or the OpDef's SetTiling"));
    }
    for (const fs::path& file : request.extra_sources) {
      std::erase_if(sources, [&](const Source& source) { return fs::equivalent(source.path, file); });
      sources.push_back({fs::canonical(file), Role::kProperty});
    }
    return sources;
  }

  BuiltOperator Describe(const OperatorFolder& op, const LinkedProgram& linked, const fs::path& program) {
    BuiltOperator built{.program = program, .notes = linked.notes};
    std::set<fs::path> inputs;
    for (const Unit& unit : linked.units) {
      inputs.insert(unit.headers.files.begin(), unit.headers.files.end());
      built.loads_legacy_library |= library_.File(unit.source.path).Mentions(kLegacyLibrary);
      if (unit.source.role != Role::kTiling) continue;
      built.tiling_sources.push_back(unit.source.path);
      built.tiling_objects.push_back(unit.object);
    }
    std::ranges::stable_partition(built.tiling_sources, [&](const fs::path& file) { return IsUnder(file, op.path); });
    built.inputs.assign(inputs.begin(), inputs.end());
    if (built.loads_legacy_library) {
      built.notes.push_back(
          fmt::format("{} {} ({}.so) for some inputs; without it, their results may differ from the toolkit's",
                      op.path.filename().string(), kLegacyLibraryCause, kLegacyLibrary));
    }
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

BuiltOperator Builder::Build(const BuildRequest& request) { return state_->Build(request); }

}  // namespace tilecheck
