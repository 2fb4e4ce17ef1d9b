// Reads a model's sizes from its Hugging Face `config.json`.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/contract/relations/model_sizes.h"

namespace tilecheck {

struct ModelConfig {
  ModelSizes sizes{};
  std::vector<std::string> read{};         ///< `key=size` for each key that gave sizes.
  std::vector<std::string> passed_over{};  ///< The other keys that are named as sizes are.

  /// Both lists, on one line.
  std::string Summary() const;
};

/// Takes the sizes at the top level and in nested configurations such as `text_config`. Throws InputError, naming the
/// file and the key, if a size is no positive integer or the file gives none.
ModelConfig ReadModelConfig(const std::filesystem::path& path);

}  // namespace tilecheck
