// One node of CANN's graph API: its tensors' descriptions, its constants and its attributes.
#pragma once

#include <functional>

#include "fakers/host/operator/attr_value.h"

namespace ge {

// CANN's header leaks these names, and operators rely on it.
using std::function;
using std::shared_ptr;
using std::string;
using std::vector;

class Graph;
class GNode;

/// Copies share one node. Instance 2 of a dynamic input "x" is the input "x2". A tensor that does not exist has a
/// default description.
class Operator {
 public:
  using OpInt = int64_t;
  using OpFloat = float;
  using OpBool = bool;
  using OpString = std::string;
  using OpAscendString = AscendString;
  using OpType = DataType;
  using OpTensor = Tensor;
  using OpBytes = std::vector<uint8_t>;
  using OpListInt = std::vector<int64_t>;
  using OpListFloat = std::vector<float>;
  using OpListBool = std::vector<bool>;
  using OpListString = std::vector<std::string>;
  using OpListAscendString = std::vector<AscendString>;
  using OpListType = std::vector<DataType>;
  using OpListTensor = std::vector<Tensor>;
  using OpListListInt = std::vector<std::vector<int64_t>>;

  Operator();
  explicit Operator(const std::string& type);
  Operator(const std::string& name, const std::string& type);
  Operator(const char* name, const char* type);
  Operator(const AscendString& name, const AscendString& type);
  virtual ~Operator();

  bool IsEmpty() const { return GetOpType().empty(); }
  std::string GetName() const;
  std::string GetOpType() const;
  graphStatus GetName(AscendString& name) const;
  graphStatus GetOpType(AscendString& type) const;

  /// Each adds tensors after those there are. An optional input counts once it is given a description.
  void InputRegister(const std::string& name);
  void OptionalInputRegister(const std::string& name);
  void OutputRegister(const std::string& name);
  void DynamicInputRegister(const std::string& name, uint32_t count);
  void DynamicOutputRegister(const std::string& name, uint32_t count);

  size_t GetInputsSize() const;
  size_t GetOutputsSize() const;
  int32_t GetDynamicInputNum(const std::string& name) const;
  int32_t GetDynamicOutputNum(const std::string& name) const;

  TensorDesc GetInputDesc(uint32_t index) const;
  TensorDesc GetInputDesc(const std::string& name) const;
  TensorDesc GetInputDescByName(const char* name) const { return GetInputDesc(name); }
  TensorDesc GetDynamicInputDesc(const std::string& name, uint32_t index) const;
  graphStatus TryGetInputDesc(const std::string& name, TensorDesc& desc) const;
  graphStatus UpdateInputDesc(uint32_t index, const TensorDesc& desc);
  graphStatus UpdateInputDesc(const std::string& name, const TensorDesc& desc);
  graphStatus UpdateDynamicInputDesc(const std::string& name, uint32_t index, const TensorDesc& desc);

  TensorDesc GetOutputDesc(uint32_t index) const;
  TensorDesc GetOutputDesc(const std::string& name) const;
  TensorDesc GetOutputDescByName(const char* name) const { return GetOutputDesc(name); }
  TensorDesc GetDynamicOutputDesc(const std::string& name, uint32_t index) const;
  graphStatus UpdateOutputDesc(uint32_t index, const TensorDesc& desc);
  graphStatus UpdateOutputDesc(const std::string& name, const TensorDesc& desc);
  graphStatus UpdateDynamicOutputDesc(const std::string& name, uint32_t index, const TensorDesc& desc);

  /// Takes the description of the source's output, and its "value" attribute if it is a Const or Constant.
  Operator& SetInput(const std::string& name, const Operator& source, uint32_t output = 0);
  /// tilecheck's own: makes the input a constant.
  graphStatus SetInputConstData(const std::string& name, const Tensor& data);
  graphStatus GetInputConstData(const std::string& name, Tensor& data) const;
  graphStatus GetInputConstData(uint32_t index, Tensor& data) const;

  template <class T>
  Operator& SetAttr(const std::string& name, const T& value) {
    Attributes()[name].SetAttrValue(value);
    return *this;
  }
  Operator& SetAttr(const std::string& name, std::initializer_list<int64_t> values);
  template <class T>
  graphStatus GetAttr(const std::string& name, T& value) const {
    const auto found = Attributes().find(name);
    return found != Attributes().end() ? found->second.GetAttrValue(value) : GRAPH_FAILED;
  }
  std::map<std::string, std::string> GetAllAttrNamesAndTypes() const;

  /// Not implemented: these belong to the graph compiler.
  graphStatus InferShapeAndType();
  graphStatus VerifyAllAttr(bool disable_common_verifier = false);
  Operator& AddControlInput(const Operator& source);

 private:
  std::map<std::string, AttrValue>& Attributes() const;

  struct Node;
  std::shared_ptr<Node> node_;
};

using OperatorPtr = std::shared_ptr<Operator>;

}  // namespace ge
