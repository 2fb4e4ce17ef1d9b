#include "tools/build/kernel/source_patches.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>

#include "harness/files/text_file.h"
#include "tools/build/host/include_folder.h"
#include "tools/build/kernel/twin_overloads.h"

namespace tilecheck {
namespace {

constexpr std::string_view kOldNamespace = "MicroAPI";

size_t OffsetOfPlace(const std::string& text, size_t line, size_t column) {
  size_t offset = 0;
  for (; line > 1 && offset < text.size(); --line) offset = std::min(text.find('\n', offset), text.size() - 1) + 1;
  return std::min(offset + column - 1, text.size());
}

bool RedefinesFunction(const CompilerError& error) {
  return error.text.starts_with("redefinition of '") || error.text == "class member cannot be redeclared";
}

}  // namespace

bool SourcePatches::Mend(const std::vector<CompilerError>& errors) {
  std::set<std::tuple<std::filesystem::path, size_t, size_t>> places;
  bool mended = false;
  for (const CompilerError& error : errors) {
    if (places.emplace(error.file, error.line, error.column).second) mended |= MendOne(error);
  }
  return mended;
}

bool SourcePatches::MendOne(const CompilerError& error) {
  if (!RedefinesFunction(error) && error.text != "expected expression") return false;
  if (!std::filesystem::is_regular_file(error.file)) return false;
  const auto copied = copies_.find(error.file);
  std::string text = copied != copies_.end() ? copied->second : ReadFile(error.file);
  const size_t offset = OffsetOfPlace(text, error.line, error.column);

  if (error.Quoted() == kOldNamespace && text.compare(offset, kOldNamespace.size(), kOldNamespace) == 0) {
    text.replace(offset, kOldNamespace.size(), fmt::format("{:{}}", "Reg", kOldNamespace.size()));
  } else if (RedefinesFunction(error)) {
    const size_t end = text.find_first_of("(=;{[<: \n", offset);
    if (end == std::string::npos || text[end] != '(') return false;
    const size_t length = end - offset;
    if (!error.Quoted().empty() && text.compare(offset, length, error.Quoted()) != 0) return false;
    std::vector<size_t> names = LaterTwins(text, offset);
    names.push_back(offset);
    for (const size_t name : names) {
      // A name of the same length that no program uses: clang allows a `$` in identifiers.
      const std::string unused = fmt::format("${:0{}x}", renamed_++, length - 1);
      if (unused.size() != length) return false;
      text.replace(name, length, unused);
    }
  } else {
    const size_t end = text.find(">>>", offset);
    if (offset < 2 || text.compare(offset - 2, 3, "<<<") != 0 || end == std::string::npos) return false;
    std::replace_if(&text[offset - 2], &text[end + 3], [](char c) { return c != '\n'; }, ' ');
  }
  copies_[error.file] = std::move(text);
  return true;
}

bool SourcePatches::BlankCoreAttributes(const std::vector<std::filesystem::path>& files) {
  bool blanked = false;
  for (const std::filesystem::path& file : files) {
    if (!std::filesystem::is_regular_file(file)) continue;
    std::string text = copies_.contains(file) ? copies_[file] : ReadFile(file);
    if (text.find(kEndOfCoreAttribute) == std::string::npos) continue;
    static const std::regex kAttribute(R"(\[(host, *)?aicore\])");
    if (!std::regex_search(text, kAttribute)) continue;
    for (std::smatch match; std::regex_search(text, match, kAttribute);)
      std::fill_n(text.begin() + match.position(), match.length(), ' ');
    copies_[file] = std::move(text);
    blanked = true;
  }
  return blanked;
}

std::vector<std::string> SourcePatches::Flags(const std::filesystem::path& cache) const {
  return OverlayFlags(cache, copies_);
}

}  // namespace tilecheck
