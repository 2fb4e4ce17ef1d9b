#include "tools/build/project/compile_commands.h"

#include <optional>
#include <utility>

#include "harness/files/json.h"

namespace tilecheck {
namespace {

/// The words of a shell command. Quotes and backslashes are obeyed, and nothing is expanded.
std::vector<std::string> SplitCommand(std::string_view command) {
  std::vector<std::string> words;
  std::optional<std::string> word;
  char quote = '\0';
  for (size_t i = 0; i < command.size(); ++i) {
    const char c = command[i];
    if (c == ' ' && quote == '\0') {
      if (word) words.push_back(*std::exchange(word, std::nullopt));
      continue;
    }
    if (!word) word.emplace();
    if (c == '\\' && quote != '\'' && i + 1 < command.size()) {
      *word += command[++i];
    } else if (quote == '\0' ? c == '"' || c == '\'' : c == quote) {
      quote = quote == '\0' ? c : '\0';
    } else {
      *word += c;
    }
  }
  if (word) words.push_back(*word);
  return words;
}

}  // namespace

std::vector<CompileCommand> ReadCompileCommands(const std::filesystem::path& file) {
  const Json json = ReadJsonFile(file);
  const JsonNode root(json, file.string());
  std::vector<CompileCommand> commands;
  for (const JsonNode& entry : root.Items()) {
    const std::filesystem::path folder = std::filesystem::absolute(file).parent_path() / entry.At("directory").String();
    const auto arguments = entry.Find("arguments");
    commands.push_back({std::filesystem::weakly_canonical(folder / entry.At("file").String()), folder,
                        arguments ? arguments->Strings() : SplitCommand(entry.At("command").String())});
  }
  if (commands.empty()) root.Fail("lists no source");
  return commands;
}

}  // namespace tilecheck
