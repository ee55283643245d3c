/** Two ways to build a day by hand: from ranked suggestions, and from what lies round a stop. */

import { ArrowLeftRight, Eraser, Plus, Search, Sparkles } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Marks, type Suggestion, type Trip, kindLabel } from "../../app/core";
import { Button, IconButton } from "../../ui/buttons";
import { clock, count, distance, duration, line, shortDay } from "../../ui/format";
import { Row } from "../../ui/layout";
import { type Answer, useAnswer } from "../../ui/useAnswer";
import { Glyph } from "../Glyph";
import { planning } from "../state/city";
import { edit } from "../state/editing";
import { pushPanel, showPlace } from "../state/panels";
import { locate } from "../state/trip";
import { useMarks } from "./hooks";
import { Pane } from "./Pane";

interface OffersProps {
  answer: Answer<Suggestion[]>;
  ring?: Marks["ring"];
  verb?: "Add" | "Swap in";
  onTake?: (offer: Suggestion) => unknown;
}

function cost({ addedMinutes, fits, text }: Suggestion): string {
  return addedMinutes > 0 ? line(`+${duration(addedMinutes)}`, fits && "fits") : text;
}

export function Offers({ answer, ring, verb = "Add", onTake }: OffersProps): VNode {
  const { value: offers, error, fresh } = answer;
  useMarks({ options: offers, ring });
  if (!offers?.length) {
    const empty = offers ? "Nothing more fits here." : "Looking…";
    return <p class="soft">{error ?? empty}</p>;
  }
  return (
    <>
      {!onTake && !offers.some(({ fits }) => fits) && (
        <p class="soft">The day is full: adding one makes room for it.</p>
      )}
      <ul aria-label="Suggestions">
        {offers.map((offer) => (
          <Row
            key={offer.id}
            lead={<Glyph category={offer.category} />}
            title={offer.name}
            detail={line(kindLabel(offer.kind), onTake ? distance(offer.metres) : cost(offer))}
            onClick={() => showPlace(offer.id)}
          >
            <IconButton
              icon={onTake ? ArrowLeftRight : Plus}
              label={`${verb} ${offer.name}`}
              disabled={!fresh}
              onClick={() => (onTake ? onTake(offer) : edit(offer.edit))}
            />
          </Row>
        ))}
      </ul>
    </>
  );
}

export function SuggestionsPanel({ trip, day }: { trip: Trip; day: number }): VNode {
  const answer = useAnswer(() => planning().ask("suggest", trip, day), [trip]);
  const plan = trip.itinerary.days[day];
  const state =
    plan &&
    line(shortDay(plan.date), count(plan.stops.length, "stop"), `ends ${clock(plan.finish)}`);
  const tools = (
    <div class="chips">
      <Button look="chip" icon={Search} onClick={() => pushPanel({ is: "find" })}>
        Search
      </Button>
      <Button look="chip" icon={Eraser} onClick={() => edit({ type: "clear", day }, "quietly")}>
        Start from empty
      </Button>
      <Button look="chip" icon={Sparkles} onClick={() => edit({ type: "fill" })}>
        Fill the rest
      </Button>
    </div>
  );
  return (
    <Pane title="Add a stop" subtitle={state} top={tools}>
      <Offers answer={answer} />
    </Pane>
  );
}

export function NearbyPanel({ trip, stop }: { trip: Trip; stop: string }): VNode {
  const [metres, setMetres] = useState(300);
  const answer = useAnswer(() => planning().ask("near", trip, stop, metres), [trip, metres]);
  const centre = locate(trip, ({ key }) => key === stop)?.stop;
  const radius = (
    <label class="field">
      <span>Within {distance(metres)}</span>
      <input
        type="range"
        min={100}
        max={1500}
        step={100}
        value={metres}
        onInput={({ currentTarget }) => setMetres(currentTarget.valueAsNumber)}
      />
    </label>
  );
  return (
    <Pane title="Nearby" subtitle={centre && `Around ${centre.name}`} top={radius}>
      <Offers answer={answer} ring={centre && [{ lat: centre.lat, lon: centre.lon }, metres]} />
    </Pane>
  );
}
