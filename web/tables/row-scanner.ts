/**
 * Splits text into rows of fields, with the quoting of RFC 4180. A field is a pair of offsets into `text`, so that
 * ids and numbers are read in place: making a string for each would take several times as long as all the rest.
 */
import { remedy } from "../base/diagnostics.js";
import type { IdTable } from "../base/id-table.js";
import { InputError, overLimit } from "../base/input-error.js";
import { LIMITS } from "../base/limits.js";
import type { Coroutine } from "../base/scheduler.js";
import type { TextParser } from "../base/text-parser.js";

/** As a delimiter, any run of spaces and tabs. */
export const BLANKS = " ";

const TAB = 9;
const LF = 10;
const CR = 13;
const SPACE = 32;
const QUOTE = 34;
const APOSTROPHE = 39;
const PARENTHESIS = 40;
const BYTE_ORDER_MARK = 0xfeff;
const INCOMPLETE = -1;
const TEXT_AFTER_QUOTES = /"[^"\r\n]*(?:""[^"\r\n]*)*" *[^"\t\r\n ]/y;
const TUPLE = /\([^()\r\n]*\)/y;

export interface Dialect {
  delimiter: string;
  /** The characters that make a comment of a line that starts with one. */
  comments: string;
  /** The marks that may enclose a field. By default, double ones. With "some", a field such as `"Odd" Job` is text. */
  quotes?: "none" | "some" | "double" | "both";
  /** Whether a field may be a Python tuple, which holds blanks and commas: `(0, 1)`. */
  hasTuples?: boolean;
  /** Lines at the start to pass over, whatever they hold. */
  skipLines?: number;
}

function opensQuotation(text: string, at: number, quotes: Dialect["quotes"]): boolean {
  if (quotes !== "some") return quotes !== "none";
  TEXT_AFTER_QUOTES.lastIndex = at;
  return !TEXT_AFTER_QUOTES.test(text);
}

/** Blank rows are skipped, blanks around a field are trimmed, and empty fields at the end of a row are dropped. */
export class RowScanner {
  /** The line on which the current row starts. */
  line = 1;
  text = "";
  count = 0;
  /** As `count`, but with the empty fields at the end. */
  width = 0;
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  /** Whether some field of this row holds a doubled quote, so that it must be read through `field`. */
  isEscaped = false;
  /** Whether the text ends with this row and no line break, as it does when a file is cut short. */
  isUnended = false;
  /** The line breaks inside the current row's quoted fields. */
  innerLines = 0;
  blankLines = 0;
  /** The current row as a program or a typed file gave it, if one did. */
  values: readonly unknown[] | undefined;
  onComment: ((text: string) => void) | undefined;
  readonly #dialect: Dialect;
  readonly #onRow: (row: RowScanner) => void;
  #rest = "";

  constructor(dialect: Dialect, onRow: (row: RowScanner) => void) {
    this.#dialect = dialect;
    this.#onRow = onRow;
  }

  /** Empty if the row has no such field. */
  field(index: number): string {
    if (index < 0 || index >= this.count) return "";
    const value = this.text.slice(this.starts[index], this.ends[index]);
    if (!this.isEscaped || !this.isQuoted(index)) return value;
    const mark = this.text[this.starts[index] - 1];
    return value.replaceAll(mark + mark, mark);
  }

  fields(): string[] {
    const fields: string[] = [];
    while (fields.length < this.count) fields.push(this.field(fields.length));
    return fields;
  }

  isQuoted(index: number): boolean {
    const before = this.text.charCodeAt(this.starts[index] - 1);
    return before === QUOTE || before === APOSTROPHE;
  }

  isEmpty(index: number): boolean {
    return index >= this.count || this.starts[index] === this.ends[index];
  }

  /** The row as it was typed, from field `index` on. */
  from(index: number): string {
    return this.text.slice(this.starts[index], this.ends[this.count - 1]);
  }

  /** The line or lines that hold the row, with their quotes. */
  written(): string {
    const before = Math.max(
      this.text.lastIndexOf("\n", this.starts[0] - 1),
      this.text.lastIndexOf("\r", this.starts[0] - 1),
    );
    const end = this.ends[this.width - 1];
    return this.text.slice(before + 1, end + this.text.slice(end).search(/[\r\n]/));
  }

  /** The row in `table` of the id in field `index`. */
  idIn(table: IdTable, index: number): number {
    return this.isEscaped ? table.add(this.field(index)) : table.add(this.text, this.starts[index], this.ends[index]);
  }

  /** These rows as a parser, whose result `finish` makes after the last row. */
  parser<T>(finish: () => Coroutine<T>): TextParser<T> {
    return {
      line: () => this.line,
      write: (text) => this.write(text),
      end: () => {
        this.end();
        return finish();
      },
    };
  }

  /** Takes a row that is already split, as those of a sheet are. */
  take(cells: readonly string[], line: number): void {
    this.line = line;
    this.text = cells.join("\n");
    this.width = cells.length;
    this.count = 0;
    for (let index = 0, at = 0; index < cells.length; index++) {
      this.starts[index] = at;
      this.ends[index] = at + cells[index].length;
      at = this.ends[index] + 1;
      if (cells[index] !== "") this.count = index + 1;
    }
    if (this.count > 0) this.#onRow(this);
    else this.blankLines++;
  }

  write(piece: string): void {
    // A final CR waits for the next piece, which may start with its LF.
    const lastFeed = piece.lastIndexOf("\n");
    const end = 1 + (lastFeed >= 0 ? lastFeed : piece.slice(0, -1).lastIndexOf("\r"));
    if (end > 0) this.#rest = this.#scan([this.#rest, piece.slice(0, end)].join("")) + piece.slice(end);
    else this.#rest += piece;
    if (this.#rest.length > LIMITS.lineLength) throw overLimit("the length of this line", LIMITS.lineLength);
  }

  end(): void {
    this.isUnended = !this.#rest.endsWith("\r");
    if (this.#rest !== "" && this.#scan(`${this.#rest}\n`) !== "") throw unclosedQuote();
    this.line = 0;
  }

  /** `text` ends with a line break. Returns the last row if a quotation in it is still open. */
  #scan(text: string): string {
    const { comments, quotes, skipLines = 0 } = this.#dialect;
    const [comment, otherComment] = [comments.charCodeAt(0) || -1, comments.charCodeAt(1) || -1];
    this.text = text;
    for (let at = 0; at < text.length; ) {
      const start = at;
      let code = text.charCodeAt(at);
      // Joining files leaves their byte order marks. An id can start with one only where it can be quoted.
      while (code === SPACE || (code === BYTE_ORDER_MARK && quotes !== "none")) code = text.charCodeAt(++at);
      this.innerLines = 0;
      if (code === comment || code === otherComment || this.line <= skipLines) {
        while (code !== LF && code !== CR) code = text.charCodeAt(++at);
        if (this.line > skipLines) this.onComment?.(text.slice(start, at).trim());
      } else {
        at = this.#split(text, at);
        if (at === INCOMPLETE) {
          if (text.length - start > LIMITS.quotedRowLength) throw unclosedQuote();
          return text.slice(start);
        }
        if (this.count > 0) this.#onRow(this);
        else this.blankLines++;
      }
      if (text.charCodeAt(at++) === CR && text.charCodeAt(at) === LF) at++;
      this.line += 1 + this.innerLines;
    }
    return "";
  }

  /** Finds the fields of the row that starts at `at`, and returns the offset of its line break. */
  #split(text: string, at: number): number {
    const { starts, ends } = this;
    const { delimiter, quotes, hasTuples } = this.#dialect;
    const mark = delimiter.charCodeAt(0);
    const markLength = delimiter.length;
    const byBlanks = delimiter === BLANKS;
    this.count = 0;
    this.isEscaped = false;
    for (let index = 0; ; index++) {
      let code = text.charCodeAt(at);
      while (code === SPACE || (code === TAB && mark !== TAB)) code = text.charCodeAt(++at);
      const isQuoted = code === QUOTE ? opensQuotation(text, at, quotes) : code === APOSTROPHE && quotes === "both";
      const opening = at;
      if (isQuoted) {
        at = this.#afterQuotation(text, at);
        if (at === INCOMPLETE) return at;
        code = text.charCodeAt(at);
      }
      const start = at;
      if (hasTuples && code === PARENTHESIS) {
        TUPLE.lastIndex = at;
        if (TUPLE.test(text)) at = TUPLE.lastIndex;
        code = text.charCodeAt(at);
      }
      for (; ; code = text.charCodeAt(++at)) {
        if (code > SPACE && code !== mark) continue;
        if (code === LF || code === CR || (code === TAB && byBlanks)) break;
        if (code === mark && (markLength === 1 || text.startsWith(delimiter, at))) break;
      }
      let end = at;
      while (!byBlanks && end > start && text.charCodeAt(end - 1) <= SPACE) end--;
      if (isQuoted && end > start) {
        throw new InputError(
          'text follows a closing quotation mark. Write a " inside a quoted field as "" (in R, qmethod = "double")',
        ).with(PLAIN_QUOTES);
      }
      starts[index] = isQuoted ? opening + 1 : start;
      ends[index] = isQuoted ? start - 1 : end;
      if (ends[index] > starts[index]) this.count = index + 1;
      if (code === LF || code === CR) {
        this.width = byBlanks && !isQuoted && end === start ? index : index + 1;
        return at;
      }
      at += markLength;
    }
  }

  #afterQuotation(text: string, at: number): number {
    const mark = text.charCodeAt(at);
    while (++at < text.length) {
      const code = text.charCodeAt(at);
      if (code === LF || (code === CR && text.charCodeAt(at + 1) !== LF)) this.innerLines++;
      if (code !== mark) continue;
      if (text.charCodeAt(++at) !== mark) return at;
      this.isEscaped = true;
    }
    return INCOMPLETE;
  }
}

export const PLAIN_QUOTES = remedy("If quotation marks are part of the text", { quotes: false });

const unclosedQuote = () =>
  new InputError("a quotation mark opens here and is never closed. Is the file cut short?").with(PLAIN_QUOTES);
