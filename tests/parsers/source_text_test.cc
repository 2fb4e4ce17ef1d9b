// The scanners of C++ and CMake text find what a generated source was made to say.
#include <fmt/format.h>

#include "harness/checks/kernel_text/constant_expression.h"
#include "harness/checks/kernel_text/kernel_scan.h"
#include "harness/model/binary_codec.h"
#include "harness/testing/test_files.h"
#include "tests/parsers/generators.h"
#include "tools/build/host/cmake_lists.h"
#include "tools/build/host/source_file.h"

namespace tilecheck {
namespace {

struct Expression {
  std::string text;
  uint64_t value;
  int precedence;  ///< Of its outermost operator.
};

// With no more parentheses than C needs.
Expression AnyExpression(int depth) {
  if (depth == 0 || AnyBelow(4) == 0) {
    const uint64_t value = AnyOf({AnyCount(), AnyBelow(3)});
    return {fmt::format(fmt::runtime(AnyOf({"{}", "{}ULL", "{:#x}u", "{:#b}", "{:#o}"})), value), value, 9};
  }
  const Expression left = AnyExpression(depth - 1);
  const Expression right = AnyExpression(depth - 1);
  const uint64_t a = left.value;
  const uint64_t b = right.value;
  Expression whole = AnyOf<Expression>({{"||", a != 0 || b != 0, 0},
                                        {"&&", a != 0 && b != 0, 1},
                                        {"|", a | b, 2},
                                        {"&", a & b, 3},
                                        {"==", a == b, 4},
                                        {"!=", a != b, 4},
                                        {"<", a < b, 5},
                                        {">=", a >= b, 5},
                                        {"+", a + b, 6},
                                        {"-", a - b, 6},
                                        {"*", a * b, 7}});
  const auto operand = [](const Expression& part, int least) {
    return part.precedence < least ? "(" + part.text + ")" : part.text;
  };
  whole.text =
      fmt::format("{} {} {}", operand(left, whole.precedence), whole.text, operand(right, whole.precedence + 1));
  return whole;
}

TEST(RoundTrip, ConstantExpression) {
  ExpectForAll([] {
    const Expression expression = AnyExpression(3);
    RC_LOG(expression.text);
    const auto value =
        Evaluate(Tokenize(expression.text, nullptr).at(0), [](const std::string&) { return std::nullopt; });
    RC_ASSERT(Encode(value) == Encode(std::optional(expression.value)));
  });
}

TEST(RoundTrip, KernelKeys) {
  const ScratchFolder scratch;
  ExpectForAll([&] {
    std::string text = AnyOf({"", "\xEF\xBB\xBF"});
    std::set<uint64_t> keys;
    for (const Expression& key : Several([] { return AnyExpression(2); }, 1)) {
      keys.insert(key.value);
      text += fmt::format(
          fmt::runtime(
              AnyOf({"if (TILING_KEY_IS({1})) Run(\"TILING_KEY_IS(9)\");  // 注释 TILING_KEY_IS(9){2}",
                     "#define {0} \\{2}({1}){2}if (TILING_KEY_VAR == {0}) Run();{2}",
                     "#define {0}(k) TILING_KEY_##IS(k){2}#if {0}_ON || {0}({1}){2}Run();{2}#endif{2}",
                     "constexpr uint64_t {0} = {1};{2}if (TILING_KEY_IS({0})) {{ Run(); }}{2}",
                     "#if __NPU_ARCH__ == 2201{2}TILING_KEY_IS({1});{2}#else{2}TILING_KEY_IS(9);{2}#endif{2}"})),
          AnyIdentifier(), key.text, AnyOf({"\n", "\r\n"}));
    }
    RC_LOG(text);
    scratch.Write("op_kernel/op.cpp", text);
    const KernelFacts facts =
        ScanKernel(scratch.Path(), {.type = "Op"}, {.sections = {{"version", {{"NpuArch", "2201"}}}}});
    RC_ASSERT(facts.why_unknown + Encode(facts.keys) == Encode(std::optional(keys)));
  });
}

TEST(RoundTrip, HostSource) {
  ExpectForAll([] {
    std::string text = AnyOf({"", "\xEF\xBB\xBF"});
    std::vector<Include> includes;
    const std::vector<std::string> types = Several(AnyIdentifier, 1);
    for (const std::string& type : types) {
      const Include& include = includes.emplace_back(Include{AnyOf({"", "../", "算子 a/"}) + type + ".h", AnyBool()});
      text += fmt::format(fmt::runtime(include.quoted ? "#include \"{}\"{}" : "  # include <{}>{}"), include.name,
                          AnyOf({"\n", "\r\n", "  // it's\n"}));
      text += AnyOf({"/*\n#include <no.h>\nOP_ADD(No); */\n", "#ifdef __CCE_AICORE__\n#include <no.h>\n#endif\n",
                     "auto s = R\"x(/*\")x\"; int n = 1'000;\n", "#define ADD(x) \\\r\n  OP_ADD(x)\n"});
      text += fmt::format(
          fmt::runtime(AnyOf({"IMPL_OP_OPTILING({0})\n.Tiling(f);", "REGISTER_OP_TILING_V2( {0}, f);"})), type);
      text += fmt::format("int {}::Run(int (*f)()) const {{}}\nint {}::Stop();\n", type, type);
    }
    RC_LOG(text);
    const SourceFile source("op.cpp", text);
    RC_ASSERT_FALSE(source.Includes() != includes);
    RC_ASSERT(source.Registrations().size() == types.size());
    for (const std::string& type : types) {
      RC_ASSERT(source.Has(Registers::kTiling, type));
      RC_ASSERT_FALSE(!source.Defines(type, "Run") || source.Defines(type, "Stop"));
    }
  });
}

TEST(RoundTrip, CMakeLists) {
  ExpectForAll([] {
    CMakeFacts facts;
    facts.dependencies = Several(AnyIdentifier);
    for (const std::string& chip : Several(AnyIdentifier)) facts.tiling_folders[chip] = AnyIdentifier();
    // To CMake, a quote after a semicolon is part of the word, so the two are not mixed.
    const auto word = [quotes = AnyBool()](const std::string& text) {
      return (quotes && AnyBool() ? '"' + text + '"' : text) +
             AnyOf({" ", quotes ? " " : ";", "\r\n", "  # TILING_DIR no)\n"});
    };
    std::string chips;
    std::string rest = "TILING_DIR ";
    for (const auto& [chip, folder] : facts.tiling_folders) {
      chips += word(chip);
      rest += word(folder);
    }
    rest += "DEPENDENCIES ";
    for (const std::string& dependency : facts.dependencies) rest += word(dependency);
    const std::string text =
        fmt::format("{}{} (CHIPS {})\nadd_sources(COMPUTE_UNIT {} {})", AnyOf({"", "\xEF\xBB\xBF"}),
                    AnyOf({"set", "SET"}), chips, AnyBool() ? chips : "${CHIPS}", rest);
    RC_LOG(text);
    const CMakeFacts read = ParseCMakeFacts(text);
    RC_ASSERT(Encode(read.tiling_folders) == Encode(facts.tiling_folders));
    RC_ASSERT(Encode(read.dependencies) == Encode(facts.dependencies));
  });
}

}  // namespace
}  // namespace tilecheck
