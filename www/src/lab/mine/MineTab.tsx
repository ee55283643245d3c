/** The Mine tab: files or simulated visitors in, trips and figures out. */

import type { VNode } from "preact";
import { dataSet } from "../data";
import { Findings } from "./Findings";
import { Keeping } from "./Keeping";
import "./mine.css";
import { mineFiles } from "./mining";
import { Sources } from "./Sources";

const STEPS = [
  ["Clean", "Residents, bad clocks and far-off coordinates are counted and set aside."],
  ["Match", "Each photo or stay goes to a known place, or to one discovered where they gather."],
  ["Cut", "Visits become trips, from which come popularity, lengths, flows and seasons."],
  ["Keep", "A city takes the figures, never a person's trail, and its plans gain from them."],
];

function Welcome(): VNode {
  return (
    <section class="welcome stack">
      <h2>Learn from where people really went</h2>
      <p>Photos, check-ins and GPS tracks become trips here. No file leaves this device.</p>
      <ol>
        {STEPS.map(([name, text]) => (
          <li key={name}>
            <h3>{name}</h3>
            <p>{text}</p>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function MineTab(): VNode {
  const data = dataSet.value;
  const onDrop = (event: DragEvent): void => {
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) void mineFiles(files);
  };
  return (
    <div class="lab-split mine" onDragOver={(event) => event.preventDefault()} onDrop={onDrop}>
      <section class="side stack" aria-label="Data">
        <Sources />
      </section>
      {data ? <Findings data={data} /> : <Welcome />}
      {data && <Keeping data={data} />}
    </div>
  );
}
