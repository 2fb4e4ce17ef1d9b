// A case as it is typed on a command line.
#pragma once

#include <string>
#include <vector>

#include "harness/model/signature.h"

namespace tilecheck {

/// Each word is `x=float16[4,1000]`, `x=float16[1,3,8,8]:NCHW`, a constant `m=int64[2]=2,3`, or an attribute such as
/// `axis=1`, `pads=[1,1]` or `mode=mean`. A name that is repeated makes a list. Throws InputError that quotes the word.
Case CaseFromWords(const std::vector<std::string>& words, const OpSignature& signature);

}  // namespace tilecheck
