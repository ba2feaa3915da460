/** Reads an edge list: one edge per row. */
import { addNotes, type Diagnostic, diagnostic, remedy } from "../base/diagnostics.js";
import { InputError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import type { Coroutine } from "../base/scheduler.js";
import { GraphBuilder } from "../graph/builder.js";
import type { GraphData } from "../graph/data.js";
import { MixedEdges } from "../graph/mixed-edges.js";
import type { TableOrigin } from "../graph/origin.js";
import { TIMESTAMPS_IGNORED } from "../graph/records.js";
import { badWeight, isWeight, UNWEIGHTED } from "../graph/weights.js";
import { checkFirstRow, FooterCheck, findId, idNotes, NO_COMMENTS } from "./edge-checks.js";
import { DIRECTION, hasDictionaries } from "./edge-roles.js";
import { means, normalizeName } from "./names.js";
import { isNumber, type NumberParser } from "./numbers.js";
import { columnsOf, type TablePlan } from "./plan.js";
import { numberParserOf, type RowReader, tooManyFields, withTable } from "./read.js";
import type { RowScanner } from "./row-scanner.js";
import { totalsError } from "./totals.js";

const WEIGH_ONE = remedy("To let an edge without a weight weigh 1", { weighted: true });

export class EdgeReader implements RowReader<GraphData> {
  readonly #plan: TablePlan;
  /** The column with each role, or -1. */
  readonly #at: Record<"source" | "target" | "weight" | "direction" | "id", number>;
  /** The most fields that a row may have. */
  readonly #width: number;
  readonly #builder: GraphBuilder;
  readonly #mixed: MixedEdges;
  readonly #numbers: NumberParser;
  /** Finds the weight in a Python dictionary, where NumPy may have wrapped it as `np.float64(1.5)`. */
  readonly #entry: RegExp | undefined;
  readonly #footer: FooterCheck;
  /** The first comment that could be an edge from a node such as #metoo. */
  #ambiguousLine = 0;

  constructor(plan: TablePlan) {
    const { options, columns, hasHeader } = plan;
    const [source, target, weight, direction, id] = (["source", "target", "weight", "direction", "id"] as const).map(
      (role) => columnsOf(plan, role)[0]?.index ?? -1,
    );
    const mayHaveWeights = options.weighted && !hasHeader && columns.length === 2;
    this.#plan = plan;
    this.#at = { source, target, direction, id, weight: options.weighted === false ? -1 : mayHaveWeights ? 2 : weight };
    this.#width = hasDictionaries(plan) ? Infinity : mayHaveWeights ? 3 : columns.length;
    this.#builder = new GraphBuilder(plan.sides, options);
    this.#footer = new FooterCheck(this.#builder.ids);
    this.#mixed = new MixedEdges(this.#builder);
    this.#numbers = numberParserOf(plan, columns[this.#at.weight]?.values ?? []);
    const key = String(options.weight ?? "weight").replace(/\W/g, "\\$&");
    if (hasDictionaries(plan))
      this.#entry = new RegExp(`[{,]\\s*['"]${key}['"]:\\s*(?:np\\.\\w+\\()?['"]?([^,})'"]*)`, "i");
  }

  row(row: RowScanner): void {
    const { source, target, weight, direction } = this.#at;
    if (row.isEmpty(source) || row.isEmpty(target)) {
      this.#withoutEnd(row);
      return;
    }
    if (row.count > this.#width) this.#checkExtra(row);
    if (row.isUnended && this.#plan.hasHeader && row.width < this.#width && !this.#plan.options.weighted) {
      throw new InputError(
        `the last row has ${row.width} of the header's ${this.#width} fields. Is the file cut short?`,
      );
    }
    const value = this.#entry ? this.#dictionaryWeight(row) : weight < 0 ? undefined : this.#weight(row);
    const known = this.#builder.ids.length;
    const from = row.idIn(this.#builder.sourceIds, source);
    const to = row.idIn(this.#builder.targetIds, target);
    this.#footer.add(row, known, from, to);
    if (direction < 0) this.#builder.edge(from, to, value);
    else this.#mixed.edge(from, to, value, this.#isDirected(row));
  }

  comment(text: string, line: number): void {
    const isHeader = this.#plan.hasHeader && !this.#plan.headerRow && this.#builder.ids.length === 0;
    if (/^[#%][^\s#%]/.test(text) && !isHeader) this.#ambiguousLine ||= line;
  }

  *finish(table: TableOrigin): Coroutine<GraphData> {
    const [plan, { ids, sourceIds }] = [this.#plan, this.#builder];
    const { options, hasHeader } = plan;
    const marked = this.#ambiguousLine ? yield* findId(ids, (id) => /^[#%]/.test(id)) : undefined;
    if (marked !== undefined || (table.rows === 0 && !hasHeader && this.#ambiguousLine)) {
      const problem = `this line starts like a comment, but may be an edge${marked ? `, since ${show(marked)} is a node` : ""}`;
      throw new InputError(`${problem}. Put a space after the mark of a real comment`, this.#ambiguousLine).with(
        NO_COMMENTS,
      );
    }
    if (table.rows === 0 && !hasHeader && plan.sample.container !== "rows")
      throw new InputError("there are no edges in it", 0);
    yield* this.#footer.check(table.rows!, plan);
    const notes = [...this.#commentNotes(table.rows!), ...(yield* idNotes(sourceIds))];

    const graph = yield* this.#at.direction < 0 ? this.#builder.build(options.directed ?? false) : this.#mixed.build();
    if (options.weight !== undefined && this.#at.weight >= 0 && !graph.weights && table.rows! > 0) {
      throw new InputError(`no edge has the attribute ${show(options.weight)}`, 0);
    }
    graph.origin = withTable(graph.origin, table);
    addNotes(graph.origin, ...(yield* checkFirstRow(graph, table.rows!, plan)), ...notes);
    const { weight, ...ends } = table.columns!;
    const name = this.#entry ? String(options.weight ?? "weight") : (weight ?? "column 3");
    graph.origin.columns = graph.weights && this.#at.weight >= 0 ? { ...ends, weight: name } : ends;
    return graph;
  }

  *#commentNotes(rows: number): Generator<Diagnostic> {
    const { sample, options, signature, columns } = this.#plan;
    const comments = sample.comments?.join("\n") ?? "";
    const isNeo4j = /^(:START_ID|_start$)/.test(columns[this.#at.source]?.name ?? "");
    if (this.#ambiguousLine) yield diagnostic(`Line ${this.#ambiguousLine} was skipped as a comment.`, NO_COMMENTS);
    if (options.directed === undefined && (isNeo4j || /^#\s*Directed/.test(comments))) {
      const problem = `${isNeo4j ? "Neo4j" : "A comment"} calls the graph directed, but tables are read as undirected.`;
      yield diagnostic(problem, remedy("To follow edges one way", { directed: true }));
    }
    if (signature?.isDynamic) yield diagnostic(TIMESTAMPS_IGNORED);
    const stated = Number(/\bEdges: (\d+)|^% (\d+) \d+ \d+$/m.exec(comments)?.slice(1).join(""));
    if (stated > rows)
      yield diagnostic(`A comment promises ${stated} edges, but there are ${rows}. Is the file cut short?`);
  }

  /** A row that lacks a source or target is an error, unless it declares a node in a column of ids. */
  #withoutEnd(row: RowScanner): void {
    const { source, target, id } = this.#at;
    if (id >= 0 && !row.isEmpty(id) && row.isEmpty(source) && row.isEmpty(target))
      return void this.#builder.node(row.field(id));
    if (means(normalizeName(row.field(0)), "total") && row.count > 1) throw totalsError();
    const end = row.isEmpty(source) ? "source" : "target";
    const column = this.#plan.columns[this.#at[end]];
    const written = this.#plan.sample.dialect ? `: ${row.written().slice(0, 100)}` : "";
    if (row.width > column.index) throw new InputError(`the ${end} (${column}) is empty in this row${written}`);
    throw new InputError(
      `this row ends before its ${end} (${column})${written}. Is the file cut short, or split another way?`,
    );
  }

  #checkExtra(row: RowScanner): void {
    const { options, hasHeader } = this.#plan;
    const isExtraNumber = isNumber(row.field(this.#width));
    if (options.weighted === false && (isExtraNumber || this.#width > 2)) return;
    const isThird = this.#width === 2 && row.count === 3 && !hasHeader && isExtraNumber;
    const remedies = isThird ? [WEIGH_ONE, UNWEIGHTED] : [];
    const hasWords = this.#plan.columns.some(({ values }) => !values.every(isNumber));
    if (!hasHeader && !isThird && !hasWords)
      remedies.push(remedy("If each row is a node and its neighbours", { format: "adjlist" }));
    throw tooManyFields(row, this.#plan).with(...remedies);
  }

  #weight(row: RowScanner): number | undefined {
    const { weight } = this.#at;
    if (row.isEmpty(weight)) {
      if (this.#plan.options.weighted) return 1;
      throw new InputError("this edge has no weight, though others do").with(WEIGH_ONE, UNWEIGHTED);
    }
    const value = this.#numbers.in(row, weight);
    if (!isWeight(value)) throw badWeight(value, row.field(weight));
    return value;
  }

  #dictionaryWeight(row: RowScanner): number | undefined {
    if (row.count < 3 || !row.field(row.count - 1).endsWith("}")) {
      throw new InputError(
        "this edge's {…} is missing or never closed. Is the file cut short, or is there a line break in it?",
      );
    }
    const text = this.#at.weight < 0 ? undefined : this.#entry!.exec(row.count === 3 ? row.field(2) : row.from(2))?.[1];
    if (text === undefined) return this.#plan.options.weighted ? 1 : undefined;
    const value = isNumber(text.trim()) ? Number(text) : NaN;
    if (!isWeight(value)) throw badWeight(value, text);
    return value;
  }

  #isDirected(row: RowScanner): boolean {
    const type = row.field(this.#at.direction);
    if (DIRECTION.test(type)) return type.length === "directed".length;
    throw new InputError(`the edge's type is ${show(type)}, not Directed or Undirected`).with(
      remedy("To follow every edge one way", { directed: true }),
      remedy("To follow them both ways", { directed: false }),
    );
  }
}
