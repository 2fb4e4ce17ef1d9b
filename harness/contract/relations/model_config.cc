#include "harness/contract/relations/model_config.h"

#include <algorithm>
#include <string_view>

#include "harness/files/json.h"

namespace tilecheck {
namespace {

struct SizeKey {
  const char* name;
  SizeRole role;
};

// Model families spell one size in several ways.
constexpr SizeKey kSizeKeys[] = {
    {"hidden_size", SizeRole::kHidden},
    {"n_embd", SizeRole::kHidden},
    {"d_model", SizeRole::kHidden},
    {"q_lora_rank", SizeRole::kHidden},
    {"kv_lora_rank", SizeRole::kHeadSize},
    {"intermediate_size", SizeRole::kIntermediate},
    {"moe_intermediate_size", SizeRole::kIntermediate},
    {"shared_expert_intermediate_size", SizeRole::kIntermediate},
    {"ffn_hidden_size", SizeRole::kIntermediate},
    {"ffn_dim", SizeRole::kIntermediate},
    {"n_inner", SizeRole::kIntermediate},
    {"d_ff", SizeRole::kIntermediate},
    {"num_attention_heads", SizeRole::kHeads},
    {"num_key_value_heads", SizeRole::kHeads},
    {"num_heads", SizeRole::kHeads},
    {"n_head", SizeRole::kHeads},
    {"multi_query_group_num", SizeRole::kHeads},
    {"index_n_heads", SizeRole::kHeads},
    {"linear_num_key_heads", SizeRole::kHeads},
    {"linear_num_value_heads", SizeRole::kHeads},
    {"head_dim", SizeRole::kHeadSize},
    {"kv_channels", SizeRole::kHeadSize},
    {"d_kv", SizeRole::kHeadSize},
    {"qk_nope_head_dim", SizeRole::kHeadSize},
    {"qk_rope_head_dim", SizeRole::kHeadSize},
    {"v_head_dim", SizeRole::kHeadSize},
    {"index_head_dim", SizeRole::kHeadSize},
    {"linear_key_head_dim", SizeRole::kHeadSize},
    {"linear_value_head_dim", SizeRole::kHeadSize},
    {"num_experts", SizeRole::kExperts},
    {"num_local_experts", SizeRole::kExperts},
    {"n_routed_experts", SizeRole::kExperts},
    {"moe_num_experts", SizeRole::kExperts},
    {"num_experts_per_tok", SizeRole::kTopK},
    {"moe_topk", SizeRole::kTopK},
    {"index_topk", SizeRole::kTopK},
    {"vocab_size", SizeRole::kVocabulary},
    {"padded_vocab_size", SizeRole::kVocabulary},
};

// Far above any model's size, and low enough that sums and products of two sizes cannot overflow.
constexpr int64_t kLargestConfiguredSize = (int64_t{1} << 31) - 1;

void AddSize(Dims& sizes, int64_t size) {
  if (size > 0 && std::ranges::count(sizes, size) == 0) sizes.push_back(size);
}

// The first of these keys that the configuration has, or 0. Their values have been checked.
int64_t FirstSize(const JsonNode& config, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    const std::optional<JsonNode> node = config.Find(key);
    if (node && !node->Value().is_array()) return node->Integer();
  }
  return 0;
}

// Sizes that operators see, but that a configuration only implies.
void AddImpliedSizes(const JsonNode& config, ModelSizes& sizes) {
  Dims& head_sizes = sizes.Of(SizeRole::kHeadSize);
  const int64_t hidden = FirstSize(config, {"hidden_size", "n_embd", "d_model"});
  const int64_t heads = FirstSize(config, {"num_attention_heads", "n_head", "num_heads"});
  if (!config.Find("head_dim") && heads != 0 && hidden % heads == 0) AddSize(head_sizes, hidden / heads);
  if (const int64_t rope = FirstSize(config, {"qk_rope_head_dim"}); rope != 0) {
    AddSize(head_sizes, rope + FirstSize(config, {"qk_nope_head_dim"}));
    AddSize(head_sizes, rope + FirstSize(config, {"kv_lora_rank"}));
  }
}

void AddConfiguredSizes(const JsonNode& config, ModelSizes& sizes) {
  for (const auto& [name, role] : kSizeKeys) {
    const std::optional<JsonNode> node = config.Find(name);
    if (!node) continue;
    // Some models give a size for each layer, and a dense one may say that it has 0 experts or no low-rank projection.
    const std::string_view key = name;
    const bool may_be_zero = key.find("expert") != std::string_view::npos || key.starts_with("moe_") ||
                             key.ends_with("lora_rank") || key.starts_with("qk_");
    for (const JsonNode& item : node->Value().is_array() ? node->Items() : std::vector{*node}) {
      AddSize(sizes.Of(role), item.Integer(may_be_zero ? 0 : 1, kLargestConfiguredSize));
    }
  }
  AddImpliedSizes(config, sizes);
  for (const JsonNode& member : config.Members()) {
    if (member.Key().ends_with("_config") && member.Value().is_object()) AddConfiguredSizes(member, sizes);
  }
}

}  // namespace

ModelSizes ReadModelConfig(const std::filesystem::path& path) {
  const Json json = ReadJsonFile(path);
  const JsonNode config(json, path.string());
  ModelSizes sizes;
  AddConfiguredSizes(config, sizes);
  if (sizes.AllSizes().empty()) {
    config.Fail("gives none of the sizes of a Hugging Face config.json, such as hidden_size or num_attention_heads");
  }
  return sizes;
}

}  // namespace tilecheck
