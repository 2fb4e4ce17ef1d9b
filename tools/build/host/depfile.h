// The list of the files that a compiler or a linker read.
#pragma once

#include "tools/build/host/source_tree.h"

namespace tilecheck {

/// The prerequisites of the first rule of a Makefile, as they are written there.
Paths ReadDepfile(const std::filesystem::path& path);

}  // namespace tilecheck
