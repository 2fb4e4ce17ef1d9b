// Finds the operators that register nothing with CANN and launch their kernels themselves. docs/direct-launch.md says
// what counts as one.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/build/host/builder.h"
#include "tools/build/host/source_tree.h"
#include "tools/build/slicing/project_text.h"

namespace tilecheck {

/// Whether a source or a header of the folder itself, of its op_host or of its op_kernel has the word `__global__`.
bool MayHoldKernels(const std::filesystem::path& folder, SourceLibrary& library);

/// The `__global__` functions that the file defines, by itself or through a macro. They live until `text` gains a file.
std::vector<const Declaration*> KernelsIn(const ParsedSource& source, const ProjectText& text);

/// Whether the words launch one of the kernels, by themselves or by giving it to a macro.
bool LaunchesOneOf(const NameSet& kernels, WordSpan words);

/// Each binding or `main` that leads to a launch of one of the folder's kernels. A binding may lie anywhere up to
/// `root`. If there is none, each function of tensors that does.
std::vector<DirectOperator> FindDirectOperators(const std::filesystem::path& folder, const std::filesystem::path& root,
                                                SourceLibrary& library);

/// "RmsNorm" for "rms_norm".
std::string TypeNameOf(std::string_view name);

}  // namespace tilecheck
