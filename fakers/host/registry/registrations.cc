#include "fakers/host/registry/registrations.h"

#include <utility>

namespace tilecheck {
namespace {

struct Registry {
  Registrations entries;
  std::vector<std::function<void()>> pending;
};

// Global because registration happens in static initialisers. Never destroyed, because their order is unknown.
Registry& TheRegistry() {
  static auto* registry = new Registry;
  return *registry;
}

}  // namespace

Registration& Register(std::string_view op_type) { return TheRegistry().entries[std::string(op_type)]; }

void RegisterLater(std::function<void()> step) { TheRegistry().pending.push_back(std::move(step)); }

Registrations& AllRegistrations() {
  for (const auto& step : std::exchange(TheRegistry().pending, {})) step();
  return TheRegistry().entries;
}

const Registration* FindRegistration(std::string_view op_type) {
  const Registrations& entries = AllRegistrations();
  const auto found = entries.find(op_type);
  return found != entries.end() ? &found->second : nullptr;
}

}  // namespace tilecheck
