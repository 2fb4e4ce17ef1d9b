#include "tools/app/session/backend.h"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>

#include "tools/runners/kernel_check/kernel_check.h"

namespace tilecheck {

BuiltOperator Backend::Build(const BuildSettings& settings, const BuildRequest& request) {
  return BuilderFor(settings).Build(request);
}

std::shared_ptr<Worker> Backend::Start(const BuiltOperator& built, const Limits& limits) {
  return std::make_shared<Worker>(built.program, limits);
}

std::unique_ptr<KernelRunner> Backend::OpenKernel(KernelSource source) {
  return std::make_unique<KernelCheck>(std::make_shared<KernelBuilder>(std::move(source)));
}

Builder& Backend::BuilderFor(BuildSettings settings) {
  const std::lock_guard lock(mutex_);
  settings.progress = listener_;
  return builders_.try_emplace({settings.with, settings.flags, settings.compile_commands}, settings).first->second;
}

Backend& LocalBackend() {
  // A terminal shows one line of headway, which each other line wipes out. A log gets one now and then.
  constexpr std::chrono::seconds kTimeBetweenLogLines{10};
  constexpr std::chrono::seconds kTimeBeforeFirstLogLine{5};
  static const bool on_terminal = isatty(STDERR_FILENO) != 0;
  static std::atomic next_log_line = std::chrono::steady_clock::now() + kTimeBeforeFirstLogLine;
  const auto tell = [](const std::string& line) { fmt::print(stderr, "{}{}\n", on_terminal ? "\x1b[K" : "", line); };
  static Backend backend(tell, [=](const std::string& line) {
    const auto now = std::chrono::steady_clock::now();
    if (on_terminal) {
      fmt::print(stderr, "\x1b[K{}\r", line);
    } else if (!line.empty() && now >= next_log_line.load()) {
      next_log_line = now + kTimeBetweenLogLines;
      tell(line);
    }
  });
  return backend;
}

}  // namespace tilecheck
