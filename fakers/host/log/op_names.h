// The text that operators put into their log lines.
#pragma once

#include <string>
#include <vector>

#include "fakers/host/context/shape.h"
#include "fakers/host/graph/types.h"

namespace Ops::Base {

std::string ToString(ge::DataType type);
std::string ToString(ge::Format format);
std::string ToString(const gert::Shape& shape);
std::string ToString(const std::vector<const gert::Shape*>& shapes);

uint64_t GetTid();

inline const char* GetSafeStr(const char* text) { return text; }
inline const char* GetSafeStr(const std::string& text) { return text.c_str(); }

inline const char* GetOpInfo(const char* name) { return name != nullptr ? name : "nil"; }
inline const std::string& GetOpInfo(const std::string& name) { return name; }

/// "type:name" of the node.
template <class Context>
auto GetOpInfo(Context* context) -> decltype(context->GetNodeType(), std::string()) {
  if (context == nullptr) return "nil:nil";
  return std::string(GetOpInfo(context->GetNodeType())) + ":" + GetOpInfo(context->GetNodeName());
}

}  // namespace Ops::Base
