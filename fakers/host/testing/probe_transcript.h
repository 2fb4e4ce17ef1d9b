// For tests of the fakers: writes down every probe while it lives.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "fakers/host/probe/observer.h"

namespace tilecheck {

class ProbeTranscript : public probe::Observer {
 public:
  /// Fields and structs are reported by their offset from `buffer`.
  explicit ProbeTranscript(const void* buffer = nullptr) : buffer_(buffer), before_(probe::Observe(this)) {
    wants_layout = true;
  }
  ~ProbeTranscript() override { probe::Observe(before_); }

  void OnLog(LogLevel level, const char*, int, std::string_view text) override {
    lines.push_back(fmt::format("{}: {}", ToString(level), text));
  }
  void OnUnsupported(const char* api) override { throw std::logic_error(api); }
  void OnAttributeRead(size_t, probe::AttrRead) override {}
  void OnDataRead(const void*) override {}
  void OnZeroDivisor(const char* helper) override { lines.push_back(fmt::format("zero divisor in {}", helper)); }
  void OnStructPlaced(const void* address, size_t size, const void*) override {
    lines.push_back(fmt::format("struct of {} at {}", size, Offset(address)));
  }
  void OnFieldPlaced(const void* address, const char* name, DataType type, size_t count) override {
    lines.push_back(fmt::format("{} {}[{}] at {}", ToString(type), name, count, Offset(address)));
  }

  std::vector<std::string> lines;

 private:
  ptrdiff_t Offset(const void* address) const {
    return static_cast<const char*>(address) - static_cast<const char*>(buffer_);
  }

  const void* buffer_;
  probe::Observer* before_;
};

}  // namespace tilecheck
