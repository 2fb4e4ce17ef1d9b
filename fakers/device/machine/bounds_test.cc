#include "fakers/device/machine/written_stream.h"

namespace tilecheck::device {
namespace {

using testing::IsEmpty;

TEST(Bounds, AnAllocationHasPaddingOnThe910BAndNoneOnThe950) {
  WrittenStream stream;
  const auto reading = [&](uint64_t bytes) {
    return stream.Faults([&](StreamWriter& core) { core.In(0, kX, 0, bytes); });
  };
  EXPECT_THAT(reading(1056), IsEmpty());
  EXPECT_THAT(reading(1088), IsOneFault("kernel-bounds", "reads bytes 0 to 1088 of x"));
  stream.launch.npu_arch = 3510;
  EXPECT_THAT(reading(1024), IsEmpty());
  EXPECT_THAT(reading(1056), IsOneFault("kernel-bounds", "reads bytes 0 to 1056 of x"));
}

TEST(Bounds, AWriteIntoTheNextScratchBufferIsJudgedByWhatItDestroys) {
  const auto overrun_and_then = [](const WrittenStream::Writing& rest) {
    return WrittenStream().Faults([&](StreamWriter& core) {
      core.Allocate(0, 256);
      core.Allocate(256, 256);
      core.Fill(0, 1, 512);
      rest(core);
    });
  };
  EXPECT_THAT(overrun_and_then([](StreamWriter& core) { core.Out(kY, 0, 0, 512); }), IsEmpty());
  EXPECT_THAT(overrun_and_then([](StreamWriter& core) { core.Fill(256, 2, 256); }),
              IsOneFault("warning kernel-bounds", "writes bytes 0 to 512 of the UB"));
  EXPECT_THAT(overrun_and_then([](StreamWriter& core) { core.Out(kY, 0, 256, 32); }),
              IsOneFault("kernel-bounds", "Bytes 256 to 288 then have two uses"));
  EXPECT_THAT(overrun_and_then([](StreamWriter& core) {
                core.Fill(256, 2, 32);
                core.Out(kY, 0, 0, 512);
              }),
              IsOneFault("kernel-bounds", "Bytes 256 to 288 then have two uses"));
}

TEST(Bounds, AWriteIntoTheBufferOfAQueueIsAlwaysAFault) {
  EXPECT_THAT(WrittenStream().Faults([](StreamWriter& core) {
    core.Allocate(0, 256);
    core.Allocate(256, 256, /*is_scratch=*/false);
    core.Fill(0, 1, 260);
  }),
              IsOneFault("kernel-bounds", "its buffer of 256 bytes"));
}

TEST(Bounds, TheThreeHundredthBufferIsCheckedLikeTheFirst) {
  EXPECT_THAT(WrittenStream().Faults([](StreamWriter& core) {
    for (uint64_t buffer = 0; buffer < 301; ++buffer) core.Allocate(buffer * 32, 32, /*is_scratch=*/false);
    core.Fill(299 * 32, 1, 64);
  }),
              IsOneFault("kernel-bounds", "goes from 9568 to 9600"));
}

TEST(Bounds, AnInstructionMayNotOverwriteWhatItHasYetToRead) {
  const auto moving = [](uint64_t to, uint64_t from, uint64_t bytes_used) {
    return WrittenStream().Faults([&](StreamWriter& core) {
      core.In(from, kX, 0, 1024);
      core.Map(to, {from}, 1024);
      core.Out(kY, 0, to, bytes_used);
    });
  };
  EXPECT_THAT(moving(0, 0, 1024), IsEmpty());
  EXPECT_THAT(moving(0, 256, 1024), IsEmpty());
  EXPECT_THAT(moving(512, 0, 512), IsEmpty());
  EXPECT_THAT(moving(512, 0, 544), IsOneFault("kernel-alignment", "overwrites its own source"));
}

TEST(Bounds, ANegativeCountIsShownAsOne) {
  EXPECT_THAT(WrittenStream().Faults([](StreamWriter& core) {
    core.Execute({.counts_elements = true, .count = static_cast<uint32_t>(-3), .to = StreamWriter::Floats(0)});
  }),
              IsOneFault("kernel-alignment", "gives -3 as the number of elements"));
}

TEST(Bounds, ThreadsBesideBuffersNeedALocalMemorySize) {
  WrittenStream stream;
  stream.launch.npu_arch = 3510;
  const auto mixing = [](StreamWriter& core) {
    core.Allocate(0, 256);
    core.Fill(0, 1, 256);
    core.At().scalar.RunThreads(32);
  };
  EXPECT_THAT(stream.Faults(mixing), IsOneFault("kernel-capacity", "no local memory size"));
  stream.launch.local_memory_bytes = 256;
  EXPECT_THAT(stream.Faults(mixing), IsEmpty());
  stream.launch.local_memory_bytes = 224;
  EXPECT_THAT(stream.Faults(mixing), IsOneFault("kernel-capacity", "32 more than the 224"));
}

TEST(Bounds, TheLocalMemorySizeBindsOnlyACoreThatRunsThreads) {
  const auto writing_past_it = [](uint64_t threads) {
    WrittenStream stream;
    stream.launch.npu_arch = 3510;
    stream.launch.local_memory_bytes = 1024;
    return stream.Faults([&](StreamWriter& core) {
      core.Fill(1024, 1, 256);
      core.At().scalar.RunThreads(threads);
    });
  };
  EXPECT_THAT(writing_past_it(0), IsEmpty());
  EXPECT_THAT(writing_past_it(32), IsOneFault("kernel-bounds", "leaves only 1024 bytes beside the cache"));
}

TEST(Bounds, ARegisterMayBeLoadedUpToTheEndOfTheWholeUb) {
  WrittenStream stream;
  stream.launch.npu_arch = 3510;
  stream.launch.ub_bytes = 248 << 10;
  const auto loading = [&](uint64_t address) {
    return stream.Faults([&](StreamWriter& core) { core.At().registers.Load(address, {256, 32, true}, 1); });
  };
  EXPECT_THAT(loading((256 << 10) - 256), IsEmpty());
  EXPECT_THAT(loading((256 << 10) - 224), IsOneFault("kernel-bounds", "which ends at 262144"));
}

}  // namespace
}  // namespace tilecheck::device
