// Where programs and workers come from. The use cases reach the compiler and the operator's code only through this
// class, so their unit tests can put a fake in its place.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "harness/isolation/worker.h"
#include "tools/build/host/builder.h"
#include "tools/build/kernel/kernel_source.h"
#include "tools/runners/kernel_check/kernel_runner.h"

namespace tilecheck {

class Backend {
 public:
  using Listener = std::function<void(const std::string& line)>;

  /// The listener is told of each step that takes time, and of notes on the way. `headway` is told how far long work
  /// has come, in a line that takes the place of the one before; an empty one says that there is nothing to show.
  explicit Backend(Listener listener, Listener headway = {})
      : listener_(std::move(listener)), headway_(std::move(headway)) {}
  virtual ~Backend() = default;

  /// Throws BuildError.
  virtual BuiltOperator Build(const BuildSettings& settings, const BuildRequest& request);
  virtual std::shared_ptr<Worker> Start(const BuiltOperator& built, const Limits& limits);

  /// Builds nothing until the kernel is given a plan.
  virtual std::unique_ptr<KernelRunner> OpenKernel(KernelSource source);

  /// A builder indexes whole repositories, so all operators with the same settings share one.
  Builder& BuilderFor(BuildSettings settings);

  void Tell(const std::string& line) const { listener_(line); }
  void ShowHeadway(const std::string& line) const {
    if (headway_) headway_(line);
  }

 private:
  Listener listener_;
  Listener headway_;
  std::mutex mutex_;
  std::map<std::tuple<std::vector<std::filesystem::path>, std::vector<std::string>, std::filesystem::path>, Builder>
      builders_;
};

/// The real backend of this process, which tells its progress on standard error.
Backend& LocalBackend();

}  // namespace tilecheck
