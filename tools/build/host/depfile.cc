#include "tools/build/host/depfile.h"

#include <utility>

#include "harness/files/text_file.h"

namespace tilecheck {

Paths ReadDepfile(const std::filesystem::path& path) {
  const std::string text = ReadFile(path);
  Paths files;
  std::string name;
  for (size_t at = text.find(": ") + 1; at < text.size(); ++at) {
    const std::string_view pair = std::string_view(text).substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      name += text[++at];
    } else if (pair != "\\\n" && text[at] != ' ' && text[at] != '\n') {
      name += text[at];
    } else {
      if (!name.empty()) files.emplace_back(std::exchange(name, ""));
      if (text[at] == '\n') break;
      if (text[at] == '\\') ++at;
    }
  }
  return files;
}

}  // namespace tilecheck
