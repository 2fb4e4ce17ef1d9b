#include <gmock/gmock.h>

#include "fakers/host/direct/kernel_name.h"
#include "fakers/host/direct/launch_log.h"
#include "fakers/host/platform/active_profile.h"
#include "fakers/host/torch/npu.h"
#include "fakers/host/torch/schema.h"
#include "harness/profiles/builtin_profiles.h"

namespace tilecheck::direct {
namespace {

using testing::ElementsAre;

class Torch : public testing::Test {
 protected:
  Torch() {
    ActivateProfile(BuiltinChips()[0]);
    BeginLaunches(CallerKind::kFunction);
  }

  const at::TensorOptions on_npu_ = at::TensorOptions(at::kHalf).device(at::kPrivateUse1);
};

TEST_F(Torch, ViewsShareMemoryAndKeepTheirStrides) {
  const at::Tensor x = at::empty({4, 6, 8}, on_npu_);
  const at::Tensor part = x.transpose(0, -1).narrow(1, 2, 3)[1];
  EXPECT_THAT(part.sizes(), ElementsAre(3, 4));
  EXPECT_THAT(part.strides(), ElementsAre(8, 48));
  EXPECT_EQ(static_cast<char*>(part.data_ptr()) - static_cast<char*>(x.data_ptr()), 2 * (2 * 8 + 1));
  EXPECT_NE(part.contiguous().data_ptr(), part.data_ptr());
  EXPECT_THAT(x.view({-1, 8}).view(at::kFloat).sizes(), ElementsAre(24, 4));
}

TEST_F(Torch, WhatPyTorchRefusesThrows) {
  const at::Tensor x = at::empty({4, 6}, on_npu_);
  EXPECT_THROW(x.size(2), c10::Error);
  EXPECT_THROW(x.view({5, -1}), c10::Error);
  EXPECT_THROW(x.data_ptr<float>(), c10::Error);
  EXPECT_THROW(at::empty({-1}, on_npu_), c10::Error);
  EXPECT_THROW(at::empty({1 << 20, 1 << 20}, on_npu_), c10::Error) << "it exceeds the chip's memory";
}

TEST_F(Torch, WhatTheHostCopiesToTheDeviceIsKnownThere) {
  const at::Tensor lengths = at::tensor(std::vector<int64_t>{7, 9, 11}, on_npu_.dtype(at::kInt));
  const int32_t changed = 5;
  ASSERT_EQ(aclrtMemcpy(lengths[1].data_ptr(), 4, &changed, 4, ACL_MEMCPY_HOST_TO_DEVICE), ACL_SUCCESS);
  EXPECT_THAT((std::vector{lengths[0].item<int>(), lengths[1].item<int>(), lengths[2].item<int>()}),
              ElementsAre(7, 5, 11));
  EXPECT_THROW(aclrtMemcpy(lengths[2].data_ptr(), 8, &lengths, 8, ACL_MEMCPY_HOST_TO_DEVICE), std::logic_error);
}

TEST(TorchSchema, GivesNamesDefaultsAndWhatIsChanged) {
  EXPECT_THAT(ParametersOfSchema(
                  "f.out(Tensor(a!) x, Tensor? y=None, *, int[2] pads=[1, 2], str s=\"a,)\") -> (Tensor, Tensor)"),
              ElementsAre(SchemaParameter{"x", true}, SchemaParameter{"y", false, "None"},
                          SchemaParameter{"pads", false, "[1, 2]"}, SchemaParameter{"s", false, "\"a,)\""}));
}

TEST(KernelName, HasTheTemplateArgumentsOfTheLaunch) {
  EXPECT_EQ(KernelNameOf("void (anonymous namespace)::n::add(Settings, T *) [T = Pair<int, half>, Sizes = <1U, 2U>]"),
            "n::add<Pair<int, half>, 1U, 2U>");
  EXPECT_EQ(KernelNameOf("void add(Settings)"), "add");
}

}  // namespace
}  // namespace tilecheck::direct
