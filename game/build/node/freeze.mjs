// Runs freeze.py in Pyodide, as only that Python can write the bytecode that it will read.
import { readFileSync } from "node:fs";
import { startPyodide } from "./pyodide.mjs";

const { bundles, mounts } = JSON.parse(readFileSync(0, "utf8"));
const python = await startPyodide(process.argv[2]);
for (const [name, folder] of Object.entries(mounts)) python.mountNodeFS(`/source/${name}`, folder);
try {
  console.log(python.pyimport("game.build.freeze").freeze(JSON.stringify(bundles)));
} catch (error) {
  console.error(String(error)); // Node would bury it under a line of Pyodide's minified script
  process.exitCode = 1;
}
