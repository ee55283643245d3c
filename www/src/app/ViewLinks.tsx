import { signal } from "@preact/signals";
import type { VNode } from "preact";

/** The views other than the one on screen. */
export const otherViews = signal<{ name: string; label: string }[]>([]);

export function ViewLinks(): VNode | null {
  if (otherViews.value.length === 0) return null;
  return (
    <nav class="wrap" aria-label="Other views">
      {otherViews.value.map(({ name, label }) => (
        <a key={name} class="button quiet" href={`#${name}`}>
          {label}
        </a>
      ))}
    </nav>
  );
}
