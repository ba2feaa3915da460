/** An input as it is stored, perhaps compressed. `size` is in bytes, or characters of a string, and 0 if unknown. */
export interface RawInput {
  name?: string;
  size: number;
  chunks: AsyncIterable<unknown> | Iterable<unknown>;
}

export interface FileSystem {
  open(path: string | URL): Promise<RawInput>;
  /** The paths of a folder's files, or undefined if `path` is no folder. */
  list(path: string | URL): Promise<string[] | undefined>;
}

/** A browser has no paths: there, a string is a URL. */
export const fileSystem: FileSystem | undefined = undefined;
