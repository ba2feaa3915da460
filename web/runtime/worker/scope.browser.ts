import { holdLivenessToken } from "../liveness.browser.js";
import type { WorkerScope } from "./scope.js";

export const scope: WorkerScope = {
  isThread: self.name.startsWith("em-pthread"),
  threadScript: () => self.location.href,
  post: (message, transfer) => self.postMessage(message, { transfer }),
  listen: (listener) => self.addEventListener("message", (event) => listener(event.data)),
  sendToSelf<T>(value: T) {
    const { port1, port2 } = new MessageChannel();
    return new Promise<T>((resolve, reject) => {
      port2.onmessage = (event) => resolve(event.data);
      port2.onmessageerror = reject;
      port1.postMessage(value);
    }).finally(() => port1.close());
  },
  holdLivenessToken,
  onCrash: (listener) => self.addEventListener("error", (event) => listener(event.message)),
};
