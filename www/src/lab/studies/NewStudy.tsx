/** The form that defines a study. */

import { proxy } from "comlink";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { cities } from "../../app/catalogue";
import type { Category, Trip } from "../../app/core";
import {
  type KeptStudy,
  type StudyDesign,
  type StudyDraft,
  methods,
  studyOfTrips,
} from "../../app/extras";
import { attempt } from "../../app/notices";
import { step } from "../../cities/jobs";
import { symbols } from "../../plan/Glyph";
import { busy } from "../../plan/state/busy";
import { loadTrips } from "../../storage/trips";
import { Button } from "../../ui/buttons";
import { Input, Segments, Select, Switch } from "../../ui/fields";
import { tomorrow } from "../../ui/format";
import { useAnswer } from "../../ui/useAnswer";
import { cityCopy } from "../cities";
import { shelve } from "./shelf";

type Options = (readonly [string, string])[];
type Taste = Category | null;

const DESIGNS = [
  ["sideBySide", "Side by side"],
  ["methods", "Two methods"],
  ["layouts", "Two layouts"],
] as const;

export const MEANINGS: Record<StudyDesign, string> = {
  sideBySide: "Everyone sees both itineraries, unnamed and on sides drawn by lot.",
  methods: "A controlled experiment: a lot decides whose itineraries each participant rates.",
  layouts: "A controlled experiment: a lot decides how each participant is shown the itineraries.",
};

const LAYOUTS: Options = [
  ["list", "List"],
  ["map", "Map and list"],
  ["timeline", "Timeline"],
];

const CONSENT = "We are finding out which day plans people like. It takes about five minutes.";
const QUESTIONS = "I would enjoy this day\nIt suits the interests described\nThe pace is right";

function Lines(props: { label: string; value: string; onChange: (text: string) => void }): VNode {
  return (
    <label class="field">
      <span>{props.label}</span>
      <textarea
        rows={3}
        maxLength={4000}
        value={props.value}
        onInput={({ currentTarget }) => props.onChange(currentTarget.value)}
      />
    </label>
  );
}

function Tastes({
  chosen,
  onChange,
}: {
  chosen: Taste[];
  onChange: (tastes: Taste[]) => void;
}): VNode {
  const all = [{ category: null, label: "A first visit" }, ...symbols()];
  const toggle = (taste: Taste): void =>
    onChange(chosen.includes(taste) ? chosen.filter((one) => one !== taste) : [...chosen, taste]);
  return (
    <fieldset class="field">
      <legend>Situations: a day for each of these</legend>
      <div class="wrap">
        {all.map(({ category, label }) => (
          <Button
            key={label}
            look="chip"
            pressed={chosen.includes(category)}
            onClick={() => toggle(category)}
          >
            {label}
          </Button>
        ))}
      </div>
    </fieldset>
  );
}

function ofTrips(draft: StudyDraft, trips: Trip[], situation: string): KeptStudy {
  const [first, second] = draft.variants.map((chosen) => trips.find(({ id }) => id === chosen));
  if (!first || !second) throw new Error("choose two trips");
  const variants: [string, string] = [first.name, second.name];
  return studyOfTrips({ ...draft, variants }, situation, first.itinerary, second.itinerary);
}

export function NewStudy(): VNode {
  const [form, setForm] = useState({
    title: "Which day would you choose?",
    design: "sideBySide" as StudyDesign,
    consent: CONSENT,
    questions: QUESTIONS,
    chosen: ["default", "popularity"],
    city: cities.value[0]?.id ?? "",
    date: tomorrow(),
    tastes: [null, "museum", "park"] as Taste[],
    wantsTrips: false,
    situation: "You are visiting this city for the first time.",
  });
  const set = (part: Partial<typeof form>): void => setForm((old) => ({ ...old, ...part }));
  const { title, design, consent, city, date, tastes } = form;
  const trips = useAnswer(loadTrips, []).value?.saved.map(({ trip }) => trip) ?? [];
  const canUseTrips = trips.length > 1 && design !== "layouts";
  const usesTrips = canUseTrips && form.wantsTrips;
  const planners: Options = [
    ["default", "default"],
    ...methods().map(({ name }) => [name, name] as const),
  ];
  const options = usesTrips
    ? trips.map(({ id, name }) => [id, name] as const)
    : design === "layouts"
      ? LAYOUTS
      : planners;
  const variant = (side: number): string =>
    (options.find(([value]) => value === form.chosen[side]) ?? options[side])?.[0] ?? "";

  const create = async (): Promise<void> => {
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    const questions = form.questions.split("\n");
    const draft: StudyDraft = {
      title,
      consent,
      design,
      questions,
      seed,
      variants: [variant(0), variant(1)],
    };
    if (usesTrips) return shelve(ofTrips(draft, trips, form.situation));
    const { file } = await cityCopy(city);
    shelve(
      await step("Planning the study", (jobs, tell) =>
        jobs.planStudy(draft, file, { date, tastes }, proxy(tell)),
      ),
    );
  };

  return (
    <section class="stack study-page" aria-label="New study">
      <h2>New study</h2>
      <Segments
        label="Design"
        value={design}
        options={DESIGNS}
        onChange={(design) => set({ design })}
      />
      <p class="soft">{MEANINGS[design]}</p>
      {canUseTrips && (
        <Switch
          label="Compare two of my saved trips"
          value={usesTrips}
          onChange={(wantsTrips) => set({ wantsTrips })}
        />
      )}
      <div class="across">
        <Select
          label="Baseline"
          value={variant(0)}
          options={options}
          onChange={(first) => set({ chosen: [first, variant(1)] })}
        />
        <Select
          label="Challenger"
          value={variant(1)}
          options={options}
          onChange={(second) => set({ chosen: [variant(0), second] })}
        />
      </div>
      {usesTrips ? (
        <Input
          label="Situation"
          value={form.situation}
          onChange={(situation) => set({ situation })}
        />
      ) : (
        <>
          <div class="across">
            <Select
              label="City"
              value={city}
              options={cities.value.map(({ id, name }) => [id, name] as const)}
              onChange={(city) => set({ city })}
            />
            <Input
              label="Date"
              type="date"
              required
              value={date}
              onChange={(date) => set({ date })}
            />
          </div>
          <Tastes chosen={tastes} onChange={(tastes) => set({ tastes })} />
        </>
      )}
      <Input
        label="Title, which participants see"
        value={title}
        onChange={(title) => set({ title })}
      />
      <Lines
        label="Statements to rate, one a line"
        value={form.questions}
        onChange={(questions) => set({ questions })}
      />
      <Lines
        label="Who is asking, and what for"
        value={consent}
        onChange={(consent) => set({ consent })}
      />
      <div class="wrap">
        <Button
          look="primary"
          disabled={Boolean(busy.value)}
          onClick={() => attempt(create, "The study was not made.")}
        >
          Make the study
        </Button>
      </div>
    </section>
  );
}
