// What the scalar unit really knows: the words that cores leave for each other, and whether a quotient matters.
#include <cstring>

#include "fakers/device/machine/written_stream.h"

namespace tilecheck::device {
namespace {

using testing::IsEmpty;

uint32_t LoadWord(StreamWriter& core, uint64_t address) {
  uint32_t word = 0;
  std::memcpy(&word, core.At().scalar.Load(address, sizeof word, ValueUse::kSteers, 0), sizeof word);
  return word;
}

void StoreWord(StreamWriter& core, uint64_t address, uint32_t word) {
  std::memcpy(core.At().scalar.Store(address, sizeof word, ValueOrigin::kComputed, 0, word), &word, sizeof word);
}

TEST(Messages, ACoreThatPollsGoesOnOnceTheWordChangesAndHangsIfItNeverDoes) {
  const auto polling = [](bool is_answered) {
    WrittenStream stream;
    stream.launch.mix = {1, 1};
    stream.launch.regions[kWorkspace].system_bytes = 512;
    return stream.Faults([&](StreamWriter& core) {
      if (core.index == 1 && is_answered) StoreWord(core, AddressOf(kWorkspace) + 64, 7);
      while (core.index == 0 && LoadWord(core, AddressOf(kWorkspace) + 64) != 7) continue;
    });
  };
  EXPECT_THAT(polling(true), IsEmpty());
  EXPECT_THAT(polling(false), IsOneFault("kernel-deadlock", "cube core 0"));
}

TEST(Messages, ANewOneShowsThatThePipesWhichItsSenderWaitedForAreDone) {
  const auto reading_back = [](bool hears_message) {
    WrittenStream stream;
    stream.launch.mix = {1, 2};
    stream.launch.regions[kWorkspace].system_bytes = 512;
    return stream.Faults([&](StreamWriter& core) {
      if (core.index == 1) StoreWord(core, AddressOf(kWorkspace), 7);
      if (core.index != 2) return;
      core.In(0, kX, 0, 64);
      core.waits_after_each = false;
      core.Out(kWorkspace, 512, 0, 64);
      if (hears_message) LoadWord(core, AddressOf(kWorkspace));
      core.waits_after_each = true;
      core.In(256, kWorkspace, 512, 64);
      core.Out(kY, 0, 256, 64);
    });
  };
  EXPECT_THAT(reading_back(true), IsEmpty());
  EXPECT_THAT(reading_back(false), IsOneFault("kernel-race", "MTE3_MTE2"));
}

TEST(ScalarUnit, ACountThatOneCoreLeavesInTheWorkspaceSteersAnotherExactly) {
  const auto passing = [](uint32_t bytes) {
    return WrittenStream(2).Faults([&](StreamWriter& core) {
      if (core.index == 0) StoreWord(core, AddressOf(kWorkspace), bytes);
      core.SyncAll();
      if (core.index == 1) core.In(0, kX, 0, LoadWord(core, AddressOf(kWorkspace)));
    });
  };
  EXPECT_THAT(passing(1024), IsEmpty());
  EXPECT_THAT(passing(1088), IsOneFault("kernel-bounds", "bytes 0 to 1088 of x"));
}

TEST(Divisions, OneByZeroIsAnErrorOnlyIfItsQuotientIsUsed) {
  const auto dividing = [](bool uses_quotient) {
    return WrittenStream().Faults([&](StreamWriter& core) {
      const uint64_t quotient = core.At().scalar.DivideByZero();
      core.In(0, kX, uses_quotient ? quotient % 64 : 0, 64);
    });
  };
  EXPECT_THAT(dividing(false), IsOneFault("warning kernel-crash", "nothing that it does depends on the result"));
  EXPECT_THAT(dividing(true), IsOneFault("kernel-crash", "uses the result"));
}

}  // namespace
}  // namespace tilecheck::device
