/** XML as a stream of elements. saxes knows only the five built-in entities, and fetches nothing. */
import { SaxesParser } from "saxes";
import { DECIMAL } from "../../base/decimal.js";
import { InputError, overLimit } from "../../base/input-error.js";
import { LIMITS } from "../../base/limits.js";
import { show } from "../../base/messages.js";
import type { Coroutine } from "../../base/scheduler.js";
import type { TextParser } from "../../base/text-parser.js";
import { exactNumber } from "./exact-number.js";
import { lineBreaks } from "./text.js";

export interface XmlElement {
  /** Without its namespace prefix. */
  name: string;
  attributes: Record<string, string | undefined>;
  /** The text directly inside it, once it has closed. */
  text: string;
  line: number;
  parent?: XmlElement;
}

export interface XmlHandler<T> {
  open(element: XmlElement): void;
  close(element: XmlElement): void;
  finish(): Coroutine<T>;
}

export function required({ name, attributes }: XmlElement, attribute: string): string {
  const value = attributes[attribute];
  if (value === undefined) throw new InputError(`this <${name}> has no ${attribute}`);
  return value;
}

/** `text` as the type that GraphML or GEXF declares for it, or as it is if it is not of that type. */
export function typedValue(text: string, type = "string"): string | number | boolean {
  const trimmed = text.trim();
  if (type === "boolean" && /^(true|false|1|0)$/i.test(trimmed)) return /^[t1]/i.test(trimmed);
  return /^(int|long|short|byte|float|double|big)/.test(type) && DECIMAL.test(trimmed) ? exactNumber(trimmed) : text;
}

/** The values that nodes and edges have unless they give their own. */
export class Defaults {
  readonly node = new Map<string, unknown>();
  readonly edge = new Map<string, unknown>();

  set(kind: "node" | "edge", name: string, value: unknown): void {
    if (this[kind].set(name, value).size > LIMITS.defaults) throw overLimit("the number of defaults", LIMITS.defaults);
  }
}

export function xmlParser<T>(root: string, handler: XmlHandler<T>): TextParser<T> {
  const parser = new SaxesParser();
  let current: XmlElement | undefined;
  let [depth, sinceTag, blankLines] = [0, 0, 0];
  let [hasStarted, hasEnded] = [false, false];
  const line = () => parser.line + blankLines;
  const addText = (text: string) => {
    if (current && (current.text !== "" || text.trim() !== "")) current.text += text;
  };

  parser.on("error", ({ message }) => {
    const problem = message.replace(/^\d+:\d+: |\.$/g, "");
    throw new InputError(hasEnded ? `the file is cut short (${problem})` : `this is not well-formed XML: ${problem}`);
  });
  parser.on("doctype", (doctype) => {
    if (doctype.includes("<!ENTITY"))
      throw new InputError("the file declares XML entities, which are never expanded. Remove them");
  });
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth > LIMITS.nesting) throw overLimit("the depth of nesting", LIMITS.nesting);
    current = { name: name.slice(name.indexOf(":") + 1), attributes, text: "", line: line(), parent: current };
    if (depth === 1 && current.name !== root) throw new InputError(`expected <${root}>, not ${show(`<${name}>`)}`);
    sinceTag = 0;
    handler.open(current);
  });
  parser.on("closetag", () => {
    handler.close(current!);
    current = current!.parent;
    depth--;
  });
  parser.on("text", addText);
  parser.on("cdata", addText);

  return {
    line,
    write(piece) {
      // XML allows nothing before its declaration, but text pasted into a program often starts with a line break.
      const text = hasStarted ? piece : piece.trimStart();
      blankLines += lineBreaks(piece.slice(0, piece.length - text.length));
      hasStarted ||= text !== "";
      sinceTag += text.length;
      if (sinceTag > LIMITS.lineLength) throw overLimit("the length of this tag or text", LIMITS.lineLength);
      parser.write(text);
    },
    end() {
      hasEnded = true;
      parser.close();
      return handler.finish();
    },
  };
}
