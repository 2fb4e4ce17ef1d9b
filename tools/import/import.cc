#include "tools/import/import.h"

#include <fmt/format.h>

#include <fstream>

#include "harness/files/python_json.h"
#include "harness/files/text_file.h"
#include "harness/model/error.h"
#include "harness/model/names.h"
#include "tools/import/profiler_table.h"
#include "tools/import/size_rows.h"
#include "tools/import/ttk_table.h"

namespace tilecheck {

Imported ImportFile(const std::filesystem::path& path, const OpSignature& signature, const std::string& family,
                    const BoundContract& contract) {
  // A profiler table may be too large to hold, so its header is looked for in the start of the file.
  constexpr size_t kStartBytes = 1 << 16;
  std::ifstream file(path, std::ios::binary);
  std::string start(kStartBytes, '\0');
  start.resize(static_cast<size_t>(file.read(start.data(), std::ssize(start)).gcount()));
  const bool is_json = Lowercase(path.extension().string()) == ".json";
  const std::optional<char> delimiter = is_json ? std::nullopt : ProfilerTableDelimiter(start);
  const std::string text = delimiter ? "" : ReadFile(path);
  try {
    if (!signature.has_op_def) throw InputError(signature.type + " has no OpDef to name its tensors and attributes");
    if (is_json) {
      const Json document = ParsePythonJson(text, "JSON");
      return LooksLikeAtk(document) ? ImportAtk(document, signature) : ImportMsopst(text, signature);
    }
    if (!delimiter && !contract.Empty() && !IsTtkTable(text)) {
      if (std::optional<Imported> rows = ImportSizeRows(text, contract)) return std::move(*rows);
    }
    if (!delimiter) return ImportTtk(text, signature, family);
    file.clear();
    return ImportProfilerTable(file.seekg(0), *delimiter, signature);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace tilecheck
