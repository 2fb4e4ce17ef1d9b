#include <gmock/gmock.h>

#include "harness/model/names.h"
#include "tools/build/slicing/bindings.h"
#include "tools/build/slicing/views.h"

namespace tilecheck {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// Each declaration as its names, with their owner.
std::vector<std::string> DeclaredIn(const std::string& text) {
  const ParsedSource source(text);
  std::vector<std::string> declared;
  for (const Declaration& declaration : source.Declarations()) {
    std::string& names = declared.emplace_back(declaration.owner.empty() ? "" : std::string(declaration.owner) + ":");
    for (const std::string_view name : declaration.names) names += std::string(name) + " ";
    names = Trim(names);
  }
  return declared;
}

TEST(Declarations, AreToldApartWithoutAPreprocessor) {
  EXPECT_THAT(DeclaredIn(R"(namespace a::b { extern "C" {
      template <class T, int N = (1 > 2)> struct Box : Base<T> { void f() {} } box;
      enum Mode : int { kFast = 1, kSlow };
      template <class T> Box<T>::Box(int n) : a_{n}, b_(n) {}
      std::function<void(int)> callback = [](int) { return; };
      __global__ __launch_bounds__(8) void kernel(int* x);
      typedef void (*Hook)(int);
      using Alias = std::map<int, int>;
      bool operator==(const Box<int>& a, int b) { return true; }
      DECLARE(half)
      constexpr int kOne = 1, kTable[2] = {1, 2};
      }})"),
              ElementsAre("Box box", "Mode kFast kSlow", "Box:Box", "callback", "kernel", "Hook", "Alias", "operator",
                          "", "kOne kTable"));
}

TEST(Declarations, BranchesThatEachOpenABodyMakeOne) {
  EXPECT_THAT(DeclaredIn("#if A\nvoid f(int) {\n#else\nvoid f(long) {\n#endif\n}\nint after;"),
              ElementsAre("f", "after"));
}

TEST(Declarations, AnyTextCanBeRead) {
  const std::string whole = R"code(#define K(T) __global__ void k_##T(T* x) { f<T>(x); }
      namespace n { struct S { S() : a{1} {} int operator()(int) const; }; K(half)
      TORCH_LIBRARY(n, m) { m.def("f(Tensor x)", &f); }
      int main() { k_half<<<1, 0, s>>>(x); }
      })code";
  for (size_t cut = 0; cut < whole.size(); ++cut) {
    for (const std::string& text : {whole.substr(0, cut), whole.substr(cut)}) {
      ProjectText project;
      const ParsedSource& source = project.Add("a.asc", text);
      NameReach host(project, CodeSide::kHost);
      for (const Declaration& declaration : source.Declarations()) host.Keep(declaration);
      EXPECT_LE(TorchBindingsIn(source).size(), 1U);
      EXPECT_EQ(std::ranges::count(HostView(source, project, host, {}), '\n'), std::ranges::count(text, '\n'));
      EXPECT_EQ(DeviceView(source, NameReach(project, CodeSide::kDevice)).size(), text.size());
    }
  }
}

TEST(Views, EachSideKeepsWhatItNeeds) {
  ProjectText project;
  const ParsedSource& source = project.Add("a.asc", R"(#include <iostream>
      #define DEVICE __aicore__ inline
      constexpr int kShared = 8; constexpr int kOfDevice = 2;
      struct Tiling { int n; DEVICE int Twice() { return 2 * n; } };
      DEVICE void Work(Tiling t) { AscendC::Run(kShared, kOfDevice); }
      #define KERNEL(T) __global__ void add_##T(T* x, Tiling) { Work({}); }
      KERNEL(half)
      void Unrelated(at::Tensor x) { x.softmax(); }
      void Launch() { std::vector<int> v; add_half<<<kShared, 0, nullptr>>>(nullptr, {}); })");
  NameReach host(project, CodeSide::kHost);
  host.Keep(source.Declarations().back());
  host.Complete();
  const std::string of_host = HostView(source, project, host, {});
  for (const char* kept :
       {"kShared = 8", "struct Tiling", "KERNEL(half)", "RECORD_LAUNCH(\"x parameter_1 \"", "Configure("}) {
    EXPECT_THAT(of_host, HasSubstr(kept));
  }
  for (const char* gone : {"kOfDevice", "Twice", "Work", "softmax", "<<<"}) EXPECT_THAT(of_host, Not(HasSubstr(gone)));

  NameReach device(project, CodeSide::kDevice);
  device.Complete();
  EXPECT_THAT(DeviceView(source, device),
              AllOf(HasSubstr("kOfDevice = 2"), HasSubstr("KERNEL(half)"), HasSubstr("Twice"), Not(HasSubstr("Launch")),
                    Not(HasSubstr("iostream")), Not(HasSubstr("Unrelated"))));
}

TEST(Bindings, OnlyThoseForTheNpuHaveAFunction) {
  const ParsedSource source(R"cpp(
    TORCH_LIBRARY_FRAGMENT(n, m) {
      m.def(
          "n::f(Tensor x, "
          "int k) -> ()");
      m.impl("f", torch::kMeta, &f_meta);
    }
    TORCH_LIBRARY_IMPL(n, Meta, m) { m.impl("f", &f_meta); }
    TORCH_LIBRARY_IMPL(n, PrivateUse1, m) { m.impl("f", TORCH_FN(n::f)); }
    PYBIND11_MODULE(n, m) { m.def("g", &g, "Its help."); })cpp");
  std::vector<std::string> found;
  for (const TorchBinding& binding : TorchBindingsIn(source))
    found.push_back(binding.name + "|" + binding.schema + "|" + JoinWords(binding.function));
  EXPECT_THAT(found, ElementsAre("f|n::f(Tensor x, int k) -> ()|", "f||", "f||TORCH_FN(n::f)", "g||&g"));
}

}  // namespace
}  // namespace tilecheck
