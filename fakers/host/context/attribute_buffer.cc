#include "fakers/host/context/attribute_buffer.h"

#include <algorithm>
#include <cstring>

#include "fakers/host/context/runtime_attrs.h"
#include "fakers/host/context/tensor_conversion.h"

namespace tilecheck {
namespace {

constexpr size_t kHeaderBytes = 48;
constexpr size_t kListSizeOffset = 8;
constexpr size_t kListBodyOffset = 56;

// Each Put returns the size of a value, and also writes it unless `out` is null. Nothing is aligned, so every store
// is a memcpy.
uint8_t* Skip(uint8_t* out, size_t bytes) { return out != nullptr ? out + bytes : nullptr; }

size_t PutBytes(const void* bytes, size_t size, uint8_t* out) {
  if (out != nullptr && size > 0) std::memcpy(out, bytes, size);
  return size;
}

template <class T>
  requires std::is_scalar_v<T>
size_t Put(T value, uint8_t* out) {
  return PutBytes(&value, sizeof value, out);
}

size_t Put(const std::string& text, uint8_t* out) { return PutBytes(text.c_str(), text.size() + 1, out); }

size_t Put(const Tensor& tensor, uint8_t* out) {
  const size_t size = tensor.value ? tensor.value->size() : 0;
  gert::Tensor head;
  Describe(tensor, head);
  head.SetData(gert::TensorData(nullptr, nullptr, size, gert::kFollowing));
  if (size > 0) PutBytes(tensor.value->data(), size, Skip(out, sizeof head));
  return PutBytes(&head, sizeof head, out) + size;
}

void PutListHeader(size_t count, uint8_t* out) {
  Put(count, out);
  Put(count, Skip(out, kListSizeOffset));
}

template <class T>
size_t Put(const std::vector<T>& list, uint8_t* out) {
  PutListHeader(list.size(), out);
  size_t bytes = 0;
  for (const T& element : list) bytes += Put(element, Skip(out, kListBodyOffset + bytes));
  return sizeof(gert::ContinuousVector) + bytes;
}

template <class T>
size_t Put(const std::vector<std::vector<T>>& lists, uint8_t* out) {
  PutListHeader(lists.size(), out);
  size_t end = gert::ContinuousVectorVector::GetOverHeadLength(lists.size());
  for (size_t i = 0; i < lists.size(); ++i) {
    Put(end, Skip(out, kListBodyOffset + i * sizeof end));
    end += Put(lists[i], Skip(out, end));
  }
  return end;
}

size_t PutAll(std::span<const Attribute> attrs, std::span<const uint32_t> doubles, uint8_t* out) {
  Put(attrs.size(), out);
  size_t end = kHeaderBytes + attrs.size() * sizeof end;
  for (size_t i = 0; i < attrs.size(); ++i) {
    Put(end, Skip(out, kHeaderBytes + i * sizeof end));
    if (const float* real = std::get_if<float>(&attrs[i].value);
        real != nullptr && std::ranges::count(doubles, i) != 0) {
      end += Put(double{*real}, Skip(out, end));
      continue;
    }
    end += std::visit([&](const auto& value) { return Put(value, Skip(out, end)); }, attrs[i].value);
  }
  return end;
}

}  // namespace

size_t AttributeBufferSize(std::span<const Attribute> attrs, std::span<const uint32_t> doubles) {
  return PutAll(attrs, doubles, nullptr);
}

void WriteAttributeBuffer(std::span<const Attribute> attrs, uint8_t* out, std::span<const uint32_t> doubles) {
  PutAll(attrs, doubles, out);
}

}  // namespace tilecheck

size_t gert::RuntimeAttrs::GetAttrNum() const { return placeholder_; }

const void* gert::RuntimeAttrs::GetPointerByIndex(size_t index) const {
  if (index >= GetAttrNum()) return nullptr;
  const auto* start = reinterpret_cast<const uint8_t*>(this);
  return start + reinterpret_cast<const size_t*>(start + tilecheck::kHeaderBytes)[index];
}
