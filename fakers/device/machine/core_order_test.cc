#include "fakers/device/machine/written_stream.h"

namespace tilecheck::device {
namespace {

using testing::IsEmpty;

TEST(CoreOrder, TwoCoresMayWriteTheSameBytesOnlyFromTheSameOrigin) {
  // Core 1 writes from byte 384 on, into the share of core 0.
  const auto reading_from = [](uint64_t offset) {
    return WrittenStream(2).Faults([&](StreamWriter& core) {
      core.In(0, kX, core.index == 0 ? 0 : offset, 512);
      core.Fill(1024, 5, 512);
      core.Map(2048, {0, 1024}, 512);
      core.Out(kY, core.index == 0 ? 0 : 384, 2048, 512);
    });
  };
  EXPECT_THAT(reading_from(384), IsEmpty());
  EXPECT_THAT(reading_from(388), IsOneFault("kernel-overlap", "cores 0 and 1 both write bytes 384 to 512 of y"));
}

TEST(CoreOrder, FourBytesOfJunkOverTheNextCoresResultsAreAFault) {
  EXPECT_THAT(WrittenStream(2).Faults([](StreamWriter& core) {
    core.In(0, kX, core.index * 60, 60);
    core.Out(kY, core.index * 60, 0, core.index == 0 ? 64 : 60);
  }),
              IsOneFault("kernel-overlap", "There core 0 has no results"));
}

TEST(CoreOrder, EveryCoreMayStoreTheWholeSumButNotItsOwnPart) {
  const auto summing = [](uint64_t step) {
    return WrittenStream(4).Faults([&](StreamWriter& core) {
      core.In(0, kX, core.index * step, 256);
      core.Compute(VectorOperation::kReduceAll, 1024, {0}, 256);
      core.Out(kY, 0, 1024, 4);
    });
  };
  EXPECT_THAT(summing(0), IsEmpty());
  EXPECT_THAT(summing(256), IsOneFault("kernel-overlap", "different bytes of the inputs"));
}

TEST(CoreOrder, ACoreWithoutAShareMustNotDoThoseOfTheOthers) {
  const auto last_core_copies = [](uint64_t from, uint64_t bytes) {
    return WrittenStream(3).Faults([&](StreamWriter& core) {
      const bool is_last = core.index == 2;
      core.In(0, kX, is_last ? from : core.index * 256, is_last ? bytes : 256);
      core.Out(kY, is_last ? from : core.index * 256, 0, is_last ? bytes : 256);
    });
  };
  EXPECT_THAT(last_core_copies(500, 256), IsEmpty());
  EXPECT_THAT(last_core_copies(0, 512), IsOneFault("kernel-overlap", "does all the work of cores 0 and 1 once more"));
}

TEST(CoreOrder, ASortOfBytesThatAnotherCoreMayBeWritingIsARace) {
  const auto sorting = [](bool waits) {
    return WrittenStream(2).Faults([&](StreamWriter& core) {
      core.In(0, kX, 0, 128);
      if (core.index == 0) core.Out(kWorkspace, 0, 0, 128);
      if (waits) core.SyncAll();
      if (core.index == 0) return;
      core.In(0, kWorkspace, 0, 128);
      const LocalRows values{0, 128};
      const LocalRows sorted{512, 256};
      core.At().vector.Rearrange(&sorted, &values);
    });
  };
  EXPECT_THAT(sorting(true), IsEmpty());
  EXPECT_THAT(sorting(false), IsOneFault("kernel-race", "of the workspace"));
}

TEST(Progress, ALoopHangsIfItMovesTheSameBytesButNotIfItOnlyComputes) {
  const auto looping = [](bool copies) {
    return WrittenStream().Faults([&](StreamWriter& core) {
      for (uint64_t turn = 0; turn < 2 * Progress::kMostRepeats; ++turn)
        copies ? core.In(0, kX, 0, 64) : core.Map(0, {0}, 64);
    });
  };
  EXPECT_THAT(looping(false), IsEmpty());
  EXPECT_THAT(looping(true), IsOneFault("kernel-hang", "repeats the same instructions"));
}

TEST(CoreOrder, EveryCoreMayClearTheWorkspaceAndReadIt) {
  const auto filling = [](uint64_t step) {
    return WrittenStream(3).Faults([&](StreamWriter& core) {
      core.At().copies.FillGlobal(AddressOf(kWorkspace), 512, core.index * step, 0);
      core.At().PipeBarrier(Pipe::kAll);
      core.In(0, kWorkspace, 0, 64);
      core.Out(kY, core.index * 64, 0, 64);
    });
  };
  EXPECT_THAT(filling(0), IsEmpty());
  EXPECT_THAT(filling(1), IsOneFault("kernel-overlap", "of the workspace"));
}

TEST(CoreOrder, ReadingAnotherCoresPartNeedsABarrierOrASignal) {
  const auto passing_on = [](const WrittenStream::Writing& wait) {
    return WrittenStream(3).Faults([&](StreamWriter& core) {
      core.In(0, kX, core.index * 64, 64);
      core.Out(kWorkspace, core.index * 64, 0, 64);
      wait(core);
      core.In(0, kWorkspace, (core.index + 1) % 3 * 64, 64);
      core.Out(kY, core.index * 64, 0, 64);
    });
  };
  const auto hearing_from = [](uint32_t distance) {
    return [distance](StreamWriter& core) {
      core.At().Post(AddressOf(kWorkspace) + 512, core.index, 0);
      core.At().AwaitPost(AddressOf(kWorkspace) + 512, (core.index + distance) % 3, 0);
    };
  };
  EXPECT_THAT(passing_on([](StreamWriter& core) { core.SyncAll(); }), IsEmpty());
  EXPECT_THAT(passing_on(hearing_from(1)), IsEmpty());
  EXPECT_THAT(passing_on(hearing_from(2)), IsOneFault("kernel-race", "core 2 reads bytes 0 to 64 of the workspace"));
  EXPECT_THAT(passing_on([](StreamWriter&) {}), IsOneFault("kernel-race", "no SyncAll"));
}

TEST(CoreOrder, AnUpdateInPlaceMayReadIntoTheNextShareIfItStoresNoneOfThat) {
  EXPECT_THAT(WrittenStream(2).Faults([](StreamWriter& core) {
    core.In(0, kX, core.index * 60, 64);
    core.Map(0, {0}, 64);
    core.Out(kX, core.index * 60, 0, 60);
  }),
              IsEmpty());
}

TEST(CoreOrder, CoresMayNotStoreScalarsInOneCacheLine) {
  const auto storing = [](uint64_t step) {
    return WrittenStream(2).Faults([&](StreamWriter& core) {
      core.At().scalar.Store(AddressOf(kY) + core.index * step, 4, ValueOrigin::kComputed, 0, 1);
    });
  };
  EXPECT_THAT(storing(64), IsEmpty());
  EXPECT_THAT(storing(0), IsEmpty());
  EXPECT_THAT(storing(60), IsOneFault("kernel-race", "one cache line"));
}

TEST(CoreOrder, ABarrierNeedsEveryCoreAndRoomForAllAtOnce) {
  const auto meeting = [](uint32_t cores, uint32_t absent) {
    return WrittenStream(cores).Faults([&](StreamWriter& core) {
      core.SyncAll();
      if (core.index != absent) core.SyncAll();
    });
  };
  EXPECT_THAT(meeting(8, 8), IsEmpty());
  EXPECT_THAT(meeting(8, 5), IsOneFault("kernel-deadlock", "barrier number 2, but core 5 ends after reaching 1"));
  EXPECT_THAT(meeting(9, 9), IsOneFault("kernel-deadlock", "only 8 at a time"));
}

TEST(CoreOrder, ACoreThatTheModelLosesIsNoDeadlockAndEarlierFaultsStand) {
  const LaunchResult result = WrittenStream(2).Result([](StreamWriter& core) {
    if (core.index == 1) {
      core.In(0, kX, 2048, 32);
      core.At().scalar.Load(0, 4, ValueUse::kSteers, 0);
    }
    core.SyncAll();
  });
  EXPECT_EQ(result.run.status, KernelStatus::kInexact);
  ASSERT_EQ(result.faults.size(), 1U);
  EXPECT_EQ(result.faults[0].kind, FindingKind::kKernelBounds);
  EXPECT_EQ(result.faults[0].severity, Severity::kError);
}

}  // namespace
}  // namespace tilecheck::device
