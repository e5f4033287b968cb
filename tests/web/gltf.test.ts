import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { hut } from "./support/minecraft.ts";
import { aleph } from "./support/pictures.ts";

interface Report {
  issues: { messages: object[]; numErrors: number; numWarnings: number };
  info: { drawCallCount: number; totalTriangleCount: number };
}
const validator = createRequire(import.meta.url)("gltf-validator") as {
  validateBytes(bytes: Uint8Array): Promise<Report>;
};

void test("an exported mesh, with water or without, with a texture or of a model, is clean in Khronos's validator", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "aleph-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const validate = (name: string, ...area: string[]): Promise<Report> => {
    aleph("export", "mesh", "-o", join(folder, name), ...area);
    return validator.validateBytes(new Uint8Array(readFileSync(join(folder, name))));
  };
  const wet = await validate("wet.glb", "--extent", "20000");
  const dry = await validate("dry.glb", "--extent", "10", "--resolution", "3");
  const textured = await validate("textured.glb", "--built", "--at=-2095,-329", "--extent", "300", "--texture", "256");
  const model = await validate("oak.glb", "--model", "oak", "--vpm", "5");
  writeFileSync(join(folder, "hut.schem"), hut);
  aleph("convert", join(folder, "hut.schem"), "-o", join(folder, "hut.glb"));
  const converted = await validator.validateBytes(new Uint8Array(readFileSync(join(folder, "hut.glb"))));
  for (const report of [textured, model, converted]) assert.deepEqual(report.issues.messages, []);
  // The vertices' colours leave the UVs to the user's own texture, which the validator remarks on.
  for (const report of [wet, dry]) assert.equal(report.issues.numErrors + report.issues.numWarnings, 0);
  assert.equal(wet.info.drawCallCount, 2);
  assert.equal(dry.info.totalTriangleCount, 8);
});
