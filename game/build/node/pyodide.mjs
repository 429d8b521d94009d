// The pinned Pyodide under Node, with this package readable at /source/game.
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** @type {(packages: string) => Promise<import("pyodide").PyodideAPI>} */
export async function startPyodide(packages) {
  const folder = join(packages, "pyodide");
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
  // Bytecode keeps its line numbers but not its columns, which are of no use without the source.
  const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const python = await loadPyodide({ indexURL: folder, env });
  python.mountNodeFS("/source/game", fileURLToPath(new URL("../..", import.meta.url)));
  python.runPython("import sys; sys.path.insert(0, '/source')");
  return python;
}
