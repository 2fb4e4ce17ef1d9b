// What code that launches a kernel uses of torch_npu: the current stream, and the queue that calls the launch.
#pragma once

#include <functional>

#include "fakers/host/direct/acl_memory.h"
#include "fakers/host/torch/tensor.h"

// NOLINTBEGIN(readability-identifier-naming): the names are torch_npu's

namespace c10_npu {

class NPUStream {
 public:
  aclrtStream stream(bool /*flush_queue*/ = true) const {
    aclrtStream handle = nullptr;
    aclrtCreateStream(&handle);
    return handle;
  }
  operator aclrtStream() const { return stream(); }
  void synchronize() const {}
};

inline NPUStream getCurrentNPUStream(c10::DeviceIndex = -1) { return {}; }
inline NPUStream getDefaultNPUStream(c10::DeviceIndex = -1) { return {}; }
inline aclError GetDevice(int32_t* device) { return aclrtGetDevice(device); }
inline c10::DeviceIndex current_device() { return 0; }
using NPUGuard = c10::DeviceGuard;
using OptionalNPUGuard = c10::DeviceGuard;

}  // namespace c10_npu

namespace torch_npu::utils {

inline bool is_npu(const at::Tensor& tensor) { return tensor.defined() && tensor.is_privateuseone(); }

}  // namespace torch_npu::utils

namespace at_npu::native {

/// The real queue calls the handler later, on a thread of its own. This calls it at once.
class OpCommand {
 public:
  OpCommand& Name(const std::string& name) {
    name_ = name;
    return *this;
  }
  OpCommand& SetCustomHandler(std::function<int()> handler) {
    handler_ = std::move(handler);
    return *this;
  }
  void Run() const {
    if (!handler_) tilecheck::probe::Unsupported("OpCommand::Run without a custom handler");
    RunOpApi(name_, handler_);
  }

  static void RunOpApi(const std::string& name, const std::function<int()>& handler, bool /*wait*/ = false) {
    if (handler() != 0) throw c10::Error("the handler of " + name + " has failed");
  }
  static void RunOpApiV2(const std::string& name, const std::function<int()>& handler, bool wait = false) {
    RunOpApi(name, handler, wait);
  }

 private:
  std::string name_;
  std::function<int()> handler_;
};

struct OpPreparation {
  static at::Tensor apply_tensor_without_format(const at::Tensor& model) { return at::empty_like(model); }
  static at::Tensor apply_tensor_without_format(const at::Tensor& model, at::IntArrayRef shape) {
    return model.new_empty(shape);
  }
  static at::Tensor apply_tensor_without_format(at::IntArrayRef shape, const at::TensorOptions& options) {
    return at::empty(shape, options);
  }
  static at::Tensor unsafe_empty_workspace(uint64_t bytes) {
    return at::empty({static_cast<int64_t>(bytes)}, at::TensorOptions(at::kByte).device(at::kPrivateUse1));
  }
};

inline at::Tensor allocate_workspace(uint64_t bytes, aclrtStream) {
  return OpPreparation::unsafe_empty_workspace(bytes);
}

}  // namespace at_npu::native

// NOLINTEND(readability-identifier-naming)
