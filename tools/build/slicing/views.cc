#include "tools/build/slicing/views.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tilecheck {
namespace {

class ViewEditor {
 public:
  explicit ViewEditor(const ParsedSource& source) : source_(source), text_(source.Text()) {}

  void Blank(std::string_view part) {
    const auto start = text_.begin() + (part.data() - source_.Text().data());
    std::replace_if(start, start + std::ssize(part), [](char c) { return c != '\n'; }, ' ');
  }

  /// Directives between the words stay.
  void Blank(WordSpan words) {
    if (words.empty()) return;
    for (const std::string_view word : words) Blank(word);
    for (const std::string_view attached : source_.Attachments()) {
      if (attached.data() > words.front().data() && attached.data() < words.back().data()) Blank(attached);
    }
  }

  void InsertAt(const char* place, const std::string& addition) { insertions_[place] += addition; }
  void InsertBefore(std::string_view word, const std::string& addition) { InsertAt(&word.front(), addition); }
  void InsertAfter(std::string_view word, const std::string& addition) {
    InsertAt(word.data() + word.size(), addition);
  }

  void Replace(WordSpan words, const std::string& replacement) {
    Blank(words);
    InsertBefore(words[0], replacement);
  }

  std::string Finish() && {
    const char* start = source_.Text().data();
    for (auto insertion = insertions_.rbegin(); insertion != insertions_.rend(); ++insertion) {
      const bool is_ours = insertion->first >= start && insertion->first <= start + source_.Text().size();
      if (is_ours) text_.insert(static_cast<size_t>(insertion->first - start), insertion->second);
    }
    return std::move(text_);
  }

 private:
  const ParsedSource& source_;
  std::string text_;
  Insertions insertions_;
};

// The toolkit's launchers take a `void*` where the kernel has a GM_ADDR, or the `__gm__ uint8_t*` that it stands for.
void LetAddressBeOfAnyType(WordSpan parameter, ViewEditor& editor) {
  constexpr std::string_view kSpeltOut[] = {"__gm__", "uint8_t", "*"};
  const bool is_spelt_out = parameter.size() >= 3 && std::ranges::equal(parameter.first(3), kSpeltOut);
  if (is_spelt_out || (!parameter.empty() && parameter[0] == "GM_ADDR"))
    editor.Replace(parameter.first(is_spelt_out ? 3 : 1), "const void*");
}

// The settings of a launch become the kernel's first argument, so the kernel's name and its template arguments can stay
// as they are, and the compiler converts the other arguments as it would for the real launch.
void MakeKernelRecordItsLaunch(const Declaration& kernel, ViewEditor& editor) {
  const size_t open = kernel.parameters.value_or(0);
  std::vector<WordSpan> parameters = ItemsInParentheses(kernel.words, open);
  if (parameters.size() == 1 && parameters[0].size() == 1 && parameters[0][0] == "void") {
    editor.Blank(parameters[0]);
    parameters.clear();
  }
  editor.InsertAfter(kernel.words[open],
                     parameters.empty() ? "TILECHECK_LAUNCH_SETTINGS" : "TILECHECK_LAUNCH_SETTINGS, ");
  // A project may define this keyword itself, as the device's compiler spells it.
  for (const std::string_view word : kernel.words.first(open)) {
    if (word == "__aicore__") editor.Blank(word);
  }
  for (const WordSpan parameter : parameters) LetAddressBeOfAnyType(parameter, editor);
  if (!kernel.body) return;
  std::string names;
  std::string arguments;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].empty()) continue;
    const std::optional<std::string_view> given = NameOfParameter(parameters[i]);
    const std::string name = given ? std::string(*given) : fmt::format("parameter_{}", i);
    if (!given) editor.InsertAfter(parameters[i].back(), " " + name);
    const auto has = [&](std::string_view word) { return std::ranges::count(parameters[i], word) != 0; };
    names += fmt::format("{}{} ", has("__kfc_workspace__") ? "*" : "", name);
    arguments += fmt::format(", {}{}", name, has("...") ? "..." : "");
  }
  editor.Blank(
      kernel.words.subspan(*kernel.body + 1, std::max(kernel.words.size(), *kernel.body + 2) - *kernel.body - 2));
  editor.InsertAfter(kernel.words[*kernel.body], fmt::format(" TILECHECK_RECORD_LAUNCH(\"{}\"{});", names, arguments));
}

void RewriteForHost(WordSpan words, const ProjectText& text, ViewEditor& editor) {
  for (const Declaration& function : text.DeviceFunctionsIn(words)) {
    if (function.Mentions("__global__")) {
      MakeKernelRecordItsLaunch(function, editor);
    } else {
      editor.Blank(function.words);
    }
  }
  for (size_t i = 0; i < words.size(); ++i) {
    const std::optional<size_t> end = EndOfLaunchSettings(words, i);
    if (!end) continue;
    const bool has_arguments = *end + 3 < words.size() && words[*end + 3] != ")";
    editor.Replace(words.subspan(i, 2), "(::tilecheck::direct::Configure(");
    editor.Replace(words.subspan(*end, 3), has_arguments ? ")," : ")");
  }
}

// Only the real `main` may end without a `return`.
void RenameMain(const Declaration& main, ViewEditor& editor) {
  editor.InsertBefore(main.names[0], "tilecheck_");
  editor.InsertBefore(main.words.back(), "return 0; ");
}

bool IsHostOnlyHeader(std::string_view name, bool is_of_system) {
  constexpr std::string_view kForKernelsToo[] = {"cstdint", "stdint.h",    "cstddef",  "stddef.h", "climits",
                                                 "cfloat",  "cmath",       "limits",   "utility",  "array",
                                                 "tuple",   "type_traits", "algorithm"};
  const auto is_under = [&](std::string_view start) { return name.starts_with(start); };
  if (IsFrameworkHeader(name) || name == "securec.h" ||
      std::ranges::any_of(
          std::initializer_list<std::string_view>{"tiling/tiling_api", "tiling/platform/", "platform/platform_",
                                                  "register/", "graph/", "exe_graph/", "sys/"},
          is_under)) {
    return true;
  }
  const bool is_standard = name.find_first_of("./") == std::string_view::npos || name.starts_with("std") ||
                           name == "unistd.h" || name == "fcntl.h";
  return is_of_system && is_standard && std::ranges::count(kForKernelsToo, name) == 0;
}

}  // namespace

bool IsFrameworkHeader(std::string_view name) {
  constexpr std::string_view kStarts[] = {"torch/",    "torch_npu/", "ATen/", "c10/",
                                          "pybind11/", "Python.h",   "acl/",  kLauncherPrefix};
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return name.starts_with(start); });
}

std::string HostView(const ParsedSource& source, const ProjectText& text, const NameReach& host,
                     const Insertions& insertions) {
  ViewEditor editor(source);
  for (const Declaration& declaration : source.Declarations()) {
    if (declaration.kind == Declaration::Kind::kUsingDirective) continue;
    if (!host.Keeps(declaration)) {
      editor.Blank(declaration.words);
      continue;
    }
    RewriteForHost(declaration.words, text, editor);
    if (declaration.body && std::ranges::count(declaration.names, "main") != 0) RenameMain(declaration, editor);
  }
  for (const std::vector<std::string_view>& macro : source.Macros()) RewriteForHost(BodyOfMacro(macro), text, editor);
  for (const auto& [place, addition] : insertions) editor.InsertAt(place, addition);
  return std::move(editor).Finish();
}

std::string DeviceView(const ParsedSource& source, const NameReach& device) {
  const auto is_host_code = [](const Declaration& declaration) { return UsesHostFacilities(declaration.words); };
  const auto is_framework = [](const ParsedSource::Include& include) { return IsFrameworkHeader(include.name); };
  if (std::ranges::none_of(source.Declarations(), is_host_code) &&
      std::ranges::none_of(source.Includes(), is_framework) &&
      std::ranges::none_of(source.Macros(), UsesHostFacilities)) {
    return source.Text();
  }
  ViewEditor editor(source);
  for (const Declaration& declaration : source.Declarations()) {
    if (declaration.kind == Declaration::Kind::kUsingDirective) {
      // `using namespace ge;` is told from `using namespace AscendC;` as `ge::name` would be.
      const std::string_view qualified[] = {declaration.words.size() > 2 ? declaration.words[2] : "", "::", "name"};
      if (UsesHostFacilities(qualified)) editor.Blank(declaration.words);
    } else if (!device.Keeps(declaration)) {
      editor.Blank(declaration.words);
    }
  }
  for (const ParsedSource::Include& include : source.Includes()) {
    if (IsHostOnlyHeader(include.name, include.directive.ends_with('>'))) editor.Blank(include.directive);
  }
  return std::move(editor).Finish();
}

}  // namespace tilecheck
