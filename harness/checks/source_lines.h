// The lines of source files, for checks that must see what a statement says.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace tilecheck {

/// Reads each file once. One that cannot be read has no lines.
class SourceLines {
 public:
  const std::vector<std::string>& Of(const std::string& file);

  /// The trimmed line at "file:line" or "file:line:column", or "".
  std::string LineAt(const std::string& place);

 private:
  std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace tilecheck
