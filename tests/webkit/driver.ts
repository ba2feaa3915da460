/** WebKitGTK, through its WebDriver server on a virtual screen. */
import { spawn } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { serve } from "../browser/harness.js";

const START_MILLISECONDS = 30_000;

export async function launchWebKit() {
  // The driver cannot pick a free port itself.
  const { url, close } = await serve();
  close();
  const command = ["dbus-run-session", "WebKitWebDriver", `--port=${new URL(url).port}`];
  const driver = spawn("xvfb-run", ["--auto-servernum", ...command], {
    // WebKitGTK has shared memory only behind this option.
    env: { ...process.env, JSC_useSharedArrayBuffer: "1" },
    stdio: "ignore",
    detached: true,
  });
  const stop = () => process.kill(-driver.pid);

  async function send(path, body?, method = body ? "POST" : "GET") {
    const response = await fetch(url + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}. ${value.message}`);
    return value;
  }

  try {
    const deadline = Date.now() + START_MILLISECONDS;
    while (Date.now() < deadline && !(await send("/status").catch(() => {}))) await setTimeout(100);
    const { sessionId } = await send("/session", { capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } } });
    const session = `/session/${sessionId}`;
    return {
      /** Opens `page`, and gives the result of `run(library, ...args)` there. `run` must be self-contained. */
      async evaluate(page, run, ...args) {
        await send(`${session}/url`, { url: page });
        // tsx wraps named functions in `__name`.
        const script = `const __name = (value) => value;
          return import("node2vec-wasm").then((library) => (${run})(library, ...arguments)).then(JSON.stringify);`;
        return JSON.parse(await send(`${session}/execute/sync`, { script, args }));
      },
      close: () => send(session, undefined, "DELETE").finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
