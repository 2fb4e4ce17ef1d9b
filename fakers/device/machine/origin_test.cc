#include "fakers/device/machine/written_stream.h"

namespace tilecheck::device {
namespace {

using testing::IsEmpty;

TEST(Origin, JunkIsAFaultOnlyInTheLanesThatAreStored) {
  const auto storing = [](uint64_t bytes) {
    return WrittenStream().Faults([&](StreamWriter& core) {
      core.In(0, kX, 0, 64);
      core.Map(1024, {0, 0}, 256);
      core.Out(kY, 0, 1024, bytes);
    });
  };
  EXPECT_THAT(storing(64), IsEmpty());
  EXPECT_THAT(storing(68), IsOneFault("kernel-junk", "bytes 64 to 68 of y"));
}

TEST(Origin, JunkThatIsOverwrittenLaterIsHarmless) {
  EXPECT_THAT(WrittenStream().Faults([](StreamWriter& core) {
    for (uint64_t row = 0; row < 2; ++row) {
      core.In(0, kX, row * 40, 40);
      core.Out(kY, row * 40, 0, row == 0 ? 64 : 40);
    }
  }),
              IsEmpty());
}

TEST(Origin, OneLaneOfJunkSpoilsAReduction) {
  const auto summing = [](uint64_t bytes) {
    return WrittenStream().Faults([&](StreamWriter& core) {
      core.In(0, kX, 0, 60);
      core.Compute(VectorOperation::kReduceAll, 1024, {0}, bytes);
      core.Out(kY, 0, 1024, 4);
    });
  };
  EXPECT_THAT(summing(60), IsEmpty());
  EXPECT_THAT(summing(64), IsOneFault("kernel-junk", "fills up a block"));
}

TEST(Origin, ABlendIsJunkOnlyWhereBothSourcesAre) {
  const auto blending = [](uint64_t filled) {
    return WrittenStream().Faults([&](StreamWriter& core) {
      core.In(0, kX, 0, 64);
      core.Fill(512, 0, filled);
      core.Compute(VectorOperation::kBlend, 1024, {0, 512}, 256);
      core.Out(kY, 0, 1024, 256);
    });
  };
  EXPECT_THAT(blending(256), IsEmpty());
  EXPECT_THAT(blending(128), IsOneFault("kernel-junk", "bytes 128 to 256 of y"));
}

TEST(Origin, StridesAndMasksDefineExactlyTheirLanes) {
  const auto storing = [](uint64_t local) {
    return WrittenStream().Faults([&](StreamWriter& core) {
      core.At().vector.SetMask(0, 0xffff);
      core.Execute({.operation = VectorOperation::kFill, .count = 2, .to = {0, kNoBuffer, 32, 2, 16}});
      core.Out(kY, 0, local, 32);
    });
  };
  for (const uint64_t local : {0U, 64U, 512U, 576U}) EXPECT_THAT(storing(local), IsEmpty()) << local;
  for (const uint64_t local : {32U, 128U, 544U})
    EXPECT_THAT(storing(local), IsOneFault("kernel-junk", "the UB")) << local;
}

TEST(Origin, TheRestOfALongerTileIsStale) {
  const auto storing = [](uint64_t last_store) {
    return WrittenStream().Faults([&](StreamWriter& core) {
      for (uint64_t tile = 0; tile < 2; ++tile) {
        core.In(0, kX, tile * 256, tile == 0 ? 256 : 128);
        core.Map(0, {0}, 256);
        core.Out(kY, tile * 256, 0, tile == 0 ? 256 : last_store);
      }
    });
  };
  EXPECT_THAT(storing(128), IsEmpty());
  EXPECT_THAT(storing(160), IsOneFault("kernel-junk", "an earlier, longer tile"));
}

TEST(Origin, JunkIsFollowedThroughTheWorkspace) {
  const auto reading = [](uint64_t bytes) {
    return WrittenStream().Faults([&](StreamWriter& core) {
      core.Fill(0, 1, 64);
      core.Out(kWorkspace, 0, 0, 64);
      core.In(512, kWorkspace, 0, bytes);
      core.Out(kY, 0, 512, bytes);
    });
  };
  EXPECT_THAT(reading(64), IsEmpty());
  EXPECT_THAT(reading(96), IsOneFault("kernel-junk", "bytes of the workspace that nothing wrote"));
}

TEST(Origin, AnAtomicAddNeedsATargetThatWasCleared) {
  WrittenStream stream(2);
  const auto adding = [](StreamWriter& core) {
    core.In(0, kX, core.index * 64, 64);
    core.At().copies.SetAtomic(true);
    core.Out(kY, 0, 0, 64);
  };
  EXPECT_THAT(stream.Faults(adding), IsOneFault("kernel-junk", "nothing cleared"));
  const auto clearing_first = [&](bool has_barrier) {
    return stream.Faults([&](StreamWriter& core) {
      if (core.index == 0) core.At().copies.FillGlobal(AddressOf(kY), 64, 0, 0);
      if (has_barrier) core.SyncAll();
      adding(core);
    });
  };
  EXPECT_THAT(clearing_first(true), IsEmpty());
  EXPECT_THAT(clearing_first(false), IsOneFault("kernel-race", "core 1 updates bytes 0 to 64 of y"));
  stream.launch.regions[kY].cleared = true;
  EXPECT_THAT(stream.Faults(adding), IsEmpty());
}

TEST(Origin, JunkIsFollowedThroughARegister) {
  WrittenStream stream;
  stream.launch.npu_arch = 3510;
  const auto storing = [&](uint64_t bytes) {
    return stream.Faults([&](StreamWriter& core) {
      core.In(0, kX, 0, 64);
      const Lanes widened = core.At().registers.Load(0, {128, 32, true}, 1);
      core.At().registers.Store(1024, 256, {256, 32, true}, widened, 2);
      core.At().registers.Flush();
      core.Flag(Pipe::kVector, Pipe::kMte3);
      core.Out(kY, 0, 1024, bytes);
    });
  };
  EXPECT_THAT(storing(128), IsEmpty());
  EXPECT_THAT(storing(160), IsOneFault("kernel-junk", "bytes 128 to 160 of y"));
}

TEST(Origin, AnInputWithValuesSteersExactlyAndAResultDoesNot) {
  WrittenStream stream;
  const auto steering_by = [&](uint64_t local) {
    return stream.Result([&](StreamWriter& core) {
      core.In(0, kX, 0, 32);
      core.Map(32, {0}, 32);
      const auto* value = static_cast<const uint8_t*>(core.At().scalar.Load(local, 1, ValueUse::kSteers, 0));
      core.Out(kY, *value * 1024, 0, 64);
    });
  };
  EXPECT_THAT(steering_by(1).run.reason, testing::HasSubstr("contents of x"));
  stream.launch.regions[kX].contents = Bytes{0, 7};
  EXPECT_EQ(steering_by(0).run.status, KernelStatus::kRan);
  EXPECT_THAT(steering_by(1).faults.at(0).message, testing::HasSubstr("bytes 7168 to 7232 of y"));
  EXPECT_EQ(steering_by(33).run.status, KernelStatus::kInexact);
}

}  // namespace
}  // namespace tilecheck::device
