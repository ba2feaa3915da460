// Cutting, joining and scaling a method's vectors. Rows of zeros stay zero.
#pragma once

#include <cstdint>
#include <utility>

#include "core/linear_algebra.h"

namespace n2v {

/// About as long as skip-gram's vectors, which suits a classifier's default penalty.
inline constexpr float kUsualLength = 3;

/// Of the rows that are not zero, or 0 if all are.
double mean_row_norm(const Matrix& matrix);

/// `count` columns of `whole`, from column `first` on.
Matrix copy_columns(const Matrix& whole, uint32_t first, uint32_t count);

/// Writes `part` into `whole`, which has as many rows, from column `first` on.
void paste_columns(const Matrix& part, uint32_t first, Matrix& whole);

/// Vectors and contexts from a pair's two factors, such that `vectors[a] · context[b]` scores the edge from a to b.
/// A vector is `left` then `right`. Its context is `right`, then `left` if edges lead both ways and otherwise zeros.
std::pair<Matrix, Matrix> join_factors(const Matrix& left, const Matrix& right, uint32_t dimensions, bool directed);

/// Scales both by one factor, so that the mean length of `vectors` is the usual one.
void set_usual_scale(Matrix& vectors, Matrix& context);

}  // namespace n2v
