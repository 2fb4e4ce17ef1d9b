// Which legacy functions serve an op type.
#pragma once

#include <string>
#include <string_view>

#include "fakers/host/legacy/op_tiling_registry.h"

namespace tilecheck {

/// The op type whose legacy functions serve an operator that has no legacy entry.
constexpr std::string_view kAutoTiling = "AutoTiling";

/// A V3 or a V4 pair, behind one kind of compile info.
struct LegacyFunctions {
  using CompileInfo = std::shared_ptr<void>;

  int version = 0;  ///< 3 or 4; 0 for an entry without a whole pair of either.
  std::function<CompileInfo(const ge::Operator&, const ge::AscendString&)> parse{};
  std::function<bool(const ge::Operator&, const CompileInfo&, optiling::OpRunInfoV2&)> tiling{};
  bool plain_pointers = false;  ///< The graph runtime can call nothing else.
  std::string location{};       ///< "file:line" of the registration.
};

bool HasLegacyEntry(std::string_view op_type);

/// The op type's entry, else that of `AutoTiling`, else null. V4 beats V3.
const LegacyFunctions* FindLegacyFunctions(std::string_view op_type);

}  // namespace tilecheck
