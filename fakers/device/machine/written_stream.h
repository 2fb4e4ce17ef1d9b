// For the listeners' tests: a launch whose cores run a function that writes the stream by hand.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <source_location>

#include "fakers/device/machine/addresses.h"
#include "fakers/device/machine/machine.h"

namespace tilecheck::device {

/// The regions of every such launch. x and y have `kBytes` each, and so has the workspace, which has no system's part.
enum TestRegion : uint32_t { kX, kY, kWorkspace };

/// One core. Its elements are floats, its sizes are bytes, and the site of a call is its line in the test.
class StreamWriter {
 public:
  using Line = std::source_location;

  StreamWriter(Core& core, uint32_t index, uint64_t& line) : core(core), index(index), line_(line) {}

  uint32_t Allocate(uint64_t address, uint64_t bytes, bool is_scratch = true) {
    return core.Allocate(address, bytes, is_scratch);
  }
  void In(uint64_t local, TestRegion from, uint64_t offset, uint64_t bytes, Line line = Line::current()) {
    Transfer(false, local, from, offset, bytes, line);
  }
  void Out(TestRegion to, uint64_t offset, uint64_t local, uint64_t bytes, Line line = Line::current()) {
    Transfer(true, local, to, offset, bytes, line);
  }
  /// A call with a count. Its sources are at `from`.
  void Compute(VectorOperation operation, uint64_t to, std::vector<uint64_t> from, uint64_t bytes,
               Line line = Line::current()) {
    VectorCall call{.operation = operation, .counts_elements = true, .count = bytes / 4, .to = Floats(to)};
    for (size_t i = 0; i < from.size(); ++i) call.from[i] = Floats(from[i]);
    Execute(call, line);
  }
  void Map(uint64_t to, std::vector<uint64_t> from, uint64_t bytes, Line line = Line::current()) {
    Compute(VectorOperation::kMap, to, std::move(from), bytes, line);
  }
  void Fill(uint64_t to, uint64_t value, uint64_t bytes, Line line = Line::current()) {
    Execute({VectorOperation::kFill, true, 1, bytes / 4, value, Floats(to)}, line);
  }
  void Execute(const VectorCall& call, Line line = Line::current()) {
    At(line).vector.Execute(call);
    Pause();
  }
  void Flag(Pipe from, Pipe to) {
    core.stream.order.SetEvent(from, to, 0);
    core.stream.order.WaitEvent(from, to, 0);
  }
  void SyncAll(Line line = Line::current()) {
    At(line).SetFlag(FlagScope::kCoresOfOneKind, 0);
    core.WaitFlag(FlagScope::kCoresOfOneKind, 0, Pipe::kScalar);
  }
  Core& At(Line line = Line::current()) {
    line_ = line.line();
    core.stream.journal.Charge();
    return core;
  }

  static VectorOperand Floats(uint64_t address) { return {.address = address, .element_bits = 32}; }

  Core& core;
  const uint32_t index;
  /// Unless a test is about the order of the pipes, all wait after each instruction.
  bool waits_after_each = true;

 private:
  void Transfer(bool to_global, uint64_t local, TestRegion region, uint64_t offset, uint64_t bytes, Line line) {
    const uint64_t padded = (bytes + kBlockBytes - 1) / kBlockBytes * kBlockBytes;
    At(line).copies.Transfer(
        {to_global, true, false, kNoBuffer, AddressOf(region) + offset, local, bytes, padded, 0, 0, {}});
    Pause();
  }
  void Pause() {
    if (waits_after_each) core.PipeBarrier(Pipe::kAll);
  }

  uint64_t& line_;
};

class WrittenStream : Program {
 public:
  static constexpr uint64_t kBytes = 1024;
  using Writing = std::function<void(StreamWriter&)>;

  /// No region need be written, until a test says so.
  explicit WrittenStream(uint32_t cores = 1)
      : launch{.regions = {{.name = "x", .role = RegionRole::kInput, .bytes = kBytes, .element_bits = 32},
                           {.name = "y", .role = RegionRole::kOutput, .bytes = kBytes, .element_bits = 32},
                           {.name = "the workspace", .role = RegionRole::kWorkspace, .bytes = kBytes}},
               .block_dim = cores,
               .chip_blocks = 8,
               .ub_bytes = 192 << 10,
               .cube_bytes = {512 << 10, 64 << 10, 64 << 10, 128 << 10, 1 << 10, 2 << 10},
               .npu_arch = 2201,
               .budget = 10'000'000} {}

  LaunchResult Result(Writing writing) {
    static Fibres fibres;
    writing_ = std::move(writing);
    return RunOnDevice(launch, *this, fibres);
  }

  /// Each as "kind: message", with "warning " before it if it is one. Inputs need not be read whole.
  std::vector<std::string> Faults(Writing writing) {
    std::vector<std::string> lines;
    for (const Fault& fault : Result(std::move(writing)).faults) {
      if (fault.kind == FindingKind::kKernelUnread) continue;
      lines.push_back((fault.severity == Severity::kWarning ? "warning " : "") + ToString(fault.kind) + ": " +
                      fault.message);
    }
    return lines;
  }

  Launch launch;

 private:
  size_t Capture(std::array<uint64_t, 16>& addresses) const override {
    addresses[0] = line_;
    return 1;
  }
  void Run(Core& core, uint32_t index) override {
    StreamWriter writer(core, index, line_);
    writing_(writer);
  }

  Writing writing_;
  uint64_t line_ = 0;
};

/// Matches the result of WrittenStream::Faults if it is one fault, which starts with `kind` and holds `text`.
inline auto IsOneFault(const std::string& kind, const std::string& text) {
  return testing::ElementsAre(testing::AllOf(testing::StartsWith(kind), testing::HasSubstr(text)));
}

}  // namespace tilecheck::device
