#include "tools/cli/command.h"

#include <algorithm>

namespace tilecheck {
namespace {

std::vector<Subcommand (*)()>& Makers() {
  static std::vector<Subcommand (*)()> makers;
  return makers;
}

}  // namespace

std::vector<Option> CommonOptions::After(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"--profile", "Chip name, profile file or \"compat\", with optional :figure=value,...", &profile, false,
        "NAME_OR_FILE"},
       {"--with", "SDK source tree or include folder for atvoss and the tiling API", &with, false, "DIR"},
       {"--properties", "Property file (default: the operator's own *properties.cpp)", &properties, false, "FILE"},
       {"--op-type", "Which operator, if the folder holds several", &op_type, false, "TYPE"},
       {"--timeout", "Processor time that one call may take (default 10)", &timeout_seconds, false, "SECONDS"},
       {"--memory", "Memory that the operator may use (default 2048)", &memory_mib, false, "MIB"},
       {"--jobs", "Processes at a time (default: one per core)", &jobs, false, "N"},
       {"--show-output", "Pass what the operator prints to standard error", &show_output},
       {"--json", "Print one JSON document", &json}});
  return own;
}

SubcommandRegistration::SubcommandRegistration(Subcommand (*make)()) { Makers().push_back(make); }

std::vector<Subcommand> AllSubcommands() {
  std::vector<Subcommand> commands;
  for (const auto make : Makers()) commands.push_back(make());
  std::ranges::sort(commands, {}, &Subcommand::name);
  return commands;
}

}  // namespace tilecheck
