import { Plus, Scale, X } from "lucide-preact";
import type { VNode } from "preact";
import type { CategoryLimit } from "../../app/core";
import { Button, IconButton } from "../../ui/buttons";
import { Amount, Select } from "../../ui/fields";
import { Fold } from "../../ui/layout";
import { symbols, topicLabel } from "../Glyph";
import { adjust } from "../state/editing";

const SPANS = [
  [true, "a day"],
  [false, "in all"],
] as const;

interface CardProps {
  limit: CategoryLimit;
  onChange: (...replacement: CategoryLimit[]) => unknown;
}

function LimitCard({ limit, onChange }: CardProps): VNode {
  const set = (part: Partial<CategoryLimit>): unknown => onChange({ ...limit, ...part });
  return (
    <div class="card stack" role="group" aria-label={`Limit on ${topicLabel(limit.category)}`}>
      <div class="across">
        <Select
          label="Category"
          value={limit.category}
          options={symbols().map(({ category, label }) => [category, label])}
          onChange={(category) => set({ category })}
        />
        <IconButton icon={X} label="Remove this limit" onClick={() => onChange()} />
      </div>
      <div class="across">
        <Amount
          label="At least"
          max={99}
          placeholder="0"
          value={limit.least}
          onChange={(least) => set({ least })}
        />
        <Amount
          label="At most"
          max={99}
          placeholder="Any"
          value={limit.most}
          onChange={(most) => set({ most })}
        />
        <Select
          label="Counted"
          value={limit.perDay ?? false}
          options={SPANS}
          onChange={(perDay) => set({ perDay })}
        />
      </div>
    </div>
  );
}

export function Limits({ limits = [] }: { limits?: CategoryLimit[] }): VNode {
  const state = limits.map(({ category }) => topicLabel(category)).join(", ") || "A natural mix";
  const unused = symbols().find((one) => !limits.some(({ category }) => category === one.category));
  const add = (): unknown =>
    adjust({ limits: [...limits, { category: unused?.category ?? "museum", perDay: true }] });
  return (
    <Fold title="How many of each" icon={Scale} state={state}>
      {limits.map((limit, index) => (
        <LimitCard
          key={index}
          limit={limit}
          onChange={(...next) => adjust({ limits: limits.toSpliced(index, 1, ...next) })}
        />
      ))}
      <div class="wrap">
        <Button icon={Plus} onClick={add}>
          Add a limit
        </Button>
      </div>
    </Fold>
  );
}
