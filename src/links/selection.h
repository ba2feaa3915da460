#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace n2v {

/// A node, or a position in a list of nodes, with a score that is not negative.
struct Scored {
  float score;
  uint32_t index;
};

/// Keeps about the `count` highest of `items`, in linear time. They are left roughly best first: scores within 6% of
/// each other may keep their order.
void keep_highest(std::vector<Scored>& items, size_t count);

}  // namespace n2v
