// Clusters the points on standard input with the npm package, and tells the CPU time of each run.
import { json } from "node:stream/consumers";
import init, { type ClusterOptions, clusterPoints } from "../../pkg/flaneur.js";

const request = (await json(process.stdin)) as {
  points: number[];
  options: ClusterOptions;
  runs: number;
};
await init();
const points = Float64Array.from(request.points);
let labels: Int32Array = new Int32Array();
const seconds = Array.from({ length: request.runs }, () => {
  const before = process.cpuUsage();
  labels = clusterPoints(points, request.options);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
});
console.log(JSON.stringify({ seconds, labels: [...labels] }));
