/** Which two columns hold an edge's ends: by options, then by names, then by values, then by position. */
import { advice, remedy } from "../advice.js";
import { show } from "../errors.js";
import { Fault } from "../fault.js";
import { BY_NAME, BY_POSITION, type Column, isUnused, listColumns } from "./column.js";
import { ENOUGH_ROWS, HEADER } from "./header.js";
import {
  DESCRIPTION,
  endNames,
  endsInId,
  ID,
  INDEX,
  isNoun,
  isPerson,
  isThing,
  MEASURE,
  stemOf,
  WEIGHTS,
} from "./names.js";
import { isInteger, isUnixTime } from "./numbers.js";
import type { Plan } from "./plan.js";

type Pair = [Column, Column];

/** More columns than KONECT's source, target, weight and time are unlikely to be an edge list. */
const MAX_UNNAMED_COLUMNS = 4;
export const DATE =
  /^(\d{4}[-/](0[1-9]|1[0-2])([-/]\d\d?([ T].*)?)?|\d\d?([./-])\d\d?\5\d{4}( .*)?|\d\d?:\d\d(:\d\d)?)$/;
const ARROW = /^([-=]+>?|<[-=]+>|[→↔–—])$/;

export function mayHoldNodes(column: Column): boolean {
  const { key, cells, name } = column;
  const isEmpty = cells.length > 0 && !cells.some(Boolean);
  const isFraction = name !== undefined && column.isNumeric && column.values.some((cell) => /^-|\.\d*[1-9]/.test(cell));
  return (
    !(isEmpty || MEASURE.test(key) || WEIGHTS.includes(key) || column.holds(DATE) || column.holds(ARROW)) &&
    (!isFraction || isNoun(key) || endsInId(name) || column.holds(/^(-?\d+|\d{4}\.\d{4,5})$/))
  );
}

/** Whether the names are of different kinds of thing, as `userId` and `movieId` are but `user` and `author` are not. */
export function areTwoKinds(...pair: Pair): boolean {
  const keys = pair.map(({ key }) => key);
  return (
    stemOf(keys[0]) !== stemOf(keys[1]) && keys.every((key) => isPerson(key) || isThing(key)) && keys.some(isThing)
  );
}

/** Numbers overlap by chance, so they must have many values in common. Text needs only one. */
function overlapOf(a: Column, b: Column): number {
  const shared = a.sharedWith(b);
  const share = shared / (a.distinct.size + b.distinct.size - shared || 1);
  const isTelling = shared >= 6 ? share >= 0.3 : shared >= 3 && share >= 0.5 && a.cells.length >= ENOUGH_ROWS;
  return a.isNumeric || b.isNumeric ? (isTelling ? share : 0) : share;
}

export const areLinked = (a: Column, b: Column) => areTwoKinds(a, b) || overlapOf(a, b) > 0;
const pairsOf = (columns: Column[]) => columns.flatMap((a, at) => columns.slice(at + 1).map((b): Pair => [a, b]));
const choice = ([a, b]: Pair) => remedy(`To join ${a} to ${b}`, { source: a.option, target: b.option });

/** `likely` are the pairs that something speaks for. */
function question({ columns, body, hasHeader }: Plan, problem: string, likely: Pair[] = []): Fault {
  const first = body[0]?.fields.slice(0, 12).map(show).join(", ");
  const listing = hasHeader ? `The columns are ${listColumns(columns)}` : `The first row is ${first}`;
  const fault = new Fault(`${problem}. ${listing}`, hasHeader ? 0 : body[0]?.line).with(
    ...likely.slice(0, 3).map(choice),
  );
  fault.with(remedy(`To choose ${likely.length > 0 ? "other" : "the"} columns`, { source: null, target: null }));
  const isLikeNames =
    !hasHeader &&
    body.length > 1 &&
    columns.every((column) => column.cells.lastIndexOf(column.cells[0]) === 0 && !isInteger(column.cells[0]));
  return isLikeNames ? fault.with({ ...HEADER, purpose: "If that row is a header" }) : fault;
}

/** Several pairs may be named alike, as ids and their symbols are. They must then give the same graph. */
function byNames(plan: Plan, candidates: Column[]): Pair | undefined {
  const { columns } = plan;
  const named = endNames(columns.map((column) => (isUnused(column) && !column.holds(DATE) ? column.key : "")));
  const pairs = named
    .filter(({ doubt }) => doubt === named[0].doubt)
    .map(({ source, target }): Pair => [columns[source], columns[target]]);
  const [pair] = pairs;
  if (!pair) return undefined;
  const isRenaming = (a: Column, b: Column) =>
    new Set(a.cells.map((cell, row) => `${cell}\n${b.cells[row]}`)).size * 0.9 <=
    Math.min(a.distinct.size, b.distinct.size);
  if (!pairs.slice(1).every(([a, b]) => isRenaming(a, pair[0]) && isRenaming(b, pair[1])))
    throw question(plan, "several pairs of columns are named as the ends of edges", pairs);
  if (named[0].doubt < 2) return pair;
  // Such names also serve for times and positions, so they must not hide two other columns that look like ends.
  const others = candidates.filter((column) => !pair.includes(column)).slice(0, 2) as Pair;
  if (others.length < 2 || others[0].index > pair[0].index || !areLinked(...others)) return pair;
  if (pair[0].isNumeric && (areTwoKinds(...others) || !others[0].isNumeric)) return undefined;
  throw question(plan, "two pairs of columns could be the ends of edges", [others, pair]);
}

/** Row numbers and other keys of the rows, and descriptions, are nodes only if nothing else can be. */
function candidatesOf({ columns }: Plan): Column[] {
  const all = columns.filter((column) => isUnused(column) && mayHoldNodes(column));
  const isKey = (column: Column, at: number) => {
    const { key, name } = column;
    if (name === undefined || isNoun(key) !== ID.test(key)) return false;
    if (INDEX.test(key) && (key !== "" || at > 0 || column.isNumeric)) return true;
    const [next, last] = [all[at + 1], all[at + 2]];
    if (at > 1 || !last || !column.isDistinct) return false;
    const isCounter = /^(id|x\d?|1|row)$/.test(key) && column.isCounting && next.isNumeric === last.isNumeric;
    return isCounter || ((key === "id" || endsInId(name)) && areLinked(next, last));
  };
  // A column such as user_name repeats the user_id before it.
  const isRepeat = ({ key }: Column, at: number) =>
    isNoun(key) && all.slice(0, at).some((other) => stemOf(other.key) === stemOf(key));
  const nodes = all.filter((column, at) => !isKey(column, at));
  const plain = nodes.filter((column) => !DESCRIPTION.test(column.key) && !isRepeat(column, all.indexOf(column)));
  return (plain.length > 1 ? plain : nodes).slice(0, 12);
}

function byValues(plan: Plan, candidates: Column[]): [Pair, reason: string] {
  const { hasHeader, body, options } = plan;
  const first = candidates.slice(0, 2) as Pair;
  const [a, b, c] = candidates;
  if (candidates.length === 2) return [first, "only two columns could hold nodes"];
  const kinds = candidates.filter(({ key }) => isPerson(key) || isThing(key));
  const isUsual = kinds.length === 2 || (kinds[0] === a && kinds[1] === b && isPerson(a.key) && isThing(b.key));
  if (isUsual && areTwoKinds(kinds[0], kinds[1]) && (kinds[0] === a || !areLinked(a, b)))
    return [[kinds[0], kinds[1]], BY_NAME];

  const shared = a.sharedWith(b);
  const overlap = shared / (a.distinct.size + b.distinct.size - shared || 1);
  // In a sorted list the few sources may well be among the weights.
  const isChance = ([x, y]: Pair) =>
    x === a &&
    y.isNumeric &&
    b.isNumeric &&
    b.distinct.size * 2 > y.distinct.size &&
    (!hasHeader || !plan.sample.isWhole);
  const linked = pairsOf(candidates).filter((pair) => overlapOf(...pair) > 3 * overlap && !isChance(pair));
  const isTriple = candidates.length === 3 && linked.length === 1 && linked[0][0] === a && !a.isNumeric && shared === 0;
  if (isTriple) return [linked[0], "it shares its values with the other end"];
  if (linked.length > 0)
    throw question(plan, `${linked[0].join(" and ")} share more values than ${a} and ${b} do`, linked);
  if (kinds.length > 2 && shared === 0) throw question(plan, "several kinds of thing have columns", pairsOf(kinds));

  const times = first.filter((column) => column.holds(isUnixTime));
  if (times.length === 1 && !isNoun(times[0].key)) throw question(plan, `${times[0]} looks like Unix times`);
  const steps = new Set(a.cells.map((cell, row) => Number(b.cells[row]) - Number(cell))).size;
  const isIndex = body.length >= ENOUGH_ROWS && a.isCounting && steps > 2 && b.distinct.size > 1 && c.holds(isInteger);
  if (isIndex && c.distinct.size > ENOUGH_ROWS) throw question(plan, `${a} counts the rows`, [[b, c]]);
  if (isIndex) plan.notes.push(advice(`The sources count the rows, so they may be an index.`, choice([b, c])));
  // Text after the first two columns may be a node too, unless it is plain that they are the ends.
  const text = candidates
    .slice(2)
    .find(({ values }) => values.length > 1 && !values.some((cell) => /^[-+.,\d]+$/.test(cell)));
  const isPlain = shared > 0 && (hasHeader || !text || text.sharedWith(a) + text.sharedWith(b) === 0);
  const isVouched = options.weighted === false && !hasHeader;
  if (text && !isPlain && !isVouched && !(isNoun(a.key) && isNoun(b.key)))
    throw question(plan, `${text} holds text like ${show(text.values[0])}, which could be nodes`);
  return [first, shared > 0 ? "it shares its values with the other end" : BY_POSITION];
}

/** With one end given, the other must follow from its name or its values. */
function otherEnd(plan: Plan, given: Column, candidates: Column[]): Column {
  const [named] = endNames(plan.columns.map(({ key }) => key));
  const partner = named && plan.columns[given.role === "source" ? named.target : named.source];
  const linked = candidates.length === 1 ? candidates : candidates.filter((column) => areLinked(given, column));
  if (partner && isUnused(partner)) return partner;
  if (linked.length === 1) return linked[0];
  throw question(plan, `${given} is the ${given.role}, but nothing shows which column is the other end`);
}

export function chooseEnds(plan: Plan, source?: Column, target?: Column): Pair {
  const { columns, hasHeader, options } = plan;
  if (source && target) return [source, target];
  const all = !hasHeader && columns.length === 2 ? columns.filter(isUnused) : candidatesOf(plan);
  if (source) return [source, otherEnd(plan, source, all).assign("target", "it goes with the source")];
  if (target) return [otherEnd(plan, target, all).assign("source", "it goes with the target"), target];
  const named = byNames(plan, all);
  const lone = columns.find(({ key }) => /^(source|target)$/.test(key));
  if (!named && (all.length < 2 || (lone && all.some(({ key }) => DESCRIPTION.test(key)))))
    throw question(plan, "an edge needs two columns of nodes, and no two could be");
  if (!hasHeader && columns.length > MAX_UNNAMED_COLUMNS && options.weighted !== false) {
    const linked = pairsOf(all).filter((pair) => areLinked(...pair) && !pair[0].isNumeric);
    throw question(plan, `there are ${columns.length} columns and no header to say what they hold`, linked);
  }
  const [[a, b], reason] = named ? [named, BY_NAME] : byValues(plan, all);
  if (options.weight !== undefined && reason === BY_POSITION && !hasHeader)
    throw question(plan, "the weight is given, but nothing shows which columns are the ends", [[a, b]]);
  return [a.assign("source", reason), b.assign("target", reason)];
}
