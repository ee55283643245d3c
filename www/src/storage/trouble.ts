import { causeOf, notify } from "../app/notices";

const told = new Set<string>();

/** Says once why something was not kept. The page goes on from memory. */
export function reportStorageTrouble(error: unknown): void {
  const text = explain(error);
  if (!told.has(text)) notify({ text, problem: true });
  told.add(text);
}

function explain(error: unknown): string {
  const loss = "You can go on planning, but changes are not saved: download a backup to keep them.";
  switch (error instanceof Error && error.name) {
    case "QuotaExceededError":
      return `This browser's storage is full. ${loss}`;
    case "SecurityError":
      return `This browser's storage is blocked. ${loss}`;
    case "VersionError":
      return `A newer version of Flaneur wrote this browser's storage, so it is left alone. ${loss}`;
    default:
      return `This browser's storage failed. ${causeOf(error)} ${loss}`;
  }
}
