#include "tools/import/import.h"

#include <fmt/format.h>

#include <cmath>

#include "harness/files/case_file.h"
#include "harness/testing/test_files.h"
#include "tools/import/python_literal.h"
#include "tools/import/seeds.h"

namespace tilecheck {
namespace {

using enum DataType;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// y = Gather(x, axes, [bias]), with `axes` constant.
OpSignature Gather() {
  const std::vector<DataType> floats = {kFloat16, kFloat32};
  const std::vector<Format> nd(2, Format::kND);
  return {.type = "MyGather",
          .inputs = {{.name = "x", .dtypes = floats, .formats = nd},
                     {.name = "axes", .dtypes = {kInt64, kInt64}, .formats = nd, .value_depend = true},
                     {.name = "bias", .presence = Presence::kOptional, .dtypes = floats, .formats = nd}},
          .outputs = {{.name = "y", .dtypes = floats, .formats = nd}},
          .attrs = {{"scale", AttrType::kFloat, 1.0F},
                    {"keep_dims", AttrType::kBool, false},
                    {"pads", AttrType::kListInt, Dims{}}},
          .has_op_def = true,
          .has_infer_shape = true};
}

OpSignature Stack() {
  return {.type = "Stack",
          .inputs = {{.name = "x", .presence = Presence::kDynamic}, {.name = "w"}},
          .outputs = {{.name = "y"}},
          .has_op_def = true,
          .has_infer_shape = true};
}

constexpr std::string_view kHeader = "testcase_name,input_shapes,input_dtypes,output_shapes,output_dtypes,attributes\n";
constexpr std::string_view kRow =
    R"row(a,"((4, 5), (1,))","('float16', 'int64')","((4,),)","('float16',)",{'axes': [1]})row";

// `shapes|dtypes|output shapes|output dtypes|attributes` as a table of one row.
Imported Row(std::string_view cells, const OpSignature& signature = Gather()) {
  std::string row = "a,\"";
  for (const char c : cells) row += c == '|' ? "\",\"" : std::string(1, c);
  return ImportTtk(fmt::format("{}{}\"\n", kHeader, row), signature);
}

Case Only(const Imported& imported) {
  EXPECT_THAT(imported.skipped, IsEmpty()) << imported.skipped[0].text;
  EXPECT_EQ(imported.cases.size(), 1);
  return imported.cases.empty() ? Case{} : imported.cases[0];
}

std::vector<std::string> Lines(const std::vector<RowRemark>& remarks) {
  std::vector<std::string> lines;
  lines.reserve(remarks.size());
  for (const RowRemark& remark : remarks)
    lines.push_back(fmt::format("{} {}: {}", remark.position, remark.name, remark.text));
  return lines;
}

TEST(PythonLiteral, ReadsWhatTablesHold) {
  EXPECT_EQ(ParsePythonLiteral("((1, 2,), [], None, (3), ())"), Json::parse("[[1, 2], [], null, [3], []]"));
  EXPECT_EQ(ParsePythonLiteral(R"({'a': True, "b": -1e-2, 'c': 'it\'s',})"),
            Json::parse(R"({"a": true, "b": -0.01, "c": "it's"})"));
  EXPECT_EQ(ParsePythonLiteral("ELEWISE"), "ELEWISE");
  EXPECT_EQ(ParsePythonLiteral("-inf").get<double>(), -INFINITY);
  EXPECT_TRUE(std::isnan(ParsePythonLiteral("nan").get<double>()));
}

TEST(PythonLiteral, NamesThePositionOfAFault) {
  const auto error = [](const std::string& text) { return InputErrorOf([&] { ParsePythonLiteral(text); }); };
  EXPECT_EQ(error("(1, 2"), "expected ',' or ')' at character 6");
  EXPECT_EQ(error("[2*3]"), "\"2*3\" is not a number at character 2");
  EXPECT_THAT(error("{1: 2}"), HasSubstr("expected a name"));
  EXPECT_THAT(error("'open"), HasSubstr("never closed"));
  EXPECT_THAT(error(std::string(100000, '(')), HasSubstr("nested deeper than the limit of 64"));
}

TEST(Ttk, TakesConstantsFromTheAttributes) {
  const Case row =
      Only(Row("((4, 5), (1,), None)|('fp16', 'int64', None)|((4,),)|('half',)|{'axes': [1], 'scale': inf}"));
  EXPECT_EQ(row.inputs[0].tensors[0], (Tensor{.shape = {4, 5}, .dtype = kFloat16}));
  EXPECT_EQ(IntegersOf(row.inputs[1].tensors[0]), Dims{1});
  EXPECT_THAT(row.inputs[2].tensors, IsEmpty());
  EXPECT_EQ(row.outputs[0].tensors[0].shape, Dims{4});
  EXPECT_THAT(row.attrs, ElementsAre(Attribute{"scale", INFINITY}));
  EXPECT_EQ(ParseCaseFile(FormatCaseFile({.cases = {row}}), "x").cases[0].attrs, row.attrs);
}

TEST(Ttk, IrregularCellsMeanTheSame) {
  const Case clean = Only(ImportTtk(fmt::format("{}{}", kHeader, kRow), Gather()));
  for (const char* cells : {
           "[[4, 5], [1]]|['float16', 'int64']|[[4]]|['float16']|{'axes': (1,)}",
           "((4, 5), (1))|('float16', 'int64')|(4,)|'float16'|{'axes': 1}",
           "((4, 5), (1,))|('float16')|((4),)|('float16')|{'axes': [1]}",
           "((4, 5), (1,))|('float16', 'float16')|((4,),)|float16|{'axes': [1], 'scale': None}",
           "((4, 5), (3,), None, None)|('float16', 'int64')|((4,),)|('float16',)|{'axes': [1], 'unknown': 2}",
           "((4, 5),)|('float16',)|((4,),)|('float16',)|{'axes': [1.0]}",
       }) {
    EXPECT_EQ(Only(Row(cells)), clean) << cells;
  }
}

TEST(Ttk, FilesAsPeopleSaveThemMeanTheSame) {
  const Case clean = Only(ImportTtk(fmt::format("{}{}", kHeader, kRow), Gather()));
  for (const std::string& text : {
           fmt::format("\xEF\xBB\xBF{}\r\n\r\n,,,,\r\n{},,\r\n", kHeader, kRow),
           fmt::format("My cases\n\n{}{}\r{}", kHeader, kRow, kHeader),
           std::string("Attributes;Input Shapes;input_dtypes;output_shapes;output_dtypes;testcase_name;remark\n"
                       "{'axes': [1]};((4, 5), (1,));('float16', 'int64');((4,),);('float16',);a\n"),
           std::string("testcase_name\tstc_inputs\tstc_input_dtypes\tdyn_input_dtypes\tstc_outputs\toutput_dtypes\t"
                       "const_input_indexes\tother_runtime_params\n"
                       "a\t((4, 5),)\t('float16',)\t('float16', 'int64')\t((4,),)\t('float16',)\t(1,)\t{'axes': [1]}"),
       }) {
    EXPECT_EQ(Only(ImportTtk(text, Gather())), clean) << text;
  }
}

TEST(Ttk, LoosensAttributeTypes) {
  EXPECT_THAT(Only(Row("((), (0,))|('float', 'int64')|||{'axes': [], 'keepdims': 1, 'pads': 3, 'scale': 2}")).attrs,
              ElementsAre(Attribute{"keep_dims", true}, Attribute{"pads", Dims{3}}, Attribute{"scale", 2.0F}));
}

TEST(Ttk, LeavesUnknownOutputsToInferShape) {
  for (const char* shapes : {"ELEWISE", "", "((-1, 5),)"}) {
    const Case row =
        Only(Row(fmt::format("((4, 5), (1,))|('float16', 'int64')|{}|('float16',)|{{'axes': 0}}", shapes)));
    EXPECT_THAT(row.outputs[0].tensors, ElementsAre(Tensor{.dtype = kFloat16, .infer_shape = true})) << shapes;
  }
}

TEST(Ttk, ReadsListsNestedOrFlat) {
  const Case nested = Only(Row("(((1,), (2,)), (3,))|(('int8',), 'int32')|||", Stack()));
  EXPECT_THAT(nested.inputs[0].tensors, ElementsAre(Tensor{{1}, kInt8}, Tensor{{2}, kInt8}));
  EXPECT_THAT(nested.inputs[1].tensors, ElementsAre(Tensor{{3}, kInt32}));
  EXPECT_EQ(Only(Row("(((1,), (2,)), (3,))|('int8', 'int8', 'int32')|||", Stack())), nested);
  EXPECT_EQ(Only(Row("((1,), (2,), (3,))|('int8', 'int8', 'int32')|||", Stack())), nested);
  OpSignature two_lists = Stack();
  two_lists.inputs[1].presence = Presence::kDynamic;
  const Case grouped = Only(ImportTtk(
      "stc_inputs;stc_input_dtypes;stc_input_as_list_distribution\n[[1], [2], [3]];['int8'];[1, 2]", two_lists));
  EXPECT_EQ(grouped.name, "line_2");
  EXPECT_THAT(grouped.inputs[1].tensors, ElementsAre(Tensor{{2}, kInt8}, Tensor{{3}, kInt8}));
}

TEST(Ttk, KeepsOriginsThatDifferAndDrawsMissingContents) {
  const Imported imported = ImportTtk(
      "input_shapes;input_ori_shapes;input_dtypes;input_formats;input_ori_formats;input_data_ranges;soc_series\n"
      "((1, 1, 2, 2, 16), (2,));((1, 3, 2, 2), (-1,));('float16', 'int64');('NC1HWC0', 'ND');('NCHW', 'ND');"
      "((-inf, inf), (3, 9));('Ascend950',)",
      Gather(), "ascend910b");
  const Case row = Only(imported);
  EXPECT_EQ(row.inputs[0].tensors[0],
            (Tensor{{1, 1, 2, 2, 16}, kFloat16, Format::kNC1HWC0, Dims{1, 3, 2, 2}, Format::kNCHW}));
  EXPECT_EQ(row.inputs[1].tensors[0].origin_shape, std::nullopt);
  EXPECT_EQ(IntegersOf(row.inputs[1].tensors[0]), (Dims{3, 3}));
  EXPECT_THAT(Lines(imported.notes), ElementsAre(HasSubstr("does not name ascend910b"),
                                                 HasSubstr("no such combination"), HasSubstr("data range")));
}

TEST(Ttk, AccountsForEveryRow) {
  const Imported imported = ImportTtk(R"csv(testcase_name;op_name;is_enabled;input_shapes;input_dtypes;attributes
a;my_gather;TRUE;((4,), (1,));('float16', 'int64');{'axes': 0, 'extra': 1}

a;;1;((8,), (1,));('float16', 'int64');{'axes': 0}
off;my_gather;False;((4,), (1,));('float16', 'int64')
dtype;my_gather;;((4,), (1,));('flaot16', 'int64')
syntax;my_gather;;((4,), (1,);('float16', 'int64')
missing;my_gather;;((4,),);('float16',)
many;my_gather;;((4,), (1,), (1,), (1,));('float16',)
open;my_gather;;((-1,), (1,));('float16', 'int64')
attr;my_gather;;((4,), (1,));('float16', 'int64');{'keep_dims': 7}
other;scatter;;((4,), (1,));('float16', 'int64')
wide;my_gather;;((4,), (1,));('float16', 'int64');{};stray
quote;my_gather;;"((4,), (1,));('float16', 'int64')
lost;my_gather;;((4,), (1,));('float16', 'int64')
)csv",
                                      Gather());
  ASSERT_EQ(imported.cases.size(), 2);
  EXPECT_NE(imported.cases[0].name, imported.cases[1].name);
  EXPECT_THAT(Lines(imported.disabled), ElementsAre("5 off: is_enabled is off"));
  EXPECT_THAT(Lines(imported.notes), ElementsAre(HasSubstr("2 a: \"extra\" is ignored")));
  EXPECT_THAT(
      Lines(imported.skipped),
      ElementsAre(
          HasSubstr("6 dtype: input_dtypes: unknown dtype \"flaot16\""),
          HasSubstr("7 syntax: input_shapes: expected ',' or ')'"), HasSubstr("8 missing: inputs.axes: is required"),
          HasSubstr("9 many: has 4 inputs, but the operator has 3"), HasSubstr("10 open: input x has an unknown dim"),
          "11 attr: attribute keep_dims: expected bool, found 7", HasSubstr("12 other: op_name is \"scatter\""),
          HasSubstr("13 wide: has 7 cells"), "14 quote: a quote is not closed, so the row runs on to line 15"));
}

TEST(Ttk, RefusesOtherTables) {
  const auto error = [](const char* text) { return InputErrorOf([&] { ImportTtk(text, Gather()); }); };
  EXPECT_THAT(error(""), HasSubstr("no row names the column \"input_shapes\""));
  EXPECT_THAT(error("api_name,tensor_view_shapes\n"), HasSubstr("API-level"));
  EXPECT_THAT(error("input_shapes,input_shapes\n"), HasSubstr("appears twice"));
}

TEST(Msopst, ExpandsAlternativesInStep) {
  const Imported imported = ImportMsopst(R"([{"case_name": "t", "op": "MyGather",
    "input_desc": [{"name": "x", "format": ["ND"], "type": ["float16", "float"], "shape": [[4, 5], ["6"]]},
                   {"name": "axes", "format": "ND", "type": "int64", "shape": [1], "value": [0]},
                   {"name": "bias", "format": "RESERVED", "type": "UNDEFINED", "shape": []}],
    "output_desc": [{"name": "y", "format": "ND", "type": ["float16", "float"], "shape": [[5], []]}],
    "attr": [{"name": "keep_dims", "type": "bool", "value": "True"}]}])",
                                         Gather());
  ASSERT_EQ(imported.cases.size(), 4);
  const Case& third = imported.cases[2];
  EXPECT_EQ(third.name, "t_3");
  EXPECT_THAT(third.inputs[0].tensors, ElementsAre(Tensor{{6}, kFloat16, Format::kND}));
  EXPECT_EQ(IntegersOf(third.inputs[1].tensors[0]), Dims{0});
  EXPECT_THAT(third.inputs[2].tensors, IsEmpty());
  EXPECT_THAT(third.outputs[0].tensors, ElementsAre(Tensor{{}, kFloat16, Format::kND}));
  EXPECT_THAT(third.attrs, ElementsAre(Attribute{"keep_dims", true}));
}

TEST(Msopst, GathersNumberedTensorsAndReportsBadEntries) {
  const Imported imported = ImportMsopst(R"([
    {"op_name": "Stack", "input_desc": [{"name": "w", "data_type": "int32", "shape": [3]},
      {"name": "x0", "data_type": "int8", "shape": [1]}, {"name": "x1", "data_type": "int8", "shape": [2]}]},
    {"case_name": "script", "input_desc": [{"type": "int8", "shape": "fuzz"}]},
    {"case_name": "uneven", "input_desc": [{"type": ["int8", "int16"], "shape": [1]},
                                           {"type": ["int8", "int16", "int32"], "shape": [1]}]},
    {"case_name": "other", "op": "Split", "input_desc": []}, 7])",
                                         Stack());
  ASSERT_EQ(imported.cases.size(), 1);
  EXPECT_THAT(imported.cases[0].inputs[0].tensors, ElementsAre(Tensor{{1}, kInt8}, Tensor{{2}, kInt8}));
  EXPECT_THAT(Lines(imported.skipped), ElementsAre(HasSubstr("input_desc[0].shape: is left to a Python script"),
                                                   HasSubstr("has 3 combinations, but the tensors before it have 2"),
                                                   HasSubstr("is \"Split\", not Stack"), HasSubstr("5 entry_5")));
  EXPECT_THAT(InputErrorOf([] { ImportMsopst("{}", Stack()); }), HasSubstr("expected an array"));
}

TEST(UniqueNames, NumbersEqualNamesAndStepsOverThoseThatAreTaken) {
  UniqueNames names;
  std::vector<std::string> taken;
  for (const char* wanted : {"a", "a#3", "a", "a", "a#2"}) taken.push_back(names.Take(wanted));
  EXPECT_THAT(taken, ElementsAre("a", "a#3", "a#2", "a#4", "a#2#2"));
}

// At these sizes an import that searched its earlier rows or keys for each new one would take many minutes.
TEST(LargeImports, ManyRowsOfOneName) {
  std::string table(kHeader);
  std::string entries;
  for (int row = 0; row < 5000; ++row) {
    table += fmt::format("{}\n", kRow);
    entries += R"(,{"case_name": "a", "input_desc": [{"shape": [1], "type": "int8"}, {"shape": [1], "type": "int8"}]})";
  }
  EXPECT_EQ(ImportTtk(table, Gather()).cases.at(4999).name, "a#5000");
  EXPECT_EQ(ImportMsopst("[" + entries.substr(1) + "]", Stack()).cases.at(4999).name, "a#5000");
}

TEST(LargeImports, ManyAttributesInOneCell) {
  std::string dict;
  std::string list;
  for (int key = 0; key < 100000; ++key) {
    dict += fmt::format("'k{}': 1, ", key);
    list += fmt::format(R"({{"name": "k{}", "value": 1}}, )", key);
  }
  const Imported table = Row("((4,), (1,))|('float16', 'int64')|||{" + dict + "'axes': [0]}");
  EXPECT_THAT(table.notes.at(16).text, HasSubstr("99984 more names are ignored"));
  const Imported entry = ImportMsopst(
      R"([{"input_desc": [{"shape": [1], "type": "int8"}, {"shape": [1], "type": "int8"}], "attr": [)" + list + "{}]}]",
      Stack());
  EXPECT_THAT(entry.notes.at(16).text, HasSubstr("99984 more names are ignored"));
}

TEST(LargeImports, ManyTensorsInOneCell) {
  std::string shapes;
  std::string range;
  for (int tensor = 0; tensor < 8000; ++tensor) {
    shapes += "(2,), ";
    range += "1, ";
  }
  const std::string table = fmt::format(
      "input_shapes,input_dtypes,input_as_list_distribution,input_data_ranges\n"
      "\"({})\",int8,\"(7999, 0)\",\"(({}),)\"\n",
      shapes, range);
  EXPECT_EQ(Only(ImportTtk(table, Stack())).inputs.at(0).tensors.size(), 7999);
}

TEST(TtkSeeds, BindsTheRowsOfEveryTableUnderTests) {
  const ScratchFolder folder;
  EXPECT_THAT(TtkSeeds(folder.Path(), Gather()), IsEmpty());
  folder.Write("tests/st/arch35/table.csv", fmt::format("{}{}\nbad,(", kHeader, kRow));
  folder.Write("tests/ut/other.csv", "m,n,k\n1,2,3\n");
  const std::vector<Case> seeds = TtkSeeds(folder.Path(), Gather());
  ASSERT_EQ(seeds.size(), 1);
  EXPECT_EQ(seeds[0].attrs.size(), Gather().attrs.size());
}

TEST(InPlace, AnInputThatIsListedAsAnOutputTooIsNoOutput) {
  const OpSignature bump{.type = "Bump", .inputs = {{.name = "x"}}, .has_op_def = true};
  const auto with_output = [&](const std::string& output) {
    const std::string start = R"([{"input_desc": [{"name": "x", "type": "float", "shape": [8]}], "output_desc": [)";
    return ImportMsopst(start + output + "]}]", bump);
  };
  EXPECT_THAT(Only(with_output(R"({"name": "x", "type": "float", "shape": [8]})")).outputs, IsEmpty());
  EXPECT_THAT(Only(Row("((8,),)|('float32',)|((8,),)|('float32',)|", bump)).outputs, IsEmpty());
  EXPECT_THAT(with_output(R"({"name": "y", "type": "float", "shape": [9]})").skipped.at(0).text,
              HasSubstr("has 1 outputs, but the operator has 0"));
}

}  // namespace
}  // namespace tilecheck
