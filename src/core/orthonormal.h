// Orthonormal bases, and what is found with them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/linear_algebra.h"

namespace n2v {

/// Gram-Schmidt on the dot products of some columns, which gives the inverse of their Cholesky factor. Row j of `mix`,
/// which must be zeros, becomes the combination of columns 0 to j that makes the j-th unit vector. Returns the share of
/// each column's square that lay outside those before it. A column whose share is under `least_share` is passed over.
std::vector<double> plan_orthonormal(std::span<const double> gram, double least_share, Matrix& mix);

/// The `mix` of `plan_orthonormal`, after `ridge` times the mean of the diagonal is added to the diagonal.
Matrix inverse_cholesky(std::vector<double> gram, uint32_t size, double ridge);

/// Fills a column with uniform numbers from -1 to 1.
void randomize_column(Matrix& block, uint32_t column, Random& random);

/// Makes the columns orthonormal. It keeps their order, which keeps small values accurate. One that adds nothing is
/// replaced at random. There must be at least as many rows as columns.
void orthonormalize(Matrix& block, Random& random, const Job& job);

/// `points` along about their `count` leading principal axes, by a few steps of subspace iteration on a sample of rows.
/// They are not centred. Points with no more than `count` dimensions only gain columns of zeros.
Matrix reduce_dimensions(const Matrix& points, uint32_t count, const Job& job);

/// Rotates `points` to lie as near as they can to `target`, which has their shape: the orthogonal Procrustes problem.
void rotate_onto(Matrix& points, const Matrix& target, const Job& job);

}  // namespace n2v
