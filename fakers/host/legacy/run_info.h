// Where a legacy tiling function leaves its results. Typed appends tell the probe what lies where.
#pragma once

#include <map>
#include <memory>
#include <sstream>
#include <vector>

#include "fakers/host/context/tiling_data.h"
#include "fakers/host/graph/ascend_string.h"

namespace tilecheck {

/// Stands in for the address of a stream's first byte, which moves as the stream grows. Those of two streams lie
/// megabytes apart.
inline const char* StartOf(const std::stringstream& stream) {
  return reinterpret_cast<const char*>(reinterpret_cast<uintptr_t>(&stream) << 16);
}

}  // namespace tilecheck

namespace optiling {

using ByteBuffer = std::stringstream;

ByteBuffer& ByteBufferPut(ByteBuffer& buffer, const uint8_t* bytes, size_t size);
size_t ByteBufferGetAll(ByteBuffer& buffer, char* out, size_t capacity);

template <class T>
ByteBuffer& ByteBufferPut(ByteBuffer& buffer, const T& value) {
  if (tilecheck::probe::WantsLayout()) tilecheck::probe::ValuesPlaced<T>(tilecheck::StartOf(buffer) + buffer.tellp());
  return ByteBufferPut(buffer, reinterpret_cast<const uint8_t*>(&value), sizeof value);
}

template <class T>
ByteBuffer& ByteBufferGet(ByteBuffer& buffer, T& value) {
  buffer.read(reinterpret_cast<char*>(&value), sizeof value);
  return buffer;
}

namespace utils {

class OpRunInfo {
 public:
  OpRunInfo();
  OpRunInfo(uint32_t block_dim, bool clear_atomic, uint64_t tiling_key);
  OpRunInfo(const OpRunInfo& other);
  OpRunInfo& operator=(const OpRunInfo& other);
  ~OpRunInfo();

  void SetTilingKey(uint64_t key) { scalars_.tiling_key = key; }
  void SetBlockDim(uint32_t blocks) { scalars_.block_dim = blocks; }
  void SetAicpuBlockDim(uint32_t blocks) { scalars_.aicpu_block_dim = blocks; }
  void SetClearAtomic(bool clear) { scalars_.clear_atomic = clear; }
  void SetTilingCond(int32_t cond) { scalars_.cond = cond; }
  void SetScheduleMode(uint32_t mode) { scalars_.schedule_mode = mode; }
  void SetLocalMemorySize(uint32_t bytes) { scalars_.local_memory_bytes = bytes; }
  uint64_t GetTilingKey() const { return scalars_.tiling_key; }
  uint32_t GetBlockDim() const { return scalars_.block_dim; }
  uint32_t GetAicpuBlockDim() const { return scalars_.aicpu_block_dim; }
  bool GetClearAtomic() const { return scalars_.clear_atomic; }
  int32_t GetTilingCond() const { return scalars_.cond; }
  uint32_t GetScheduleMode() const { return scalars_.schedule_mode; }
  uint32_t GetLocalMemorySize() const { return scalars_.local_memory_bytes; }

  void AddWorkspace(int64_t bytes);
  void SetWorkspaces(const std::vector<int64_t>& sizes);
  void ResetWorkspace() { SetWorkspaces({}); }
  size_t GetWorkspaceNum() const { return workspaces_.size(); }
  ge::graphStatus GetWorkspace(size_t index, int64_t& bytes) const;
  void GetAllWorkspaces(std::vector<int64_t>& sizes) const { sizes = workspaces_; }
  const std::vector<int64_t>& GetAllWorkspaces() const { return workspaces_; }

  /// Appends without padding.
  template <class T>
  void AddTilingData(const T& value) {
    ByteBufferPut(data_, value);
  }
  template <class T>
  void operator<<(const T& value) {
    AddTilingData(value);
  }
  void AddTilingData(const char* bytes, size_t size);
  void InternelSetTiling(const ByteBuffer& data);
  ByteBuffer& GetAllTilingData() { return data_; }
  const ByteBuffer& GetAllTilingData() const { return data_; }

  /// Another runtime lends the run info a buffer to write into. The graph runtime does not, so there is none here:
  /// its address is null, its size and offset are 0, and lending one is not implemented.
  void* GetAddrBase(uint64_t& capacity) const;
  uint64_t GetTilingDataSize() const { return 0; }
  void AlignOffsetWith64() {}
  void SetAddrBaseOffset(uint64_t offset);
  void ResetAddrBase(void* buffer, uint64_t capacity);

 private:
  struct Scalars {
    uint64_t tiling_key = 0;
    uint32_t block_dim = 0;
    bool clear_atomic = false;
    int32_t cond = 0;
    uint32_t aicpu_block_dim = 0;
    uint32_t schedule_mode = 0;
    uint32_t local_memory_bytes = 0;
  };

  Scalars scalars_;
  std::vector<int64_t> workspaces_;
  ByteBuffer data_;
};

}  // namespace utils

using OpRunInfoV2 = utils::OpRunInfo;

}  // namespace optiling
