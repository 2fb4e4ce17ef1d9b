// For an adapter whose function launches the kernel, so that the kernel is checked too. docs/adapters.md has more.
//
//   TILECHECK_LAUNCH(Spread, call) {
//     const SpreadPlan plan = PlanSpread(call["rows"], call["width"]);
//     ACLRT_LAUNCH_KERNEL(spread)(plan.cores, nullptr, call.Pointer("x"), call.Pointer("y"), call.CopyToDevice(plan));
//   }
#pragma once

#include <map>

#include "fakers/host/adapter/adapter.h"
#include "fakers/host/direct/acl_memory.h"
#include "fakers/host/direct/kernel_launch.h"
#include "fakers/host/torch/tensor.h"

namespace tilecheck {

/// What it allocates lives as long as it does. Throwing an exception, as TORCH_CHECK does, refuses the case.
class LaunchingCall : public AdaptedCall {
 public:
  static ge::graphStatus Run(const AdaptedCall& call, void (*launch)(LaunchingCall&), const char* file, int line);

  /// An input or an output. It is undefined for an optional input that the case leaves out.
  at::Tensor Tensor(const char* name) const;

  /// Where that tensor lies on the device; null if it is left out.
  template <class Element = uint8_t>
  Element* Pointer(const char* name) const {
    return Tensor(name).defined() ? static_cast<Element*>(Tensor(name).data_ptr()) : nullptr;
  }

  uint8_t* Workspace(uint64_t bytes);

  template <class Data>
  uint8_t* CopyToDevice(const Data& data) {
    uint8_t* address = Workspace(sizeof data);
    aclrtMemcpy(address, sizeof data, &data, sizeof data, ACL_MEMCPY_HOST_TO_DEVICE);
    return address;
  }

 private:
  explicit LaunchingCall(const AdaptedCall& call);

  std::map<std::string, at::Tensor> tensors_;
  std::vector<at::Tensor> outputs_;
  std::vector<at::Tensor> workspaces_;
};

}  // namespace tilecheck

#define TILECHECK_LAUNCH(Type, call)                                                                   \
  static void TilecheckLaunch##Type(::tilecheck::LaunchingCall& call);                                 \
  TILECHECK_PLAN(Type, tilecheck_call) {                                                               \
    return ::tilecheck::LaunchingCall::Run(tilecheck_call, TilecheckLaunch##Type, __FILE__, __LINE__); \
  }                                                                                                    \
  static void TilecheckLaunch##Type(::tilecheck::LaunchingCall& call)
