import { watchLiveness } from "./liveness.browser.js";
import type { Launcher, Platform } from "./platform.js";

function launcher(locate: () => string | URL): Launcher {
  return (died) => {
    const worker = new Worker(locate());
    const watching = new AbortController();
    worker.onerror = (event) => {
      event.preventDefault();
      died(event.message || "its script was blocked or not found");
    };
    return {
      post: (message, transfer) => worker.postMessage(message, transfer),
      listen: (listener) => {
        worker.onmessage = (event) => listener(event.data);
        worker.onmessageerror = () => died("a message from it could not be read");
      },
      hold: () => {},
      watch: (token) => watchLiveness(token, watching.signal, () => died("the browser ended it")),
      terminate() {
        watching.abort();
        worker.terminate();
      },
    };
  };
}

/** Never revoked, because a worker starts its threads from its own URL. There is one for each build. */
const blobUrls = new Map<string, string>();

function blobUrl(script: string): string {
  if (!blobUrls.has(script)) blobUrls.set(script, URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  return blobUrls.get(script)!;
}

export const platform: Platform = {
  cores: () => navigator.hardwareConcurrency || 1,
  canShareMemory: () => globalThis.crossOriginIsolated === true,

  async unpack(packed) {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const unpacked = new Response(bytes).body!.pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(unpacked).arrayBuffer());
  },

  // A blob works from any origin and through any bundler. The file serves pages whose policy forbids blobs.
  launchers: ({ script, scriptFile }) => [launcher(() => blobUrl(script)), launcher(scriptFile!)],
  workerHint: "If the page has a Content-Security-Policy, add blob: to its worker-src directive.",
  // WebKit applies the policy when a module is instantiated, and others when it is compiled.
  instanceHint: "If the page has a Content-Security-Policy, add 'wasm-unsafe-eval' to its script-src directive.",
};
