// Tiling data declared with BEGIN_TILING_DATA_DEF. A field is aligned to the size of its element; a nested class, and
// the end of every class, to 8 bytes.
#pragma once

#include <memory>
#include <type_traits>
#include <vector>

#include "fakers/host/graph/types.h"
#include "fakers/host/securec/securec.h"

namespace tilecheck {

class TilingClassReader;

/// DT_UNDEFINED unless T is a number.
template <class T>
constexpr ge::DataType FieldTypeOf() {
  constexpr ge::DataType kSigned[] = {ge::DT_INT8, ge::DT_INT16, ge::DT_INT32, ge::DT_INT64};
  constexpr ge::DataType kUnsigned[] = {ge::DT_UINT8, ge::DT_UINT16, ge::DT_UINT32, ge::DT_UINT64};
  if (std::is_same_v<T, bool>) return ge::DT_BOOL;
  if (std::is_same_v<T, float>) return ge::DT_FLOAT;
  if (std::is_same_v<T, double>) return ge::DT_DOUBLE;
  if (sizeof(T) > 8 || !(std::is_integral_v<T> || std::is_enum_v<T>)) return ge::DT_UNDEFINED;
  return (std::is_unsigned_v<T> ? kUnsigned : kSigned)[__builtin_ctz(sizeof(T)) % 4];
}

template <class T>
inline constexpr ge::DataType kFieldType = FieldTypeOf<T>();

}  // namespace tilecheck

namespace optiling {

/// Owns its bytes until SetDataPtr. As in CANN, a copy shares them with the original, and both free them.
class TilingDef {
 public:
  ~TilingDef();

  /// Copies the bytes, unless SetDataPtr already put them elsewhere. Logs an error if they do not fit.
  void SaveToBuffer(void* buffer, size_t capacity);
  /// From now on the setters write to `buffer`. What was set before is not carried over.
  void SetDataPtr(void* buffer);
  size_t GetDataSize() const { return data_size_; }
  const char* GetTilingClassName() const { return class_name_; }

 protected:
  /// Each returns the offset of the new field. `count` is 0 for a scalar.
  size_t DeclareField(const char* name, ge::DataType type, size_t element_size, size_t count);
  size_t DeclareNested(const char* name, TilingDef& nested);
  void EndDeclaration(const char* class_name);
  void InitData();
  void StoreArray(size_t offset, const void* elements, size_t size);

  struct Field {
    const char* name;
    ge::DataType type;
    size_t offset;
    size_t count;
  };
  struct Nested {
    TilingDef* object;
    size_t field;
  };

  std::vector<Field> fields_;
  uint8_t* data_ptr_ = nullptr;
  size_t data_size_ = 0;
  const char* class_name_ = nullptr;
  std::vector<Nested> nested_;
  bool inited_data_ptr = false;
  uint8_t reserved_[143] = {};  // Operators compare sizeof with the capacity, so every size is CANN's.

 private:
  friend class tilecheck::TilingClassReader;

  void Borrow(uint8_t* buffer);
  void ReportFields(const uint8_t* buffer, const std::string& prefix) const;
};

using TilingDataConstructor = std::shared_ptr<TilingDef> (*)();

class CTilingDataClassFactory {
 public:
  static CTilingDataClassFactory& GetInstance();
  /// The first registration of a name stands.
  bool RegisterTilingData(const char* op_type, TilingDataConstructor constructor);
  /// Null for an unknown name.
  std::shared_ptr<TilingDef> CreateTilingDataInstance(const char* op_type);
};

}  // namespace optiling

namespace tilecheck {

template <class T>
std::shared_ptr<optiling::TilingDef> MakeTilingDef() {
  return std::shared_ptr<optiling::TilingDef>(new T, [](optiling::TilingDef* made) { delete static_cast<T*>(made); });
}

}  // namespace tilecheck

// clang-format off
#define BEGIN_TILING_DATA_DEF(Class)                         \
  class Class : public ::optiling::TilingDef {               \
   public:                                                   \
    Class() { EndDeclaration(#Class); InitData(); }          \
    explicit Class(void* buffer) {                           \
      EndDeclaration(#Class);                                \
      if (buffer != nullptr) SetDataPtr(buffer);             \
    }

#define TILING_DATA_FIELD_DEF(Type, name)                                                                 \
   public:                                                                                                \
    void set_##name(Type tilecheck_value) {                                                               \
      *reinterpret_cast<Type*>(data_ptr_ + name##_offset_) = name##_ = tilecheck_value;                   \
    }                                                                                                     \
    Type get_##name() const { return name##_; }                                                           \
   private:                                                                                               \
    Type name##_{};                                                                                       \
    size_t name##_offset_ = DeclareField(#name, ::tilecheck::kFieldType<Type>, sizeof(Type), 0);          \
    [[maybe_unused]] uint8_t name##_reserved_[16];

#define TILING_DATA_FIELD_DEF_ARR(Type, count, name)                                                      \
   public:                                                                                                \
    void set_##name(const Type* elements) { StoreArray(name##_offset_, elements, (count) * sizeof(Type)); } \
    Type* get_##name() const { return reinterpret_cast<Type*>(data_ptr_ + name##_offset_); }              \
   private:                                                                                               \
    size_t name##_offset_ = DeclareField(#name, ::tilecheck::kFieldType<Type>, sizeof(Type), count);      \
    [[maybe_unused]] uint8_t name##_reserved_[24];

#define TILING_DATA_FIELD_DEF_STRUCT(Type, name)                          \
   public:                                                                \
    Type name{nullptr};                                                   \
   private:                                                               \
    [[maybe_unused]] size_t name##_offset_ = DeclareNested(#name, name);  \
    [[maybe_unused]] uint8_t name##_reserved_[16];

#define END_TILING_DATA_DEF };

#define REGISTER_TILING_DATA_CLASS(op_type, Class)                                  \
  [[maybe_unused]] static const bool tilecheck_registered_##op_type##Class =        \
      ::optiling::CTilingDataClassFactory::GetInstance().RegisterTilingData(#op_type, ::tilecheck::MakeTilingDef<Class>);
// clang-format on
