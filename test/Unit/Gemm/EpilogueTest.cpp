// Biases, activations and results of 16 bits, in every kernel.

#include "OnDevice.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

using namespace dotasm::gemm;

namespace {

template <class T> std::vector<uint8_t> bytesOf(const std::vector<T> &Values) {
  auto *First = reinterpret_cast<const uint8_t *>(Values.data());
  return {First, First + Values.size() * sizeof(T)};
}

class Epilogue : public OnDevice {
protected:
  std::vector<const Kernel *> kernelsThatSum(ResultType Sum) const {
    std::vector<const Kernel *> Found = kernels();
    std::erase_if(Found, [&](const Kernel *Code) {
      return Code->Sum != Sum || isQuantised(Code->Elements);
    });
    return Found;
  }

  Problem withEpilogue(Problem P) {
    P.HasBias = Random() % 4;
    P.Function = Activation(Random() % (isFloat(P.Elements) ? 4 : 2));
    if (resultType(P.Elements) == ResultType::F32)
      P.Output = pick({ResultType::F32, ResultType::F16, ResultType::BF16});
    return P;
  }

  /// A call whose sums are zero, so that the epilogue meets just these values.
  template <class T>
  static Trial ofBiases(Problem P, const std::vector<T> &Values) {
    P.M = 1;
    P.N = std::ssize(Values);
    P.K = 8;
    P.HasBias = true;
    Trial Made = must(Trial::seeded(P, 1));
    std::ranges::fill(Made.A.Bytes, 0);
    Made.Bias = bytesOf(Values);
    return Made;
  }
};
INSTANTIATE_TEST_SUITE_P(Gemm, Epilogue, testing::ValuesIn(oneOfEachKind()),
                         testName);

TEST_P(Epilogue, RandomOnesMatchTheHost) {
  for (ResultType Sum :
       {ResultType::F32, ResultType::F64, ResultType::I32, ResultType::U32})
    for (const Kernel *Code : kernelsThatSum(Sum))
      for (Layout Order : {Layout::RowMajor, Layout::ColumnMajor}) {
        auto Side = [&](int64_t Tile) {
          return std::min(pick<int64_t>({3, 20, Tile, Tile + 1, Tile + 4}),
                          5 * Tile);
        };
        int64_t Slices = pick({1, 1, 1, 2});
        Problem P =
            withEpilogue({Code->Elements, Side(Code->TileM), Side(Code->TileN),
                          Slices > 1 ? passElements(*Code) + 8 : 8,
                          AllTrans[Random() % 4], Order, pick({1, 1, 2})});
        expectRight(must(Trial::seeded(P, Random(), pick({1, -3}), pick({0, 2}),
                                       {{{}, {}, place(false)}})),
                    {.Code = Code, .Slices = Slices});
      }
}

/// Such a call is selected by the table, and with no k has only an epilogue.
TEST_P(Epilogue, SelectedKernelsHaveIt) {
  const std::array<int64_t, 4> Shapes[] = {{1, 200, 2056, 1},
                                           {200, 3, 520, 1},
                                           {16, 24, 9000, 1},
                                           {7, 9, 11, 37},
                                           {5, 70, 0, 1}};
  for (Type T : {Type::F16, Type::F32, Type::F64, Type::I8})
    for (const auto &[M, N, K, Batch] : Shapes) {
      Problem P = withEpilogue(
          {T, M, N, K, AllTrans[Random() % 4], Layout(Random() % 2), Batch});
      expectRight(must(Trial::seeded(P, Random(), 1, 1)));
    }
}

TEST_P(Epilogue, RoundsOnceToNearestEven) {
  constexpr uint16_t AnyNaN = 0xffff;
  struct Case {
    uint32_t Single;
    uint16_t Half, Brain;
  };
  constexpr Case Cases[] = {
      {0x3f801000, 0x3c00, 0x3f80}, // f16's ties go down and up to even...
      {0x3f803000, 0x3c02, 0x3f80},
      {0x3f801001, 0x3c01, 0x3f80}, // ...and the last bit breaks them.
      {0xbf802fff, 0xbc01, 0xbf80},
      {0x3f808000, 0x3c04, 0x3f80}, // So do bf16's.
      {0x3f818000, 0x3c0c, 0x3f82},
      {0xbf808001, 0xbc04, 0xbf81},
      {0x3f817fff, 0x3c0c, 0x3f81},
      {0x3fffffff, 0x4000, 0x4000}, // A carry into the exponent.
      {0x477fefff, 0x7bff, 0x4780}, // Either side of f16's overflow...
      {0x477ff000, 0x7c00, 0x4780},
      {0xff7f7fff, 0xfc00, 0xff7f}, // ...and of bf16's.
      {0xff7f8000, 0xfc00, 0xff80},
      {0x33000000, 0x0000, 0x3300}, // Denormals of f16...
      {0x33000001, 0x0001, 0x3300},
      {0xb3c00000, 0x8002, 0xb3c0},
      {0x00018000, 0x0000, 0x0002}, // ...and of bf16.
      {0x80008000, 0x8000, 0x8000},
      {0x7f800000, 0x7c00, 0x7f80},
      {0xff800000, 0xfc00, 0xff80},
      {0x7fc00000, AnyNaN, AnyNaN},
      {0x7f800001, AnyNaN, AnyNaN}, // Cut short, this would be an infinity.
      {0x7fffffff, AnyNaN, AnyNaN}, // Rounded up, these would be zeros.
      {0xffffffff, AnyNaN, AnyNaN}};
  std::vector<uint32_t> Values;
  for (const Case &Each : Cases)
    Values.push_back(Each.Single);

  for (const Kernel *Code : kernelsThatSum(ResultType::F32))
    for (bool IsHalf : {true, false}) {
      // By rows the results are stored in runs, and by columns one at a time.
      Trial T =
          ofBiases({.Elements = Code->Elements,
                    .Order = Layout(Random() % 2),
                    .Output = IsHalf ? ResultType::F16 : ResultType::BF16},
                   Values);
      std::vector<uint8_t> After =
          must(must(StagedTrial::upload(Ctx, T)).run({.Code = Code}));
      for (size_t I = 0; I < std::size(Cases); ++I) {
        uint16_t Actual = 0;
        std::memcpy(&Actual, &After[2 * I], 2);
        if ((Actual & 0x7fff) > (IsHalf ? 0x7c00 : 0x7f80))
          Actual = AnyNaN;
        EXPECT_EQ(Actual, IsHalf ? Cases[I].Half : Cases[I].Brain)
            << Code->Name << " on " << std::hex << Cases[I].Single;
      }
    }
}

TEST_P(Epilogue, ReadsEveryOldValueOf16Bits) {
  std::vector<uint16_t> Every(1 << 16);
  std::iota(Every.begin(), Every.end(), 0);
  for (ResultType Output : {ResultType::F16, ResultType::BF16})
    for (const char *Name : {"f32_direct_64x64", "f32_blocked_64x64"}) {
      Trial T = must(Trial::seeded(
          {.M = 256, .N = 256, .K = 1, .Output = Output}, 1, 1, -1));
      std::ranges::fill(T.A.Bytes, 0);
      T.C.Bytes = bytesOf(Every);
      expectRight(T, {.Code = findKernel(Name)});
    }
}

TEST_P(Epilogue, ActivationsHoldOverTheWholeRange) {
  std::vector<double> Wide = {0, NAN, -NAN, INFINITY, -INFINITY};
  for (int Power = -40; Power <= 40; ++Power)
    for (double Sign : {1, -1})
      Wide.insert(Wide.end(),
                  {Sign * std::pow(1.19, Power), Sign * std::pow(8.7, Power)});
  std::vector<float> Narrow(Wide.begin(), Wide.end());
  Wide.insert(Wide.end(), {1e300, -1e300});
  for (Activation F : {Activation::Relu, Activation::Gelu, Activation::Silu}) {
    expectRight(ofBiases({.Elements = Type::F32, .Function = F}, Narrow));
    expectRight(ofBiases({.Elements = Type::F64, .Function = F}, Wide));
  }
}

} // namespace
