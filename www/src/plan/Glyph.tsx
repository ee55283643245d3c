import { MapPin } from "lucide-preact";
import type { VNode } from "preact";
import { type Category, type CategorySymbol, categories } from "../app/core";
import { isDark } from "../ui/screen";

let all: CategorySymbol[] | undefined;

export function symbols(): CategorySymbol[] {
  return (all ??= categories());
}

/** A category, or a kind within one, in words. */
export function topicLabel(topic: string): string {
  return symbols().find(({ category }) => category === topic)?.label ?? topic;
}

/** A category's symbol in a tinted disc. */
export function Glyph({ category }: { category?: Category | null }): VNode {
  const symbol = symbols().find((symbol) => symbol.category === category);
  const tint = isDark.value ? symbol?.darkColour : symbol?.colour;
  return (
    <span class="badge" style={{ "--tint": tint }}>
      {symbol ? (
        <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
          <path d={symbol.glyph} />
        </svg>
      ) : (
        <MapPin size={18} />
      )}
    </span>
  );
}
