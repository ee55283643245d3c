import { CloudDownload, CloudRain, Plus, X } from "lucide-preact";
import type { VNode } from "preact";
import type { Request, Shower } from "../../app/core";
import { attempt, notify } from "../../app/notices";
import { setting } from "../../storage/settings";
import { Button, IconButton, Outlink } from "../../ui/buttons";
import { Select, Switch, TimeInput } from "../../ui/fields";
import { count, line, shortDay } from "../../ui/format";
import { Fold } from "../../ui/layout";
import { whileBusy } from "../state/busy";
import { planning } from "../state/city";
import { request } from "../state/editing";

async function takeForecast(wished: Request): Promise<void> {
  const address = await planning().ask("forecastAddress", setting("address-forecast") || undefined);
  const reply = await whileBusy("Asking Open-Meteo", async (signal) => {
    const response = await fetch(address, { signal }).catch((cause: unknown) => {
      signal.throwIfAborted();
      throw new Error("no forecast came: are you offline? Rain can be set by hand", { cause });
    });
    return response.text();
  });
  const { rain, unknown } = await planning().ask("readForecast", wished, reply);
  await request(() => ({ rain }));
  const isDry = unknown.length < wished.days.length && !rain.some(({ forecast }) => forecast);
  const beyond =
    unknown.length > 0 && `There is no forecast for ${unknown.map(shortDay).join(", ")}.`;
  const text = [isDry && "No rain is forecast.", beyond].filter(Boolean).join(" ");
  if (text) notify({ text });
}

/** The one place that credits the forecast, as its licence asks. */
export function ForecastCredit({ rain }: { rain?: Shower[] }): VNode | null {
  if (!rain?.some(({ forecast }) => forecast)) return null;
  return (
    <small>
      <Outlink href="https://open-meteo.com/">Weather data by Open-Meteo.com</Outlink>
    </small>
  );
}

function ShowerCard(props: {
  shower: Shower;
  dates: string[];
  onChange: (shower?: Shower) => unknown;
}): VNode {
  const { shower, dates, onChange } = props;
  const set = (part: Partial<Shower>): unknown => onChange({ ...shower, ...part, forecast: false });
  const name = `Rain on ${shortDay(shower.date)}`;
  return (
    <div class="card stack" role="group" aria-label={name}>
      <div class="heading">
        <h3 class="grow">{name}</h3>
        <IconButton icon={X} label={`Remove ${name}`} onClick={() => onChange()} />
      </div>
      {dates.length > 1 && (
        <Select
          label="Day"
          value={shower.date}
          options={dates.map((date) => [date, shortDay(date)])}
          onChange={(date) => set({ date })}
        />
      )}
      <div class="across">
        <TimeInput label="From" value={shower.from} onChange={(from) => set({ from })} />
        <TimeInput
          label="Until"
          value={shower.until}
          onChange={(until) => set({ until: until === "00:00" ? "24:00" : until })}
        />
      </div>
    </div>
  );
}

export function Weather({ wished }: { wished: Request }): VNode {
  const [rain, dates] = [wished.rain ?? [], wished.days.map(({ date }) => date)];
  const wet = rain.filter(({ date }) => dates.includes(date)).length;
  const state = line(wet > 0 && `${count(wet, "spell")} of rain`, wished.daylight && "Daylight");
  const afternoon = { date: dates[0] ?? "", from: "13:00", until: "16:00" };
  return (
    <Fold title="Weather" icon={CloudRain} state={state || "Dry"}>
      {rain.map(
        (shower, index) =>
          dates.includes(shower.date) && (
            <ShowerCard
              key={index}
              shower={shower}
              dates={dates}
              onChange={(next) =>
                request(() => ({ rain: rain.toSpliced(index, 1, ...(next ? [next] : [])) }))
              }
            />
          ),
      )}
      <ForecastCredit rain={rain} />
      <div class="wrap">
        <Button icon={CloudDownload} onClick={() => attempt(() => takeForecast(wished))}>
          Get the forecast
        </Button>
        <Button
          icon={Plus}
          label="Add rain"
          onClick={() => request(() => ({ rain: [...rain, afternoon] }))}
        >
          Rain
        </Button>
      </div>
      <p class="soft">
        Indoor visits move into the wet hours. A forecast is asked of Open-Meteo, which is told only
        the city.
      </p>
      <Switch
        label="Outdoor sights by daylight"
        value={wished.daylight ?? false}
        onChange={(daylight) => request(() => ({ daylight }))}
      />
    </Fold>
  );
}
