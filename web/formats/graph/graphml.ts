/** GraphML 1.0. Nested graphs are flattened, and ports are ignored. */

import { InputError } from "../../base/input-error.js";
import { show } from "../../base/messages.js";
import type { TextParser } from "../../base/text-parser.js";
import type { GraphData } from "../../graph/data.js";
import { GraphRecords } from "../../graph/records.js";
import type { ReadGraphOptions } from "../../options/files.js";
import type { Head } from "../io/text.js";
import { Defaults, required, typedValue, type XmlElement, xmlParser } from "../io/xml.js";

interface Key {
  name: string;
  type?: string;
}

/** An open <graph>, <node> or <edge>. */
interface OpenGraphmlItem {
  element: XmlElement;
  fields: Map<string, unknown>;
  /** For a graph, its default direction; otherwise that of the graph around it. */
  directed: boolean;
  row: number;
}

export function createParser(_head: Head, options: ReadGraphOptions): TextParser<GraphData> {
  const records = new GraphRecords(options);
  const keys = new Map<string, Key>();
  const defaults = new Defaults();
  const items: OpenGraphmlItem[] = [];
  let directed: boolean | undefined;

  function openGraph(element: XmlElement): void {
    const { edgedefault = "undirected" } = element.attributes;
    if (!/^(un)?directed$/.test(edgedefault))
      throw new InputError(`edgedefault is ${show(edgedefault)}, not directed or undirected`);
    if (items.length === 0 && directed !== undefined)
      throw new InputError("a second graph starts here. Save each in a file of its own");
    directed ??= edgedefault === "directed";
    items.push({ element, fields: new Map(), directed: edgedefault === "directed", row: -1 });
  }

  function open(element: XmlElement): void {
    const { name, attributes, parent } = element;
    const around = items.at(-1);
    if (name === "key" && parent?.name === "graphml") {
      const id = required(element, "id");
      keys.set(id, { name: attributes["attr.name"] ?? id, type: attributes["attr.type"] });
    }
    if (around ? parent !== around.element : parent?.name !== "graphml") return;
    if (name === "graph") openGraph(element);
    if (name === "hyperedge")
      throw new InputError("hyperedges are not supported. Give each one a node that is joined to its members");
    if (name === "locator")
      throw new InputError("this <locator> points to another file, which is never fetched. Put its content here");
    if (around && (name === "node" || name === "edge")) {
      const row = name === "node" ? records.node(required(element, "id")) : -1;
      items.push({ element, fields: new Map(defaults[name]), directed: around.directed, row });
    }
  }

  function closeItem({ element, fields, directed, row }: OpenGraphmlItem): void {
    if (element.name === "node") for (const [name, value] of fields) records.attribute(row, name, value);
    if (element.name !== "edge") return;
    const { directed: own, weight } = element.attributes;
    const isDirected = own === undefined ? directed : typedValue(own, "boolean");
    if (typeof isDirected !== "boolean")
      throw new InputError(`directed is ${show(own)}, not true or false`, element.line);
    // The schema lets a writer add XML attributes of its own.
    if (weight !== undefined) fields.set("weight", weight);
    records.edge(required(element, "source"), required(element, "target"), fields, isDirected, element.line);
  }

  function close(element: XmlElement): void {
    const { name, parent, text } = element;
    const item = items.at(-1);
    if (element === item?.element) closeItem(items.pop()!);
    else if (name === "default" && parent?.name === "key" && text !== "") {
      const { id = "", for: domain = "all" } = parent.attributes;
      const key = keys.get(id);
      for (const kind of ["node", "edge"] as const) {
        if (key && [kind, "all"].includes(domain)) defaults.set(kind, key.name, typedValue(text, key.type));
      }
    } else if (name === "data" && item && parent === item.element && text !== "") {
      const id = required(element, "key");
      const key = keys.get(id) ?? { name: id };
      item.fields.set(key.name, typedValue(text, key.type));
    } else if (name === "NodeLabel" && item && text !== "" && !item.fields.has("label")) {
      // yEd keeps a node's name with its drawing.
      item.fields.set("label", text.trim());
    }
  }

  function finish() {
    if (directed === undefined) throw new InputError("there is no <graph> in it", 0);
    return records.build(directed);
  }
  return xmlParser("graphml", { open, close, finish });
}
