import type { Report } from "./report.js";

/** What the command line chooses. */
export interface Settings {
  /** DATA_DIR, which holds a folder for each graph. */
  data: string;
  graphs: string[];
  threads: number[];
  runs: number;
  /** The other programs that are timed beside the command. */
  peers: string[];
  /** Another build's dist/ folder, to time beside this one. */
  baseline?: string;
  /** Picks features by their names or their tables' titles. */
  only: RegExp;
  /** Times features in Node and their peers, and nowhere else. */
  nodeOnly: boolean;
}

/** One measurement, which makes one page in benchmarks/results. */
export interface Section {
  title: string;
  /** How it is measured, in Markdown. */
  method: string;
  /** The settings of a full run, where they are not the usual ones. */
  defaults?: Partial<Settings>;
  /** Runs the section under the newest Node, whichever Node started it. */
  onNewestNode?: boolean;
  run(report: Report, settings: Settings): unknown;
}
