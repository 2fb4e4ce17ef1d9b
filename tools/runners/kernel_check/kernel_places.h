// From a stack in a compiled kernel to a line of the operator's own source.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "fakers/device/machine/launch.h"
#include "harness/isolation/symbolizer.h"
#include "tools/build/kernel/known_variant.h"

namespace tilecheck {

struct KernelPlace {
  std::string location{};  ///< "file:line"; empty if the stack never passes through the operator's source.
  std::string function{};  ///< Empty if the line only calls into a library.
};

class KernelPlaces {
 public:
  /// Lines under `libraries` are passed over: the author can mend only the call that led into them.
  explicit KernelPlaces(std::vector<std::filesystem::path> libraries) : libraries_(std::move(libraries)) {}

  KernelPlace Find(const BuiltKernel& kernel, device::Stack stack);

 private:
  std::vector<std::filesystem::path> libraries_;
  std::map<std::filesystem::path, Symbolizer> symbolizers_;
};

/// The first argument of the InitBuffer or InitBufPool at this "file:line", or "" if it has none.
std::string BufferNameAt(const std::string& location);

}  // namespace tilecheck
