/** GEXF 1.1 to 1.3. Hierarchies are flattened, and timestamps are ignored. */
import { InputError } from "../../base/input-error.js";
import type { TextParser } from "../../base/text-parser.js";
import type { GraphData } from "../../graph/data.js";
import { GraphRecords, TIMESTAMPS_IGNORED } from "../../graph/records.js";
import type { ReadGraphOptions } from "../../options/files.js";
import type { Head } from "../io/text.js";
import { Defaults, required, typedValue, type XmlElement, xmlParser } from "../io/xml.js";

interface Attribute {
  name: string;
  type?: string;
}

/** An open <node> or <edge>. */
interface OpenGexfItem {
  element: XmlElement;
  declared: Map<string, Attribute>;
  fields: Map<string, unknown>;
  /** The attributes that have had an <attvalue>. */
  given: Set<string>;
  row: number;
}

function attributeOf({ attributes: { id = "", title = id, type } }: XmlElement): Attribute {
  return { name: title, type };
}

/** A list is written as `[a, b]` from version 1.3 on, and as `a|b`, `a,b` or `a;b` before. */
function valueIn(text: string, { type }: Attribute): unknown {
  if (!type?.startsWith("list")) return typedValue(text, type);
  const items = /^\[.*\]$/s.test(text) ? text.slice(1, -1).match(/\s*"[^"]*"|[^,]+/g) : text.match(/[^|,;]+/g);
  return Array.from(items ?? [], (item) =>
    typedValue(item.trim().replace(/^"(.*)"$/s, "$1"), type.slice("list".length)),
  );
}

/** What an <attribute> belongs to. */
const kindOf = ({ parent }: XmlElement) => (parent?.attributes.class === "edge" ? "edge" : "node");

/** A mutual edge goes both ways, as an undirected one does. */
function isDirected(type: string | undefined): boolean | undefined {
  // networkx writes an edge's attribute named "type" in this place, whatever it holds.
  return /^(directed|undirected|mutual)$/i.test(type ?? "") ? type!.toLowerCase() === "directed" : undefined;
}

export function createParser(_head: Head, options: ReadGraphOptions): TextParser<GraphData> {
  const records = new GraphRecords(options);
  const declared = { node: new Map<string, Attribute>(), edge: new Map<string, Attribute>() };
  const defaults = new Defaults();
  const items: OpenGexfItem[] = [];
  let directed: boolean | undefined;

  function open(element: XmlElement): void {
    const { name, attributes } = element;
    const item = items.at(-1);
    if (name === "graph") {
      if (directed !== undefined) throw new InputError("a second graph starts here. Save each in a file of its own");
      directed = isDirected(attributes.defaultedgetype) ?? false;
      if (attributes.mode === "dynamic") records.notes.push(TIMESTAMPS_IGNORED);
    } else if (name === "attribute") {
      declared[kindOf(element)].set(required(element, "id"), attributeOf(element));
    } else if (name === "node" || name === "edge") {
      const fields = new Map(defaults[name]);
      for (const own of ["label", "weight"]) if (own in attributes) fields.set(own, attributes[own]);
      items.push({
        element,
        declared: declared[name],
        fields,
        given: new Set(),
        row: name === "node" ? records.node(required(element, "id")) : -1,
      });
    } else if (name === "attvalue" && item) {
      const id = attributes.for ?? required(element, "id");
      const attribute = item.declared.get(id) ?? { name: id };
      const value = valueIn(required(element, "value"), attribute);
      // Of the weights that an edge has over time, the largest is kept: a later 0 must not drop it.
      const isWeaker =
        item.element.name === "edge" && item.given.has(id) && Number(value) < Number(item.fields.get(attribute.name));
      if (!isWeaker) item.fields.set(attribute.name, value);
      item.given.add(id);
    }
  }

  function close(element: XmlElement): void {
    const { name, attributes, text, line, parent } = element;
    if (name === "default" && parent?.name === "attribute") {
      const attribute = attributeOf(parent);
      defaults.set(kindOf(parent), attribute.name, valueIn(text, attribute));
    }
    if (element !== items.at(-1)?.element) return;
    const { fields, row } = items.pop()!;
    if (name === "node") for (const [field, value] of fields) records.attribute(row, field, value);
    else
      records.edge(required(element, "source"), required(element, "target"), fields, isDirected(attributes.type), line);
  }

  function finish() {
    if (directed === undefined) throw new InputError("there is no <graph> in it", 0);
    return records.build(directed);
  }
  return xmlParser("gexf", { open, close, finish });
}
