// The basic calls of the cube core: the copy to NZ, the loads into L0A and L0B, the multiplication and the fixpipe.
#pragma once

#include "fakers/device/core/data_copy.h"

enum QuantMode_t { NoQuant, F322F16, VREQ8 = 8, REQ8, VDEQF16, DEQF16, F322BF16 = 16, VQF322B8_PRE = 23, QF322B8_PRE };

namespace AscendC {

// The fields are as narrow as CANN's, so a value that does not fit is cut as it is on a device. A kernel may fill one
// of these from a list of wider numbers, which the compiler's flags allow.

struct Nd2NzParams {
  using Wide = std::conditional_t<__NPU_ARCH__ == 3510, uint64_t, uint16_t>;

  Nd2NzParams() = default;
  Nd2NzParams(uint16_t matrices, uint16_t rows, Wide columns, Wide from_matrix_stride, Wide from_stride,
              uint16_t to_block_stride, uint16_t to_row_stride, Wide to_matrix_stride)
      : ndNum(matrices),
        nValue(rows),
        dValue(columns),
        srcNdMatrixStride(from_matrix_stride),
        srcDValue(from_stride),
        dstNzC0Stride(to_block_stride),
        dstNzNStride(to_row_stride),
        dstNzMatrixStride(to_matrix_stride) {}

  uint16_t ndNum = 0;
  uint16_t nValue = 0;
  Wide dValue = 0;
  Wide srcNdMatrixStride = 0;
  Wide srcDValue = 0;
  uint16_t dstNzC0Stride = 0;
  uint16_t dstNzNStride = 0;
  Wide dstNzMatrixStride = 0;
};

template <class T>
inline void DataCopy(const LocalTensor<T>& to, const GlobalTensor<T>& from, const Nd2NzParams& matrices) {
  if (to.IsInUb()) tilecheck_unmodelled("a copy to NZ in the UB");
  tilecheck::device::CopyNdToNz(to.GetPhyAddr(), from.Address(), sizeof(T), matrices.ndNum, matrices.nValue,
                                matrices.dValue, matrices.srcNdMatrixStride, matrices.srcDValue, matrices.dstNzC0Stride,
                                matrices.dstNzNStride, matrices.dstNzMatrixStride);
}

struct LoadData2DParams {
  LoadData2DParams() = default;
  LoadData2DParams(uint16_t first, uint8_t count, uint16_t from_stride, uint8_t stream, uint16_t to_gap,
                   bool transposes, uint8_t runs_backwards)
      : startIndex(first),
        srcStride(from_stride),
        dstGap(to_gap),
        repeatTimes(count),
        sid(stream),
        ifTranspose(transposes),
        addrMode(runs_backwards) {}

  uint16_t startIndex = 0;
  uint16_t srcStride = 0;
  uint16_t dstGap = 0;
  uint8_t repeatTimes = 0;
  uint8_t sid = 0;
  bool ifTranspose = false;
  uint8_t addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;

/// `from` may lie in global memory too.
template <class T, class Source>
inline void LoadData(const LocalTensor<T>& to, const Source& from, const LoadData2DParams& load) {
  // The 950 counts the first fractal in steps of the stride.
  const uint64_t first = __NPU_ARCH__ == 3510 ? load.startIndex * load.srcStride : load.startIndex;
  tilecheck::device::LoadFractals(to.Place(), from.Place(), first, load.repeatTimes,
                                  load.addrMode != 0 ? -load.srcStride : load.srcStride, load.dstGap);
}

struct LoadData2DParamsV2 {
  uint32_t mStartPosition = 0;
  uint32_t kStartPosition = 0;
  uint16_t mStep = 0;
  uint16_t kStep = 0;
  int32_t srcStride = 0;
  uint16_t dstStride = 0;
  bool ifTranspose = false;
  uint8_t sid = 0;
};

template <class T, class Source>
inline void LoadData(const LocalTensor<T>& to, const Source& from, const LoadData2DParamsV2& load) {
  if (__NPU_ARCH__ != 3510) tilecheck_not_on_this_chip("LoadData with LoadData2DParamsV2");
  tilecheck::device::LoadPart(
      to.Place(), from.Place(), 8 * sizeof(T),
      {load.mStartPosition, load.kStartPosition, load.mStep, load.kStep, load.srcStride, load.dstStride},
      load.ifTranspose);
}

struct LoadData2dTransposeParams {
  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0;
  uint16_t dstGap = 0;
  uint16_t dstFracGap = 0;
  uint8_t addrMode = 0;
};

template <class T>
inline void LoadDataWithTranspose(const LocalTensor<T>& to, const LocalTensor<T>& from,
                                  const LoadData2dTransposeParams& load) {
  using namespace tilecheck::device;
  const int64_t square = FractalsOfASquare(8 * sizeof(T));
  LoadSquares(to.Place(), from.GetPhyAddr() + Fractals(load.startIndex * square), 8 * sizeof(T), load.repeatTimes,
              square * load.srcStride, 1, load.dstGap + 1, load.dstFracGap + 1);
}

template <class T>
struct LoadData3DParamsV2 {
  uint8_t padList[4] = {};
  uint16_t l1H = 0;
  uint16_t l1W = 0;
  uint16_t channelSize = 0;
  uint16_t kExtension = 0;
  uint16_t mExtension = 0;
  uint16_t kStartPt = 0;
  uint16_t mStartPt = 0;
  uint8_t strideW = 1;
  uint8_t strideH = 1;
  uint8_t filterW = 1;
  uint8_t filterH = 1;
  uint8_t dilationFilterW = 1;
  uint8_t dilationFilterH = 1;
  bool enTranspose = false;
  bool enSmallK = false;
  T padValue = 0;
  bool filterSizeW = false;
  bool filterSizeH = false;
  bool fMatrixCtrl = false;
};

template <class T>
inline void LoadData(const LocalTensor<T>& to, const LocalTensor<T>& from, const LoadData3DParamsV2<T>& load) {
  uint64_t image = load.l1W | uint64_t{load.l1H} << 16;
  for (int side = 0; side < 4; ++side) image |= uint64_t{load.padList[side]} << (32 + 8 * side);
  const tilecheck::device::Img2col windows{to.Place(),
                                           from.GetPhyAddr(),
                                           8 * sizeof(T),
                                           load.kExtension,
                                           load.mExtension,
                                           load.kStartPt,
                                           load.mStartPt,
                                           load.strideW,
                                           load.strideH,
                                           load.filterW + 256U * load.filterSizeW,
                                           load.filterH + 256U * load.filterSizeH,
                                           load.dilationFilterW,
                                           load.dilationFilterH,
                                           load.channelSize,
                                           load.enTranspose,
                                           image,
                                           0,
                                           false};
  tilecheck_cube_img2col(&windows);
}

template <class T>
struct InitConstValueParams {
  uint16_t repeatTimes = 0;
  uint16_t blockNum = 0;
  uint16_t dstGap = 0;
  T initValue = 0;
};

template <class T>
inline void InitConstValue(const LocalTensor<T>& to, const InitConstValueParams<T>& fill) {
  tilecheck::device::FillRows(to.Place(), fill.repeatTimes, fill.blockNum, fill.dstGap,
                              tilecheck::device::ScalarBits(fill.initValue));
}

struct MmadParams {
  MmadParams() = default;
  MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t unit_flag, bool adds_bias, bool starts_at_zero)
      : m(rows), n(columns), k(depth), unitFlag(unit_flag), cmatrixSource(adds_bias), cmatrixInitVal(starts_at_zero) {}

  uint16_t m = 0;
  uint16_t n = 0;
  uint16_t k = 0;
  bool isBias = false;
  uint8_t unitFlag = 0;
  bool cmatrixSource = false;
  bool cmatrixInitVal = true;
  bool kDirectionAlign = false;
  bool disableGemv = false;
};

template <class Product, class Left, class Right, class Bias>
inline void Mmad(const LocalTensor<Product>& product, const LocalTensor<Left>& left, const LocalTensor<Right>& right,
                 const LocalTensor<Bias>& bias, const MmadParams& sizes) {
  using namespace tilecheck::device;
  const Multiplication multiplication = MultiplicationOf(
      product.GetPhyAddr(), left.GetPhyAddr(), right.GetPhyAddr(), bias.GetPhyAddr(), 8 * sizeof(Left), sizes.m,
      sizes.k, sizes.n, sizes.unitFlag, __NPU_ARCH__ == 3510 ? sizes.disableGemv : sizes.kDirectionAlign,
      bias.Place().memory == Memory::kBiasTable, sizes.cmatrixInitVal && !sizes.isBias);
  tilecheck_cube_multiply(&multiplication);
}

template <class Product, class Left, class Right>
inline void Mmad(const LocalTensor<Product>& product, const LocalTensor<Left>& left, const LocalTensor<Right>& right,
                 const MmadParams& sizes) {
  Mmad(product, left, right, LocalTensor<Product>(sizes.cmatrixSource ? TPosition::C2 : TPosition::CO1, 0, 0), sizes);
}

enum class CO2Layout : uint8_t { NZ, ROW_MAJOR };
struct FixpipeConfig {
  CO2Layout format;
};
constexpr FixpipeConfig CFG_NZ = {CO2Layout::NZ};
constexpr FixpipeConfig CFG_ROW_MAJOR = {CO2Layout::ROW_MAJOR};

struct FixpipeParamsV220 {
  FixpipeParamsV220() = default;
  FixpipeParamsV220(uint16_t columns, uint16_t rows, uint16_t from_stride, uint32_t to_stride, bool has_relu)
      : nSize(columns), mSize(rows), srcStride(from_stride), dstStride(to_stride), reluEn(has_relu) {}

  uint16_t nSize = 0;
  uint16_t mSize = 0;
  uint16_t srcStride = 0;
  uint32_t dstStride = 0;
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  uint16_t ndNum = 1;
  uint16_t srcNdStride = 0;
  uint16_t dstNdStride = 0;
  bool reluEn = false;
  uint8_t unitFlag = 0;
  bool isChannelSplit = false;
};

/// The parameters are in the 910B's units on every chip. `to` may lie in L1 too.
template <class T, class Product, const FixpipeConfig& kConfig = CFG_ROW_MAJOR, template <class> class Target>
inline void Fixpipe(const Target<T>& to, const LocalTensor<Product>& from, const FixpipeParamsV220& result) {
  using namespace tilecheck::device;
  constexpr bool kIs950 = __NPU_ARCH__ == 3510;
  constexpr bool kIsNz = kConfig.format == CO2Layout::NZ;
  const uint64_t matrix_stride = result.srcNdStride * (kIs950 ? kFractalRows : 1);
  const FixpipeCopy copy{to.Place(),
                         from.GetPhyAddr(),
                         8 * sizeof(T),
                         result.mSize,
                         result.nSize,
                         kIs950 && kIsNz ? result.dstStride * kBlockBytes / sizeof(T) : result.dstStride,
                         result.srcStride,
                         kIsNz ? ResultLayout::kNz : ResultLayout::kNd,
                         result.isChannelSplit,
                         result.unitFlag != 0,
                         result.ndNum | matrix_stride << 16 | uint64_t{result.dstNdStride} << 32};
  tilecheck_cube_fixpipe(&copy);
}

/// These change how values are rounded.
inline void SetHF32Mode(bool) {}
inline void SetHF32TransMode(bool) {}

}  // namespace AscendC
