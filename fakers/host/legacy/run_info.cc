#include "fakers/host/legacy/run_info.h"

namespace optiling {

ByteBuffer& ByteBufferPut(ByteBuffer& buffer, const uint8_t* bytes, size_t size) {
  buffer.write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(size));
  return buffer;
}

size_t ByteBufferGetAll(ByteBuffer& buffer, char* out, size_t capacity) {
  return static_cast<size_t>(buffer.rdbuf()->sgetn(out, static_cast<std::streamsize>(capacity)));
}

namespace utils {

OpRunInfo::OpRunInfo() = default;
OpRunInfo::~OpRunInfo() = default;

OpRunInfo::OpRunInfo(uint32_t block_dim, bool clear_atomic, uint64_t tiling_key)
    : scalars_{.tiling_key = tiling_key, .block_dim = block_dim, .clear_atomic = clear_atomic, .cond = -1} {}

OpRunInfo::OpRunInfo(const OpRunInfo& other) { *this = other; }

OpRunInfo& OpRunInfo::operator=(const OpRunInfo& other) {
  if (this == &other) return *this;
  scalars_ = other.scalars_;
  workspaces_ = other.workspaces_;
  data_.str("");
  InternelSetTiling(other.data_);
  return *this;
}

void OpRunInfo::AddWorkspace(int64_t bytes) { workspaces_.push_back(bytes); }

void OpRunInfo::SetWorkspaces(const std::vector<int64_t>& sizes) { workspaces_ = sizes; }

ge::graphStatus OpRunInfo::GetWorkspace(size_t index, int64_t& bytes) const {
  if (index >= workspaces_.size()) return ge::GRAPH_FAILED;
  bytes = workspaces_[index];
  return ge::GRAPH_SUCCESS;
}

void OpRunInfo::AddTilingData(const char* bytes, size_t size) {
  data_.write(bytes, static_cast<std::streamsize>(size));
}

// Despite its name, CANN's appends.
void OpRunInfo::InternelSetTiling(const ByteBuffer& data) { data_ << data.str(); }

void* OpRunInfo::GetAddrBase(uint64_t& capacity) const {
  capacity = 0;
  return nullptr;
}

void OpRunInfo::SetAddrBaseOffset(uint64_t) { tilecheck::probe::Unsupported("OpRunInfo::SetAddrBaseOffset"); }
void OpRunInfo::ResetAddrBase(void*, uint64_t) { tilecheck::probe::Unsupported("OpRunInfo::ResetAddrBase"); }

}  // namespace utils
}  // namespace optiling
