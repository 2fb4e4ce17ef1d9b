// `tilecheck doctor`: tries the toolchain, and says what is missing.
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "harness/files/json.h"
#include "tools/app/doctor.h"
#include "tools/cli/command.h"

namespace tilecheck {
namespace {

const char* WordFor(Diagnosis::State state) {
  return state == Diagnosis::State::kWorks ? "ok" : state == Diagnosis::State::kBroken ? "broken" : "not tried";
}

RunStatus DoctorCommand(bool json, const std::vector<std::string>& with) {
  std::vector<std::filesystem::path> trees;
  trees.reserve(with.size());
  for (const std::string& tree : with) trees.push_back(std::filesystem::absolute(tree).lexically_normal());
  Backend quiet([](const std::string&) {});
  Json parts = Json::array();
  const std::vector<Diagnosis> all = Diagnose(quiet, trees, [&](const Diagnosis& one) {
    parts.push_back({{"name", one.name}, {"state", WordFor(one.state)}, {"detail", one.detail}, {"fix", one.fix}});
    if (json) return;
    fmt::print("{:<10}{:<12}{}\n", WordFor(one.state), one.name, one.detail);
    if (!one.fix.empty()) fmt::print("{:<22}To fix it: {}\n", "", one.fix);
    std::fflush(stdout);
  });
  const bool works =
      std::ranges::all_of(all, [](const Diagnosis& one) { return one.state == Diagnosis::State::kWorks; });
  if (json) {
    fmt::print("{}", FormatJson({{"works", works}, {"parts", parts}}));
  } else if (works) {
    fmt::print("Everything works.\n");
  }
  return works ? RunStatus::kClean : RunStatus::kIncomplete;
}

const SubcommandRegistration kDoctor([] {
  auto json = std::make_shared<bool>();
  auto with = std::make_shared<std::vector<std::string>>();
  return Subcommand{
      "doctor",
      "Build and run a tiny operator in every way, and say what the toolchain lacks",
      "  tilecheck doctor\n  tilecheck doctor --with ../asc-devkit\n  TILECHECK_CXX=clang++-18 tilecheck doctor",
      {{"--json", "Print one JSON document", json.get()},
       {"--with", "Also try each rule of the kernel check over the asc-devkit in this folder", with.get(), false,
        "DIR"}},
      [json, with] { return DoctorCommand(*json, *with); }};
});

}  // namespace
}  // namespace tilecheck
