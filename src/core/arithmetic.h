#pragma once

#include <concepts>
#include <type_traits>

namespace n2v {

/// `count / size`, rounded up.
template <std::unsigned_integral T>
constexpr T ceil_div(T count, std::type_identity_t<T> size) {
  return (count + size - 1) / size;
}

/// `part / whole` for counts of any type; 0 of nothing is 0.
constexpr double ratio(auto part, auto whole) {
  return whole == 0 ? 0.0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace n2v
