// SplitMix64 (Steele, Lea and Flood 2014) as counter-based streams. No std:: distribution is used anywhere,
// because their output differs between standard libraries.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace n2v {

/// What a stream is for, as a literal, so that two uses of one seed never share numbers.
class StreamKey {
 public:
  consteval StreamKey(const char* name) {
    for (; *name != '\0'; ++name) key_ = (key_ ^ static_cast<uint8_t>(*name)) * 0x100000001b3;
  }
  [[nodiscard]] constexpr uint64_t key() const { return key_; }

 private:
  uint64_t key_ = 0xcbf29ce484222325;
};

/// Reads `bits` as a fraction of 1 and multiplies it by `count`, giving 32 whole and 32 fractional bits.
inline uint64_t scale_bits(uint64_t bits, uint32_t count) {
  return (bits >> 32) * count + (((bits & 0xffffffff) * count) >> 32);
}

/// Stream `index` of a seed and purpose. It does not depend on which thread draws it, or when.
class Random {
 public:
  Random(uint64_t seed, StreamKey purpose, uint64_t index = 0) : state_(mix(mix(seed ^ purpose.key()) + index)) {}

  uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15); }

  /// Uniform in [0, count).
  uint32_t below(uint32_t count) { return static_cast<uint32_t>(scale_bits(bits(), count) >> 32); }

  /// Uniform in [0, 1).
  double uniform() { return static_cast<double>(static_cast<int64_t>(bits() >> 11)) * 0x1p-53; }

  template <class T>
  void shuffle(std::span<T> items) {
    for (auto left = static_cast<uint32_t>(items.size()); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  static uint64_t mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  uint64_t state_;
};

}  // namespace n2v
