#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/simd.h"

namespace n2v {

/// Starts bringing the first `width` vectors of some rows of `matrix` into the cache, all at once. Rows are `stride`
/// vectors apart. WebAssembly has no prefetch instruction, so it reads one byte per cache line, `Lines` at a time:
/// memory is quickest with a row's lines together, and with few other instructions between the reads.
template <size_t Lines>
void prefetch_rows(const v128_t* matrix, size_t stride, size_t width, std::span<const uint32_t> rows) {
#pragma clang loop unroll(disable)
  for (size_t first = 0; first < width; first += 4 * Lines) {
    std::array<const v128_t*, Lines> lines;
    for (size_t line = 0; line < Lines; ++line) lines[line] = matrix + std::min(first + 4 * line, width - 1);
#pragma clang loop unroll(disable)
    for (const uint32_t row : rows) {
      for (const v128_t* line : lines) (void)*reinterpret_cast<const volatile char*>(line + row * stride);
    }
  }
}

}  // namespace n2v
