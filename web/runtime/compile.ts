import { platform } from "#platform";
import { EmbeddingError, messageOf } from "../base/errors.js";
import type { WorkerCode } from "./platform.js";
import type { Variant } from "./protocol.js";
import { hasRelaxedSimd, removeRelaxedSimd } from "./relaxed-simd.js";

export interface LoadedBuild extends WorkerCode {
  compile(): Promise<WebAssembly.Module>;
}

const WASM_HEADER = [0, 97, 115, 109, 1, 0, 0, 0];
/** A type section that names `() -> v128`. */
const SIMD_TYPE = [1, 5, 1, 96, 0, 1, 123];

function unsupported(message: string, cause?: unknown): EmbeddingError {
  return new EmbeddingError("UNSUPPORTED_ENVIRONMENT", message, { cause });
}

/** Modules outlive their workers, so a new worker starts on code that is already optimised. */
const modules: Partial<Record<keyof typeof CHUNKS, WebAssembly.Module>> = {};

const CHUNKS = {
  "single-threaded": () => import("embedded:single"),
  threaded: () => import("embedded:threaded"),
  "full single-threaded": () => import("embedded:single-full"),
  "full threaded": () => import("embedded:threaded-full"),
};

/** Compiling is left to the caller, who can start a worker first. */
export async function load({ build, full }: Variant): Promise<LoadedBuild> {
  if (typeof WebAssembly !== "object") throw unsupported("WebAssembly is missing or turned off here.");
  if (!WebAssembly.validate(new Uint8Array([...WASM_HEADER, ...SIMD_TYPE]))) {
    throw unsupported("WebAssembly SIMD is missing here. Use a current browser (Safari has it from 16.4) or Node 20.");
  }
  const name = full ? (`full ${build}` as const) : build;
  const { script, scriptFile, wasm, relaxedOffsets } = await CHUNKS[name]().catch((error) => {
    throw unsupported(`The library's WebAssembly chunk could not be loaded: ${messageOf(error)}`, error);
  });
  const bytes = async () => {
    const unpacked = await platform.unpack(wasm);
    if (!hasRelaxedSimd()) removeRelaxedSimd(unpacked, relaxedOffsets);
    return unpacked;
  };
  const compile = async () => {
    modules[name] ??= await WebAssembly.compile(await bytes()).catch((error) => {
      throw unsupported(`WebAssembly could not be compiled. ${platform.instanceHint} (${messageOf(error)})`, error);
    });
    return modules[name];
  };
  return { script, scriptFile, compile };
}
