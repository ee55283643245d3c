import { ArrowLeft, X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../../ui/buttons";
import { closePanel, depth } from "../state/panels";

interface Props {
  title: string;
  subtitle?: string;
  lead?: VNode;
  /** Stays in view above the part that scrolls. */
  top?: ComponentChildren;
  children?: ComponentChildren;
}

/** The frame of every panel. It takes the focus, unless a field in it asks for that. */
export function Pane({ title, subtitle, lead, top, children }: Props): VNode {
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const first = pane.current?.querySelector<HTMLElement>("[data-first]") ?? pane.current;
    first?.focus({ preventScroll: true });
  }, []);
  const isNested = depth.value > 1;
  return (
    <section class="pane panel" aria-label={title} tabIndex={-1} ref={pane}>
      <header>
        <div class="heading">
          {isNested ? <IconButton icon={ArrowLeft} label="Back" onClick={closePanel} /> : lead}
          <div class="grow">
            <h2>{title}</h2>
            {subtitle && <p class="soft">{subtitle}</p>}
          </div>
          {!isNested && <IconButton icon={X} label="Close" onClick={closePanel} />}
        </div>
        {top}
      </header>
      <div class="body stack">{children}</div>
    </section>
  );
}
