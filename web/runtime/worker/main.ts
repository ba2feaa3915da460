/** The worker's script. It is bundled with Emscripten's glue once for each build and platform. */
import { createBirpc } from "birpc";
import { scope } from "#worker-scope";
import { messageOf } from "../../base/errors.js";
import { buffersIn, type CallerFunctions, type WorkerFunctions } from "../protocol.js";
import { type Instance, instantiate, reportCrashes } from "./instance.js";
import { JobHost } from "./job-host.js";

function serve(): void {
  let instance: Instance;
  const functions: WorkerFunctions = {
    async start(settings) {
      try {
        const token = scope.holdLivenessToken?.(settings.name);
        instance = await instantiate(settings);
        return { token: await token };
      } catch (error) {
        return { problem: messageOf(error) };
      }
    },
    run(name, args, settings) {
      const host = new JobHost(settings, caller);
      try {
        const result = instance[name](host, ...args);
        if (!host.failure) {
          host.complete();
          return { result };
        }
      } catch (error) {
        // The guard in bindings/ cannot catch a trap, or a copy in or out that found no room.
        if (error instanceof Error && !(error instanceof RangeError)) return { trap: error.message };
        host.outOfMemory();
      }
      return { failure: host.failure! };
    },
  };
  const caller = createBirpc<CallerFunctions, WorkerFunctions>(functions, {
    post: (message) => scope.post(message, buffersIn(message)),
    on: scope.listen,
    eventNames: ["progress", "snapshot"],
  });
}

if (scope.isThread) reportCrashes();
else serve();
