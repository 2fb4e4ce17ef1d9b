// Generated values for the round-trip properties. They may be drawn only inside ExpectForAll.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <bit>
#include <cmath>
#include <sstream>

#include "harness/model/plan.h"
#include "harness/verdict/judge.h"
#include "tools/app/spec/finding_file.h"

namespace tilecheck {

/// Tries `property` on 100 inputs, the same on every run, and shows the smallest on which it fails.
inline void ExpectForAll(const std::function<void()>& property) {
  rc::detail::TestParams params;
  params.seed = 1;
  params.maxSuccess = 100;
  const rc::detail::TestResult result =
      rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata{}, params);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

inline uint64_t AnyBits() { return *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>()); }
inline size_t AnyBelow(size_t end) { return AnyBits() % end; }
inline bool AnyBool() { return AnyBelow(2) == 1; }

template <class T>
T AnyOf(std::initializer_list<T> values) {
  return values.begin()[AnyBelow(values.size())];
}

/// From `least` to `least` + 3 results of `make`.
template <class Make>
auto Several(Make make, size_t least = 0) {
  std::vector<decltype(make())> items;
  for (size_t left = least + AnyBelow(4); left > 0; --left) items.push_back(make());
  return items;
}

inline int64_t AnyInteger() {
  return AnyOf<int64_t>({0, -1, 7, INT64_MIN, INT64_MAX, static_cast<int64_t>(AnyBits())});
}
inline uint64_t AnyCount() { return static_cast<uint64_t>(AnyInteger()); }
inline Dims AnyDims() { return Several(AnyInteger); }
inline Dims AnyShape() {
  return Several([] { return static_cast<int64_t>(AnyBelow(4)); });
}

inline float AnyFloat() {
  const auto random = std::bit_cast<float>(static_cast<uint32_t>(AnyBits()));
  return AnyOf({0.1F, -0.0F, 1e-45F, 3.4028235e38F, 7.0F, NAN, INFINITY, -INFINITY, std::isnan(random) ? 0 : random});
}

inline std::string AnyIdentifier() { return "v" + std::to_string(AnyBelow(1000000000)); }

/// Never empty, and without white space at either end.
inline std::string AnyText() {
  std::string text;
  for (const char* piece :
       Several([] { return AnyOf({"a b", "\"", "'", "\\", "a\nb", ",", ";", "尾", "nan", "int8"}); }, 1))
    text += piece;
  return text;
}

inline DataType AnyDataType() {
  return AnyOf({
#define TILECHECK_DATA_TYPE(cann, enumerator, name, value, bits) DataType::enumerator,
#include "harness/model/data_types.def"
#undef TILECHECK_DATA_TYPE
  });
}

inline Format AnyFormat() {
  return AnyOf({
#define TILECHECK_FORMAT(name, value) Format::k##name,
#include "harness/model/formats.def"
#undef TILECHECK_FORMAT
  });
}

inline DataType AnyNumericType() {
  using enum DataType;
  return AnyOf({kInt64, kUint64, kInt8, kUint32, kFloat16, kBfloat16, kFloat32, kFloat64});
}

/// The bytes of `count` elements, with the extremes, NaN and the infinities among them.
inline Bytes AnyElements(DataType type, size_t count) {
  Bytes bytes(count * static_cast<size_t>(BitsOf(type)) / 8);
  for (size_t i = 0; i < count; ++i)
    StoreElement(bytes, type, i, IsFloating(type) ? Number(double{AnyFloat()}) : Number(AnyInteger()));
  return bytes;
}

inline Tensor AnyTensor() {
  Tensor tensor{.shape = AnyDims(), .dtype = AnyDataType(), .format = AnyFormat()};
  if (AnyBool()) {
    tensor.origin_shape = AnyDims();
    tensor.origin_format = AnyFormat();
    tensor.expand_dims = "1100";
    tensor.view = View{AnyDims(), AnyInteger()};
  } else if (AnyBool()) {
    tensor.shape = {2};
    tensor.dtype = AnyNumericType();
    tensor.value = AnyElements(tensor.dtype, 2);
  } else if (AnyBool()) {
    tensor.shape = {2};
    tensor.dtype = AnyOf({DataType::kBool, DataType::kFloat16, DataType::kInt4});
    for (uint8_t& byte : tensor.value.emplace(*ByteSize(tensor))) byte = AnyOf<uint8_t>({0, 1, 0x7f, 0xff});
  }
  return tensor;
}

inline AttrValue AnyAttrValue(AttrType type) {
  switch (type) {
    case AttrType::kBool: return AnyBool();
    case AttrType::kInt: return AnyInteger();
    case AttrType::kFloat: return AnyFloat();
    case AttrType::kString: return AnyText();
    case AttrType::kDataType: return AnyDataType();
    case AttrType::kTensor: return AnyTensor();
    case AttrType::kListBool: return Several(AnyBool);
    case AttrType::kListInt: return AnyDims();
    case AttrType::kListFloat: return Several(AnyFloat);
    case AttrType::kListString: return Several(AnyText);
    case AttrType::kListDataType: return Several(AnyDataType);
    case AttrType::kListListInt: return Several(AnyDims);
    case AttrType::kListListFloat: break;
  }
  return Several([] { return Several(AnyFloat); });
}

/// It fits SampleSignature.
inline Case AnyCase() {
  Case test_case{.name = AnyText(),
                 .profile = AnyText(),
                 .inputs = {{"x", {AnyTensor()}}, {"rest", Several(AnyTensor), true}},
                 .outputs = {{"y", {AnyOf<Tensor>({{.is_null = true}, {.infer_shape = true}, {.shape = {3}}})}}},
                 .deterministic = AnyBool() ? 1 : 0,
                 .deterministic_level = static_cast<int32_t>(AnyBelow(4)),
                 .compile_info = AnyText(),
                 .compile_info_key = AnyText(),
                 .tiling_capacity = AnyBelow(100),
                 .mask = Several(AnyText)};
  for (size_t i = 0; i < std::variant_size_v<AttrValue>; ++i) {
    const auto type = static_cast<AttrType>(i);
    if (AnyBool()) test_case.attrs.push_back({ToString(type), AnyAttrValue(type)});
  }
  return test_case;
}

/// With the figures that a profile file must have.
inline PlatformProfile AnyProfile() {
  PlatformProfile profile{.name = "chip",
                          .sections = {{"SoCInfo", {{"ai_core_cnt", std::to_string(AnyBelow(100))}}},
                                       {"AICoreSpec", {{"ub_size", std::to_string(AnyBits() >> 8)}}}}};
  for (const std::string& key : Several(AnyIdentifier))
    profile.sections[AnyOf({"version", "Other"})][key] = AnyOf({"a b", "1,2", "芯片", "x=y", ""});
  return profile;
}

inline Finding AnyFinding() {
  const Finding fault{.kind = static_cast<FindingKind>(AnyBelow(static_cast<size_t>(FindingKind::kProperty) + 1)),
                      .severity = AnyOf({Severity::kError, Severity::kWarning}),
                      .message = AnyText(),
                      .subject = AnyText(),
                      .location = AnyText(),
                      .function = AnyText()};
  return Judge(fault, {static_cast<Reachability>(AnyBelow(5)), static_cast<InputClass>(AnyBelow(4))}, kDefaultGate);
}

inline Plan AnyPlan() {
  Plan plan{.tiling_key = AnyCount(), .block_dim = static_cast<uint32_t>(AnyCount()), .workspaces = Several(AnyCount)};
  for (const DataType type : Several(AnyNumericType, 1)) {
    const size_t count = 1 + AnyBelow(3);
    plan.layout.push_back({AnyIdentifier(), type, plan.data.size(), count, count > 1});
    std::ranges::copy(AnyElements(type, count), std::back_inserter(plan.data));
  }
  plan.data_size = plan.data.size();
  return plan;
}

}  // namespace tilecheck
