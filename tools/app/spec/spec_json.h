// The one serialisation of a RunSpec. docs/files.md has the format.
#pragma once

#include "harness/files/json.h"
#include "tools/app/spec/run_spec.h"

namespace tilecheck {

/// An object of the fields that are set. Paths under `project` are written relative to it, and others in full.
Json SpecToJson(const RunSpec& spec, const std::filesystem::path& project);

/// The inverse, which resolves relative paths against `project`. The object may also hold `other_keys`.
/// Throws InputError that names the key.
RunSpec SpecFromJson(const JsonNode& node, const std::filesystem::path& project,
                     std::vector<std::string> other_keys = {});

}  // namespace tilecheck
