#include "tools/build/host/kernel_tiling_header.h"

#include <fmt/format.h>

#include "harness/model/names.h"

namespace tilecheck {

std::string KernelTilingHeader(const std::vector<const SourceFile*>& tiling_data_headers) {
  std::string structs;
  std::string exports;
  for (const SourceFile* header : tiling_data_headers) {
    for (const std::string& line : Split(header->Code(), '\n')) {
      const size_t open = line.find('(');
      const std::string macro(Trim(line.substr(0, line.find_first_of("(;"))));
      const std::vector<std::string> arguments = Split(line.substr(open + 1, line.rfind(')') - open - 1), ',');
      if (macro == "BEGIN_TILING_DATA_DEF" && arguments.size() == 1) {
        structs += fmt::format("struct {} {{\n", arguments[0]);
        exports += fmt::format("using AscendC::tiling::{};\n", arguments[0]);
      } else if (macro == "TILING_DATA_FIELD_DEF_ARR" && arguments.size() == 3) {
        structs += fmt::format("  {} {}[{}]{{}};\n", arguments[0], arguments[2], arguments[1]);
      } else if (macro.starts_with("TILING_DATA_FIELD_DEF") && arguments.size() == 2) {
        structs += fmt::format("  {} {}{{}};\n", arguments[0], arguments[1]);
      } else if (macro == "END_TILING_DATA_DEF") {
        structs += "};\n";
      }
    }
  }
  return fmt::format(
      "#pragma once\n#include <cstdint>\n#pragma pack(push, 8)\nnamespace AscendC::tiling {{\n{}}}\n#pragma "
      "pack(pop)\n{}",
      structs, exports);
}

}  // namespace tilecheck
