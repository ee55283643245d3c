/** The Lab's tabs. `#lab/NAME` opens one, and each is loaded when first shown. */

import type { ComponentType } from "preact";

export interface Tab {
  name: string;
  label: string;
  load: () => Promise<ComponentType>;
}

const mine: Tab = {
  name: "mine",
  label: "Mine",
  load: async () => (await import("./mine/MineTab")).MineTab,
};

const compare: Tab = {
  name: "compare",
  label: "Compare",
  load: async () => (await import("./compare/CompareTab")).CompareTab,
};

const operator: Tab = {
  name: "operator",
  label: "Operator",
  load: async () => (await import("./operator/OperatorTab")).OperatorTab,
};

const studies: Tab = {
  name: "studies",
  label: "Studies",
  load: async () => (await import("./studies/StudiesTab")).StudiesTab,
};

export const tabs: Tab[] = [mine, compare, operator, studies];

export function tabAt(fragment: string): Tab {
  return tabs.find(({ name }) => name === /^#lab\/(\w+)/.exec(fragment)?.[1]) ?? mine;
}
