#include "harness/checks/unsigned_wrap.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <span>
#include <string_view>

#include "harness/files/cpp_text/scanner.h"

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

bool EndsAStatement(const std::string& token) { return token == ";" || token == "{" || token == "}"; }

using Statement = std::span<const CodeToken>;

bool Holds(Statement statement, std::string_view text) {
  return std::ranges::find(statement, text, &CodeToken::text) != statement.end();
}

// The statement that starts at this token, with the token that ends it.
Statement StatementFrom(const std::vector<CodeToken>& code, size_t first) {
  size_t end = first;
  while (end < code.size() && !EndsAStatement(code[end].text)) ++end;
  if (end < code.size()) ++end;
  return Statement(code).subspan(first, end - first);
}

// The statement that holds the first token at or after this place; empty if there is none.
Statement StatementAt(const std::vector<CodeToken>& code, CodePlace place) {
  auto first = static_cast<size_t>(std::ranges::lower_bound(code, place, {}, &CodeToken::place) - code.begin());
  if (first == code.size()) return {};
  while (first > 0 && !EndsAStatement(code[first - 1].text)) --first;
  return StatementFrom(code, first);
}

// A call of CANN's logging macros or of the standard library's printing, or a cast to void.
bool IsLogStatement(Statement statement) {
  if (statement.size() > 2 && statement[0].text == "(") return statement[1].text == "void";
  const auto callee =
      std::ranges::find_if(statement, [](const CodeToken& it) { return it.is_name && it.text != "std"; });
  if (callee == statement.end() || callee + 1 == statement.end()) return false;
  const std::string& name = callee->text;
  if (callee[1].text != "(") return name == "cout" || name == "cerr";
  for (const char* family : {"OP_LOG", "OPS_LOG", "GE_LOG", "GELOG"}) {
    if (name.starts_with(family)) return true;
  }
  return name == "printf" || name == "fprintf";
}

// "bytes" for `const uint32_t bytes = ...`, or "" if the statement declares no local variable.
std::string VariableDeclaredBy(Statement statement) {
  const Statement target(statement.begin(), std::ranges::find(statement, "=", &CodeToken::text));
  if (target.size() == statement.size() || target.size() < 2) return "";
  const bool is_type_and_name =
      std::ranges::all_of(target, [](const CodeToken& it) { return it.is_name || it.text == "::"; });
  const std::string& first = target[0].text;
  return is_type_and_name && first != "return" && first != "else" && first != "static" ? target.back().text : "";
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

std::vector<CodeToken> CodeOfLines(const std::vector<std::string>& lines) {
  std::string source;
  for (const std::string& line : lines) source.append(line).push_back('\n');
  std::vector<CodeToken> code;
  CodePlace place{1, 1};
  for (std::string_view rest = source; !rest.empty();) {
    const SourcePiece piece = TakePiece(rest);
    if (!piece.IsGap()) code.push_back({std::string(piece.text), piece.kind == SourcePiece::Kind::kName, place});
    for (const char letter : piece.text) {
      place = letter == '\n' ? CodePlace{place.line + 1, 1} : CodePlace{place.line, place.column + 1};
    }
  }
  return code;
}

bool LooksDeliberate(const UnsignedWrap& wrap, const std::vector<CodeToken>& code, CodePlace place) {
  const Statement statement = StatementAt(code, place);
  if (Holds(statement, "^")) return true;
  // `h = h * 31 + dim` folds numbers into one. A running product multiplies by no odd literal.
  const auto is_multiplier = [](const CodeToken& token) {
    constexpr uint64_t kLeastMultiplier = 31;
    const uint64_t literal = std::strtoull(token.text.c_str(), nullptr, 0);
    return literal >= kLeastMultiplier && literal % 2 == 1;
  };
  const bool folds = !statement.empty() && Holds(statement.subspan(1), statement[0].text) && Holds(statement, "*") &&
                     Holds(statement, "+") && !Holds(statement, "/") && std::ranges::any_of(statement, is_multiplier);
  // `a + b - 1` wraps there and back if the sum is just one too large.
  const auto is_minus_one = [](const CodeToken& sign, const CodeToken& number) {
    return sign.text == "-" && std::strtoull(number.text.c_str(), nullptr, 0) == 1;
  };
  const bool wraps_back = wrap.operation == UnsignedWrap::Operation::kSum &&
                          (wrap.left + wrap.right) << (64 - wrap.bits) == 0 &&
                          std::ranges::adjacent_find(statement, is_minus_one) != statement.end();
  return folds || wraps_back;
}

bool IsOnlyLogged(const std::vector<CodeToken>& code, CodePlace place) {
  Statement statement = StatementAt(code, place);
  if (IsLogStatement(statement)) return true;
  const std::string variable = VariableDeclaredBy(statement);
  if (variable.empty()) return false;
  // The variable's scope ends with the brace that closes the block which it was declared in.
  for (int depth = 0; depth >= 0;) {
    statement = StatementFrom(code, static_cast<size_t>(statement.data() - code.data()) + statement.size());
    if (statement.empty()) break;
    if (!IsLogStatement(statement) && Holds(statement, variable)) return false;
    if (statement.back().text != ";") depth += statement.back().text == "{" ? 1 : -1;
  }
  return true;
}

}  // namespace tilecheck
