// The functions that a file gives to PyTorch, in the blocks of TORCH_LIBRARY and its kin, or of PYBIND11_MODULE.
#pragma once

#include "tools/build/slicing/declarations.h"

namespace tilecheck {

/// One `def` or `impl`. A name that is defined in one place and implemented in another has two.
struct TorchBinding {
  std::string name{};    ///< Without its namespace.
  std::string schema{};  ///< Empty if this one gives none.
  WordSpan function{};   ///< Empty if this one gives none, or one that is not for the NPU.
};

std::vector<TorchBinding> TorchBindingsIn(const ParsedSource& source);

}  // namespace tilecheck
