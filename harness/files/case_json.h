// One case as it stands in case and finding files.
#pragma once

#include "harness/files/json.h"
#include "harness/model/case.h"

namespace tilecheck {

constexpr size_t kMaxTensorsPerCase = 8192;
constexpr int64_t kMaxTilingCapacity = int64_t{16} << 20;

Case CaseFromJson(const JsonNode& node);
Json CaseToJson(const Case& test_case);

/// An object by name, or an array if the ports have no names.
Json PortsToJson(const std::vector<Port>& ports);

}  // namespace tilecheck
