#include "harness/files/cpp_text/scanner.h"

#include <gmock/gmock.h>

namespace tilecheck {
namespace {

using testing::ElementsAre;

TEST(Scanner, BlanksCommentsAndKeepsPlaces) {
  EXPECT_EQ(BlankComments("a /* b\nc */ d // e\r\nf"), "a     \n     d      \nf");
  EXPECT_EQ(BlankComments("// goes \\\r\non\nx /* open"), "          \n  \nx        ");
}

TEST(Scanner, SeesNoCommentInsideALiteral) {
  for (const std::string code : {R"(s = "http://x/*"; t = "\"//";)", R"(c = '"'; d = '\''; n = 1'000; s = "//";)",
                                 "s = u8R\"x(a)\"\n// b)x\";"}) {
    EXPECT_EQ(BlankComments(code + "/**/"), code + "    ");
  }
}

TEST(Scanner, ListsTheLiteralsOfCodeAlone) {
  EXPECT_THAT(StringLiterals("#  include \"a.h\"\n/* \"no\" */ f('\"', \"sum\", L\"wide\", R\"-(r\"aw)-\"); // \"no\""),
              ElementsAre("sum", "wide", "r\"aw"));
}

TEST(Scanner, TakesEveryByteOfTextThatStopsAnywhere) {
  const std::string whole = "R\"d(x)d\" \"a\\\"\" '\\'' /* c */ // d \\\n \xB2\xE2 0x1'F \\ \n";
  for (size_t length = 0; length <= whole.size(); ++length) {
    std::string joined;
    for (std::string_view rest = std::string_view(whole).substr(0, length); !rest.empty();) {
      const SourcePiece piece = TakePiece(rest);
      ASSERT_FALSE(piece.text.empty());
      joined += piece.text;
    }
    EXPECT_EQ(joined, whole.substr(0, length));
  }
}

}  // namespace
}  // namespace tilecheck
