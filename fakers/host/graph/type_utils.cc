#include "fakers/host/graph/type_utils.h"

#include <charconv>
#include <string_view>

namespace ge {
namespace {

const char* SerialName(DataType type) {
  if (type == DT_BF16) return "DT_BFLOAT16";
  switch (type) {
#define TILECHECK_DATA_TYPE(cann, enumerator, name, value, bits) \
  case value: return "DT_" #cann;
#include "harness/model/data_types.def"
#undef TILECHECK_DATA_TYPE
    default: return "UNDEFINED";
  }
}

const char* EnumeratorName(int32_t format) {
  switch (format) {
#define TILECHECK_FORMAT(name, value) \
  case value: return #name;
#include "harness/model/formats.def"
#undef TILECHECK_FORMAT
    default: return nullptr;
  }
}

// Null for a format that CANN has no text for.
const char* SerialName(int32_t format) {
  if (format == FORMAT_RESERVED) return "FORMAT_RESERVED";
  if (format == FORMAT_FRACTAL_ZZ) return nullptr;
  if (format == FORMAT_FRACTAL_DECONV_SP_STRIDE8_TRANS) return "DECONV_SP_STRIDE8_TRANS";
  const bool hashtable = format >= FORMAT_HASHTABLE_LOOKUP_LOOKUPS && format <= FORMAT_HASHTABLE_LOOKUP_HITS;
  return EnumeratorName(format) + (hashtable ? std::string_view("HASHTABLE_").size() : 0);
}

}  // namespace

const char* GetFormatName(Format format) {
  const char* name =
      format >= FORMAT_RESERVED && format <= FORMAT_NULL ? nullptr : SerialName(static_cast<int32_t>(format));
  return name != nullptr ? name : "UNKNOWN";
}

std::string TypeUtils::DataTypeToSerialString(DataType data_type) { return SerialName(data_type); }

std::string TypeUtils::FormatToSerialString(Format format) {
  const char* name = SerialName(GetPrimaryFormat(format));
  if (name == nullptr) return "RESERVED";
  return HasSubFormat(format) ? name + (":" + std::to_string(GetSubFormat(format))) : name;
}

DataType TypeUtils::SerialStringToDataType(const std::string& text) {
  if (text == "DT_FLOAT32") return DT_FLOAT;
  for (int value = 0; value < DT_MAX && text != "UNDEFINED"; ++value) {
    if (text == SerialName(static_cast<DataType>(value))) return static_cast<DataType>(value);
  }
  return DT_UNDEFINED;
}

Format TypeUtils::SerialStringToFormat(const std::string& text) {
  const size_t colon = text.find(':');
  uint16_t sub = 0;
  if (colon != std::string::npos) {
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data() + colon + 1, end, sub);
    if (parsed.ec != std::errc() || parsed.ptr != end) return FORMAT_RESERVED;
  }
  for (int32_t value = 0; value < FORMAT_END; ++value) {
    const char* name = SerialName(value);
    if (name != nullptr && text.compare(0, colon, name) == 0) return static_cast<Format>(GetFormatFromSub(value, sub));
  }
  return FORMAT_RESERVED;
}

Format TypeUtils::DataFormatToFormat(const std::string& text) {
  const Format format = SerialStringToFormat(text);
  for (const Format known : {FORMAT_NCHW, FORMAT_NHWC, FORMAT_NCDHW, FORMAT_NDHWC, FORMAT_ND}) {
    if (GetPrimaryFormat(format) == known) return format;
  }
  return FORMAT_RESERVED;
}

AscendString TypeUtils::DataTypeToAscendString(const DataType& data_type) { return SerialName(data_type); }
AscendString TypeUtils::FormatToAscendString(const Format& format) { return FormatToSerialString(format).c_str(); }
DataType TypeUtils::AscendStringToDataType(const AscendString& text) {
  return SerialStringToDataType(text.GetString());
}
Format TypeUtils::AscendStringToFormat(const AscendString& text) { return SerialStringToFormat(text.GetString()); }
Format TypeUtils::DataFormatToFormat(const AscendString& text) {
  return DataFormatToFormat(std::string(text.GetString()));
}

bool TypeUtils::GetDataTypeLength(DataType data_type, uint32_t& length) {
  const bool is_string = data_type == DT_STRING || data_type == DT_STRING_REF;
  const int size = is_string ? static_cast<int>(sizeof(StringHead)) : GetSizeByDataType(data_type);
  if (size > 0) length = static_cast<uint32_t>(size);
  return size > 0;
}

}  // namespace ge
