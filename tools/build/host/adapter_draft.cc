#include "tools/build/host/adapter_draft.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "harness/model/names.h"
#include "tools/build/host/operator_layout.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

/// A function that a file defines outside any class.
struct PlainFunction {
  fs::path file;
  std::string name;  ///< With its namespaces.
  std::string result;
  std::vector<Words> parameters;
};

bool HasWord(const Words& words, std::string_view word) { return std::ranges::find(words, word) != words.end(); }

/// `head` is all that stands between the statement before a body and the body.
std::optional<PlainFunction> AsFunction(const Words& head) {
  const auto open = std::ranges::find(head, "(");
  if (open == head.end() || open - head.begin() < 2 || open[-2] == "::" || HasWord(head, "template") ||
      HasWord({head.begin(), open}, "="))
    return std::nullopt;
  PlainFunction function{.file = {}, .name = open[-1], .result = open[-2], .parameters = {}};
  int depth = 0;
  for (auto word = open + 1; word != head.end() && (depth > 0 || *word != ")"); ++word) {
    depth += static_cast<int>(*word == "(" || *word == "<") - static_cast<int>(*word == ")" || *word == ">");
    const bool separates = depth == 0 && *word == ",";
    if (separates || function.parameters.empty()) function.parameters.emplace_back();
    if (!separates) function.parameters.back().push_back(*word);
  }
  return function;
}

void AddFunctions(const SourceFile& file, std::vector<PlainFunction>& functions) {
  Words head;
  Words namespaces;
  int depth = 0;
  bool in_directive = false;
  for (std::string_view code = file.Code(); !code.empty();) {
    const SourcePiece piece = TakePiece(code);
    in_directive = piece.text == "#" || (in_directive && piece.kind != SourcePiece::Kind::kLineEnd);
    if (piece.IsGap() || in_directive) continue;
    if (piece.text != "{" && piece.text != "}" && piece.text != ";") {
      head.emplace_back(piece.text);
      continue;
    }
    if (piece.text == "{" && depth == 0 && !head.empty() && head[0] == "namespace") {
      namespaces.push_back(head.size() > 1 ? fmt::format("{}::", fmt::join(std::span(head).subspan(1), "")) : "");
    } else if (piece.text == "{" && depth++ == 0) {
      if (std::optional<PlainFunction> function = AsFunction(head)) {
        function->file = file.Path();
        function->name = fmt::format("{}{}", fmt::join(namespaces, ""), function->name);
        functions.push_back(std::move(*function));
      }
    } else if (piece.text == "}" && depth > 0) {
      --depth;
    } else if (piece.text == "}" && !namespaces.empty()) {
      namespaces.pop_back();
    }
    head.clear();
  }
}

bool IsSize(const Words& parameter) {
  const auto is_integer = [](const std::string& word) {
    return word.starts_with("int") || word.starts_with("uint") || word == "size_t" || word == "long";
  };
  return parameter.size() > 1 && std::any_of(parameter.begin(), parameter.end() - 1, is_integer) &&
         !HasWord(parameter, "&") && !HasWord(parameter, "*") && !HasWord(parameter, "<") && !HasWord(parameter, "=");
}

/// A function that is named for tiling wins, then one in a source, which needs no framework as a binding's header does.
/// Among equals the last wins, since helpers come first.
PlainFunction Likeliest(std::vector<PlainFunction> functions) {
  std::ranges::reverse(functions);
  return *std::ranges::max_element(functions, {}, [](const PlainFunction& function) {
    const std::string name = Lowercase(function.name.substr(function.name.rfind(':') + 1));
    const bool is_named = name.find("tiling") != std::string::npos || name.find("plan") != std::string::npos;
    return std::pair(is_named, IsSourceName(function.file));
  });
}

std::string TypeNameFor(const fs::path& folder) {
  std::string name;
  bool starts_word = true;
  for (const unsigned char c : folder.filename().string()) {
    if (std::isalnum(c) != 0) name += static_cast<char>(starts_word ? std::toupper(c) : c);
    starts_word = std::isalnum(c) == 0;
  }
  return name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ? "Op" + name : name;
}

/// The member of the function's result that seems to be the block dim; "" if none does.
std::string BlockDimMember(const SourceFile& file) {
  for (const char* name :
       {"block_dim", "blockDim", "num_blocks", "numBlocks", "usedCoreNum", "core_num", "coreNum", "cores", "blocks"}) {
    if (file.Mentions(name)) return name;
  }
  return "";
}

}  // namespace

AdapterDraft DraftAdapter(const OperatorFolder& op, const fs::path& home) {
  SourceLibrary library;
  std::vector<PlainFunction> functions;
  for (const auto& [name, namesakes] : library.Tree(op.path).by_name) {
    for (const fs::path& file : namesakes) {
      if (IsHostSource(file, op.path) && !library.File(file).Mentions("__global__"))
        AddFunctions(library.File(file), functions);
    }
  }
  if (functions.empty())
    throw InputError(op.path.string() + ": no host source defines a function that an adapter could call");
  const PlainFunction function = Likeliest(std::move(functions));

  Words dims;
  Words arguments;
  Words declared;
  for (const Words& parameter : function.parameters) {
    declared.push_back(fmt::format("{}", fmt::join(parameter, " ")));
    if (IsSize(parameter)) dims.push_back('"' + parameter.back() + '"');
    arguments.push_back(IsSize(parameter) ? "call[" + dims.back() + "]" : parameter.empty() ? "" : parameter.back());
  }
  const std::string block_dim = BlockDimMember(library.File(function.file));
  const bool is_complete =
      !dims.empty() && dims.size() == arguments.size() && function.result != "void" && !block_dim.empty();
  if (dims.empty()) dims = {"\"rows\"", "\"width\""};
  const std::string call = fmt::format("{}({})", function.name, fmt::join(arguments, ", "));
  const std::string body =
      is_complete ? fmt::format("  const auto plan = {};\n  return call.Launch(plan, plan.{});", call, block_dim)
                  : fmt::format(
                        "#error \"finish this adapter: make the arguments from the dims, as the binding does\"\n"
                        "  // It takes: {}\n  {};\n  return call.Launch(tiling_data, block_dim);",
                        fmt::join(declared, ", "), call);
  return {
      fmt::format(R"(// Lets tilecheck test {0}. Make the tensors those of the real call; dims with one name are equal.
#include <tilecheck/adapter.h>

#include "{1}"

TILECHECK_ADAPTER({2}, op) {{
  op.Input("x", {{{3}}}, {{ge::DT_FLOAT16}});
  op.Output("y", {{{3}}});
}}

TILECHECK_PLAN({2}, call) {{
{4}
}}
)",
                  function.name, fs::relative(function.file, fs::absolute(home)).string(), TypeNameFor(op.path),
                  fmt::join(dims, ", "), body),
      function.name, is_complete};
}

}  // namespace tilecheck
