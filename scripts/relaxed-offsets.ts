import { RELAXED_INSTRUCTIONS, removeRelaxedSimd } from "../web/runtime/relaxed-simd.js";

const NO_SUCH_INSTRUCTION = [0xfd, 0xff, 0x7f];

function occurrences(wasm: Buffer, bytes: number[]): number[] {
  const offsets: number[] = [];
  const pattern = Buffer.from(bytes);
  for (let at = wasm.indexOf(pattern); at >= 0; at = wasm.indexOf(pattern, at + 1)) offsets.push(at);
  return offsets;
}

/**
 * Where each of `RELAXED_INSTRUCTIONS` occurs. The same bytes can occur in data or in a constant, which the engine's
 * validator tells apart: only there may they be replaced by anything at all.
 */
export function relaxedOffsets(wasm: Buffer): number[][] {
  const candidates = RELAXED_INSTRUCTIONS.map(({ relaxed }) => occurrences(wasm, relaxed));
  const ordinary = new Uint8Array(wasm);
  removeRelaxedSimd(ordinary, candidates);
  if (!WebAssembly.validate(ordinary)) throw new Error("The WebAssembly is invalid without its relaxed SIMD.");
  const isInstruction = (offset: number) => {
    const spoilt = ordinary.slice();
    spoilt.set(NO_SUCH_INSTRUCTION, offset);
    return !WebAssembly.validate(spoilt);
  };
  return candidates.map((offsets) => offsets.filter(isInstruction));
}
