// Tells an operator's source files from the system's, so that a fault in a library's template is placed at its caller.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tilecheck {

class SystemSources {
 public:
  /// Reads the folders that the builder has listed beside the program.
  explicit SystemSources(const std::filesystem::path& program);

  /// The file in which the builder lists the compiler's own include folders, one on each line.
  static std::filesystem::path ListBeside(const std::filesystem::path& program);

  /// Whether a source file is the user's, and not the system's or tilecheck's. Allocates nothing.
  bool IsOperatorSource(std::string_view file) const;

 private:
  std::vector<std::string> folders_;
};

/// Those of the program that is running. A worker calls this once before any fault can happen.
const SystemSources& OwnSystemSources();

}  // namespace tilecheck
