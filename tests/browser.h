// Opens report pages in a real browser, for end-to-end tests.
#pragma once

#include <unistd.h>

#include "harness/files/json.h"
#include "harness/isolation/subprocess.h"
#include "harness/testing/test_files.h"

namespace tilecheck {

/// Runs the script, which may call what browser_helpers.js defines, and opens pages that lie in `folder`. Returns an
/// object with all that the script passed to `say`.
inline Json Browse(const std::filesystem::path& folder, const std::string& script) {
  const ScratchFolder scratch;
  const std::string base = "const folder = " + Json(folder.string()).dump() + ";\n";
  const std::filesystem::path driver =
      scratch.Write("driver.html", R"(<!doctype html><meta charset="utf-8"><body><script>)" + base +
                                       ReadFile(SourcePath("tests/browser_helpers.js")) + "run(async () => {" + script +
                                       "});</script>");
  std::vector<std::string> chromium = {"chromium",
                                       "--headless",
                                       "--disable-gpu",
                                       "--disable-quic",
                                       "--no-first-run",
                                       "--disable-background-networking",
                                       "--disable-component-update",
                                       "--disable-sync",
                                       "--allow-file-access-from-files",
                                       "--user-data-dir=" + (scratch.Path() / "profile").string(),
                                       "--virtual-time-budget=30000",
                                       "--dump-dom",
                                       "file://" + driver.string()};
  if (geteuid() == 0) chromium.emplace_back("--no-sandbox");
  const CommandResult dumped = RunCommand({chromium}, std::chrono::minutes(3));
  const size_t start = dumped.out.find("<body>said ");
  if (start == std::string::npos) throw HarnessError("the script did not finish: " + dumped.err);
  const std::string text = dumped.out.substr(dumped.out.find('{', start));
  Json said = Json::parse(text.substr(0, text.find('<')));
  EXPECT_FALSE(said.contains("error")) << said;
  return said;
}

/// For a list of strings, which a braced pair would otherwise make an object.
inline Json Texts(const std::vector<std::string>& texts) { return texts; }

}  // namespace tilecheck
