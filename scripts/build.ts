/** `npm run build`: compiles the C++, bundles the TypeScript and writes the types, all into dist/. */
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { BUILDS, bundle } from "./bundle.js";
import { cmake } from "./toolchain.js";
import { writeTypes } from "./types.js";

function writeLicenses(inputs: string[]): void {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `## ${name} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  });
  const compiled = [
    "The WebAssembly holds code from Eigen (MPL-2.0; source at https://gitlab.com/libeigen/eigen), Emscripten (MIT),",
    "musl (MIT) and LLVM's libc++ (Apache-2.0 with LLVM exceptions).",
  ];
  writeFileSync("dist/LICENSES.md", ["# Bundled software", compiled.join("\n"), ...notices].join("\n\n"));
}

cmake("build/wasm", BUILDS);
rmSync("dist", { recursive: true, force: true });
writeLicenses(await bundle());
await writeTypes();
