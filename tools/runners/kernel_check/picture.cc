#include "tools/runners/kernel_check/picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "fakers/device/machine/calls.h"
#include "harness/files/json.h"
#include "harness/model/kernel_work.h"

namespace tilecheck {
namespace {

using device::Span;

constexpr double kPageWidth = 1000;
constexpr double kLeft = 70;
constexpr double kPanelWidth = 900;
constexpr double kLineHeight = 17;
constexpr double kMostPanelHeight = 144;
constexpr double kMostRowHeight = 14;
constexpr size_t kCharactersPerLine = 150;
// A list may hold hundreds of tensors. Those with a fault are drawn whatever their place.
constexpr size_t kMostPanels = 16;

constexpr const char* kReadColour = "#3b7dc4";
constexpr const char* kWriteColour = "#e39b26";
constexpr const char* kFaultColour = "#d1242f";
constexpr const char* kEmptyColour = "#eef0f2";
constexpr const char* kBufferColours[] = {"#7fb685", "#b5d6b2"};

// Maps the bytes of `shown` to the width of a panel.
struct ByteScale {
  Span shown;

  double X(int64_t byte) const {
    const int64_t clamped = std::clamp(byte, shown.begin, shown.end);
    return kLeft + kPanelWidth * static_cast<double>(clamped - shown.begin) /
                       static_cast<double>(std::max<int64_t>(shown.Size(), 1));
  }

  // What strays far outside is cut off, so that the memory itself keeps a third of the width at least.
  static ByteScale Around(Span memory, const std::vector<const device::Fault*>& faults) {
    ByteScale scale{memory};
    const int64_t margin = std::max<int64_t>(memory.Size(), 256);
    for (const device::Fault* fault : faults) {
      scale.shown.begin = std::clamp(fault->span->begin, memory.begin - margin, scale.shown.begin);
      scale.shown.end = std::clamp(fault->span->end, scale.shown.end, memory.end + margin);
    }
    return scale;
  }
};

class Painter {
 public:
  explicit Painter(pugi::xml_node svg) : svg_(svg) {}

  double Height() const { return y_; }

  void DrawPlan(const PicturedPlan& plan) {
    y_ += kLineHeight / 2;
    Paragraph(plan.title).append_attribute("font-weight") = "bold";
    const std::optional<KernelRun>& run = plan.outcome.kernel;
    if (run && !run->reason.empty()) Paragraph(fmt::format("Kernel {}: {}", ToString(run->status), run->reason));
    if (!run || !run->Started()) return;
    Paragraph(
        fmt::format("Key {} on {} core(s), one row for each. Reads are blue, writes are orange and faults are red.",
                    plan.outcome.plan.tiling_key, run->cores.size()));
    SortCores(*run);
    size_t panels = 0;
    size_t left_out = 0;
    for (uint32_t region = 0; region < plan.trace.regions.size(); ++region) {
      const device::RegionRole role = plan.trace.regions[region].role;
      const bool has_fault = !FaultsIn(plan.trace, region).empty();
      const bool used = std::ranges::count(plan.trace.accesses, region, &device::TracedAccess::region) != 0;
      if (role == device::RegionRole::kParameters || (role == device::RegionRole::kWorkspace && !used)) continue;
      if (++panels > kMostPanels && !has_fault) {
        ++left_out;
      } else {
        DrawRegion(plan.trace, region);
      }
    }
    if (left_out != 0) Paragraph(fmt::format("{} more tensors are not drawn.", left_out));
    if (std::ranges::count(run->cores, false, &CoreWork::is_cube) != 0) {
      Paragraph(fmt::format("UB: {} of {} bytes are allocated", run->ub_peak_bytes, run->ub_bytes));
      DrawMemory(plan.trace, device::Space::kUb, run->ub_bytes);
    }
    for (size_t index = 0; index < run->cube_memories.size(); ++index) {
      const MemoryUse& use = run->cube_memories[index];
      if (use.peak_bytes == 0 && FaultsIn(plan.trace, std::nullopt, device::CubeSpaceAt(index)).empty()) continue;
      Paragraph(fmt::format("{}: {} of {} bytes are written", use.name, use.peak_bytes, use.bytes));
      DrawMemory(plan.trace, device::CubeSpaceAt(index), use.bytes);
    }
    DrawMultiplyWork(*run);
    for (const Finding& finding : plan.outcome.findings) {
      if (!IsKernelKind(finding.kind)) continue;
      Paragraph(fmt::format("{} {} at {}: {}", ToString(finding.severity), ToString(finding.kind),
                            std::filesystem::path(finding.location).filename().string(), finding.message))
          .append_attribute("fill") = kFaultColour;
    }
    y_ += kLineHeight;
  }

 private:
  // Those with a span in this region, or in `memory` if there is none.
  static std::vector<const device::Fault*> FaultsIn(const KernelTrace& trace, std::optional<uint32_t> region,
                                                    device::Space memory = device::Space::kUb) {
    std::vector<const device::Fault*> faults;
    for (const device::Fault& fault : trace.faults) {
      if (fault.span && fault.region == region && fault.memory == memory) faults.push_back(&fault);
    }
    return faults;
  }

  static pugi::xml_node Text(pugi::xml_node parent, double x, double y, const std::string& words) {
    pugi::xml_node text = parent.append_child("text");
    text.append_attribute("x").set_value(x, 6);
    text.append_attribute("y").set_value(y, 8);
    text.text() = words.c_str();
    return text;
  }

  // SVG does not wrap text, so it is broken here, at spaces.
  pugi::xml_node Paragraph(std::string_view words) {
    pugi::xml_node group = svg_.append_child("g");
    while (!words.empty()) {
      const size_t cut = words.size() <= kCharactersPerLine ? words.size() : words.find(' ', kCharactersPerLine - 20);
      std::string line(words.substr(0, cut));
      std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
      Text(group, 10, y_ += kLineHeight, line);
      words.remove_prefix(std::min(line.size() + 1, words.size()));
    }
    return group;
  }

  pugi::xml_node Box(const ByteScale& scale, Span span, double top, double height, const char* fill,
                     const std::string& tooltip) {
    pugi::xml_node box = svg_.append_child("rect");
    box.append_attribute("x").set_value(scale.X(span.begin), 6);
    box.append_attribute("y").set_value(top, 8);
    box.append_attribute("width").set_value(std::max(scale.X(span.end) - scale.X(span.begin), 1.0), 6);
    box.append_attribute("height").set_value(height, 6);
    box.append_attribute("fill") = fill;
    box.append_child("title").text() = fmt::format("{}: bytes {} to {}", tooltip, span.begin, span.end).c_str();
    return box;
  }

  void MarkFaults(const ByteScale& scale, const std::vector<const device::Fault*>& faults, double height) {
    for (const device::Fault* fault : faults) {
      pugi::xml_node mark = Box(scale, *fault->span, y_ - 2, height + 4, kFaultColour, ToString(fault->kind));
      mark.append_attribute("class") = "fault";
      mark.append_attribute("fill-opacity") = "0.3";
      mark.append_attribute("stroke") = kFaultColour;
      mark.append_attribute("stroke-width") = 2;
    }
  }

  // The cube cores get the upper rows.
  void SortCores(const KernelRun& run) {
    const auto cubes = static_cast<size_t>(std::ranges::count(run.cores, true, &CoreWork::is_cube));
    rows_.clear();
    row_names_.clear();
    for (size_t cube = 0, vector = 0; const CoreWork& core : run.cores)
      rows_.push_back(core.is_cube ? cube++ : cubes + vector++);
    for (size_t row = 0; row < run.cores.size(); ++row) {
      row_names_.push_back(row < cubes ? fmt::format("cube {}", row)
                                       : fmt::format("{} {}", cubes == 0 ? "core" : "vector", row - cubes));
    }
  }

  void DrawRegion(const KernelTrace& trace, uint32_t index) {
    const size_t cores = rows_.size();
    const device::Region& region = trace.regions[index];
    Span memory{0, static_cast<int64_t>(region.bytes)};
    std::vector<device::TracedAccess> accesses;
    std::ranges::copy_if(trace.accesses, std::back_inserter(accesses),
                         [&](const device::TracedAccess& access) { return access.region == index; });
    // Of the workspace, the system's part would fill the panel.
    const auto system_bytes = static_cast<int64_t>(region.system_bytes);
    if (region.role == device::RegionRole::kWorkspace && memory.end >= system_bytes &&
        std::ranges::all_of(accesses, [&](const auto& access) { return access.span.begin >= system_bytes; })) {
      memory.begin = system_bytes;
    }
    Paragraph(fmt::format("{}: bytes {} to {}", region.name, memory.begin, memory.end));
    y_ += 6;
    const std::vector<const device::Fault*> faults = FaultsIn(trace, index);
    const ByteScale scale = ByteScale::Around(memory, faults);
    const double row = std::min(kMostRowHeight, kMostPanelHeight / static_cast<double>(cores));
    const double height = row * static_cast<double>(cores);
    Box(scale, memory, y_, height, kEmptyColour, region.name);
    // Accesses that fall on the same points of the picture are drawn once.
    std::set<std::tuple<int, int, int, bool>> drawn;
    for (const auto& [_, core, is_write, span] : accesses) {
      const double top = y_ + row * static_cast<double>(rows_[core]);
      if (!drawn.emplace(scale.X(span.begin), scale.X(span.end), top, is_write).second) continue;
      // A write leaves the upper part of its row to a read of the same bytes.
      const bool shares_row = is_write && !accesses.front().is_write;
      Box(scale, span, shares_row ? top + row / 2 : top, shares_row ? row / 2 : row,
          is_write ? kWriteColour : kReadColour,
          fmt::format("{} {}", row_names_[rows_[core]], is_write ? "writes" : "reads"));
    }
    MarkFaults(scale, faults, height);
    Text(svg_, 10, y_ + 11, row_names_.front());
    if (height >= 2 * kMostRowHeight) Text(svg_, 10, y_ + height - 2, row_names_.back());
    y_ += height + 6;
  }

  void DrawMemory(const KernelTrace& trace, device::Space space, uint64_t bytes) {
    constexpr double kHeight = 26;
    constexpr double kCharacterWidth = 7;
    y_ += 6;
    const Span memory{0, static_cast<int64_t>(bytes)};
    const std::vector<const device::Fault*> faults = FaultsIn(trace, std::nullopt, space);
    const ByteScale scale = ByteScale::Around(memory, faults);
    Box(scale, memory, y_, kHeight, kEmptyColour, NameOf(space));
    for (size_t i = 0; i < trace.buffers.size(); ++i) {
      const auto& [name, span, lies_in] = trace.buffers[i];
      if (lies_in != space) continue;
      Box(scale, span, y_, kHeight, kBufferColours[i % 2],
          !name.empty()                 ? name
          : space == device::Space::kUb ? "a buffer"
                                        : "written");
      if (scale.X(span.end) - scale.X(span.begin) > kCharacterWidth * static_cast<double>(name.size() + 1)) {
        Text(svg_, scale.X(span.begin) + 4, y_ + 17, name);
      }
    }
    MarkFaults(scale, faults, kHeight);
    y_ += kHeight + 6;
  }

  // A bar for each cube core, as long as its share of the busiest core's work.
  void DrawMultiplyWork(const KernelRun& run) {
    const CoreWork total = TotalWork(run);
    if (total.multiply_adds == 0) return;
    Paragraph(DescribeMultiplyWork(run) + ". One bar for each cube core, with its padding in the lighter green.");
    y_ += 6;
    const auto cubes = static_cast<double>(std::ranges::count(run.cores, true, &CoreWork::is_cube));
    const double row = std::min(kMostRowHeight, kMostPanelHeight / cubes);
    const uint64_t most = std::ranges::max(run.cores, {}, &CoreWork::padded_multiply_adds).padded_multiply_adds;
    const ByteScale scale{{0, static_cast<int64_t>(most)}};
    for (size_t core = 0; core < run.cores.size(); ++core) {
      const CoreWork& work = run.cores[core];
      if (!work.is_cube) continue;
      const std::string tooltip = fmt::format("{}: {} multiply-adds, and {} with padding", row_names_[rows_[core]],
                                              work.multiply_adds, work.padded_multiply_adds);
      for (const bool is_padded : {true, false}) {
        const Span bar{0, static_cast<int64_t>(is_padded ? work.padded_multiply_adds : work.multiply_adds)};
        Box(scale, bar, y_, row * 0.8, kBufferColours[is_padded ? 1 : 0], "").child("title").text() = tooltip.c_str();
      }
      y_ += row;
    }
  }

  pugi::xml_node svg_;
  std::vector<size_t> rows_;  // Of each core of the plan that is being drawn.
  std::vector<std::string> row_names_;
  double y_ = 0;
};

}  // namespace

std::string DrawPlans(const std::vector<PicturedPlan>& plans) {
  pugi::xml_document document;
  pugi::xml_node svg = document.append_child("svg");
  svg.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
  svg.append_attribute("font-family") = "sans-serif";
  svg.append_attribute("font-size") = 12;
  pugi::xml_node background = svg.append_child("rect");
  background.append_attribute("width") = "100%";
  background.append_attribute("height") = "100%";
  background.append_attribute("fill") = "white";
  Painter painter(svg);
  for (const PicturedPlan& plan : plans) painter.DrawPlan(plan);
  svg.append_attribute("width") = kPageWidth;
  svg.append_attribute("height") = static_cast<int>(painter.Height() + kLineHeight);
  std::ostringstream text;
  document.save(text, " ");
  return ValidUtf8(text.str());
}

}  // namespace tilecheck
