// A scratch copy of the tutorial's operator, for tests that change an operator or write beside it.
#pragma once

#include "tests/cli.h"

namespace tilecheck {

class ScaleCopy {
 public:
  ScaleCopy() {
    std::filesystem::copy(SourcePath("docs/examples/scale"), folder_, std::filesystem::copy_options::recursive);
  }

  const std::filesystem::path& Folder() const { return folder_; }

  void Write(const std::string& name, const std::string& text) const { WriteFileAtomically(folder_ / name, text); }

  /// Replaces a piece of the operator's source.
  void Edit(const std::string& from, const std::string& to) const {
    std::string source = ReadFile(folder_ / "op_host/scale.cpp");
    Write("op_host/scale.cpp", source.replace(source.find(from), from.size(), to));
  }

  /// Runs tilecheck inside the folder.
  CliResult Run(std::vector<std::string> arguments) const { return Tilecheck(std::move(arguments), folder_); }

 private:
  ScratchFolder scratch_;
  std::filesystem::path folder_ = scratch_.Path() / "算子 scale";
};

}  // namespace tilecheck
