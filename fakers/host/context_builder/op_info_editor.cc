// OpInfoEditor of context_builders.h.
#include "fakers/host/context_builder/built_context.h"
#include "fakers/host/context_builder/context_builders.h"
#include "fakers/host/platform/earlier_toolkit.h"

namespace gert {

OpInfoEditor::OpInfoEditor(ContextBuilderImpl& recipe) : recipe_(recipe) {
  recipe.inputs.holds_only_shapes = recipe.outputs.holds_only_shapes = true;
  tilecheck::TellArchitectureByChipName();
}

OpInfoEditor& OpInfoEditor::OpType(const ge::AscendString& type) {
  recipe_.type = type.GetString();
  return *this;
}

OpInfoEditor& OpInfoEditor::OpName(const ge::AscendString& name) {
  recipe_.name = name.GetString();
  return *this;
}

OpInfoEditor& OpInfoEditor::IONum(size_t inputs, size_t outputs) {
  if (!recipe_.inputs.counts.empty() || !recipe_.outputs.counts.empty()) return *this;
  return IOInstanceNum(std::vector<uint32_t>(inputs, 1), std::vector<uint32_t>(outputs, 1));
}

OpInfoEditor& OpInfoEditor::IOInstanceNum(const std::vector<uint32_t>& inputs, const std::vector<uint32_t>& outputs) {
  recipe_.inputs.SetCounts(inputs);
  recipe_.outputs.SetCounts(outputs);
  return *this;
}

OpInfoEditor& OpInfoEditor::SetInputTd(size_t index, ge::DataType dtype, ge::Format origin, ge::Format storage,
                                       const ExpandDimsType& expand_dims) {
  recipe_.inputs.Describe(index, dtype, {origin, storage, expand_dims});
  return *this;
}

OpInfoEditor& OpInfoEditor::SetOutputTd(size_t index, ge::DataType dtype, ge::Format origin, ge::Format storage,
                                        const ExpandDimsType& expand_dims) {
  recipe_.outputs.Describe(index, dtype, {origin, storage, expand_dims});
  return *this;
}

template <class Value>
OpInfoEditor& OpInfoEditor::Attr(const ge::AscendString& /*name*/, const Value& value) {
  if constexpr (std::is_same_v<Value, ge::AscendString>) {
    recipe_.attrs.push_back({"", std::string(value.GetString())});
  } else if constexpr (std::is_same_v<Value, std::vector<ge::AscendString>>) {
    std::vector<std::string> texts;
    texts.reserve(value.size());
    for (const ge::AscendString& text : value) texts.emplace_back(text.GetString());
    recipe_.attrs.push_back({"", std::move(texts)});
  } else {
    recipe_.attrs.push_back({"", value});
  }
  return *this;
}

template OpInfoEditor& OpInfoEditor::Attr(const ge::AscendString&, const bool&);
template OpInfoEditor& OpInfoEditor::Attr(const ge::AscendString&, const int64_t&);
template OpInfoEditor& OpInfoEditor::Attr(const ge::AscendString&, const float&);
template OpInfoEditor& OpInfoEditor::Attr(const ge::AscendString&, const ge::AscendString&);
template OpInfoEditor& OpInfoEditor::Attr(const ge::AscendString&, const std::vector<bool>&);
template OpInfoEditor& OpInfoEditor::Attr(const ge::AscendString&, const std::vector<int64_t>&);
template OpInfoEditor& OpInfoEditor::Attr(const ge::AscendString&, const std::vector<float>&);
template OpInfoEditor& OpInfoEditor::Attr(const ge::AscendString&, const std::vector<ge::AscendString>&);
template OpInfoEditor& OpInfoEditor::Attr(const ge::AscendString&, const std::vector<std::vector<int64_t>>&);

}  // namespace gert
