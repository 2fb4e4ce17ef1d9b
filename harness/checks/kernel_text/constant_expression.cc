#include "harness/checks/kernel_text/constant_expression.h"

#include <cstdlib>

#include "harness/model/names.h"

namespace tilecheck {
namespace {

using Value = std::optional<uint64_t>;

struct BinaryOperator {
  std::string_view name;
  int precedence;
  Value (*apply)(uint64_t, uint64_t);
};

template <class Function>
Value Apply(uint64_t left, uint64_t right) {
  return Function()(left, right);
}

constexpr BinaryOperator kOperators[] = {
    {"||", 1, Apply<std::logical_or<>>},
    {"&&", 2, Apply<std::logical_and<>>},
    {"|", 3, Apply<std::bit_or<>>},
    {"&", 4, Apply<std::bit_and<>>},
    {"==", 5, Apply<std::equal_to<>>},
    {"!=", 5, Apply<std::not_equal_to<>>},
    {"<", 6, Apply<std::less<>>},
    {">", 6, Apply<std::greater<>>},
    {"<=", 6, Apply<std::less_equal<>>},
    {">=", 6, Apply<std::greater_equal<>>},
    {"<<", 7, [](uint64_t value, uint64_t bits) { return bits < 64 ? Value(value << bits) : Value(); }},
    {"+", 8, Apply<std::plus<>>},
    {"-", 8, Apply<std::minus<>>},
    {"*", 9, Apply<std::multiplies<>>}};

Value ParseNumber(std::string text) {
  std::erase(text, '\'');
  const bool binary = text.starts_with("0b");
  char* end = nullptr;
  const uint64_t number = std::strtoull(text.c_str() + (binary ? 2 : 0), &end, binary ? 2 : 0);
  return std::string_view(end).find_first_not_of("uUlL") == std::string_view::npos ? Value(number) : Value();
}

class Parser {
 public:
  Parser(TokenSpan tokens, const NameValue& value_of, int depth) : rest_(tokens), value_of_(value_of), depth_(depth) {}

  Value Whole() {
    const Value value = Binary(1);
    return rest_.empty() ? value : Value();
  }

 private:
  bool Take(std::string_view text) {
    if (rest_.empty() || rest_[0] != text) return false;
    rest_ = rest_.subspan(1);
    return true;
  }

  Value Binary(int lowest_precedence) {
    Value left = Unary();
    while (!rest_.empty()) {
      const BinaryOperator* next = FindNamed(kOperators, rest_[0].text);
      if (next == nullptr || next->precedence < lowest_precedence) break;
      Take(next->name);
      const Value right = Binary(next->precedence + 1);
      // One known side can settle a logical operator.
      if (next->name == "||" && (left.value_or(0) != 0 || right.value_or(0) != 0)) {
        left = 1;
      } else if (next->name == "&&" && (left == 0U || right == 0U)) {
        left = 0;
      } else {
        left = left && right ? next->apply(*left, *right) : Value();
      }
    }
    return left;
  }

  Value Unary() {
    if (depth_ > kMaxNesting) rest_ = {};
    if (rest_.empty()) return std::nullopt;
    ++depth_;
    const Value value = Operand();
    --depth_;
    return value;
  }

  Value Operand() {
    if (rest_[0] == "(") {
      const std::vector<TokenSpan> inside = CallArguments(rest_, 0);
      rest_ = rest_.subspan(SkipGroup(rest_, 0));
      return inside.size() == 1 ? Parser(inside[0], value_of_, depth_).Whole() : Value();
    }
    if (Take("!")) {
      const Value operand = Unary();
      return operand ? Value(*operand == 0) : Value();
    }
    const Token& token = rest_[0];
    Take(token.text);
    if (Take("::")) return Unary();
    return token.IsName() ? value_of_(token.text) : ParseNumber(token.text);
  }

  TokenSpan rest_;
  const NameValue& value_of_;
  int depth_;
};

}  // namespace

std::optional<uint64_t> Evaluate(TokenSpan expression, const NameValue& value_of) {
  return Parser(expression, value_of, 0).Whole();
}

}  // namespace tilecheck
