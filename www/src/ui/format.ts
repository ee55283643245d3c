/** Quantities as words. */

const LOCALE = "en-GB";

export function duration(minutes: number): string {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  if (hours === 0) return `${rest} min`;
  return rest === 0 ? `${hours} h` : `${hours} h ${rest} min`;
}

export function distance(metres: number): string {
  return metres < 995 ? `${Math.round(metres / 10) * 10} m` : `${(metres / 1000).toFixed(1)} km`;
}

export function size(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** A date such as 2027-05-11 is the city's own, so the device's zone must not shift it. */
function dateFormat(options: Intl.DateTimeFormatOptions): (date: string) => string {
  const format = new Intl.DateTimeFormat(LOCALE, { ...options, timeZone: "UTC" });
  return (date) => format.format(new Date(date));
}

export const longDay = dateFormat({ weekday: "long", day: "numeric", month: "long" });
export const shortDay = dateFormat({ weekday: "short", day: "numeric", month: "short" });
export const fullDate = dateFormat({ day: "numeric", month: "short", year: "numeric" });

/** On this device's calendar, as 2027-05-11. */
export function tomorrow(): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + 1))
    .toISOString()
    .slice(0, 10);
}

/** The parts that are there, in one line. */
export function line(...parts: (string | false | 0 | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** A time as a clock shows it: plans write two the next morning as 26:00. */
export function clock(time: string): string {
  return time.replace(/^\d+/, (hours) => String(Number(hours) % 24).padStart(2, "0"));
}
