/** The controls of a taste, for the traveller and for their companions. */

import type { VNode } from "preact";
import type { Category, Interests } from "../app/core";
import { Stars } from "../ui/fields";
import { Glyph, symbols } from "./Glyph";

export const NEUTRAL = 3;

export const PACES = [
  ["relaxed", "Relaxed"],
  ["normal", "Normal"],
  ["brisk", "Brisk"],
] as const;

export function InterestStars(props: {
  interests?: Interests;
  onRate: (category: Category, stars: number) => unknown;
}): VNode {
  return (
    <ul>
      {symbols().map(({ category, label }) => (
        <li key={category} class="interest">
          <Glyph category={category} />
          <span class="grow">{label}</span>
          <Stars
            label={label}
            value={props.interests?.[category] ?? NEUTRAL}
            onChange={(stars) => props.onRate(category, stars)}
          />
        </li>
      ))}
    </ul>
  );
}
