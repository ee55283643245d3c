/** An itinerary in a study, in one of the layouts that can be compared. */

import type { VNode } from "preact";
import { kindLabel } from "../app/core";
import type { Exhibit, ExhibitDay, StudyLayout } from "../app/extras";
import { clock, count, distance, duration, line } from "../ui/format";

interface Props {
  label: string;
  exhibit: Exhibit;
  layout: StudyLayout;
  /** The stops struck out, as "day/position". Without `onStrike` they cannot be. */
  struck?: string[];
  onStrike?: (stop: string) => void;
}

function Sketch({ start, stops, end }: ExhibitDay): VNode {
  const points = [start, ...stops.map(({ at }) => at), ...(end ? [end] : [])];
  return (
    <svg class="sketch" viewBox="-60 -60 1120 1120" role="img" aria-label="A sketch of the route">
      <polyline points={points.join(" ")} />
      <rect x={start[0] - 22} y={start[1] - 22} width={44} height={44} />
      {stops.map(({ at: [x, y] }, index) => (
        <g key={index} transform={`translate(${x} ${y})`}>
          <circle r={38} />
          <text>{index + 1}</text>
        </g>
      ))}
    </svg>
  );
}

export function ExhibitView({ label, exhibit, layout, struck, onStrike }: Props): VNode {
  return (
    <section class={`exhibit card as-${layout}`} aria-label={label}>
      <h2>{label}</h2>
      {exhibit.days.map((day, number) => (
        <div key={number} class="exhibit-day">
          <p class="soft">
            {line(
              exhibit.days.length > 1 && `Day ${number + 1}`,
              count(day.stops.length, "stop"),
              distance(day.metres),
            )}
          </p>
          {layout === "map" && <Sketch {...day} />}
          <ol>
            {day.stops.map(({ name, kind, begin, minutes, travel }, index) => {
              const [key, isTimed] = [`${number}/${index}`, layout === "timeline"];
              const isStruck = struck?.includes(key) ?? false;
              return (
                <li key={key} class={isStruck ? "struck" : ""} style={{ "--minutes": minutes }}>
                  <span class="when">{layout === "map" ? index + 1 : clock(begin)}</span>
                  <span class="grow">
                    <span class="name">{name}</span>
                    <small>
                      {line(
                        layout === "map" && clock(begin),
                        kindLabel(kind),
                        duration(minutes),
                        isTimed && travel && `after ${duration(travel)} on the way`,
                      )}
                    </small>
                  </span>
                  {onStrike && (
                    <button
                      type="button"
                      class="button chip"
                      aria-label={`Skip ${name}`}
                      aria-pressed={isStruck}
                      onClick={() => onStrike(key)}
                    >
                      Skip
                    </button>
                  )}
                </li>
              );
            })}
          </ol>
        </div>
      ))}
    </section>
  );
}
