// The REGISTER_OP_TILING macros. Registering a version again replaces it.
#pragma once

#include <functional>
#include <string>
#include <unordered_map>

#include "fakers/host/legacy/run_info.h"
#include "fakers/host/legacy/v1_structs.h"
#include "fakers/host/operator/operator.h"

namespace optiling {

class CompileInfoBase {
 public:
  virtual ~CompileInfoBase() = default;
};
using CompileInfoPtr = std::shared_ptr<CompileInfoBase>;

using OpTilingFuncV3 = std::function<bool(const ge::Operator&, const void*, OpRunInfoV2&)>;
using OpParseFuncV3 = std::function<void*(const ge::Operator&, const ge::AscendString&)>;
using OpTilingFuncV4 = std::function<bool(const ge::Operator&, CompileInfoPtr, OpRunInfoV2&)>;
using OpParseFuncV4 = std::function<CompileInfoPtr(const ge::Operator&, const ge::AscendString&)>;

/// The argument of a V2 function.
class OpCompileInfoV2 {
 public:
  OpCompileInfoV2() = default;
  OpCompileInfoV2(ge::AscendString key, ge::AscendString json) : key_(std::move(key)), json_(std::move(json)) {}

  const ge::AscendString& GetKey() const { return key_; }
  const ge::AscendString& GetValue() const { return json_; }

 private:
  ge::AscendString key_;
  ge::AscendString json_;
};

namespace utils {
using OpCompileInfo = OpCompileInfoV2;
}

class OpTilingFuncRegistry {
 public:
  /// For V1 and V2, which the graph runtime cannot call: it only notes that the op type has an entry.
  explicit OpTilingFuncRegistry(const char* op_type);
  OpTilingFuncRegistry(const char* op_type, OpTilingFuncV3 tiling, OpParseFuncV3 parse, const char* file, int line);
  OpTilingFuncRegistry(const char* op_type, OpTilingFuncV4 tiling, OpParseFuncV4 parse, const char* file, int line);
};

}  // namespace optiling

#define TILECHECK_LEGACY_REGISTRAR_NOW(counter) static const ::optiling::OpTilingFuncRegistry legacy_tiling_##counter
#define TILECHECK_LEGACY_REGISTRAR(counter) TILECHECK_LEGACY_REGISTRAR_NOW(counter)

#define REGISTER_OP_TILING(op_type, tiling) TILECHECK_LEGACY_REGISTRAR(__COUNTER__)(((void)(tiling), #op_type))
#define REGISTER_OP_TILING_V2(op_type, tiling) TILECHECK_LEGACY_REGISTRAR(__COUNTER__)(((void)(tiling), #op_type))
#define REGISTER_OP_TILING_V3(op_type, tiling, parse)                                   \
  TILECHECK_LEGACY_REGISTRAR(__COUNTER__)(#op_type, ::optiling::OpTilingFuncV3(tiling), \
                                          ::optiling::OpParseFuncV3(parse), __FILE__, __LINE__)
#define REGISTER_OP_TILING_V4(op_type, tiling, parse)                                   \
  TILECHECK_LEGACY_REGISTRAR(__COUNTER__)(#op_type, ::optiling::OpTilingFuncV4(tiling), \
                                          ::optiling::OpParseFuncV4(parse), __FILE__, __LINE__)
