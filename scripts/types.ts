/** Writes the published types: the compiler's declarations, with options as plain interfaces, merged by entry point. */
import { rmSync, writeFileSync } from "node:fs";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import ts from "typescript";
import { ENTRIES, VIEW } from "./bundle.js";
import { expandedAliases } from "./option-types.js";

const UNMERGED = "build/types";
const isInternal = (node: ts.Node) => ts.getJSDocTags(node).some(({ tagName }) => tagName.text === "internal");

/** A file of declarations with the named aliases replaced, and with the constructors marked `@internal` made private. */
function published(path: string, text: string, aliases: Map<string, string>): string {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const edits = file.statements.flatMap((node): [start: number, end: number, text: string][] => {
    if (ts.isTypeAliasDeclaration(node) && aliases.has(node.name.text)) {
      return [[node.getStart(), node.end, aliases.get(node.name.text)!]];
    }
    const hidden = ts.isClassDeclaration(node)
      ? node.members.filter(ts.isConstructorDeclaration).filter(isInternal)
      : [];
    return hidden.map(({ pos, end }) => [pos, end, "\n    private constructor();"]);
  });
  return edits.reduceRight((all, [start, end, text]) => all.slice(0, start) + text + all.slice(end), text);
}

async function writeDeclarations(entries: string[]): Promise<void> {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  const overrides = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const folders = { rootDir: "web", outDir: UNMERGED };
  const { options } = ts.getParsedCommandLineOfConfigFile("tsconfig.json", { ...overrides, ...folders }, host)!;
  const program = ts.createProgram([...entries, "web/runtime/embedded.d.ts"], options);
  for (const source of program.getSourceFiles().filter((file) => !file.isDeclarationFile)) {
    const aliases = await expandedAliases(program.getTypeChecker(), source);
    program.emit(source, (path, text) => ts.sys.writeFile(path, published(path, text, aliases)));
  }
}

/** Also exports the generated interfaces that the source cannot name, since a user's own declarations may need to. */
function withOptionsExported(text: string): string {
  const exported = text.match(/^export type \{.*/m)?.[0].split(/\W+/) ?? [];
  const names = Array.from(text.matchAll(/^interface (\w+Options)\b/gm), ([, name]) => name);
  const missing = names.filter((name) => !exported.includes(name));
  return missing.length > 0 ? `${text}export type { ${missing.join(", ")} };\n` : text;
}

/** One CommonJS set of declarations serves `require` and `import`, as one set of classes does. */
export async function writeTypes(): Promise<void> {
  const entries = Object.entries({ ...ENTRIES, ...VIEW });
  rmSync(UNMERGED, { recursive: true, force: true });
  await writeDeclarations(entries.map(([, path]) => path));

  for (const [name, path] of entries) {
    // The other entries take the classes from the main one, since copies would be different types.
    const merged = await rollup({
      input: path.replace(/^web(.*)ts$/, `${UNMERGED}$1d.ts`),
      external: ["../index.js"],
      plugins: [dts()],
    });
    const { output } = await merged.generate({ paths: () => "./index.js" });
    ts.sys.writeFile(`dist/types/${name}.d.ts`, withOptionsExported(output[0].code));
    for (const extension of name in VIEW ? ["d.mts"] : ["d.cts", "d.mts"]) {
      writeFileSync(`dist/node/${name}.${extension}`, `export * from "../types/${name}.js";\n`);
    }
  }
  writeFileSync("dist/types/package.json", '{ "type": "commonjs" }\n');
}
