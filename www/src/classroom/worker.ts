/** The classroom's engine: the second module, off the page's thread. */

import { expose, transfer } from "comlink";
import init, { Classroom } from "../../../pkg/dist/flaneur";
import { alive } from "../engine/pulse";

let classroom: Classroom;

const engine = {
  start: (module: WebAssembly.Module) =>
    alive(init({ module_or_path: module }).then(() => (classroom = new Classroom()))),
  ask(method: keyof Classroom, values: unknown[]): unknown {
    const answer = (classroom[method] as (...values: unknown[]) => unknown)(...values);
    return answer instanceof ImageBitmap ? transfer(answer, [answer]) : answer;
  },
};

export type Engine = typeof engine;

expose(engine);
