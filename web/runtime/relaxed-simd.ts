/**
 * The WebAssembly holds each 8-bit kernel in ordinary SIMD, and also in relaxed SIMD, which is faster and gives the
 * same bytes. An engine without relaxed SIMD refuses a module that so much as contains it, so there the relaxed
 * instructions are overwritten. src/core/products.h sees that, and runs the ordinary kernels.
 */

/** Each relaxed instruction's encoding, and that of an ordinary one with the same type and length. */
export const RELAXED_INSTRUCTIONS = [
  { relaxed: [0xfd, 0x93, 0x02], standIn: [0xfd, 0xd2, 0x00] }, // i32x4.relaxed_dot_i8x16_i7x16_add_s, v128.bitselect
  { relaxed: [0xfd, 0x91, 0x02], standIn: [0xfd, 0x82, 0x01] }, // i16x8.relaxed_q15mulr_s, i16x8.q15mulr_sat_s
  { relaxed: [0xfd, 0x92, 0x02], standIn: [0xfd, 0x8e, 0x01] }, // i16x8.relaxed_dot_i8x16_i7x16_s, i16x8.add
];

// biome-ignore format: one line for each section
const USES_RELAXED_SIMD = [
  0, 97, 115, 109, 1, 0, 0, 0,
  1, 6, 1, 96, 1, 123, 1, 123, // (type (func (param v128) (result v128)))
  3, 2, 1, 0, // (func (type 0))
  10, 13, 1, 11, 0, 32, 0, 32, 0, 32, 0, ...RELAXED_INSTRUCTIONS[0].relaxed, 11,
];

export const hasRelaxedSimd = (): boolean => WebAssembly.validate(new Uint8Array(USES_RELAXED_SIMD));

/** Changes `wasm` in place. `offsets[i]` lists where instruction i of `RELAXED_INSTRUCTIONS` occurs. */
export function removeRelaxedSimd(wasm: Uint8Array, offsets: number[][]): void {
  for (const [index, { standIn }] of RELAXED_INSTRUCTIONS.entries()) {
    for (const offset of offsets[index]) wasm.set(standIn, offset);
  }
}
