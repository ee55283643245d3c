import { signal } from "@preact/signals";
import type { ComponentType, VNode } from "preact";
import { Notices } from "../ui/Notices";
import { Splash } from "../ui/Splash";
import { startCore } from "./core";
import { causeOf } from "./notices";
import { otherViews } from "./ViewLinks";
import { type View, viewAt, views } from "./views";

const shown = signal<{ Page: ComponentType } | { failure: string }>();
const opened = new Map<View, ReturnType<View["open"]>>();
const core = startCore();

async function followFragment(): Promise<void> {
  try {
    await core;
    const view = viewAt(location.hash);
    const opening = opened.get(view) ?? view.open();
    opened.set(view, opening);
    const Page = await opening;
    if (view !== viewAt(location.hash)) return;
    otherViews.value = views.flatMap(({ name, label }) =>
      label && name !== view.name ? [{ name, label }] : [],
    );
    shown.value = { Page };
  } catch (error) {
    const isOld = error instanceof WebAssembly.CompileError;
    const advice = "It needs Safari 16.4, Chrome 111, Firefox 121 or later.";
    shown.value = { failure: isOld ? `${advice} ${causeOf(error)}` : causeOf(error) };
  }
}

addEventListener("hashchange", followFragment);
void followFragment();

export function App(): VNode {
  const now = shown.value;
  return (
    <>
      {now && "Page" in now ? <now.Page /> : <Splash failure={now?.failure} />}
      <Notices />
    </>
  );
}
