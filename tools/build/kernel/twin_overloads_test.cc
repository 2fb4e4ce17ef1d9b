#include "tools/build/kernel/twin_overloads.h"

#include <gmock/gmock.h>

namespace tilecheck {
namespace {

std::vector<std::string> TwinsOfFirst(const std::string& text) {
  std::vector<std::string> twins;
  for (const size_t at : LaterTwins(text, text.find("Load(")))
    twins.push_back(text.substr(at, text.find(')', at) - at));
  return twins;
}

TEST(TwinOverloads, DifferOnlyInAddressSpacesAndShareAScope) {
  EXPECT_THAT(TwinsOfFirst(R"(namespace a {
      void Load(__ubuf__ int* from) { Load(from); }
      void Load(__gm__ float* from) {}
      void Load(__cbuf__  int* from) {}
      struct Inner { void Load(__ca__ int* from) {} };
      void Reload(__cb__ int* from) {}
      void Load(int* from) {}
      }
      void Load(__gm__ int* from) {})"),
              testing::ElementsAre("Load(__cbuf__  int* from", "Load(int* from"));
}

TEST(TwinOverloads, AreNotLookedForInAnotherBranchOfThePreprocessor) {
  EXPECT_THAT(TwinsOfFirst("#if A\nvoid Load(__ubuf__ int* from) {}\n#else\nvoid Load(__gm__ int* from) {}\n#endif\n"),
              testing::IsEmpty());
}

}  // namespace
}  // namespace tilecheck
