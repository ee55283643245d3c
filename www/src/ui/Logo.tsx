import type { VNode } from "preact";

/** The page's own icon, wherever that is served from. */
export function Logo({ size }: { size: number }): VNode {
  const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]");
  return <img src={icon?.href} width={size} height={size} alt="" />;
}
