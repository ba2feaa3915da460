import createModule from "emscripten-glue";
import { scope } from "#worker-scope";
import type { JobName, StartSettings } from "../protocol.js";
import { sharedMemory } from "./shared-memory.js";

export type Instance = Record<JobName, (...args: unknown[]) => unknown>;
type Module = Instance & { PThread: { unusedWorkers: Worker[] } };

export async function instantiate({ module, name, pool }: StartSettings): Promise<Instance> {
  const wasmMemory = pool && (await sharedMemory(pool.size));
  const instance = await new Promise<Module>((resolve, reject) => {
    createModule<Module>({
      instantiateWasm(imports: WebAssembly.Imports, receive: (instance: unknown, module: unknown) => void) {
        WebAssembly.instantiate(module, imports).then((made) => receive(made, module), reject);
      },
      printErr() {},
      ...(pool && {
        poolSize: pool.size,
        mainScriptUrlOrBlob: scope.threadScript(pool.script),
        wasmMemory,
      }),
    }).then(resolve, reject);
  });

  if (pool) for (const thread of instance.PThread.unusedWorkers) thread.postMessage({ crashChannel: name });
  return instance;
}

/** Run by each thread of the pool. */
export function reportCrashes(): void {
  scope.listen((message) => {
    const { crashChannel } = message as { crashChannel?: string };
    if (crashChannel) scope.onCrash((cause) => new BroadcastChannel(crashChannel).postMessage(cause));
  });
}
