#include "tools/session/backend.h"

#include <fmt/format.h>

namespace tilecheck {

BuiltOperator Backend::Build(const BuildSettings& settings, const BuildRequest& request) {
  return BuilderFor(settings).Build(request);
}

std::shared_ptr<Worker> Backend::Start(const BuiltOperator& built, const Limits& limits) {
  return std::make_shared<Worker>(built.program, limits);
}

Builder& Backend::BuilderFor(BuildSettings settings) {
  const std::lock_guard lock(mutex_);
  settings.progress = listener_;
  return builders_.try_emplace({settings.with, settings.flags, settings.compile_commands}, settings).first->second;
}

Backend& LocalBackend() {
  static Backend backend([](const std::string& line) { fmt::print(stderr, "{}\n", line); });
  return backend;
}

}  // namespace tilecheck
