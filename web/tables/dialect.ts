/** How a text is split into cells. */

import { InputError } from "../base/input-error.js";
import { isNumber } from "./numbers.js";
import type { PlanOptions } from "./plan.js";
import { BLANKS, type Dialect } from "./row-scanner.js";
import { firstLines, modalWidth, SAMPLE_ROWS, type Sample, split, type TextSample } from "./sample.js";

const TRIED_LINES = 100;
/** In order of precedence. "::" and "|" come after blanks because ids often hold them. */
const DELIMITERS = ["\t", ";", ",", BLANKS, "::", "|"];
const NAMES: Record<string, string> = { tab: "\t", "\\t": "\t", space: BLANKS, comma: ",", semicolon: ";" };
const DICTIONARY = /\{['}][^\r\n]*/g;

/** Whether some value stands in both of the first two columns. */
function sharesValues({ rows }: Sample): boolean {
  const firsts = new Set(rows.map(({ fields }) => fields[0]));
  return rows.some(({ fields }) => firsts.has(fields[1]));
}

/** Whether `mark` cuts through rows that blanks split evenly and that end in a number: `a b 1,5` or `1 2<tab>5`. */
function isIncidental(mark: string, { rows }: Sample, byBlanks: Sample): boolean {
  const { width, share } = modalWidth(byBlanks.rows.slice(-10));
  const last = byBlanks.rows.slice(-10).map(({ fields }) => fields);
  if (width < 3 || share < 1 || !last.every((fields) => isNumber(fields.at(-1)!))) return false;
  if (mark === ",") return last.flat().every((cell) => !cell.includes(mark) || isNumber(cell));
  const isCut = ([first, second = ""]: string[]) => /^[\d.]+ +[\d.]+$/.test(first) || /^\d+\.\d+$/.test(second);
  return mark === "\t" && rows.every(({ width }) => width === 2) && rows.some(({ fields }) => isCut(fields));
}

/** About the share of the rows that a delimiter splits. Blanks must split them evenly, since ids often hold some. */
function fitOf(sample: Sample, byBlanks: Sample): number {
  const { delimiter } = sample.dialect!;
  const { width, share: even } = modalWidth(sample.rows);
  const share = sample.rows.filter(({ width }) => width > 1).length / (sample.rows.length || 1);
  if (delimiter === BLANKS) {
    const isPadding = sample.rows.every(({ fields }) => /[,;|]$/.test(fields[0]) || /^[,;|]$/.test(fields[1]));
    return width > 1 && even === 1 && !isPadding ? 0.999 : share * Math.max(0.3, 0.75 * even);
  }
  if (isIncidental(delimiter, sample, byBlanks)) return 0;
  const isLate = DELIMITERS.indexOf(delimiter) > DELIMITERS.indexOf(BLANKS);
  // Lines above the first that it splits are probably a title, and hardly count.
  const body = sample.rows.slice(sample.rows.findIndex(({ width }) => width > 1));
  const isBelowTitle = body.length * 2 > sample.rows.length && body.every(({ width }) => width > 1);
  return (
    Math.max(share, isBelowTitle ? 0.998 : 0) +
    even / 1e4 -
    (isLate && (sharesValues(byBlanks) || !sharesValues(sample)) ? 0.002 : 0)
  );
}

function bestDelimiter(top: TextSample, dialect: Omit<Dialect, "delimiter">): string {
  // The punctuation inside networkx's {'weight': 1, ...} says nothing about the delimiter.
  const bare = { ...top, text: top.text.replace(DICTIONARY, "{}") };
  const byBlanks = split(bare, { ...dialect, delimiter: BLANKS });
  let [best, bestFit] = [BLANKS, 0];
  for (const delimiter of DELIMITERS.filter((mark) => bare.text.includes(mark))) {
    const sample = split(bare, { ...dialect, delimiter, quotes: delimiter === "\t" ? "none" : dialect.quotes });
    const quoted = delimiter === "\t" ? split(bare, { ...dialect, delimiter }) : sample;
    // Rows that a wrong delimiter makes malformed count against it.
    const reach = (tried: Sample) => (tried.isMalformed && tried.rows.length < 3 ? 0.5 : 1);
    const isInQuotes = !quoted.isMalformed && modalWidth(quoted.rows).share >= modalWidth(sample.rows).share;
    const tried = isInQuotes ? quoted : sample;
    const fit = fitOf(tried, byBlanks) * reach(tried);
    if (fit > bestFit) [best, bestFit] = [delimiter, fit];
  }
  return best;
}

/** Single quotes enclose fields if they pair up, and fill the first row, stand in most rows or hold a delimiter. */
function areSingleQuoted(single: Sample, double: Sample): boolean {
  if (single.rows.length !== double.rows.length) return false;
  const changed = single.rows.filter(({ fields }, at) => fields.join() !== double.rows[at].fields.join());
  return (
    double.rows[0]?.fields.every((name) => name[0] === "'") ||
    changed.length * 2 >= single.rows.length ||
    single.rows.some(({ width }, at) => width < double.rows[at].width)
  );
}

/** Splits the top of a text. */
export function splitText(head: TextSample, options: PlanOptions): Sample {
  const given = options.delimiter;
  if (given !== undefined && !/^[^"\r\n]+$/.test(given)) {
    throw new InputError("delimiter cannot be empty, a quote or a line break", 0, "INVALID_OPTION");
  }
  const skipLines = options.skipLines ?? 0;
  const comments = options.comments === false ? "" : "#%";
  const top = firstLines(head, SAMPLE_ROWS, skipLines);
  const afterTuple = /^\([^()\n]*, [^()\n]*\)([ \t,;])\(/m.exec(top.text)?.[1];
  const splitWith = (quotes: Dialect["quotes"], mark = given ?? afterTuple) => {
    const dialect = { comments, quotes, skipLines, hasTuples: afterTuple !== undefined };
    const delimiter = mark ?? bestDelimiter(firstLines(top, TRIED_LINES, skipLines), dialect);
    return split(top, { ...dialect, delimiter: Object.hasOwn(NAMES, delimiter) ? NAMES[delimiter] : delimiter });
  };

  let sample = splitWith(options.quotes === false ? "none" : "double");
  // In GloVe's files a quotation mark is a word, but R's write.table quotes its header.
  const hasWords = options.kind === "vectors" && options.quotes === undefined && !/^".+"\r?\n"/.test(top.text);
  const words = hasWords && splitWith("none");
  if (words && words.dialect!.delimiter === BLANKS) sample = words;
  if (options.quotes === undefined && sample.dialect!.delimiter === "\t") {
    // Many writers of TSV never quote. Then quotes are malformed or join lines, each of which is a whole row.
    if (!/(^|\t)"[^\t\r\n]*"(\t|$)/m.test(top.text)) sample = splitWith("some", "\t");
    const plain = top.text.includes('"') ? splitWith("none", "\t") : sample;
    const isBroken = sample.isMalformed || sample.rows.length < plain.rows.length;
    const areEscaped = /\\"/.test(top.text) || plain.rows[0]?.fields.some((field) => /^".*"$/.test(field));
    const areWhole = plain.rows.every(
      ({ fields, width }) => width === plain.rows[0].width && fields.slice(0, 2).every((cell) => /[^"]/.test(cell)),
    );
    if (isBroken && !areEscaped && areWhole) sample = plain;
  }
  const hasSingle = /(^|[\s,;|])'[^'\s][^'\r\n]*'([\s,;|]|$)/.test(top.text) && top.text.search(DICTIONARY) < 0;
  const single = options.quotes === undefined && options.kind !== "vectors" && hasSingle && splitWith("both");
  if (single && areSingleQuoted(single, sample)) sample = single;
  return { ...sample, extension: head.extension };
}
