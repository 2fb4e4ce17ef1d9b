#include "harness/checks/kernel_text/preprocessor.h"

#include <algorithm>

#include "harness/checks/kernel_text/constant_expression.h"
#include "harness/files/text_file.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

// Kernels are compiled side by side once installed, so `../other/x.h` is op_kernel/x.h of an operator nearby.
std::optional<fs::path> FindInOtherOperator(const fs::path& name, fs::path folder) {
  auto part = std::ranges::find_if(name, [](const fs::path& piece) { return piece != ".."; });
  if (part == name.end()) return std::nullopt;
  fs::path inside = *part / "op_kernel";
  while (++part != name.end()) inside /= *part;
  std::error_code error;
  for (int level = 0; level < 5; ++level) {
    folder = folder.parent_path();
    if (fs::is_regular_file(folder / inside, error)) return folder / inside;
    for (const auto& category : fs::directory_iterator(folder, error)) {
      if (fs::is_regular_file(category.path() / inside, error)) return category.path() / inside;
    }
  }
  return std::nullopt;
}

std::optional<fs::path> FindInclude(const std::string& name, const fs::path& includer, const fs::path& entry_folder) {
  std::error_code error;
  for (const fs::path& folder : {includer.parent_path(), entry_folder, entry_folder.parent_path()}) {
    if (fs::is_regular_file(folder / name, error)) return folder / name;
  }
  return name.starts_with("..") ? FindInOtherOperator(name, entry_folder) : std::nullopt;
}

}  // namespace

Preprocessor::Preprocessor(uint64_t npu_arch) {
  static const std::map<uint64_t, int> kCoreVersions = {
      {1001, 100}, {2002, 200}, {2201, 220}, {3002, 300}, {3510, 310}};
  const auto define = [&](const char* name, uint64_t value) {
    macros_.Define(Tokens{{name}, {std::to_string(value)}});
    certainly_defined_.insert(name);
  };
  if (npu_arch != 0) define("__NPU_ARCH__", npu_arch);
  if (kCoreVersions.contains(npu_arch)) define("__CCE_AICORE__", kCoreVersions.at(npu_arch));
}

const Tokens& Preprocessor::Run(const fs::path& entry) {
  entry_folder_ = fs::absolute(entry).parent_path();
  Include(entry);
  return output_;
}

void Preprocessor::Include(const fs::path& path) {
  const auto [file, is_new] = files_.insert(fs::absolute(path).lexically_normal());
  if (!is_new) return;
  std::vector<Conditional> open;
  for (const Tokens& line : Tokenize(ReadFile(path), &*file)) {
    if (line[0] == "#") {
      Flush();
      if (line.size() > 1) Directive(TokenSpan(line).subspan(1), open);
    } else if (open.empty() || open.back().active) {
      pending_.insert(pending_.end(), line.begin(), line.end());
    }
  }
  Flush();
}

void Preprocessor::Directive(TokenSpan line, std::vector<Conditional>& open) {
  const std::string& name = line[0].text;
  const bool active = open.empty() || open.back().active;
  if (name.starts_with("if")) {
    Branch(line, open.emplace_back(Conditional{.settled = !active}));
  } else if (name.starts_with("el") && !open.empty()) {
    Branch(line, open.back());
  } else if (name == "endif" && !open.empty()) {
    if (open.back().undecided) output_.push_back({"#endif", line[0].file, line[0].line});
    open.pop_back();
  } else if (!active || line.size() < 2) {
    return;
  } else if (name == "define") {
    macros_.Define(line.subspan(1));
  } else if (name == "undef") {
    if (std::ranges::none_of(open, &Conditional::undecided)) macros_.Undefine(line[1].text);
  } else if (name == "include" && line[1].text.starts_with('"')) {
    const std::string header = line[1].text.substr(1, line[1].text.size() - 2);
    if (const auto found = FindInclude(header, *line[0].file, entry_folder_)) return Include(*found);
    if (header.starts_with("..")) missing_include_ = header;
  }
}

void Preprocessor::Branch(TokenSpan line, Conditional& conditional) {
  conditional.active = false;
  if (conditional.settled) return;
  const auto here = [&](std::string text) { return Token{std::move(text), line[0].file, line[0].line}; };
  const auto defined = [&](const Token& macro) {
    const auto known = IsDefined(macro.text);
    return here(known ? std::to_string(*known) : "unknown");
  };
  Tokens condition;
  if (line[0] == "ifndef") condition.push_back(here("!"));
  const bool tests_one_name = line[0] == "ifdef" || line[0] == "ifndef";
  for (size_t i = 1; i < line.size(); ++i) {
    if (line[i] != "defined" || i + 1 == line.size()) {
      condition.push_back(tests_one_name ? defined(line[i]) : line[i]);
    } else {
      const bool bracketed = line[i + 1] == "(" && i + 2 < line.size();
      condition.push_back(defined(line[i + (bracketed ? 2 : 1)]));
      i += bracketed ? 3 : 1;
    }
  }
  condition = macros_.Expand(condition);
  const std::optional<uint64_t> holds =
      line[0] == "else" ? 1 : Evaluate(condition, [](const std::string&) { return std::optional<uint64_t>(); });
  if (holds == 0U) return;
  conditional.active = true;
  conditional.settled = holds.has_value();
  if (holds) {
    if (conditional.undecided) output_.push_back(here("#else"));
    return;
  }
  output_.insert(output_.end(), {here(conditional.undecided ? "#elif" : "#if"), here("(")});
  output_.insert(output_.end(), condition.begin(), condition.end());
  output_.push_back(here(")"));
  conditional.undecided = true;
}

// Only the chip's macros are certain: any other may come from the compiler, or from a branch that is not taken.
std::optional<uint64_t> Preprocessor::IsDefined(const std::string& name) const {
  return certainly_defined_.contains(name) ? std::optional<uint64_t>(1) : std::nullopt;
}

void Preprocessor::Flush() {
  for (Token& token : macros_.Expand(pending_)) output_.push_back(std::move(token));
  pending_.clear();
}

}  // namespace tilecheck
