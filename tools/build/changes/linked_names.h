// The names by which the linker ties one C++ file to another, told from the text alone.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace tilecheck {

/// Both lists err on the long side. Namespaces are ignored, and a class stands for all its members.
struct LinkedNames {
  std::set<std::string> declared;  ///< Classes, and functions and variables that it leaves for a source to define.
  std::set<std::string> defined;   ///< What it defines for other sources, and the classes of those members.
};

LinkedNames FindLinkedNames(std::string_view source);

}  // namespace tilecheck
