#include "fakers/host/operator/attr_value.h"

#include <typeindex>

namespace ge {

const char* AttrValue::TypeName() const {
  static const std::map<std::type_index, const char*> kNames = {
      {typeid(bool), "VT_BOOL"},
      {typeid(std::vector<bool>), "VT_LIST_BOOL"},
      {typeid(int64_t), "VT_INT"},
      {typeid(std::vector<int64_t>), "VT_LIST_INT"},
      {typeid(float), "VT_FLOAT"},
      {typeid(std::vector<float>), "VT_LIST_FLOAT"},
      {typeid(std::string), "VT_STRING"},
      {typeid(std::vector<std::string>), "VT_LIST_STRING"},
      {typeid(DataType), "VT_DATA_TYPE"},
      {typeid(std::vector<DataType>), "VT_LIST_DATA_TYPE"},
      {typeid(Tensor), "VT_TENSOR"},
      {typeid(std::vector<Tensor>), "VT_LIST_TENSOR"},
      {typeid(std::vector<std::vector<int64_t>>), "VT_LIST_LIST_INT"},
      {typeid(std::vector<std::vector<float>>), "VT_LIST_LIST_FLOAT"}};
  const auto name = kNames.find(value_.type());
  return name != kNames.end() ? name->second : "VT_NONE";
}

}  // namespace ge
