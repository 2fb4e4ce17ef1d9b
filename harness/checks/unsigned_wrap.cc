#include "harness/checks/unsigned_wrap.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <string_view>

#include "harness/model/names.h"

namespace tilecheck {
namespace {

// A size may have been counted in bits and padded on its way, or be a constant such as the 16 MiB of a system
// workspace.
constexpr double kGrowthOfASize = 256;
constexpr double kLargestSizeConstant = 0x1p28;

// The multipliers and increments of FNV, the golden ratio, Murmur, xxHash and the classic linear generators.
constexpr uint64_t kMixingConstants[] = {16777619,   0x9e3779b9, 0x9e3779b1, 0x85ebca6b, 0xc2b2ae35,
                                         0x5bd1e995, 0xcc9e2d51, 0x1b873593, 0x85ebca77, 0xc2b2ae3d,
                                         0x45d9f3b,  1664525,    1013904223, 1103515245, 2166136261};

// What the case's tensors hold in all, or its largest other number.
double LargestSizeIn(const Case& bound_case) {
  double elements = 0;
  double largest = 0;
  const auto note = [&](const Dims& numbers) {
    double product = 1;
    for (const int64_t number : numbers) product *= std::max(1.0, static_cast<double>(number));
    if (numbers.size() <= kMaxRank) largest = std::max(largest, product);
    return product;
  };
  const auto add = [&](const Tensor& tensor) {
    elements += note(tensor.shape);
    note(IntegersOf(tensor));
  };
  ForEachTensor(bound_case.inputs, add);
  ForEachTensor(bound_case.outputs, add);
  for (const Attribute& attr : bound_case.attrs) {
    // Defaults that stand for "no limit" are no sizes.
    if (const auto* number = std::get_if<int64_t>(&attr.value); number != nullptr && *number != INT64_MAX)
      note({*number});
    if (const auto* list = std::get_if<Dims>(&attr.value)) note(*list);
  }
  return std::max(elements, largest);
}

std::string_view CodeOf(const std::string& line) { return Trim(std::string_view(line).substr(0, line.find("//"))); }

bool EndsAStatement(std::string_view code) {
  return code.empty() || code.ends_with(';') || code.ends_with('{') || code.ends_with('}');
}

// The statement that holds the line with this index, and the index of the line after it.
std::pair<std::string, size_t> StatementAround(const std::vector<std::string>& lines, size_t index) {
  while (index > 0 && !EndsAStatement(CodeOf(lines[index - 1]))) --index;
  std::string statement;
  do {
    statement.append(CodeOf(lines[index++])).push_back(' ');
  } while (!EndsAStatement(CodeOf(lines[index - 1])) && index < lines.size());
  return {statement, index};
}

bool IsIdentifierLetter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

std::vector<std::string> IdentifiersIn(std::string text) {
  std::ranges::replace_if(text, std::not_fn(IsIdentifierLetter), ' ');
  return Split(text, ' ');
}

bool IsLogStatement(const std::string& statement) {
  const std::string start = statement.substr(0, statement.find('('));
  if (start.find('=') != std::string::npos) return false;
  return start.find("LOG") != std::string::npos || start.find("printf") != std::string::npos ||
         start.starts_with("std::cout") || start.starts_with("std::cerr") || statement.starts_with("(void)");
}

// "bytes" for `const uint32_t bytes = ...`, or "" if the statement declares no variable.
std::string VariableDeclaredBy(const std::string& statement) {
  const std::string target = statement.substr(0, statement.find('='));
  const std::vector<std::string> words = IdentifiersIn(target);
  const bool declares = target.size() != statement.size() && words.size() > 1 && words[0] != "return" &&
                        words[0] != "else" && words[0] != "static" &&
                        target.find_first_of("(.>[&*+-") == std::string::npos;
  return declares ? words.back() : "";
}

}  // namespace

bool IsWrapOfSizes(const UnsignedWrap& wrap, const Case& bound_case) {
  const double largest = LargestSizeIn(bound_case);
  const uint64_t minus_one = UINT64_MAX >> (64 - wrap.bits);
  const auto is_size = [&](uint64_t operand) {
    const auto value = static_cast<double>(operand);
    if (std::ranges::count(kMixingConstants, operand) != 0 || (operand == minus_one && value != largest)) return false;
    // In 64 bits the operands of a wrap are themselves products of several sizes. The top bit makes one a negative
    // number.
    if (wrap.bits == 64)
      return operand <= INT64_MAX && value <= std::max(largest * largest * kGrowthOfASize, kLargestSizeConstant);
    return value <= std::max(largest * kGrowthOfASize, kLargestSizeConstant);
  };
  return is_size(wrap.left) && is_size(wrap.right);
}

bool LooksDeliberate(const UnsignedWrap& wrap, const std::vector<std::string>& lines, size_t line) {
  if (line == 0 || line > lines.size()) return false;
  const std::string statement = Lowercase(StatementAround(lines, line - 1).first);
  for (const char* sign : {"hash", "seed", "checksum", "digest", "fingerprint", "crc", "random", "salt", "^"}) {
    if (statement.find(sign) != std::string::npos) return true;
  }
  // `h = h * 31 + dim` folds numbers into one, whatever it is called. A running product multiplies by no odd literal.
  const std::vector<std::string> words = IdentifiersIn(statement);
  const bool folds = words.size() > 3 && std::ranges::count(words, words[0]) > 1 &&
                     statement.find('+') != std::string::npos &&
                     std::ranges::any_of(words,
                                         [](const std::string& word) {
                                           const uint64_t literal = std::strtoull(word.c_str(), nullptr, 0);
                                           return literal >= 31 && literal % 2 == 1;
                                         }) &&
                     statement.find('*') != std::string::npos && statement.find('/') == std::string::npos;
  // `a + b - 1` wraps there and back if the sum is just one too large.
  const bool wraps_back = wrap.operation == UnsignedWrap::Operation::kSum &&
                          statement.find("- 1") != std::string::npos &&
                          (wrap.left + wrap.right) << (64 - wrap.bits) == 0;
  return folds || wraps_back;
}

bool IsOnlyLogged(const std::vector<std::string>& lines, size_t line) {
  if (line == 0 || line > lines.size()) return false;
  auto [statement, next] = StatementAround(lines, line - 1);
  if (IsLogStatement(statement)) return true;
  const std::string variable = VariableDeclaredBy(statement);
  if (variable.empty()) return false;
  // The variable's scope ends with the brace that closes the block which it was declared in.
  for (ptrdiff_t depth = 0; depth >= 0 && next < lines.size();) {
    std::tie(statement, next) = StatementAround(lines, next);
    if (!IsLogStatement(statement) && std::ranges::count(IdentifiersIn(statement), variable) != 0) return false;
    depth += std::ranges::count(statement, '{') - std::ranges::count(statement, '}');
  }
  return true;
}

}  // namespace tilecheck
