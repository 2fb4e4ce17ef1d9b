#include "harness/contract/relations/model_config.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string_view>

#include "harness/files/python_json.h"
#include "harness/files/text_file.h"

namespace tilecheck {
namespace {

struct SizeKey {
  std::string_view ending;
  SizeRole role;
};

// Each model family puts words of its own in front, as in `mamba_head_dim` or `linear_num_key_heads`, so a key is known
// by its last words. The first row that fits wins.
constexpr SizeKey kSizeKeys[] = {
    {"experts_per_tok", SizeRole::kTopK},
    {"experts_per_token", SizeRole::kTopK},
    {"top_k_experts", SizeRole::kTopK},
    {"selected_experts", SizeRole::kTopK},
    {"activated_experts", SizeRole::kTopK},
    {"moe_top_k", SizeRole::kTopK},
    {"moe_k", SizeRole::kTopK},
    {"topk", SizeRole::kTopK},
    {"experts", SizeRole::kExperts},
    {"expert_num", SizeRole::kExperts},
    {"intermediate_size", SizeRole::kIntermediate},
    {"intermediate_size_mlp", SizeRole::kIntermediate},
    {"ffn_hidden_size", SizeRole::kIntermediate},
    {"ffn_dim", SizeRole::kIntermediate},
    {"inter_dim", SizeRole::kIntermediate},
    {"n_inner", SizeRole::kIntermediate},
    {"d_ff", SizeRole::kIntermediate},
    {"kv_lora_rank", SizeRole::kHeadSize},
    {"head_dim", SizeRole::kHeadSize},
    {"head_size", SizeRole::kHeadSize},
    {"d_head", SizeRole::kHeadSize},
    {"kv_channels", SizeRole::kHeadSize},
    {"d_kv", SizeRole::kHeadSize},
    {"state_size", SizeRole::kHeadSize},
    {"d_state", SizeRole::kHeadSize},
    {"lora_rank", SizeRole::kHidden},
    {"hidden_size", SizeRole::kHidden},
    {"hidden_dim", SizeRole::kHidden},
    {"embed_dim", SizeRole::kHidden},
    {"n_embd", SizeRole::kHidden},
    {"d_model", SizeRole::kHidden},
    {"heads", SizeRole::kHeads},
    {"n_head", SizeRole::kHeads},
    {"multi_query_group_num", SizeRole::kHeads},
    {"attention_groups", SizeRole::kHeads},
    {"vocab_size", SizeRole::kVocabulary},
};

// No model has none of these. Any other size may be 0 or -1, for a part that the model lacks, and a key that only ends
// like a size may be a switch or a table.
constexpr std::string_view kSizesOfEveryModel[] = {"hidden_size", "n_embd",    "d_model",   "num_attention_heads",
                                                   "n_head",      "num_heads", "vocab_size"};

// Far above any model's size, and low enough that sums and products of two sizes cannot overflow.
constexpr int64_t kLargestConfiguredSize = (int64_t{1} << 31) - 1;

const SizeKey* FindSizeKey(std::string_view key) {
  const auto* found = std::ranges::find_if(kSizeKeys, [&](const SizeKey& known) {
    return key == known.ending || key.ends_with("_" + std::string(known.ending));
  });
  return found != std::end(kSizeKeys) ? found : nullptr;
}

void AddSize(Dims& sizes, int64_t size) {
  if (size > 0 && std::ranges::count(sizes, size) == 0) sizes.push_back(size);
}

// Some models give a size for each layer.
Dims SizesIn(const JsonNode& member) {
  const bool is_required = std::ranges::count(kSizesOfEveryModel, member.Key()) != 0;
  Dims sizes;
  for (const JsonNode& item : member.Value().is_array() ? member.Items() : std::vector{member}) {
    const bool is_no_size = !item.Value().is_string() && (!item.Value().is_number() || item.Value() < 1);
    if (item.Value().is_null() || (is_no_size && !is_required)) continue;
    AddSize(sizes, item.Integer(1, kLargestConfiguredSize));
  }
  return sizes;
}

// The first of these keys that the configuration has one size for, or 0.
int64_t FirstSize(const JsonNode& config, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    const std::optional<JsonNode> node = config.Find(key);
    if (const Dims sizes = node ? SizesIn(*node) : Dims{}; sizes.size() == 1) return sizes[0];
  }
  return 0;
}

// Sizes that operators see, but that a configuration only implies.
Dims ImpliedHeadSizes(const JsonNode& config) {
  Dims head_sizes;
  const int64_t hidden = FirstSize(config, {"hidden_size", "n_embd", "d_model"});
  const int64_t heads = FirstSize(config, {"num_attention_heads", "n_head", "num_heads"});
  if (!config.Find("head_dim") && heads != 0 && hidden % heads == 0) AddSize(head_sizes, hidden / heads);
  if (const int64_t rope = FirstSize(config, {"qk_rope_head_dim"}); rope != 0) {
    AddSize(head_sizes, rope + FirstSize(config, {"qk_nope_head_dim"}));
    AddSize(head_sizes, rope + FirstSize(config, {"kv_lora_rank"}));
  }
  return head_sizes;
}

// Whether a key that is not known may still be a size, which the user should then hear of.
bool SeemsToBeASize(const JsonNode& member) {
  const std::string& key = member.Key();
  return member.Value().is_number_integer() &&
         (key.ends_with("_size") || key.ends_with("_dim") || key.ends_with("_rank"));
}

void AddConfiguredSizes(const JsonNode& config, const std::string& prefix, ModelConfig& model) {
  const auto take = [&](const std::string& name, SizeRole role, const Dims& sizes) {
    for (const int64_t size : sizes) AddSize(model.sizes.Of(role), size);
    if (!sizes.empty()) model.read.push_back(fmt::format("{}{}={}", prefix, name, fmt::join(sizes, "/")));
  };
  for (const JsonNode& member : config.Members()) {
    if (const SizeKey* known = FindSizeKey(member.Key())) {
      take(member.Key(), known->role, SizesIn(member));
    } else if (SeemsToBeASize(member)) {
      model.passed_over.push_back(prefix + member.Key());
    }
  }
  take("implied_head_dim", SizeRole::kHeadSize, ImpliedHeadSizes(config));
  for (const JsonNode& member : config.Members()) {
    if (member.Key().ends_with("_config") && member.Value().is_object()) {
      AddConfiguredSizes(member, prefix + member.Key() + ".", model);
    }
  }
}

}  // namespace

std::string ModelConfig::Summary() const {
  return fmt::format("read {}{}{}", fmt::join(read, ", "), passed_over.empty() ? "" : "; passed over ",
                     fmt::join(passed_over, ", "));
}

ModelConfig ReadModelConfig(const std::filesystem::path& path) {
  const Json json = ParsePythonJson(ReadFile(path), path.string());
  const JsonNode config(json, path.string());
  ModelConfig model;
  AddConfiguredSizes(config, "", model);
  if (model.read.empty()) {
    config.Fail("gives none of the sizes of a Hugging Face config.json, such as hidden_size or num_attention_heads");
  }
  return model;
}

}  // namespace tilecheck
