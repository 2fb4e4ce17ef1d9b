// The chip as a legacy operator learns of it: from the JSON that its compiler wrote.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>

namespace samples {

/// The whole number after `"key":` in a flat JSON object, or 0.
inline int64_t CompiledFigure(const char* json, const std::string& key) {
  const char* found = std::strstr(json, ('"' + key + '"').c_str());
  const char* colon = found != nullptr ? std::strchr(found, ':') : nullptr;
  return colon != nullptr ? std::strtoll(colon + 1, nullptr, 10) : 0;
}

struct CompiledChip {
  explicit CompiledChip(const char* json)
      : cores(CompiledFigure(json, "core_num")), ub_bytes(CompiledFigure(json, "ub_size")) {}

  bool Usable() const { return cores >= 1 && cores <= 1024 && ub_bytes >= 4096 && ub_bytes <= (1 << 24); }

  int64_t cores;
  int64_t ub_bytes;
};

}  // namespace samples
