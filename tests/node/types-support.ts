/** What an editor says of programs that import the package by name, and so see the published types in dist/. */
import { resolve } from "node:path";
import ts from "typescript";

const OPTIONS = {
  strict: true,
  skipLibCheck: true,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  target: ts.ScriptTarget.ES2022,
  moduleDetection: ts.ModuleDetectionKind.Force,
  types: ["node"],
};

/** One strict TypeScript project of `files`, which maps names to texts. Nothing is written to disk. */
export function editorOf(files, options = {}) {
  const texts = new Map(Object.entries(files).map(([name, text]) => [resolve(name), text]));
  const readFile = (path) => texts.get(path) ?? ts.sys.readFile(path);
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    readFile,
    fileExists: (path) => texts.has(path) || ts.sys.fileExists(path),
    getCompilationSettings: () => ({ ...OPTIONS, ...options }),
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptFileNames: () => [...texts.keys()],
    getScriptVersion: (path) => texts.get(path) ?? "",
    getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(readFile(path) ?? ""),
  });
  return {
    textOf: (name) => texts.get(resolve(name)),
    edit: (name, text) => texts.set(resolve(name), text),
    /** Each error of a file, with the text of its line. */
    errorsIn(name) {
      const all = [...service.getSyntacticDiagnostics(resolve(name)), ...service.getSemanticDiagnostics(resolve(name))];
      return all.map(({ file, start, messageText }) => ({
        line: file.text.split("\n")[file.getLineAndCharacterOfPosition(start).line].trim(),
        message: ts.flattenDiagnosticMessageText(messageText, "\n"),
      }));
    },
    /** The tooltip at a position, as text. */
    hover(name, position) {
      const { displayParts, documentation, tags = [] } = service.getQuickInfoAtPosition(resolve(name), position) ?? {};
      const tagLines = tags.map((tag) => `@${tag.name} ${ts.displayPartsToString(tag.text)}`);
      return [ts.displayPartsToString(displayParts), ts.displayPartsToString(documentation), ...tagLines].join("\n");
    },
    /** The names that are offered at a position. */
    completions: (name, position) =>
      service.getCompletionsAtPosition(resolve(name), position, {}).entries.map((entry) => entry.name),
  };
}
