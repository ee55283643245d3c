/** One real trip beside what a method recommended for it. */

import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Comparison, MethodResult } from "../../app/extras";
import { IconButton } from "../../ui/buttons";
import { Select } from "../../ui/fields";
import { Section } from "../../ui/layout";
import { useAnswer } from "../../ui/useAnswer";
import { type DataSet, ask } from "../data";
import { LabMap } from "../LabMap";

interface SideProps {
  title: string;
  colour: string;
  route: string[];
  other: string[];
  data: DataSet;
  found: Comparison;
}

function Side({ title, colour, route, other, data, found }: SideProps): VNode {
  const { value } = useAnswer(() => ask("routeFigure", route, other, colour), [route, other]);
  return (
    <div class={`stack ${colour}`}>
      <h4>{title}</h4>
      <LabMap label={`Map: ${title}`} figure={value} cityFile={data.city?.file} />
      <ol aria-label={title}>
        {route.map((id) => (
          <li key={id} class={other.includes(id) ? "" : "lone"}>
            {found.names[id]}
            {!other.includes(id) && <span class="spoken"> (not in the other)</span>}
          </li>
        ))}
      </ol>
    </div>
  );
}

interface Props {
  data: DataSet;
  found: Comparison;
  result: MethodResult;
  onChoose: (method: string) => void;
}

export function TripPair({ data, found, result, onChoose }: Props): VNode | null {
  const [turned, setTurned] = useState(0);
  const count = found.trips.length;
  const index = ((turned % count) + count) % count;
  const [real, given] = [found.trips[index], result.routes[index]];
  if (!real || !given) return null;
  const both = { data, found };
  return (
    <Section title="One trip at a time">
      <div class="choosers">
        <Select
          label="Recommended by"
          value={result.method}
          options={found.results.map(({ method }) => [method, method] as const)}
          onChange={onChoose}
        />
        <div class="turner">
          <IconButton
            icon={ChevronLeft}
            label="Previous trip"
            onClick={() => setTurned(index - 1)}
          />
          <span role="status">
            Trip {index + 1} of {count} · F1 {result.f1[index]?.toFixed(2)}
          </span>
          <IconButton icon={ChevronRight} label="Next trip" onClick={() => setTurned(index + 1)} />
        </div>
      </div>
      <div class="trip-pair">
        <Side title="The real trip" colour="day-1" route={real.route} other={given} {...both} />
        <Side title="Recommended" colour="day-0" route={given} other={real.route} {...both} />
      </div>
      <p class="soft">A hollow number is a place that only one of the two has.</p>
    </Section>
  );
}
