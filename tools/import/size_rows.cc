#include "tools/import/size_rows.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <regex>

#include "harness/model/bind.h"
#include "harness/model/names.h"
#include "tools/import/csv_records.h"
#include "tools/import/draft.h"
#include "tools/import/loose_values.h"
#include "tools/import/python_literal.h"

namespace tilecheck {
namespace {

// The columns that are no size and no attribute.
const std::vector<std::string>& ColumnsAboutTheRow() {
  static const std::vector<std::string> kColumns = {"name", "form", "dtype", "comment"};
  return kColumns;
}

std::vector<std::string> SizesAndAttributes(const BoundContract& contract) {
  std::vector<std::string> names = NamesOf(contract.Signature().attrs);
  for (const contracts::CallForm& form : contract.Forms()) {
    for (const contracts::Size& size : form.sizes) {
      if (!size.varies && std::ranges::count(names, size.name) == 0) names.push_back(size.name);
    }
  }
  return names;
}

// Sizes such as `d` and `D` may both exist, so the letter case is ignored only where no name matches as it is.
const std::string* FindColumnName(const std::vector<std::string>& names, const std::string& cell) {
  const auto loosely = [](std::string name) {
    std::erase_if(name, [](char letter) { return letter == ' ' || letter == '-'; });
    return FoldName(name);
  };
  auto found = std::ranges::find(names, cell);
  if (found == names.end()) found = std::ranges::find(names, loosely(cell), loosely);
  return found == names.end() ? nullptr : &*found;
}

// The name of each column, or "" for one without a heading.
std::vector<std::string> ReadSizeHeader(const CsvRecord& header, std::vector<std::string> names) {
  names.insert(names.end(), ColumnsAboutTheRow().begin(), ColumnsAboutTheRow().end());
  std::vector<std::string> columns;
  for (const std::string& cell : header.cells) {
    const std::string* name = FindColumnName(names, cell);
    if (!cell.empty() && name == nullptr) {
      throw InputError(fmt::format("line {}: {}", header.line, UnknownName("size or attribute", cell, names)));
    }
    if (name != nullptr && std::ranges::count(columns, *name) != 0) {
      throw InputError(fmt::format("line {}: the column \"{}\" appears twice", header.line, cell));
    }
    columns.push_back(name == nullptr ? "" : *name);
  }
  return columns;
}

// A spreadsheet writes 4096 as 4096.0, or with a mark between its thousands. 4.096 could be either, and is refused.
int64_t ReadWholeNumber(const std::string& cell) {
  static const std::regex kGrouped(R"([-+]?[1-9]\d{0,2}([, '_]\d{3})+)");
  static const std::regex kPlain(R"(([-+]?\d{1,18})([.,]0{1,2})?)");
  std::string digits = cell;
  if (std::regex_match(cell, kGrouped))
    std::erase_if(digits, [](char mark) { return std::strchr(", '_", mark) != nullptr; });
  std::smatch parts;
  if (!std::regex_match(digits, parts, kPlain))
    throw InputError(fmt::format("expected a whole number, found \"{}\"", cell));
  return std::stoll(parts[1]);
}

// What one row says.
struct SizeRow {
  std::string name{};
  std::string form{};
  std::vector<GivenSize> sizes{};
  std::vector<Attribute> attrs{};
  std::optional<DataType> dtype{};
};

void ReadSizeCell(const std::string& column, const std::string& cell, const OpSignature& signature, SizeRow& row) {
  constexpr size_t kMaxCellLength = 4096;
  if (cell.size() > kMaxCellLength) throw InputError(fmt::format("is longer than the limit of {}", kMaxCellLength));
  if (const AttrSpec* spec = FindNamed(signature.attrs, column)) {
    const AttrType type = spec->type.value_or(AttrType::kInt);
    const Json value = type == AttrType::kString ? Json(cell)
                       : type == AttrType::kInt  ? Json(ReadWholeNumber(cell))
                       : type == AttrType::kBool ? Json(Lowercase(cell))
                                                 : ParsePythonLiteral(cell);
    row.attrs.push_back({column, LooseAttribute(value, type)});
  } else if (column == "name") {
    row.name = cell;
  } else if (column == "form") {
    row.form = cell;
  } else if (column == "dtype") {
    row.dtype = ParseDataType(cell);
  } else if (column != "comment") {
    row.sizes.push_back({column, ReadWholeNumber(cell)});
  }
}

SizeRow ReadSizeRow(const std::vector<std::string>& columns, const CsvRecord& record, const OpSignature& signature) {
  SizeRow row;
  for (size_t i = 0; i < record.cells.size(); ++i) {
    if (record.cells[i].empty()) continue;
    if (i >= columns.size()) {
      throw InputError(fmt::format("has {} cells, but the header has {}", record.cells.size(), columns.size()));
    }
    if (!columns[i].empty()) Within(columns[i], [&] { ReadSizeCell(columns[i], record.cells[i], signature, row); });
  }
  if (row.sizes.empty() && row.attrs.empty()) throw InputError("gives no size and no attribute");
  return row;
}

// The form, with the row's own choices among what is no size.
contracts::CallForm NarrowedToRow(contracts::CallForm form, const SizeRow& row, const OpSignature& signature,
                                  std::vector<GivenSize>& given) {
  for (const GivenSize& size : row.sizes) {
    if (FindNamed(form.sizes, size.name) == nullptr) throw InputError("it has no size " + size.name);
  }
  for (const Attribute& attr : row.attrs) {
    const auto* word = std::get_if<std::string>(&attr.value);
    if (FindNamed(form.sizes, attr.name) == nullptr) {
      const auto index = static_cast<size_t>(FindNamed(signature.attrs, attr.name) - signature.attrs.data());
      form.attributes[index].choices = {attr.value};
      form.attributes[index].range.reset();
      continue;
    }
    if (word != nullptr && std::ranges::count(form.words, *word) == 0) form.words.push_back(*word);
    given.push_back({attr.name, contracts::NumberOfAttribute(form, attr.value)});
  }
  if (row.dtype && !signature.inputs.empty()) {
    form.ports[0].dtypes = {*row.dtype};
    form.ports[0].dtype_line = form.lines.size();
    form.lines.push_back(
        fmt::format("the OpDef's dtypes, with {} as {}", signature.inputs[0].name, ToString(*row.dtype)));
  }
  return form;
}

Case CallOfRow(const BoundContract& contract, const contracts::CallForm& form, const SizeRow& row,
               std::vector<GivenSize>& chosen) {
  const OpSignature& signature = contract.Signature();
  std::vector<GivenSize> given = row.sizes;
  contracts::CallForm narrowed = NarrowedToRow(form, row, signature, given);
  Case call = PlainCall(signature);
  for (const Attribute& attr : row.attrs) FindNamed(call.attrs, attr.name)->value = attr.value;
  for (size_t i = 0; i < signature.inputs.size(); ++i) {
    if (signature.inputs[i].presence == Presence::kRequired && !form.ports[i].shape && !form.ports[i].elements) {
      throw InputError("the contract gives no shape for " + signature.inputs[i].name);
    }
  }
  contract.CallWithSizes(call, narrowed, given, chosen);
  call = Bind(std::move(call), signature);
  if (const ContractMatch match = contract.Match(call); match.IsOutside()) throw InputError(contract.WhyOutside(match));
  return call;
}

void AddSizeRow(const BoundContract& contract, const SizeRow& row, size_t line, Imported& imported) {
  std::vector<std::string> refusals;
  for (const contracts::CallForm& form : contract.Forms()) {
    if (!row.form.empty() && row.form != form.name) continue;
    std::vector<GivenSize> chosen;
    try {
      imported.cases.push_back(CallOfRow(contract, form, row, chosen));
    } catch (const InputError& error) {
      refusals.push_back((contract.Forms().size() == 1 ? "" : form.name + ": ") + error.what());
      continue;
    }
    const std::string name = imported.names.Take(row.name);
    imported.cases.back().name = name;
    for (const GivenSize& size : chosen) {
      imported.notes.push_back({line, name, fmt::format("the row leaves {} open, so it is {}", size.name, size.value)});
    }
    return;
  }
  throw InputError(refusals.empty() ? UnknownName("form", row.form, NamesOf(contract.Forms()))
                                    : fmt::format("{}", fmt::join(refusals, "; ")));
}

// In the order of the names, so that it does not depend on the order of the columns.
std::string NameBySizes(const SizeRow& row) {
  std::vector<std::string> parts;
  parts.reserve(row.sizes.size());
  for (const GivenSize& size : row.sizes) parts.push_back(fmt::format("{}{}", size.name, size.value));
  std::ranges::sort(parts);
  return parts.empty() ? "row" : fmt::format("{}", fmt::join(parts, "_"));
}

Imported ImportRecords(std::span<const CsvRecord> records, const BoundContract& contract) {
  const std::vector<std::string> columns = ReadSizeHeader(records.front(), SizesAndAttributes(contract));
  Imported imported{.unit = "line"};
  for (const CsvRecord& record : records.subspan(1)) {
    // Tables that were pasted together repeat the header.
    if (record.cells == records.front().cells) continue;
    SizeRow row;
    try {
      row = ReadSizeRow(columns, record, contract.Signature());
      if (row.name.empty()) row.name = NameBySizes(row);
      AddSizeRow(contract, row, record.line, imported);
    } catch (const InputError& error) {
      imported.skipped.push_back({record.line, row.name, error.what()});
    }
  }
  return imported;
}

}  // namespace

std::optional<Imported> ImportSizeRows(std::string_view text, const BoundContract& contract) {
  const std::vector<std::string> names = SizesAndAttributes(contract);
  const auto names_in = [&](const CsvRecord& record) {
    return std::ranges::count_if(record.cells, [&](const std::string& cell) { return FindColumnName(names, cell); });
  };
  // The header is the first row with the most names, under the delimiter that gives the most.
  std::vector<CsvRecord> table;
  for (const char delimiter : {',', ';', '\t'}) {
    const std::vector<CsvRecord> records = ParseCsv(text, delimiter);
    const auto header = std::ranges::max_element(records, {}, names_in);
    if (header != records.end() && names_in(*header) > (table.empty() ? 0 : names_in(table.front()))) {
      table.assign(header, records.end());
    }
  }
  return table.empty() ? std::nullopt : std::optional(ImportRecords(table, contract));
}

}  // namespace tilecheck
