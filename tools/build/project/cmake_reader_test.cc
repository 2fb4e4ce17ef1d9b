#include "tools/build/project/cmake_reader.h"

#include "harness/testing/test_files.h"
#include "tools/build/project/compile_commands.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;

class CMakeReaderTest : public testing::Test {
 protected:
  std::vector<std::string> FlagsOf(const std::string& target) const {
    const CMakeProject project = ReadCMakeProject(top_, top_ / "ops/mine", {{"CHIP", "big"}});
    std::vector<std::string> flags = project.folder_flags;
    std::ranges::copy(project.targets.FlagsOf(project.targets.All().at(target)), std::back_inserter(flags));
    return flags;
  }

  ScratchFolder scratch_;
  std::filesystem::path top_ = std::filesystem::canonical(scratch_.Path());
};

TEST_F(CMakeReaderTest, FollowsOptionsFunctionsAndLinkedTargets) {
  scratch_.Write("CMakeLists.txt",
                 "\xEF\xBB\xBFPROJECT(demo)\r\n"
                 R"cmake(
      option(OPEN "A comment (with brackets)" ON)  #[[ add_definitions(-DIN_COMMENT)
      ]]
      include(cmake/helpers.cmake)
      if(NOT OPEN OR CHIP STREQUAL "small")
        add_definitions(-DCLOSED)
      elseif((CHIP MATCHES "^b") AND NOT DEFINED UNSET)
        add_definitions(-DBIG)
      else()
        add_definitions(-DNEITHER)
      endif()
      add_subdirectory(common)
      file(GLOB folders ops/*)
      foreach(folder IN LISTS folders)
        add_subdirectory(${folder}/op_host)
      endforeach())cmake");
  scratch_.Write("cmake/helpers.cmake", R"cmake(
      function(add_operator)
        cmake_parse_arguments(ARG "" "LANES" "" ${ARGN})
        target_compile_definitions(${PROJECT_NAME}_tiling PRIVATE LANES=${ARG_LANES} $<$<BOOL:${TESTS}>:UNDER_TEST>)
        target_link_libraries(${PROJECT_NAME}_tiling PRIVATE $<BUILD_INTERFACE:shared>)
      endfunction())cmake");
  scratch_.Write("common/CMakeLists.txt", R"cmake(
      target_include_directories(shared INTERFACE include PRIVATE hidden)
      target_compile_definitions(shared INTERFACE TAG=$<IF:$<BOOL:${OPEN}>,"[a b]","">))cmake");
  scratch_.Write("ops/mine/op_host/CMakeLists.txt", "add_operator(LANES 8)");
  scratch_.Write("ops/other/op_host/CMakeLists.txt", "add_operator(LANES 0)");
  EXPECT_THAT(FlagsOf("demo_tiling"),
              ElementsAre("-DBIG", "-DLANES=8", "-I" + (top_ / "common/include").string(), "-DTAG=\"[a b]\""));
}

TEST_F(CMakeReaderTest, ReachesTheOperatorWhateverItsParentsDo) {
  scratch_.Write("CMakeLists.txt",
                 "set(WIDTH 4)\nexecute_process(COMMAND touch ${CMAKE_SOURCE_DIR}/ran)\ninclude(CMakeLists.txt)");
  scratch_.Write("ops/mine/op_host/CMakeLists.txt", "target_compile_definitions(t PRIVATE W=${WIDTH}$ENV{PATH})\nif(");
  EXPECT_THAT(FlagsOf("t"), ElementsAre("-DW=4"));
  EXPECT_FALSE(std::filesystem::exists(top_ / "ran"));
}

TEST_F(CMakeReaderTest, ReadsAFileThatStopsAnywhere) {
  const std::string whole = R"cmake(macro(m a)
      list(GET ${a} 1 x) set(y "q\"${x}" CACHE STRING "") endmacro() foreach(i [=[a]=] b) m(i) if(i IN_LIST y) break()
      else() add_compile_options($<$<AND:1,1>:-DX>) endif() endforeach())cmake";
  for (size_t length = 0; length < whole.size(); ++length) {
    scratch_.Write("CMakeLists.txt", "target_compile_definitions(t PRIVATE FIRST)\n" + whole.substr(0, length));
    ASSERT_EQ(FlagsOf("t").back(), "-DFIRST") << length;
  }
}

TEST(CompileCommands, AreSplitAsAShellWould) {
  const ScratchFolder scratch;
  const auto file = scratch.Write(
      "c.json", R"([{"directory": "/b", "file": "../a.cpp", "command": "c++  -DT=\\\"x\\\" '-Ia b' \"\""}])");
  EXPECT_EQ(ReadCompileCommands(file).at(0).source, "/a.cpp");
  EXPECT_THAT(ReadCompileCommands(file).at(0).words, ElementsAre("c++", "-DT=\"x\"", "-Ia b", ""));
  EXPECT_THAT(InputErrorOf([&] { ReadCompileCommands(scratch.Write("d.json", "[{}]")); }),
              testing::HasSubstr("directory"));
}

TEST_F(CMakeReaderTest, PropertiesGiveFlagsAsCommandsDo) {
  scratch_.Write("ops/mine/CMakeLists.txt", R"cmake(
      set(CMAKE_BUILD_TYPE Release)
      set_property(DIRECTORY APPEND PROPERTY COMPILE_DEFINITIONS OF_FOLDER)
      add_library(t a.cpp)
      set_target_properties(t PROPERTIES COMPILE_DEFINITIONS "A;B=2" OUTPUT_NAME other COMPILE_FLAGS "-DC -DD")
      set_property(TARGET t APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-DE> $<$<CONFIG:Debug>:-DF>)
      set_source_files_properties(a.cpp PROPERTIES COMPILE_DEFINITIONS OF_SOURCE)
      remove_definitions(-DOLD=1))cmake");
  EXPECT_THAT(FlagsOf("t"), ElementsAre("-DOF_FOLDER", "-UOLD", "-DA", "-DB=2", "-DC", "-DD", "-DE"));
  EXPECT_THAT(ReadCMakeProject(top_, top_ / "ops/mine", {}).targets.FlagsOfSource(top_ / "ops/mine/a.cpp"),
              ElementsAre("-DOF_SOURCE"));
}

TEST_F(CMakeReaderTest, AValueFromACommandThatIsPassedOverIsNotTakenForEmpty) {
  scratch_.Write("CMakeLists.txt", R"cmake(project(demo)
      math(EXPR LANES "4 * 8")
      string(REGEX MATCH "[0-9]+" ARCH "dav-2201")
      add_definitions(-DARCH=${ARCH})
      add_library(host a.cpp)
      target_compile_definitions(host PRIVATE LANES=${LANES} EMPTY=${NEVER_SET}))cmake");
  EXPECT_THAT(FlagsOf("host"), ElementsAre("-DEMPTY="));
  std::vector<std::string> unknown;
  for (const PassedOverCommand& command : ReadCMakeProject(top_, top_ / "ops/mine", {}).passed_over)
    std::ranges::copy(command.macros, std::back_inserter(unknown));
  EXPECT_THAT(unknown, ElementsAre("ARCH", "LANES"));
}

}  // namespace
}  // namespace tilecheck
