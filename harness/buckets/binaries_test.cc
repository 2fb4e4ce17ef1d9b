#include "harness/buckets/binary_selector.h"
#include "harness/buckets/prebuilt_binaries.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

Case CallWith(Dims shape, DataType dtype = DataType::kFloat16, const char* mode = "fast") {
  const Tensor tensor{.shape = std::move(shape), .dtype = dtype, .format = Format::kND};
  return {.inputs = {{"x", {tensor}}}, .outputs = {{"y", {tensor}}}, .attrs = {{"mode", std::string(mode)}}};
}

TEST(BinarySelector, StoresNothingWhenCompilingFails) {
  BinarySelector selector({.inputs = {{.name = "x", .dtypes = {DataType::kFloat16}, .formats = {Format::kND}}}},
                          WideningRule::kBucketed);
  const auto fails = [](const Case&, bool) { return CompileAnswer{.failure = "no"}; };
  const auto compiles = [](const Case&, bool) { return CompileAnswer{.workspaces = 1}; };
  EXPECT_EQ(selector.Select(CallWith({100}), fails).failure, "no");
  EXPECT_FALSE(selector.Select(CallWith({100}, DataType::kInt8), compiles).id);
  EXPECT_EQ(selector.Cache().Size(), 0U);
  EXPECT_FALSE(selector.Select(CallWith({100}), compiles).hit);
  EXPECT_TRUE(selector.Select(CallWith({101}), fails).hit);
  EXPECT_EQ(selector.TaskOf(0).registration, BinaryRegistration::kHandle);
  EXPECT_EQ(selector.TaskOf(0).addresses, 4U);
  const BinaryTask fixed = selector.TaskOf(*selector.Select(CallWith({1, 1}), compiles).id);
  EXPECT_EQ(fixed.registration, BinaryRegistration::kStub);
  EXPECT_EQ(fixed.addresses, 3U);
}

TEST(PrebuiltBinaries, AreMatchedByDtypesAttributesOrACustomKey) {
  const ScratchFolder scratch;
  scratch.Write("op_host/config/ascend910b/a_binary.json", R"({"op_type": "A", "op_list": [
      {"bin_filename": "two_bytes", "inputs": [{"dtype": "float16", "dtype_match_mode": "DtypeByte", "format": "ND"}],
       "outputs": [[{"dtype": "int16", "dtype_match_mode": "DtypeByte", "format": "ND"}]],
       "attrs": [{"name": "mode", "value": "fast"}]},
      {"bin_filename": "custom", "simplified_key": "diy,3", "inputs": [null]}]})");
  EXPECT_FALSE(PrebuiltBinaries::Find(scratch.Path(), "A", "ascend950"));
  const PrebuiltBinaries binaries = PrebuiltBinaries::Find(scratch.Path(), "A", "ascend910b").value();
  EXPECT_EQ(binaries.Serving(CallWith({4}, DataType::kInt16)), "two_bytes");
  EXPECT_EQ(binaries.Serving(CallWith({4}, DataType::kInt16, "exact")), std::nullopt);
  EXPECT_EQ(binaries.Serving(CallWith({4}, DataType::kInt8)), std::nullopt);
  EXPECT_EQ(binaries.Serving(CallWith({4}, DataType::kInt8), "A/d=0,p=0/diy,3"), "custom");
}

}  // namespace
}  // namespace tilecheck
