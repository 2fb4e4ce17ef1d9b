// `main` of the benchmarks. docs/figures.md has their commands.
#include <fmt/format.h>

#include "harness/model/error.h"
#include "tools/dev/benchmarks/comparison.h"

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  tilecheck::BenchmarkOptions& options = tilecheck::benchmark_options;
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    const std::string value = argument.substr(argument.find('=') + 1);
    if (argument.starts_with("--operator=")) {
      options.folder = value;
    } else if (argument.starts_with("--cases=")) {
      options.cases = value;
    } else if (argument.starts_with("--with=")) {
      options.with.push_back(value);
    } else if (argument.starts_with("--against=")) {
      options.other_program = value;
    } else if (argument.starts_with("--seconds=")) {
      options.seconds = std::stod(value);
    } else if (argument.starts_with("--scale=")) {
      options.scale = std::stod(value);
    } else if (argument.starts_with("-I") || argument.starts_with("-D")) {
      options.real_headers.push_back(argument);
    } else {
      throw tilecheck::InputError("unknown argument " + argument);
    }
  }
  return benchmark::RunSpecifiedBenchmarks() == 0 ? 2 : 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "benchmarks: {}\n", error.what());
  return 2;
}
