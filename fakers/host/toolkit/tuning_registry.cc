// The registry of the classes in which a tuned tiling is loaded from a knowledge bank. Projects carry its header
// themselves, so only what that leaves to the toolkit's library is here.
#include <map>
#include <memory>

#include "fakers/host/graph/ascend_string.h"

namespace tuningtiling {

class TuningTilingDef;
using TuningTilingDefConstructor = std::shared_ptr<TuningTilingDef> (*)();

class TuningTilingClassFactory {
 public:
  static std::map<ge::AscendString, TuningTilingDefConstructor>& RegisterInfo();
  static void RegisterTilingData(const ge::AscendString& op_type, TuningTilingDefConstructor constructor);
  static std::shared_ptr<TuningTilingDef> CreateTilingDataInstance(const ge::AscendString& op_type);
};

std::map<ge::AscendString, TuningTilingDefConstructor>& TuningTilingClassFactory::RegisterInfo() {
  static std::map<ge::AscendString, TuningTilingDefConstructor> constructors;
  return constructors;
}

void TuningTilingClassFactory::RegisterTilingData(const ge::AscendString& op_type,
                                                  TuningTilingDefConstructor constructor) {
  RegisterInfo()[op_type] = constructor;
}

std::shared_ptr<TuningTilingDef> TuningTilingClassFactory::CreateTilingDataInstance(const ge::AscendString& op_type) {
  const auto found = RegisterInfo().find(op_type);
  return found != RegisterInfo().end() ? found->second() : nullptr;
}

}  // namespace tuningtiling
