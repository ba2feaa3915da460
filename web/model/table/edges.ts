/** Reads an edge list: one edge per row. */
import { type Advice, addNotes, advice, remedy } from "../advice.js";
import { show } from "../errors.js";
import { Fault } from "../fault.js";
import { GraphBuilder, type GraphData, isWeight } from "../graph-builder.js";
import { badWeight, CHANGES_OVER_TIME, UNWEIGHTED } from "../graph-records.js";
import { MixedEdges } from "../mixed-edges.js";
import type { Steps } from "../steps.js";
import { doubtFirstRow, Footer, findId, idNotes, NO_COMMENTS } from "./edge-doubts.js";
import { DIRECTION, hasDictionaries } from "./edge-roles.js";
import { means, plain } from "./names.js";
import { isNumber, type Numbers } from "./numbers.js";
import { columnsOf, type Plan } from "./plan.js";
import { numbersOf, type RowReader, type TableOrigin, tooManyFields, withTable } from "./read.js";
import type { Rows } from "./rows.js";
import { totalsFault } from "./totals.js";

const WEIGH_ONE = remedy("To let an edge without a weight weigh 1", { weighted: true });

export class EdgeReader implements RowReader<GraphData> {
  readonly #plan: Plan;
  /** The column with each role, or -1. */
  readonly #at: Record<"source" | "target" | "weight" | "direction" | "id", number>;
  /** The most fields that a row may have. */
  readonly #width: number;
  readonly #builder: GraphBuilder;
  readonly #mixed: MixedEdges;
  readonly #numbers: Numbers;
  /** Finds the weight in a Python dictionary, where NumPy may have wrapped it as `np.float64(1.5)`. */
  readonly #entry: RegExp | undefined;
  readonly #footer: Footer;
  /** The first comment that could be an edge from a node such as #metoo. */
  #doubtfulLine = 0;

  constructor(plan: Plan) {
    const { options, columns, hasHeader } = plan;
    const [source, target, weight, direction, id] = (["source", "target", "weight", "direction", "id"] as const).map(
      (role) => columnsOf(plan, role)[0]?.index ?? -1,
    );
    const mayHaveWeights = options.weighted && !hasHeader && columns.length === 2;
    this.#plan = plan;
    this.#at = { source, target, direction, id, weight: options.weighted === false ? -1 : mayHaveWeights ? 2 : weight };
    this.#width = hasDictionaries(plan) ? Infinity : mayHaveWeights ? 3 : columns.length;
    this.#builder = new GraphBuilder(plan.sides, options);
    this.#footer = new Footer(this.#builder.ids);
    this.#mixed = new MixedEdges(this.#builder);
    this.#numbers = numbersOf(plan, columns[this.#at.weight]?.values ?? []);
    const key = (options.weight ?? "weight").replace(/\W/g, "\\$&");
    if (hasDictionaries(plan))
      this.#entry = new RegExp(`[{,]\\s*['"]${key}['"]:\\s*(?:np\\.\\w+\\()?['"]?([^,})'"]*)`, "i");
  }

  row(row: Rows): void {
    const { source, target, weight, direction } = this.#at;
    if (row.isEmpty(source) || row.isEmpty(target)) {
      this.#withoutEnd(row);
      return;
    }
    if (row.count > this.#width) this.#checkExtra(row);
    if (row.isUnended && this.#plan.hasHeader && row.width < this.#width && !this.#plan.options.weighted) {
      throw new Fault(`the last row has ${row.width} of the header's ${this.#width} fields. Is the file cut short?`);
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
    if (/^[#%][^\s#%]/.test(text) && !isHeader) this.#doubtfulLine ||= line;
  }

  *finish(table: TableOrigin): Steps<GraphData> {
    const [plan, { ids, sourceIds }] = [this.#plan, this.#builder];
    const { options, hasHeader } = plan;
    const marked = this.#doubtfulLine ? yield* findId(ids, (id) => /^[#%]/.test(id)) : undefined;
    if (marked !== undefined || (table.rows === 0 && !hasHeader && this.#doubtfulLine)) {
      const problem = `this line starts like a comment, but may be an edge${marked ? `, since ${show(marked)} is a node` : ""}`;
      throw new Fault(`${problem}. Put a space after the mark of a real comment`, this.#doubtfulLine).with(NO_COMMENTS);
    }
    if (table.rows === 0 && !hasHeader && plan.sample.container !== "rows")
      throw new Fault("there are no edges in it", 0);
    yield* this.#footer.check(table.rows!, plan);
    const notes = [...this.#commentNotes(table.rows!), ...(yield* idNotes(sourceIds))];

    const graph = yield* this.#at.direction < 0 ? this.#builder.build(options.directed ?? false) : this.#mixed.build();
    if (options.weight !== undefined && this.#at.weight >= 0 && !graph.weights && table.rows! > 0) {
      throw new Fault(`no edge has the attribute ${show(options.weight)}`, 0);
    }
    graph.origin = withTable(graph.origin, table);
    addNotes(graph.origin, ...(yield* doubtFirstRow(graph, table.rows!, plan)), ...notes);
    const { weight, ...ends } = table.columns!;
    const name = this.#entry ? (options.weight ?? "weight") : (weight ?? "column 3");
    graph.origin.columns = graph.weights && this.#at.weight >= 0 ? { ...ends, weight: name } : ends;
    return graph;
  }

  *#commentNotes(rows: number): Generator<Advice> {
    const { sample, options, signature, columns } = this.#plan;
    const comments = sample.comments?.join("\n") ?? "";
    const isNeo4j = /^(:START_ID|_start$)/.test(columns[this.#at.source]?.name ?? "");
    if (this.#doubtfulLine) yield advice(`Line ${this.#doubtfulLine} was skipped as a comment.`, NO_COMMENTS);
    if (options.directed === undefined && (isNeo4j || /^#\s*Directed/.test(comments))) {
      const problem = `${isNeo4j ? "Neo4j" : "A comment"} calls the graph directed, but tables are read as undirected.`;
      yield advice(problem, remedy("To follow edges one way", { directed: true }));
    }
    if (signature?.isDynamic) yield advice(CHANGES_OVER_TIME);
    const stated = Number(/\bEdges: (\d+)|^% (\d+) \d+ \d+$/m.exec(comments)?.slice(1).join(""));
    if (stated > rows)
      yield advice(`A comment promises ${stated} edges, but there are ${rows}. Is the file cut short?`);
  }

  /** Such a row declares a node, in a table that has a column for that. */
  #withoutEnd(row: Rows): void {
    const { source, target, id } = this.#at;
    if (id >= 0 && !row.isEmpty(id) && row.isEmpty(source) && row.isEmpty(target))
      return void this.#builder.node(row.field(id));
    if (means(plain(row.field(0)), "total") && row.count > 1) throw totalsFault();
    const end = row.isEmpty(source) ? "source" : "target";
    const column = this.#plan.columns[this.#at[end]];
    const written = this.#plan.sample.dialect ? `: ${row.written().slice(0, 100)}` : "";
    if (row.width > column.index) throw new Fault(`the ${end} (${column}) is empty in this row${written}`);
    throw new Fault(
      `this row ends before its ${end} (${column})${written}. Is the file cut short, or split another way?`,
    );
  }

  #checkExtra(row: Rows): void {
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

  #weight(row: Rows): number | undefined {
    const { weight } = this.#at;
    if (row.isEmpty(weight)) {
      if (this.#plan.options.weighted) return 1;
      throw new Fault("this edge has no weight, though others do").with(WEIGH_ONE, UNWEIGHTED);
    }
    const value = this.#numbers.in(row, weight);
    if (!isWeight(value)) throw badWeight(value, row.field(weight));
    return value;
  }

  #dictionaryWeight(row: Rows): number | undefined {
    if (row.count < 3 || !row.field(row.count - 1).endsWith("}")) {
      throw new Fault(
        "this edge's {…} is missing or never closed. Is the file cut short, or is there a line break in it?",
      );
    }
    const text = this.#at.weight < 0 ? undefined : this.#entry!.exec(row.count === 3 ? row.field(2) : row.from(2))?.[1];
    if (text === undefined) return this.#plan.options.weighted ? 1 : undefined;
    const value = isNumber(text.trim()) ? Number(text) : NaN;
    if (!isWeight(value)) throw badWeight(value, text);
    return value;
  }

  #isDirected(row: Rows): boolean {
    const type = row.field(this.#at.direction);
    if (DIRECTION.test(type)) return type.length === "directed".length;
    throw new Fault(`the edge's type is ${show(type)}, not Directed or Undirected`).with(
      remedy("To follow every edge one way", { directed: true }),
      remedy("To follow them both ways", { directed: false }),
    );
  }
}
