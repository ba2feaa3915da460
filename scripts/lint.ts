/** `npm run lint`: every linter on all code. `npm run lint -- --fix` formats; C++ files may be named to check only them. */
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { benchmarkSource } from "./benchmark-source.js";
import { cmake, run, toolchain } from "./toolchain.js";

const { prefix, env } = toolchain();
const words = (program: string, ...args: string[]) =>
  execFileSync(program, args, { env, encoding: "utf8" }).trim().split(/\s+/);

const named = process.argv.slice(2).filter((word) => word !== "--fix");
const tracked = () => words("git", "ls-files", "--cached", "--others", "--exclude-standard", "*.cpp", "*.h");
const cpp = named.length > 0 ? named : tracked().filter(existsSync);

if (process.argv.includes("--fix")) {
  run("clang-format", ["-i", ...cpp], env);
  run("biome", ["check", "--write"]);
} else {
  run("biome", ["ci", "--error-on-warnings"]);
  run("clang-format", ["--dry-run", "--Werror", ...cpp], env);
  cmake("build/wasm", ["single-full"], ["-DWITH_TESTS=ON", "-DWITH_BENCHMARKS=ON", ...benchmarkSource()]);
  run("tsx", ["scripts/build.ts"]);
  run("tsc", []);
  // The examples import the package by name, so they are checked against the types that the build wrote.
  run("tsc", ["--project", "examples"]);

  const flags = [
    ...words("em++", "-fwasm-exceptions", "--cflags"),
    `-resource-dir=${prefix}/lib/clang/21`,
    "-D__SSE__",
    "-D__SSE2__",
  ];
  const sources = cpp.filter((file) => file.endsWith(".cpp"));
  run("run-clang-tidy", ["-quiet", "-p", "build/wasm", ...flags.map((flag) => `-extra-arg=${flag}`), ...sources], env);
}
