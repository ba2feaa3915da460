/** `npm run bench -- DATA_DIR [SECTION...] [OPTION...]`. See README.md. */
import { features } from "./features/section.js";
import { cleoraFeatures, cleoraSpeed, cleoraUses } from "./sections/cleora.js";
import { kernels } from "./sections/kernels.js";
import { linkQuality, linkSpeed } from "./sections/links.js";
import { methodGrowth, methods } from "./sections/methods.js";
import { quality } from "./sections/quality.js";
import { largeEdgeList, readingGrowth, readingInPage } from "./sections/reading.js";
import { responsiveness } from "./sections/responsiveness.js";
import { cleoraScale, scale } from "./sections/scale.js";
import { otherSettings } from "./sections/settings.js";
import { speed, speedOnLargeGraph } from "./sections/speed.js";
import { tooManyThreads } from "./sections/threads.js";
import { updates } from "./sections/updates.js";
import { view } from "./sections/view.js";
import { runSections } from "./support/run-sections.js";

const SECTIONS = {
  speed,
  "speed-large": speedOnLargeGraph,
  settings: otherSettings,
  threads: tooManyThreads,
  quality,
  responsiveness,
  scale,
  kernels,
  features,
  methods,
  growth: methodGrowth,
  "cleora-speed": cleoraSpeed,
  "cleora-uses": cleoraUses,
  "cleora-features": cleoraFeatures,
  "cleora-scale": cleoraScale,
  "link-quality": linkQuality,
  "link-speed": linkSpeed,
  updates,
  reading: largeEdgeList,
  "reading-growth": readingGrowth,
  "reading-page": readingInPage,
  view,
};

await runSections("bench", SECTIONS, ["speed", "features"]);
