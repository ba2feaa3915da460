import { holdLivenessToken } from "../liveness.browser.js";
import type { WorkerScope } from "./scope.js";

export const scope: WorkerScope = {
  isThread: self.name.startsWith("em-pthread"),
  threadScript: () => self.location.href,
  post: (message, transfer) => self.postMessage(message, { transfer }),
  listen: (listener) => self.addEventListener("message", (event) => listener(event.data)),
  holdLivenessToken,
  onCrash: (listener) => self.addEventListener("error", (event) => listener(event.message)),
};
