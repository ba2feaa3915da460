// A truncated SVD of the degree-normalised adjacency matrix, as in GF-CF (Shen et al. 2021). It finds the broad groups
// that short paths miss.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/job.h"
#include "core/simd.h"
#include "links/link_graph.h"

namespace n2v {

inline constexpr uint32_t kBasisRank = 64;

/// Each node's `kBasisRank` coordinates as a target.
Matrix low_rank_basis(const LinkGraph& graph, const Job& job);

/// The result of `low_rank_basis`, with what each query would otherwise compute again.
struct LowRankBasis {
  LowRankBasis(const LinkGraph& graph, Matrix rows);

  Matrix rows;
  /// The squared norms of the first eighth, quarter and half of each row, and of the whole.
  std::vector<Floats> squares;
  /// The square root of each node's regularised in-degree.
  std::vector<float> root_degrees;
};

/// A source's row of the adjacency matrix, projected onto the basis.
class LowRankProjection {
 public:
  /// `neighbors` are the source's out-neighbours.
  LowRankProjection(const LowRankBasis& basis, std::span<const NodeIndex> neighbors);

  /// By the first eighth, quarter and half of the basis, and by all of it.
  struct Match {
    /// The entry of the adjacency matrix, as reconstructed from those vectors.
    Floats entry;
    Floats cosine;
  };
  [[nodiscard]] Match match(NodeIndex target) const;

 private:
  const LowRankBasis& basis_;
  std::vector<float> sum_;
  Floats squares_;
};

}  // namespace n2v
