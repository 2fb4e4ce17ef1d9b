// The registries through which a tuned tiling is looked up in a knowledge bank and loaded. Projects carry their headers
// themselves, so only what those leave to the toolkit's library is here.
#include <functional>
#include <map>
#include <memory>
#include <unordered_map>

#include "fakers/host/graph/ascend_string.h"

namespace gert {
class TilingContext;
}  // namespace gert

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

using MakeBankKey = std::function<bool(const gert::TilingContext*, std::shared_ptr<void>&, size_t&)>;
using PrintBankKey = std::function<bool(const std::shared_ptr<void>&, size_t, ge::AscendString&)>;
using ReadBankKey = std::function<bool(std::shared_ptr<void>&, size_t&, const ge::AscendString&)>;

// There are two versions of the registry, which differ only in how their names end. The members of the first class lie
// as in the header that projects carry.
#define TILECHECK_BANK_KEY_REGISTRY(V)                                                                              \
  class OpBankKeyFuncInfo##V {                                                                                      \
   public:                                                                                                          \
    const MakeBankKey& GetBankKeyConvertFunc##V() const;                                                            \
    const PrintBankKey& GetBankKeyParseFunc##V() const;                                                             \
    const ReadBankKey& GetBankKeyLoadFunc##V() const;                                                               \
    ge::AscendString op_type;                                                                                       \
    MakeBankKey make;                                                                                               \
    PrintBankKey print;                                                                                             \
    ReadBankKey read;                                                                                               \
  };                                                                                                                \
  class OpBankKeyFuncRegistry##V {                                                                                  \
   public:                                                                                                          \
    OpBankKeyFuncRegistry##V(const ge::AscendString& op_type, const MakeBankKey& make);                             \
    OpBankKeyFuncRegistry##V(const ge::AscendString& op_type, const PrintBankKey& print, const ReadBankKey& read);  \
    static std::unordered_map<ge::AscendString, OpBankKeyFuncInfo##V>& RegisteredOpFuncInfo##V();                   \
  };                                                                                                                \
  const MakeBankKey& OpBankKeyFuncInfo##V::GetBankKeyConvertFunc##V() const { return make; }                        \
  const PrintBankKey& OpBankKeyFuncInfo##V::GetBankKeyParseFunc##V() const { return print; }                        \
  const ReadBankKey& OpBankKeyFuncInfo##V::GetBankKeyLoadFunc##V() const { return read; }                           \
  std::unordered_map<ge::AscendString, OpBankKeyFuncInfo##V>& OpBankKeyFuncRegistry##V::RegisteredOpFuncInfo##V() { \
    static std::unordered_map<ge::AscendString, OpBankKeyFuncInfo##V> by_type;                                      \
    return by_type;                                                                                                 \
  }                                                                                                                 \
  OpBankKeyFuncRegistry##V::OpBankKeyFuncRegistry##V(const ge::AscendString& op_type, const MakeBankKey& make) {    \
    auto& functions = RegisteredOpFuncInfo##V()[op_type];                                                           \
    functions.op_type = op_type;                                                                                    \
    functions.make = make;                                                                                          \
  }                                                                                                                 \
  OpBankKeyFuncRegistry##V::OpBankKeyFuncRegistry##V(const ge::AscendString& op_type, const PrintBankKey& print,    \
                                                     const ReadBankKey& read) {                                     \
    auto& functions = RegisteredOpFuncInfo##V()[op_type];                                                           \
    functions.op_type = op_type;                                                                                    \
    functions.print = print;                                                                                        \
    functions.read = read;                                                                                          \
  }

TILECHECK_BANK_KEY_REGISTRY()
TILECHECK_BANK_KEY_REGISTRY(V2)

}  // namespace tuningtiling
