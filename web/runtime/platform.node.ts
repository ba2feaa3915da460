import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import type { Platform } from "./platform.js";

export const platform: Platform = {
  cores: availableParallelism,
  canShareMemory: () => typeof SharedArrayBuffer === "function",
  unpack: async (packed) => gunzipSync(Buffer.from(packed, "base64")),

  launchers: ({ script }) => [
    (died) => {
      // Running from text means that no file has to survive the user's bundler. The worker prints nothing, and
      // if its output were piped to the caller's, a closed pipe would make the caller's console.log throw.
      const worker = new Worker(script, { eval: true, execArgv: [], stdout: true, stderr: true });
      worker.on("error", (error) => died(error.message));
      worker.on("exit", () => died("it exited"));
      return {
        post: (message, transfer) => worker.postMessage(message, transfer),
        listen: (listener) => worker.on("message", listener),
        hold: (busy) => (busy ? worker.ref() : worker.unref()),
        terminate: () => void worker.terminate(),
      };
    },
  ],
  workerHint: "If Node runs under its permission model, pass --allow-worker.",
  instanceHint: "If address space is limited, as by ulimit -v, set NODE_OPTIONS=--disable-wasm-trap-handler.",
};
