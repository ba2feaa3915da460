// The adjacency matrix, scaled by degrees, seen through its leading singular vectors, as in GF-CF (Shen et al. 2021).
// It finds the broad groups that short paths miss.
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

/// A source's targets, projected onto the basis.
class Profile {
 public:
  Profile(const LinkGraph& graph, const Matrix& basis, Source source);

  /// By the first eighth, quarter and half of the basis, and by all of it.
  struct Match {
    /// The entry of the adjacency matrix, as rebuilt from those vectors.
    Floats entry;
    Floats cosine;
  };
  [[nodiscard]] Match match(NodeIndex target) const;

 private:
  const LinkGraph& graph_;
  const Matrix& basis_;
  std::vector<float> sum_;
  Floats squares_;
};

}  // namespace n2v
