/** Which two columns hold an edge's ends: by options, then by names, then by values, then by position. */
import { remedy } from "../base/diagnostics.js";
import { InputError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import {
  BY_NAME,
  BY_POSITION,
  type Column,
  isUnused,
  listColumns,
  MIN_INFORMATIVE_ROWS,
  namedPairs,
  type Pair,
} from "./column.js";
import { IF_HEADER } from "./header.js";
import { isInteger, isNumber, isUnixTime } from "./numbers.js";
import type { TablePlan } from "./plan.js";

/** More columns than KONECT's source, target, weight and time are unlikely to be an edge list. */
const MAX_UNNAMED_COLUMNS = 4;
const BY_VALUES = "it shares its values with the other end";
const ARROW = /^([-=]+>?|<[-=]+>|[→↔–—])$/;
export const DATE = /^(\d{4}[-/][01]\d([-/]\d\d?([ T].*)?)?|\d\d?[./-]\d\d?[./-]\d{4}( .*)?|\d\d?:\d\d(:\d\d)?)$/;

export function mayHoldNodes(it: Column): boolean {
  const hasFractions = it.name && it.isNumeric && !it.holds(/^(-?\d+(\.0+)?|\d{4}\.\d{4,5})$/);
  if (it.cells.length > 0 && !it.cells.some(Boolean)) return false;
  return !(it.is("measure", "weight") || it.holds(DATE) || it.holds(ARROW) || (hasFractions && !it.is("noun")));
}

/** Whether the names are of different kinds of thing, as `userId` and `movieId` are but `user` and `author` are not. */
export const areTwoKinds = (a: Column, b: Column) =>
  a.stem() !== b.stem() && [a, b].every((it) => it.is("person", "thing")) && [a, b].some((it) => it.is("thing"));

/** Numbers overlap by chance, so they must have many values in common. Text needs only one. */
function significantOverlap(a: Column, b: Column): number {
  const { count, share } = a.overlap(b);
  const isMany = count >= 6 ? share >= 0.3 : count >= 3 && share >= 0.5 && a.cells.length >= MIN_INFORMATIVE_ROWS;
  return isMany || !(a.isNumeric || b.isNumeric) ? share : 0;
}

export const areLinked = (a: Column, b: Column) => areTwoKinds(a, b) || significantOverlap(a, b) > 0;
export const pairsOf = (all: Column[]) => all.flatMap((a, at) => all.slice(at + 1).map((b): Pair => [a, b]));

/** Only the `likely` pairs are offered as remedies, so that taking one cannot give an implausible graph. */
function ambiguousEnds({ columns, body, hasHeader }: TablePlan, problem: string, likely: Pair[] = []): InputError {
  const first = body[0]?.fields.slice(0, 12) ?? [];
  const listing = hasHeader
    ? `The columns are ${listColumns(columns)}`
    : `The first row is ${first.map(show).join(", ")}`;
  const isLikeNames =
    !hasHeader && columns.every(({ cells }) => cells.lastIndexOf(cells[0]) === 0 && !isInteger(cells[0]));
  return new InputError(`${problem}. ${listing}`, hasHeader ? 0 : body[0]?.line).with(
    ...likely.slice(0, 3).map(([a, b]) => remedy(`To join ${a} to ${b}`, { source: a.option, target: b.option })),
    remedy("To choose the columns yourself", { source: null, target: null }),
    ...(isLikeNames ? [IF_HEADER] : []),
  );
}

/** Row numbers, descriptions and second names (user_name beside user_id) are candidates only if no others are. */
function candidatesOf({ columns, hasHeader }: TablePlan): Column[] {
  const all = columns.filter((it) => isUnused(it) && (mayHoldNodes(it) || (!hasHeader && columns.length === 2)));
  const nodes = all.filter((it) => !hasHeader || !it.is("index") || (it.key === "" && !it.isNumeric));
  const [first, a, b] = nodes;
  const isCounter = b && /^(id|x\d?|1|row)$/.test(first.key) && first.isCounting && a.isNumeric === b.isNumeric;
  if (isCounter || (b && first.isDistinct && !first.is("person", "thing") && /id$/.test(first.key) && areLinked(a, b)))
    nodes.shift();
  const isSecond = (it: Column) => it.is("noun") && nodes.find((other) => other.stem() === it.stem()) !== it;
  const plain = nodes.slice(0, 30).filter((it) => !it.is("description") && !isSecond(it));
  return (plain.length > 1 ? plain : nodes).slice(0, 12);
}

function byNames(plan: TablePlan, candidates: Column[]): Pair | undefined {
  // Ambiguous names, such as start and end, are also used for times, so they count only in the first columns.
  const isAhead = ([a, b]: Pair) =>
    candidates.filter(({ index, cells }) => index < Math.min(a.index, b.index) && !cells.includes(""));
  const named = namedPairs(plan.columns.filter((it) => isUnused(it) && !it.holds(DATE)));
  const usable = named.filter(({ pair, ambiguity }) => ambiguity < 2 || isAhead(pair).length < 2);
  const [pair, ...rivals] = usable
    .filter(({ ambiguity }) => ambiguity === usable[0].ambiguity)
    .map((each) => each.pair);
  if (!pair) return undefined;
  // A second pair whose values are determined by the first, such as the nodes' symbols, only describes it.
  const follows = (it: Column, end: Column) =>
    new Set(it.cells.map((cell, row) => `${cell}\n${end.cells[row]}`)).size * 0.9 <= end.distinct.size;
  if (!rivals.every((rival) => rival.every((it, end) => follows(it, pair[end]))))
    throw ambiguousEnds(plan, "several pairs of columns are named as the ends of edges", [pair, ...rivals]);
  const [[source, target], [other]] = [pair, isAhead(pair)];
  if (other?.is("noun") && source.index > target.index && source.overlap(target).count === 0)
    throw ambiguousEnds(plan, `${source} may only say where each row came from`, [[other, target], pair]);
  return pair;
}

function byValues(plan: TablePlan, candidates: Column[]): [Pair, reason: string] {
  const { hasHeader, body, options, sample } = plan;
  const [a, b, ...others] = candidates;
  if (
    !hasHeader &&
    body.length > 1 &&
    !a.values.some(isNumber) &&
    b.isNumeric &&
    b.values.some((cell) => /\.\d*[1-9]/.test(cell))
  )
    throw ambiguousEnds(plan, `${b} holds fractions, not nodes`);
  if (others.length === 0) return [[a, b], "only two columns could hold nodes"];
  const kinds = candidates.filter((it) => it.is("person", "thing"));
  const isUsual = kinds.length === 2 ? !areLinked(a, b) || kinds[1] === b : a.is("person") && b.is("thing");
  if (isUsual && areTwoKinds(kinds[0], kinds[1])) return [[kinds[0], kinds[1]], BY_NAME];

  // The few sources of a sorted sample, or a few users, may well be among the weights.
  const mayBeWeights = (it: Column) =>
    it.isNumeric && b.isNumeric && it.distinct.size < 2 * b.distinct.size && !(hasHeader && sample.isWhole);
  const { count, share } = a.overlap(b);
  const linked = pairsOf(candidates).filter(
    ([x, y]) => significantOverlap(x, y) > 3 * share && !(x === a && mayBeWeights(y)),
  );
  if (others.length === 1 && linked.length === 1 && linked[0][0] === a && !a.isNumeric && count === 0)
    return [linked[0], BY_VALUES];
  if (linked.length > 0)
    throw ambiguousEnds(plan, `${linked[0].join(" and ")} share more values than ${a} and ${b} do`, linked);
  if (kinds.length > 2 && count === 0) throw ambiguousEnds(plan, "several kinds of thing have columns", pairsOf(kinds));

  const offsets = new Set(a.cells.map((cell, row) => Number(b.cells[row]) - Number(cell))).size;
  const isIndex =
    a.isCounting &&
    offsets > 2 &&
    b.distinct.size > 1 &&
    others[0].holds(isInteger) &&
    others[0].distinct.size > MIN_INFORMATIVE_ROWS;
  if (isIndex) throw ambiguousEnds(plan, `${a} counts the rows`, [[b, others[0]]]);
  const times = [a, b].filter((it) => it.holds(isUnixTime) && !it.is("noun"));
  if (times.length === 1) throw ambiguousEnds(plan, `${times[0]} looks like Unix times`);
  const text = others.find(
    ({ values }) => body.length > 1 && values.length > 0 && !values.some((cell) => /^[-+.,\d]+$/.test(cell)),
  );
  const isApart = count > 0 && (hasHeader || !text || text.overlap(a).count + text.overlap(b).count === 0);
  if (text && !isApart && !(hasHeader ? a.is("noun") && b.is("noun") : options.weighted === false))
    throw ambiguousEnds(plan, `${text} holds text like ${show(text.values[0])}, which could be nodes`);
  if (count === 0 && !hasHeader && options.weight !== undefined)
    throw ambiguousEnds(plan, "only the weight is given", [[a, b]]);
  return [[a, b], count > 0 ? BY_VALUES : BY_POSITION];
}

/** With one end given, the other must follow from its name or its values. */
function otherEnd(plan: TablePlan, given: Column, candidates: Column[]): Column {
  const role = given.role === "source" ? "target" : "source";
  const named = namedPairs(plan.columns)[0]?.pair[role === "source" ? 0 : 1];
  const linked = candidates.length === 1 ? candidates : candidates.filter((it) => areLinked(given, it));
  const other = named && isUnused(named) ? named : linked.length === 1 && linked[0];
  if (other) return other.assign(role, `it goes with the ${given.role}`);
  throw ambiguousEnds(plan, `${given} is the ${given.role}, but nothing shows which column is the ${role}`);
}

export function chooseEnds(plan: TablePlan, source?: Column, target?: Column): Pair {
  const { columns, hasHeader, options } = plan;
  const all = candidatesOf(plan);
  if (source || target) return [source ?? otherEnd(plan, target!, all), target ?? otherEnd(plan, source!, all)];
  const named = byNames(plan, all);
  const lacksPartner =
    columns.some(({ key }) => /^(source|target)$/.test(key)) && all.some((it) => it.is("description"));
  if (!named && (all.length < 2 || lacksPartner)) throw ambiguousEnds(plan, "an edge needs two columns of nodes");
  if (!hasHeader && columns.length > MAX_UNNAMED_COLUMNS && options.weighted !== false) {
    const linked = pairsOf(all).filter(([a, b]) => !a.isNumeric && areLinked(a, b));
    throw ambiguousEnds(plan, `there are ${columns.length} columns and no header to say what they hold`, linked);
  }
  const [[a, b], reason] = named ? [named, BY_NAME] : byValues(plan, all);
  return [a.assign("source", reason), b.assign("target", reason)];
}
