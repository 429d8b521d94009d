// Turns SVG into PNG, which link previews and home screens insist on: [svg, width] pairs in, base64 out.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const packages = process.argv[2];
const { Resvg, initWasm } = createRequire(join(packages, "index.js"))("@resvg/resvg-wasm");
await initWasm(readFileSync(join(packages, "@resvg/resvg-wasm/index_bg.wasm")));
/** @param {[string, number]} job */
const png = ([svg, value]) => new Resvg(svg, { fitTo: { mode: "width", value } }).render().asPng();
/** @type {[string, number][]} */
const jobs = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(jobs.map((job) => Buffer.from(png(job)).toString("base64"))));
