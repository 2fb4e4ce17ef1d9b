// The files that make up a directly launched operator, taken together: their macros, and which of their declarations
// are the device's.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>

#include "tools/build/slicing/declarations.h"

namespace tilecheck {

using NameSet = std::set<std::string, std::less<>>;

/// The start of the name of the function that the toolkit generates to launch a kernel.
constexpr std::string_view kLauncherPrefix = "aclrtlaunch_";

/// The index of the `>>` that ends the `<<<...>>>` which starts at `index`; nothing if none starts there.
std::optional<size_t> EndOfLaunchSettings(WordSpan words, size_t index);

class ProjectText {
 public:
  ProjectText();

  /// Does nothing for a file that it has.
  const ParsedSource& Add(const std::filesystem::path& file, const std::string& text);
  const std::map<std::filesystem::path, ParsedSource>& Files() const { return files_; }

  /// The words with the project's macros expanded. A macro that has several definitions gives all of them.
  std::string Expand(WordSpan words) const;

  /// The declarations that a macro call stands for.
  const ParsedSource& Expansion(const Declaration& macro_call) const;

  /// Whether the word, which may be a macro, marks a function that the host cannot call. A kernel is such a function.
  bool MarksDeviceOnly(std::string_view word) const;

  /// The kernels and the functions that only the device can call, among these words or in a class among them.
  std::vector<Declaration> DeviceFunctionsIn(WordSpan words) const;

  bool IsClass(std::string_view name) const { return classes_.contains(name); }

 private:
  std::map<std::filesystem::path, ParsedSource> files_;
  std::multimap<std::string_view, WordSpan> macro_definitions_;
  NameSet classes_;
  mutable std::map<const Declaration*, ParsedSource> expansions_;
};

/// Whether the word is one of the device compiler's keywords for a function that can run on the device.
bool IsDeviceKeyword(std::string_view word);

}  // namespace tilecheck
