/** The race that is running, or was run last. */

import { effect, signal } from "@preact/signals";
import { attempt } from "../../app/notices";
import { saveFile } from "../../ui/files";
import { Errand, type RaceRules, type Standings, ask } from "../engine";
import { staged } from "./problem";

export const rules = signal<RaceRules>({
  solvers: ["lns", "mcts", "aco"],
  seeds: 20,
  limit: 200,
  isTimed: false,
});
export const standings = signal<Standings & { rules: RaceRules }>();
export const isRacing = signal(false);

const errand = new Errand();

export function stopRace(): void {
  errand.stop();
  isRacing.value = false;
}

export async function startRace(): Promise<void> {
  const agreed = rules.value;
  isRacing.value = true;
  try {
    await ask("startRace", agreed);
    await errand.run(async (isWanted) => {
      const now = await ask("race");
      if (isWanted()) standings.value = { ...now, rules: agreed };
      if (isWanted() && now.finished === now.runs) stopRace();
      return true;
    });
  } catch (error) {
    stopRace();
    throw error;
  }
}

export function saveRace(): Promise<void> {
  return attempt(async () => saveFile("race.csv", "text/csv", await ask("raceCsv")));
}

effect(() => {
  void staged.value;
  stopRace();
  standings.value = undefined;
});
