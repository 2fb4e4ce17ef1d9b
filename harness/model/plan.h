// The launch plan that a tiling function produces.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/model/tensor.h"

namespace tilecheck {

/// Where one named field lies in the tiling data. Bytes that no field covers are padding.
struct FieldLayout {
  std::string name{};  ///< A path such as "split.tail" or "rows[2].length".
  DataType type = DataType::kUint8;
  uint64_t offset = 0;
  uint64_t count = 1;
  bool is_array = false;
  uint8_t bit_offset = 0;  ///< For a bit-field, its position within the byte at `offset`.
  uint8_t bit_size = 0;    ///< 0 unless it is a bit-field.

  uint64_t ByteSize() const;
  TILECHECK_FIELDS(name, type, offset, count, is_array, bit_offset, bit_size)
};

struct Field {
  std::string name;
  DataType type;
  bool is_array;
  std::vector<Number> values;
};

/// The initial values are those of CANN's graph runtime.
struct Plan {
  uint64_t tiling_key = 0;
  uint32_t block_dim = 0;
  std::vector<uint64_t> workspaces{};
  uint32_t schedule_mode = 0;
  bool atomic = true;
  int32_t cond = -1;
  uint32_t local_memory_bytes = 0;
  uint32_t aicpu_block_dim = 0;
  std::array<uint32_t, 3> simt_block_dim{};
  std::array<uint32_t, 3> simt_grid_dim{};
  Bytes data{};
  uint64_t data_size = 0;  ///< What the operator claimed. It exceeds `data.size()` only if it exceeds the capacity.
  std::vector<FieldLayout> layout{};
  /// For an operator that launches its kernels itself: its DirectLaunches (direct_launch.h), encoded.
  std::string direct_launches{};

  TILECHECK_FIELDS(tiling_key, block_dim, workspaces, schedule_mode, atomic, cond, local_memory_bytes, aicpu_block_dim,
                   simt_block_dim, simt_grid_dim, data, data_size, layout, direct_launches)
};

/// One field, or nothing if the data ends before it.
std::optional<Field> DecodeField(const Bytes& data, const FieldLayout& layout);

/// The tiling data by field, in layout order.
std::vector<Field> DecodeFields(const Plan& plan);

/// One value that differs between two plans.
struct Difference {
  std::string field;  ///< "block_dim", "workspaces[0]" or "fields.tail".
  std::string before;
  std::string after;

  bool InTilingData() const { return field.starts_with("fields."); }

  TILECHECK_FIELDS(field, before, after)
};

/// Every output that differs. Padding is ignored.
std::vector<Difference> Compare(const Plan& before, const Plan& after);

/// The shortest text that reads back as the same value of `type`.
std::string ToString(Number value, DataType type);

}  // namespace tilecheck
