// A node's attributes: values back to back, with neither names, types nor alignment. Each read is reported to the
// probe with the type that it assumes.
#pragma once

#include <type_traits>

#include "fakers/host/context/continuous_vector.h"
#include "fakers/host/context/tensor.h"
#include "fakers/host/probe/probe.h"

namespace tilecheck::probe {

template <class T>
constexpr ReadAs kScalarReadAs = std::is_same_v<T, bool>                      ? ReadAs::kBool
                                 : std::is_same_v<T, char>                    ? ReadAs::kChar
                                 : std::is_integral_v<T> || std::is_enum_v<T> ? ReadAs::kInteger
                                 : std::is_floating_point_v<T>                ? ReadAs::kFloat
                                                                              : ReadAs::kOther;

template <class T>
constexpr AttrRead ReadThrough(const T*) {
  if constexpr (kScalarReadAs<T> == ReadAs::kOther) {
    return {ReadAs::kOther, 0};
  } else {
    return {kScalarReadAs<T>, sizeof(T)};
  }
}
template <class T>
constexpr AttrRead ReadThrough(const gert::TypedContinuousVector<T>*) {
  return {ReadAs::kList, sizeof(T), kScalarReadAs<std::remove_cv_t<T>>};
}
constexpr AttrRead ReadThrough(const gert::ContinuousVector*) { return {ReadAs::kList, 0}; }
constexpr AttrRead ReadThrough(const gert::ContinuousVectorVector*) { return {ReadAs::kListOfLists, 0}; }
constexpr AttrRead ReadThrough(const gert::Tensor*) { return {ReadAs::kTensor, 0}; }

}  // namespace tilecheck::probe

namespace gert {

/// Getters give null for an index past the end. They are inlined even without optimisation, so that the probe can
/// tell the operator's call sites apart.
class RuntimeAttrs {
 public:
  RuntimeAttrs() = delete;
  RuntimeAttrs(const RuntimeAttrs&) = delete;
  RuntimeAttrs& operator=(const RuntimeAttrs&) = delete;

  size_t GetAttrNum() const;

  template <class T>
  [[gnu::always_inline]] const T* GetAttrPointer(size_t index) const {
    constexpr auto kRead = tilecheck::probe::ReadThrough(static_cast<const T*>(nullptr));
    tilecheck::probe::AttributeRead(index, kRead);
    return static_cast<const T*>(GetPointerByIndex(index));
  }

#define TILECHECK_GETTER(name, Type) \
  [[gnu::always_inline]] const Type* name(size_t index) const { return GetAttrPointer<Type>(index); }
  TILECHECK_GETTER(GetBool, bool)
  TILECHECK_GETTER(GetInt, int64_t)
  TILECHECK_GETTER(GetFloat, float)
  TILECHECK_GETTER(GetStr, char)
  TILECHECK_GETTER(GetTensor, Tensor)
  TILECHECK_GETTER(GetListInt, TypedContinuousVector<int64_t>)
  TILECHECK_GETTER(GetListFloat, TypedContinuousVector<float>)
  TILECHECK_GETTER(GetListListInt, ContinuousVectorVector)
  TILECHECK_GETTER(GetListListFloat, ContinuousVectorVector)
#undef TILECHECK_GETTER

 private:
  const void* GetPointerByIndex(size_t index) const;

  uint64_t placeholder_;  ///< The count.
};

}  // namespace gert
