// What REGISTER_TILING_DATA_CLASS has registered in this program.
#pragma once

#include <string>

namespace tilecheck {

/// The data size of the largest class of the operator, whichever tiling key it is for; 0 if it has none.
size_t LargestRegisteredClass(const std::string& op_type);

}  // namespace tilecheck
