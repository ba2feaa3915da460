#pragma once

#include "evaluate/link_scorer.h"
#include "jobs.h"

namespace n2v::bindings {

template <>
struct Names<EdgeOperator> {
  static constexpr auto kAll = std::to_array<Name<EdgeOperator>>({{"hadamard", EdgeOperator::kHadamard},
                                                                  {"average", EdgeOperator::kAverage},
                                                                  {"sum", EdgeOperator::kSum},
                                                                  {"l1", EdgeOperator::kL1},
                                                                  {"l2", EdgeOperator::kL2},
                                                                  {"concatenate", EdgeOperator::kConcatenate},
                                                                  {"dot", EdgeOperator::kDot}});
};

}  // namespace n2v::bindings
