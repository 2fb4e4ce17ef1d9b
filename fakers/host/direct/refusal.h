// The exception by which a directly launched operator refuses a call, as TORCH_CHECK does.
#pragma once

#include <stdexcept>
#include <string>

namespace tilecheck::direct {

class Refusal : public std::runtime_error {
 public:
  /// `file` is null if the refusal is the framework's own.
  explicit Refusal(const std::string& reason, const char* file = nullptr, int line = 0)
      : std::runtime_error(reason), file_(file), line_(line) {}

  const char* File() const { return file_; }
  int Line() const { return line_; }

 private:
  const char* file_;
  int line_;
};

}  // namespace tilecheck::direct
