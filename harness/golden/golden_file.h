// Golden files: the recorded outcomes of one operator on one profile. docs/files.md has the format.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "harness/model/outcome.h"

namespace tilecheck {

constexpr int64_t kGoldenFileVersion = 1;

class GoldenFile {
 public:
  /// `folder/<op>/<profile>.json`.
  static std::filesystem::path PathFor(const std::filesystem::path& folder, const std::string& op,
                                       const std::string& profile);

  /// Reads the file, or starts empty if there is none. Throws InputError if it is broken or of a newer version.
  GoldenFile(std::filesystem::path path, std::string op, std::string profile);
  GoldenFile(GoldenFile&&) noexcept;
  ~GoldenFile();

  const std::filesystem::path& Path() const { return path_; }
  bool Has(const std::string& name) const;
  std::vector<std::string> Names() const;

  /// How the outcome differs from the golden, which must exist. The case's masked fields are left out.
  std::vector<Difference> Compare(const Case& test_case, const Outcome& outcome) const;

  void Record(const Case& test_case, const Outcome& outcome);
  void Remove(const std::string& name);

  /// Applies what was recorded and removed to the file as it is now, so that what other runs have saved since it was
  /// read stays. Replaces the file in one step if its contents changed, or removes it if no case is left.
  void Save();

 private:
  struct Entries;

  void Load(const std::string& text);
  void TakeInOtherRuns();

  std::filesystem::path path_;
  std::string op_;
  std::string profile_;
  std::unique_ptr<Entries> entries_;
};

}  // namespace tilecheck
