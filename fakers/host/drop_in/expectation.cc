#include "fakers/host/drop_in/expectation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "harness/model/names.h"

namespace tilecheck {
namespace {

using Words = std::vector<DataType>;

size_t SizeOf(DataType word) { return static_cast<size_t>(BitsOf(word)) / 8; }

Words WordsOf(DataForm form, size_t data_size) {
  Words words(form == DataForm::kWords ? data_size / sizeof(int64_t) : 11, DataType::kInt64);
  if (form == DataForm::kElementwise) {
    words[1] = words[2] = DataType::kInt32;
    words.back() = DataType::kUint64;
  }
  return words;
}

std::string Render(Bytes bytes, const Words& words) {
  bytes.resize(words.size() * sizeof(int64_t));
  std::string text;
  size_t offset = 0;
  for (const DataType word : words) {
    text += ToString(LoadElement(std::span(bytes).subspan(offset), word, 0), word) + " ";
    offset += SizeOf(word);
  }
  return text;
}

// The plan as it would be if its data began with the expected numbers.
Plan WithData(Plan plan, const Words& words, const std::vector<std::string>& numbers) {
  size_t offset = 0;
  for (size_t i = 0; i < std::min(words.size(), numbers.size()) && offset + SizeOf(words[i]) <= plan.data.size(); ++i) {
    const uint64_t bits = std::strtoull(numbers[i].c_str(), nullptr, 10);
    std::memcpy(&plan.data[offset], &bits, SizeOf(words[i]));
    offset += SizeOf(words[i]);
  }
  return plan;
}

std::optional<std::string> DataMismatch(const ParaResult& result, const Expectation& expected) {
  const Plan& plan = result.outcome.plan;
  const Words words = WordsOf(expected.form, plan.data.size());
  const std::string actual = Render(result.buffer, words);
  if (actual == *expected.data) return std::nullopt;
  std::string text = "tiling data differs\n";
  const std::vector<std::string> numbers = Split(*expected.data, ' ');
  if (numbers.size() != words.size())
    text += fmt::format("  length: expected {} numbers, got {}\n", numbers.size(), words.size());
  for (const Difference& difference : Compare(WithData(plan, words, numbers), plan)) {
    text += fmt::format("  {}: expected {}, got {}\n", difference.field, difference.before, difference.after);
  }
  return text + fmt::format("  expected \"{}\"\n  got      \"{}\"", *expected.data, actual);
}

}  // namespace

std::vector<std::string> FindMismatches(ParaResult& result, const Expectation& expected) {
  const Outcome& outcome = result.outcome;
  std::vector<std::string> mismatches;
  if (outcome.return_code != expected.status) {
    mismatches.push_back(fmt::format("status: expected {:#x}, got {:#x}", expected.status, outcome.return_code));
    for (const LogLine& line : outcome.log) mismatches.back() += fmt::format("\n  {}: {}", line.location, line.text);
  }
  // After an unexpected rejection, the outputs that were never set would only bury its reason.
  if (expected.status == ge::GRAPH_FAILED || (!mismatches.empty() && !outcome.Accepted())) return mismatches;

  const std::vector<uint64_t>& workspaces = outcome.plan.workspaces;
  std::span<const size_t> wanted = expected.workspaces;
  if (workspaces.empty() || expected.form == DataForm::kElementwise)
    wanted = wanted.first(std::min(wanted.size(), workspaces.size()));
  const std::string sizes = fmt::format("workspaces: expected [{}], got [{}]", fmt::join(expected.workspaces, ", "),
                                        fmt::join(workspaces, ", "));
  if (!std::ranges::equal(wanted, workspaces)) {
    mismatches.push_back(sizes);
  } else if (wanted.size() < expected.workspaces.size()) {
    result.warnings.push_back(sizes + ", which this executor lets pass");
  }
  if (expected.key && *expected.key != outcome.plan.tiling_key) {
    mismatches.push_back(fmt::format("tiling key: expected {}, got {}", *expected.key, outcome.plan.tiling_key));
  }
  if (const auto mismatch = expected.data ? DataMismatch(result, expected) : std::nullopt)
    mismatches.push_back(*mismatch);
  return mismatches;
}

}  // namespace tilecheck
