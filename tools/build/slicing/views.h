// A directly launched operator mixes host code, device code and code that has nothing to do with it, often in one file.
// Each compiler is shown a *view* of the file, in which all that it does not need is blanked. Every line keeps its
// number, and the user's file is never changed.
#pragma once

#include "tools/build/slicing/reach.h"

namespace tilecheck {

/// Text to put in front of a word of a file, by the address of the word.
using Insertions = std::map<const char*, std::string>;

/// What the host needs of the file. Each kernel becomes a function that records its launch, and `kernel<<<...>>>(...)`
/// a call of it. `main` becomes `tilecheck_main`. fakers/host/direct/kernel_launch.h has what the new text calls.
std::string HostView(const ParsedSource& source, const ProjectText& text, const NameReach& host,
                     const Insertions& insertions);

/// The file without its host code. Every column stays too. A file that has no host code is returned as it is.
std::string DeviceView(const ParsedSource& source, const NameReach& device);

/// Whether the header is one of PyTorch, of Python, or of the toolkit's runtime or launchers. The host's compiler gets
/// an empty file for it, since fakers/host/direct stands in for them all.
bool IsFrameworkHeader(std::string_view name);

}  // namespace tilecheck
