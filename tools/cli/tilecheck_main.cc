// The `tilecheck` program: parses the command line, runs one subcommand, and turns errors into exit statuses.
#include <CLI/CLI.hpp>
#include <iostream>

#include "harness/model/error.h"
#include "tools/cli/command.h"

namespace tilecheck {
namespace {

void AddOption(CLI::App& app, const Option& option) {
  const bool positional = !option.name.starts_with('-');
  CLI::Option* added = std::visit(
      [&]<class T>(T* value) {
        if constexpr (std::is_same_v<T, bool>) {
          return app.add_flag(option.name, *value, option.help);
        } else {
          CLI::Option* made = app.add_option(option.name, *value, option.help)->type_name(option.placeholder);
          if (std::is_arithmetic_v<T>) made->check(CLI::NonNegativeNumber.description(""));
          // A repeatable flag takes one value each time, so that it does not swallow the positional arguments.
          if (std::is_same_v<T, std::vector<std::string>> && !positional) made->allow_extra_args(false);
          return made;
        }
      },
      option.value);
  added->required(option.required);
}

CLI::App& AddSubcommand(CLI::App& app, const Subcommand& command) {
  CLI::App* parent = &app;
  const size_t space = command.name.find(' ');
  if (space != std::string::npos) {
    const std::string group = command.name.substr(0, space);
    const auto known = app.get_subcommands([&](CLI::App* other) { return other->get_name() == group; });
    parent = known.empty() ? app.add_subcommand(group, command.summary)->require_subcommand(1) : known[0];
  }
  CLI::App& added = *parent->add_subcommand(command.name.substr(space + 1), command.summary);
  added.footer(command.examples.empty() ? "" : "Examples:\n" + command.examples);
  for (const Option& option : command.options) AddOption(added, option);
  return added;
}

ExitStatus Dispatch(int argc, char** argv) {
  CLI::App app("Tests and fuzzes the tiling functions of Ascend operators, with no NPU and no CANN toolkit.",
               "tilecheck");
  app.set_version_flag("--version", "tilecheck " TILECHECK_VERSION);
  app.require_subcommand(0, 1);
  const std::vector<Subcommand> commands = AllSubcommands();
  std::vector<CLI::App*> parsers;
  parsers.reserve(commands.size());
  for (const Subcommand& command : commands) parsers.push_back(&AddSubcommand(app, command));
  app.footer(
      "Exit status: 0 clean; 1 a mismatch or a gating finding; 2 bad usage or input; 3 the operator did not\nbuild, or "
      "the run could not be completed.");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitStatus::kClean : ExitStatus::kBadInput;
  }
  for (size_t i = 0; i < commands.size(); ++i) {
    if (parsers[i]->parsed()) return commands[i].run();
  }
  std::cerr << app.help();
  return ExitStatus::kBadInput;
}

}  // namespace
}  // namespace tilecheck

int main(int argc, char** argv) {
  using tilecheck::ExitStatus;
  try {
    return static_cast<int>(tilecheck::Dispatch(argc, argv));
  } catch (const std::exception& error) {
    std::cerr << "tilecheck: " << error.what() << '\n';
    const bool bad_input = dynamic_cast<const tilecheck::InputError*>(&error) != nullptr;
    return static_cast<int>(bad_input ? ExitStatus::kBadInput : ExitStatus::kIncomplete);
  }
}
