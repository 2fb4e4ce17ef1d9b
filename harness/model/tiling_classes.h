// The classes that an operator declares with BEGIN_TILING_DATA_DEF. Its kernel sees them as plain structs.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/model/data_type.h"
#include "harness/model/fields.h"

namespace tilecheck {

struct TilingClass {
  struct Member {
    std::string name{};
    DataType type = DataType::kUndefined;
    uint64_t count = 0;          ///< 0 for a scalar.
    std::string nested_class{};  ///< Set in place of `type` for a member that is itself such a class.

    TILECHECK_FIELDS(name, type, count, nested_class)
  };

  std::string name{};
  std::vector<Member> members{};

  TILECHECK_FIELDS(name, members)
};

struct TilingClasses {
  std::vector<TilingClass> classes{};  ///< Each comes after those that it holds.
  /// The class that is registered for each name: an operator's type, or that followed by `_` and a tiling key.
  std::map<std::string, std::string> registered{};

  TILECHECK_FIELDS(classes, registered)
};

/// The worker's job that answers with encoded TilingClasses.
constexpr const char* kTilingClassesJob = "tiling-classes";

}  // namespace tilecheck
