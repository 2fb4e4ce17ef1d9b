// What an operator's OpDef and registrations say together.
#pragma once

#include <string>

#include "fakers/host/legacy/legacy_registry.h"
#include "fakers/host/registry/registrations.h"

namespace tilecheck {

/// The functions that tile an operator. At most one of the two is set.
struct TilingEntry {
  const Registration* modern = nullptr;
  const LegacyFunctions* legacy = nullptr;
};

/// The operator's legacy entry if its modern one lacks a tiling or a parse function; else its modern tiling function;
/// else that of `DefaultImpl`; else the legacy entry of `AutoTiling`.
TilingEntry FindTilingEntry(const std::string& op_type);

OpSignature SignatureOf(const std::string& op_type, const std::string& family);

}  // namespace tilecheck
