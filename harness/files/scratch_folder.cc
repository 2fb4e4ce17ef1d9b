#include "harness/files/scratch_folder.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "harness/files/text_file.h"
#include "harness/model/error.h"

namespace tilecheck {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
  std::string name = fs::temp_directory_path() / "tilecheck-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw HarnessError(name + ": cannot create: " + std::strerror(errno));
  path_ = fs::canonical(name);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::Write(const fs::path& name, std::string_view contents) const {
  WriteFileAtomically(path_ / name, contents);
  return path_ / name;
}

}  // namespace tilecheck
