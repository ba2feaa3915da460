/** The memory that the threaded build's threads share. Sizes are in pages of 64 kB. */
import { scope } from "#worker-scope";

/** Must match INITIAL_MEMORY in bindings/CMakeLists.txt. */
const INITIAL_PAGES = 256;
/** One page short of 4 GB, whose size in bytes would be 0 to 32-bit code. */
const MAXIMUM_PAGES = [65535, 32768, 16384];

// biome-ignore format: one line for each section
const FILL_SECOND_PAGE = [
  0, 97, 115, 109, 1, 0, 0, 0,
  1, 4, 1, 96, 0, 0, // (type (func))
  2, 7, 1, 0, 0, 2, 3, 1, 2, // (import "" "" (memory 1 2 shared))
  3, 2, 1, 0, // (func (type 0))
  7, 4, 1, 0, 0, 0, // (export "" (func 0))
  10, 15, 1, 13, 0, 65, 128, 128, 4, 65, 0, 65, 1, 252, 11, 0, 11, // (memory.fill 65536 0 1)
];

/**
 * Whether code can fill memory that another thread has added, which traps in Safari 26.2 (WebKit bug 303387).
 * A memory that has been through a message stands in for the other thread's.
 */
async function growsSafely(): Promise<boolean> {
  try {
    const memory = new WebAssembly.Memory({ initial: 1, maximum: 2, shared: true });
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(FILL_SECOND_PAGE)), {
      "": { "": memory },
    });
    (await scope.sendToSelf(memory)).grow(1);
    (exports[""] as () => void)();
    return true;
  } catch {
    return false;
  }
}

/**
 * Shared memory reserves its maximum at once, which phones may refuse. Where it cannot grow safely under `helpers`
 * other threads, it starts at its full size: pages that are never touched cost nothing there.
 */
export async function sharedMemory(helpers: number): Promise<WebAssembly.Memory> {
  const grows = helpers === 0 || (await growsSafely());
  for (const maximum of MAXIMUM_PAGES) {
    try {
      return new WebAssembly.Memory({ initial: grows ? INITIAL_PAGES : maximum, maximum, shared: true });
    } catch {}
  }
  throw new Error("shared memory could not be reserved");
}
