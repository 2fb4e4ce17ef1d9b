#include "tests/parsers/fuzz/targets.h"

#include <fstream>

#include "fuzzers/search/corpus/corpus_store.h"
#include "harness/checks/kernel_text/kernel_scan.h"
#include "harness/contract/test_operator.h"
#include "harness/files/case_file.h"
#include "harness/files/case_words.h"
#include "harness/files/text_file.h"
#include "harness/golden/golden_file.h"
#include "harness/model/binary_codec.h"
#include "harness/model/bind.h"
#include "harness/model/names.h"
#include "harness/profiles/load_profile.h"
#include "tests/parsers/samples.h"
#include "tools/app/session/project_file.h"
#include "tools/app/spec/finding_file.h"
#include "tools/build/host/cmake_lists.h"
#include "tools/build/host/kernel_tiling_header.h"
#include "tools/campaign/store.h"
#include "tools/import/import.h"
#include "tools/import/python_literal.h"
#include "tools/import/size_rows.h"
#include "tools/report/baseline/baseline.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

const OpSignature& Signature() {
  static const OpSignature kSignature = SampleSignature();
  return kSignature;
}

void Require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

// In place, because a file system may flush a file that is renamed over another.
fs::path Put(const ScratchFolder& scratch, const fs::path& name, const std::string& text) {
  const fs::path path = scratch.Path() / name;
  if (!fs::remove(path)) fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << text;
  return path;
}

// For what we wrote ourselves, where a refusal is a bug.
template <class Read>
auto MustRead(Read&& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw std::logic_error(std::string("cannot read what was written: ") + error.what());
  }
}

// Some parsers open the files that their text names, and must stay in the scratch folder.
bool StaysInside(const std::string& text) {
  return text.find("\"/") == std::string::npos && text.find("..") == std::string::npos &&
         text.find("\\u") == std::string::npos && text.find("\\/") == std::string::npos;
}

void RequireStorable(std::vector<Case> cases) {
  const std::string text = FormatCaseFile({.cases = cases});
  const CaseFile read = MustRead([&] { return ParseCaseFile(text, "written.json"); });
  Require(read.cases.size() == cases.size(), "a case was lost");
  const auto tensors = [](const Case& test_case) {
    std::string all;
    ForEachTensor(test_case.inputs, [&](const Tensor& tensor) { all += Encode(tensor); });
    return all;
  };
  for (size_t i = 0; i < cases.size(); ++i) {
    Require(tensors(read.cases[i]) == tensors(cases[i]), "an input changed in being written");
    Require(read.cases[i].attrs.size() == cases[i].attrs.size(), "an attribute was lost");
  }
}

void FuzzCaseFile(const std::string& text, const ScratchFolder&) {
  RequireStorable(ParseCaseFile(text, "cases.json").cases);
}

void FuzzFinding(const std::string& text, const ScratchFolder& scratch) {
  const fs::path written = WriteFindingFile(scratch.Path(), ReadFindingFile(Put(scratch, "finding.json", text)));
  MustRead([&] { return ReadFindingFile(written); });
  fs::remove(written);
}

void FuzzCorpus(const std::string& text, const ScratchFolder& scratch) {
  const CorpusStore store(Put(scratch, "corpus/a.json", text).parent_path(), Signature(), "chip");
  for (const Case& stored : store.Cases()) Bind(stored, Signature());
}

void FuzzWords(const std::string& text, const ScratchFolder&) {
  Case typed = CaseFromWords(Split(text, ' '), Signature());
  typed.name = "typed";
  RequireStorable({Bind(typed, Signature())});
}

void FuzzGolden(const std::string& text, const ScratchFolder& scratch) {
  GoldenFile golden(Put(scratch, "golden.json", text), "Op", "");
  const Outcome outcome{.status = Status::kAccepted,
                        .plan = {.data = {1, 2, 3}, .layout = {{"seed"}, {"scales", DataType::kInt8, 1, 2, true}}}};
  for (const std::string& name : golden.Names()) golden.Compare({.name = name, .mask = {"scales[0]"}}, outcome);
  golden.Record({.name = "new"}, outcome);
  golden.Save();
  const GoldenFile again = MustRead([&] { return GoldenFile(golden.Path(), "Op", ""); });
  Require(again.Names() == golden.Names() && again.Compare({.name = "new"}, outcome).empty(), "a golden changed");
}

void FuzzBaseline(const std::string& text, const ScratchFolder& scratch) {
  const Baseline read = ReadBaseline(Put(scratch, "baseline.json", text));
  const fs::path written = Put(scratch, "baseline.json", FormatBaseline(read));
  Require(MustRead([&] { return ReadBaseline(written); }).size() == read.size(), "a finding was lost");
}

void FuzzCampaign(const std::string& text, const ScratchFolder& scratch) {
  const Store store(scratch.Path() / "campaign");
  if (!fs::exists(store.Folder())) fs::copy(Version1("campaign"), store.Folder(), fs::copy_options::recursive);
  if (!StaysInside(text)) return;
  Put(scratch, "campaign/operators/Op/chip/state.json", text);
  store.Load({.key = "Op/chip"}).BeginRun(2);
}

void FuzzRunRecord(const std::string& text, const ScratchFolder& scratch) {
  Store(Put(scratch, "run/campaign.json", text).parent_path()).ReadRun();
}

void FuzzProject(const std::string& text, const ScratchFolder& scratch) {
  if (StaysInside(text)) LoadProject(Put(scratch, "project/tilecheck.json", text).parent_path() / "op");
}

void RequireStorable(const PlatformProfile& profile) {
  const std::string text = FormatCaseFile({.profiles = {{"chip", profile}}});
  MustRead([&] { return ParseCaseFile(text, "written.json"); });
}

void FuzzIni(const std::string& text, const ScratchFolder& scratch) {
  RequireStorable(LoadProfile(Put(scratch, "chip.ini", text)));
}

void FuzzProfileJson(const std::string& text, const ScratchFolder& scratch) {
  RequireStorable(LoadProfile(Put(scratch, "chip.json", text)));
}

void FuzzProfileName(const std::string& text, const ScratchFolder& scratch) {
  if (text.find('/') == std::string::npos) RequireStorable(LoadProfile(text, {.folder = scratch.Path() / "none"}));
}

void FuzzTtk(const std::string& text, const ScratchFolder&) {
  RequireStorable(ImportTtk(text, Signature(), "ascend910b").cases);
}

void FuzzMsopst(const std::string& text, const ScratchFolder&) {
  RequireStorable(ImportMsopst(text, Signature()).cases);
}

// Whatever the reader lets through, a call that is drawn from it must be inside it.
void FuzzContract(const std::string& text, const ScratchFolder&) {
  static const PlatformProfile kProfile = LoadProfile("910B1");
  if (text.find("chips") != std::string::npos) return;  // A chip's name may be the path of a file.
  const BoundContract contract(ParseContract(text, "contract.json"), GatherSignature(), kProfile);
  Random random(1);
  Drawing drawing{random};
  Case call = PlainCall(GatherSignature());
  if (!contract.Draw(call, drawing)) return;
  Require(!contract.Match(call).IsOutside(), "a drawn call is outside its contract");
  call.name = "drawn";
  RequireStorable({call});
  contract.StepOutside(call, drawing);
}

void FuzzCondition(const std::string& text, const ScratchFolder& scratch) {
  const Json form = {{"inputs", {{"x", {{"shape", {"*rows", "A", "B"}}}}}}, {"where", {ValidUtf8(text)}}};
  FuzzContract(CompactJson({{"version", 1}, {"calls", {form}}}), scratch);
}

void FuzzSizeRows(const std::string& text, const ScratchFolder&) {
  static const BoundContract kContract = GatherContract(kPackedForm);
  if (const std::optional<Imported> imported = ImportSizeRows(text, kContract)) RequireStorable(imported->cases);
}

void FuzzPythonLiteral(const std::string& text, const ScratchFolder&) { ParsePythonLiteral(text); }

void FuzzKernel(const std::string& text, const ScratchFolder& scratch) {
  if (text.find("\"/") != std::string::npos || text.find("\"..") != std::string::npos ||
      text.find("/..") != std::string::npos)
    return;
  if (!fs::exists(scratch.Path() / "op")) Put(scratch, "op/op_kernel/keys.h", "#define BASE 100\n");
  Put(scratch, "op/op_kernel/op.cpp", text);
  const KernelFacts facts =
      ScanKernel(scratch.Path() / "op", Signature(), {.sections = {{"version", {{"NpuArch", "2201"}}}}});
  Require(facts.keys.has_value() == facts.why_unknown.empty(), "neither keys nor a reason");
}

void FuzzHostSource(const std::string& text, const ScratchFolder&) {
  const SourceFile source("op.cpp", text);
  source.HoldsTests();
  source.QuotedWords();
  source.Guard();
  for (const char* name : {"Run", "operator"}) {
    source.Defines("", name);
    source.Defines("Tiler", name);
  }
  KernelTilingHeader({&source});
}

void FuzzCMakeLists(const std::string& text, const ScratchFolder&) { ParseCMakeFacts(text); }

template <class T>
void FuzzCodec(const std::string& bytes, const ScratchFolder&) {
  T value;
  try {
    DecodeInto(bytes, value);
  } catch (const HarnessError& error) {
    throw InputError(error.what());
  }
  const std::string again = Encode(value);
  Require(Encode(Decode<T>(again)) == again, "a value changed in being encoded");
}

constexpr const char* kCorpusSeed = R"({"version": 1, "op": "Op", "cases": [{"name": "a", "profile": "chip",
  "inputs": {"x": {"shape": [2], "dtype": "half"}, "rest": [{"shape": [], "dtype": "int8", "value": [1]}]},
  "outputs": [{}], "attrs": {"float": 2, "list_dtype": ["int8"], "list_list_float": [[1], ["nan"]]}}]})";

constexpr const char* kIniSeed =
    "# chip\r\n[version]\nSoC_version=Mine ; note\n[SoCInfo]\nai_core_cnt=3\n[AICoreSpec]\nub_size: 64\n"
    "[AICoreintrinsicDtypeMap]\n0=Intrinsic_vadd|float16\n";

constexpr const char* kTtkSeed =
    R"csv(testcase_name,op_name,input_shapes,input_dtypes,input_formats,input_ori_shapes,output_shapes,attributes,)csv"
    R"csv(input_data_ranges,input_as_list_distribution,soc_series,is_enabled
a,op,"((4,5),(1,),(2,),())","('half','int64')",ND,"((20,),)",ELEWISE,"{'axes':[1],'float':nan}",,"(0,0,2)","('a',)",1
b,Op,"((4,),(2,),((1,),(2,)))","('fp32','int8',('bool',))",,,"((-1,),)","{'list_int':1}","((0,9),)",,,True
)csv";

constexpr const char* kOlderTtkSeed = R"csv(stc_inputs;stc_input_dtypes;const_input_indexes;dyn_input_dtypes;attributes
((3,),);('half',);(1,);('half','int32');{'axes':(0,),'dtype':'int8','bool':'True','list_list_int':[[1]],'string':'s'}
)csv";

constexpr const char* kMsopstSeed = R"([{"case_name": "a", "op": "Op", "input_desc": [
  {"name": "x", "format": ["ND"], "ori_format": "NCHW", "type": ["half", "float"], "shape": [[2], [3]], "ori_shape": [1]},
  {"name": "axes", "type": "int32", "shape": [1], "value": [0], "value_range": [[0, 1]]},
  {"name": "rest0", "type": "UNDEFINED", "shape": []}],
  "output_desc": [{"type": "half", "shape": [-1]}], "attr": [{"name": "list_float", "value": [0.5]}]}])";

constexpr const char* kKernelSeed = R"(#include "keys.h"
#define KEY(n, ...) TILING_KEY_IS(BASE + n##0) /* a comment */ \
  __VA_ARGS__
constexpr uint64_t kTail = (0x1'0UL << 2 | 0b1) * !ns::kZero;
#if defined(__NPU_ARCH__) && __CCE_AICORE__ >= 220 || ORIG_DTYPE == 1
namespace ns { template <int N> struct A { void Wait() { SyncAll<true>(); } }; }
extern "C" __global__ void Kernel() { if (KEY(1)) { A<1>().Wait(); } else if (TILING_KEY_VAR == 7) Run("text"); }
#elif TILING_KEY_LIST(1, 2)
#undef KEY
#else
#endif
#ifndef OTHER
const int kZero = 0;
#endif
)";

constexpr const char* kHostSeed = R"src(#ifndef GUARD
#define GUARD \
  IMPL_OP(No)
#if defined(__CCE_AICORE__) || __NPU_ARCH__
#include "device.h"  // a comment
#else
#include <vector>
#endif
BEGIN_TILING_DATA_DEF(Data)
TILING_DATA_FIELD_DEF_ARR(int, 1'000, a);
TILING_DATA_FIELD_DEF(int, b);
END_TILING_DATA_DEF;
int Tiler::Run<T>(char c = '"') const { return R"x(/*)x"; }
bool operator==(A a) = default; /* TEST */
IMPL_OP_OPTILING(Op).Tiling(Run).InferShape(f); OP_ADD(Op); REGISTER_TILING_TEMPLATE("Op", Tiler, 0);
REGISTER_OP_TILING_V2(Op, Run);
)src";

constexpr const char* kCMakeSeed = R"(set(CHIPS "ascend910b" ascend950) # a comment
add_modules(COMPUTE_UNIT ${CHIPS} TILING_DIR arch22;"arch35" DEPENDENCIES other)
)";

}  // namespace

std::vector<ParserGroup> ParserGroups() {
  const auto stored = [](const char* name) { return std::vector{ReadFile(Version1(name))}; };
  const Case sample = ReadCaseFile(Version1("cases.json")).cases[0];
  const Outcome outcome{.plan = {.workspaces = {1}, .data = {2}, .layout = {{"field"}}},
                        .outputs = sample.outputs,
                        .log = {{.text = "text"}},
                        .findings = {{.message = "message", .stack = {3}}}};
  return {
      {"cases",
       {{FuzzCaseFile, stored("cases.json")},
        {FuzzFinding, stored("finding.json")},
        {FuzzCorpus, {kCorpusSeed}},
        {FuzzWords, {"x=half[4,5]:NCHW axes=int64[2]=0,1 rest=bool[] y=fp32[4] float=0.5 string=a list_int=[1]"}}}},
      {"records",
       {{FuzzGolden, stored("golden.json")},
        {FuzzBaseline, stored("baseline.json")},
        {FuzzCampaign, stored("campaign/operators/Op/chip/state.json")},
        {FuzzRunRecord, stored("campaign/campaign.json")},
        {FuzzProject, stored("tilecheck.json")}}},
      {"profiles",
       {{FuzzIni, {kIniSeed}},
        {FuzzProfileJson,
         {stored("profile.json")[0],
          R"({"hardware_info": {"UB_SIZE": 128, "CORE_NUM": "5", "socVersion": "Ascend950", "Intrinsic_mmad": true}})"}},
        {FuzzProfileName, {"910b1:vector_cores=8, AICoreSpec.l1_size=7", "compat-950:cores=2"}}}},
      {"import",
       {{FuzzTtk, {kTtkSeed, kOlderTtkSeed}},
        {FuzzMsopst, {kMsopstSeed}},
        {FuzzPythonLiteral, {R"({'a': (1, -2.5e3, None,), "b\n": [True, inf, word]})"}}}},
      {"contracts",
       {{FuzzContract, {GatherContract(kPackedForm).Source().text, stored("contract.json")[0]}},
        {FuzzCondition,
         {"A * B % 32 == 0 && (layout == 'TND' ? x.shape[axis] : ceil_div(rows.elements, 3)) <= size[0] << 1"}},
        {FuzzSizeRows, {"name,T,heads,D,scale,dtype\na,4,8,64,0.5,fp32\n"}}}},
      {"kernel", {{FuzzKernel, {kKernelSeed}}}},
      {"sources", {{FuzzHostSource, {kHostSeed}}, {FuzzCMakeLists, {kCMakeSeed}}}},
      {"codec",
       {{FuzzCodec<Case>, {Encode(sample)}},
        {FuzzCodec<Outcome>, {Encode(outcome)}},
        {FuzzCodec<OpSignature>, {Encode(Signature())}},
        {FuzzCodec<PlatformProfile>, {Encode(LoadProfile("compat"))}}}}};
}

}  // namespace tilecheck
