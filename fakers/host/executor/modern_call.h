// Calls the TilingParse and Tiling functions that IMPL_OP_OPTILING or SetTiling registered.
#pragma once

#include <array>
#include <map>
#include <memory>

#include "fakers/host/executor/node.h"
#include "fakers/host/executor/tiling_call.h"
#include "fakers/host/executor/watcher.h"
#include "fakers/host/platform/platform_infos.h"
#include "fakers/host/registry/registrations.h"

namespace tilecheck {

class ModernCall final : public TilingCall {
 public:
  /// Borrows all but the profile.
  ModernCall(const Registration& registration, const PlatformProfile& profile, Node& node, Watcher& watcher);

  void Run(const Case& bound_case, uint64_t capacity, const RunOptions& options, Outcome& outcome) override;

 private:
  /// A compile info, with what parsing it added to the outcome. Like a runtime's, it lasts as long as the process.
  struct Parsed {
    void* info = nullptr;
    LogLevel log_level = LogLevel::kError;
    std::vector<LogLine> log{};
    std::vector<Finding> findings{};
  };

  struct DataBuffer {
    Bytes bytes;
    uint8_t fill_byte = 0;
    size_t dirty_bytes = 0;  ///< The most that a call has claimed.
  };

  /// Null if parsing failed.
  const void* Parse(const std::string& json, LogLevel log_level, Outcome& outcome);
  void FillBuffers(size_t capacity, Route route, const RunOptions& options);
  gert::TilingContext& MakeContext(const Case& bound_case, const void* compile_info);

  const Registration& registration_;
  Node& node_;
  Watcher& watcher_;
  fe::PlatFormInfos platform_;
  std::map<std::string, Parsed> parsed_;
  Bytes blank_compile_info_;

  LayoutMemo layouts_;
  ContextMemory context_;
  std::unique_ptr<uint8_t[]> tiling_data_;  ///< A gert::TilingData over one of `buffers_`.
  /// By route, since their sizes differ and a search goes back and forth between them.
  std::array<DataBuffer, static_cast<size_t>(Route::kDirect) + 1> buffers_;
  std::unique_ptr<uint8_t[]> workspaces_;  ///< A gert::ContinuousVector.
  gert::Dim3 simt_block_dim_{0};
  gert::Dim3 simt_grid_dim_{0};
};

}  // namespace tilecheck
