// The bot protocol in Pyodide. Each line in is one JSON string, so that no character in it can split it.
import { createInterface } from "node:readline";
import { startPyodide } from "./pyodide.mjs";

const python = await startPyodide(process.argv[2]);
const { answer } = python.pyimport("game.engine.protocol");
for (const name of ["hard", "analysis"]) python.pyimport(`game.bots.${name}`); // compiling must not count against the first move
console.log("ready");
for await (const line of createInterface({ input: process.stdin })) console.log(answer(JSON.parse(line)));
