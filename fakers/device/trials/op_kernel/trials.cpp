// A small kernel for each rule of the device model, in a faulty form and a correct one. It uses only AscendC's public
// calls, so the same trials run over the built-in core and over an SDK. Two cores share x and y, which have 512 floats.
#include "kernel_operator.h"

using namespace AscendC;

struct TrialChoice {
  uint32_t trial;
  uint32_t is_faulty;
};

class Trials {
 public:
  __aicore__ inline Trials(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, uint32_t is_faulty)
      : faulty_(is_faulty), core_(GetBlockIdx()) {
    x_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x) + core_ * kShare);
    y_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y) + core_ * kShare);
    work_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(workspace));
    flags_.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t*>(workspace) + 2 * kShare);
    a_ = Scratch(2 * kShare);
    b_ = Scratch(kShare);
  }

  __aicore__ inline void TooMuchUb() {
    Scratch(faulty_ ? 64 << 10 : 32 << 10);
    PassThrough();
  }
  __aicore__ inline void NoScratchForTheLibrary() {
    Scratch((faulty_ ? 48 << 10 : 40 << 10) - 3 * kShare - 64);
    In(a_, x_, kShare);
    Tanh(b_, a_, kShare);
    Out(y_, b_, kShare);
  }
  __aicore__ inline void ReadPastATensor() {
    In(a_, x_, kShare + faulty_ * 16);
    Out(y_, a_, kShare);
  }
  __aicore__ inline void WritePastThePadding() {
    PassThrough();
    if (core_ == 1) Out(y_, a_, kShare + faulty_ * 8);
  }
  __aicore__ inline void OverrunIntoAQueue() {
    TQue<TPosition::VECIN, 1> queue;
    pipe_.InitBuffer(queue, 1, 256);
    In(b_, x_, kShare + faulty_ * (1 - core_) * 8);
    Out(y_, b_, kShare);
  }
  __aicore__ inline void OverrunIntoLiveScratch() {
    In(b_, x_, kShare);
    In(a_[kShare + 8], x_, faulty_ ? kShare : kShare - 8);
    Out(y_, b_, kShare);
  }
  __aicore__ inline void WriteAboveTheUsableUb() {
    const LocalTensor<float> rest = Scratch((62 << 10) - 3 * kShare);
    Duplicate(rest[(62 << 10) - (faulty_ ? 3 : 4) * kShare], 0.0F, kShare);
    PassThrough();
  }
  __aicore__ inline void BufferOnTheScratchOfSelect() {
    Scratch((46 << 10) - (faulty_ ? 3 : 4) * kShare - 64);
    const LocalTensor<float> values = Scratch(kShare);
    In(values, x_, kShare);
    CompareScalar(b_.ReinterpretCast<uint8_t>(), values, 0.0F, CMPMODE::GT, kShare);
    Select(a_, b_.ReinterpretCast<uint8_t>(), values, 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, kShare);
    Out(y_, a_, kShare);
  }

  __aicore__ inline void DroppedTail() {
    In(a_, x_, kShare);
    Out(y_, a_, kShare - faulty_);
  }
  __aicore__ inline void DroppedTailBesideABranchOnData() {
    In(a_, x_, kShare);
    Abs(b_, a_, kShare);
    PipeBarrier<PIPE_ALL>();
    if (b_.GetValue(0) > 1.0F) Sqrt(b_, b_, kShare);
    Out(y_, b_, kShare - faulty_);
  }
  __aicore__ inline void ForgottenOutput() {
    if (!faulty_) PassThrough();
  }
  __aicore__ inline void DroppedInput() {
    In(a_, x_, kShare - faulty_ * 8);
    Abs(b_, a_, 8);
    PipeBarrier<PIPE_ALL>();
    Duplicate(b_, b_.GetValue(0), kShare);
    Out(y_, b_, kShare);
  }

  __aicore__ inline void UnloadedLanes() {
    In(b_, x_, kShare);
    In(a_, x_, kShare - faulty_ * 8);
    Add(b_, a_, b_, kShare);
    Out(y_, b_, kShare);
  }
  __aicore__ inline void StaleTail() {
    In(b_, x_, kShare);
    for (uint32_t at = 0; at < kShare; at += kShare / 2) {
      In(a_, x_[at], kShare / 2 - (at != 0 ? faulty_ * 8 : 0));
      Out(y_[at], a_, kShare / 2);
    }
  }
  __aicore__ inline void UnclearedAtomic() {
    Duplicate(b_, 0.0F, kShare);
    if (!faulty_) Out(y_, b_, kShare);
    In(a_, x_, kShare);
    SetAtomicAdd<float>();
    Out(y_, a_, kShare);
    SetAtomicNone();
  }
  __aicore__ inline void UncomparedTail() {
    In(a_, x_, kShare);
    CompareScalar(b_.ReinterpretCast<uint8_t>(), a_, 0.0F, CMPMODE::GT, kShare - faulty_ * 8);
    Select(a_, b_.ReinterpretCast<uint8_t>(), a_, a_, SELMODE::VSEL_TENSOR_TENSOR_MODE, kShare);
    Out(y_, a_, kShare);
  }
  __aicore__ inline void RepeatsCutToEightBits() {
    In(a_, x_, kShare);
    Abs(b_, a_, 64, faulty_ ? 256 : kShare / 64, UnaryRepeatParams());
    Out(y_, b_, kShare);
  }

  // Core 0 also writes the first block of core 1.
  __aicore__ inline void OverlapFromAnotherOrigin() {
    In(a_, x_, kShare);
    if (core_ == 0) In(a_[kShare], x_[faulty_ ? 0 : kShare], 8);
    Abs(a_, a_, kShare);
    Abs(a_[kShare], a_[kShare], 8);
    Out(y_, a_, kShare + (1 - core_) * 8);
  }

  __aicore__ inline void MissingFlag() {
    DataCopy(a_, x_, kShare);
    if (!faulty_) {
      SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
      WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
    }
    Abs(b_, a_, kShare);
    Out(y_, b_, kShare);
  }
  __aicore__ inline void CopyOutOfAnInputQueue() {
    faulty_ ? PassThroughQueue<TQue<TPosition::VECIN, 1>>()
            : PassThroughQueue<TQueBind<TPosition::VECIN, TPosition::VECOUT, 1>>();
  }
  __aicore__ inline void MissingBarrier() {
    HandOver();
    if (!faulty_) SyncAll();
    TakeOver();
  }
  __aicore__ inline void MissingSoftBarrier() {
    HandOver();
    if (!faulty_) SyncAll(flags_, b_.ReinterpretCast<int32_t>());
    TakeOver();
  }
  __aicore__ inline void MissingSignal() {
    HandOver();
    IBSet(flags_, b_.ReinterpretCast<int32_t>(), core_, 0);
    if (!faulty_) IBWait(flags_, b_.ReinterpretCast<int32_t>(), 1 - core_, 0);
    TakeOver();
  }
  __aicore__ inline void SharedCacheLine() {
    work_.SetValue(core_ * (faulty_ ? 1 : 16), 1.0F);
    PassThrough();
  }

  __aicore__ inline void MisalignedOperand() {
    Duplicate(b_[faulty_ ? 3 : 8], 0.0F, 8);
    PassThrough();
  }
  __aicore__ inline void MisalignedReduction() {
    PassThrough();
    BlockReduceSum(b_[faulty_ ? 1 : 8], a_, 1, 64, 1, 1, 8);
  }
  __aicore__ inline void OverlappingOperands() {
    In(a_, x_, kShare);
    Cast(a_, a_.ReinterpretCast<half>()[faulty_ ? 0 : kShare], RoundMode::CAST_NONE, kShare);
    PipeBarrier<PIPE_ALL>();
    Out(y_, a_, kShare);
  }
  __aicore__ inline void NegativeCount() {
    PassThrough();
    Abs(b_, a_, faulty_ ? -3 : 3);
  }
  // Each buffer that is free holds an event until it is taken again.
  __aicore__ inline void TooManyEvents() {
    TQue<TPosition::VECIN, 1> queue;
    pipe_.InitBuffer(queue, 8 + faulty_, 32);
    for (uint32_t i = 0; i < 8 + faulty_; ++i) {
      LocalTensor<float> tile = queue.AllocTensor<float>();
      queue.FreeTensor(tile);
    }
    PassThrough();
  }
  __aicore__ inline void QueueBeyondItsDepth() {
    faulty_ ? EnterTwo<TQue<TPosition::VECIN, 1>>() : EnterTwo<TQue<TPosition::VECIN, 2>>();
    PassThrough();
  }

  __aicore__ inline void NoFreeBuffer() {
    TQue<TPosition::VECIN, 1> queue;
    pipe_.InitBuffer(queue, 2 - faulty_, 32);
    for (int i = 0; i < 2; ++i) Duplicate(queue.AllocTensor<float>(), 0.0F, 8);
    PassThrough();
  }
  __aicore__ inline void AbsentFromABarrier() {
    PassThrough();
    if (core_ == 0 || !faulty_) SyncAll();
  }
  __aicore__ inline void WaitForCubeCores() {
    PassThrough();
    faulty_ ? SyncAll<false>() : SyncAll<true>();
  }
  __aicore__ inline void StepOfZero() {
    const uint32_t step = faulty_ ? 0 : 64;
    for (uint32_t at = 0; at < kShare; at += step) {
      In(a_, x_[at], step);
      Out(y_[at], a_, step);
    }
  }
  __aicore__ inline void DivisionByZero() {
    In(a_, x_, kShare);
    Out(y_, a_, 2 * kShare / (2 - 2 * faulty_));
  }

 private:
  static constexpr uint32_t kShare = 256;

  __aicore__ inline LocalTensor<float> Scratch(uint32_t floats) {
    TBuf<TPosition::VECCALC>& buffer = buffers_[buffer_count_++];
    pipe_.InitBuffer(buffer, floats * sizeof(float));
    return buffer.Get<float>();
  }

  __aicore__ inline void In(const LocalTensor<float>& to, const GlobalTensor<float>& from, uint32_t count) {
    DataCopyPad(to, from, DataCopyExtParams(1, count * sizeof(float), 0, 0, 0), DataCopyPadExtParams<float>());
    PipeBarrier<PIPE_ALL>();
  }
  __aicore__ inline void Out(const GlobalTensor<float>& to, const LocalTensor<float>& from, uint32_t count) {
    PipeBarrier<PIPE_ALL>();
    DataCopyPad(to, from, DataCopyExtParams(1, count * sizeof(float), 0, 0, 0));
    PipeBarrier<PIPE_ALL>();
  }
  __aicore__ inline void PassThrough() {
    In(a_, x_, kShare);
    Out(y_, a_, kShare);
  }

  // Each core leaves its share in the workspace, and takes the other's from there.
  __aicore__ inline void HandOver() {
    In(a_, x_, kShare);
    Out(work_[core_ * kShare], a_, kShare);
  }
  __aicore__ inline void TakeOver() {
    In(a_, work_[(1 - core_) * kShare], kShare);
    Out(y_, a_, kShare);
  }

  template <class Queue>
  __aicore__ inline void PassThroughQueue() {
    Queue queue;
    pipe_.InitBuffer(queue, 1, kShare * sizeof(float));
    LocalTensor<float> tile = queue.template AllocTensor<float>();
    DataCopy(tile, x_, kShare);
    queue.EnQue(tile);
    tile = queue.template DeQue<float>();
    DataCopy(y_, tile, kShare);
    queue.FreeTensor(tile);
  }

  template <class Queue>
  __aicore__ inline void EnterTwo() {
    Queue queue;
    pipe_.InitBuffer(queue, 2, 32);
    for (int i = 0; i < 2; ++i) queue.EnQue(queue.template AllocTensor<float>());
    for (int i = 0; i < 2; ++i) {
      LocalTensor<float> tile = queue.template DeQue<float>();
      queue.FreeTensor(tile);
    }
  }

  const uint32_t faulty_;  // 1 or 0.
  const uint32_t core_;
  TPipe pipe_;
  TBuf<TPosition::VECCALC> buffers_[4];
  uint32_t buffer_count_ = 0;
  GlobalTensor<float> x_;
  GlobalTensor<float> y_;
  GlobalTensor<float> work_;
  GlobalTensor<int32_t> flags_;
  LocalTensor<float> a_;
  LocalTensor<float> b_;
};

extern "C" __global__ __aicore__ void trials(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIV_1_0);
  GET_TILING_DATA_WITH_STRUCT(TrialChoice, choice, tiling);
  Trials kernels(x, y, GetUserWorkspace(workspace), choice.is_faulty);
  uint32_t number = 0;
#define TILECHECK_TRIAL(name, kind, only_on) \
  if (choice.trial == number++ && (only_on == 0 || only_on == __NPU_ARCH__)) kernels.name();
#include "trial_list.def"
}
