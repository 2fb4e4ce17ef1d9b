// Things in device code that the host compiler does not take, and how the compiler is shown a copy without them. The
// user's files are never changed, and every line and column stays where it is.
//
// - Overloads that differ only in an address space, such as `__gm__` and `__ubuf__`, become one function that is
//   defined twice. Either body serves, since the model tells memories apart by address, so the later one is renamed.
// - The `<<<...>>>` of a launch, in a function that only the host would call, is blanked.
// - The SDK has renamed `namespace MicroAPI` to `Reg` and kept the old name as an alias, which cannot be opened.
//
// Those are mended only where clang itself reports an error, at the column that it gives, and in the twins that follow
// an overload. Some kernels also define `__aicore__` anew, as the `[aicore]` that only the device's compiler knows.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tools/build/kernel/compiler_errors.h"

namespace tilecheck {

/// How both `[aicore]` and `[host, aicore]` end.
constexpr std::string_view kEndOfCoreAttribute = "aicore]";

class SourcePatches {
 public:
  /// Shows the compiler this text in place of the file, and mends that from now on.
  void Replace(const std::filesystem::path& file, const std::string& text) { copies_[file] = text; }

  /// Blanks each `[aicore]` and `[host, aicore]` in the files, and returns whether there was one.
  bool BlankCoreAttributes(const std::vector<std::filesystem::path>& files);

  /// Mends those of the errors that it can. Returns whether there was one.
  bool Mend(const std::vector<CompilerError>& errors);

  /// The flags that lay the mended copies over the files, through clang's virtual file system. It stores them in
  /// `cache`.
  std::vector<std::string> Flags(const std::filesystem::path& cache) const;

 private:
  bool MendOne(const CompilerError& error);

  std::map<std::filesystem::path, std::string> copies_;
  size_t renamed_ = 0;
};

}  // namespace tilecheck
