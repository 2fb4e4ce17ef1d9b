// CANN's tiling context builder under the names that ops-math's tests chain.
#pragma once

#include "fakers/host/context_builder/context_builders.h"

namespace gert {
inline namespace drop_in {

class TilingContextFaker : public OpTilingContextBuilder {
  using Builder = OpTilingContextBuilder;

 public:
  // clang-format off
  TilingContextFaker& SetOpType(const std::string& type) { return Self(OpType(type.c_str()).OpName(type.c_str())); }
  TilingContextFaker& NodeIoNum(size_t inputs, size_t outputs) { return Self(IONum(inputs, outputs)); }
  TilingContextFaker& IrInstanceNum(const std::vector<uint32_t>& inputs, const std::vector<uint32_t>& outputs) {
    return Self(IOInstanceNum(inputs, outputs));
  }
  TilingContextFaker& InputTensors(const std::vector<Tensor*>& tensors) { return Self(Builder::InputTensors(tensors)); }
  TilingContextFaker& OutputTensors(const std::vector<Tensor*>& tensors) { return Self(Builder::OutputTensors(tensors)); }
  TilingContextFaker& CompileInfo(const void* info) { return Self(Builder::CompileInfo(info)); }
  TilingContextFaker& PlatformInfo(const void* platform) { return Self(Builder::PlatformInfo(platform)); }
  TilingContextFaker& DeterministicInfo(const int32_t* flag) { return Self(Deterministic(*flag)); }
  TilingContextFaker& Workspace(const ContinuousVector* sizes) { return Self(Builder::Workspace(sizes)); }
  TilingContextFaker& TilingData(const void* data) {
    return Self(Builder::TilingData(static_cast<const gert::TilingData*>(data)));
  }

  /// The name is ignored: attributes count by position.
  template <class T>
  TilingContextFaker& Attr(const std::string&, const T& value) { return Self(AppendAttr(value)); }

  /// Ignored, as in ops-math: the tensors give the descriptors.
  TilingContextFaker& NodeInputTd(int32_t, ge::DataType, ge::Format, ge::Format) { return *this; }
  TilingContextFaker& NodeOutputTd(int32_t, ge::DataType, ge::Format, ge::Format) { return *this; }
  // clang-format on

 private:
  TilingContextFaker& Self(Builder&) { return *this; }
};

}  // namespace drop_in
}  // namespace gert
