/** Progress with a way to cancel it: in a card, and in a bar that stays in view on a phone. */
import { html, nothing } from "lit-html";
import type { Progress } from "node2vec-wasm";
import type { Derived } from "./derived.js";

export interface Activity {
  progress?: Progress;
  cancel(): void;
}

function row({ progress, cancel }: Activity) {
  const { phase = "working", fraction = 0 } = progress ?? {};
  return html`<div class="row working">
    <span>${phase}</span><progress aria-label="Progress" max="1" .value=${fraction}></progress>
    <button @click=${cancel}>Cancel</button>
  </div>`;
}

export const activityOf = (work: Derived<unknown>): Activity => ({
  progress: work.outcome.progress,
  cancel: () => work.cancel(),
});

export const progressRow = (work: Derived<unknown>) => row(activityOf(work));

/** The first of `activities` or else, if `hasError`, a button that scrolls to the page's first error. */
export function activityBar(activities: readonly Activity[], hasError: boolean) {
  const cancel = () => {
    for (const activity of activities) activity.cancel();
  };
  if (activities.length > 0) return html`<div class="activity">${row({ ...activities[0], cancel })}</div>`;
  if (!hasError) return nothing;
  const show = () =>
    document.querySelector(".error:not(:empty), .failed graph-embedding")?.scrollIntoView({ block: "start" });
  return html`<div class="activity"><div class="row"><span>Something needs your attention.</span><button @click=${show}>Show</button></div></div>`;
}
