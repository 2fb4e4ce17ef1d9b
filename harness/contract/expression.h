// The C integer expressions of a contract, such as `T * H % 32 == 0` or `wanted <= x.shape[-1]`.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "harness/contract/interval.h"

namespace tilecheck::contracts {

constexpr size_t kMaxExpressionLength = 1000;
constexpr int kMaxExpressionNesting = 32;

/// What a name in an expression reads, once it has been looked up in a form.
enum class Reading : uint8_t {
  kSize,     ///< A size, or an attribute that is one number or one word.
  kElement,  ///< Of a list of numbers: a tensor's shape, a list attribute or a group of dims.
  kLength,   ///< Of such a list.
  kProduct,  ///< Of such a list.
  kTensors,  ///< How many tensors a port has.
  kPresent,
  kDtype,
  kElementBytes,
  kWholeShape,  ///< It stands only on each side of a comparison, which becomes a kSameShape.
  kSameShape,   ///< Whether the port has the shape of the one whose index is the node's `number`.
};

/// Which kind of thing owns what a name reads.
enum class Owner : uint8_t { kSize, kGroup, kPort, kAttribute };

struct ExpressionNode {
  enum class Kind : uint8_t {
    kNumber,
    kWord,         ///< A string in quotes.
    kName,         ///< `name`, `name.member`, or either with an index, which is then the first operand.
    kOperation,    ///< On the first two operands.
    kConditional,  ///< `first ? second : third`.
  };
  static constexpr int kNone = -1;

  Kind kind = Kind::kNumber;
  Operation operation = Operation::kAdd;
  int first = kNone;  ///< Operands are indexes of earlier nodes.
  int second = kNone;
  int third = kNone;
  int64_t number = 0;
  std::string name{};  ///< Or the word.
  std::string member{};

  // Filled in when the name is looked up.
  Reading reading = Reading::kSize;
  Owner owner = Owner::kSize;
  size_t index = 0;  ///< Among the things of the owner's kind.
};

struct Expression {
  std::vector<ExpressionNode> nodes{};  ///< The last one is the whole.

  const ExpressionNode& Root() const { return nodes.back(); }
};

/// Reads C's integer operators with C's precedence, `true` and `false`, and the functions `min`, `max`, `abs` and
/// `ceil_div`. Throws InputError that says what is wrong and where, also for text past the two limits above.
Expression ParseExpression(std::string_view text);

Expression ConstantExpression(int64_t value);

/// Whether an expression could use the text as a name.
bool IsName(std::string_view text);

}  // namespace tilecheck::contracts
