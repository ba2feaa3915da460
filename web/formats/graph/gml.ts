/** GML, as in Himsolt's "GML: A portable Graph File Format": nested lists of keys and values. */

import { DECIMAL } from "../../base/decimal.js";
import { InputError, overLimit } from "../../base/input-error.js";
import { LIMITS } from "../../base/limits.js";
import { show } from "../../base/messages.js";
import type { Coroutine } from "../../base/scheduler.js";
import type { TextParser } from "../../base/text-parser.js";
import type { GraphData } from "../../graph/data.js";
import { GraphRecords } from "../../graph/records.js";
import type { ReadGraphOptions } from "../../options/files.js";
import { decodeEntities } from "../io/entities.js";
import { exactNumber } from "../io/exact-number.js";
import { type Head, lineBreaks } from "../io/text.js";

/** A line break, a comment, a string (perhaps unfinished), a bracket or a word. */
const TOKEN = /[ \t]*(\r\n?|\n|#[^\r\n]*|"[^"]*"?|[[\]]|[^ \t\r\n"[\]]+|$)/y;

/** The keys that give a graph its structure, which some programs capitalise. */
const RESERVED = /^(id|source|target|directed)$/i;
/** What networkx puts before the only item of a list. */
const LIST_START = "_networkx_list_start";

function parseToken(token: string): string | number {
  if (token[0] === '"') return decodeEntities(token.slice(1, -1));
  return DECIMAL.test(token) ? exactNumber(token) : token;
}

const isTrue = (value: unknown) => !/^(0|false)$/i.test(String(value));

class Gml implements TextParser<GraphData> {
  readonly #records: GraphRecords;
  /** The keys of the lists that are open. */
  readonly #path: string[] = [];
  /** The fields of the node or edge that is open, and the line it started on. */
  #fields = new Map<string, unknown>();
  #itemLine = 0;
  #key: string | undefined;
  #directed = false;
  #graphs = 0;
  #unnamed = 0;
  #line = 1;
  #rest = "";
  #unfinished = 0;

  constructor(options: ReadGraphOptions) {
    this.#records = new GraphRecords(options);
  }

  line(): number {
    return this.#line;
  }

  write(piece: string): void {
    this.#rest += piece;
    // A long token is scanned again only when it has doubled, which keeps the time linear.
    if (this.#rest.length >= 2 * this.#unfinished) this.#scan();
    if (this.#unfinished > LIMITS.lineLength) throw overLimit("the length of this value", LIMITS.lineLength);
  }

  end(): Coroutine<GraphData> {
    this.#rest += " \n ";
    this.#scan();
    if (this.#rest !== "") throw new InputError("a string opens here and is never closed. Is the file cut short?");
    this.#line--;
    if (this.#path.length > 0 || this.#key !== undefined) {
      throw new InputError(`the file is cut short: it ends inside ${show(this.#key ?? this.#path.at(-1))}`);
    }
    if (this.#graphs === 0) throw new InputError('there is no "graph [ … ]" in it', 0);
    return this.#records.build(this.#directed);
  }

  /** Takes every token but the last, which the next piece may continue. */
  #scan(): void {
    const text = this.#rest;
    for (let at = 0; ; ) {
      TOKEN.lastIndex = at;
      const token = TOKEN.exec(text)![1];
      at = TOKEN.lastIndex;
      if (at === text.length) {
        [this.#rest, this.#unfinished] = [token, token.length];
        return;
      }
      if (token[0] === "\n" || token[0] === "\r") this.#line++;
      else if (token[0] !== "#") this.#take(token);
      if (token[0] === '"') this.#line += lineBreaks(token);
    }
  }

  #take(token: string): void {
    const key = this.#key;
    this.#key = undefined;
    if (key === undefined && token === "]") this.#close();
    else if (key === undefined) {
      if (!/^[\p{L}_][^\\]*$/u.test(token)) throw new InputError(`expected a key, not ${show(token)}`);
      this.#key = token;
    } else if (token === "[") this.#open(key.toLowerCase());
    else if (token === "]") throw new InputError(`the key ${show(key)} has no value`);
    else this.#set(RESERVED.test(key) ? key.toLowerCase() : key, parseToken(token));
  }

  #open(key: string): void {
    const depth = this.#path.push(key);
    if (depth > LIMITS.nesting) throw overLimit("the depth of nesting", LIMITS.nesting);
    if (depth === 1 && key === "graph" && ++this.#graphs > 1) {
      throw new InputError("a second graph starts here. Save each in a file of its own");
    }
    if (depth === 2) [this.#fields, this.#itemLine] = [new Map(), this.#line];
  }

  #set(key: string, value: string | number): void {
    if (this.#path[0] !== "graph") return;
    if (this.#path.length === 1 && key === "directed") this.#directed = isTrue(value);
    if (this.#path.length !== 2) return;
    // networkx writes a list as one key many times.
    const earlier = this.#fields.get(key);
    if (Array.isArray(earlier)) earlier.push(value);
    else if (earlier !== undefined) this.#fields.set(key, [earlier, value]);
    else this.#fields.set(key, value === LIST_START ? [] : value);
  }

  #close(): void {
    const kind = this.#path.pop();
    if (kind === undefined) throw new InputError("this ] closes nothing");
    if (this.#path.length !== 1 || this.#path[0] !== "graph") return;
    const take = (key: string) => {
      const value = this.#fields.get(key);
      if (value === undefined || Array.isArray(value))
        throw new InputError(`this ${kind} needs one ${key}`, this.#itemLine);
      this.#fields.delete(key);
      return String(value);
    };
    const fields = this.#fields;
    // A node without edges needs no id.
    if (kind === "node" && !fields.has("id")) fields.set("id", fields.get("label") ?? `unnamed-${++this.#unnamed}`);
    if (kind === "node") this.#records.node(take("id"), fields);
    if (kind !== "edge") return;
    // Gephi gives each edge of a mixed graph its own direction.
    const directed = fields.has("directed") ? isTrue(take("directed")) : undefined;
    this.#records.edge(take("source"), take("target"), fields, directed, this.#itemLine);
  }
}

export function createParser(_head: Head, options: ReadGraphOptions): TextParser<GraphData> {
  return new Gml(options);
}
