#include "fuzzers/triage/relations/dim_names.h"

#include <algorithm>
#include <regex>

#include "harness/model/names.h"

namespace tilecheck {
namespace {

// std::regex recurses over its input.
constexpr size_t kMaxScannedLine = 300;

// The input that a word such as "weight", "weightShape" or "weight_shape_" stands for.
std::optional<uint32_t> InputNamedBy(const std::string& word, const OpSignature& signature) {
  const std::string folded = FoldName(word);
  for (uint32_t i = 0; i < signature.inputs.size(); ++i) {
    const std::string name = FoldName(signature.inputs[i].name);
    if (folded == name || folded == name + "shape" || folded == name + "storageshape") return i;
  }
  return std::nullopt;
}

void AddName(Term term, std::string name, std::vector<DimName>& names) {
  // These say where a dim is, or that it is a size, but not what it counts.
  static const std::regex kMeaningless("(dim|size|len|length|shape|num|rows?|cols?|(first|last|second)dim)?[0-9]*");
  const DimName named{term, std::move(name)};
  if (!std::regex_match(named.name, kMeaningless) && std::ranges::count(names, named) == 0) names.push_back(named);
}

void AddSpelledShapes(const std::string& line, const OpSignature& signature, std::vector<DimName>& names) {
  static const std::regex kShape(R"((\w+)(?:'s)?(?: shape)?(?: ?[:=] ?| is | must be | should be )\[([\w, ]+)\])");
  for (std::sregex_iterator match(line.begin(), line.end(), kShape), end; match != end; ++match) {
    const std::optional<uint32_t> input = InputNamedBy((*match)[1], signature);
    const std::vector<std::string> dims = Split((*match)[2].str(), ',');
    for (size_t i = 0; input && i < dims.size(); ++i) {
      AddName({Term::Owner::kInput, *input, static_cast<int>(i), static_cast<int>(dims.size())}, FoldName(dims[i]),
              names);
    }
  }
}

void AddVariable(const std::string& line, const OpSignature& signature, std::vector<DimName>& names) {
  static const std::regex kRead(R"((\w+) ?= ?(\w+)(?:->|\.)(?:Get\w+Shape\(\)\.)?GetDim\((\d)\);)");
  std::smatch match;
  if (!std::regex_search(line, match, kRead)) return;
  const std::optional<uint32_t> input = InputNamedBy(match[2], signature);
  if (!input) return;
  std::string name = FoldName(match[1].str());
  const std::string port = FoldName(signature.inputs[*input].name);
  if (name.starts_with(port)) name.erase(0, port.size());
  AddName({Term::Owner::kInput, *input, std::stoi(match[3])}, std::move(name), names);
}

}  // namespace

void CollectDimNames(std::string_view source, const OpSignature& signature, std::vector<DimName>& names) {
  for (const std::string& line : Split(source, '\n')) {
    if (line.size() > kMaxScannedLine) continue;
    if (line.find('[') != std::string::npos) AddSpelledShapes(line, signature, names);
    if (line.find("GetDim(") != std::string::npos) AddVariable(line, signature, names);
  }
}

}  // namespace tilecheck
