#include "tools/build/project/cmake_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "harness/files/text_file.h"
#include "harness/model/names.h"
#include "tools/build/project/cmake_commands.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

// A file that includes itself, or loops that multiply, must not keep a build waiting.
constexpr int kMostNestedBlocks = 100;
constexpr int kMostCommands = 500000;

bool LeadsTo(const fs::path& folder, const fs::path& path) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

class CMakeReader {
 public:
  CMakeReader(const fs::path& top, const fs::path& operator_folder) : top_(top), operator_(operator_folder) {}

  CMakeProject Read(const CMakeVariables& presets, CMakeFolders folders) {
    Scope scope{presets, top_};
    scope.variables.insert(
        {{"CMAKE_SOURCE_DIR", top_}, {"PROJECT_SOURCE_DIR", top_}, {"UNIX", "1"}, {"CMAKE_SYSTEM_NAME", "Linux"}});
    std::vector<fs::path> way = {operator_ / "op_host"};
    while (way.back() != top_) way.push_back(way.back().parent_path());
    for (auto folder = way.rbegin(); folder != way.rend(); ++folder) {
      if (const auto entered = entered_.find(*folder); entered != entered_.end()) {
        // A folder's variables are copies, which lack what was cached after it was left.
        CMakeVariables later = std::exchange(scope, entered->second).variables;
        scope.variables.merge(later);
      } else if (folders == CMakeFolders::kAll || *folder == top_) {
        scope.folder = *folder;
        RunFolder(scope);
      }
    }
    project_.folder_flags = scope.flags;
    std::string of_build_type = "CMAKE_CXX_FLAGS_" + scope.variables["CMAKE_BUILD_TYPE"];
    std::ranges::transform(of_build_type, of_build_type.begin(), [](unsigned char c) { return std::toupper(c); });
    for (const std::string& variable :
         {std::string("CMAKE_CXX_FLAGS"), of_build_type, std::string("CMAKE_ASC_FLAGS")}) {
      std::ranges::copy(Split(scope.variables[variable], ' '), std::back_inserter(project_.folder_flags));
    }
    AddSubdirectory(operator_ / "op_kernel", scope);
    return std::move(project_);
  }

 private:
  using Block = std::span<const CMakeCommand>;
  using Words = std::vector<std::string>;

  enum class Flow : uint8_t { kOn, kBreak, kContinue, kReturn };

  struct Scope {
    CMakeVariables variables;
    fs::path folder;
    Words flags{};
    Scope* parent = nullptr;
  };

  struct Procedure {
    Words parameters;
    Block body;
    bool is_macro = false;
  };

  void RunFile(const fs::path& file, Scope& scope) {
    std::error_code absent;
    if (!fs::is_regular_file(file, absent)) return;
    const auto [script, is_new] = scripts_.try_emplace(file);
    if (is_new) script->second = ParseCMake(ReadFile(file));
    for (const CMakeCommand& command : script->second) files_[&command] = &script->first;
    std::string outer = std::exchange(scope.variables["CMAKE_CURRENT_LIST_DIR"], file.parent_path());
    Run(script->second, scope);
    scope.variables["CMAKE_CURRENT_LIST_DIR"] = std::move(outer);
  }

  void RunFolder(Scope& scope) {
    scope.variables["CMAKE_CURRENT_SOURCE_DIR"] = scope.folder;
    RunFile(scope.folder / "CMakeLists.txt", scope);
    if (LeadsTo(scope.folder, operator_ / "op_host") || scope.folder.filename() == "op_kernel")
      entered_[scope.folder] = {scope.variables, scope.folder, scope.flags};
  }

  void AddSubdirectory(const std::string& name, Scope& scope) {
    std::error_code absent;
    const fs::path folder = fs::canonical(scope.folder / name, absent);
    if (absent || !LeadsTo(top_, folder) || entered_.contains(folder)) return;
    const bool holds_kernel = folder.filename() == "op_kernel" && LeadsTo(folder.parent_path(), operator_);
    if (!LeadsTo(folder, operator_ / "op_host") && !holds_kernel) {
      static const std::set<fs::path> kNoTiling = {"tests", "test", "examples", "third_party", "op_kernel", "op_host"};
      if (kNoTiling.contains(folder.filename()) || (fs::exists(folder / "op_host") && folder.filename() != "common"))
        return;
    }
    Scope inner{scope.variables, folder, scope.flags, &scope};
    RunFolder(inner);
  }

  void Include(const std::string& name, Scope& scope) {
    if (fs::path(name).has_extension()) return RunFile((scope.folder / name).lexically_normal(), scope);
    for (const fs::path folder : Split(scope.variables["CMAKE_MODULE_PATH"], ';'))
      RunFile(folder / (name + ".cmake"), scope);
  }

  /// A cached variable is seen everywhere, and keeps its first value unless it is forced.
  static void Set(const Words& words, Scope& scope) {
    const auto cache = std::ranges::find(words, "CACHE");
    const bool for_parent = words.back() == "PARENT_SCOPE";
    const std::string value =
        JoinList({words.begin() + 1, std::max(words.begin() + 1, for_parent ? words.end() - 1 : cache)});
    if (cache == words.end()) {
      if (Scope* owner = for_parent ? scope.parent : &scope) owner->variables[words[0]] = value;
      return;
    }
    const bool is_forced = words.back() == "FORCE" || std::ranges::count(words, "INTERNAL") != 0;
    for (Scope* owner = &scope; owner != nullptr; owner = owner->parent) {
      if (is_forced || !owner->variables.contains(words[0])) owner->variables[words[0]] = value;
    }
  }

  Flow Call(const Procedure& procedure, const Words& words, Scope& scope) {
    CMakeVariables given = {{"ARGV", JoinList(words)}, {"ARGC", std::to_string(words.size())}};
    const size_t named = std::min(words.size(), procedure.parameters.size());
    given["ARGN"] = JoinList(std::span(words).subspan(named));
    for (size_t i = 0; i < words.size(); ++i) given["ARGV" + std::to_string(i)] = words[i];
    for (size_t i = 0; i < named; ++i) given[procedure.parameters[i]] = words[i];
    if (procedure.is_macro) {
      for (auto& [name, value] : given) std::swap(scope.variables[name], value);
      const Flow flow = Run(procedure.body, scope);
      for (auto& [name, value] : given) scope.variables[name] = std::move(value);
      return flow;
    }
    given.insert(scope.variables.begin(), scope.variables.end());
    Scope inner{std::move(given), scope.folder, scope.flags, &scope};
    Run(procedure.body, inner);
    scope.flags = std::move(inner.flags);
    return Flow::kOn;
  }

  void PassOver(const CMakeCommand& command, const Words& words, const Scope& scope) {
    PassedOverCommand passed = MacrosOfCommand(command.name, words, scope.folder);
    passed.place = fmt::format("{}:{}", files_.at(&command)->string(), command.line);
    if (!passed.macros.empty()) project_.passed_over.push_back(std::move(passed));
  }

  static Words WordsOf(const CMakeCommand& command, const Scope& scope) {
    Words words;
    for (CMakeArgument& word : ExpandArguments(command.arguments, scope.variables))
      words.push_back(std::move(word.text));
    return words;
  }

  /// The command's words, parted into the plain ones and the definitions whose value is not known. Those read a
  /// variable that only a command which was passed over can have set, such as `math` or `execute_process`.
  std::pair<Words, Words> SplitOffUnknownValues(const CMakeCommand& command, const Scope& scope) const {
    std::pair<Words, Words> parts;
    for (const CMakeArgument& argument : command.arguments) {
      bool is_unknown = false;
      const std::string& text = argument.text;
      for (size_t at = text.find("${", text.find('=')); at != std::string::npos; at = text.find("${", at + 1)) {
        const std::string variable = text.substr(at + 2, text.find('}', at) - at - 2);
        is_unknown |= maybe_set_.contains(variable) && !scope.variables.contains(variable);
      }
      for (CMakeArgument& word : ExpandArguments({argument}, scope.variables))
        (is_unknown ? parts.second : parts.first).push_back(std::move(word.text));
    }
    return parts;
  }

  /// What hangs on a value or a generator expression that is not known is passed over.
  bool ApplyToTargets(const CMakeCommand& command, Scope& scope) {
    auto [words, unknown] = SplitOffUnknownValues(command, scope);
    GeneratorSettings settings{.build_type = scope.variables["CMAKE_BUILD_TYPE"]};
    const Words certain = ResolveGeneratorExpressions(words, settings);
    if (!words.empty() && !project_.targets.Apply(command.name, certain, scope.folder, scope.flags)) return false;
    if (!unknown.empty()) {
      // The first word of a command for a target is the target.
      if (!command.name.starts_with("add_")) unknown.insert(unknown.begin(), "");
      PassOver(command, unknown, scope);
    }
    settings.unknown_holds = true;
    if (const Words possible = ResolveGeneratorExpressions(words, settings); possible != certain)
      PassOver(command, possible, scope);
    return true;
  }

  /// Returns false for a command that is none of those that set a variable or read another file.
  bool RunScriptCommand(const std::string& name, const Words& words, Scope& scope) {
    if (name == "set") {
      Set(words, scope);
    } else if (name == "unset") {
      scope.variables.erase(words[0]);
    } else if (name == "option") {
      Set({words[0], words.size() > 2 ? words[2] : "OFF", "CACHE"}, scope);
    } else if (name == "find_package") {
      scope.variables[words[0] + "_FOUND"] = "TRUE";
    } else if (name == "include") {
      Include(words[0], scope);
    } else if (name == "add_subdirectory") {
      AddSubdirectory(words[0], scope);
    } else if (name == "project") {
      scope.variables["PROJECT_NAME"] = words[0];
      scope.variables["PROJECT_SOURCE_DIR"] = scope.variables[words[0] + "_SOURCE_DIR"] = scope.folder;
    } else {
      return RunVariableCommand(name, words, scope.folder, scope.variables);
    }
    return true;
  }

  Flow RunPlain(const CMakeCommand& command, const Words& words, Scope& scope) {
    const std::string& name = command.name;
    // A project may carry the toolkit's definition of such a command, which only writes a file for a later step.
    if (std::optional<KernelOptionsCommand> options = ReadKernelOptions(name, words)) {
      project_.kernel_options.push_back(std::move(*options));
      return Flow::kOn;
    }
    if (const auto found = procedures_.find(name); found != procedures_.end())
      return Call(Procedure(found->second), words, scope);
    if (name == "return" || name == "break" || name == "continue") {
      return name == "return" ? Flow::kReturn : name == "break" ? Flow::kBreak : Flow::kContinue;
    }
    if (!words.empty() && !RunScriptCommand(name, words, scope) && !ApplyToTargets(command, scope)) {
      if (name != "message") maybe_set_.insert(words.begin(), words.end());
      PassOver(command, words, scope);
    }
    return Flow::kOn;
  }

  /// The index of the next command that ends the block which starts at 0, or that starts another branch of it.
  static size_t EndOfBranch(Block block, const std::string& opening) {
    const std::string closing = "end" + opening;
    int depth = 0;
    for (size_t i = 1; i < block.size(); ++i) {
      const std::string& name = block[i].name;
      if (depth == 0 && (name == closing || (opening == "if" && name.starts_with("else")))) return i;
      depth += static_cast<int>(name == opening) - static_cast<int>(name == closing);
    }
    return block.size();
  }

  /// Runs the branch that holds, and leaves `block` at the `endif`.
  Flow RunIf(Block& block, Scope& scope) {
    const auto is_declared = [&](const std::string& name) {
      return project_.targets.IsDeclared(name) || procedures_.contains(Lowercase(name));
    };
    Flow flow = Flow::kOn;
    for (bool taken = false; !block.empty() && block[0].name != "endif";) {
      const size_t end = EndOfBranch(block, "if");
      if (!taken && (block[0].name == "else" || ConditionHolds(ExpandArguments(block[0].arguments, scope.variables),
                                                               scope.variables, is_declared))) {
        taken = true;
        flow = Run(block.subspan(1, end - 1), scope);
      }
      block = block.subspan(end);
    }
    return flow;
  }

  Flow RunForEach(const Words& words, Block body, Scope& scope) {
    const bool names_lists = words.size() > 2 && words[1] == "IN" && words[2] == "LISTS";
    Words items;
    for (size_t i = words.size() > 2 && words[1] == "IN" ? 3 : 1; i < words.size(); ++i) {
      std::ranges::copy(Split(names_lists ? scope.variables[words[i]] : words[i], ';'), std::back_inserter(items));
    }
    for (const std::string& item : items) {
      scope.variables[words[0]] = item;
      const Flow flow = Run(body, scope);
      if (flow == Flow::kBreak || flow == Flow::kReturn) return flow == Flow::kReturn ? flow : Flow::kOn;
    }
    return Flow::kOn;
  }

  /// Runs the first command, or the construct that it opens, and leaves `block` at its last command.
  Flow RunFirst(Block& block, Scope& scope) {
    const CMakeCommand& command = block[0];
    if (command.name == "if") return RunIf(block, scope);
    const Words words = WordsOf(command, scope);
    const bool defines = command.name == "function" || command.name == "macro";
    if (!defines && command.name != "foreach" && command.name != "while") return RunPlain(command, words, scope);
    const Block body = block.subspan(1, EndOfBranch(block, command.name) - 1);
    block = block.subspan(body.size() + 1);
    if (words.empty()) return Flow::kOn;
    if (defines) procedures_[Lowercase(words[0])] = {{words.begin() + 1, words.end()}, body, command.name == "macro"};
    const bool counts = command.name == "while" || (words.size() > 1 && words[1] == "RANGE");
    if (defines) return Flow::kOn;
    if (!counts) return RunForEach(words, body, scope);
    for (const CMakeCommand& skipped : body) PassOver(skipped, WordsOf(skipped, scope), scope);
    return Flow::kOn;
  }

  Flow Run(Block block, Scope& scope) {
    Flow flow = Flow::kOn;
    ++depth_;
    while (!block.empty() && flow == Flow::kOn && depth_ < kMostNestedBlocks && ++commands_ < kMostCommands) {
      flow = RunFirst(block, scope);
      if (!block.empty()) block = block.subspan(1);
    }
    --depth_;
    return flow;
  }

  const fs::path& top_;
  const fs::path& operator_;
  CMakeProject project_;
  std::map<fs::path, std::vector<CMakeCommand>> scripts_;
  std::map<const CMakeCommand*, const fs::path*> files_;  ///< The file that holds each command.
  std::map<std::string, Procedure> procedures_;
  std::map<fs::path, Scope> entered_;  ///< The folders on the way to the operator, as their files left them.
  std::set<std::string> maybe_set_;    ///< The words of the commands that were passed over.
  int depth_ = 0;
  int commands_ = 0;
};

}  // namespace

CMakeProject ReadCMakeProject(const fs::path& top, const fs::path& operator_folder, const CMakeVariables& presets,
                              CMakeFolders folders) {
  return CMakeReader(top, operator_folder).Read(presets, folders);
}

}  // namespace tilecheck
