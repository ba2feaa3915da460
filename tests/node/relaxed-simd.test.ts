import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { relaxedOffsets } from "../../scripts/relaxed-offsets.js";
import { toolchain } from "../../scripts/toolchain.js";
import { hasRelaxedSimd, RELAXED_INSTRUCTIONS } from "../../web/runtime/relaxed-simd.js";

const wasm = readFileSync("build/wasm/single.wasm");

test("the probe for relaxed SIMD agrees with the engine on the real module, in an old Node and a new one", () => {
  assert.equal(hasRelaxedSimd(), WebAssembly.validate(wasm));
  const script = `import("./web/runtime/relaxed-simd.ts").then((module) => console.log(module.hasRelaxedSimd()))`;
  const printed = execFileSync(`${toolchain().prefix}/bin/node`, ["--no-warnings", "--eval", script]);
  assert.match(String(printed), /true/);
});

test("bytes that only look like a relaxed instruction are left alone", () => {
  const offsets = relaxedOffsets(wasm);
  assert.ok(offsets.every((list) => list.length > 0));
  const customSection = [0, 4, 0, ...RELAXED_INSTRUCTIONS[0].relaxed];
  assert.deepEqual(relaxedOffsets(Buffer.concat([wasm, Buffer.from(customSection)])), offsets);
});
