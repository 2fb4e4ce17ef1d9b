#include "tools/import/profiler_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "harness/model/binary_codec.h"
#include "harness/model/error.h"
#include "harness/model/names.h"
#include "tools/import/csv_records.h"
#include "tools/import/draft.h"

namespace tilecheck {
namespace {

// No cell of the profiler's holds a line break, so a record of more lines than this has lost a quote.
constexpr size_t kMaxLinesPerRecord = 8;
// A table that is damaged throughout must not fill memory with remarks.
constexpr size_t kMaxRowsLeftOutNamed = 1000;

using ColumnNames = std::initializer_list<std::string_view>;

std::optional<size_t> FindColumnNamed(const CsvRecord& header, ColumnNames names) {
  const auto key = [](std::string_view name) {
    std::string folded = FoldName(name);
    std::erase(folded, ' ');
    return folded;
  };
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(header.cells, key(name), key);
    if (found != header.cells.end()) return found - header.cells.begin();
  }
  return std::nullopt;
}

bool IsProfilerHeader(const CsvRecord& record) {
  return FindColumnNamed(record, {"Input Data Types", "Accelerator Core", "Task Type", "Task ID"}).has_value();
}

// The columns that describe the inputs, or the outputs.
struct TensorColumns {
  std::string side;
  std::optional<size_t> shapes;
  std::optional<size_t> dtypes;
  std::optional<size_t> formats;

  TensorColumns(const CsvRecord& header, const std::string& of)
      : side(of),
        shapes(FindColumnNamed(header, {of + " Shapes"})),
        dtypes(FindColumnNamed(header, {of + " Data Types"})),
        formats(FindColumnNamed(header, {of + " Formats"})) {}
};

// Without the second pair of quotes that the profiler puts around shapes.
std::string_view CellAt(const CsvRecord& row, std::optional<size_t> column) {
  std::string_view text = column && *column < row.cells.size() ? std::string_view(row.cells[*column]) : "";
  while (text.size() >= 2 && text.front() == '"' && text.back() == '"') text = Trim(text.substr(1, text.size() - 2));
  return text;
}

// Unlike Split, this keeps empty pieces: they are scalars and absent tensors.
std::vector<std::string_view> PiecesOf(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t start = 0; !text.empty() && start <= text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    pieces.push_back(Trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return pieces;
}

std::optional<int64_t> WholeNumberIn(std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  // A spreadsheet or pandas may have written 48 as 48.0.
  const std::string_view rest(end, text.data() + text.size());
  const bool is_whole = rest.empty() || (rest[0] == '.' && rest.find_first_not_of('0', 1) == std::string_view::npos);
  return error == std::errc() && is_whole ? std::optional(number) : std::nullopt;
}

Dims ShapeIn(std::string_view text) {
  Dims shape;
  for (const std::string_view piece : PiecesOf(text, ',')) {
    const std::optional<int64_t> dim = piece.find('.') == std::string_view::npos ? WholeNumberIn(piece) : std::nullopt;
    if (!dim) throw InputError(fmt::format("\"{}\" is no shape such as 16,4096", text));
    shape.push_back(*dim);
  }
  return shape;
}

std::vector<DraftSlot> SlotsIn(const CsvRecord& row, const TensorColumns& columns, std::vector<std::string>& notes) {
  const std::vector<std::string_view> shapes = PiecesOf(CellAt(row, columns.shapes), ';');
  std::vector<std::string_view> dtypes = PiecesOf(CellAt(row, columns.dtypes), ';');
  const std::vector<std::string_view> formats = PiecesOf(CellAt(row, columns.formats), ';');
  if (!dtypes.empty() && dtypes.back().empty()) dtypes.pop_back();
  for (size_t i = dtypes.size(); i < shapes.size(); ++i) {
    if (!shapes[i].empty()) {
      throw InputError(
          fmt::format("{0} Shapes has {1} tensors, but {0} Data Types has {2}", columns.side, i + 1, dtypes.size()));
    }
  }
  std::vector<DraftSlot> slots(dtypes.size());
  for (size_t i = 0; i < slots.size(); ++i) {
    if (FoldName(dtypes[i]).ends_with("undefined")) continue;
    Tensor& tensor = slots[i].tensors.emplace_back();
    if (i < shapes.size()) tensor.shape = Within(columns.side + " Shapes", [&] { return ShapeIn(shapes[i]); });
    tensor.dtype = Within(columns.side + " Data Types", [&] { return ParseDataType(dtypes[i]); });
    if (i >= formats.size() || formats[i].empty() || Lowercase(formats[i]) == "null") continue;
    tensor.format = Within(columns.side + " Formats", [&] { return ParseFormat(formats[i]); });
    if (!IsPlainFormat(tensor.format)) {
      notes.push_back(
          fmt::format("the table gives no origin shape for a tensor in {}; add \"origin_shape\" if tiling reads it",
                      ToString(tensor.format)));
    }
  }
  return slots;
}

// Only a launch on the AI cores is tiled. The same operator may also run on the AI CPU or on another unit, for inputs
// that its kernel does not take.
bool RunsWithoutTiling(std::string_view unit) {
  constexpr std::string_view kAiCores[] = {"aicore", "aivectorcore", "vectorcore", "aic", "aiv", "mixaic", "mixaiv"};
  std::string name = FoldName(unit);
  std::erase(name, ' ');
  return !name.empty() && name != "n/a" && std::ranges::count(kAiCores, name) == 0;
}

// Such as "bfloat16_16x4096", after the first input.
std::string NameOfCall(const std::vector<DraftSlot>& inputs) {
  const auto first = std::ranges::find_if(inputs, [](const DraftSlot& slot) { return !slot.tensors.empty(); });
  if (first == inputs.end()) return "call";
  const Tensor& tensor = first->tensors[0];
  return ToString(tensor.dtype) + "_" +
         (tensor.shape.empty() ? "scalar" : fmt::format("{}", fmt::join(tensor.shape, "x")));
}

class LaunchReader {
 public:
  LaunchReader(const CsvRecord& header, const OpSignature& signature)
      : signature_(signature),
        header_(header),
        type_(FindColumnNamed(header, {"OP Type", "Type"})),
        unit_(FindColumnNamed(header, {"Accelerator Core", "Task Type"})),
        block_dim_(FindColumnNamed(header, {"Block Dim", "Block Num"})),
        inputs_(header, "Input"),
        outputs_(header, "Output") {
    const char* missing = !type_            ? "Type"
                          : !inputs_.shapes ? "Input Shapes"
                          : !inputs_.dtypes ? "Input Data Types"
                                            : nullptr;
    if (missing != nullptr) {
      throw InputError(
          fmt::format("line {}: the header has no column \"{}\"; profile at level 1 or higher, with shapes recorded",
                      header.line, missing));
    }
    imported_.unit = "line";
    imported_.launches.emplace();
  }

  void Read(const CsvRecord& row) {
    // Tables that were pasted together repeat the header.
    if (row.cells == header_.cells) return;
    if (row.last_line > row.line && row.cells.size() != header_.cells.size()) {
      return LeaveOut(row, fmt::format("a quote is not closed, so the row runs on to line {}", row.last_line));
    }
    if (*type_ < row.cells.size() && FoldName(row.cells[*type_]) != folded_type_) {
      ++imported_.launches->of_other_operators;
      return;
    }
    const size_t needed = 1 + std::max({*type_, *inputs_.shapes, *inputs_.dtypes, outputs_.dtypes.value_or(0)});
    const auto is_filled = [](const std::string& cell) { return !cell.empty(); };
    if (row.cells.size() < needed ||
        (row.cells.size() > header_.cells.size() &&
         std::any_of(row.cells.begin() + std::ssize(header_.cells), row.cells.end(), is_filled))) {
      return LeaveOut(row, fmt::format("has {} cells, but the header has {}", row.cells.size(), header_.cells.size()));
    }
    if (RunsWithoutTiling(CellAt(row, unit_))) {
      ++imported_.launches->without_tiling[std::string(CellAt(row, unit_))];
      return;
    }
    ++imported_.launches->of_this_operator;
    const auto [call, is_new] = case_of_call_.try_emplace(KeyOfCall(row));
    if (is_new) call->second = AddCase(row);
    const std::optional<int64_t> block_dim = WholeNumberIn(CellAt(row, block_dim_));
    if (call->second && block_dim > 0) imported_.launches->block_dims[*call->second].insert(*block_dim);
  }

  Imported Finish() {
    if (rows_left_out_ > kMaxRowsLeftOutNamed) {
      imported_.skipped.back().text +=
          fmt::format(" (and {} later rows are left out too)", rows_left_out_ - kMaxRowsLeftOutNamed);
    }
    if (imported_.cases.empty() && imported_.skipped.empty()) {
      if (const auto& elsewhere = imported_.launches->without_tiling; !elsewhere.empty()) {
        throw InputError(fmt::format("{} ran only on {}, where its tiling function is not called", signature_.type,
                                     elsewhere.begin()->first));
      }
      throw InputError(fmt::format("none of its {} launches has the type {}", imported_.launches->of_other_operators,
                                   signature_.type));
    }
    return std::move(imported_);
  }

 private:
  std::string KeyOfCall(const CsvRecord& row) const {
    std::string key;
    for (const TensorColumns* columns : {&inputs_, &outputs_}) {
      for (const auto& column : {columns->shapes, columns->dtypes, columns->formats})
        key.append(CellAt(row, column)).push_back('\n');
    }
    return key;
  }

  void LeaveOut(const CsvRecord& row, std::string reason) {
    if (++rows_left_out_ <= kMaxRowsLeftOutNamed)
      imported_.skipped.push_back({row.line, signature_.type, std::move(reason)});
  }

  // Returns the index of the row's case, unless the row is left out.
  std::optional<size_t> AddCase(const CsvRecord& row) {
    try {
      if (CellAt(row, inputs_.shapes) == "N/A" || CellAt(row, inputs_.dtypes) == "N/A") {
        throw InputError("the profiler recorded no shapes for this launch");
      }
      Draft draft{.is_recorded = true};
      draft.inputs = SlotsIn(row, inputs_, draft.notes);
      if (outputs_.shapes && CellAt(row, outputs_.dtypes) != "N/A") draft.outputs = SlotsIn(row, outputs_, draft.notes);
      draft.name = NameOfCall(draft.inputs);
      AddDraft(std::move(draft), row.line, signature_, imported_);
    } catch (const InputError& error) {
      LeaveOut(row, error.what());
      return std::nullopt;
    }
    // Rows may spell one call in two ways, as with and without an absent input at the end.
    Case unnamed = imported_.cases.back();
    unnamed.name.clear();
    const auto [known, is_new] = case_of_text_.try_emplace(Encode(unnamed), imported_.cases.size() - 1);
    if (is_new) {
      imported_.launches->block_dims.emplace_back();
    } else {
      imported_.cases.pop_back();
      while (!imported_.notes.empty() && imported_.notes.back().position == row.line) imported_.notes.pop_back();
    }
    return known->second;
  }

  const OpSignature& signature_;
  const std::string folded_type_ = FoldName(signature_.type);
  CsvRecord header_;
  std::optional<size_t> type_;
  std::optional<size_t> unit_;
  std::optional<size_t> block_dim_;
  TensorColumns inputs_;
  TensorColumns outputs_;
  std::unordered_map<std::string, std::optional<size_t>> case_of_call_;
  std::unordered_map<std::string, size_t> case_of_text_;
  size_t rows_left_out_ = 0;
  Imported imported_;
};

}  // namespace

std::optional<char> ProfilerTableDelimiter(std::string_view start) {
  for (const char delimiter : {',', ';', '\t'}) {
    if (std::ranges::any_of(ParseCsv(start, delimiter), IsProfilerHeader)) return delimiter;
  }
  return std::nullopt;
}

Imported ImportProfilerTable(std::istream& table, char delimiter, const OpSignature& signature) {
  std::optional<LaunchReader> launches;
  CsvReader reader(delimiter, [&](const CsvRecord& record) {
    if (launches) return launches->Read(record);
    if (IsProfilerHeader(record)) launches.emplace(record, signature);
  });
  for (std::string line; std::getline(table, line);) {
    reader.Read(line += '\n');
    if (reader.LinesRead() > reader.StartOfOpenRecord() + kMaxLinesPerRecord) {
      throw InputError(fmt::format("line {}: a quote is not closed", reader.StartOfOpenRecord()));
    }
  }
  reader.Finish();
  if (!launches) throw InputError("no row is the header of a profiler table");
  return launches->Finish();
}

}  // namespace tilecheck
