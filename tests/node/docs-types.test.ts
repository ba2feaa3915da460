import assert from "node:assert/strict";
import { test } from "node:test";
import { GIVEN, PAGES, programOf, samplesOf } from "./docs-support.js";
import { editorOf } from "./types-support.js";

const samples = PAGES.flatMap((page) =>
  ["js", "ts"].flatMap((language) => samplesOf(page, language)).map((code) => ({ page, code })),
);
const editor = editorOf({
  "given.mts": GIVEN,
  ...Object.fromEntries(samples.map(({ code }, index) => [`sample-${index}.mts`, programOf(code)])),
});

test("every sample in the manual compiles as strict TypeScript", () => {
  assert.ok(samples.length > 0);
  assert.deepEqual(editor.errorsIn("given.mts"), []);
  const errors = samples.flatMap(({ page }, index) =>
    editor.errorsIn(`sample-${index}.mts`).map(({ line, message }) => `${page}: ${line}\n  ${message}`),
  );
  assert.equal(errors.length, 0, errors.join("\n"));
});
