// Element types and formats as the text that CANN prints, and back.
#pragma once

#include <string>

#include "fakers/host/graph/ascend_string.h"
#include "fakers/host/graph/types.h"

namespace ge {

class TypeUtils {
 public:
  static std::string DataTypeToSerialString(DataType data_type);
  static std::string FormatToSerialString(Format format);
  static AscendString DataTypeToAscendString(const DataType& data_type);
  static AscendString FormatToAscendString(const Format& format);

  /// Unknown text gives DT_UNDEFINED or FORMAT_RESERVED.
  static DataType SerialStringToDataType(const std::string& text);
  static Format SerialStringToFormat(const std::string& text);
  static DataType AscendStringToDataType(const AscendString& text);
  static Format AscendStringToFormat(const AscendString& text);

  /// Knows only the five formats that a framework's `data_format` attribute may name.
  static Format DataFormatToFormat(const std::string& text);
  static Format DataFormatToFormat(const AscendString& text);

  /// As GetSizeByDataType, except that a string counts as its 16-byte head.
  static bool GetDataTypeLength(DataType data_type, uint32_t& length);
};

}  // namespace ge
