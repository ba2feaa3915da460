import { InputError, overLimit } from "../../base/input-error.js";
import { LIMITS } from "../../base/limits.js";
import { chunksOf } from "./open.js";

export function checkExpansion(compressedBytes: number, plainBytes: number): void {
  if (plainBytes <= Math.max(LIMITS.freeExpansionBytes, compressedBytes * LIMITS.expansion)) return;
  throw overLimit("the ratio by which the compressed data expands", LIMITS.expansion, 0);
}

/** `pieces` must be small, since each is inflated at once. */
export async function* gunzip(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip");
  let [taken, given] = [0, 0];
  let inputFailure: { error: unknown } | undefined;
  let wake = () => {};
  let waiting = true;
  const feed = async (writer: WritableStreamDefaultWriter) => {
    try {
      for await (const piece of pieces) {
        // Node's stream takes any amount of input at once, so it is given more only when the reader waits.
        if (!waiting) await new Promise<void>((resolve) => (wake = resolve));
        taken += piece.length;
        if (await writer.write(piece).catch(() => true)) return;
      }
      await writer.close().catch(() => {});
    } catch (error) {
      inputFailure = { error };
      await writer.abort(error).catch(() => {});
    }
  };
  feed(writable.getWriter());
  try {
    for await (const chunk of chunksOf(readable)) {
      given += chunk.length;
      checkExpansion(taken, given);
      waiting = false;
      yield chunk;
      waiting = true;
      wake();
    }
  } catch (error) {
    if (inputFailure) throw inputFailure.error;
    if (error instanceof InputError) throw error;
    // The Compression Streams standard allows only one gzip member, and its error does not tell a second from damage.
    const fix = "Fetch it again or, if it was made by bgzip or by joining .gz files, unpack it first";
    throw new InputError(`the compressed data is cut short or damaged. ${fix}`, 0);
  } finally {
    waiting = true;
    wake();
  }
}
