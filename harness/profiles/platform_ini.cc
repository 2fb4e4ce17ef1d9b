#include "harness/profiles/platform_ini.h"

#include <fmt/format.h>
#include <ini.h>

#include <mutex>

#include "harness/model/error.h"

namespace tilecheck {
namespace {

int AddFigure(void* user, const char* section, const char* key, const char* value) {
  auto& figures = static_cast<PlatformProfile*>(user)->sections[section];
  // An intrinsic stands as `7=Intrinsic_vmax|float16,float32` and is looked up by its name.
  const std::string_view text = value;
  const size_t bar = text.find('|');
  if (std::string_view(section).ends_with("intrinsicDtypeMap") && bar != std::string_view::npos) {
    figures.emplace(text.substr(0, bar), text.substr(bar + 1));
  } else {
    figures.emplace(key, text);
  }
  return 1;
}

}  // namespace

PlatformProfile ParsePlatformIni(const std::string& text, const std::string& source) {
  static std::once_flag configured;
  std::call_once(configured, [] {
    ini_max_line = 1 << 16;
    ini_allow_multiline = false;
    static char comment_starts[] = ";#";
    ini_inline_comment_prefixes = comment_starts;
  });
  PlatformProfile profile;
  if (const int line = ini_parse_string(text.c_str(), AddFigure, &profile); line != 0) {
    throw InputError(fmt::format("{}: line {}: expected [section] or key=value", source, line));
  }
  return profile;
}

}  // namespace tilecheck
