/** One companion's wishes, as they or the organiser fill them in. */

import { Scale } from "lucide-preact";
import type { VNode } from "preact";
import type { Companion } from "../app/core";
import { symbols } from "../plan/Glyph";
import { NEUTRAL, PACES } from "../plan/InterestStars";
import { Segments, Select } from "../ui/fields";
import { Fold } from "../ui/layout";

export interface Editing {
  member: Companion;
  onChange: (part: Partial<Companion>) => unknown;
}

const CARES = [
  [1, "A little"],
  [3, "Somewhat"],
  [5, "A lot"],
] as const;

const ACCESS = [
  ["any", "Any"],
  ["noStairs", "No stairs"],
  ["wheelchair", "Wheelchair"],
] as const;

/** A number is a rating in stars. */
export type Verdict = "none" | "must" | "veto" | number;

const VERDICTS: [Verdict, string][] = [
  ["none", "No opinion"],
  ["must", "Must see"],
  [5, "Would love to"],
  [4, "Would like to"],
  [1, "Rather not"],
  ["veto", "Veto"],
];

export function Needs({ member: { pace, access }, onChange }: Editing): VNode {
  return (
    <>
      <Segments
        label="Pace"
        value={pace ?? "normal"}
        options={PACES}
        onChange={(pace) => onChange({ pace })}
      />
      <Segments
        label="Paths"
        value={access ?? "any"}
        options={ACCESS}
        onChange={(access) => onChange({ access })}
      />
    </>
  );
}

export function Cares({ member: { cares }, onChange }: Editing): VNode {
  return (
    <Fold title="How much it matters" icon={Scale} state="For when you decide together">
      {symbols().map(({ category, label }) => (
        <Segments<number>
          key={category}
          label={label}
          value={cares?.[category] ?? NEUTRAL}
          options={CARES}
          onChange={(care) => onChange({ cares: { ...cares, [category]: care } })}
        />
      ))}
    </Fold>
  );
}

export function judged(member: Companion, id: string, verdict: Verdict): Partial<Companion> {
  const listed = (ids: string[] = [], has: boolean): string[] => [
    ...ids.filter((other) => other !== id),
    ...(has ? [id] : []),
  ];
  const others = Object.entries(member.ratings ?? {}).filter(([other]) => other !== id);
  return {
    mustSee: listed(member.mustSee, verdict === "must"),
    never: listed(member.never, verdict === "veto"),
    ratings: Object.fromEntries(typeof verdict === "number" ? [...others, [id, verdict]] : others),
  };
}

export function Verdicts(props: Editing & { places: { id: string; name: string }[] }): VNode {
  const { member, onChange } = props;
  return (
    <div class="verdicts">
      {props.places.map(({ id, name }) => {
        const firm = member.never?.includes(id) ? "veto" : member.mustSee?.includes(id) && "must";
        const value: Verdict = firm || (member.ratings?.[id] ?? "none");
        const isOffered = VERDICTS.some(([verdict]) => verdict === value);
        return (
          <Select<Verdict>
            key={id}
            label={name}
            value={value}
            options={isOffered ? VERDICTS : [...VERDICTS, [value, `${value} stars`]]}
            onChange={(verdict) => onChange(judged(member, id, verdict))}
          />
        );
      })}
    </div>
  );
}
