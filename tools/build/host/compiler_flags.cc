#include "tools/build/host/compiler_flags.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

/// Where the value of an option starts: in the option's own word, or in the next.
struct ValuePlace {
  size_t word;
  size_t offset;
};

std::vector<ValuePlace> FindValues(const std::vector<std::string>& flags,
                                   std::initializer_list<std::string_view> options) {
  std::vector<ValuePlace> places;
  for (size_t i = 0; i < flags.size(); ++i) {
    for (const std::string_view option : options) {
      if (!flags[i].starts_with(option)) continue;
      if (flags[i] != option) {
        places.push_back({i, option.size()});
      } else if (i + 1 < flags.size()) {
        places.push_back({++i, 0});
      }
      break;
    }
  }
  return places;
}

std::vector<std::string> OptionValues(const std::vector<std::string>& flags,
                                      std::initializer_list<std::string_view> options) {
  std::vector<std::string> values;
  for (const auto [word, offset] : FindValues(flags, options)) values.push_back(flags[word].substr(offset));
  return values;
}

std::string MacroNameOf(const std::string& definition) { return definition.substr(0, definition.find_first_of("=(")); }

}  // namespace

Paths IncludeFolders(const std::vector<std::string>& flags) {
  Paths folders;
  for (const std::string& folder : OptionValues(flags, {"-I", "-isystem", "-iquote", "-idirafter"})) {
    if (!folder.empty()) folders.push_back(fs::absolute(folder));
  }
  return folders;
}

Paths LibraryFolders(const std::vector<std::string>& flags) {
  const std::vector<std::string> folders = OptionValues(flags, {"-L"});
  return {folders.begin(), folders.end()};
}

std::vector<std::string> ForcedIncludes(const std::vector<std::string>& flags) {
  return OptionValues(flags, {"-include", "-imacros"});
}

std::vector<std::string> Definitions(const std::vector<std::string>& flags) { return OptionValues(flags, {"-D"}); }

std::vector<std::string> StandingDefinitions(const std::vector<std::string>& flags) {
  std::vector<std::string> standing;
  for (const auto [word, offset] : FindValues(flags, {"-D", "-U"})) {
    const std::string value = flags[word].substr(offset);
    if (flags[offset == 0 ? word - 1 : word].starts_with("-D")) {
      standing.push_back(value);
    } else {
      std::erase_if(standing, [&](const std::string& definition) { return MacroNameOf(definition) == value; });
    }
  }
  return standing;
}

std::set<std::string> NamedMacros(const std::vector<std::string>& flags) {
  std::set<std::string> names;
  for (const std::string& value : OptionValues(flags, {"-D", "-U"})) names.insert(MacroNameOf(value));
  return names;
}

std::vector<std::string> AnchorFlags(std::vector<std::string> flags, const fs::path& home) {
  for (const auto [word, offset] :
       FindValues(flags, {"-I", "-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-L"})) {
    const fs::path anchored = fs::absolute(home / flags[word].substr(offset)).lexically_normal();
    if (fs::exists(anchored)) flags[word] = flags[word].substr(0, offset) + anchored.string();
  }
  return flags;
}

}  // namespace tilecheck
