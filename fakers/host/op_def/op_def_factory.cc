#include "fakers/host/op_def/op_def_factory.h"

#include <optional>

#include "fakers/host/op_def/op_def_reader.h"
#include "fakers/host/registry/registrations.h"

namespace {

struct Entry {
  std::optional<ops::OpDef> definition;
  std::vector<std::pair<std::string, ops::OpAICoreConfigFunc>> chips;
};

// Global because registration happens in static initialisers.
std::map<std::string, Entry, std::less<>>& Entries() {
  static std::map<std::string, Entry, std::less<>> entries;
  return entries;
}

}  // namespace

int ops::OpDefFactory::OpDefRegister(const char* type, OpDef (*create)(const char*)) {
  tilecheck::RegisterLater([type = std::string(type), create] {
    Entry& entry = Entries()[type];
    OpDef& definition = entry.definition.emplace(create(type.c_str()));
    for (const auto& [chip, config] : entry.chips) tilecheck::OpDefReader::AddChip(definition, chip, config());
    tilecheck::OpDefReader::AddFunctions(definition, tilecheck::Register(type));
  });
  return 0;
}

int ops::OpConfigRegistry::RegisterOpAICoreConfig(const char* type, const char* chip, OpAICoreConfigFunc create) {
  Entries()[type].chips.emplace_back(chip, create);
  return 0;
}

const ops::OpDef* tilecheck::FindOpDef(std::string_view op_type) {
  AllRegistrations();
  const auto found = Entries().find(op_type);
  return found != Entries().end() && found->second.definition ? &*found->second.definition : nullptr;
}
