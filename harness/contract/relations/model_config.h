// Reads a model's sizes from its Hugging Face `config.json`.
#pragma once

#include <filesystem>

#include "harness/contract/relations/model_sizes.h"

namespace tilecheck {

/// Takes the sizes at the top level and in nested configurations such as `text_config`, and ignores every other key.
/// Throws InputError, naming the file and the key, if a size is no positive integer or the file gives none.
ModelSizes ReadModelConfig(const std::filesystem::path& path);

}  // namespace tilecheck
