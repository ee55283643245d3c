/** From sheets of tourists and guides to groups, each with a tour and a guide. */

import { Dices, Download, FileUp } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { cities } from "../../app/catalogue";
import type { Day, Request } from "../../app/core";
import { busy } from "../../plan/state/busy";
import { loadTrips } from "../../storage/trips";
import { Button, IconButton } from "../../ui/buttons";
import { Amount, Input, Select, Switch, TimeInput } from "../../ui/fields";
import { saveFile } from "../../ui/files";
import { FilesField } from "../../ui/FilesField";
import { tomorrow } from "../../ui/format";
import { Callout } from "../../ui/layout";
import { useAnswer } from "../../ui/useAnswer";
import { Groups } from "./Groups";
import { failure, operate, result, sheets, simulate, sizes } from "./operating";
import "./operator.css";

const LUNCH = { from: "12:00", until: "14:00" };

const SHEETS = [
  ["tourists", "Tourists", "A name, and stars from 0 to 5 under museum, park, food…"],
  ["guides", "Guides", "A name, and expertise from 0 to 5 under the same headings"],
] as const;

const SIZES = [
  ["least", "At least", "1"],
  ["most", "At most", "25"],
  ["groups", "Groups", "Fewest"],
] as const;

function Sheets(): VNode {
  return (
    <>
      {SHEETS.map(([who, title, hint]) => {
        const file = sheets.value[who];
        const save = async (file: File): Promise<void> =>
          saveFile(file.name, file.type, await file.arrayBuffer());
        return (
          <div key={who} class="sheet-choice">
            <div class="drop picker grow">
              <FileUp size={24} />
              <span class="grow">
                <span class="name">{title}</span>
                <small>{file?.name ?? hint}</small>
              </span>
              <FilesField
                label={`Sheet of ${who}`}
                onFiles={([file]) => (sheets.value = { ...sheets.value, [who]: file })}
              />
            </div>
            {file && (
              <IconButton icon={Download} label={`Save ${file.name}`} onClick={() => save(file)} />
            )}
          </div>
        );
      })}
      <div class="wrap">
        <Button icon={Dices} onClick={simulate}>
          Try simulated sheets
        </Button>
      </div>
    </>
  );
}

function Tour(): VNode {
  const [city, setCity] = useState(cities.value[0]?.id ?? "");
  const [day, setDay] = useState<Day>({ date: tomorrow(), from: "09:00", until: "17:00" });
  const [lunch, setLunch] = useState(true);
  const [model, setModel] = useState("");
  const saved = useAnswer(loadTrips, []).value?.saved ?? [];
  const trips = saved.map(({ trip }) => trip).filter((trip) => trip.city === city);
  const like = trips.find(({ id }) => id === model)?.request;
  const request: Request = like
    ? { ...like, group: undefined }
    : { days: [day], meals: lunch ? [LUNCH] : [] };
  return (
    <>
      <Select
        label="City"
        value={city}
        options={cities.value.map(({ id, name }) => [id, name] as const)}
        onChange={setCity}
      />
      {trips.length > 0 && (
        <Select
          label="Days and meeting point"
          value={like ? model : ""}
          options={[
            ["", "One day from the centre"],
            ...trips.map(({ id, name }) => [id, `As in my trip ${name}`] as const),
          ]}
          onChange={setModel}
        />
      )}
      {!like && (
        <>
          <Input
            label="Date"
            type="date"
            required
            value={day.date}
            onChange={(date) => setDay({ ...day, date })}
          />
          <div class="across">
            <TimeInput
              label="From"
              value={day.from}
              onChange={(from) => setDay({ ...day, from })}
            />
            <TimeInput
              label="Until"
              value={day.until}
              onChange={(until) => setDay({ ...day, until })}
            />
          </div>
          <Switch label="Stop for lunch" value={lunch} onChange={setLunch} />
        </>
      )}
      <div class="across" role="group" aria-label="People in a group">
        {SIZES.map(([key, label, placeholder]) => (
          <Amount
            key={key}
            {...{ label, placeholder }}
            min={1}
            max={3000}
            value={sizes.value[key] ?? undefined}
            onChange={(size) => (sizes.value = { ...sizes.value, [key]: size })}
          />
        ))}
      </div>
      <Button
        look="primary"
        disabled={!sheets.value.tourists || Boolean(busy.value)}
        onClick={() => operate(city, request)}
      >
        Form groups
      </Button>
    </>
  );
}

export function OperatorTab(): VNode {
  return (
    <div class="lab-split">
      <section class="side stack operator-side" aria-label="Sheets and tour">
        <Sheets />
        <Tour />
      </section>
      <section class="stack" aria-label="Groups">
        {failure.value && (
          <Callout warning>
            <p role="alert">{failure.value}</p>
          </Callout>
        )}
        {result.value ? (
          <Groups {...result.value} />
        ) : (
          <Callout>
            <p>
              Tourists with like tastes are put together, each group gets a tour of its own, and
              guides go where they know the most.
            </p>
            <p>
              The sheets are CSV or xlsx. That of the tourists may also have the columns party
              (those who stay together), access, must see and veto. They never leave this device.
            </p>
          </Callout>
        )}
      </section>
    </div>
  );
}
