// Everything that the operators in this process have registered, by op type.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "fakers/host/registry/op_impl_registry.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// The op type whose functions serve an operator that has none of its own.
constexpr std::string_view kDefaultImpl = "DefaultImpl";

struct Registration {
  gert::OpImplKernelRegistry::OpImplFunctions functions;
  std::vector<AttrSpec> private_attrs;
  optiling::SinkTilingFunc device_tiling;
  std::string tiling_location;      ///< "file:line".
  bool tiling_from_op_def = false;  ///< Through `SetTiling`.
};

using Registrations = std::map<std::string, Registration, std::less<>>;

/// The entry of an op type, made on first use. It stays at its address.
Registration& Register(std::string_view op_type);

/// Has `step` run before the next look-up, by when the static objects that it may need exist.
void RegisterLater(std::function<void()> step);

Registrations& AllRegistrations();

/// Null if nothing is registered for the op type.
const Registration* FindRegistration(std::string_view op_type);

}  // namespace tilecheck
