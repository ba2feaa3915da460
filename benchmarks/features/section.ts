/** Every public call, through each interface, beside its peers. */
import { ISOLATED } from "../../tests/browser/harness.js";
import { addPackages, launchChromium, pythonOf } from "../support/programs.js";
import type { Report } from "../support/report.js";
import type { Section, Settings } from "../support/section.js";
import { writeInputs } from "./generate.js";
import { GROUPS } from "./list.js";
import { chromium, commandLine, inputIn, javascriptPeers, memoized, nativePeers, node, type Place } from "./places.js";

const SIZES = [300, 5000, 50_000];
/** A peer that takes longer than this many milliseconds is not given the next size. */
const PATIENCE = { javascript: 400, native: 4000 };

type Times = (number | undefined)[];

const figure = (value?: number) => value?.toLocaleString("en", { maximumSignificantDigits: value < 100 ? 2 : 3 }) ?? "";

async function timesAt({ time }: Place, name: string, folders: string[], patience = Infinity): Promise<Times> {
  const times: number[] = [];
  for (const folder of folders) if ((times.at(-1) ?? 0) < patience) times.push(await time(name, folder));
  return times;
}

async function run(report: Report, { only, nodeOnly }: Settings): Promise<void> {
  const folders: string[] = [];
  for (const nodes of SIZES) folders.push(await writeInputs(nodes));
  const browser = nodeOnly ? undefined : await launchChromium(report);
  const pages = browser ? [await chromium(browser, ISOLATED, folders), await chromium(browser, {}, folders)] : [];
  const shell = nodeOnly ? undefined : commandLine();
  const peers = { javascript: await javascriptPeers(), native: nativePeers() };
  addPackages(report, pythonOf("peers"), "gensim", "scikit-learn", "scipy", "networkx", "umap-learn");
  const peerTimes = memoized((kind: keyof typeof peers, name: string) =>
    timesAt(peers[kind], name, folders, PATIENCE[kind]),
  );

  for (const [title, group] of Object.entries(GROUPS)) {
    const chosen = Object.entries(group).filter(([name]) => only.test(name) || only.test(title));
    if (chosen.length === 0) continue;
    report.heading(title);
    const row = report.table(
      "Call",
      "Nodes",
      "Node",
      "Chromium",
      "One thread",
      "Command",
      "JavaScript peer",
      "Native peer",
    );
    for (const [name, feature] of chosen) {
      const ours: Times[] = [];
      for (const place of [node, pages[0], pages[1], feature.command ? shell : undefined]) {
        ours.push(place ? await timesAt(place, name, folders) : []);
      }
      const theirs: string[][] = [];
      for (const kind of ["javascript", "native"] as const) {
        const peer = feature[kind];
        const cells = (peer ? await peerTimes(kind, peer) : []).map(
          (time, size) => `${figure(time)} (${figure(time! / ours[0][size]!)}×)`,
        );
        theirs.push(cells.map((cell, size) => (size === 0 ? `${peer!.split(":")[0]}: ${cell}` : cell)));
      }
      for (const [size, nodes] of SIZES.entries()) {
        const cells = [...ours.map((times) => figure(times[size])), ...theirs.map((column) => column[size] ?? "")];
        row(size === 0 ? name : "", figure(nodes), ...cells);
      }
    }
    for (const [, { remark }] of chosen) if (remark) report.paragraph(await remark(await inputIn(folders.at(-1)!)));
  }
  for (const place of [...pages, shell, peers.native, browser]) await place?.close?.();
}

export const features: Section = {
  title: "Timings of every feature",
  method: `Times are in milliseconds. [How the features are timed](../features/README.md) has the inputs, the baselines, and where the time goes in the slower calls.

**Chromium** is the threaded build, and **One thread** is the build that a page without isolation headers gets. **Command** is \`node2vec\`, from starting Node to writing the result. A peer's time is followed by how many times as fast Node is.`,
  onNewestNode: true,
  run,
};
