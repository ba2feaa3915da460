/** Pajek's .net and .paj. Vertices count from 1. */
import { remedy } from "../../base/diagnostics.js";
import { InputError } from "../../base/input-error.js";
import { show } from "../../base/messages.js";
import { type Coroutine, inSlices } from "../../base/scheduler.js";
import type { TextParser } from "../../base/text-parser.js";
import { AttributeColumns } from "../../graph/attributes.js";
import { GraphBuilder } from "../../graph/builder.js";
import type { GraphData } from "../../graph/data.js";
import { MixedEdges } from "../../graph/mixed-edges.js";
import type { ReadGraphOptions } from "../../options/files.js";
import { isInteger, isNumber, NumberParser } from "../../tables/numbers.js";
import { BLANKS, RowScanner } from "../../tables/row-scanner.js";
import { decodeEntities } from "../io/entities.js";
import type { Head } from "../io/text.js";
import { buildSquare, checkNodeCount, entry, nodeNumber } from "./matrix-graph.js";

const EDGE_SECTIONS = ["*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix"];
/** What a Pajek project holds beside its network. */
const OTHER_SECTIONS = ["*partition", "*vector", "*permutation", "*cluster", "*hierarchy"];
/** What may stand where an edge's weight would: a drawing option, such as `c Red`, or the times `[1-3]`. */
const NOT_A_WEIGHT = /^(\[|([acpslw]|[ahk][12]|ap|l[acpr]|lphi|fos|font|size)$)/i;

class Pajek {
  readonly #options: ReadGraphOptions;
  readonly #builder = new GraphBuilder();
  readonly #mixed = new MixedEdges(this.#builder);
  readonly #attributes = new AttributeColumns();
  readonly #numbers: NumberParser;
  /** Whether each vertex has had its line. */
  #described = new Uint8Array(0);
  readonly #seen = new Set<string>();
  #section = "";
  #count = 0;
  /** In a two-mode network, the number of vertices of the first mode. */
  #firstMode = 0;
  #cellsLeft = 0;
  #line = 0;

  constructor(options: ReadGraphOptions) {
    this.#options = options;
    this.#builder.duplicates = options.duplicates;
    this.#numbers = new NumberParser(options.decimal);
  }

  /** Text before the first section is passed over, as Pajek does. */
  row(row: RowScanner): void {
    this.#line = row.line;
    if (row.text[row.starts[0]] === "*" && !row.isQuoted(0)) this.#open(row);
    else if (this.#section === "*vertices") this.#vertex(row);
    else if (this.#section === "*matrix") this.#cells(row);
    else if (EDGE_SECTIONS.includes(this.#section)) this.#edges(row);
  }

  *finish(): Coroutine<GraphData> {
    this.#closeMatrix();
    const sections = EDGE_SECTIONS.filter((section) => this.#seen.has(section));
    if (sections.length === 0)
      throw new InputError("the file ends before any *Edges or *Arcs. Is it cut short?", this.#line);
    yield* this.#builder.numbered(this.#count, 1);
    const isSquare = sections.join() === "*matrix" && !this.#firstMode;
    const graph = yield* isSquare
      ? buildSquare(this.#builder, this.#options.directed)
      : this.#mixed.build(this.#options.directed);
    const types: string[] | undefined = this.#isTwoMode ? [] : undefined;
    yield* inSlices(types ? this.#count : 0, (start, end) => {
      for (let node = start; node < end; node++) types!.push(node < this.#firstMode ? "row" : "column");
    });
    return { ...graph, types, attributes: this.#attributes.finish(this.#count) };
  }

  #open(row: RowScanner): void {
    const section = row.field(0).toLowerCase().replace(/:\d*$/, "");
    this.#closeMatrix();
    if (section === "*vertices" && OTHER_SECTIONS.includes(this.#section)) return;
    if (["*network", "*vertices"].includes(section) && this.#seen.has("*vertices")) {
      throw new InputError("a second network starts here. Save each in a file of its own");
    }
    if (section === "*vertices") {
      const [count, firstMode = 0] = row.fields().slice(1, 3).filter(isInteger).map(Number);
      if (count === undefined || firstMode > count)
        throw new InputError("expected the number of vertices after *Vertices");
      checkNodeCount(count);
      [this.#count, this.#firstMode, this.#described] = [count, firstMode, new Uint8Array(count)];
    } else if (EDGE_SECTIONS.includes(section)) {
      if (!this.#seen.has("*vertices")) throw new InputError("expected *Vertices before the edges");
      if (section === "*matrix") this.#cellsLeft = this.#cellCount;
    } else if (!["*network", "*description", ...OTHER_SECTIONS].includes(section)) {
      throw new InputError(`${show(row.field(0))} is not a section of a Pajek network`);
    }
    this.#section = section;
    this.#seen.add(section);
  }

  #vertex(row: RowScanner): void {
    const node = nodeNumber(row, 0, this.#numbers, this.#count);
    if (this.#described[node]++) throw new InputError(`vertex ${node + 1} is described twice`);
    if (row.count > 1) this.#attributes.set(node, "label", decodeEntities(row.field(1)));
    for (const [at, axis] of ["x", "y", "z"].entries()) {
      if (!isNumber(row.field(2 + at))) break;
      this.#attributes.set(node, axis, Number(row.field(2 + at).replace(",", ".")));
    }
  }

  #edges(row: RowScanner): void {
    const { weighted, directed = this.#section.startsWith("*arcs") } = this.#options;
    // In a network of several relations, a line may start with the number of its own, as "2:".
    const first = row.text[row.ends[0] - 1] === ":" ? 1 : 0;
    const node = (index: number) => nodeNumber(row, index, this.#numbers, this.#count);
    if (this.#section.endsWith("list")) {
      // In a list, a minus sign is no part of the number.
      for (let index = first; index < row.count; index++) if (row.text[row.starts[index]] === "-") row.starts[index]++;
      const source = node(first);
      for (let index = first + 1; index < row.count; index++) this.#edge(source, node(index), undefined, directed);
      return;
    }
    const hasWeight = weighted !== false && row.count > first + 2 && !NOT_A_WEIGHT.test(row.field(first + 2));
    this.#edge(node(first), node(first + 1), hasWeight ? entry(row, first + 2, this.#numbers) : undefined, directed);
  }

  #edge(source: number, target: number, weight: number | undefined, directed: boolean): void {
    if (this.#isTwoMode && source < this.#firstMode === target < this.#firstMode) {
      throw new InputError("this edge joins two vertices of one mode").with(
        remedy("For one mode", { bipartite: false }),
      );
    }
    this.#mixed.edge(source, target, weight, directed);
  }

  get #isTwoMode(): boolean {
    return this.#firstMode > 0 && this.#firstMode < this.#count && this.#options.bipartite !== false;
  }

  get #cellCount(): number {
    return (this.#firstMode || this.#count) * (this.#count - this.#firstMode);
  }

  #cells(row: RowScanner): void {
    const { weighted, directed = !this.#firstMode } = this.#options;
    const width = this.#count - this.#firstMode;
    if (row.count > this.#cellsLeft) throw new InputError(`the matrix has more than its ${this.#cellCount} entries`);
    for (let index = 0; index < row.count; index++) {
      const cell = this.#cellCount - this.#cellsLeft--;
      const weight = entry(row, index, this.#numbers, weighted);
      const [source, target] = [Math.floor(cell / width), this.#firstMode + (cell % width)];
      if (weight !== 0) this.#mixed.edge(source, target, weighted === false ? undefined : weight, directed);
    }
  }

  #closeMatrix(): void {
    if (this.#cellsLeft > 0) throw new InputError(`the matrix ends ${this.#cellsLeft} entries early`, this.#line);
  }
}

export function createParser(_head: Head, options: ReadGraphOptions): TextParser<GraphData> {
  const pajek = new Pajek(options);
  return new RowScanner({ delimiter: BLANKS, comments: "%" }, (row) => pajek.row(row)).parser(() => pajek.finish());
}
