/** Text that is not a table, but could be mistaken for one. */
import { InputError } from "../../base/input-error.js";
import { type Head, lineBreaks } from "../io/text.js";

type Patterns = [pattern: RegExp, what: string][];

export const SNIFFED_LENGTH = 1 << 16;

const unsupported = (format: string) => `${format}, which is not supported. Convert it to GraphML or an edge list`;

const STARTS: Patterns = [
  [
    /^<(\?xml|!|\w+(\s[^>]*)?>.*<\/\w+>|html\b)/is,
    "a web page or other XML, not GraphML or GEXF. Check its address, and download the raw file",
  ],
  [
    /^([45]\d\d:? )?(not found|access denied|forbidden|unauthorized|too many requests|bad gateway)\W*$/i,
    "a server's error message. Download the file again",
  ],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer. Run git lfs pull"],
  [/^\{\\rtf/, "rich text. Save it as plain text"],
  [
    /^(strict\s+)?(di)?graph\b[^{\n]{0,99}\s?\{(?!['}])/i,
    "Graphviz's DOT, which is not supported. Convert it with gv2gml",
  ],
  [/^(<\w.* sparse (array|matrix) of |\(\d+, \d+\)\t)/, "a printed SciPy matrix. Save it with scipy.io.mmwrite"],
  [/^nodedef>/i, unsupported("GDF")],
  [/^dl[\s,]+n[rc]?\s*=/i, unsupported("UCINET's DL")],
  [/^(c\b.*[\r\n]+){0,99}p (edge|col|sp|max|min) +\d+ +\d+/, unsupported("DIMACS")],
  [
    /^\[?\([^(),\n]+,[^()\n]+\)(,? ?[\r\n]|, \(.*\)\]|\]|$)/,
    "a printed list of Python tuples. Save it with networkx's write_edgelist",
  ],
  [
    /^((var|let|const) \w+ ?= ?[[{]|\{\s*('[^'\n]*'|\w+):\s|([^\s:]+: )?\[[^[\],\n]+,[^[\]\n]+\],?[ \t]*[\r\n])/,
    "a value as Python or JavaScript prints it. Save it as JSON, with json.dump or JSON.stringify",
  ],
];

/** Lines that are drawn around a table or through it. */
const DRAWN_LINES: Patterns = [
  [/^[ \t]*(`{3,}|~{3,})[\w-]*[ \t]*$/m, "the fence of a Markdown code block. Delete it and its partner"],
  [/^[ \t|+:]*[-=]{2,}[ \t|+:]+[-=]{2}[-=|+: \t]*$/m, "a rule in a Markdown or printed table. Save the table as CSV"],
  [/^ *\.{2,}([ \t,]+\.{3})+ *$/m, "where rows were left out of a printed table. Save the whole table as CSV"],
];

/** The start of a text, without its comments. */
export function withoutComments({ text }: Head): string {
  return text
    .trimStart()
    .slice(0, SNIFFED_LENGTH)
    .replace(/^[ \t]*[#%].*/gm, "")
    .trimStart();
}

export function refuseOtherText(head: Head): void {
  const start = withoutComments(head);
  const what = head.extension === "tgf" ? unsupported("TGF") : STARTS.find(([pattern]) => pattern.test(start))?.[1];
  if (what) throw new InputError(`this is ${what}`, 0);
}

export function refuseDrawnLines(head: Head, skipLines = 0): void {
  const skipped = new RegExp(`^(?:.*(?:\\r\\n?|\\n)){${skipLines}}`);
  // A quoted field may hold Markdown.
  const text = head.text
    .slice(0, SNIFFED_LENGTH)
    .replace(skipped, "")
    .replace(/"[^"]*"?/g, (field) => field.replace(/.+/g, "x"));
  for (const [pattern, what] of DRAWN_LINES) {
    const at = text.search(pattern);
    if (at >= 0) throw new InputError(`this line is ${what}`, 1 + skipLines + lineBreaks(text.slice(0, at)));
  }
}
