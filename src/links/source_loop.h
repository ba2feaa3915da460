#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "core/job.h"
#include "links/link_space.h"

namespace n2v {

/// Calls `body` on all threads, with each position in `sources` and that source's possible targets. It reports
/// progress.
void for_each_source(const LinkSpace& space, const LinkGraph& graph, std::span<const NodeIndex> sources,
                     std::span<const uint8_t> filter, const Job& job,
                     const std::function<void(size_t position, const Targets& targets, unsigned thread)>& body);

}  // namespace n2v
