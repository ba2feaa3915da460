/** Not by a message, as in browsers: Node loads its whole HTTP client to make its first `MessageEvent`. */
export { setImmediate as nextTask } from "node:timers/promises";
