/** `npm run reproduce -- DATA_DIR [SECTION...]` sets our figure beside each published one. See ../README.md. */
import { runSections } from "../support/run-sections.js";
import { otherMethods } from "./methods.js";
import { classification, linkPrediction } from "./paper.js";
import { lesMiserablesClusters, robustness } from "./pictures.js";
import { talk } from "./talk.js";

const SECTIONS = {
  "paper-classification": classification,
  "paper-links": linkPrediction,
  "other-methods": otherMethods,
  talk,
  robustness,
  "les-miserables": lesMiserablesClusters,
};

await runSections("reproduce", SECTIONS, Object.keys(SECTIONS));
