#include "tools/dev/benchmarks/measured_command.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <thread>

#include "harness/isolation/descriptor.h"
#include "harness/model/error.h"
#include "tools/dev/benchmarks/comparison.h"

namespace tilecheck {

Measurement MeasureCommand(const Command& command, const std::function<void(pid_t)>& meanwhile) {
  const Descriptor out = Descriptor::MemoryFile();
  const Descriptor err = Descriptor::MemoryFile();
  int status = 0;
  rusage usage{};
  const double seconds = SecondsOf([&] {
    const pid_t child = Spawn(command, {-1, out.Get(), err.Get()});
    while (wait4(child, &status, meanwhile ? WNOHANG : 0, &usage) == 0) {
      meanwhile(child);
      std::this_thread::sleep_for(std::chrono::seconds(1));
    }
  });
  if (const Termination end = Termination::FromWaitStatus(status); end.exit_code.value_or(2) > 1) {
    throw HarnessError(fmt::format("{} {}:\n{}", command.arguments[0], end.ToString(), err.Contents()));
  }
  return {seconds, static_cast<double>(usage.ru_maxrss) / 1024, out.Contents()};
}

Command TilecheckCommand(std::vector<std::string> arguments, const ScratchFolder& scratch) {
  arguments.insert(arguments.begin(), TILECHECK_BINARY_DIR "/bin/tilecheck");
  return {std::move(arguments), {"TILECHECK_CACHE=" + (scratch.Path() / "cache").string()}, {}};
}

double LargestResidentMib(pid_t process) {
  double pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> pages >> pages;
  double largest = pages * getpagesize() / (1 << 20);
  std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", process));
  for (pid_t child = 0; children >> child;) largest = std::max(largest, LargestResidentMib(child));
  return largest;
}

}  // namespace tilecheck
