// The `tilecheck` program: parses the command line, runs one subcommand, and turns errors into exit statuses.
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "harness/contract/relations/model_config.h"
#include "harness/model/error.h"
#include "harness/model/names.h"
#include "tools/app/spec/duration.h"
#include "tools/cli/command.h"

namespace tilecheck {
namespace {

uint64_t ParseCount(const std::string& text) {
  uint64_t count = 0;
  if (Trim(text).starts_with('-') || text.empty() || !CLI::detail::lexical_cast(text, count))
    throw InputError(fmt::format("expected a whole number that is not negative, but got \"{}\"", text));
  return count;
}

template <class Value, class Parse>
CLI::Option* AddParsed(CLI::App& app, const Option& option, Value* value, Parse parse) {
  const auto store = [=, name = option.name](const std::string& text) {
    try {
      *value = parse(text);
    } catch (const InputError& error) {
      throw CLI::ValidationError(name, error.what());
    }
  };
  return app.add_option_function<std::string>(option.name, store, option.help);
}

void AddOption(CLI::App& app, const Option& option) {
  CLI::Option* added = std::visit(
      [&]<class T>(T* value) {
        if constexpr (std::is_same_v<T, bool>) {
          return app.add_flag(option.name, *value, option.help);
        } else if constexpr (std::is_same_v<T, double> || std::is_same_v<T, std::optional<double>>) {
          return AddParsed(app, option, value, ParseSeconds);
        } else if constexpr (std::is_same_v<T, uint64_t> || std::is_same_v<T, std::optional<uint64_t>>) {
          return AddParsed(app, option, value, ParseCount);
        } else {
          return app.add_option(option.name, *value, option.help);
        }
      },
      option.value);
  // A repeatable flag takes one value each time, so that it does not swallow the positional arguments.
  if (option.name.starts_with('-')) added->allow_extra_args(false);
  added->type_name(option.placeholder)->required(option.required);
}

// The parser takes whatever follows a flag as its value. When a script's variable is empty, that is the next flag.
void RequireValues(const Subcommand& command, const std::vector<std::string>& words) {
  for (size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    const bool cut_short = words[i].ends_with('=');
    const Option* option = FindNamed(command.options, cut_short ? words[i].substr(0, words[i].size() - 1) : words[i]);
    if (option == nullptr || !option->name.starts_with('-') || std::holds_alternative<bool*>(option->value)) continue;
    if (cut_short) throw InputError(fmt::format("{}: expected {} after the = sign", option->name, option->placeholder));
    if (++i == words.size()) return;
    const std::string& next = words[i];
    const bool is_ours = next.starts_with('-') && (next == "-h" || FindNamed(command.options, next) != nullptr);
    // The value of such a flag is another program's option.
    const bool passes_options_on = option->placeholder == "OPTION";
    if (is_ours || (next.starts_with("--") && !passes_options_on)) {
      throw InputError(fmt::format("{0}: expected {1}, but the flag {2} follows; if that is the value, write {0}={2}",
                                   option->name, option->placeholder, next));
    }
  }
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

// It is told here, so that a run over many operators tells it once.
void TellModelSizes(const Subcommand& command) {
  const Option* model = FindNamed(command.options, "--model");
  const std::string file = model != nullptr ? *std::get<std::string*>(model->value) : "";
  if (!file.empty()) PrintNotes({file + ": " + ReadModelConfig(file).Summary()});
}

RunStatus Dispatch(int argc, char** argv) {
  CLI::App app("Tests and fuzzes the tiling functions of Ascend operators, with no NPU and no CANN toolkit.",
               "tilecheck");
  app.set_version_flag("--version", "tilecheck " TILECHECK_VERSION);
  app.require_subcommand(0, 1);
  const std::vector<Subcommand> commands = AllSubcommands();
  std::vector<CLI::App*> parsers;
  parsers.reserve(commands.size());
  for (const Subcommand& command : commands) parsers.push_back(&AddSubcommand(app, command));
  app.footer(
      "Exit status: 0 clean; 1 a mismatch or a gating finding; 2 bad usage or input; 3 the run is\nincomplete: "
      "something that should have been tested was not, or a result could not be written.");
  const std::vector<std::string> words(argv + 1, argv + argc);
  for (const Subcommand& command : commands) {
    if (!words.empty() && command.name == words[0]) RequireValues(command, words);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? RunStatus::kClean : RunStatus::kBadInput;
  }
  for (size_t i = 0; i < commands.size(); ++i) {
    if (!parsers[i]->parsed()) continue;
    TellModelSizes(commands[i]);
    return commands[i].run();
  }
  std::cerr << app.help();
  return RunStatus::kBadInput;
}

// A write that fails must come back as an error. It must not end the process, nor go to a file that has taken the
// place of a closed stream. Unlike an ignored signal, a handled one is not passed on to the programs that we start.
void PrepareStreams() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, [](int) {});
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) == -1) open("/dev/null", stream == STDOUT_FILENO ? O_RDONLY : O_RDWR);
  }
}

RunStatus RunToTheEnd(int argc, char** argv) {
  PrepareStreams();
  const RunStatus status = Dispatch(argc, argv);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw HarnessError("cannot write to standard output");
  return status;
}

}  // namespace
}  // namespace tilecheck

int main(int argc, char** argv) {
  using tilecheck::RunStatus;
  try {
    return static_cast<int>(tilecheck::RunToTheEnd(argc, argv));
  } catch (const std::exception& error) {
    std::cerr << "tilecheck: " << error.what() << '\n';
    const bool bad_input = dynamic_cast<const tilecheck::InputError*>(&error) != nullptr;
    return static_cast<int>(bad_input ? RunStatus::kBadInput : RunStatus::kIncomplete);
  }
}
