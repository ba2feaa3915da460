/** A square array of numbers. */
type Square = readonly number[][];

/** A list of edges has at most a source, a target, a weight and a time. */
const MAX_EDGE_FIELDS = 4;

export const isSymmetric = (rows: Square) =>
  rows.every((row, down) => row.every((value, across) => value === rows[across][down]));

/** Whether `rows` are a matrix, not three or four weighted edges. */
export function isSquareMatrix(rows: Square): boolean {
  if (rows.length > MAX_EDGE_FIELDS || rows.flat().every((value) => value === 0 || value === 1)) return true;
  const hasEvenDiagonal = rows.every((row, at) => row[at] === rows[0][0]);
  const hasFractionalEnds = rows.some((row) => !row.slice(0, 2).every(Number.isInteger));
  return (hasEvenDiagonal && rows[0][0] === 0) || (isSymmetric(rows) && (hasEvenDiagonal || hasFractionalEnds));
}
