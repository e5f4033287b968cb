import { gzipSync } from "node:zlib";

function tag(type: number, name: string, payload: number[]): number[] {
  return [type, 0, name.length, ...Buffer.from(name), ...payload];
}

const palette = ["bricks", "glass", "glowstone"].flatMap((name, index) => tag(3, name, [0, 0, 0, index]));

/** A Sponge schematic of six blocks. */
export const hut: Buffer = gzipSync(
  Buffer.from(
    tag(10, "", [
      ...tag(2, "Width", [0, 3]),
      ...tag(2, "Height", [0, 2]),
      ...tag(2, "Length", [0, 1]),
      ...tag(10, "Palette", [...palette, 0]),
      ...tag(7, "BlockData", [0, 0, 0, 6, 0, 1, 2, 0, 1, 2]),
      0,
    ]),
  ),
);
