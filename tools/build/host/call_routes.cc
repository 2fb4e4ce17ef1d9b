#include "tools/build/host/call_routes.h"

#include <algorithm>

#include "harness/model/names.h"
#include "tools/build/host/cmake_lists.h"
#include "tools/build/host/foreign_sources.h"
#include "tools/build/host/macro_calls.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLauncher = "ADD_TO_LAUNCHER_LIST_AICORE";
constexpr std::string_view kInnerPrefix = "aclnnInner";
constexpr std::string_view kGraphMacros[] = {"REG_OP", "REGISTER_CUSTOM_OP"};

std::vector<MacroCall> CallsFor(const SourceFile& file, std::string_view macro, const std::string& op_type) {
  std::vector<MacroCall> calls = FindMacroCalls(file.Code(), macro);
  std::erase_if(calls, [&](const MacroCall& call) {
    return call.arguments[0] != op_type && call.arguments[0] != '"' + op_type + '"';
  });
  return calls;
}

/// Whether the last declaration of `name` in `code` makes it a double.
bool IsDeclaredDouble(std::string_view code, std::string_view name) {
  bool is_double = false;
  std::string_view type;
  while (!code.empty()) {
    const SourcePiece piece = TakePiece(code);
    if (piece.IsGap() || piece.text == "const" || piece.text == "&") continue;
    if (piece.text == name && !type.empty() && type != "return") is_double = type == "double";
    type = piece.kind == SourcePiece::Kind::kName ? piece.text : "";
  }
  return is_double;
}

bool IsDouble(std::string_view expression, std::string_view code_before) {
  if (expression.starts_with("static_cast<double>") || expression.starts_with("(double)") ||
      expression.starts_with("double(") || expression.ends_with("ToDouble()")) {
    return true;
  }
  const bool is_literal = expression.find_first_not_of("0123456789.e+-") == std::string_view::npos;
  return is_literal ? expression.find_first_of(".e") != std::string_view::npos && expression != "e"
                    : IsDeclaredDouble(code_before, expression);
}

void ReadWrapper(const SourceFile& file, const MacroCall& launch, const std::string& op_type, CallFacts& facts) {
  facts.wrapper_infers_shapes |= !CallsFor(file, "INFER_SHAPE", op_type).empty();
  for (const std::string_view argument : launch.arguments) {
    for (const MacroCall& attributes : FindMacroCalls(argument, "OP_ATTR")) {
      for (uint32_t i = 0; i < attributes.arguments.size(); ++i) {
        if (IsDouble(attributes.arguments[i], launch.before)) facts.double_attrs.push_back(i);
      }
    }
  }
}

/// The operator's own files, and those elsewhere in which prototypes and wrappers are kept.
Paths FilesThatMayCall(const OperatorFolder& op, SourceLibrary& library) {
  Paths files;
  for (const fs::path& tree : {op.path, op.root}) {
    for (const auto& [name, namesakes] : library.Tree(tree).by_name) {
      for (const fs::path& file : namesakes) {
        const fs::path branch = Branch(file, op.path);
        const bool is_likely = name.find("proto") != std::string::npos || HasComponent(branch, {"op_api", "framework"});
        const bool is_wanted = IsUnder(file, op.path) ? tree == op.path : is_likely;
        if (is_wanted && !HasComponent(branch, {"tests", "test", "examples", "stub", "op_kernel"}))
          files.push_back(file);
      }
    }
  }
  return files;
}

void FindRoutes(const OperatorFolder& op, const std::string& op_type, SourceLibrary& library, CallFacts& facts) {
  std::map<Route, std::string> shown;
  bool calls_inner = false;
  for (const fs::path& path : FilesThatMayCall(op, library)) {
    if (!MayShowRoute(library.Text(path), op_type) || BelongsToTwin(path, op, library)) continue;
    const SourceFile& file = library.File(path);
    const std::string place = path.lexically_relative(op.path);
    for (const std::string_view macro : kGraphMacros) {
      if (!CallsFor(file, macro, op_type).empty()) shown.emplace(Route::kGraph, std::string(macro) + " in " + place);
    }
    for (const MacroCall& launch : CallsFor(file, kLauncher, op_type)) {
      shown.emplace(Route::kHandWritten, std::string(kLauncher) + " in " + place);
      ReadWrapper(file, launch, op_type, facts);
    }
    calls_inner |= file.Mentions(std::string(kInnerPrefix) + op_type);
  }
  const GeneratedAclnn aclnn = ReadCMakeFacts(op.path).aclnn;
  const bool inner_is_unused = !calls_inner && shown.contains(Route::kHandWritten);
  if (aclnn == GeneratedAclnn::kPublic || (aclnn == GeneratedAclnn::kInner && !inner_is_unused)) {
    shown.emplace(Route::kAclnn, "its CMakeLists.txt generates an aclnn function");
  }
  if (shown.empty()) return;
  facts.routes.clear();
  // The generated function comes last because it alone moves the inputs and has no compile info.
  for (const Route route : {Route::kGraph, Route::kHandWritten, Route::kAclnn}) {
    if (!shown.contains(route)) continue;
    facts.routes.push_back(route);
    facts.evidence.push_back(shown[route]);
  }
}

/// The kernel's files for this chip, and what they include from the rest of the repository.
std::set<fs::path> KernelFiles(const OperatorFolder& op, const PlatformProfile& profile, SourceLibrary& library) {
  const std::string chip_folder = ArchFolder(op.path, profile);
  Paths pending;
  for (const fs::path& folder : {op.path / "op_kernel", op.root / "op_kernel" / op.path.filename()}) {
    for (const auto& [name, namesakes] : library.Tree(folder).by_name)
      std::ranges::copy(namesakes, std::back_inserter(pending));
  }
  std::set<fs::path> files;
  while (!pending.empty()) {
    const fs::path path = std::move(pending.back());
    pending.pop_back();
    // Only the newest architecture's folder is named alike in every project.
    if (ArchComponent(Branch(path, op.root)) == "arch35" && chip_folder != "arch35" && profile.NpuArch() < 3500)
      continue;
    if (!files.insert(path).second) continue;
    const Inclusions& inclusions = library.File(path).AllInclusions();
    for (const std::vector<Include>* includes : {&inclusions.host, &inclusions.device}) {
      for (const Include& include : *includes) {
        const auto& by_name = library.Tree(op.root).by_name;
        const auto found = by_name.find(fs::path(include.name).filename());
        if (!include.name.starts_with("..") || found == by_name.end()) continue;
        pending.push_back(*std::ranges::max_element(found->second, {},
                                                    [&](const fs::path& file) { return SharedDepth(file, path); }));
      }
    }
  }
  return files;
}

void ReadKernel(const OperatorFolder& op, const PlatformProfile& profile, SourceLibrary& library, CallFacts& facts) {
  // Each macro that names a tiling struct, with the place of that argument.
  constexpr std::pair<std::string_view, size_t> kNamers[] = {
      {"REGISTER_TILING_DEFAULT", 0},     {"REGISTER_TILING_FOR_TILINGKEY", 1},
      {"GET_TILING_DATA_WITH_STRUCT", 0}, {"GET_TILING_DATA_PTR_WITH_STRUCT", 0},
      {"GET_TILING_DATA_MEMBER", 0},      {"ASCENDC_TPL_TILING_STRUCT_SEL", 0}};
  const std::set<fs::path> files = KernelFiles(op, profile, library);
  facts.kernel_lacks_simt = !files.empty();
  std::set<std::string> structs;
  bool registers_struct = false;
  for (const fs::path& path : files) {
    const SourceFile& file = library.File(path);
    if (Lowercase(file.Code()).find("simt") != std::string::npos) facts.kernel_lacks_simt = false;
    registers_struct |=
        file.Mentions("REGISTER_NONE_TILING") || file.Mentions(kNamers[0].first) || file.Mentions(kNamers[1].first);
    for (const auto& [macro, place] : kNamers) {
      for (const MacroCall& call : FindMacroCalls(file.Code(), macro)) {
        const std::string_view type = call.arguments[std::min(place, call.arguments.size() - 1)];
        const std::string_view name = Trim(type.substr(0, type.find('<')));
        structs.emplace(name.substr(name.rfind(':') + 1));
      }
    }
  }
  // Otherwise the names are those of the classes that the host code registers, whose sizes the worker knows.
  if (registers_struct) facts.kernel_structs.assign(structs.begin(), structs.end());
  if (registers_struct && structs.empty()) facts.kernel_structs.emplace_back();
}

}  // namespace

bool MayShowRoute(std::string_view text, const std::string& op_type) {
  const auto holds = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  return holds(op_type) && (holds(kLauncher) || holds(kInnerPrefix) || std::ranges::any_of(kGraphMacros, holds));
}

CallFacts FindCallFacts(const OperatorFolder& op, const std::string& op_type, const PlatformProfile& profile,
                        SourceLibrary& library) {
  CallFacts facts;
  const auto adapts = [&](const Source& source) { return library.File(source.path).Has(Registers::kAdapter, op_type); };
  if (!op.direct.empty()) return {.routes = {Route::kDirect}, .evidence = {"it launches its kernels itself"}};
  if (std::ranges::any_of(AllOwnSources(op.path, library), adapts)) {
    facts = {.routes = {Route::kDirect}, .evidence = {"it has an adapter"}};
  } else {
    FindRoutes(op, op_type, library, facts);
  }
  ReadKernel(op, profile, library, facts);
  return facts;
}

}  // namespace tilecheck
