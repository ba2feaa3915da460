// Ridge regression of a source's row of the adjacency matrix on the rows most like it. It is EASE (Steck 2019) on a
// small part of the graph: unlike a count of paths, it does not count twice what two alike nodes both say.
#pragma once

#include "links/paths.h"

namespace n2v {

/// `alike` is a frontier of `two_steps`, and `back` leads against its next step. Returns how many of `alike` lead to
/// each node, and three fits of the row. They weigh a column by 1/√d, 1 and 1/d, for its degree d.
Scores regress_on(const Frontier& alike, const Adjacency& back, SparseSums& sums);

}  // namespace n2v
