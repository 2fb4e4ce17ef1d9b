// Turns a template tiling key back into the arguments of the kernel's entry.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fakers/device/machine/launch.h"
#include "harness/checks/kernel_text/source_tokens.h"

namespace tilecheck {

struct TemplateArguments {
  std::vector<std::string> values{};  ///< As C++, in the order of the fields.
  // What the key's row of ASCENDC_TPL_SEL says, if it does.
  std::string tiling_struct{};
  std::optional<device::CoreMix> mix{};
};

/// `declaration` holds the arguments of ASCENDC_TPL_ARGS_DECL, and `rows` those of ASCENDC_TPL_SEL, both preprocessed.
/// Throws KernelSkipped if a field of the key holds no declared value.
TemplateArguments DecodeTemplateKey(uint64_t key, const std::vector<TokenSpan>& declaration,
                                    const std::vector<TokenSpan>& rows);

/// The tokens as text.
std::string Spelling(TokenSpan tokens);

/// The value of an expression that holds no name.
std::optional<uint64_t> LiteralValue(TokenSpan expression);

}  // namespace tilecheck
