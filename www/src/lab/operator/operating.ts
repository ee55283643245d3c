/** The operator's sheets and choices, and the groups that were last made from them. */

import { signal } from "@preact/signals";
import { proxy } from "comlink";
import type { Request } from "../../app/core";
import { type Operation, type Sizes, simulatedSheets } from "../../app/extras";
import { Cancelled, causeOf } from "../../app/notices";
import { step } from "../../cities/jobs";
import { cityCopy } from "../cities";

const SIMULATED = { tourists: 120, guides: 6, seed: 1 };

export const sheets = signal<{ tourists?: File; guides?: File }>({});
export const sizes = signal<Sizes>({ most: 25 });
export const failure = signal<string>();
export const result = signal<{ operation: Operation; cityFile: Uint8Array }>();

export function simulate(): void {
  const [tourists = "", guides = ""] = simulatedSheets(
    SIMULATED.tourists,
    SIMULATED.guides,
    SIMULATED.seed,
  );
  sheets.value = {
    tourists: new File([tourists], "simulated-tourists.csv"),
    guides: new File([guides], "simulated-guides.csv"),
  };
}

/** If a sheet is refused, the groups that were made before stay. */
export async function operate(city: string, request: Request): Promise<void> {
  const { tourists, guides } = sheets.value;
  if (!tourists) return;
  failure.value = undefined;
  try {
    const { file } = await cityCopy(city);
    const operation = await step("Planning the groups", (jobs, tell) =>
      jobs.operate(file, request, { tourists, guides }, sizes.value, proxy(tell)),
    );
    result.value = { operation, cityFile: file };
  } catch (error) {
    if (error instanceof Cancelled) return;
    const named = causeOf(error)
      .replace("The sheet of tourists", () => tourists.name)
      .replace("The sheet of guides", () => guides?.name ?? "");
    failure.value = `No groups were made. ${named}`;
  }
}
