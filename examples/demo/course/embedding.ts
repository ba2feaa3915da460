import { html } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import type { Embedding } from "node2vec-wasm";
import { karate } from "node2vec-wasm/datasets";
import "node2vec-wasm/view";
import { figures, slider } from "../shared/controls.js";
import { onOwnSide } from "./experiments/common.js";
import { pointsOf, TRAINING, WALK_COUNTS } from "./experiments/embedding.js";
import { card, note, reseed, startLab, tuple } from "./lab.js";

const view = document.createElement("graph-embedding");
for (const [name, value] of Object.entries({ compact: "", neighbors: "5" })) view.setAttribute(name, value);
const { theme } = document.documentElement.dataset;
if (theme === "light" || theme === "dark") view.setAttribute("theme", theme);
view.style.setProperty("--pane-height", "min(400px, 80vw)");
view.graph = karate;

/** Training starts over when its picture first comes on screen, which on a phone is after some scrolling. */
const arrival = new IntersectionObserver((entries) => {
  if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
  arrival.disconnect();
  set({});
});

const walks = { min: 0, max: WALK_COUNTS.length - 1, show: (level: number) => String(WALK_COUNTS[level]) };

const set = startLab({
  state: { level: walks.max, seed: 1 },
  stage: html`<div class="stage">${view}<div class="middle" ${ref((mark) => mark && arrival.observe(mark))}></div></div>`,
  controls: ({ level, seed }, set) => html`
    ${slider("Walks from each member", level, walks, (level) => set({ level }))}
    <div class="row">
      <button class="primary" @click=${() => set({})}>Watch again</button>
      ${reseed("Another random start", seed, set)}
    </div>`,
  compute({ level, seed }, signal) {
    view.options = { ...TRAINING, walksPerNode: WALK_COUNTS[level], seed };
    view.train();
    return new Promise<Embedding | undefined>((resolve, reject) => {
      view.on("ready", ({ detail }) => resolve(detail.embedding), { signal });
      view.on("cancel", () => resolve(undefined), { signal });
      view.on("error", ({ detail }) => reject(detail), { signal });
    });
  },
  view: (embedding) =>
    card(
      "What was learned",
      embedding
        ? figures({
            "Members nearer to the middle of their own side": `${onOwnSide(pointsOf(embedding))} of ${karate.ids.length}`,
            "The vector of Mr Hi, member 1": tuple(embedding.get("1")),
            "The vector of the officer, member 34": tuple(embedding.get("34")),
          })
        : note("Nothing yet: training was cancelled. Press Watch again."),
    ),
});
