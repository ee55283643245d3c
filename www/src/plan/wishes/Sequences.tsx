/** An order among categories, such as a museum, then a park or a beach. */

import { ListOrdered, X } from "lucide-preact";
import type { VNode } from "preact";
import type { Request, Sequence, SequenceStep, Topic } from "../../app/core";
import { Button, IconButton } from "../../ui/buttons";
import { Select, Switch } from "../../ui/fields";
import { shortDay } from "../../ui/format";
import { Fold } from "../../ui/layout";
import { symbols, topicLabel } from "../Glyph";
import { request } from "../state/editing";

function stepName({ anyOf }: SequenceStep): string {
  return anyOf.map(topicLabel).join(" or ");
}

function AddCategory(props: { label: string; onAdd: (topic: Topic) => unknown }): VNode {
  const options = symbols().map(({ category, label }) => [category, label] as const);
  return (
    <Select<Topic | "">
      label={props.label}
      value=""
      options={[["", "Choose…"], ...options]}
      onChange={(topic) => topic && props.onAdd(topic)}
    />
  );
}

function toggled<T>(list: T[], item: T): T[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

/** Later steps keep following the steps that they did. */
function without(steps: SequenceStep[], gone: number): SequenceStep[] {
  return steps.toSpliced(gone, 1).map((step) => ({
    ...step,
    after: step.after?.filter((at) => at !== gone).map((at) => (at > gone ? at - 1 : at)),
  }));
}

interface StepProps {
  steps: SequenceStep[];
  step: SequenceStep;
  index: number;
  onChange: (steps: SequenceStep[]) => unknown;
}

function StepCard({ steps, step, index, onChange }: StepProps): VNode {
  const set = (part: Partial<SequenceStep>): unknown =>
    onChange(steps.with(index, { ...step, ...part }));
  const after = step.after ?? [index - 1];
  const name = `Step ${index + 1}`;
  return (
    <div class="card stack" role="group" aria-label={name}>
      <div class="heading">
        <h3 class="grow">{`${index + 1}. ${stepName(step)}`}</h3>
        <IconButton
          icon={X}
          label={`Remove ${name}`}
          onClick={() => onChange(without(steps, index))}
        />
      </div>
      <AddCategory
        label="Or else"
        onAdd={(topic) => set({ anyOf: [...new Set([...step.anyOf, topic])] })}
      />
      {index > 0 && (
        <div class="wrap">
          {steps.slice(0, index).map((_, earlier) => (
            <Button
              key={earlier}
              look="chip"
              pressed={after.includes(earlier)}
              onClick={() => set({ after: toggled(after, earlier) })}
            >
              After step {earlier + 1}
            </Button>
          ))}
        </div>
      )}
      <Switch
        label="May be skipped"
        value={step.optional ?? false}
        onChange={(optional) => set({ optional })}
      />
    </div>
  );
}

export function Sequences({ wished }: { wished: Request }): VNode {
  const sequence = wished.sequence ?? { steps: [] };
  const { steps } = sequence;
  const set = (part: Partial<Sequence>): unknown => {
    const next = { ...sequence, ...part };
    return request(() => ({ sequence: next.steps.length > 0 ? next : undefined }));
  };
  const dates = wished.days.map(({ date }) => [date, shortDay(date)] as const);
  const state = steps.map(stepName).join(", then ") || "Any order";
  return (
    <Fold title="Order of the day" icon={ListOrdered} state={state}>
      {steps.map((step, index) => (
        <StepCard key={index} {...{ steps, step, index }} onChange={(steps) => set({ steps })} />
      ))}
      <AddCategory
        label={steps.length > 0 ? "Then" : "First"}
        onAdd={(topic) => set({ steps: [...steps, { anyOf: [topic] }] })}
      />
      {steps.length > 0 && (
        <Switch
          label="Nothing else"
          hint="One visit a step, and no other sights"
          value={sequence.only ?? false}
          onChange={(only) => set({ only })}
        />
      )}
      {steps.length > 0 && dates.length > 1 && (
        <Select
          label="Applies to"
          value={sequence.date ?? ""}
          options={[["", "Every day"], ...dates]}
          onChange={(date) => set({ date: date || undefined })}
        />
      )}
    </Fold>
  );
}
