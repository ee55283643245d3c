// Serves the npm package to the benchmark: one JSON request a line in, one answer a line out.
import { createInterface } from "node:readline";
import init, { type InstanceOptions, solveInstance, solveProblem } from "../../pkg/flaneur.js";

await init();
for await (const line of createInterface({ input: process.stdin })) {
  const { text, options } = JSON.parse(line) as { text: string; options: InstanceOptions };
  const began = process.cpuUsage();
  const solution = (text.startsWith("{") ? solveProblem : solveInstance)(text, options);
  const { user, system } = process.cpuUsage(began);
  console.log(JSON.stringify({ ...solution, seconds: (user + system) / 1e6 }));
}
