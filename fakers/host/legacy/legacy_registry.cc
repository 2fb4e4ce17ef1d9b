#include "fakers/host/legacy/legacy_registry.h"

#include <fmt/format.h>

#include "fakers/host/registry/registrations.h"

namespace {

using tilecheck::LegacyFunctions;

struct Versions {
  LegacyFunctions v3;
  LegacyFunctions v4;
};

// Global because registration happens in static initialisers.
std::map<std::string, Versions, std::less<>>& LegacyEntries() {
  static std::map<std::string, Versions, std::less<>> entries;
  return entries;
}

Versions& EntryOf(const char* op_type) {
  tilecheck::Register(op_type);  // So that the operator is listed.
  return LegacyEntries()[op_type];
}

template <class Signature>
bool IsPlainPointer(const std::function<Signature>& function) {
  return function.template target<Signature*>() != nullptr;
}

}  // namespace

namespace optiling {

OpTilingFuncRegistry::OpTilingFuncRegistry(const char* op_type) { EntryOf(op_type); }

OpTilingFuncRegistry::OpTilingFuncRegistry(const char* op_type, OpTilingFuncV3 tiling, OpParseFuncV3 parse,
                                           const char* file, int line) {
  LegacyFunctions& entry = EntryOf(op_type).v3;
  entry = {.version = tiling && parse ? 3 : 0,
           .plain_pointers = IsPlainPointer(tiling) && IsPlainPointer(parse),
           .location = fmt::format("{}:{}", file, line)};
  // V3 has no way to delete a compile info.
  entry.parse = [parse = std::move(parse)](const ge::Operator& op, const ge::AscendString& json) {
    return LegacyFunctions::CompileInfo(parse(op, json), [](void*) {});
  };
  entry.tiling = [tiling = std::move(tiling)](const ge::Operator& op, const auto& info, OpRunInfoV2& run_info) {
    return tiling(op, info.get(), run_info);
  };
}

OpTilingFuncRegistry::OpTilingFuncRegistry(const char* op_type, OpTilingFuncV4 tiling, OpParseFuncV4 parse,
                                           const char* file, int line) {
  LegacyFunctions& entry = EntryOf(op_type).v4;
  entry = {.version = tiling && parse ? 4 : 0,
           .plain_pointers = IsPlainPointer(tiling) && IsPlainPointer(parse),
           .location = fmt::format("{}:{}", file, line)};
  entry.parse = std::move(parse);
  entry.tiling = [tiling = std::move(tiling)](const ge::Operator& op, const auto& info, OpRunInfoV2& run_info) {
    return tiling(op, std::static_pointer_cast<CompileInfoBase>(info), run_info);
  };
}

}  // namespace optiling

namespace tilecheck {

bool HasLegacyEntry(std::string_view op_type) { return LegacyEntries().contains(op_type); }

const LegacyFunctions* FindLegacyFunctions(std::string_view op_type) {
  const auto found = LegacyEntries().find(HasLegacyEntry(op_type) ? op_type : kAutoTiling);
  if (found == LegacyEntries().end()) return nullptr;
  return found->second.v4.version != 0 ? &found->second.v4 : &found->second.v3;
}

}  // namespace tilecheck
