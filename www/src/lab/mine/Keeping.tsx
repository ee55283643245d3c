/** Taking the results out of the Lab: into a city, or as tables. */

import { effect } from "@preact/signals";
import { Download, MapPlus, Route } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { describeCity } from "../../app/extras";
import { attempt } from "../../app/notices";
import { replaceData } from "../../cities/data";
import { correctionsOf, freeId, store } from "../../cities/shelf";
import { newTrip } from "../../plan/state/library";
import { trip } from "../../plan/state/trip";
import { type CityCopy, keptCity } from "../../storage/cities";
import { Button } from "../../ui/buttons";
import { Input, Switch } from "../../ui/fields";
import { saveFile } from "../../ui/files";
import { Callout, Section } from "../../ui/layout";
import { cityCopy } from "../cities";
import { type DataSet, ask, work } from "../data";

interface Stored extends CityCopy {
  of: DataSet;
  remarks: string[];
}

async function asNewCity(name: string, file: Uint8Array): Promise<CityCopy> {
  const { slug, bounds, date } = describeCity(file);
  const origin = { kind: "file" } as const;
  const copy = {
    entry: { id: freeId(slug), name, bytes: file.length, date, bounds, origin },
    file,
  };
  await store({ copy, reports: [] });
  return copy;
}

/** Only the figures are kept, as further data that every new edition of the city gets too. */
async function intoCity(city: CityCopy, addPlaces: boolean): Promise<[CityCopy, string[]]> {
  const { id } = city.entry;
  const bytes = await ask("figuresFor", city.file, addPlaces);
  if (!(await keptCity(id))) await store({ copy: city, reports: [] });
  await replaceData(id, "visits", [{ name: "Figures from the Lab", bytes }]);
  const kept = (await correctionsOf(id))?.data?.find(({ kind }) => kind === "visits");
  return [await cityCopy(id), kept?.remarks ?? []];
}

/** Simulated visitors go into a copy, so that they never colour the real city's plans. */
async function keep(data: DataSet, name: string, addPlaces: boolean): Promise<Stored> {
  const { city, overview } = data;
  if (city && !overview.report.simulated) {
    const [copy, remarks] = await intoCity(city, addPlaces);
    return { ...copy, remarks, of: data };
  }
  const [file, remarks] = await (city ? ask("storeIn", city.file, addPlaces) : ask("toCity", name));
  const copy = await asNewCity(city ? `${city.entry.name} (simulated visitors)` : name, file);
  return { ...copy, remarks, of: data };
}

/** Waits until the Plan view has opened its last trip, which would otherwise come on top. */
function planIn(id: string): void {
  location.hash = "#plan";
  effect(function () {
    if (!trip.value) return;
    this.dispose();
    setTimeout(() => void newTrip(id));
  });
}

function Outcome({ entry, file, remarks }: Stored): VNode {
  const save = (): void =>
    saveFile(`${describeCity(file).slug}.flaneur`, "application/octet-stream", file.slice());
  return (
    <Callout>
      <p role="status">
        <strong>{entry.name}.</strong> {remarks.join(" ")}
      </p>
      <div class="wrap">
        <Button icon={Route} onClick={() => planIn(entry.id)}>
          Plan a day there
        </Button>
        <Button icon={Download} look="quiet" onClick={save}>
          City file
        </Button>
      </div>
    </Callout>
  );
}

export function Keeping({ data }: { data: DataSet }): VNode {
  const [name, setName] = useState("My visits");
  const [addPlaces, setAddPlaces] = useState(false);
  const [stored, setStored] = useState<Stored>();
  const { city, overview } = data;
  const into = city && `${overview.report.simulated ? "a copy of " : ""}${city.entry.name}`;
  const run = (): Promise<void> =>
    attempt(
      async () => setStored(await work("Storing", () => keep(data, name.trim(), addPlaces))),
      "Nothing was stored.",
    );
  const saveTable = (which: 0 | 1): Promise<void> =>
    attempt(async () => {
      const tables = await work("Writing", () => ask("tables"));
      saveFile(which ? "traj.csv" : "poi.csv", "text/csv", tables[which]);
    });
  return (
    <div class="stack">
      <Section title="Store in a city">
        <p class="soft">Only figures about many visitors are stored: no ids, and no trails.</p>
        {city ? (
          <Switch label="Add the places that it lacks" value={addPlaces} onChange={setAddPlaces} />
        ) : (
          <Input label="Name of the new city" required value={name} onChange={setName} />
        )}
        {stored?.of === data ? (
          <Outcome {...stored} />
        ) : (
          <Button icon={MapPlus} look="primary" onClick={run}>
            {into ? `Store in ${into}` : "Make a city of these places"}
          </Button>
        )}
      </Section>
      <Section title="Tables">
        <div class="wrap">
          <Button icon={Download} onClick={() => saveTable(0)}>
            Table of places
          </Button>
          <Button icon={Download} onClick={() => saveTable(1)}>
            Table of trips
          </Button>
        </div>
        <p class="soft">The table of trips holds people's ids and trails. Do not publish it.</p>
      </Section>
    </div>
  );
}
