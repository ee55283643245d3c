import { RefreshCw, SlidersHorizontal, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { kept, published } from "../app/catalogue";
import type { Ranked, Traveller } from "../app/extras";
import { attempt } from "../app/notices";
import { newTrip } from "../plan/state/library";
import { usualProfile } from "../plan/state/profiles";
import { type CityEntry, keptCity } from "../storage/cities";
import { remember, setting } from "../storage/settings";
import { IconButton } from "../ui/buttons";
import { Amount, Input } from "../ui/fields";
import { fullDate, line, size } from "../ui/format";
import { Callout, Fold, Row } from "../ui/layout";
import { useAnswer } from "../ui/useAnswer";
import { refresh } from "./adding";
import { inWorker, isWorking } from "./jobs";
import { Failure, FileField } from "./parts";
import { remove } from "./shelf";

type Fact = "languages" | "budget" | "passport";

const usualLanguages = (): string =>
  [...new Set(navigator.languages.map((locale) => locale.split("-")[0]))].join(", ");

const told = (fact: Fact): string =>
  setting(`traveller-${fact}`) ?? (fact === "languages" ? usualLanguages() : "");

function traveller(): Traveller {
  return {
    interests: usualProfile().interests,
    languages: told("languages").match(/\p{L}+/gu) ?? [],
    dailyBudget: Number(told("budget")) || undefined,
    passport: told("passport").trim() || undefined,
  };
}

/** The catalogue's word is newer than a kept copy's. */
const factsOf = (entry: CityEntry): CityEntry =>
  published.value.find(({ id }) => id === entry.id) ?? entry;

async function ranking(entries: CityEntry[]): Promise<Map<string, Ranked>> {
  const read = await Promise.all(entries.map(({ id }) => keptCity(id)));
  const copies = read.filter((copy) => copy !== undefined);
  if (copies.length < 2) return new Map();
  const [files, facts] = [copies.map(({ file }) => file), copies.map((it) => factsOf(it.entry))];
  const ranked = await inWorker((jobs) => jobs.rankCities(files, facts, traveller()));
  return new Map(ranked.map((one) => [copies[one.index]?.entry.id ?? "", one]));
}

function Refresh({ entry }: { entry: CityEntry }): VNode | null {
  const label = `Refresh ${entry.name}`;
  if (entry.origin?.kind === "list") return null;
  if (entry.origin?.kind !== "file") {
    const run = (): Promise<void> => refresh(entry);
    return <IconButton icon={RefreshCw} label={label} disabled={isWorking.value} onClick={run} />;
  }
  return (
    <span class="icon-button picker">
      <RefreshCw size={20} />
      <FileField label={`${label} from a newer file`} onFile={(file) => refresh(entry, file)} />
    </span>
  );
}

function CityRow({ entry, rank }: { entry: CityEntry; rank?: Ranked }): VNode {
  const { id, name, bytes, date, origin } = entry;
  const detail = (
    <>
      {line(size(bytes), date && `map of ${fullDate(date)}`, origin?.kind === "list" && "no map")}
      {rank && (
        <>
          <meter value={rank.share} aria-label={`How well ${name} suits you`} />
          {line(rank.sights.join(", "), ...rank.reasons)}
        </>
      )}
    </>
  );
  return (
    <Row title={name} detail={detail} onClick={() => newTrip(id)}>
      <Refresh entry={entry} />
      <IconButton
        icon={Trash2}
        label={`Remove ${name}`}
        disabled={isWorking.value}
        onClick={() => attempt(() => remove(entry))}
      />
    </Row>
  );
}

/** Asks only for what the catalogue can be compared with. */
function AboutYou({ onChange }: { onChange: () => void }): VNode | null {
  const isGiven = (fact: keyof CityEntry): boolean => kept.value.some((it) => factsOf(it)[fact]);
  const keep = (fact: Fact) => (value?: string | number) => {
    remember(`traveller-${fact}`, String(value ?? ""));
    onChange();
  };
  const fields = [
    isGiven("languages") && (
      <Input
        label="Your languages, such as en, fr"
        value={told("languages")}
        onChange={keep("languages")}
      />
    ),
    isGiven("dailyCost") && (
      <Amount
        label="Euros a day"
        value={traveller().dailyBudget ?? undefined}
        onChange={keep("budget")}
      />
    ),
    isGiven("visaFree") && (
      <Input label="Passport, such as CA" value={told("passport")} onChange={keep("passport")} />
    ),
  ];
  return fields.some(Boolean) ? (
    <Fold title="What else counts" icon={SlidersHorizontal}>
      {fields}
      {isGiven("visaFree") && <p class="soft">Entry rules change: check them before you book.</p>}
    </Fold>
  ) : null;
}

export function CitiesPanel(): VNode {
  const [changed, setChanged] = useState({});
  const { value: ranks, error } = useAnswer(() => ranking(kept.value), [kept.value, changed]);
  const share = ({ id }: CityEntry): number => ranks?.get(id)?.share ?? 0;
  return (
    <>
      <p class="soft">
        These work offline.
        {kept.value.length > 1 && " The one that best suits your interests comes first."} Choose one
        for a new trip.
      </p>
      <Failure />
      <ul aria-label="Your cities">
        {kept.value
          .toSorted((a, b) => share(b) - share(a))
          .map((entry) => (
            <CityRow key={entry.id} entry={entry} rank={ranks?.get(entry.id)} />
          ))}
      </ul>
      {error && <Callout warning>The cities could not be compared. {error}</Callout>}
      {kept.value.length > 1 && <AboutYou onChange={() => setChanged({})} />}
    </>
  );
}
