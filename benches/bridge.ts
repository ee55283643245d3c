// Serves the npm package to the benchmark: one JSON request a line in, one answer a line out.
import { createInterface } from "node:readline";
import init, { type InstanceOptions, solveInstance, solveProblem } from "../pkg/flaneur.js";

// The solver's clock becomes this process's CPU time, so that other load changes no figure.
performance.now = (): number => {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
};

const { memory } = await init();
for await (const line of createInterface({ input: process.stdin })) {
  const { text, options } = JSON.parse(line) as { text: string; options: InstanceOptions };
  const began = performance.now();
  const solution = (text.startsWith("{") ? solveProblem : solveInstance)(text, options);
  const seconds = (performance.now() - began) / 1000;
  console.log(JSON.stringify({ ...solution, seconds, megabytes: memory.buffer.byteLength / 1e6 }));
}
