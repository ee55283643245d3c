/** The Compare tab: methods scored against real trips, each left out in turn. */

import { Play } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Comparison, methods } from "../../app/extras";
import { Button } from "../../ui/buttons";
import { Amount, Segments } from "../../ui/fields";
import { line } from "../../ui/format";
import { Callout } from "../../ui/layout";
import { type DataSet, dataSet } from "../data";
import "../mine/mine.css";
import { Sources } from "../mine/Sources";
import "./compare.css";
import { chosen, compare, comparison, isRunning, query, sample } from "./comparing";
import { Scores } from "./Scores";
import { TripPair } from "./TripPair";

const QUERIES = [
  ["length", "Its length"],
  ["time", "Its time"],
] as const;

function Settings({ data }: { data: DataSet }): VNode {
  const cards = useMemo(() => methods().filter(({ evaluable }) => evaluable), []);
  const names = chosen.value;
  const isAll = names.length === cards.length;
  const toggle = (name: string): void => {
    chosen.value = names.includes(name) ? names.filter((one) => one !== name) : [...names, name];
  };
  return (
    <>
      <p>
        <span class="name">{data.title}</span>
        <br />
        <span class="soft">
          {data.overview.report.trips.toLocaleString("en-GB")} trips.{" "}
          <a href="#lab/mine">Change the data</a>
        </span>
      </p>
      <fieldset class="field">
        <legend>Methods</legend>
        <div class="wrap method-chips">
          {cards.map(({ name, summary }) => (
            <span key={name} title={summary}>
              <Button look="chip" pressed={names.includes(name)} onClick={() => toggle(name)}>
                {name}
              </Button>
            </span>
          ))}
          <Button
            look="quiet"
            onClick={() => (chosen.value = isAll ? [] : cards.map(({ name }) => name))}
          >
            {isAll ? "None" : "All"}
          </Button>
        </div>
      </fieldset>
      <div class="across">
        <Segments
          label="Ask for a trip by"
          value={query.value}
          options={QUERIES}
          onChange={(kind) => (query.value = kind)}
        />
        <Amount
          label="Trips to ask for"
          placeholder="All"
          min={1}
          max={1_000_000}
          value={sample.value}
          onChange={(trips) => (sample.value = trips)}
        />
      </div>
      <Button
        look="primary"
        icon={Play}
        disabled={names.length === 0 || isRunning.value}
        onClick={compare}
      >
        Compare
      </Button>
    </>
  );
}

function Welcome(): VNode {
  return (
    <section class="welcome stack">
      <h2>Which method guesses real trips best?</h2>
      <p>
        Each trip of three places or more is hidden in turn. A method is told who made it, where it
        began and ended, and how long it was, and learns from all the other trips. Its guess is then
        scored against what the visitor really did.
      </p>
    </section>
  );
}

function Results({ data, found }: { data: DataSet; found: Comparison }): VNode {
  const [choice, setChoice] = useState<string>();
  const result = found.results.find(({ method }) => method === choice) ?? found.results[0];
  return (
    <section class="results stack" aria-label="Comparison">
      <header>
        <h2>Comparison</h2>
        <p class="soft">
          {line(
            `${found.trips.length.toLocaleString("en-GB")} trips, each left out in turn`,
            `asked for by ${found.query}`,
            "mean ± standard error",
          )}
        </p>
      </header>
      {found.simulated && (
        <Callout>
          <p>
            These visitors are simulated. The scores show how the tool works, and prove nothing.
          </p>
        </Callout>
      )}
      <Scores found={found} current={result?.method} onChoose={setChoice} />
      {result && <TripPair data={data} found={found} result={result} onChoose={setChoice} />}
    </section>
  );
}

export function CompareTab(): VNode {
  const [data, found] = [dataSet.value, comparison.value];
  return (
    <div class="lab-split compare">
      <section class="side stack" aria-label="Settings">
        {data ? <Settings data={data} /> : <Sources />}
      </section>
      {data && found ? <Results data={data} found={found} /> : <Welcome />}
    </div>
  );
}
