import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { aleph } from "./support/pictures.ts";

interface Report {
  issues: { messages: object[] };
  info: { drawCallCount: number; totalTriangleCount: number };
}
const validator = createRequire(import.meta.url)("gltf-validator") as {
  validateBytes(bytes: Uint8Array): Promise<Report>;
};

void test("an exported mesh, with water or without, is clean in Khronos's validator", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "aleph-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const validate = (name: string, ...area: string[]): Promise<Report> => {
    aleph("export", "mesh", "-o", join(folder, name), ...area);
    return validator.validateBytes(new Uint8Array(readFileSync(join(folder, name))));
  };
  const wet = await validate("wet.glb", "--extent", "20000");
  const dry = await validate("dry.glb", "--extent", "10", "--resolution", "3");
  assert.deepEqual([wet.issues.messages, dry.issues.messages], [[], []]);
  assert.equal(wet.info.drawCallCount, 2);
  assert.equal(dry.info.totalTriangleCount, 8);
});
