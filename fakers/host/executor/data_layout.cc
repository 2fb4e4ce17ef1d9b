#include "fakers/host/executor/data_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "fakers/host/field_names/struct_layouts.h"

namespace tilecheck {
namespace {

constexpr size_t kWordBytes = 8;

// Bytes whose meaning is known, with offsets that count from `begin`.
struct Region {
  size_t begin;
  size_t end;
  std::vector<FieldLayout> fields;
  bool aligned = false;  // Whether padding may follow, as it does a field of a BEGIN_TILING_DATA_DEF class.
};

std::vector<Region> KnownRegions(const std::vector<Placement>& placements, uintptr_t data, size_t size) {
  std::vector<Region> regions;
  std::vector<bool> taken(size);
  for (const Placement& placed : std::views::reverse(placements)) {
    const size_t begin = placed.address - data;
    if (begin >= size) continue;
    Region region{begin, begin + std::min(placed.size, size - begin), {placed.field}, !placed.field.name.empty()};
    if (placed.marker != nullptr) {
      const auto* fields = FieldsOfMarker(placed.marker);
      if (fields == nullptr) continue;
      region.fields = *fields;
    } else if (!region.aligned) {
      region.fields[0].name = fmt::format("at_{}", begin);
    }
    const auto bytes = taken | std::views::take(region.end) | std::views::drop(begin);
    if (std::find(bytes.begin(), bytes.end(), true) != bytes.end()) continue;
    std::fill(bytes.begin(), bytes.end(), true);
    regions.push_back(std::move(region));
  }
  if (const auto* fields = regions.empty() && size > 0 ? FieldsOfSize(size) : nullptr)
    regions.push_back({0, size, *fields});
  std::ranges::sort(regions, {}, &Region::begin);
  return regions;
}

class Layout {
 public:
  /// Keeps what lies within the region: an operator may claim only the start of its struct.
  void Add(const Region& region) {
    for (FieldLayout field : region.fields) {
      field.offset += region.begin;
      if (field.offset >= region.end) continue;
      const size_t room = region.end - field.offset;
      if (field.is_array && field.ByteSize() > room) field.count = room / (field.ByteSize() / field.count);
      if (field.count > 0 && field.ByteSize() <= room) Add(std::move(field), region.begin);
    }
  }

  void AddUnknown(size_t begin, size_t end) {
    const size_t words = (end - begin) / kWordBytes;
    const size_t tail = begin + words * kWordBytes;
    if (words > 0) Add({"words", DataType::kInt64, begin, words, true}, begin);
    if (tail < end) Add({"tail", DataType::kUint8, tail, end - tail, true}, tail);
  }

  std::vector<FieldLayout> Take() { return std::move(fields_); }

 private:
  void Add(FieldLayout field, size_t region_begin) {
    if (!names_.insert(field.name).second) field.name = fmt::format("at_{}.{}", region_begin, field.name);
    fields_.push_back(std::move(field));
  }

  std::vector<FieldLayout> fields_;
  std::set<std::string> names_;
};

}  // namespace

std::vector<FieldLayout> LayOut(const std::vector<Placement>& placements, const void* data, size_t size) {
  std::vector<Region> regions = KnownRegions(placements, reinterpret_cast<uintptr_t>(data), size);
  regions.push_back({size, size, {}});
  Layout layout;
  size_t end = 0;
  bool may_pad = false;
  for (const Region& region : regions) {
    // Between nested classes, the padding that ends one adds to the padding that starts the next.
    const size_t padding = !may_pad ? 0 : region.aligned ? 2 * kWordBytes : kWordBytes;
    if (region.begin - end >= padding) layout.AddUnknown(end, region.begin);
    layout.Add(region);
    end = region.end;
    may_pad = region.aligned;
  }
  return layout.Take();
}

const std::vector<FieldLayout>& LayoutMemo::LayOut(const std::vector<Placement>& placements, const void* data,
                                                   size_t size) {
  const auto start = reinterpret_cast<uintptr_t>(data);
  const auto same = [&](const Placement& a, const Placement& b) {
    const bool both_outside = a.address - start >= size && b.address - start >= size;
    return both_outside || (a.address == b.address && a.size == b.size && a.marker == b.marker &&
                            a.field.Members() == b.field.Members());
  };
  if (data == data_ && size == size_ && std::ranges::equal(placements, placements_, same)) return layout_;
  placements_ = placements;
  data_ = data;
  size_ = size;
  return layout_ = tilecheck::LayOut(placements, data, size);
}

}  // namespace tilecheck
