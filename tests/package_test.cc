// The installed package, moved elsewhere, and separate CMake projects that use it.
#include "tests/cli.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

class PackageTest : public testing::Test {
 protected:
  std::string Must(std::vector<std::string> arguments) const {
    const CommandResult result = RunCommand({.arguments = arguments,
                                             .environment = {"TILECHECK_CACHE=" + BinaryPath("cache").string()},
                                             .folder = scratch_.Path()});
    EXPECT_TRUE(result.termination.Succeeded()) << testing::PrintToString(arguments) << "\n"
                                                << result.out << result.err;
    return result.out;
  }

  // With the machine's default compiler, unoptimised.
  void ConfigureConsumer(const std::string& setting) const {
    Must({"cmake", "-G", "Ninja", "-S", SourcePath("docs/examples/consumer"), "-B", "consumer", setting,
          "-DOPERATOR=" + SourcePath("cases/rms_norm").string()});
  }

  void BuildAndTestConsumer(const std::string& setting) const {
    ConfigureConsumer(setting);
    Must({"cmake", "--build", "consumer", "--parallel", "2"});
    EXPECT_THAT(Must({"ctest", "--test-dir", "consumer", "--verbose"}),
                AllOf(HasSubstr("0 tests failed out of 3"), HasSubstr("OK ] RmsNormGoldens.")));
  }

  const ScratchFolder scratch_;
};

TEST_F(PackageTest, TheArchiveWorksAfterItIsMovedAndThroughFindPackage) {
  Must({"cpack", "-G", "TGZ", "--config", BinaryPath("CPackConfig.cmake"), "-B", scratch_.Path(), "-D",
        "CPACK_PACKAGE_FILE_NAME=installed"});
  Must({"tar", "-xf", "installed.tar.gz"});
  const fs::path moved = scratch_.Path() / "moved 这里";
  fs::rename(scratch_.Path() / "installed", moved);
  EXPECT_THAT(Must({"ldd", moved / "bin/tilecheck"}), HasSubstr("这里/bin/../lib/libfmt.so"));
  EXPECT_THAT(Must({moved / "bin/tilecheck", "check", SourcePath("cases/slice")}), HasSubstr("property tests passed"));
  const Json fuzzed = Json::parse(
      Must({moved / "bin/tilecheck", "fuzz", SourcePath("cases/slice"), "--time", "1", "--out", "out", "--json"}));
  EXPECT_GT(fuzzed["accepted"], 0);
  BuildAndTestConsumer("-DCMAKE_PREFIX_PATH=" + moved.string());
}

TEST_F(PackageTest, WorksThroughFetchContent) {
  // A repository of the files as they are now, which a checkout's last commit need not be.
  Must({"git", "init", "--quiet", "--initial-branch=main", "origin"});
  Must({"git", "-C", SourcePath(""), "--git-dir", scratch_.Path() / "origin/.git", "--work-tree", ".", "add", "--all"});
  Must({"git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--quiet",
        "--message", "All"});
  const std::string setting = "-DTILECHECK_GIT=file://" + (scratch_.Path() / "origin").string();
  if (std::getenv("TILECHECK_LONG_TESTS") != nullptr) return BuildAndTestConsumer(setting);
  // Building it compiles all of tilecheck again, so the usual run only sees that every step of that build is there.
  ConfigureConsumer(setting);
  EXPECT_THAT(Must({"ninja", "-C", "consumer", "-t", "commands"}), HasSubstr("libtilecheck.so"));
}

TEST_F(PackageTest, TheDebianPackageHasTheProgramAndItsDependencies) {
  Must({"cpack", "-G", "DEB", "--config", BinaryPath("CPackConfig.cmake"), "-B", scratch_.Path(), "-D",
        "CPACK_DEBIAN_FILE_NAME=tilecheck.deb"});
  EXPECT_THAT(Must({"dpkg-deb", "--field", "tilecheck.deb", "Depends"}),
              AllOf(HasSubstr("clang-"), HasSubstr("libpugixml"), HasSubstr("libdw1")));
  Must({"dpkg-deb", "--extract", "tilecheck.deb", "root"});
  EXPECT_THAT(Must({scratch_.Path() / "root/usr/bin/tilecheck", "run", SourcePath("cases/rms_norm")}),
              HasSubstr("rows_per_core = "));
}

}  // namespace
}  // namespace tilecheck
