/** The roles of an edge list's columns, and whether it has two kinds of node. */
import { diagnostic, remedy } from "../base/diagnostics.js";
import { InputError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import { type Sides, UNNAMED_SIDES } from "../graph/data.js";
import { noWeights, UNWEIGHTED } from "../graph/weights.js";
import {
  assignFromOption,
  BY_NAME,
  type Column,
  firstNamed,
  isUnused,
  listColumns,
  namedPairs,
  type Pair,
} from "./column.js";
import { areTwoKinds, chooseEnds, DATE } from "./edge-ends.js";
import { WEIGHTS } from "./names.js";
import { isInteger, isNumber, isUnixTime } from "./numbers.js";
import type { TablePlan } from "./plan.js";

export const DIRECTION = /^(un)?directed$/i;
const ONE_KIND = remedy("For one kind of node", { bipartite: false });
const TWO_KINDS = remedy("For two kinds of node", { bipartite: true });
const asWeight = (column: Column) => remedy(`To use ${column} as the weight`, { weight: column.option });

/** Whether the rows are networkx's `a b {'weight': 1.5}`. */
export const hasDictionaries = (plan: TablePlan) =>
  !plan.hasHeader && /^\{($|['"}])/.test(plan.body[0]?.fields[2] ?? "");

function refuseCountLine({ body: [first, ...rest], hasHeader, options }: TablePlan): void {
  const isShort = rest.length > 1 && rest.every(({ width }) => width > first.width) && first.fields.every(isInteger);
  if (hasHeader || !isShort || options.weighted) return;
  const error = new InputError(
    "this row is shorter than the rest, and looks like a count of nodes or edges",
    first.line,
  );
  if (!rest.some(({ fields }) => fields[2] === "0")) throw error.with(remedy("To skip it", { skipLines: first.line }));
  throw error.with(
    remedy("To skip it and column 3, whose zeros are no weights", { skipLines: first.line, weighted: false }),
  );
}

function refuseLists({ body }: TablePlan, [source, target]: Pair): void {
  const marks = /^\[|\]$|[,;|]/;
  const isNode = (item: string) => item === "" || source.distinct.has(item) || isInteger(item);
  const isList = (cell: string) =>
    marks.test(cell) && cell.split(marks).every((item) => isNode(item.replace(/^ *'?|'$/g, "")));
  const lists = source.values.some((id) => marks.test(id)) ? [] : target.cells.filter(isList);
  if (lists.length < 2 || lists.length * 3 < body.length) return;
  const oneId = remedy("If it is one id", { source: source.option, target: target.option });
  const { line } = body[target.cells.indexOf(lists[0])];
  throw new InputError(`${show(lists[0])} looks like a list of nodes. Give each edge a row`, line).with(oneId);
}

function chooseWeight({ columns, options, notes, body, hasHeader }: TablePlan, ends: Pair): Column | undefined {
  const free = columns.filter((it) => isUnused(it) && !(hasHeader && it.index < ends[0].index && it.is("index")));
  const numeric = free.filter(({ values }) => values.filter(isNumber).length * 2 > values.length);
  const alike = numeric.filter((it) => it.is("weight"));
  const named = firstNamed(free, ["weight"]) ?? firstNamed(body.length > 0 ? numeric : free, WEIGHTS);
  if (named || alike.length === 1) return (named ?? alike[0]).assign("weight", BY_NAME);
  if (options.weighted && numeric.length === 1) return numeric[0].assign("weight", "no other column holds numbers");

  const next = columns[ends[1].index + 1];
  const isUnnamed = next?.name === "0" || ends.every((it) => it.is("placeholder"));
  const goesByPosition = isUnnamed && (options.source ?? options.target) === undefined;
  const hasDigits =
    next && !next.holds(DATE) && (next.values.length === 1 || next.values.some((cell) => /\d/.test(cell)));
  if (goesByPosition && ends[1].index === ends[0].index + 1 && next && (options.weighted || hasDigits)) {
    if (options.weighted || !next.holds(isUnixTime)) return next.assign("weight", "it follows the two ends");
    const problem = `${next} holds numbers like ${next.values[0]}, which look like Unix times`;
    throw new InputError(problem, body[0].line).with(remedy("To use them as weights", { weighted: true }), UNWEIGHTED);
  }
  const label = numeric.find(
    (it) => /^(label|class|y)$/.test(it.key) && it.distinct.size === 2 && it.holds(/^[01](\.0)?$/),
  );
  const choices = numeric.slice(0, 3).map(asWeight);
  if (label) {
    const problem = `${label} holds 0 and 1, so the pairs with 0 may be examples of nodes that are not joined`;
    const onlyOnes = remedy("To keep only those with 1", { weight: label.option });
    throw new InputError(problem, 0).with(onlyOnes, remedy("If every row is an edge", { weighted: false }));
  }
  if (numeric.length > 0 && (goesByPosition || options.weighted))
    throw new InputError(`the weights may be in ${listColumns(numeric)}`, 0).with(...choices, UNWEIGHTED);
  if (options.weighted && body.length > 0 && (hasHeader || body.every(({ width }) => width < 3))) throw noWeights();
  if (numeric.length > 0)
    notes.push(diagnostic(`Unused numeric columns: ${listColumns(numeric)}.`, ...choices.slice(0, 1)));
}

function sidesOf({ columns, options, notes, sample, hasHeader, body }: TablePlan, ends: Pair): Sides | undefined {
  const [source, target] = ends;
  const areAlike = namedPairs(ends).length > 0 || ends.some((it) => it.is("placeholder"));
  // Neo4j gives each end's id space, as in :START_ID(Person).
  const spaces = ends.map(({ name }) => /_ID\((.+)\)$/.exec(name ?? "")?.[1]);
  const [first, second] = ends.map((it, end) => spaces[end] ?? (areAlike ? "" : it.stem()));
  const hasKinds = first !== second && first !== "" && second !== "";
  const sides: Sides = hasKinds ? [first, second] : UNNAMED_SIDES;
  if (options.bipartite !== undefined) return options.bipartite ? sides : undefined;

  const arePeers =
    ends.some((it) => it.is("peer")) ||
    ends.every((it) => it.is("person")) ||
    first.includes(second) ||
    second.includes(first);
  const isRating = source.is("person") && !arePeers && columns.some(({ key }) => key.includes("rating"));
  // MovieLens is what writes "::", and its files have no header.
  if ((hasKinds && (spaces[0] || isRating || areTwoKinds(...ends))) || sample.dialect?.delimiter === "::") {
    notes.push(diagnostic(`There are two kinds of node, ${sides.join(" and ")}.`, ONE_KIND));
    return sides;
  }
  const [, , stars, times] = columns;
  const areRatings =
    !hasHeader && times?.holds(isUnixTime) && stars.holds(/^[0-5](\.[05])?$/) && stars.distinct.size > 2;
  const areKeys =
    !arePeers && ends.every((it) => it.endsInId()) && (!sample.isWhole || source.overlap(target).count > 0);
  if ((areRatings || areKeys) && ends.every((it) => it.holds(isInteger))) {
    const problem = `a number in ${source} may not be the node with that number in ${target}, as in a table of ratings`;
    throw new InputError(problem, hasHeader ? 0 : body[0].line).with(TWO_KINDS, ONE_KIND);
  }
  if (hasKinds) notes.push(diagnostic(`${source} and ${target} hold one kind of node.`, TWO_KINDS));
}

export function planEdges(plan: TablePlan): void {
  const { options, columns } = plan;
  refuseCountLine(plan);
  const asked = [
    assignFromOption(columns, "source", options.source),
    assignFromOption(columns, "target", options.target),
  ];
  const dictionary = hasDictionaries(plan) && columns[2].assign("weight", "it holds networkx's attributes");
  if (dictionary) columns.length = 3;
  const weight = dictionary || assignFromOption(columns, "weight", options.weight);
  if (columns.length === 0 && plan.body.length === 0 && plan.sample.isWhole) return;
  const ends = chooseEnds(plan, ...asked);
  if (options.target === undefined) refuseLists(plan, ends);
  if (!weight && options.weighted !== false) chooseWeight(plan, ends);
  if (columns[ends[0].index + 1]?.holds(/^([-=]+>|→)$/)) options.directed ??= true;
  const direction = columns.find((it) => isUnused(it) && it.values.some((cell) => DIRECTION.test(cell)));
  if (options.directed === undefined) direction?.assign("direction", "it holds Directed or Undirected");
  // Neo4j's APOC writes nodes and relationships into one table.
  if (ends[0].name === "_start") columns.find((it) => it.name === "_id" && isUnused(it))?.assign("id", BY_NAME);
  plan.sides = sidesOf(plan, ends);
}
