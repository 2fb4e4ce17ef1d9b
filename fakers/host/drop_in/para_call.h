// Makes the tiling call that a TilingContextPara describes, on the compatibility profile. Needs no test framework.
#pragma once

#include "fakers/host/drop_in/context_para.h"
#include "harness/model/outcome.h"

namespace tilecheck {

struct ParaResult {
  Outcome outcome;  ///< Its plan is filled in whatever the status.
  Bytes buffer;     ///< The whole tiling data buffer, also beyond the size that the operator set.
  std::vector<std::string> warnings;
};

/// Calls the tiling function alone, in this process. Throws std::invalid_argument if there is none, and InputError if
/// the description gives no context.
ParaResult CallPara(const gert::TilingContextPara& para, const std::string& family);

}  // namespace tilecheck
