// Ridge regression of a source's row of the adjacency matrix on the rows most similar to it. It is EASE (Steck 2019) on
// a small part of the graph: unlike a count of paths, it discounts rows that are redundant with each other.
#pragma once

#include "links/paths.h"

namespace n2v {

/// `similar_rows` is a frontier of `two_steps`, and `back` is the reverse of its next step. For each node, returns how
/// many of those rows contain it, and three fitted values. The fits weigh a column of degree d by 1/√d, 1 and 1/d.
Scores regress_on(const Frontier& similar_rows, const Adjacency& back, SparseAccumulator& sums);

}  // namespace n2v
