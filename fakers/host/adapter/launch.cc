#include "fakers/host/adapter/launch.h"

#include "fakers/host/direct/direct_call.h"
#include "fakers/host/probe/observer.h"
#include "fakers/host/torch/case_tensors.h"
#include "fakers/host/torch/tensor_impl.h"

namespace tilecheck {

LaunchingCall::LaunchingCall(const AdaptedCall& call) : AdaptedCall(call) {
  const Case& running = *probe::CurrentObserver()->running_case;
  uint64_t flat_index = 0;
  for (const Port& port : running.inputs) {
    tensors_[port.name] =
        port.tensors.empty()
            ? at::Tensor()
            : direct::TensorOfInput(port.tensors[0], {.name = port.name, .input = flat_index++}, *Context());
  }
  for (size_t i = 0; i < running.outputs.size(); ++i) {
    // An output with the name of an input is that input, changed in place.
    const std::string& name = running.outputs[i].name;
    if (tensors_.contains(name)) continue;
    const gert::Shape& shape = Context()->GetOutputShape(i)->GetStorageShape();
    tilecheck::Tensor output{.dtype = static_cast<tilecheck::DataType>(Context()->GetOutputDesc(i)->GetDataType())};
    for (size_t dim = 0; dim < shape.GetDimNum(); ++dim) output.shape.push_back(shape.GetDim(dim));
    tensors_[name] = outputs_.emplace_back(direct::TensorOnDevice(output, name));
  }
}

ge::graphStatus LaunchingCall::Run(const AdaptedCall& call, void (*launch)(LaunchingCall&), const char* file,
                                   int line) {
  return direct::RunDirectCall(*call.Context(), direct::CallerKind::kFunction, {file, line}, [&] {
    LaunchingCall launching(call);
    launch(launching);
    for (const at::Tensor& output : launching.outputs_)
      direct::MarkAsResult(*direct::FindOnDevice(output.data_ptr()).allocation);
  });
}

at::Tensor LaunchingCall::Tensor(const char* name) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end())
    throw direct::HostFault(std::string("the adapter declares no tensor with the name ") + name);
  return found->second;
}

uint8_t* LaunchingCall::Workspace(uint64_t bytes) {
  const at::TensorOptions options = at::TensorOptions(at::kByte).device(at::kPrivateUse1);
  return workspaces_.emplace_back(at::empty({static_cast<int64_t>(bytes)}, options)).data_ptr<uint8_t>();
}

}  // namespace tilecheck
