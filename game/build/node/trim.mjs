// Binaryen drops the exports of Pyodide's WebAssembly that are not named, and then all that nothing reaches.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const packages = process.argv[2];
/** @type {typeof import("binaryen")} */
const { default: binaryen } = await import(pathToFileURL(join(packages, "binaryen/index.js")).href);
/** @type {{ kept: string[], features: (keyof typeof binaryen.Features)[], out: string }} */
const { kept, features, out } = JSON.parse(readFileSync(0, "utf8"));
const allowed = features.reduce((all, name) => all | binaryen.Features[name], 0);
const module = binaryen.readBinary(readFileSync(join(packages, "pyodide/pyodide.asm.wasm")));
module.setFeatures(allowed);
const names = Array.from(
  { length: module.getNumExports() },
  (_, at) => binaryen.getExportInfo(module.getExportByIndex(at)).name,
);
const wanted = new Set(kept);
for (const name of names) if (!wanted.has(name.replace(/^_+/, ""))) module.removeExport(name);
module.runPasses(["remove-unused-module-elements"]);
if (!module.validate())
  throw new Error("This Pyodide needs a newer browser. See WASM_FEATURES in game/build/interpreter.py.");
writeFileSync(out, module.emitBinary());
console.log("null");
