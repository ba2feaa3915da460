/** Our own binary files end with the CRC-32 of all that comes before it. */
import crc32 from "crc-32";
import { type Coroutine, inSlices } from "../../base/scheduler.js";

export const CHECKSUM_BYTES = 4;
const SLICE_BYTES = 1 << 19;

export const uint32Bytes = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);

export function* withChecksum(chunks: Iterable<Uint8Array>): Generator<Uint8Array> {
  let checksum = 0;
  for (const chunk of chunks) {
    checksum = crc32.buf(chunk, checksum);
    yield chunk;
  }
  yield uint32Bytes(checksum);
}

export function* hasItsChecksum(bytes: Uint8Array): Coroutine<boolean> {
  const end = bytes.length - CHECKSUM_BYTES;
  let checksum = 0;
  yield* inSlices(
    end,
    (start, stop) => {
      checksum = crc32.buf(bytes.subarray(start, stop), checksum);
    },
    SLICE_BYTES,
  );
  return checksum === new DataView(bytes.buffer, bytes.byteOffset).getInt32(end, true);
}
