import { MessageChannel, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import type { WorkerScope } from "./scope.js";

export const scope: WorkerScope = {
  isThread: workerData === "em-pthread",
  threadScript: (script) => script,
  post: (message, transfer) => parentPort!.postMessage(message, transfer),
  listen: (listener) => parentPort!.on("message", listener),
  // Not through `onmessage`: Node loads its whole HTTP client to make its first `MessageEvent`.
  async sendToSelf(value) {
    const { port1, port2 } = new MessageChannel();
    port1.postMessage(value);
    return receiveMessageOnPort(port2)!.message;
  },
  onCrash: (listener) => process.on("uncaughtExceptionMonitor", (error) => listener(error.message)),
};
