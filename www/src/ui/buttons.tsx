import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";

interface ButtonProps {
  icon?: LucideIcon;
  look?: "primary" | "plain" | "chip" | "quiet";
  /** Makes it a toggle. */
  pressed?: boolean;
  /** Whether the panel that it opens is open. */
  expanded?: boolean;
  disabled?: boolean;
  /** Its accessible name, where its text is not enough. */
  label?: string;
  /** Without one, it submits its form. */
  onClick?: () => unknown;
  children: ComponentChildren;
}

export function Button({ icon: Icon, look = "plain", ...props }: ButtonProps): VNode {
  return (
    <button
      type={props.onClick ? "button" : "submit"}
      class={`button ${look}`}
      aria-pressed={props.pressed}
      aria-expanded={props.expanded}
      aria-label={props.label}
      disabled={props.disabled}
      onClick={() => props.onClick?.()}
    >
      {Icon && <Icon size={17} />}
      <span>{props.children}</span>
    </button>
  );
}

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => unknown;
}

export function IconButton({ icon: Icon, label, ...props }: IconButtonProps): VNode {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-pressed={props.pressed}
      disabled={props.disabled}
      onClick={() => props.onClick()}
    >
      <Icon size={20} />
    </button>
  );
}

/** A link that leaves the app. */
export function Outlink(props: {
  href: string;
  icon?: LucideIcon;
  look?: "primary" | "plain" | "quiet";
  label?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <a
      class={props.look && `button ${props.look}`}
      href={props.href}
      target="_blank"
      rel="noopener"
      aria-label={props.label}
    >
      {props.icon && <props.icon size={17} />}
      {props.children}
    </a>
  );
}
