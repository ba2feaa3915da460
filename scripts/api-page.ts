/** The text of docs/api.md, from the published types. `npm run docs` writes it, and a test keeps it current. */
import { Application, Comment, type DeclarationReflection, ReflectionKind, type SomeType } from "typedoc";
import { code, linkTo, paragraphs, tableOf } from "./markdown.js";
import { titleOfOptions } from "./options-page.js";

const INTRODUCTION = `# API

<!-- Written by \`npm run docs\` from the comments in web/. -->

This page lists everything that \`node2vec-wasm\` exports. Each call links to its [options](options.md). The element is described in [its own page](view.md), and the bundled graphs in [the page on input](formats.md).`;

/** A function goes under the first heading whose pattern matches its name. */
const GROUPS: Record<string, RegExp> = {
  "Reading and writing": /^(read|parse|preview|export|describeGraph|summarize|explain)/,
  "Training vectors": /^(embed|node2vec|cleora|deepwalk|line|train|update|random|transition|tune)/,
  "Suggesting and testing links": /Link|[Ss]plit/,
  "Building forms": /^describe/,
  "Using vectors": /./,
};

const isOptions = (name: string) => /Options(For)?$/.test(name) && name !== "TunedOptions";
const summaryOf = ({ comment }: { comment?: Comment }) =>
  Comment.combineDisplayParts(comment?.summary).replace(/\s+/g, " ");
/** A type without its usual arguments. TypeDoc spells a bare `EmbedOptions` out as the union of all the methods'. */
const textOf = (type: SomeType | undefined) =>
  String(type)
    .replace(/<(ArrayBufferLike|Method|Method, Base)>/g, "")
    .replace(/(\w+ \| )*EmbedNode2vecOptions( \| \w+)*/, "EmbedOptions");
const mark = ({ flags }: Pick<DeclarationReflection, "flags">) => (flags.isOptional ? "?" : "");

class ApiWriter {
  /** The heading of each type that has one. */
  readonly #titles: Map<string, string>;

  constructor(types: DeclarationReflection[], functions: DeclarationReflection[]) {
    // Anchors ignore case, so `NearestNeighbors` needs another heading than `nearestNeighbors`.
    const isTaken = (name: string) => functions.some((other) => other.name.toLowerCase() === name.toLowerCase());
    this.#titles = new Map(types.map(({ name }) => [name, isTaken(name) ? `${name} result` : name]));
  }

  /** Links to the options and the types that `text` names. */
  #seeAlso(text: string, except?: string): string {
    const names = [...new Set(text.match(/\b[A-Z]\w+/g))].filter((name) => name !== except);
    const links = names.flatMap((name) => {
      if (this.#titles.has(name)) return linkTo(this.#titles.get(name)!, name);
      return isOptions(name) ? linkTo(titleOfOptions(name), name, "options.md") : [];
    });
    return links.length > 0 ? `See ${links.join(", ")}.` : "";
  }

  /** A function or method, once for each way to call it. */
  call({ name, flags, parent, signatures = [] }: DeclarationReflection): string[] {
    return signatures.flatMap((signature) => {
      const parameters = (signature.parameters ?? []).map((it) => `${it.name}${mark(it)}: ${textOf(it.type)}`);
      const text = `(${parameters.join(", ")}): ${textOf(signature.type)}`;
      const about = [summaryOf(signature), this.#seeAlso(text, parent!.name)].filter(Boolean).join(" ");
      return [code(`${flags.isStatic ? `${parent!.name}.` : ""}${name}${text}`), about];
    });
  }

  /** A class, an interface or an alias. */
  type(type: DeclarationReflection): string {
    // What comes from a type with no heading of its own is listed here, but not what comes from `Error`.
    const bases = (type.extendedTypes ?? []).map(textOf).filter((name) => this.#titles.has(name) || name === "Error");
    const isListed = ({ inheritedFrom }: DeclarationReflection) =>
      !inheritedFrom ||
      (bases.length < type.extendedTypes!.length && !bases.includes(inheritedFrom.name.split(".")[0]));
    const members = (type.children ?? []).filter((it) => isListed(it) && !it.kindOf(ReflectionKind.Constructor));
    const fields = members.filter((it) => !it.signatures);
    const rows = fields.map((field) => {
      const value = field.getSignature ?? field;
      return [code(field.name + mark(field)), code(textOf(value.type)), summaryOf(value)];
    });
    const inherited = bases.map((name) =>
      this.#titles.has(name) ? linkTo(this.#titles.get(name)!, name) : code(name),
    );
    return paragraphs(
      `### ${this.#titles.get(type.name)}`,
      [summaryOf(type), bases.length > 0 && `It extends ${inherited.join(" and ")}.`].filter(Boolean).join(" "),
      type.type && code(textOf(type.type)),
      type.name !== "TunedOptions" && tableOf(["Field", "Type", "Meaning"], rows),
      ...members
        .filter((it) => it.signatures)
        .map((it) => paragraphs(`#### ${type.name}.${it.name}`, ...this.call(it))),
    );
  }
}

export async function apiPage(): Promise<string> {
  const typedoc = await Application.bootstrap({
    entryPoints: ["dist/types/index.d.ts"],
    tsconfig: "scripts/tsconfig.published.json",
    skipErrorChecking: true,
    excludePrivate: true,
    disableSources: true,
    sort: ["static-first", "source-order"],
    logLevel: "Error",
  });
  const project = (await typedoc.convert())!;
  const all = (kind: ReflectionKind) =>
    (project.getChildrenByKind(kind) as DeclarationReflection[])
      .filter(({ name }) => kind === ReflectionKind.Function || !isOptions(name))
      .sort((a, b) => a.name.localeCompare(b.name, "en"));
  const [functions, classes, interfaces, aliases] = (["Function", "Class", "Interface", "TypeAlias"] as const).map(
    (kind) => all(ReflectionKind[kind]),
  );
  const writer = new ApiWriter([...classes, ...interfaces, ...aliases], functions);

  const groupOf = (name: string) => Object.keys(GROUPS).find((title) => GROUPS[title].test(name));
  const groups = Object.keys(GROUPS).map((title) => ({
    title,
    members: functions.filter(({ name }) => groupOf(name) === title),
  }));
  const contents = [...groups, { title: "Classes", members: classes }].map(({ title, members }) => [
    title,
    members.map(({ name }) => linkTo(name, code(name))).join(", "),
  ]);
  return `${paragraphs(
    INTRODUCTION,
    tableOf(["Topic", "Exports"], contents),
    ...groups.flatMap(({ title, members }) => [
      `## ${title}`,
      ...members.flatMap((member) => [`### ${member.name}`, ...writer.call(member)]),
    ]),
    ...Object.entries({ Classes: classes, "Results and inputs": interfaces, "Other types": aliases }).flatMap(
      ([title, types]) => [`## ${title}`, ...types.map((type) => writer.type(type))],
    ),
  )}\n`;
}
