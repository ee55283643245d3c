/** What was mined: the totals, the map, and the lists that lead to it. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Overview } from "../../app/extras";
import { Paged } from "../../cities/parts";
import { Button } from "../../ui/buttons";
import { Segments } from "../../ui/fields";
import { duration, line } from "../../ui/format";
import { Callout, Row, Section } from "../../ui/layout";
import { useAnswer } from "../../ui/useAnswer";
import { type DataSet, ask } from "../data";
import { LabMap } from "../LabMap";

const LAYERS = [
  ["photos", "Photos"],
  ["places", "Places"],
  ["flows", "Flows"],
] as const;

const LISTS = ["Places", "Flows", "Sequences"] as const;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const HOURS = Array.from({ length: 24 }, (_, hour) => `${hour}:00`);

const number = (value: number): string => value.toLocaleString("en-GB");

interface Item {
  places: number[];
  detail: string;
}

function itemsOf({ places, flows, sequences }: Overview, list: (typeof LISTS)[number]): Item[] {
  const detail = (visitors: number, minutes: number | null | undefined, of: string): string =>
    line(`${number(visitors)} visitors`, minutes && `median ${of} ${duration(minutes)}`);
  if (list === "Sequences")
    return sequences.map(({ places, trips }) => ({ places, detail: `in ${number(trips)} trips` }));
  if (list === "Flows")
    return flows.map((f) => ({
      places: [f.from, f.to],
      detail: detail(f.visitors, f.minutes, "way"),
    }));
  return places.map((p, index) => ({
    places: [index],
    detail: detail(p.visitors, p.minutes, "stay"),
  }));
}

function Bars(props: { title: string; values: number[]; labels: string[] }): VNode {
  const { title, values, labels } = props;
  const most = Math.max(1, ...values);
  const spoken = values.map((value, index) => `${labels[index]}: ${value}`).join(", ");
  return (
    <Section title={title}>
      <div class="bars" role="img" aria-label={`${title}. ${spoken}`}>
        {values.map((value, index) => (
          <div key={index} title={`${labels[index]}: ${number(value)}`}>
            <i style={{ height: `${(100 * value) / most}%` }} />
            <small>{index % (values.length / 4) === 0 && labels[index]}</small>
          </div>
        ))}
      </div>
    </Section>
  );
}

function Account({ overview }: { overview: Overview }): VNode {
  const { report, setAside } = overview;
  const rows = [["Read", report.rows], ...setAside, ["Used in trips", report.used]] as const;
  return (
    <Section title="What became of the rows">
      <dl class="account">
        {rows.map(([what, rows]) => (
          <div key={what}>
            <dt>{what}</dt>
            <dd>{number(rows)}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

export function Findings({ data }: { data: DataSet }): VNode {
  const { overview } = data;
  const { report, places } = overview;
  const [layers, setLayers] = useState({ photos: true, places: true, flows: true });
  const [list, setList] = useState<(typeof LISTS)[number]>("Places");
  const [choice, setChoice] = useState<{ of: Overview; places: number[] }>();
  const chosen = choice?.of === overview ? choice.places : [];
  const { value: figure } = useAnswer(
    () => ask("figure", { ...layers, chosen }),
    [data, layers, choice],
  );
  const choose = (next: number[]): void => {
    setChoice(String(next) === String(chosen) ? undefined : { of: overview, places: next });
    document.querySelector(".lab-map")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  const totals = [
    ["Visitors", report.visitors],
    ["Trips", report.trips],
    ["Visits", report.visits],
    [report.discovered ? `Places, ${report.discovered} discovered` : "Places", report.places],
  ] as const;
  return (
    <section class="findings stack" aria-label="Findings">
      <header>
        <h2 class="grow">{data.title}</h2>
        <dl class="totals">
          {totals.map(([what, total]) => (
            <div key={what}>
              <dt>{what}</dt>
              <dd>{number(total)}</dd>
            </div>
          ))}
        </dl>
      </header>
      {overview.remarks.length > 0 && (
        <Callout>
          {overview.remarks.map((remark) => (
            <p key={remark}>{remark}</p>
          ))}
        </Callout>
      )}
      <div class="explorer">
        <div class="stack">
          <LabMap label="Map of the visits" figure={figure} cityFile={data.city?.file} />
          <div class="wrap" role="group" aria-label="Shown on the map">
            {LAYERS.map(([key, label]) => (
              <Button
                key={key}
                look="chip"
                pressed={layers[key]}
                onClick={() => setLayers({ ...layers, [key]: !layers[key] })}
              >
                <i class={`key ${key}`} /> {label}
              </Button>
            ))}
          </div>
        </div>
        <div class="stack">
          <Segments
            label="Most frequent"
            value={list}
            options={LISTS.map((name) => [name, name])}
            onChange={setList}
          />
          <div class="ranking">
            <Paged
              key={list}
              label={list}
              items={itemsOf(overview, list)}
              row={(item) => (
                <Row
                  key={String(item.places)}
                  title={item.places.map((index) => places[index]?.name).join(" → ")}
                  detail={item.detail}
                  current={String(item.places) === String(chosen)}
                  onClick={() => choose(item.places)}
                />
              )}
            />
          </div>
        </div>
      </div>
      <div class="patterns">
        <Account overview={overview} />
        <Bars
          title={`Arrivals by hour, ${report.clockZone}`}
          values={report.byHour}
          labels={HOURS}
        />
        <Bars title="Visits by month" values={overview.byMonth} labels={MONTHS} />
      </div>
    </section>
  );
}
