/** The page's side of places.ts. */
import { type Input, loadInput } from "./input.js";
import { timeFeature } from "./list.js";

const inputs = new Map<string, Input>();

export async function load(folder: string, names: string[]): Promise<void> {
  const fetched = async (name: string) => new File([await (await fetch(`${folder}/${name}`)).arrayBuffer()], name);
  const files = await Promise.all(names.map(fetched));
  const file = (name: string) => files[names.indexOf(name)];
  inputs.set(folder, await loadInput({ file, text: (name) => file(name).text() }));
}

export const time = (name: string, folder: string) => timeFeature(name, inputs.get(folder)!);
