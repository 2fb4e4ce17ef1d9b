// Paths and scratch folders for tilecheck's own tests.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "harness/files/scratch_folder.h"
#include "harness/files/text_file.h"
#include "harness/model/error.h"

namespace tilecheck {

inline std::filesystem::path SourcePath(const std::string& path) {
  return std::filesystem::path(TILECHECK_SOURCE_DIR) / path;
}
inline std::filesystem::path BinaryPath(const std::string& path) {
  return std::filesystem::path(TILECHECK_BINARY_DIR) / path;
}

/// Reference data measured on the real CANN libraries. It lies beside a checkout, if at all.
inline std::filesystem::path ReferencePath(const std::string& path) { return SourcePath("../shared/data") / path; }

#define TILECHECK_SKIP_WITHOUT_REFERENCE_DATA() \
  if (!std::filesystem::exists(::tilecheck::ReferencePath(""))) GTEST_SKIP() << "no reference data in ../shared/data"

/// The message of the InputError that `action` throws.
template <class Action>
std::string InputErrorOf(Action&& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(no InputError)";
}

}  // namespace tilecheck
