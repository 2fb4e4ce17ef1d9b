#include "fakers/host/tiling_data/tiling_def.h"

#include <algorithm>
#include <map>

#include "fakers/host/log/log_levels.h"
#include "fakers/host/probe/observer.h"
#include "fakers/host/tiling_data/registered_classes.h"
#include "fakers/host/tiling_data/tiling_classes.h"
#include "harness/model/names.h"

namespace optiling {
namespace {

constexpr size_t kClassAlignment = 8;

size_t AlignUp(size_t offset, size_t alignment) { return (offset + alignment - 1) / alignment * alignment; }

std::map<std::string, TilingDataConstructor>& Constructors() {
  static std::map<std::string, TilingDataConstructor> constructors;
  return constructors;
}

}  // namespace

TilingDef::~TilingDef() {
  if (!inited_data_ptr) delete[] data_ptr_;
}

size_t TilingDef::DeclareField(const char* name, ge::DataType type, size_t element_size, size_t count) {
  const size_t offset = AlignUp(data_size_, element_size);
  const size_t size = element_size * std::max<size_t>(count, 1);
  if (fields_.empty()) fields_.reserve(24);  // Most classes then allocate once, and one is made on every call.
  fields_.push_back(type == ge::DT_UNDEFINED ? Field{name, ge::DT_UINT8, offset, size}
                                             : Field{name, type, offset, count});
  data_size_ = offset + size;
  return offset;
}

size_t TilingDef::DeclareNested(const char* name, TilingDef& nested) {
  const size_t offset = AlignUp(data_size_, kClassAlignment);
  nested_.push_back({&nested, fields_.size()});
  fields_.push_back({name, ge::DT_UNDEFINED, offset, 0});
  data_size_ = offset + nested.data_size_;
  return offset;
}

void TilingDef::EndDeclaration(const char* class_name) {
  class_name_ = class_name;
  data_size_ = AlignUp(data_size_, kClassAlignment);
}

void TilingDef::InitData() {
  Borrow(new uint8_t[data_size_]());
  inited_data_ptr = false;
}

void TilingDef::Borrow(uint8_t* buffer) {
  if (!inited_data_ptr) delete[] data_ptr_;
  inited_data_ptr = true;
  data_ptr_ = buffer;
  for (const Nested& nested : nested_) nested.object->Borrow(buffer + fields_[nested.field].offset);
}

void TilingDef::SetDataPtr(void* buffer) {
  Borrow(static_cast<uint8_t*>(buffer));
  if (tilecheck::probe::WantsLayout()) ReportFields(data_ptr_, "");
}

void TilingDef::SaveToBuffer(void* buffer, size_t capacity) {
  if (inited_data_ptr) return;
  if (data_size_ > capacity) tilecheck::probe::BufferTooSmall(buffer, data_size_, tilecheck::probe::DataExtent::kFixed);
  if (memcpy_s(buffer, capacity, data_ptr_, data_size_) != EOK) {
    TILECHECK_LOG(DLOG_ERROR, "%s has %zu bytes, which SaveToBuffer cannot put in %zu", class_name_, data_size_,
                  capacity);
  } else if (tilecheck::probe::WantsLayout()) {
    ReportFields(static_cast<const uint8_t*>(buffer), "");
  }
}

void TilingDef::StoreArray(size_t offset, const void* elements, size_t size) {
  if (memcpy_s(data_ptr_ + offset, data_size_ - offset, elements, size) != EOK) {
    TILECHECK_LOG(DLOG_ERROR, "the array at offset %zu of %s could not be set", offset, class_name_);
  }
}

void TilingDef::ReportFields(const uint8_t* buffer, const std::string& prefix) const {
  auto nested = nested_.begin();
  for (const Field& field : fields_) {
    const std::string name = prefix + field.name;
    if (field.type == ge::DT_UNDEFINED) {
      (nested++)->object->ReportFields(buffer + field.offset, name + ".");
    } else {
      tilecheck::probe::FieldPlaced(buffer + field.offset, name.c_str(), field.type, field.count);
    }
  }
}

CTilingDataClassFactory& CTilingDataClassFactory::GetInstance() {
  static CTilingDataClassFactory factory;
  return factory;
}

bool CTilingDataClassFactory::RegisterTilingData(const char* op_type, TilingDataConstructor constructor) {
  return Constructors().emplace(op_type, constructor).second;
}

std::shared_ptr<TilingDef> CTilingDataClassFactory::CreateTilingDataInstance(const char* op_type) {
  const auto found = Constructors().find(op_type);
  return found != Constructors().end() ? found->second() : nullptr;
}

}  // namespace optiling

size_t tilecheck::LargestRegisteredClass(const std::string& op_type) {
  size_t largest = 0;
  for (const auto& [name, construct] : optiling::Constructors()) {
    if (name == op_type || name.starts_with(op_type + "_")) largest = std::max(largest, construct()->GetDataSize());
  }
  return largest;
}

namespace tilecheck {

class TilingClassReader {
 public:
  static void Add(const optiling::TilingDef& object, std::vector<TilingClass>& classes) {
    if (FindNamed(classes, object.class_name_) != nullptr) return;
    TilingClass described{.name = object.class_name_};
    auto nested = object.nested_.begin();
    for (const auto& field : object.fields_) {
      TilingClass::Member& member = described.members.emplace_back();
      member = {.name = field.name, .type = static_cast<DataType>(field.type), .count = field.count};
      if (field.type != ge::DT_UNDEFINED) continue;
      Add(*nested->object, classes);
      member.nested_class = (nested++)->object->class_name_;
    }
    classes.push_back(std::move(described));
  }
};

TilingClasses DescribeTilingClasses() {
  TilingClasses described;
  for (const auto& [name, construct] : optiling::Constructors()) {
    const std::shared_ptr<optiling::TilingDef> object = construct();
    TilingClassReader::Add(*object, described.classes);
    described.registered[name] = object->GetTilingClassName();
  }
  return described;
}

}  // namespace tilecheck
