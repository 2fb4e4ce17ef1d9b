#include "fakers/host/torch/schema.h"

#include "harness/model/names.h"

namespace tilecheck::direct {
namespace {

SchemaParameter ParameterIn(std::string_view text) {
  const size_t equals = text.find('=');
  const std::string_view declared = Trim(text.substr(0, equals));
  SchemaParameter parameter{.name = std::string(declared.substr(declared.find_last_of(" \t?!)]") + 1)),
                            .is_mutable = declared.find('!') != std::string_view::npos};
  if (equals != std::string_view::npos) parameter.default_text = Trim(text.substr(equals + 1));
  return parameter;
}

}  // namespace

std::vector<SchemaParameter> ParametersOfSchema(std::string_view schema) {
  std::vector<SchemaParameter> parameters;
  int depth = 0;
  char quote = 0;
  for (size_t i = schema.find('('), start = i + 1; i < schema.size(); ++i) {
    const char c = schema[i];
    if (c == '"' || c == '\'') quote = quote == 0 ? c : quote == c ? '\0' : quote;
    if (quote != 0) continue;
    depth += static_cast<int>(c == '(' || c == '[') - static_cast<int>(c == ')' || c == ']');
    if (depth > 1 || (depth == 1 && c != ',')) continue;
    // A lone star only says that the parameters after it are passed by name.
    if (const std::string_view text = Trim(schema.substr(start, i - start)); !text.empty() && text != "*")
      parameters.push_back(ParameterIn(text));
    if (depth <= 0) break;
    start = i + 1;
  }
  return parameters;
}

}  // namespace tilecheck::direct
