import { Plus, Utensils, X } from "lucide-preact";
import type { VNode } from "preact";
import type { Pause, Request } from "../../app/core";
import { Button, IconButton } from "../../ui/buttons";
import { Amount, TimeInput } from "../../ui/fields";
import { shortDay } from "../../ui/format";
import { Fold } from "../../ui/layout";
import { adjust } from "../state/editing";

type Kind = "meals" | "rests";

const USUAL: [Kind, Pause][] = [
  ["meals", { name: "Lunch", from: "12:00", until: "14:00", minutes: 60 }],
  ["meals", { name: "Dinner", from: "18:30", until: "20:30", minutes: 75 }],
  ["rests", { name: "Rest", from: "15:00", until: "16:30", minutes: 20 }],
];

function PauseCard(props: { pause: Pause; onChange: (pause?: Pause) => unknown }): VNode {
  const { pause, onChange } = props;
  const name = pause.name ?? "Pause";
  const set = (part: Partial<Pause>): unknown => onChange({ ...pause, ...part });
  return (
    <div class="card stack" role="group" aria-label={name}>
      <div class="heading">
        <h3 class="grow">{name}</h3>
        <IconButton icon={X} label={`Remove ${name}`} onClick={() => onChange()} />
      </div>
      <div class="across">
        <TimeInput label="Begins from" value={pause.from} onChange={(from) => set({ from })} />
        <TimeInput label="At the latest" value={pause.until} onChange={(until) => set({ until })} />
      </div>
      <Amount
        label="Minutes"
        min={5}
        max={300}
        value={pause.minutes}
        onChange={(minutes) => set({ minutes })}
      />
      {pause.except?.map((date) => (
        <Button
          key={date}
          icon={Plus}
          onClick={() => set({ except: pause.except?.filter((other) => other !== date) })}
        >
          Have it on {shortDay(date)} too
        </Button>
      ))}
    </div>
  );
}

export function Pauses({ wished }: { wished: Request }): VNode {
  const of = (kind: Kind): Pause[] => wished[kind] ?? [];
  const names = [...of("meals"), ...of("rests")].map(({ name }) => name);
  const offered = USUAL.filter(([kind, { name }]) => kind === "rests" || !names.includes(name));
  return (
    <Fold title="Meals and rests" icon={Utensils} state={names.join(", ") || "None"}>
      {(["meals", "rests"] as const).flatMap((kind) =>
        of(kind).map((pause, index) => (
          <PauseCard
            key={`${kind}${index}`}
            pause={pause}
            onChange={(next) =>
              adjust({ [kind]: of(kind).toSpliced(index, 1, ...(next ? [next] : [])) })
            }
          />
        )),
      )}
      <div class="wrap">
        {offered.map(([kind, pause]) => (
          <Button
            key={pause.name}
            icon={Plus}
            label={`Add ${pause.name}`}
            onClick={() => adjust({ [kind]: [...of(kind), pause] })}
          >
            {pause.name}
          </Button>
        ))}
      </div>
      <p class="soft">Each comes on the days whose hours have room for it.</p>
    </Fold>
  );
}
