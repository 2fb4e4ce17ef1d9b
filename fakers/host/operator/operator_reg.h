// REG_OP, which declares the class ge::op::Name from a chain such as `REG_OP(Name).INPUT(x,
// types).OP_END_FACTORY_REG(Name)`. Each link ends in a member whose initialiser declares the tensor or attribute, and
// the dot before the next link continues that initialiser.
#pragma once

#include "fakers/host/operator/operator.h"

namespace tilecheck {

struct ProtoLink {
  bool Next() const { return true; }
};

template <class T>
void SetDefaultAttr(ge::Operator& op, const char* name, const T& value) {
  op.SetAttr(name, value);
}

}  // namespace tilecheck

// clang-format off
#define TILECHECK_PROTO_LINK(member, ...) \
  [[maybe_unused]] bool member = (__VA_ARGS__, ::tilecheck::ProtoLink())

#define REG_OP(Name)                                                                         \
  namespace op {                                                                             \
  struct Name : ::ge::Operator {                                                             \
    using Self = Name;                                                                       \
    explicit Name(const char* name = #Name) : Operator(name, #Name) {}                       \
    explicit Name(const std::string& name) : Operator(name, #Name) {}                        \
    explicit Name(const ::ge::AscendString& name) : Operator(name.GetString(), #Name) {}     \
    TILECHECK_PROTO_LINK(begun_, void())

#define TILECHECK_PROTO_INPUT(x, Register) Next();                                                               \
  Self& set_input_##x(const Operator& source, uint32_t output = 0) { return SetInput(#x, source, output), *this; } \
  ::ge::TensorDesc get_input_desc_##x() const { return GetInputDesc(#x); }                                       \
  ::ge::graphStatus update_input_desc_##x(const ::ge::TensorDesc& desc) { return UpdateInputDesc(#x, desc); }    \
  TILECHECK_PROTO_LINK(input_##x##_, Register(#x))
#define INPUT(x, ...) TILECHECK_PROTO_INPUT(x, InputRegister)
#define OPTIONAL_INPUT(x, ...) TILECHECK_PROTO_INPUT(x, OptionalInputRegister)

#define OUTPUT(y, ...) Next();                                                                                   \
  ::ge::TensorDesc get_output_desc_##y() const { return GetOutputDesc(#y); }                                     \
  ::ge::graphStatus update_output_desc_##y(const ::ge::TensorDesc& desc) { return UpdateOutputDesc(#y, desc); }  \
  TILECHECK_PROTO_LINK(output_##y##_, OutputRegister(#y))

#define DYNAMIC_INPUT(x, ...) Next();                                                          \
  Self& create_dynamic_input_##x(uint32_t count) { return DynamicInputRegister(#x, count), *this; } \
  Self& set_dynamic_input_##x(uint32_t index, const Operator& source) {                        \
    return SetInput(#x + std::to_string(index), source), *this;                                \
  }                                                                                            \
  ::ge::graphStatus update_dynamic_input_desc_##x(uint32_t index, const ::ge::TensorDesc& desc) { \
    return UpdateDynamicInputDesc(#x, index, desc);                                            \
  }                                                                                            \
  TILECHECK_PROTO_LINK(input_##x##_, void())

#define DYNAMIC_OUTPUT(y, ...) Next();                                                            \
  Self& create_dynamic_output_##y(uint32_t count) { return DynamicOutputRegister(#y, count), *this; } \
  ::ge::graphStatus update_dynamic_output_desc_##y(uint32_t index, const ::ge::TensorDesc& desc) { \
    return UpdateDynamicOutputDesc(#y, index, desc);                                              \
  }                                                                                               \
  TILECHECK_PROTO_LINK(output_##y##_, void())

#define TILECHECK_PROTO_ATTR(name, Type, ...) Next();                                  \
  Self& set_attr_##name(const Type& value) { return SetAttr(#name, value), *this; }    \
  Type get_attr_##name() const { Type value{}; GetAttr(#name, value); return value; }  \
  TILECHECK_PROTO_LINK(attr_##name##_, __VA_ARGS__)
#define ATTR(name, Type, ...) TILECHECK_PROTO_ATTR(name, Op##Type, ::tilecheck::SetDefaultAttr<Op##Type>(*this, #name, __VA_ARGS__))
#define REQUIRED_ATTR(name, Type) TILECHECK_PROTO_ATTR(name, Op##Type, void())

#define DATATYPE(...) Next(), TILECHECK_NUMBERED_LINK(__COUNTER__) = ::tilecheck::ProtoLink()
#define TILECHECK_NUMBERED_LINK(counter) TILECHECK_PASTED_LINK(counter)
#define TILECHECK_PASTED_LINK(counter) link_##counter##_

#define OP_END_FACTORY_REG(Name) Next(); }; }
// clang-format on
