// What a user can say about how an operator is built and run. Each is a command-line flag of the same name.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tilecheck {

struct SessionOptions {
  std::string profile{};
  std::vector<std::string> with{};
  std::vector<std::string> properties{};
  std::string op_type{};
  double timeout_seconds = 10;
  uint64_t memory_mib = 2048;
  uint64_t jobs = 0;
  bool show_output = false;
};

}  // namespace tilecheck
