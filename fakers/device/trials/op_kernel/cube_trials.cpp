// A small mixed kernel for each rule of the cube core, in a faulty form and a correct one, as trials.cpp has for the
// vector core. Each of two AI cores has a matrix of 16 by 16 floats in x, multiplies it by itself, and writes that to
// y.
#include "kernel_operator.h"

using namespace AscendC;

struct TrialChoice {
  uint32_t trial;
  uint32_t is_faulty;
};

class CubeTrials {
 public:
  __aicore__ inline CubeTrials(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, uint32_t is_faulty)
      : faulty_(is_faulty), block_(GetBlockIdx() / GetTaskRatio()) {
    x_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x) + block_ * kElements);
    y_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y) + block_ * kElements);
    slot_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(workspace) + block_ * kElements);
  }

  __aicore__ inline void TileBeyondL1() {
    tile_ = At(TPosition::A1, (faulty_ ? 512 : 256) << 10);
    Square();
  }
  __aicore__ inline void TileBeyondL0A() {
    left_ = At(TPosition::A2, (63 << 10) + faulty_ * 512);
    Square();
  }
  __aicore__ inline void TileBeyondL0C() {
    sums_ = At(TPosition::CO1, (faulty_ ? 256 : 127) << 10);
    Square();
  }
  __aicore__ inline void BiasBeyondItsTable() {
    if ASCEND_IS_AIC {
      Load(x_);
      const LocalTensor<float> bias = At(TPosition::C2, faulty_ * 4096);
      DataCopy(bias, At(TPosition::C1, 0), DataCopyParams(1, 2, 0, 0));
      PipeBarrier<PIPE_ALL>();
      Mmad(sums_, left_, right_, bias, MmadParams(kSide, kSide, kSide, 0, true, false));
      Store(y_);
    }
  }
  __aicore__ inline void WindowsBeyondL1() {
    if ASCEND_IS_AIC {
      Load(x_);
      LoadData3DParamsV2<float> windows;
      windows.l1H = faulty_ ? 1024 : 1;
      windows.l1W = windows.channelSize = windows.kExtension = windows.mExtension = kSide;
      LoadData(left_, tile_, windows);
      Multiply();
      Store(y_);
    }
  }

  __aicore__ inline void OverrunIntoAQueueOfL1() {
    TQue<TPosition::A1, 1> queue;
    pipe_.InitBuffer(queue, 2, faulty_ ? 512 : 1024);
    Square();
  }
  __aicore__ inline void MatrixPastATensor() {
    if ASCEND_IS_AIC {
      Load(x_[faulty_ * kSide]);
      Multiply();
      Store(y_);
    }
  }
  __aicore__ inline void WorkspaceOneSlotShort() {
    constexpr uint32_t kSlotsOfTheWorkspace = 1024;
    slot_ = slot_[(kSlotsOfTheWorkspace - 2 + faulty_) * kElements];
    PassToTheVectors(true);
  }
  __aicore__ inline void DroppedLastRow() {
    if ASCEND_IS_AIC {
      Load(x_);
      Multiply();
      Store(y_, kSide - faulty_);
    }
  }

  __aicore__ inline void UnloadedStepOfK() {
    if ASCEND_IS_AIC {
      Load(x_, 2 - faulty_);
      Multiply();
      Store(y_);
    }
  }
  __aicore__ inline void SumOnUnwrittenL0C() {
    if ASCEND_IS_AIC {
      Load(x_);
      PipeBarrier<PIPE_ALL>();
      Mmad(sums_, left_, right_, MmadParams(kSide, kSide, kSide, 0, false, !faulty_));
      Store(y_);
    }
  }
  __aicore__ inline void ResultOfNoProduct() {
    if ASCEND_IS_AIC {
      Load(x_);
      Multiply();
      sums_ = sums_[faulty_ * kElements];
      Store(y_);
    }
  }
  // Both cores work out the first matrix as well as their own, and one of them may take the wrong input for it.
  __aicore__ inline void TwoProductsInOnePlace() {
    Square();
    if (block_ == 0) return;
    y_.SetGlobalBuffer(const_cast<__gm__ float*>(y_.GetPhyAddr()) - kElements);
    if (!faulty_) x_.SetGlobalBuffer(const_cast<__gm__ float*>(x_.GetPhyAddr()) - kElements);
    Square();
  }

  __aicore__ inline void MissingFlagBeforeTheProduct() {
    if ASCEND_IS_AIC {
      Load(x_);
      if (!faulty_) {
        SetFlag<HardEvent::MTE1_M>(EVENT_ID0);
        WaitFlag<HardEvent::MTE1_M>(EVENT_ID0);
      }
      Mmad(sums_, left_, right_, MmadParams(kSide, kSide, kSide, 0, false, true));
      Store(y_);
    }
  }
  __aicore__ inline void MissingUnitFlag() {
    if ASCEND_IS_AIC {
      FixpipeParamsV220 rows(kSide, kSide, kSide, kSide, false);
      rows.unitFlag = faulty_ ? 0 : 3;
      Load(x_);
      PipeBarrier<PIPE_ALL>();
      Mmad(sums_, left_, right_, MmadParams(kSide, kSide, kSide, rows.unitFlag, false, true));
      Fixpipe(y_, sums_, rows);
    }
  }
  __aicore__ inline void MissingWaitForTheCube() { PassToTheVectors(!faulty_); }
  __aicore__ inline void MissingWaitForTheVectors() {
    if ASCEND_IS_AIV {
      CopyHalf(slot_, x_);
      CrossCoreSetFlag<2, PIPE_MTE3>(kReady);
    } else {
      if (!faulty_) CrossCoreWaitFlag(kReady);
      x_ = slot_;
      Square();
    }
  }
  __aicore__ inline void SlotReusedTooEarly() {
    PassToTheVectors(true);
    if ASCEND_IS_AIV {
      CrossCoreSetFlag<2, PIPE_MTE3>(kFree);
    } else {
      if (!faulty_) CrossCoreWaitFlag(kFree);
      Store(slot_);
    }
  }
  __aicore__ inline void MissingWaitForATileInL1() {
    if ASCEND_IS_AIV {
      const uint32_t start = GetSubBlockIdx() * kElements / 2;
      DataCopy(half_, x_[start], kElements / 2);
      PipeBarrier<PIPE_ALL>();
      DataCopy(tile_[start], half_, DataCopyParams(1, kSide, 0, 0));
      CrossCoreSetFlag<2, PIPE_MTE3>(kReady);
      CrossCoreWaitFlag(kFree);
      DataCopy(tile_[start], half_, DataCopyParams(1, kSide, 0, 0));
    } else {
      CrossCoreWaitFlag(kReady);
      if (faulty_) CrossCoreSetFlag<2, PIPE_MTE1>(kFree);
      LoadOperands(2);
      if (!faulty_) CrossCoreSetFlag<2, PIPE_MTE1>(kFree);
      Multiply();
      Store(y_);
    }
  }

  __aicore__ inline void MisalignedFractal() {
    right_ = At(TPosition::B2, faulty_ ? 256 : 512);
    Square();
  }
  __aicore__ inline void OversizedProduct() {
    Square();
    if ASCEND_IS_AIC {
      Mmad(sums_, left_, right_, MmadParams(kSide, kSide, faulty_ ? 4096 : kSide, 0, false, true));
    }
  }
  __aicore__ inline void FlagFromOnlyOneVectorCore() {
    if ASCEND_IS_AIV {
      if (!faulty_ || GetSubBlockIdx() == 0) CrossCoreSetFlag<2, PIPE_MTE3>(kReady);
    } else {
      CrossCoreWaitFlag(kReady);
      Square();
    }
  }
  __aicore__ inline void CubeAbsentFromABarrier() {
    Square();
    if (!faulty_ || g_coreType == AIV || block_ == 0) SyncAll<false>();
  }

 private:
  static constexpr uint16_t kSide = 16;
  static constexpr uint32_t kElements = kSide * kSide;
  enum Flag : uint16_t { kReady = 4, kFree };

  __aicore__ static inline LocalTensor<float> At(TPosition position, uint32_t address) {
    return LocalTensor<float>(position, address, kElements);
  }

  // A matrix of floats has two fractals.
  __aicore__ inline void LoadOperands(uint8_t fractals) {
    LoadData(left_, tile_, LoadData2DParams(0, fractals, 1, 0, 0, false, 0));
    LoadData(right_, tile_, LoadData2DParams(0, 2, 1, 0, 0, false, 0));
  }
  __aicore__ inline void Load(const GlobalTensor<float>& from, uint8_t fractals = 2) {
    DataCopy(tile_, from, Nd2NzParams(1, kSide, kSide, 0, kSide, kSide, 1, 0));
    PipeBarrier<PIPE_ALL>();
    LoadOperands(fractals);
  }
  __aicore__ inline void Multiply() {
    PipeBarrier<PIPE_ALL>();
    Mmad(sums_, left_, right_, MmadParams(kSide, kSide, kSide, 0, false, true));
  }
  __aicore__ inline void Store(const GlobalTensor<float>& to, uint16_t rows = kSide) {
    PipeBarrier<PIPE_ALL>();
    Fixpipe(to, sums_, FixpipeParamsV220(kSide, rows, kSide, kSide, false));
    PipeBarrier<PIPE_ALL>();
  }
  __aicore__ inline void Square() {
    if ASCEND_IS_AIC {
      Load(x_);
      Multiply();
      Store(y_);
    }
  }

  // Each vector core copies one half of the matrix.
  __aicore__ inline void CopyHalf(const GlobalTensor<float>& to, const GlobalTensor<float>& from) {
    const uint32_t start = GetSubBlockIdx() * kElements / 2;
    DataCopy(half_, from[start], kElements / 2);
    PipeBarrier<PIPE_ALL>();
    DataCopy(to[start], half_, kElements / 2);
  }
  __aicore__ inline void PassToTheVectors(bool waits) {
    if ASCEND_IS_AIC {
      Load(x_);
      Multiply();
      Store(slot_);
      CrossCoreSetFlag<2, PIPE_FIX>(kReady);
    } else {
      if (waits) CrossCoreWaitFlag(kReady);
      CopyHalf(y_, slot_);
    }
  }

  const uint32_t faulty_;  // 1 or 0.
  const uint32_t block_;
  TPipe pipe_;
  GlobalTensor<float> x_;
  GlobalTensor<float> y_;
  GlobalTensor<float> slot_;
  LocalTensor<float> tile_ = At(TPosition::A1, 0);
  LocalTensor<float> left_ = At(TPosition::A2, 0);
  LocalTensor<float> right_ = At(TPosition::B2, 0);
  LocalTensor<float> sums_ = At(TPosition::CO1, 0);
  LocalTensor<float> half_ = At(TPosition::VECCALC, 0);
};

extern "C" __global__ __aicore__ void cube_trials(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  GET_TILING_DATA_WITH_STRUCT(TrialChoice, choice, tiling);
  CubeTrials kernels(x, y, GetUserWorkspace(workspace), choice.is_faulty);
  uint32_t number = 0;
#define TILECHECK_TRIAL(name, kind, only_on) \
  if (choice.trial == number++ && (only_on == 0 || only_on == __NPU_ARCH__)) kernels.name();
#include "cube_trial_list.def"
}
