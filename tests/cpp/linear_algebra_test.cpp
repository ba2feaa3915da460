#include "core/linear_algebra.h"

#include <gtest/gtest.h>

#include "support.h"

namespace n2v {
namespace {

Matrix random_matrix(size_t rows, uint32_t dimensions) {
  Matrix matrix = Matrix::zeros(rows, dimensions);
  Random random(rows, "test matrix", dimensions);
  for (float& value : matrix.values) value = static_cast<float>(random.uniform() - 0.5);
  return matrix;
}

TEST(LinearAlgebra, ProductsAgreeWithTheirDefinitionsOnAnyThreadCount) {
  for (const uint32_t width : {1U, 7U}) {
    const Matrix a = random_matrix(5000, 13);
    const Matrix b = random_matrix(5000, width);
    const std::vector<double> columns = column_products(a, b, TestJob(1, 3));
    EXPECT_EQ(columns, column_products(a, b, TestJob()));
    double expected = 0;
    for (size_t row = 0; row < a.rows(); ++row) expected += a.row(row)[12] * b.row(row)[width - 1];
    EXPECT_NEAR(columns.back(), expected, 1e-4);

    const Matrix basis = random_matrix(width, 13);
    EXPECT_NEAR(row_products(a, basis, TestJob(1, 3)).values.back(), dot(a.row(4999), basis.row(width - 1)), 1e-6);

    std::vector<float> product(b.rows() * 13);
    multiply(b, basis, product);
    expected = 0;
    for (size_t i = 0; i < width; ++i) expected += b.row(4999)[i] * basis.row(i)[12];
    EXPECT_NEAR(product.back(), expected, 1e-6);
  }
}

TEST(LinearAlgebra, EveryEntryOfAProductIsRightAtAnyShape) {
  for (const uint32_t rows : {0U, 1U, 3U, 4U, 9U}) {
    for (const uint32_t columns : {1U, 7U, 8U, 19U}) {
      const Matrix a = random_matrix(rows, 5);
      const Matrix b = random_matrix(5, columns);
      // One spare number shows a write past the end.
      std::vector<std::vector<float>> products(3, std::vector<float>(rows * columns + 1, 7));
      multiply(a, b, products[0]);
      multiply_rows(a, transposed(b), products[1]);
      multiply_columns({transposed(a).values.data(), 5, rows}, b, products[2]);
      for (const std::vector<float>& product : products) {
        EXPECT_EQ(product.back(), 7);
        for (size_t cell = 0; cell + 1 < product.size(); ++cell) {
          double expected = 0;
          for (size_t k = 0; k < 5; ++k) expected += a.row(cell / columns)[k] * b.row(k)[cell % columns];
          ASSERT_NEAR(product[cell], expected, 1e-6);
        }
      }
    }
  }
}

TEST(LinearAlgebra, EigenpairsRebuildTheMatrix) {
  for (const uint32_t size : {1U, 2U, 60U}) {
    const Matrix a = random_matrix(40, size);
    const std::vector<double> matrix = column_products(a, a, TestJob());
    const auto [values, vectors] = symmetric_eigenpairs(matrix, size);
    EXPECT_TRUE(std::ranges::is_sorted(values, std::greater{}));
    for (size_t cell = 0; cell < matrix.size(); ++cell) {
      double sum = 0;
      for (size_t i = 0; i < size; ++i) sum += values[i] * vectors.row(i)[cell / size] * vectors.row(i)[cell % size];
      ASSERT_NEAR(sum, matrix[cell], 1e-5);
    }
  }
}

}  // namespace
}  // namespace n2v
