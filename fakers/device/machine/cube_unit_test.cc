// The cube unit and its listeners, on a written stream.
#include "fakers/device/machine/written_stream.h"

namespace tilecheck::device {
namespace {

using testing::IsEmpty;

constexpr uint64_t kSide = 16;  // Of every matrix. One of 16-bit elements is then one fractal.

WrittenStream OneBlock(CoreMix mix) {
  WrittenStream stream;
  stream.launch.mix = mix;
  return stream;
}

void Move(StreamWriter& core, Place to, Place from, StreamWriter::Line line = StreamWriter::Line::current()) {
  const CubeRows target{to, kFractalBytes};
  core.At(line).cube.Move(&target, {from, kFractalBytes}, true);
  if (core.waits_after_each) core.At().PipeBarrier(Pipe::kAll);
}

// Brings the two halves of x into L0A and L0B.
void LoadOperands(StreamWriter& core) {
  Move(core, {Memory::kL1, 0}, {Memory::kGlobal, AddressOf(kX)});
  Move(core, {Memory::kL1, kFractalBytes}, {Memory::kGlobal, AddressOf(kX) + kFractalBytes});
  Move(core, {Memory::kL0A, 0}, {Memory::kL1, 0});
  Move(core, {Memory::kL0B, 0}, {Memory::kL1, kFractalBytes});
}

void Multiply(StreamWriter& core, uint64_t product = 0, ProductStart start = ProductStart::kZero, uint64_t m = kSide) {
  core.At().cube.Multiply({product, 0, 0, 0, 16, 16, m, kSide, kSide, start, false, false, false});
  if (core.waits_after_each) core.At().PipeBarrier(Pipe::kAll);
}

void TakeOut(StreamWriter& core, TestRegion to) {
  core.At().cube.Fixpipe(
      {{Memory::kGlobal, AddressOf(to)}, 0, 32, kSide, kSide, kSide, kSide, ResultLayout::kNd, false, false, 1});
}

TEST(CubeBounds, AProductMayEndAtTheLastByteOfL0C) {
  const auto at = [](uint64_t product) {
    return OneBlock({1, 0}).Faults([&](StreamWriter& core) {
      LoadOperands(core);
      Multiply(core, product);
    });
  };
  EXPECT_THAT(at(127 << 10), IsEmpty());
  EXPECT_THAT(at(128 << 10), IsOneFault("kernel-capacity", "bytes 131072 to 132096 of L0C"));
}

TEST(CubeBounds, AWriteMayUseTheLongestOfTheBuffersThatShareItsAddress) {
  const auto sharing_with = [](uint64_t bytes) {
    return OneBlock({1, 0}).Faults([&](StreamWriter& core) {
      core.At().cube.Allocate(Memory::kL1, 0, 256, false);
      core.At().cube.Allocate(Memory::kL1, 256, 1024, false);
      core.At().cube.Allocate(Memory::kL1, 0, bytes, false);
      Move(core, {Memory::kL1, 0}, {Memory::kGlobal, AddressOf(kX)});
    });
  };
  EXPECT_THAT(sharing_with(512), IsEmpty());
  EXPECT_THAT(sharing_with(480), IsOneFault("kernel-bounds", "its buffer of 480 bytes"));
}

TEST(CubeOrigin, ASumMustStartFromSomething) {
  const auto starting_from = [](ProductStart start) {
    return OneBlock({1, 0}).Faults([&](StreamWriter& core) {
      LoadOperands(core);
      Multiply(core, 0, start);
      TakeOut(core, kY);
    });
  };
  EXPECT_THAT(starting_from(ProductStart::kZero), IsEmpty());
  EXPECT_THAT(starting_from(ProductStart::kSumSoFar), IsOneFault("kernel-junk", "of y"));
}

TEST(CubeOrder, TheFixpipeWaitsForTheProduct) {
  const auto taking_out = [](bool waits) {
    return OneBlock({1, 0}).Faults([&](StreamWriter& core) {
      LoadOperands(core);
      core.waits_after_each = false;
      Multiply(core);
      if (waits) core.Flag(Pipe::kMatrix, Pipe::kFix);
      TakeOut(core, kY);
    });
  };
  EXPECT_THAT(taking_out(true), IsEmpty());
  EXPECT_THAT(taking_out(false), IsOneFault("kernel-race", "M_FIX"));
}

TEST(CubeOrder, AVectorCoreWaitsForTheCubeCoresFlag) {
  const auto handing_over = [](bool sets, bool waits) {
    return OneBlock({1, 1}).Faults([&](StreamWriter& core) {
      if (core.index == 0) {
        LoadOperands(core);
        Multiply(core);
        TakeOut(core, kWorkspace);
        if (sets) core.At().SetFlag(FlagScope::kCubeAndVectorCores, 3);
        return;
      }
      if (waits) core.At().WaitFlag(FlagScope::kCubeAndVectorCores, 3, Pipe::kScalar);
      core.In(0, kWorkspace, 0, 1024);
      core.Out(kY, 0, 0, 1024);
    });
  };
  EXPECT_THAT(handing_over(true, true), IsEmpty());
  EXPECT_THAT(handing_over(false, false), IsOneFault("kernel-race", "of the workspace"));
  EXPECT_THAT(handing_over(false, true), IsOneFault("kernel-deadlock", "vector core 0"));
}

TEST(CubeUnit, CountsTheMultiplyWorkWithAndWithoutPadding) {
  const LaunchResult result = OneBlock({1, 0}).Result([](StreamWriter& core) {
    LoadOperands(core);
    Multiply(core, 0, ProductStart::kZero, 5);
  });
  EXPECT_EQ(result.run.cores.at(0).multiply_adds, 5 * kSide * kSide);
  EXPECT_EQ(result.run.cores.at(0).padded_multiply_adds, kSide * kSide * kSide);
}

}  // namespace
}  // namespace tilecheck::device
