// A call of an aclnn function, and how its arguments become the inputs and attributes of the operator behind it.
#pragma once

#include "tools/import/draft.h"

namespace tilecheck {

struct ApiArgument {
  enum class Kind : uint8_t {
    kTensor,
    kScalar,  ///< An `aclScalar`, which has a dtype.
    kPlain,   ///< A number, a flag or a text.
  };

  std::string name{};  ///< May be empty.
  Kind kind = Kind::kTensor;
  bool is_list = false;
  std::vector<Tensor> tensors{};  ///< For the other kinds, the one tensor that would hold the value.
  bool may_be_absent = false;     ///< The call passes no tensor here, if the operator can do without.
  Json value = nullptr;
  Json range = nullptr;  ///< The [low, high] from which the other tool draws the value or the contents, or null.
};

struct ApiCall {
  std::string function{};  ///< Such as "aclnnSoftmaxBackward". May be empty.
  std::vector<ApiArgument> arguments{};
};

/// The draft's notes tell of each argument that was not matched by its name. Throws InputError if the call has nothing
/// for an input or an attribute that the operator requires.
Draft DraftOfApiCall(const ApiCall& call, const OpSignature& signature);

}  // namespace tilecheck
