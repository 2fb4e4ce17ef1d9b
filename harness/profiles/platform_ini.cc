#include "harness/profiles/platform_ini.h"

#include <fmt/format.h>
#include <ini.h>

#include <mutex>

#include "harness/model/error.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"

namespace tilecheck {
namespace {

struct IniReading {
  PlatformProfile profile;
  std::string first_conflict;
};

int AddFigure(void* user, const char* typed_section, const char* typed_key, const char* text) {
  auto& reading = *static_cast<IniReading*>(user);
  auto [section, key] = UsualSpelling(std::string(Trim(typed_section)), typed_key);
  std::string value = text;
  // An intrinsic stands as `7=Intrinsic_vmax|float16,float32` and is looked up by its name.
  if (const size_t bar = value.find('|'); section.ends_with("intrinsicDtypeMap") && bar != std::string::npos) {
    key = value.substr(0, bar);
    value.erase(0, bar + 1);
  }
  // CANN's own files repeat some lines.
  const bool agrees = reading.profile.sections[section].emplace(key, value).first->second == value;
  if (!agrees && reading.first_conflict.empty())
    reading.first_conflict = fmt::format("duplicate key \"{}\" in [{}], with another value", key, section);
  return 1;
}

// inih ends a line only at LF.
std::string WithLineFeeds(std::string text) {
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
  }
  return text;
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
  if (text.find('\0') != std::string::npos) throw InputError(source + ": is not UTF-8 text; save it as UTF-8");
  IniReading reading;
  if (const int line = ini_parse_string(WithLineFeeds(text).c_str(), AddFigure, &reading); line != 0) {
    throw InputError(fmt::format("{}: line {}: expected [section] or key=value", source, line));
  }
  if (!reading.first_conflict.empty()) throw InputError(source + ": " + reading.first_conflict);
  return std::move(reading.profile);
}

}  // namespace tilecheck
