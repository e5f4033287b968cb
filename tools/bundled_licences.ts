// Lists the packages that a folder's libraries came from, with their licences.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

interface Package {
  name: string;
  version: string;
  license: string;
  files: string[];
}

const [environment = "", folder = ""] = process.argv.slice(2);
const bundled = new Set(readdirSync(folder).map((name) => `lib/${name}`));
const records = join(environment, "conda-meta");
console.log("The libraries in lib/ are conda-forge's builds of these packages, under these licences:\n");
for (const record of readdirSync(records).filter((name) => name.endsWith(".json"))) {
  const { name, version, license, files } = JSON.parse(readFileSync(join(records, record), "utf8")) as Package;
  if (files.some((file) => bundled.has(file))) console.log(`${name} ${version}: ${license}`);
}
