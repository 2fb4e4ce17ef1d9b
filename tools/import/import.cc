#include "tools/import/import.h"

#include <fmt/format.h>

#include "harness/files/text_file.h"
#include "harness/model/error.h"
#include "harness/model/names.h"

namespace tilecheck {

Imported ImportFile(const std::filesystem::path& path, const OpSignature& signature, const std::string& family) {
  const std::string text = ReadFile(path);
  try {
    if (!signature.has_op_def) throw InputError(signature.type + " has no OpDef to name its tensors and attributes");
    if (Lowercase(path.extension().string()) == ".json") return ImportMsopst(text, signature);
    return ImportTtk(text, signature, family);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace tilecheck
