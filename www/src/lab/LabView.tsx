/** The Lab: visit data is mined, methods are compared on it, and groups and studies are run. */

import { signal } from "@preact/signals";
import type { ComponentType, VNode } from "preact";
import { loadCatalogue } from "../app/catalogue";
import { startExtras } from "../app/extras";
import { ViewLinks } from "../app/ViewLinks";
import { Progress } from "../plan/Progress";
import { Callout } from "../ui/layout";
import { useAnswer } from "../ui/useAnswer";
import "../styles/cities.css";
import "./lab.css";
import { type Tab, tabAt, tabs } from "./tabs";

const shown = signal(tabAt(location.hash));

function TabBody({ tab }: { tab: Tab }): VNode {
  const { value, error } = useAnswer(async () => ({ Body: await tab.load() }), []);
  if (value) return <value.Body />;
  if (!error) return <progress aria-label="Loading" />;
  return (
    <Callout warning>
      <p role="alert">This needs a connection the first time. {error}</p>
    </Callout>
  );
}

function Lab(): VNode {
  return (
    <main class="lab">
      <header>
        <h1>Lab</h1>
        <nav class="tabs" aria-label="Lab">
          {tabs.map(({ name, label }) => (
            <a key={name} href={`#lab/${name}`} aria-current={name === shown.value.name && "page"}>
              {label}
            </a>
          ))}
        </nav>
        <ViewLinks />
      </header>
      <Progress />
      <TabBody key={shown.value.name} tab={shown.value} />
    </main>
  );
}

export async function openLab(): Promise<ComponentType> {
  addEventListener("hashchange", () => (shown.value = tabAt(location.hash)));
  // Without the catalogue, there are only no cities to choose.
  await Promise.all([startExtras(), loadCatalogue().catch(() => undefined)]);
  return Lab;
}
