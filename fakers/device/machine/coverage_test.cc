#include "fakers/device/machine/written_stream.h"

namespace tilecheck::device {
namespace {

using testing::IsEmpty;

TEST(Coverage, AnOutputWrittenInPartAndOneNotWrittenAtAllAreDifferentKinds) {
  WrittenStream stream(2);
  stream.launch.regions[kY].must_be_written = true;
  const auto writing = [&](uint64_t bytes) {
    return stream.Faults([&](StreamWriter& core) {
      core.In(0, kX, core.index * 512, 512);
      core.Out(kY, core.index * 512, 0, bytes);
    });
  };
  EXPECT_THAT(writing(512), IsEmpty());
  EXPECT_THAT(writing(508), IsOneFault("kernel-unwritten", "bytes 508 to 512 of y (elements 127 to 128)"));
  EXPECT_THAT(writing(0), IsOneFault("kernel-unwritten", "any of the 1024 bytes of y"));
  stream.launch.regions[kX].role = RegionRole::kOutput;
  EXPECT_THAT(stream.Faults([](StreamWriter& core) { core.At().copies.FillGlobal(AddressOf(kX), 1024, 0, 0); }),
              IsOneFault("kernel-untouched", "any of the 1024 bytes of y"));
}

TEST(Coverage, AnInputThatIsComputedOnMustBeReadWhole) {
  WrittenStream stream;
  const auto reading = [&](uint64_t bytes, bool sums) {
    return stream
        .Result([&](StreamWriter& core) {
          core.In(0, kX, 0, bytes);
          if (sums) core.Compute(VectorOperation::kReduceAll, 0, {0}, bytes);
          core.Out(kY, 0, 0, 4);
        })
        .faults;
  };
  EXPECT_THAT(reading(1024, true), IsEmpty());
  EXPECT_THAT(reading(992, false), IsEmpty());
  const std::vector<Fault> faults = reading(992, true);
  ASSERT_EQ(faults.size(), 1U);
  EXPECT_EQ(faults[0].kind, FindingKind::kKernelUnread);
  EXPECT_EQ(faults[0].rule, "x");
}

TEST(Coverage, AnUpdateInPlaceMustReachEveryElement) {
  WrittenStream stream;
  stream.launch.regions[kX].in_place = true;
  const auto updating = [&](uint64_t bytes) {
    return stream.Faults([&](StreamWriter& core) {
      core.In(0, kX, 0, 1024);
      core.Out(kX, 0, 0, bytes);
    });
  };
  EXPECT_THAT(updating(1024), IsEmpty());
  EXPECT_THAT(updating(1012), IsOneFault("kernel-unwritten", "bytes 1012 to 1024 of x"));
}

TEST(Coverage, AnOutputMayStandForAnInputThatIsUpdated) {
  WrittenStream stream;
  stream.launch.regions[kY].must_be_written = true;
  const auto updating = [](StreamWriter& core) { core.At().copies.FillGlobal(AddressOf(kX), 1024, 0, 0); };
  EXPECT_THAT(stream.Faults(updating), IsEmpty());
  stream.launch.regions[kY].bytes = 512;
  EXPECT_THAT(stream.Faults(updating), IsOneFault("kernel-unwritten", "y"));
}

TEST(Progress, ALoopThatComesToNoNewBytesIsAHangAndALongOneIsNot) {
  WrittenStream stream;
  stream.launch.regions[kX].bytes = uint64_t{1} << 40;
  stream.launch.budget = 2 * Progress::kMostRepeats;
  const auto stepping_by = [&](uint64_t step) {
    return stream.Result([&](StreamWriter& core) {
      core.waits_after_each = false;
      for (uint64_t at = 0;; at += step) core.In(0, kX, at, step);
    });
  };
  EXPECT_EQ(stepping_by(0).faults.at(0).kind, FindingKind::kKernelHang);
  const LaunchResult long_one = stepping_by(32);
  EXPECT_THAT(long_one.faults, IsEmpty());
  EXPECT_TRUE(long_one.out_of_budget);
}

}  // namespace
}  // namespace tilecheck::device
