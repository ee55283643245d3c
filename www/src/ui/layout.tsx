import { ChevronDown, Info, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";

export function Section(props: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="section">
      <h3>{props.title}</h3>
      {props.children}
    </section>
  );
}

interface FoldProps {
  title: string;
  icon?: LucideIcon;
  /** What is set inside, seen while it is shut. */
  state?: string;
  open?: boolean;
  onToggle?: () => void;
  children: ComponentChildren;
}

export function Fold(props: FoldProps): VNode {
  const { title, icon: Icon, state, open, onToggle, children } = props;
  return (
    <details class="fold" open={open} onToggle={onToggle}>
      <summary>
        {Icon && <Icon size={20} />}
        <span class="grow">
          {title}
          {state && <small>{state}</small>}
        </span>
        <ChevronDown size={18} class="chevron" />
      </summary>
      <div class="stack">{children}</div>
    </details>
  );
}

interface RowProps {
  lead?: VNode;
  title: string;
  detail?: ComponentChildren;
  current?: boolean;
  onClick?: () => unknown;
  /** Buttons at its end. */
  children?: ComponentChildren;
}

/** An item of a `rows` list. */
export function Row({ lead, title, detail, current, onClick, children }: RowProps): VNode {
  const face = (
    <>
      {lead}
      <span class="grow">
        <span class="name">{title}</span>
        {detail && <small>{detail}</small>}
      </span>
    </>
  );
  return (
    <li class="row">
      {onClick ? (
        <button type="button" class="face" aria-current={current} onClick={() => onClick()}>
          {face}
        </button>
      ) : (
        <div class="face">{face}</div>
      )}
      {children}
    </li>
  );
}

export function Callout(props: { warning?: boolean; children: ComponentChildren }): VNode {
  return (
    <div class={props.warning ? "callout warning" : "callout"}>
      {props.warning ? <TriangleAlert size={18} /> : <Info size={18} />}
      <div class="stack grow">{props.children}</div>
    </div>
  );
}
