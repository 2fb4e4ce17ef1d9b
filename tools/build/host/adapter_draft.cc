#include "tools/build/host/adapter_draft.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/model/names.h"
#include "tools/build/host/direct_operators.h"
#include "tools/build/host/operator_layout.h"
#include "tools/build/host/test_support.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

using Lines = std::vector<std::string>;

bool HasWord(WordSpan words, std::string_view word) { return std::ranges::find(words, word) != words.end(); }

bool NamesTiling(std::string_view word) {
  const std::string name = Lowercase(word);
  return name.find("tiling") != std::string::npos || name.find("plan") != std::string::npos;
}

/// A function that a file defines outside any class.
struct PlainFunction {
  fs::path file;
  const ParsedSource* source;
  const Declaration* declaration;
  bool launches = false;

  std::string_view Name() const { return declaration->names[0]; }
  WordSpan Head() const { return declaration->words.first(declaration->parameters.value_or(0)); }

  /// Whether its name, a type that it takes or gives, or its file is named for tiling.
  bool WorksOutTiling() const {
    return std::ranges::any_of(declaration->words.first(declaration->body.value_or(0)), NamesTiling) ||
           NamesTiling(file.filename().native());
  }
};

bool HasLaunch(WordSpan words) {
  for (size_t i = 0; i < words.size(); ++i) {
    if (EndOfLaunchSettings(words, i) || words[i] == "ACLRT_LAUNCH_KERNEL" || words[i].starts_with(kLauncherPrefix))
      return true;
  }
  return false;
}

/// A function that launches wins, since the kernel is then checked too. Next comes one that is named for tiling, then
/// one in a source, which needs no framework as a binding's header does. Among equals the last wins, since helpers come
/// first.
PlainFunction LikeliestFunction(const OperatorFolder& op, ProjectText& text) {
  SourceLibrary library;
  for (const auto& [name, namesakes] : library.Tree(op.path).by_name) {
    for (const fs::path& file : namesakes) {
      if (!IsTestCode(Branch(file, op.path))) text.Add(file, library.Text(file));
    }
  }
  NameSet kernels;
  for (const auto& [file, source] : text.Files()) {
    for (const Declaration* kernel : KernelsIn(source, text)) kernels.emplace(kernel->names[0]);
  }
  std::vector<PlainFunction> functions;
  for (const auto& [file, source] : text.Files()) {
    for (const Declaration& declaration : source.Declarations()) {
      const bool is_plain = declaration.kind == Declaration::Kind::kFunction && declaration.body &&
                            declaration.owner.empty() && declaration.words[0] != "template" &&
                            declaration.names[0] != "main" && text.DeviceFunctionsIn(declaration.words).empty();
      if (!is_plain) continue;
      const PlainFunction function{file, &source, &declaration,
                                   HasLaunch(declaration.words) || LaunchesOneOf(kernels, declaration.words)};
      if (function.launches || (function.WorksOutTiling() && IsHostSource(file, op.path)))
        functions.insert(functions.begin(), function);
    }
  }
  if (functions.empty()) {
    throw InputError(op.path.string() +
                     ": there is nothing to adapt, since no function here works out a tiling or launches a kernel");
  }
  return *std::ranges::max_element(functions, {}, [](const PlainFunction& function) {
    return std::tuple(function.launches, NamesTiling(function.Name()), IsSourceName(function.file));
  });
}

/// The namespaces that are open at the function, such as "a::b".
std::string NamespaceOf(const PlainFunction& function) {
  const WordSpan words = function.source->Words();
  Lines open;
  for (size_t i = 0, start = 0; &words[i] != function.declaration->words.data(); ++i) {
    if (words[i] == "{")
      open.push_back(words[start] == "namespace" ? JoinWords(words.subspan(start + 1, i - start - 1)) : "");
    if (words[i] == "}" && !open.empty()) open.pop_back();
    if (words[i] == "{" || words[i] == "}" || words[i] == ";") start = i + 1;
  }
  std::erase(open, "");
  return fmt::format("{}", fmt::join(open, "::"));
}

/// The member of the plan that seems to be the block dim; "" if none does.
std::string BlockDimMember(const PlainFunction& function) {
  for (const char* name :
       {"block_dim", "blockDim", "num_blocks", "numBlocks", "usedCoreNum", "core_num", "coreNum", "cores", "blocks"}) {
    if (HasWord(function.source->Words(), name)) return name;
  }
  return "";
}

/// What a function's parameters become in an adapter.
struct DraftedCall {
  Lines dims{};
  Lines tensors{};     ///< Their names.
  Lines attributes{};  ///< Their declarations.
  Lines variables{};   ///< Their declarations.
  Lines arguments{};
  Lines unknown{};     ///< The names of the variables that the user must fill.
  std::string plan{};  ///< The variable that the function fills with its plan.

  void Add(WordSpan parameter, const std::string& name, bool launches) {
    std::vector<std::string_view> type(parameter.begin(), std::ranges::find(parameter, name));
    const bool is_pointer = HasWord(type, "*") || HasWord(type, "GM_ADDR");
    const bool is_filled = (is_pointer || HasWord(type, "&")) && !HasWord(type, "const");
    std::erase_if(
        type, [](std::string_view word) { return word == "const" || word == "&" || word == "*" || word == "__gm__"; });
    const std::string spelling = JoinWords(type);
    const bool is_integer = spelling.starts_with("int") || spelling.starts_with("uint") ||
                            spelling.ends_with("size_t") || spelling.ends_with("long");
    if (spelling == "aclrtStream" || (spelling == "void" && Lowercase(name).ends_with("stream"))) {
      arguments.emplace_back("nullptr");
    } else if (launches && (spelling.ends_with("::Tensor") || (is_pointer && !NamesTiling(spelling)))) {
      tensors.push_back(name);
      const std::string element = spelling == "void" || spelling == "GM_ADDR" ? "" : "<" + spelling + ">";
      variables.push_back(
          fmt::format("auto {0} = call.{1}(\"{0}\");", name, is_pointer ? "Pointer" + element : "Tensor"));
      arguments.push_back(name);
    } else if (!is_filled && !is_pointer && is_integer) {
      dims.push_back('"' + name + '"');
      arguments.push_back("call[" + dims.back() + "]");
    } else if (!is_filled && !is_pointer && (spelling == "float" || spelling == "double" || spelling == "bool")) {
      const char* kind = spelling == "bool" ? "Bool" : "Float";
      attributes.push_back(fmt::format("op.{}(\"{}\", {});", kind, name, spelling == "bool" ? "false" : "1"));
      arguments.push_back(fmt::format("call.{}(\"{}\")", kind, name));
    } else {
      variables.push_back(fmt::format("{} {}{{}};", spelling == "void" ? "char" : spelling, name));
      arguments.push_back((is_pointer ? "&" : "") + name);
      if (is_filled && !is_integer && !launches) plan = name;
      if (!is_filled || launches) unknown.push_back(name);
    }
  }
};

Lines DeclarationsOf(DraftedCall call) {
  if (call.dims.empty()) call.dims = {"\"rows\"", "\"width\""};
  if (call.tensors.empty()) call.tensors = {"x", "y"};
  Lines lines;
  for (const std::string& name : call.tensors) {
    const bool is_output = !lines.empty() && &name == &call.tensors.back();
    lines.push_back(fmt::format("op.{}(\"{}\", {{{}}}{});", is_output ? "Output" : "Input", name,
                                fmt::join(call.dims, ", "), lines.empty() ? ", {ge::DT_FLOAT16}" : ""));
  }
  lines.insert(lines.end(), call.attributes.begin(), call.attributes.end());
  return lines;
}

}  // namespace

AdapterDraft DraftAdapter(const OperatorFolder& op, const fs::path& home) {
  ProjectText text;
  const PlainFunction function = LikeliestFunction(op, text);
  const bool launches = function.launches;
  DraftedCall call;
  const std::vector<WordSpan> parameters = ItemsInParentheses(function.declaration->words, function.Head().size());
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (JoinWords(parameters[i]) == "void") continue;
    call.Add(parameters[i], std::string(NameOfParameter(parameters[i]).value_or(fmt::format("argument_{}", i))),
             launches);
  }

  const std::string space = NamespaceOf(function);
  const std::string name = fmt::format("{}{}{}", space, space.empty() ? "" : "::", function.Name());
  Lines body = call.variables;
  if (!space.empty() && !body.empty()) body.insert(body.begin(), "using namespace " + space + ";");
  const bool returns_plan = !launches && call.plan.empty() && !HasWord(function.Head(), "void");
  const std::string block_dim = BlockDimMember(function);
  if (!launches && (block_dim.empty() || (call.plan.empty() && !returns_plan)))
    call.unknown.emplace_back("the plan's block dim");
  // A draft that ran on made-up arguments would pass without having tested anything.
  const std::string reminder =
      fmt::format("\"finish this adapter: give {}, and take this line out\"", fmt::join(call.unknown, " and "));
  if (!call.unknown.empty())
    body.push_back(
        fmt::format(fmt::runtime(launches ? "TORCH_CHECK(false, {});" : "return call.Reject({});"), reminder));
  body.push_back(
      fmt::format("{}{}({});", returns_plan ? "const auto plan = " : "", name, fmt::join(call.arguments, ", ")));
  if (const std::string plan = returns_plan ? "plan" : call.plan; !plan.empty()) {
    body.push_back(fmt::format("return call.Launch({}, {});", plan,
                               block_dim.empty() ? "/* block dim */ 0" : plan + "." + block_dim));
  }
  return {fmt::format(
              R"(// Lets tilecheck test {0}. Make the tensors those of the real call; dims with one name are equal.
#include <tilecheck/{5}.h>

#include "{1}"

TILECHECK_ADAPTER({2}, op) {{
  {3}
}}

{6}({2}, call) {{
  {4}
}}
)",
              name, fs::relative(function.file, fs::absolute(home)).string(), TypeNameOf(op.path.filename().native()),
              fmt::join(DeclarationsOf(call), "\n  "), fmt::join(body, "\n  "), launches ? "launch" : "adapter",
              launches ? "TILECHECK_LAUNCH" : "TILECHECK_PLAN"),
          name, call.unknown.empty()};
}

}  // namespace tilecheck
