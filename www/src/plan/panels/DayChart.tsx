import type { VNode } from "preact";
import type { DayCurve } from "../../app/core";
import { Section } from "../../ui/layout";

/** A bar an hour. The hour of the visit, such as "14:20", is marked. */
export function DayChart({ curve, visit }: { curve: DayCurve; visit?: string }): VNode {
  const { title, summary, firstHour, levels } = curve;
  return (
    <Section title={title}>
      <div class="day-chart" role="img" aria-label={`${title} by the hour`}>
        {levels.map((level, index) => {
          const hour = firstHour + index;
          const isVisit = hour === parseInt(visit ?? "");
          return (
            <div key={hour} class={isVisit ? "visit" : ""}>
              {isVisit && <b>You</b>}
              <span style={{ height: `${level * 56}px` }} />
              <small>{(levels.length < 13 || hour % 2 === 0) && hour}</small>
            </div>
          );
        })}
      </div>
      <p class="soft">{summary}</p>
    </Section>
  );
}
