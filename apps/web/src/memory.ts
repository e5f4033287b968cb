const pagesInMebibyte = 16;
// The first and the largest are INITIAL_MEMORY and MAXIMUM_MEMORY in CMakeLists.txt.
const initialMebibytes = 32;
const mostMebibytes = [2048, 1024, 512, 256];

export class MemoryError extends Error {}

/**
 * A shared memory takes the addresses for its largest size at once, and a phone may not have them. Any page may make
 * one; only handing it to a thread needs the page to be isolated.
 */
export function reserveMemory(): WebAssembly.Memory {
  for (const most of mostMebibytes) {
    try {
      const [initial, maximum] = [initialMebibytes * pagesInMebibyte, most * pagesInMebibyte];
      return new WebAssembly.Memory({ initial, maximum, shared: true });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  throw new MemoryError(`the browser would not set aside ${mostMebibytes.at(-1)} MiB`);
}
