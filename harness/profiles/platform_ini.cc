#include "harness/profiles/platform_ini.h"

#include <fmt/format.h>

#include <boost/spirit/home/x3.hpp>

#include "harness/files/byte_order_mark.h"
#include "harness/model/error.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"

namespace tilecheck {
namespace {

/// Returns whether the figure agrees with any that the profile has under this key. CANN's own files repeat some lines.
bool AddFigure(std::string_view typed_section, std::string& key, std::string value, PlatformProfile& profile) {
  auto [section, usual_key] = UsualSpelling(std::string(typed_section), key);
  key = usual_key;
  // An intrinsic stands as `7=Intrinsic_vmax|float16,float32` and is looked up by its name.
  if (const size_t bar = value.find('|'); section.ends_with("intrinsicDtypeMap") && bar != std::string::npos) {
    key = value.substr(0, bar);
    value.erase(0, bar + 1);
  }
  return profile.sections[section].emplace(key, value).first->second == value;
}

}  // namespace

// Boost's ready-made INI reader refuses a repeated line and keeps a comment after a value, so this uses its grammars.
PlatformProfile ParsePlatformIni(const std::string& text, const std::string& source) {
  namespace x3 = boost::spirit::x3;
  if (text.find('\0') != std::string::npos) throw InputError(source + ": is not UTF-8 text; save it as UTF-8");
  PlatformProfile profile;
  std::string section;
  std::string key;
  size_t line = 1;
  const auto matched = [](auto& match) {
    return std::string(Trim({x3::_attr(match).begin(), x3::_attr(match).end()}));
  };
  const auto set_section = [&](auto& match) { section = matched(match); };
  const auto set_key = [&](auto& match) { key = matched(match); };
  const auto add_value = [&](auto& match) {
    if (!AddFigure(section, key, matched(match), profile))
      throw InputError(fmt::format("{}: duplicate key \"{}\" in [{}], with another value", source, key, section));
  };
  const auto count_line = [&](auto&) { ++line; };

  const auto blank = x3::lit(' ') | '\t';
  const auto comment_mark = x3::lit(';') | '#';
  const auto character = x3::char_ - x3::eol;
  const auto word_character = character - (blank >> comment_mark);
  const auto separator = x3::lit('=') | ':';
  const auto header = '[' >> x3::raw[*(word_character - ']')][set_section] >> ']';
  const auto figure = !x3::lit('[') >> x3::raw[*(word_character - separator)][set_key] >> separator >>
                      x3::raw[*word_character][add_value];
  const auto one_line = *blank >> (comment_mark | &(x3::eol | x3::eoi) | header | figure) >> *character;
  const std::string_view view = WithoutByteOrderMark(text);
  if (!x3::parse(view.begin(), view.end(), (one_line % x3::eol[count_line]) >> x3::eoi))
    throw InputError(fmt::format("{}: line {}: expected [section] or key=value", source, line));
  return profile;
}

}  // namespace tilecheck
