// An operator with every kind of port and attribute, for the tests of contracts.
#pragma once

#include "harness/contract/bound_contract.h"
#include "harness/files/case_words.h"
#include "harness/model/bind.h"
#include "harness/model/names.h"
#include "harness/profiles/load_profile.h"

namespace tilecheck {

inline const OpSignature& GatherSignature() {
  static const OpSignature kSignature = [] {
    const std::vector<DataType> floats = {DataType::kFloat16, DataType::kFloat32};
    const std::vector<DataType> integers = {DataType::kInt32, DataType::kInt64};
    const std::vector<Format> plain = {Format::kND, Format::kND};
    return OpSignature{.type = "PagedGather",
                       .inputs = {{"x", Presence::kRequired, floats, plain},
                                  {"cache", Presence::kOptional, floats, plain},
                                  {"cu_seqlens", Presence::kOptional, integers, plain, true},
                                  {"slots", Presence::kOptional, integers, plain},
                                  {"parts", Presence::kDynamic, floats, plain}},
                       .outputs = {{"y", Presence::kRequired, floats, plain}},
                       .attrs = {{"page_size", AttrType::kInt, int64_t{64}},
                                 {"heads", AttrType::kInt, int64_t{1}},
                                 {"axis", AttrType::kInt, int64_t{-1}},
                                 {"layout", AttrType::kString, std::string("TND")},
                                 {"causal", AttrType::kBool, false},
                                 {"scale", AttrType::kFloat, 1.0F},
                                 {"size", AttrType::kListInt, Dims{}}},
                       .has_op_def = true,
                       .has_infer_shape = true};
  }();
  return kSignature;
}

/// A contract of one form, whose keys are given without the braces.
inline BoundContract GatherContract(const std::string& form) {
  static const PlatformProfile kProfile = LoadProfile("910B1");
  return {ParseContract(R"({"version": 1, "calls": [{)" + form + "}]}", "contract.json"), GatherSignature(), kProfile};
}

/// A call as it is typed on the command line.
inline Case GatherCall(const std::string& words) {
  return Bind(CaseFromWords(Split(words, ' '), GatherSignature()), GatherSignature());
}

constexpr const char* kPackedForm = R"(
  "sizes": {"T": {"max": 131072}, "H": {"step": 8}, "D": [64, 128]},
  "inputs": {
    "x": {"shape": ["T", "H", "D"]},
    "cache": {"shape": ["Pages", "page_size", "H", "D"], "present": true},
    "cu_seqlens": {"shape": ["B + 1"], "values": {"offsets": "T"}, "present": true},
    "slots": {"shape": ["T"], "values": {"min": 0, "max": "Pages * page_size - 1", "distinct": true}, "present": true}},
  "attrs": {"page_size": [64, 128], "heads": "H", "layout": ["TND"]},
  "outputs": {"y": {"shape": ["T", "H * D"]}},
  "where": ["B <= T"])";

}  // namespace tilecheck
