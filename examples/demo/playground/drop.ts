/** Files from a drop or a picker. A folder gives the files in it. */
import { html } from "lit-html";

const MAX_FILES = 20;

async function filesIn(folder: FileSystemDirectoryEntry): Promise<File[]> {
  // One batch holds more than can be taken.
  const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
    folder.createReader().readEntries(resolve, reject),
  );
  const files = entries.filter((entry): entry is FileSystemFileEntry => entry.isFile && !entry.name.startsWith("."));
  if (files.length === 0) throw new Error(`The folder ${folder.name} holds no files. Drop the files themselves.`);
  return Promise.all(files.map((entry) => new Promise<File>((resolve, reject) => entry.file(resolve, reject))));
}

/** Must be called during the event, after which the browser empties it. */
export async function droppedFiles({ dataTransfer }: DragEvent): Promise<File[]> {
  const found = Array.from(dataTransfer!.items, (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry as FileSystemDirectoryEntry) : (item.getAsFile() ?? []);
  });
  const files = (await Promise.all(found)).flat();
  if (files.length > MAX_FILES) throw new Error(`That is more than ${MAX_FILES} files. Drop only those of one graph.`);
  return files;
}

/** A box to click or drop on. The rest of the page does not hear of a drop on it. */
export function dropBox(words: string, hint: string, take: (files: Promise<File[]>) => void) {
  const change = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    take(Promise.resolve([...input.files!]));
    input.value = "";
  };
  const drop = (event: DragEvent) => {
    event.preventDefault();
    event.stopPropagation();
    take(droppedFiles(event));
  };
  return html`<label class="drop ${hint ? "" : "slim"}" @drop=${drop}>
    <b>${words}</b>${hint}<input type="file" multiple @change=${change}>
  </label>`;
}
