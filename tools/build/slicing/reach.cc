#include "tools/build/slicing/reach.h"

#include <algorithm>

namespace tilecheck {

bool UsesHostFacilities(WordSpan words) {
  constexpr std::string_view kNamespaces[] = {"at", "c10",  "torch",    "c10_npu",       "at_npu",          "pybind11",
                                              "ge", "gert", "optiling", "matmul_tiling", "platform_ascendc"};
  constexpr std::string_view kOfLibrary[] = {"vector",   "string",   "cout", "cerr",
                                             "ifstream", "ofstream", "map",  "unordered_map"};
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (word.starts_with("aclrt") || word.starts_with("TORCH_") || word == "ACLRT_LAUNCH_KERNEL" ||
        word == "BEGIN_TILING_DATA_DEF" || EndOfLaunchSettings(words, i)) {
      return true;
    }
    if (i + 2 >= words.size() || words[i + 1] != "::") continue;
    if (std::ranges::count(kNamespaces, word) != 0 ||
        (word == "std" && std::ranges::count(kOfLibrary, words[i + 2]) != 0))
      return true;
  }
  return false;
}

// The host needs only the head of a kernel, and nothing of the device's other functions.
std::vector<std::string_view> NameReach::WordsOfThisSide(WordSpan words) const {
  std::vector<std::string_view> ours;
  const std::string_view* next = words.data();
  for (const Declaration& function :
       side_ == CodeSide::kHost ? text_.DeviceFunctionsIn(words) : std::vector<Declaration>{}) {
    const size_t head = function.Mentions("__global__") ? function.body.value_or(function.words.size()) : 0;
    ours.insert(ours.end(), next, function.words.data() + head);
    next = function.words.data() + function.words.size();
  }
  ours.insert(ours.end(), next, words.data() + words.size());
  return ours;
}

void NameReach::WantAllIn(WordSpan words) {
  const ParsedSource expanded(text_.Expand(WordsOfThisSide(words)));
  // A macro may have brought in a kernel. Any other function that it marks may be the device's in only one of its
  // definitions.
  const WordSpan all = expanded.Words();
  const bool has_kernel = std::ranges::count(all, "__global__") != 0;
  for (const std::string_view word : has_kernel ? WordsOfThisSide(all) : std::vector(all.begin(), all.end())) {
    if (IsIdentifier(word)) wanted_.emplace(word);
  }
}

void NameReach::Keep(const Declaration& declaration) {
  if (kept_.insert(&declaration).second) WantAllIn(declaration.words);
}

bool NameReach::CanRunHere(const Declaration& declaration) const {
  if (declaration.kind == Declaration::Kind::kType) return true;
  if (side_ == CodeSide::kDevice) return !UsesHostFacilities(declaration.words);
  if (declaration.kind != Declaration::Kind::kFunction || declaration.Mentions("__global__")) return true;
  // tilecheck defines the launchers itself.
  return !declaration.names[0].starts_with(kLauncherPrefix) && text_.DeviceFunctionsIn(declaration.words).empty();
}

bool NameReach::DeclaresWanted(const Declaration& declaration) const {
  const auto is_wanted = [&](std::string_view name) { return wanted_.contains(name); };
  if (text_.IsClass(declaration.owner)) return is_wanted(declaration.owner);
  // An operator, or a specialisation such as that of std::hash, is used without being named.
  const bool specialises =
      declaration.words.size() > 2 && declaration.words[0] == "template" && declaration.words[2] == ">";
  if (specialises || std::ranges::count(declaration.names, "operator") != 0) {
    const WordSpan head = declaration.words.first(declaration.body.value_or(declaration.words.size()));
    if (std::ranges::any_of(head, [&](std::string_view word) { return text_.IsClass(word) && is_wanted(word); }))
      return true;
    if (!specialises) return false;
  }
  return std::ranges::any_of(declaration.names, is_wanted);
}

bool NameReach::IsNeeded(const Declaration& declaration) const {
  const auto is_needed = [&](const Declaration& part) {
    const auto marks_device = [&](std::string_view word) {
      return IsDeviceKeyword(word) || text_.MarksDeviceOnly(word);
    };
    if (side_ == CodeSide::kDevice && std::ranges::any_of(part.words, marks_device)) return true;
    return DeclaresWanted(part) && CanRunHere(part);
  };
  if (declaration.kind == Declaration::Kind::kUsingDirective) return false;
  if (declaration.kind != Declaration::Kind::kMacroCall) return is_needed(declaration);
  return std::ranges::any_of(text_.Expansion(declaration).Declarations(), is_needed);
}

void NameReach::Complete() {
  for (size_t known = SIZE_MAX; known != kept_.size();) {
    known = kept_.size();
    for (const auto& [file, source] : text_.Files()) {
      for (const Declaration& declaration : source.Declarations()) {
        if (!Keeps(declaration) && IsNeeded(declaration)) Keep(declaration);
      }
    }
  }
}

}  // namespace tilecheck
