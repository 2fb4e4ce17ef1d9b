#include "harness/contract/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "harness/model/error.h"
#include "harness/model/names.h"

namespace tilecheck::contracts {
namespace {

struct BinaryOperator {
  std::string_view symbol;
  int precedence;
  Operation operation;
  bool swaps_operands = false;
};

// A symbol stands before any other that it starts with.
constexpr std::array<BinaryOperator, 18> kBinaryOperators{{
    {"||", 1, Operation::kOr},
    {"&&", 2, Operation::kAnd},
    {"|", 3, Operation::kBitOr},
    {"^", 4, Operation::kBitXor},
    {"&", 5, Operation::kBitAnd},
    {"==", 6, Operation::kEqual},
    {"!=", 6, Operation::kNotEqual},
    {"<<", 8, Operation::kShiftLeft},
    {">>", 8, Operation::kShiftRight},
    {"<=", 7, Operation::kLessOrEqual},
    {">=", 7, Operation::kLessOrEqual, true},
    {"<", 7, Operation::kLess},
    {">", 7, Operation::kLess, true},
    {"+", 9, Operation::kAdd},
    {"-", 9, Operation::kSubtract},
    {"*", 10, Operation::kMultiply},
    {"/", 10, Operation::kDivide},
    {"%", 10, Operation::kRemainder},
}};

bool IsNameCharacter(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

bool IsComparison(const BinaryOperator& symbol) {
  return symbol.operation >= Operation::kLess && symbol.operation <= Operation::kNotEqual;
}

// Precedence climbing. Each method reads one part of the grammar, and returns the index of its node.
class ExpressionParser {
 public:
  explicit ExpressionParser(std::string_view text) : text_(text), rest_(text) {}

  Expression Parse() {
    ReadConditional();
    if (Peek("=")) Fail("write == to compare");
    if (!Trim(rest_).empty()) Fail("expected an operator");
    return std::move(expression_);
  }

 private:
  using Kind = ExpressionNode::Kind;

  [[noreturn]] void Fail(std::string_view message) const {
    const std::string_view rest = Trim(rest_);
    throw InputError(fmt::format("\"{}\": {} {}", text_, message,
                                 rest.empty() ? std::string("at the end") : fmt::format("at \"{}\"", rest)));
  }

  bool Peek(std::string_view symbol) {
    rest_ = Trim(rest_);
    return rest_.starts_with(symbol);
  }

  bool Take(std::string_view symbol) {
    if (!Peek(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  void Expect(std::string_view symbol) {
    if (!Take(symbol)) Fail(fmt::format("expected \"{}\"", symbol));
  }

  std::string_view TakeToken() {
    rest_ = Trim(rest_);
    const auto length = static_cast<size_t>(std::ranges::find_if_not(rest_, IsNameCharacter) - rest_.begin());
    const std::string_view token = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return token;
  }

  int Add(ExpressionNode node) {
    expression_.nodes.push_back(std::move(node));
    return static_cast<int>(expression_.nodes.size()) - 1;
  }
  int AddNumber(int64_t value) { return Add({.number = value}); }
  int AddOperation(Operation operation, int first, int second) {
    return Add({.kind = Kind::kOperation, .operation = operation, .first = first, .second = second});
  }

  template <class Read>
  int Nested(Read read) {
    if (++nesting_ > kMaxExpressionNesting) {
      throw InputError(fmt::format("the expression is nested deeper than the limit of {}", kMaxExpressionNesting));
    }
    const int node = (this->*read)();
    --nesting_;
    return node;
  }
  int ReadInner() { return Nested(&ExpressionParser::ReadConditional); }

  int ReadConditional() {
    const int condition = ReadBinary(1);
    if (!Take("?")) return condition;
    const int if_true = ReadInner();
    Expect(":");
    const int if_false = ReadInner();
    return Add({.kind = Kind::kConditional, .first = condition, .second = if_true, .third = if_false});
  }

  int ReadBinary(int least_precedence) {
    int left = ReadUnary();
    const BinaryOperator* previous = nullptr;
    while (true) {
      const auto* next = std::ranges::find_if(kBinaryOperators, [&](const auto& one) { return Peek(one.symbol); });
      if (next == kBinaryOperators.end() || next->precedence < least_precedence) return left;
      // C would read `1 <= T <= 8` as `(1 <= T) <= 8`, which always holds.
      if (previous != nullptr && IsComparison(*next) && previous->precedence == next->precedence) {
        Fail("comparisons do not chain in C, so join two with &&");
      }
      Take(next->symbol);
      const int right = ReadBinary(next->precedence + 1);
      left = next->swaps_operands ? AddOperation(next->operation, right, left)
                                  : AddOperation(next->operation, left, right);
      previous = next;
    }
  }

  int ReadUnary() {
    const auto apply = [&](int64_t constant, Operation operation) {
      const int first = AddNumber(constant);
      return AddOperation(operation, first, Nested(&ExpressionParser::ReadUnary));
    };
    if (Take("-")) return apply(0, Operation::kSubtract);
    if (Take("+")) return apply(0, Operation::kAdd);
    if (Take("!")) return apply(0, Operation::kEqual);
    if (Take("~")) return apply(-1, Operation::kSubtract);
    return ReadOperand();
  }

  int ReadOperand() {
    if (Take("(")) {
      const int inner = ReadInner();
      Expect(")");
      return inner;
    }
    if (Peek("\"") || Peek("'")) return ReadWord();
    if (rest_.empty() || !IsNameCharacter(rest_.front())) Fail("expected a number or a name");
    if (!IsName(rest_.substr(0, 1))) return ReadNumber();
    const std::string name(TakeToken());
    if (name == "true" || name == "false") return AddNumber(name == "true" ? 1 : 0);
    return Peek("(") ? ReadCall(name) : ReadReference(name);
  }

  // Single quotes need no backslash inside a JSON string.
  int ReadWord() {
    const size_t end = rest_.find(rest_.front(), 1);
    if (end == std::string_view::npos) Fail("the quote is not closed");
    const std::string word(rest_.substr(1, end - 1));
    rest_.remove_prefix(end + 1);
    return Add({.kind = Kind::kWord, .name = word});
  }

  int ReadNumber() {
    const std::string_view before = rest_;
    std::string_view digits = TakeToken();
    const bool is_hex = digits.starts_with("0x") || digits.starts_with("0X");
    const int base = is_hex ? 16 : digits.starts_with('0') ? 8 : 10;
    digits.remove_prefix(is_hex ? 2 : 0);
    int64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (error != std::errc() || end != digits.data() + digits.size() || rest_.starts_with('.')) {
      rest_ = before;
      Fail("expected an integer below 2^63");
    }
    return AddNumber(value);
  }

  int ReadCall(const std::string& function) {
    const std::vector<std::string> known = {"min", "max", "abs", "ceil_div"};
    if (std::ranges::count(known, function) == 0) {
      throw InputError(fmt::format("\"{}\": {}", text_, UnknownName("function", function, known)));
    }
    Expect("(");
    const int first = ReadInner();
    if (function == "abs") {
      Expect(")");
      return AddOperation(Operation::kMax, first, AddOperation(Operation::kSubtract, AddNumber(0), first));
    }
    Expect(",");
    const int second = ReadInner();
    Expect(")");
    if (function != "ceil_div")
      return AddOperation(function == "min" ? Operation::kMin : Operation::kMax, first, second);
    const int padding = AddOperation(Operation::kSubtract, second, AddNumber(1));
    return AddOperation(Operation::kDivide, AddOperation(Operation::kAdd, first, padding), second);
  }

  int ReadReference(const std::string& name) {
    ExpressionNode node{.kind = Kind::kName, .name = name};
    if (Take(".")) {
      node.member = TakeToken();
      if (!IsName(node.member)) Fail("expected a name after the dot");
    }
    if (Take("[")) {
      node.first = ReadInner();
      Expect("]");
    }
    return Add(std::move(node));
  }

  std::string_view text_;
  std::string_view rest_;
  int nesting_ = 0;
  Expression expression_;
};

// `abs` and `ceil_div` use an operand twice, so nesting them doubles the work of evaluating at each level.
void RequireModestWork(const Expression& expression) {
  constexpr size_t kMaxSteps = 4 * kMaxExpressionLength;
  std::vector<size_t> steps;
  for (const ExpressionNode& node : expression.nodes) {
    size_t own = 1;
    for (const int operand : {node.first, node.second, node.third}) {
      if (operand != ExpressionNode::kNone) own += steps[static_cast<size_t>(operand)];
    }
    if (own > kMaxSteps)
      throw InputError(fmt::format("the expression takes more than the limit of {} steps", kMaxSteps));
    steps.push_back(own);
  }
}

}  // namespace

Expression ParseExpression(std::string_view text) {
  if (text.size() > kMaxExpressionLength) {
    throw InputError(
        fmt::format("the expression has {} characters, and the limit is {}", text.size(), kMaxExpressionLength));
  }
  Expression expression = ExpressionParser(text).Parse();
  RequireModestWork(expression);
  return expression;
}

Expression ConstantExpression(int64_t value) { return {{{.number = value}}}; }

bool IsName(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) == 0 &&
         std::ranges::all_of(text, IsNameCharacter);
}

}  // namespace tilecheck::contracts
