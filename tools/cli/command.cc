#include "tools/cli/command.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck {
namespace {

std::vector<Subcommand (*)()>& Makers() {
  static std::vector<Subcommand (*)()> makers;
  return makers;
}

void AddSpecFlags(SpecField::Offered offered, RunSpec& spec, std::vector<Option>& options) {
  for (const SpecField& field : SpecFields()) {
    if (field.offered != offered) continue;
    std::visit(
        [&](auto member) { options.push_back({field.flag, field.help, &(spec.*member), false, field.placeholder}); },
        field.member);
  }
}

}  // namespace

std::vector<Option> CommonOptions::After(std::vector<Option> own) {
  AddSpecFlags(SpecField::Offered::kByEveryCommand, spec, own);
  own.push_back({"--json", "Print one JSON document", &json});
  return own;
}

std::vector<Option> CommonOptions::AfterGate(std::vector<Option> own) {
  AddSpecFlags(SpecField::Offered::kByJudges, spec, own);
  return After(std::move(own));
}

std::vector<Option> CommonOptions::AfterSearch(std::vector<Option> own) {
  AddSpecFlags(SpecField::Offered::kBySearches, spec, own);
  return AfterGate(std::move(own));
}

void PrintNotes(const std::vector<std::string>& notes) {
  std::fflush(stdout);
  for (const std::string& note : notes) fmt::print(stderr, "note: {}\n", note);
}

SubcommandRegistration::SubcommandRegistration(Subcommand (*make)()) { Makers().push_back(make); }

std::vector<Subcommand> AllSubcommands() {
  std::vector<Subcommand> commands;
  for (const auto make : Makers()) commands.push_back(make());
  std::ranges::sort(commands, {}, &Subcommand::name);
  return commands;
}

}  // namespace tilecheck
