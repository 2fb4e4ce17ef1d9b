#include "fakers/device/machine/written_stream.h"

namespace tilecheck::device {
namespace {

using testing::IsEmpty;
using enum Pipe;

std::vector<std::string> FaultsWithoutWaits(const WrittenStream::Writing& writing) {
  return WrittenStream().Faults([&](StreamWriter& core) {
    core.waits_after_each = false;
    writing(core);
  });
}

TEST(PipeOrder, EachMissingFlagOfALoopIsNamed) {
  const auto without = [](int missing) {
    return FaultsWithoutWaits([&](StreamWriter& core) {
      for (uint64_t tile = 0; tile < 2; ++tile) {
        core.In(0, kX, tile * 256, 256);
        if (missing != 0) core.Flag(kMte2, kVector);
        core.Map(1024, {0}, 256);
        if (missing != 1) core.Flag(kVector, kMte2);
        if (missing != 2) core.Flag(kVector, kMte3);
        core.Out(kY, tile * 256, 1024, 256);
        if (missing != 3) core.Flag(kMte3, kVector);
      }
    });
  };
  EXPECT_THAT(without(-1), IsEmpty());
  EXPECT_THAT(without(0), IsOneFault("kernel-race", "no MTE2_V flag"));
  EXPECT_THAT(without(1), IsOneFault("kernel-race", "no V_MTE2 flag"));
  EXPECT_THAT(without(2), IsOneFault("kernel-race", "no V_MTE3 flag"));
  EXPECT_THAT(without(3),
              IsOneFault("kernel-race", "V writes bytes 1024 to 1280 of the UB while MTE3 may still be reading"));
}

TEST(PipeOrder, ARaceHasBothLines) {
  uint64_t line = 0;
  const LaunchResult result = WrittenStream().Result([&](StreamWriter& core) {
    core.waits_after_each = false;
    line = __LINE__;
    core.In(0, kX, 0, 1024);
    core.Out(kY, 0, 0, 1024);
  });
  EXPECT_EQ(result.faults.at(0).other_stack, Stack{line + 1});
  EXPECT_EQ(result.faults.at(0).stack, Stack{line + 2});
}

TEST(PipeOrder, OrderIsHandedOnThroughAThirdPipeALockAndAScalarRead) {
  const auto copying_with = [](const WrittenStream::Writing& wait) {
    return FaultsWithoutWaits([&](StreamWriter& core) {
      core.In(0, kX, 0, 256);
      wait(core);
      core.Out(kY, 0, 0, 256);
    });
  };
  EXPECT_THAT(copying_with([](StreamWriter& core) {
                core.Flag(kMte2, kVector);
                core.Flag(kVector, kMte3);
              }),
              IsEmpty());
  EXPECT_THAT(copying_with([](StreamWriter& core) {
                core.Flag(kVector, kMte3);
                core.Flag(kMte2, kVector);
              }),
              IsOneFault("kernel-race", "MTE2_MTE3"));
  for (const uint32_t lock : {3U, 4U}) {
    EXPECT_EQ(copying_with([&](StreamWriter& core) {
                core.At().stream.order.ReleaseLock(kMte2, 3);
                core.At().stream.order.TakeLock(kMte3, lock, /*waits=*/true);
              }).empty(),
              lock == 3);
  }
  EXPECT_THAT(copying_with([](StreamWriter& core) { core.At().scalar.Load(8, 4, ValueUse::kData, 0); }), IsEmpty());
}

TEST(PipeOrder, FillingABufferAgainRacesOnlyWithAnotherValue) {
  const auto refilling = [](uint64_t value) {
    return FaultsWithoutWaits([&](StreamWriter& core) {
      core.Fill(0, 1, 256);
      core.Flag(kVector, kMte3);
      core.Out(kY, 0, 0, 256);
      core.Fill(0, value, 256);
    });
  };
  EXPECT_THAT(refilling(1), IsEmpty());
  EXPECT_THAT(refilling(2), IsOneFault("kernel-race", "MTE3_V"));
}

TEST(PipeOrder, ReadingBackTheWorkspaceTooEarlyIsAFaultIfTheBytesAreUsed) {
  const auto reading_back = [](bool waits, uint64_t stored) {
    return FaultsWithoutWaits([&](StreamWriter& core) {
      core.At().copies.FillGlobal(AddressOf(kWorkspace), 64, 0, 0);
      core.At().PipeBarrier(kAll);
      core.At().copies.FillGlobal(AddressOf(kWorkspace) + 64, 64, 0, 0);
      if (waits) core.Flag(kMte3, kMte2);
      core.In(0, kWorkspace, 0, 128);
      core.Flag(kMte2, kMte3);
      core.Out(kY, 0, 0, stored);
    });
  };
  EXPECT_THAT(reading_back(true, 128), IsEmpty());
  EXPECT_THAT(reading_back(false, 64), IsEmpty());
  EXPECT_THAT(reading_back(false, 128), IsOneFault("kernel-race", "bytes 64 to 128 of the workspace"));
}

TEST(PipeOrder, AnEventHasOneOfEightIdsAndIsSetAndAwaitedInTurn) {
  const auto events = [](int32_t id, int sets, int waits) {
    return FaultsWithoutWaits([&](StreamWriter& core) {
      for (int i = 0; i < sets; ++i) core.At().stream.order.SetEvent(kMte2, kVector, id);
      for (int i = 0; i < waits; ++i) core.At().stream.order.WaitEvent(kMte2, kVector, id);
    });
  };
  EXPECT_THAT(events(7, 1, 1), IsEmpty());
  EXPECT_THAT(events(8, 1, 1), IsOneFault("kernel-alignment", "uses 8 as the id of an event"));
  EXPECT_THAT(events(0, 2, 2), IsOneFault("kernel-deadlock", "again before anything has waited"));
  EXPECT_THAT(events(0, 1, 2), IsOneFault("kernel-deadlock", "more often than it sets it"));
}

}  // namespace
}  // namespace tilecheck::device
