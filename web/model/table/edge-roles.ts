/** The roles of an edge list's columns, and whether it has two kinds of node. */
import { advice, remedy } from "../advice.js";
import { show } from "../errors.js";
import { Fault } from "../fault.js";
import { type Sides, UNNAMED_SIDES } from "../graph-builder.js";
import { noWeights, UNWEIGHTED } from "../graph-records.js";
import { assignAsked, BY_NAME, type Column, firstNamed, isUnused, listColumns } from "./column.js";
import { areTwoKinds, chooseEnds, DATE } from "./edge-ends.js";
import { endNames, endsInId, INDEX, isPerson, PEER, PLACEHOLDER, stemOf, WEIGHTS } from "./names.js";
import { isInteger, isNumber, isUnixTime } from "./numbers.js";
import type { Plan } from "./plan.js";

export const DIRECTION = /^(un)?directed$/i;
export const ONE_KIND = remedy("For one kind of node", { bipartite: false });
export const TWO_KINDS = remedy("For two kinds of node", { bipartite: true });
const asWeight = (column: Column) => remedy(`To use ${column} as the weight`, { weight: column.option });

/** Whether the rows are networkx's `a b {'weight': 1.5}`. */
export const hasDictionaries = ({ hasHeader, body }: Plan) =>
  !hasHeader && /^\{($|['"}])/.test(body[0]?.fields[2] ?? "");

/** Tables that start with their size, and tables with several nodes in a cell, would pass for edge lists. */
function refuseOtherRows({ body: [first, ...rest], hasHeader, options }: Plan): void {
  const isShort = rest.length > 1 && rest.every(({ width }) => width > first.width) && first.fields.every(isInteger);
  if (hasHeader || !isShort || options.weighted) return;
  const skipLines = first.line;
  const isTriple =
    rest.every(({ fields }) => isInteger(fields[2] ?? "")) && rest.some(({ fields }) => fields[2] === "0");
  throw new Fault("this row is shorter than the rest, and looks like a count of nodes or edges", first.line).with(
    isTriple
      ? remedy("To skip it, and ignore column 3, which holds zeros as the relations of triples do", {
          skipLines,
          weighted: false,
        })
      : remedy("To skip it", { skipLines }),
  );
}

function refuseLists({ body }: Plan, source: Column, target: Column): void {
  const marks = /[,;|] */;
  const isList = (cell: string) => {
    const items = cell.replace(/^\[|\]$|'/g, "").split(marks);
    return (items.length > 1 || /^\[.*\]$/.test(cell)) && items.every((id) => source.distinct.has(id) || isInteger(id));
  };
  const lists = source.values.some((id) => marks.test(id)) ? [] : target.cells.filter(isList);
  if (lists.length < 2 || lists.length * 3 < body.length) return;
  const problem = `${show(lists[0])} looks like a list of nodes. Give each edge a row`;
  const { line } = body[target.cells.indexOf(lists[0])];
  throw new Fault(problem, line).with(remedy("If it is one id", { source: source.option, target: target.option }));
}

function chooseWeight(plan: Plan, source: Column, target: Column): void {
  const { columns, options, notes, body } = plan;
  const free = columns.filter(
    (column) =>
      isUnused(column) && !(column.name !== undefined && column.index < source.index && INDEX.test(column.key)),
  );
  const numeric = free.filter(({ values }) => values.filter(isNumber).length * 2 > values.length);
  const mayBe = free.filter((column) => column.key === "weight" || body.length === 0 || numeric.includes(column));
  const counts = numeric.filter(({ name }) =>
    /(^|[\s_.-])(count|score|freq(uency)?)$|[a-z](Count|Score)$/i.test(name ?? ""),
  );
  const named =
    firstNamed(mayBe, WEIGHTS) ??
    mayBe.find(({ key }) => /weight|rating(?!id)/.test(key)) ??
    (counts.length === 1 ? counts[0] : undefined);
  if (named) return void named.assign("weight", BY_NAME);

  const next = columns[Math.max(source.index, target.index) + 1];
  const isUnnamed = (column: Column) => !column.name || PLACEHOLDER.test(column.key);
  const isByPosition =
    (options.source ?? options.target) === undefined && (next?.name === "0" || [source, target].every(isUnnamed));
  if (options.weighted) {
    const only = numeric.length === 1 ? numeric[0] : isByPosition ? next : undefined;
    if (only) only.assign("weight", "weights were asked for, and it holds numbers");
    else if (numeric.length > 1)
      throw new Fault(`the weights could be in ${listColumns(numeric)}`, 0).with(...numeric.slice(0, 3).map(asWeight));
    else if (body.length > 0 && (plan.hasHeader || body.every(({ fields }) => fields.length < 3))) throw noWeights();
    return;
  }
  if (
    isByPosition &&
    next &&
    !next.holds(DATE) &&
    target.index === source.index + 1 &&
    (numeric.includes(next) || next.values.length === 1 || next.values.some((cell) => /\d/.test(cell)))
  ) {
    if (!next.holds(isUnixTime)) return void next.assign("weight", "it has no name, and follows the two ends");
    const problem = `${next} holds numbers like ${next.values[0]}, which look like Unix times`;
    throw new Fault(problem, body[0].line).with(remedy("To use them as weights", { weighted: true }), UNWEIGHTED);
  }
  const label = numeric.find(
    (column) => /^(label|class|y)$/.test(column.key) && column.distinct.size === 2 && column.holds(/^[01](\.0)?$/),
  );
  if (label) {
    const problem = `${label} holds 0 and 1, so the pairs with 0 may be examples of nodes that are not joined`;
    throw new Fault(problem, 0).with(
      remedy("To keep only those with 1", { weight: label.option }),
      remedy("If every row is an edge", { weighted: false }),
    );
  }
  if (isByPosition && numeric.length > 0)
    throw new Fault(`${numeric[0]} may hold weights`, 0).with(asWeight(numeric[0]), UNWEIGHTED);
  if (numeric.length > 0)
    notes.push(
      advice(`Unused numeric columns: ${listColumns(numeric)}.`, remedy("To use one as the weight", { weight: null })),
    );
}

function sidesOf(plan: Plan, source: Column, target: Column): Sides | undefined {
  const { columns, options, notes, sample, hasHeader, body } = plan;
  const ends = [source, target];
  // Neo4j gives each end's id space, as in :START_ID(Person).
  const spaces = ends.map(({ name }) => /_ID\((.+)\)$/.exec(name ?? "")?.[1] ?? "");
  const isOneKind = endNames(ends.map(({ key }) => key)).length > 0 || ends.some(({ key }) => PLACEHOLDER.test(key));
  const kinds = spaces.every(Boolean) ? spaces : ends.map(({ key }) => (isOneKind ? "" : stemOf(key)));
  const hasKinds = kinds[0] !== kinds[1] && kinds.every(Boolean);
  const sides: Sides = hasKinds ? [kinds[0], kinds[1]] : UNNAMED_SIDES;
  if (options.bipartite !== undefined) return options.bipartite ? sides : undefined;

  const arePeers =
    kinds.some((kind) => PEER.test(kind)) ||
    kinds[0].includes(kinds[1]) ||
    kinds[1].includes(kinds[0]) ||
    ends.every(({ key }) => isPerson(key));
  const isRating = isPerson(source.key) && !arePeers && columns.some(({ key }) => key.includes("rating"));
  // MovieLens is what writes "::", and its files have no header.
  if ((hasKinds && (spaces[0] || isRating || areTwoKinds(source, target))) || sample.dialect?.delimiter === "::") {
    notes.push(advice(`There are two kinds of node, ${sides.join(" and ")}.`, ONE_KIND));
    return sides;
  }
  const [, , stars, times] = columns;
  const areRatings =
    !hasHeader &&
    columns.length === 4 &&
    stars.holds(/^[0-5](\.[05])?$/) &&
    stars.distinct.size > 2 &&
    times.holds(isUnixTime);
  const areKeys =
    hasKinds &&
    !arePeers &&
    ends.every(({ name }) => endsInId(name!)) &&
    (!sample.isWhole || source.sharedWith(target) > 0);
  if ((areRatings || areKeys) && ends.every((column) => column.holds(isInteger))) {
    const problem = `${areRatings ? "these rows look like ratings, and " : ""}a number in ${source} may not be the node with that number in ${target}`;
    throw new Fault(problem, hasHeader ? 0 : body[0].line).with(TWO_KINDS, ONE_KIND);
  }
  if (hasKinds) notes.push(advice(`${source} and ${target} hold one kind of node.`, TWO_KINDS));
}

export function planEdges(plan: Plan): void {
  const { options } = plan;
  refuseOtherRows(plan);
  if (hasDictionaries(plan)) plan.columns.splice(3, Infinity);
  const { columns } = plan;
  const asked = [assignAsked(columns, "source", options.source), assignAsked(columns, "target", options.target)];
  const weight = hasDictionaries(plan)
    ? columns[2].assign("weight", "it holds networkx's attributes")
    : assignAsked(columns, "weight", options.weight);
  if (columns.length === 0) return;
  const [source, target] = chooseEnds(plan, ...asked);
  if (options.target === undefined) refuseLists(plan, source, target);
  if (!weight && options.weighted !== false) chooseWeight(plan, source, target);
  const direction = columns.find((column) => isUnused(column) && column.values.some((cell) => DIRECTION.test(cell)));
  if (options.directed === undefined) direction?.assign("direction", "it holds Directed or Undirected");
  if (columns[source.index + 1]?.holds(/^([-=]+>|→)$/)) options.directed ??= true;
  // Neo4j's APOC writes nodes and relationships into one table.
  if (source.name === "_start") columns.find(({ name }) => name === "_id")?.assign("id", BY_NAME);
  plan.sides = sidesOf(plan, source, target);
}
