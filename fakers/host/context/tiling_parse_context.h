// What TilingParse is given. Its input slots are the JSON, the platform and the op type; its output is the compile
// info.
#pragma once

#include "fakers/host/context/kernel_context.h"

namespace fe {
class PlatFormInfos;
}

namespace gert {

class TilingParseContext : public ExtendedKernelContext {
 public:
  const char* GetCompiledJson() const { return GetInputStrPointer(0); }
  fe::PlatFormInfos* GetPlatformInfo() const { return static_cast<fe::PlatFormInfos*>(GetInputValue<void*>(1)); }

  template <class T>
  T* GetCompiledInfo() {
    void** slot = GetOutputPointer<void*>(0);
    return slot != nullptr ? static_cast<T*>(*slot) : nullptr;
  }
};

}  // namespace gert
