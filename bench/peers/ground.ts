// The usual ways to make noise and ground in a browser. Prints what ground_bench.cpp compares with.
import { createNoise2D } from "simplex-noise";
import { PlaneGeometry } from "three";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";

function bestOf(runs: number, work: () => void): number {
  const time = (): number => {
    const start = performance.now();
    work();
    return performance.now() - start;
  };
  return Math.min(...Array.from({ length: runs }, time));
}

const perlin = new ImprovedNoise();

/** Returns the bytes of its buffers. */
function makeTile(x: number, z: number): number {
  const geometry = new PlaneGeometry(100, 100, 300, 300).rotateX(-Math.PI / 2);
  const { position, normal, uv } = geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    position.setY(vertex, perlin.noise((position.getX(vertex) + x) / 20, (position.getZ(vertex) + z) / 20, 0));
  }
  geometry.computeVertexNormals();
  return [position, normal, uv, geometry.index].reduce((sum, buffer) => sum + buffer.array.byteLength, 0);
}

let tileBytes = 0;
const tileMilliseconds = bestOf(5, () => {
  tileBytes = 0;
  for (let tile = 0; tile < 9; tile++) tileBytes += makeTile((tile % 3) * 100, Math.floor(tile / 3) * 100);
});

const side = 500;
const simplex = createNoise2D();
const field = new Float32Array(side * side);
const noiseMilliseconds = bestOf(40, () => {
  for (let z = 0; z < side; z++) {
    for (let x = 0; x < side; x++) field[z * side + x] = simplex(x / 20, z / 20);
  }
});

console.log(
  JSON.stringify({ tileMilliseconds, tileBytes, pointNanoseconds: (noiseMilliseconds * 1e6) / field.length }),
);
