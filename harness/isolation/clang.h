// The clang that compiles operators, and the parts of LLVM that must be of its release.
#pragma once

#include <filesystem>
#include <string>

namespace tilecheck {

constexpr int kOldestClang = 17;

struct Clang {
  std::filesystem::path program{};
  int release = 0;  ///< Such as 19.
};

/// $TILECHECK_CXX, if it is set. Otherwise a `clang++` or `clang++-N` from 17 on, from the first of ProgramFolders()
/// that has one. Among several there, one that has all its parts goes before one that has not, and then the newer.
/// Throws ToolchainError.
Clang FindClang();

// Each of these asks the compiler, and throws ToolchainError if the part is not installed.

/// LLVM's linker, whatever its file is called.
std::filesystem::path LinkerOf(const Clang& clang);
std::filesystem::path SymbolizerOf(const Clang& clang);
/// A static library of compiler-rt, such as "asan".
std::filesystem::path RuntimeLibraryOf(const Clang& clang, const std::string& name);
/// The shared library that can read the compiler's bitcode.
std::filesystem::path LlvmLibraryOf(const Clang& clang);

}  // namespace tilecheck
