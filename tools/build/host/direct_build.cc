// The build starts at the function that PyTorch calls, and keeps what that names (tools/build/slicing/reach.h). Where
// it comes to a function or a class that is only declared, it takes in the source that defines it, and goes on.
#include "tools/build/host/direct_build.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/files/json.h"
#include "tools/build/host/build_cache.h"
#include "tools/build/host/include_folder.h"
#include "tools/build/host/test_support.h"
#include "tools/build/host/toolchain.h"
#include "tools/build/slicing/bindings.h"
#include "tools/build/slicing/views.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

/// The names of a function's parameters, each followed by `separator`.
std::string ParameterNames(const Declaration& function, std::string_view separator) {
  std::string names;
  const std::vector<WordSpan> parameters = ItemsInParentheses(function.words, function.parameters.value_or(0));
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (std::ranges::count(parameters[i], "__kfc_workspace__") != 0) names += '*';
    names += fmt::format("{}{}", NameOfParameter(parameters[i]).value_or(fmt::format("argument_{}", i)), separator);
  }
  return names;
}

class DirectPlanner {
 public:
  DirectPlanner(const OperatorFolder& op, const SearchScope& scope, SourceLibrary& library)
      : op_(op), scope_(scope), library_(library), host_(text_, CodeSide::kHost) {
    for (const fs::path& source : SourcesAround(op, library)) {
      if (!IsTestCode(Branch(source, op.path)) && !IsInSdk(source, scope)) candidates_.push_back(source);
    }
    for (const fs::path& folder : scope.user_folders) {
      if (!IsUnder(folder, op.root)) std::ranges::copy(library.Tree(folder).sources, std::back_inserter(candidates_));
    }
    std::ranges::stable_sort(candidates_, std::greater{},
                             [&](const fs::path& file) { return SharedDepth(file, op.path); });
  }

  DirectBuild Plan(const std::vector<DirectOperator>& starts) && {
    for (const DirectOperator& start : starts) AddSource(start.file);
    for (const DirectOperator& start : starts) StartAt(start);
    do {
      host_.Complete();
    } while (AddMissingDefinitions());

    std::map<fs::path, std::string> host_views;
    NameReach device(text_, CodeSide::kDevice);
    device.Complete();
    for (const auto& [file, source] : text_.Files()) {
      host_views[file] = HostView(source, text_, host_, insertions_);
      if (std::string view = DeviceView(source, device); view != source.Text())
        result_.kernels.views[file] = std::move(view);
    }
    const std::string header = UsedNamespaces() + Launchers();
    result_.view_flags = OverlayFlags(scope_.cache, host_views);
    Append(result_.view_flags, {"-include", StoreFiles(scope_.cache, {{"launchers.h", header}}) / "launchers.h"});
    return std::move(result_);
  }

 private:
  Paths FilesOf(const fs::path& source) {
    Paths files = PlanHeaders(source, scope_.own / "include" / kDirectPrelude, scope_, library_).files;
    std::erase_if(files, [&](const fs::path& file) { return IsInSdk(file, scope_); });
    return files;
  }

  void AddSource(const fs::path& source) {
    if (std::ranges::count(result_.sources, source, &Source::path) != 0) return;
    result_.sources.push_back({source, Role::kTiling, true});
    result_.kernels.flags[source] = scope_.project.ForKernel("", source);
    for (const fs::path& file : FilesOf(source)) text_.Add(file, library_.Text(file));
  }

  /// For a binding without a schema, the names come from the function's own declaration.
  std::string SchemaFromDeclaration(WordSpan function) const {
    if (const auto open = std::ranges::find(function, "("); function[0] == "[" && open != function.end()) {
      return "(" + ParameterNames({.words = function, .parameters = open - function.begin()}, ",") + ")";
    }
    for (const auto& [file, source] : text_.Files()) {
      for (const Declaration& declaration : source.Declarations()) {
        if (declaration.kind != Declaration::Kind::kFunction || declaration.Mentions("__global__")) continue;
        if (std::ranges::count(function, declaration.names[0]) != 0)
          return "(" + ParameterNames(declaration, ",") + ")";
      }
    }
    return "";
  }

  std::string RegistrationOf(const DirectOperator& start, WordSpan function) {
    host_.WantAllIn(function);
    return fmt::format(
        R"( static const int tilecheck_operator_{} = ::tilecheck::direct::RegisterTorchOperator("{}", "{}", std::function({}));)",
        insertions_.size(), start.type, start.schema.empty() ? SchemaFromDeclaration(function) : start.schema,
        JoinWords(function));
  }

  // The registration takes the place of the binding, or else follows the function. So it is under the same `#if` and in
  // the same namespace.
  void StartAtBinding(const DirectOperator& start, const ParsedSource& source) {
    const size_t known = insertions_.size();
    for (const TorchBinding& binding : TorchBindingsIn(source)) {
      if (binding.name == start.binding && !binding.function.empty())
        insertions_.emplace(binding.function[0].data(), RegistrationOf(start, binding.function));
    }
    if (insertions_.size() > known) return;
    for (const Declaration& function : source.Declarations()) {
      if (function.body && !function.Mentions("__global__") && std::ranges::count(function.names, start.binding) != 0)
        insertions_.emplace(function.words.back().data() + 1, RegistrationOf(start, WordSpan(function.names).first(1)));
    }
  }

  void StartAt(const DirectOperator& start) {
    const ParsedSource& source = text_.Files().at(start.file);
    if (!start.binding.empty()) return StartAtBinding(start, source);
    for (const Declaration& declaration : source.Declarations()) {
      const bool is_main = declaration.body && std::ranges::count(declaration.names, "main") != 0;
      if (start.type.empty() || is_main) host_.Keep(declaration);
      if (!is_main) continue;
      insertions_[declaration.words.back().data() + 1] = fmt::format(
          R"( static const int tilecheck_program = ::tilecheck::direct::RegisterProgram("{}", ::tilecheck::direct::RunMain<tilecheck_main>);)",
          start.type);
    }
  }

  /// The function or the class that a declaration with a body completes. A kernel is told from a namesake on the host.
  std::string DefinedName(const Declaration& declaration) const {
    const std::string name(text_.IsClass(declaration.owner) ? declaration.owner : declaration.names[0]);
    return declaration.Mentions("__global__") ? name + "<<<>>>" : name;
  }

  bool Defines(const fs::path& file, const std::string& name, const std::string& defined_name) {
    if (!library_.Contains(file, name)) return false;
    ProjectText alone;
    const ParsedSource& source = alone.Add(file, library_.Text(file));
    const auto defines = [&](const Declaration& declaration) {
      return declaration.kind == Declaration::Kind::kFunction && declaration.body &&
             DefinedName(declaration) == defined_name;
    };
    return std::ranges::any_of(source.Declarations(), [&](const Declaration& declaration) {
      return defines(declaration) || (declaration.kind == Declaration::Kind::kMacroCall &&
                                      std::ranges::any_of(alone.Expansion(declaration).Declarations(), defines));
    });
  }

  // Many operators may have a class of one name, so the members of a class come only from sources that see it. A
  // function's source need not include its declaration.
  Paths SourcesThatDefine(const Declaration& declaration, const fs::path& declaring_file) {
    const std::string name(declaration.names[0]);
    Paths definers = candidates_;
    std::erase_if(definers, [&](const fs::path& file) { return !Defines(file, name, DefinedName(declaration)); });
    Paths including = definers;
    std::erase_if(including,
                  [&](const fs::path& file) { return std::ranges::count(FilesOf(file), declaring_file) == 0; });
    if (declaration.kind == Declaration::Kind::kType) return including;
    const Paths& best = including.empty() ? definers : including;
    return {best.begin(), best.begin() + (best.empty() ? 0 : 1)};
  }

  /// Returns whether it has added a source.
  bool AddMissingDefinitions() {
    NameSet defined;
    std::vector<std::pair<const Declaration*, fs::path>> open;
    for (const auto& [file, source] : text_.Files()) {
      for (const Declaration& declaration : source.Declarations()) {
        if (!host_.Keeps(declaration) || declaration.names.empty()) continue;
        const bool is_function = declaration.kind == Declaration::Kind::kFunction;
        if (is_function && declaration.body) defined.insert(DefinedName(declaration));
        if (is_function ? !declaration.body
                        : declaration.kind == Declaration::Kind::kType && declaration.Mentions("(")) {
          open.emplace_back(&declaration, file);
        }
      }
    }
    const size_t known = result_.sources.size();
    for (const auto& [declaration, file] : open) {
      if (!searched_.insert(declaration).second) continue;
      if (declaration->kind == Declaration::Kind::kFunction && defined.contains(DefinedName(*declaration))) continue;
      for (const fs::path& source : SourcesThatDefine(*declaration, file)) AddSource(source);
    }
    return result_.sources.size() > known;
  }

  /// The namespaces of the device, and those of the framework that tilecheck lacks, are empty on the host.
  std::string UsedNamespaces() const {
    NameSet known = {"std"};
    for (const auto& [file, source] : text_.Files())
      known.insert(source.Namespaces().begin(), source.Namespaces().end());
    std::string text;
    for (const auto& [file, source] : text_.Files()) {
      for (const Declaration& directive : source.Declarations()) {
        if (directive.kind != Declaration::Kind::kUsingDirective || directive.words.size() < 4) continue;
        WordSpan name = directive.words.subspan(2, directive.words.size() - 3);
        if (name[0] == "::") name = name.subspan(1);
        if (!name.empty() && name[0] != "std" && !known.contains(name.back()))
          text += fmt::format("namespace {} {{}}\n", JoinWords(name));
      }
    }
    return text;
  }

  std::string LauncherOf(const std::string& kernel) {
    for (const fs::path& source : candidates_) {
      if (!IsUnder(source, op_.path) && !(library_.Contains(source, kernel) && library_.Contains(source, "__global__")))
        continue;
      ProjectText text;
      for (const fs::path& file : FilesOf(source)) text.Add(file, library_.Text(file));
      for (const auto& [file, parsed] : text.Files()) {
        for (const Declaration* found : KernelsIn(parsed, text)) {
          if (found->names[0] != kernel) continue;
          result_.kernels.flags[source] = scope_.project.ForKernel("", source);
          return fmt::format("inline constexpr ::tilecheck::direct::Launcher {0}{1}{{\"{1}\", {2}, \"{3}\"}};\n",
                             kLauncherPrefix, kernel, CompactJson(source.string()), ParameterNames(*found, " "));
        }
      }
    }
    throw BuildError("missing kernel " + kernel,
                     fmt::format("{} launches {}, but no source defines a __global__ function of that name",
                                 op_.path.string(), kernel));
  }

  std::string Launchers() {
    std::string text;
    for (const std::string& name : host_.Wanted()) {
      if (name.starts_with(kLauncherPrefix)) text += LauncherOf(name.substr(kLauncherPrefix.size()));
    }
    return text;
  }

  const OperatorFolder& op_;
  const SearchScope& scope_;
  SourceLibrary& library_;
  Paths candidates_;  ///< The sources that may define something, the nearest first.
  ProjectText text_;
  NameReach host_;
  Insertions insertions_;
  std::set<const Declaration*> searched_;
  DirectBuild result_;
};

}  // namespace

DirectBuild PlanDirectBuild(const OperatorFolder& op, const std::vector<DirectOperator>& starts,
                            const SearchScope& scope, SourceLibrary& library) {
  SearchScope of_views = scope;
  of_views.view_flags.emplace();
  return DirectPlanner(op, of_views, library).Plan(starts);
}

}  // namespace tilecheck
