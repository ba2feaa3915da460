/** The files other than delimited text that can hold a table, of edges or of anything else. */

import type { GraphFormat } from "../../options/files.js";
import type { PlanOptions } from "../../tables/plan.js";
import type { ReaderFor } from "../../tables/read.js";
import type { Source } from "../io/source.js";

type ContainerReader = <T>(bytes: Uint8Array, options: PlanOptions, readerFor: ReaderFor<T>) => Promise<T>;

interface BinaryContainer {
  format: GraphFormat;
  test(head: string, extension: string): boolean;
  load(): Promise<ContainerReader>;
}

const BINARY_CONTAINERS: BinaryContainer[] = [
  {
    format: "parquet",
    test: (head) => /^PAR1[^ -~\s]/.test(head),
    load: async () => (await import("./parquet.js")).readParquet,
  },
  {
    format: "xlsx",
    test: (head, extension) =>
      head.startsWith("PK\x03\x04") &&
      (/^xls[xm]$/.test(extension) || /\[Content_Types\]\.xml|xl\/|docProps\/|_rels\//.test(head)),
    load: async () => (await import("./xlsx.js")).readXlsx,
  },
];

export function containerOf({ head: bytes, extension }: Source, named?: GraphFormat): BinaryContainer | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 1 << 10));
  return BINARY_CONTAINERS.find(({ format, test }) => format === named || test(head, extension));
}

/** Whether the first line is a whole object or array, and another follows it. */
export const isJsonLines = (start: string) =>
  /^\s*(\{\s*".*\}\s*[\r\n]\s*\{|\[[^[{\r\n].*\]\s*[\r\n]\s*\[)/.test(start);
