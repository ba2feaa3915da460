// Modules that scripts/bundle.ts makes from the compiler's output.

declare module "embedded:*" {
  /** The worker's whole code as one classic script. */
  export const script: string;
  /** The WebAssembly module, gzipped, in base64. */
  export const wasm: string;
  /** Where the module has relaxed SIMD, for `removeRelaxedSimd`. */
  export const relaxedOffsets: number[][];
  /** Browsers only: a file that holds `script`. */
  export const scriptFile: (() => URL) | undefined;
}

declare module "emscripten-glue" {
  export default function createModule<Instance>(settings: object): Promise<Instance>;
}
