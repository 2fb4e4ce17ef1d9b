// Formats that tilecheck reads and never writes. Each property prints a value as a person or a tool might, and reads
// it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/files/case_words.h"
#include "harness/model/binary_codec.h"
#include "harness/model/names.h"
#include "harness/profiles/load_profile.h"
#include "harness/testing/test_files.h"
#include "tests/parsers/generators.h"
#include "tests/parsers/samples.h"
#include "tools/app/session/project_file.h"
#include "tools/import/csv_records.h"
#include "tools/import/import.h"
#include "tools/import/python_literal.h"

namespace tilecheck {
namespace {

std::string AnyBom() { return AnyOf({"", "\xEF\xBB\xBF"}); }
std::string AnyLineEnd() { return AnyOf({"\n", "\r\n", "\r"}); }

std::string InAnyCase(std::string text) {
  const uint64_t upper = AnyOf<uint64_t>({0, UINT64_MAX, AnyBits()});
  for (size_t i = 0; i < text.size(); ++i)
    text[i] = static_cast<char>((upper >> i % 64 & 1) != 0 ? std::toupper(text[i]) : std::tolower(text[i]));
  return text;
}

std::string AnySpelling(DataType type) {
  return InAnyCase(type == DataType::kFloat16 ? AnyOf({"float16", "DT_FLOAT16", "fp16", "half"}) : ToString(type));
}

std::string AnySpelling(Format format) { return InAnyCase(AnyOf({"", "FORMAT_"}) + ToString(format)); }

// As the importers give a case back: every port, and the attributes that were named.
Case AnyPlainCase() {
  const auto tensor = [] { return Tensor{.shape = AnyShape(), .dtype = AnyNumericType(), .format = AnyFormat()}; };
  Tensor axes{
      .shape = {2}, .dtype = DataType::kInt64, .format = Format::kND, .value = AnyElements(DataType::kInt64, 2)};
  return {.name = AnyText(),
          .inputs = {{"x", {tensor()}}, {"axes", {axes}}, {"rest", Several(tensor, 1), true}},
          .outputs = {{"y", {tensor()}}},
          .attrs = {{"int", AnyInteger()}, {"float", AnyFloat()}, {"string", AnyText()}, {"list_int", AnyDims()}}};
}

Json AttributesOf(const Case& test_case) {
  return {{"int", std::get<int64_t>(test_case.attrs[0].value)},
          {"float", std::get<float>(test_case.attrs[1].value)},
          {"string", std::get<std::string>(test_case.attrs[2].value)},
          {"list_int", std::get<Dims>(test_case.attrs[3].value)}};
}

Json AnyLiteral(int depth) {
  const size_t kind = AnyBelow(depth == 0 ? 6 : 8);
  if (kind < 6) return AnyOf<Json>({nullptr, AnyBool(), AnyInteger(), AnyCount(), AnyFloat(), AnyText()});
  Json items = kind == 6 ? Json::array() : Json::object();
  for (const std::string& key : Several(AnyText))
    (kind == 6 ? items.emplace_back() : items[key]) = AnyLiteral(depth - 1);
  return items;
}

std::string AsPython(const Json& value) {
  if (value.is_null()) return "None";
  if (value.is_boolean()) return value.get<bool>() ? "True" : "False";
  if (value.is_number_float()) return fmt::format("{:.17e}", value.get<double>());
  if (value.is_primitive()) return value.dump();
  const std::string brackets = value.is_object() ? "{}" : AnyOf({"()", "[]"});
  std::vector<std::string> items;
  for (const auto& item : value.items())
    items.push_back((value.is_object() ? Json(item.key()).dump() + ": " : "") + AsPython(item.value()));
  return fmt::format("{}{}{}{}", brackets[0], fmt::join(items, AnyOf({",", ", "})),
                     items.empty() ? "" : AnyOf({"", ","}), brackets[1]);
}

std::string AsCsv(const std::vector<std::vector<std::string>>& rows, char delimiter) {
  const std::string line_end = AnyLineEnd();
  std::string text = AnyBom();
  for (const auto& row : rows) {
    for (const std::string& cell : row) {
      const char* quote = cell.find_first_of("\",;\t\n") != std::string::npos || AnyBool() ? "\"" : "";
      text += (&cell == row.data() ? "" : std::string(1, delimiter)) + quote;
      for (const char c : cell) text.append(c == '"' ? 2 : 1, c);
      text += quote;
    }
    text += line_end;
  }
  return text;
}

std::string OnlyCase(const Imported& imported) {
  return imported.skipped.empty() ? Encode(imported.cases.at(0)) : imported.skipped[0].text;
}

TEST(RoundTrip, PythonLiteral) {
  ExpectForAll([] {
    const Json value = AnyLiteral(3);
    const std::string text = AsPython(value);
    RC_LOG(text);
    // CBOR keeps NaN and the infinities apart, which JSON text does not.
    RC_ASSERT_FALSE(Json::to_cbor(ParsePythonLiteral(text)) != Json::to_cbor(value));
  });
}

TEST(RoundTrip, Csv) {
  ExpectForAll([] {
    const auto rows = Several([] { return Several(AnyText, 1); });
    const char delimiter = AnyOf({',', ';', '\t'});
    std::vector<std::vector<std::string>> read;
    for (const CsvRecord& record : ParseCsv(AsCsv(rows, delimiter), delimiter)) read.push_back(record.cells);
    RC_ASSERT(Encode(read) == Encode(rows));
  });
}

TEST(RoundTrip, TtkTable) {
  ExpectForAll([] {
    const Case test_case = AnyPlainCase();
    Json attributes = AttributesOf(test_case);
    attributes["axes"] = IntegersOf(test_case.inputs[1].tensors[0]);
    std::vector<std::vector<std::string>> rows = {{"testcase_name", "attributes"},
                                                  {test_case.name, AsPython(attributes)}};
    for (const auto& [side, ports] : {std::pair("input", test_case.inputs), {"output", test_case.outputs}}) {
      Json columns;
      ForEachTensor(ports, [&](const Tensor& tensor) {
        columns["_shapes"].push_back(tensor.shape);
        columns["_dtypes"].push_back(AnySpelling(tensor.dtype));
        columns["_formats"].push_back(AnySpelling(tensor.format));
      });
      for (const auto& column : columns.items()) {
        rows[0].push_back(InAnyCase(side + column.key()));
        rows[1].push_back(AsPython(column.value()));
      }
    }
    const std::string text = AsCsv(rows, AnyOf({',', ';', '\t'}));
    RC_LOG(text);
    RC_ASSERT(OnlyCase(ImportTtk(text, SampleSignature())) == Encode(test_case));
  });
}

TEST(RoundTrip, Msopst) {
  ExpectForAll([] {
    const Case test_case = AnyPlainCase();
    Json entry = {{"case_name", test_case.name}, {"op", InAnyCase("Op")}};
    for (const auto& [side, ports] : {std::pair("input_desc", test_case.inputs), {"output_desc", test_case.outputs}}) {
      for (const Port& port : ports) {
        for (const Tensor& tensor : port.tensors) {
          entry[side].push_back(
              {{"name", port.name + (port.is_list ? std::to_string(&tensor - port.tensors.data()) : "")},
               {"shape", tensor.shape},
               {"type", AnySpelling(tensor.dtype)},
               {"format", Json::array({AnySpelling(tensor.format)})},
               {"value", tensor.value ? Json(IntegersOf(tensor)) : Json()}});
        }
      }
    }
    Json attributes = AttributesOf(test_case);
    attributes["float"] = NumberToJson(attributes["float"].get<double>(), DataType::kFloat32);
    for (const auto& attr : attributes.items())
      entry["attr"].push_back({{"name", attr.key()}, {"value", attr.value()}});
    const std::string text = AnyBom() + Json::array({entry}).dump();
    RC_LOG(text);
    RC_ASSERT(OnlyCase(ImportMsopst(text, SampleSignature())) == Encode(test_case));
  });
}

TEST(RoundTrip, CaseWords) {
  ExpectForAll([] {
    const Case test_case = AnyPlainCase();
    std::vector<std::string> words = {"string=" + std::get<std::string>(test_case.attrs[2].value),
                                      "list_int=" + ToString(test_case.attrs[3].value)};
    for (const Port& port : test_case.inputs) {
      for (const Tensor& tensor : port.tensors) {
        words.push_back(fmt::format("{}={}[{}]:{}{}{}", port.name, AnySpelling(tensor.dtype),
                                    fmt::join(tensor.shape, ","), AnySpelling(tensor.format), tensor.value ? "=" : "",
                                    fmt::join(IntegersOf(tensor), ",")));
      }
    }
    const Case expected{.inputs = test_case.inputs, .attrs = {test_case.attrs[2], test_case.attrs[3]}};
    RC_ASSERT(Encode(CaseFromWords(words, SampleSignature())) == Encode(expected));
  });
}

TEST(RoundTrip, PlatformIni) {
  const ScratchFolder scratch;
  ExpectForAll([&] {
    PlatformProfile profile = AnyProfile();
    profile.sections["version"]["SoC_version"] = "Mine";
    const std::string line_end = AnyLineEnd();
    std::string text = AnyBom() + "# 芯片" + line_end;
    for (const auto& [section, figures] : profile.sections) {
      text += fmt::format("[{}]{}", section == "Other" ? section : InAnyCase(section), line_end);
      for (const auto& [key, value] : figures) {
        text += fmt::format("{}{}{}{}{}", AnyOf({"", "  "}), key[0] == 'v' ? key : InAnyCase(key), AnyOf({"=", " = "}),
                            value, line_end);
      }
    }
    RC_LOG(text);
    RC_ASSERT(Encode(LoadProfile(scratch.Write("chip.ini", text))) == Encode(profile));
  });
}

TEST(RoundTrip, HardwareInfoAndOverrides) {
  const ScratchFolder scratch;
  ExpectForAll([&] {
    const uint64_t cores = AnyBelow(100);
    const uint64_t ub_bytes = AnyBits() >> 8;
    const Json info = {{"CORE_NUM", AnyOf<Json>({cores, std::to_string(cores)})},
                       {"UB_SIZE", ub_bytes},
                       {"socVersion", InAnyCase("Ascend950")}};
    for (const std::string& spec :
         {scratch.Write("chip.json", AnyBom() + Json{{"hardware_info", info}}.dump()).string(),
          fmt::format("{}:cores={}, {}={}", InAnyCase("Ascend950"), cores, InAnyCase("AICoreSpec.ub_size"),
                      ub_bytes)}) {
      const PlatformProfile read = LoadProfile(spec);
      RC_ASSERT(fmt::format("{} {} {}", read.Family(), read.VectorCores(), read.UbBytes()) ==
                fmt::format("ascend950 {} {}", cores, ub_bytes));
    }
  });
}

TEST(RoundTrip, ProjectFile) {
  const ScratchFolder scratch;
  ExpectForAll([&] {
    const std::string op = AnyText();
    const std::string golden = AnyText();
    const std::vector<std::string> flags = Several(AnyText);
    const std::vector<std::string> profiles = Several([] { return InAnyCase("Ascend910B4"); });
    const Json json = {{"version", 1}, {"flags", flags}, {"profiles", profiles}, {"golden", golden + "/{op}"}};
    scratch.Write("tilecheck.json", AnyBom() + json.dump(AnyOf({-1, 2})));
    const Project read = LoadProject(scratch.Path() / op);
    RC_ASSERT(Encode(read.flags) + Encode(read.profiles) == Encode(flags) + Encode(profiles));
    RC_ASSERT(read.golden.string() == (scratch.Path() / golden / op).string());
  });
}

}  // namespace
}  // namespace tilecheck
