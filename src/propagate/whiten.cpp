// Both dense products are sums of 4 x 8 tiles, whose right factor is a panel: eight columns, two rows at a time.
//
//   | a0 b0 a1 b1 a2 b2 a3 b3 | a4 b4 .. a7 b7 | c0 d0 .. c3 d3 | c4 d4 .. c7 d7 | ...
//
// Sums cannot overflow, because every vector that enters a dot product is shorter than 2^15.5.
#include "propagate/whiten.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/orthonormal.h"
#include "core/products.h"
#include "propagate/transitions.h"

namespace n2v {
namespace {

constexpr uint32_t kChunk = QuantizedMatrix::kChunk;
constexpr double kLongest = 46000;
/// Directions with less than this share of the mean variance hold only rounding errors, and are not magnified.
constexpr double kRidge = 1e-5;

using Panels = std::vector<Four<v128_t>>;
using FourRows = std::array<const int16_t*, 4>;

/// `left` gives four rows of 16-bit pairs, each `Step` numbers after the last.
template <size_t Step>
ProductTile multiply_tile(FourRows left, const v128_t* panel, size_t pairs) {
  ProductTile tile;
  const v128_t* end = panel + 2 * pairs;
#pragma clang loop unroll(disable)
  do {
    tile.add<Shorts>({left[0], left[1], left[2], left[3]}, panel[0], panel[1]);
    for (const int16_t*& row : left) row += Step;
    panel += 2;
  } while (panel != end);
  return tile;
}

/// The Gram matrix is added up a block of this many rows at a time.
constexpr size_t kGramRows = 128;
constexpr size_t kGramPanel = kGramRows;

/// Copies two rows into each of a block's panels, times 16-bit fractions.
[[gnu::noinline]] void pack_pair(const v128_t* a, const v128_t* b, std::array<int16_t, 2> gains, uint32_t chunks,
                                 v128_t* panel) {
  const v128_t gain = wasm_v128_load32_splat(gains.data());
  for (uint32_t chunk = 0; chunk < chunks; ++chunk, panel += kGramPanel) {
    panel[0] = wasm_i16x8_q15mulr_sat(interleave_low(a[chunk], b[chunk]), gain);
    panel[1] = wasm_i16x8_q15mulr_sat(interleave_high(a[chunk], b[chunk]), gain);
  }
}

/// Adds to `sums` the products of four columns, from `column` on, with those in the chunks up to theirs.
[[gnu::noinline]] void add_gram_strip(const v128_t* panels, size_t pairs, size_t column, size_t width, float factor,
                                      float* sums) {
  const auto* own = reinterpret_cast<const int16_t*>(panels + column / kChunk * kGramPanel + column % kChunk / 4);
  for (size_t chunk = 0; chunk <= column / kChunk; ++chunk) {
    const ProductTile tile =
        multiply_tile<2 * kChunk>({own, own + 2, own + 4, own + 6}, panels + chunk * kGramPanel, pairs);
#pragma GCC unroll 4
    for (size_t row = 0; row < 4; ++row) {
      float* to = sums + (column + row) * width + chunk * kChunk;
      wasm_v128_store(to, to_bits(load_floats(to) + factor * to_floats(tile.low[row])));
      wasm_v128_store(to + 4, to_bits(load_floats(to + 4) + factor * to_floats(tile.high[row])));
    }
  }
}

/// Adds the Gram matrix of the block of rows from `first` on to the lower triangle of `sums`.
void add_gram_block(const QuantizedMatrix& vectors, std::span<const float> lengths, std::span<const float> weights,
                    size_t first, v128_t* panels, float* sums) {
  const size_t end = std::min(first + kGramRows, vectors.rows());
  double square = 0;
  double heaviest = 0;
  for (size_t row = first; row < end; ++row) {
    const double length = double{weights[row]} * (lengths[row] / vectors.unit() + std::sqrt(vectors.dimensions()));
    square += length * length;
    heaviest = std::max<double>(heaviest, weights[row]);
  }
  if (heaviest == 0) return;
  const double gain = std::min(1 / heaviest, kLongest / std::sqrt(square));
  const auto gain_of = [&](size_t row) {
    return static_cast<int16_t>(row < end ? INT16_MAX * gain * weights[row] : 0);
  };
  for (size_t row = first; row < end; row += 2) {
    pack_pair(vectors.row(row), vectors.row(std::min(row + 1, end - 1)), {gain_of(row), gain_of(row + 1)},
              vectors.chunks(), panels + (row - first));
  }
  const size_t width = vectors.chunks() * kChunk;
  for (size_t column = 0; column < width; column += 4) {
    add_gram_strip(panels, ceil_div(end - first, 2), column, width, static_cast<float>(1 / (gain * gain)), sums);
  }
}

/// The lower triangle, in the square of the matrix's unit.
std::vector<double> gram_matrix(const QuantizedMatrix& vectors, std::span<const float> lengths,
                                std::span<const float> weights, const Job& job) {
  constexpr size_t kMostParts = 32;
  const size_t width = vectors.chunks() * kChunk;
  const size_t blocks = ceil_div(vectors.rows(), kGramRows);
  Matrix parts = Matrix::zeros(std::min(kMostParts, ceil_div(blocks, 4)), width * width);
  job.parallel_for(parts.rows(), [&](size_t part, unsigned thread) {
    Panels panels(vectors.chunks() * kGramPanel / 4);
    for (size_t block = part; block < blocks; block += parts.rows()) {
      if (thread == 0) job.report(kPropagating, ratio(part * blocks + block, parts.rows() * blocks));
      add_gram_block(vectors, lengths, weights, block * kGramRows, reinterpret_cast<v128_t*>(panels.data()),
                     parts.row(part).data());
    }
  });
  const size_t size = vectors.dimensions();
  std::vector<double> gram(size * size);
  for (size_t part = 0; part < parts.rows(); ++part) {
    for (size_t i = 0; i < size; ++i) add_in_doubles(&gram[i * size], parts.row(part).subspan(i * width, i + 1));
  }
  return gram;
}

/// The transpose of a lower triangular matrix, as panels of 16-bit numbers with a scale for each column.
class Triangle {
 public:
  Triangle(const Matrix& lower, uint32_t chunks)
      : chunks_(chunks), panels_(2 * chunks * chunks), scales_(chunks * kChunk) {
    auto* numbers = reinterpret_cast<int16_t*>(panels_.data());
    const double longest = norm(lower.values);
    for (size_t column = 0; column < lower.rows(); ++column) {
      const std::span<const float> values = lower.row(column).first(column + 1);
      const double length = norm(values);
      const auto gain = static_cast<float>(ratio(INT16_MAX, length));
      scales_[column] = static_cast<float>(ratio(length, longest * INT16_MAX));
      int16_t* panel = numbers + column / kChunk * chunks * kChunk * kChunk + column % kChunk * 2;
      for (size_t i = 0; i <= column; ++i) {
        panel[i / 2 * 2 * kChunk + i % 2] = static_cast<int16_t>(std::nearbyint(gain * values[i]));
      }
    }
  }

  /// Writes four rows of the product, up to one factor, in whole chunks.
  [[gnu::noinline]] void multiply(const FourRows& rows, float* out) const {
    const auto* panels = reinterpret_cast<const v128_t*>(panels_.data());
    const size_t width = scales_.size();
    for (size_t chunk = 0; chunk < chunks_; ++chunk, out += kChunk) {
      const ProductTile tile = multiply_tile<2>(rows, panels + chunk * width, (chunk + 1) * kChunk / 2);
      const float* scales = &scales_[chunk * kChunk];
#pragma GCC unroll 4
      for (size_t row = 0; row < 4; ++row) {
        wasm_v128_store(out + row * width, to_bits(load_floats(scales) * to_floats(tile.low[row])));
        wasm_v128_store(out + row * width + 4, to_bits(load_floats(scales + 4) * to_floats(tile.high[row])));
      }
    }
  }

 private:
  size_t chunks_;
  Panels panels_;
  std::vector<float> scales_;
};

}  // namespace

void whiten_and_normalize(QuantizedMatrix& vectors, std::span<const float> lengths, std::span<const float> weights,
                          const Job& job) {
  const Triangle whitening(
      inverse_cholesky(gram_matrix(vectors, lengths, weights, job.part(0, 0.5)), vectors.dimensions(), kRidge),
      vectors.chunks());
  const size_t width = vectors.chunks() * kChunk;
  vectors.set_range(1);
  for_row_blocks(vectors.rows(), job.part(0.5, 1), [&](NodeIndex first, NodeIndex end) {
    alignas(64) std::array<float, 4 * QuantizedMatrix::kMostDimensions> products;
    for (NodeIndex row = first; row < end; row += 4) {
      const auto shorts = [&](NodeIndex i) {
        return reinterpret_cast<const int16_t*>(vectors.row(std::min(row + i, end - 1)));
      };
      whitening.multiply({shorts(0), shorts(1), shorts(2), shorts(3)}, products.data());
      for (NodeIndex i = 0; i < 4 && row + i < end; ++i) {
        const std::span<const float> product(&products[i * width], width);
        vectors.set_row(row + i, product, static_cast<float>(ratio(1, std::sqrt(dot(product, product)))));
      }
    }
  });
}

}  // namespace n2v
