// `tilecheck ext-info`: explains a dumped AICPU ext-info blob.
#include <fmt/format.h>

#include <cctype>
#include <memory>

#include "harness/aicpu/ext_info.h"
#include "harness/files/json.h"
#include "harness/files/text_file.h"
#include "tools/cli/command.h"

namespace tilecheck {
namespace {

constexpr uint64_t kNotGiven = UINT64_MAX;

struct ExtInfoOptions {
  std::string file;
  bool hex = false;
  uint64_t inputs = kNotGiven;
  uint64_t outputs = kNotGiven;
  bool json = false;
};

std::vector<ExtRecord> ReadRecords(const ExtInfoOptions& options) {
  std::string contents = ReadFile(options.file);
  const bool looks_like_hex = contents.find_first_not_of("0123456789abcdefABCDEF \t\r\n") == std::string::npos;
  if (options.hex) std::erase_if(contents, [](unsigned char c) { return std::isspace(c) != 0; });
  const Bytes bytes =
      options.hex ? JsonNode(Json(contents), options.file).Hex() : Bytes(contents.begin(), contents.end());
  const auto given = [](uint64_t count) { return count == kNotGiven ? std::nullopt : std::optional(count); };
  try {
    return DecodeExtInfo(bytes, {.inputs = given(options.inputs), .outputs = given(options.outputs)});
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}{}", options.file, error.what(),
                                 looks_like_hex && !options.hex ? "; for hex digits, give --hex" : ""));
  }
}

Json ToJson(const ExtRecord& record, size_t offset) {
  Json json = {{"offset", offset}, {"type", static_cast<int32_t>(record.type)}, {"name", ToString(record.type)}};
  for (size_t i = 0; i < record.fields.size(); ++i) json["fields"][FieldsOf(record.type)[i].name] = record.fields[i];
  for (const ShapeEntry& shape : record.shapes)
    json["tensors"].push_back({{"shape", shape.dims}, {"dtype", ToString(shape.dtype)}});
  if (!record.payload.empty()) json["payload_hex"] = ToHex(record.payload);
  return json;
}

RunStatus Run(const ExtInfoOptions& options) {
  Json records = Json::array();
  size_t offset = 0;
  for (const ExtRecord& record : ReadRecords(options)) {
    records.push_back(ToJson(record, offset));
    if (!options.json)
      fmt::print("{:>5}  {:>2} {}: {}\n", offset, static_cast<int32_t>(record.type), ToString(record.type),
                 Explain(record));
    offset += EncodedSize(record);
  }
  fmt::print(
      "{}", options.json ? FormatJson({{"bytes", offset}, {"records", records}}) : fmt::format("{:>5}  end\n", offset));
  return RunStatus::kClean;
}

const SubcommandRegistration kExtInfo([] {
  auto options = std::make_shared<ExtInfoOptions>();
  return Subcommand{"ext-info",
                    "Explain a dumped AICPU ext-info blob",
                    "  tilecheck ext-info docs/examples/ext_info.hex --hex --inputs 1",
                    {{"FILE", "The blob", &options->file, true},
                     {"--hex", "The file holds hex digits, not bytes", &options->hex},
                     {"--inputs", "Require this many input shapes", &options->inputs, false, "N"},
                     {"--outputs", "Require this many output shapes", &options->outputs, false, "N"},
                     {"--json", "Print one JSON document", &options->json}},
                    [options] { return Run(*options); }};
});

}  // namespace
}  // namespace tilecheck
