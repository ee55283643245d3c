import { Bike, Bus, Car, CarTaxiFront, Route, Ship } from "lucide-preact";
import type { VNode } from "preact";
import type { Mode, Request, TravelWishes } from "../../app/core";
import { Button } from "../../ui/buttons";
import { Amount } from "../../ui/fields";
import { Fold } from "../../ui/layout";
import { request } from "../state/editing";

const MODES = [
  ["transit", Bus, "Public transport"],
  ["ferry", Ship, "Ferry"],
  ["bicycle", Bike, "Bicycle"],
  ["taxi", CarTaxiFront, "Taxi"],
  ["car", Car, "Car"],
] as const;

function toggle(mode: Mode): Promise<void> {
  return request(({ modes = [] }) => ({
    modes: modes.includes(mode) ? modes.filter((other) => other !== mode) : [...modes, mode],
  }));
}

export function GettingAround({ wished: { modes = [], travel = {} } }: { wished: Request }): VNode {
  const chosen = MODES.filter(([mode]) => modes.includes(mode));
  const has = (...any: Mode[]): boolean => any.some((mode) => modes.includes(mode));
  const field = (
    key: keyof TravelWishes,
    label: string,
    placeholder: string,
    whole = false,
  ): VNode => (
    <Amount
      label={label}
      step={whole ? 1 : "any"}
      placeholder={placeholder}
      value={travel[key] ?? undefined}
      onChange={(value) => request((old) => ({ travel: { ...old.travel, [key]: value } }))}
    />
  );
  const state = ["On foot", ...chosen.map(([, , text]) => text.toLowerCase())].join(", ");
  return (
    <Fold title="Getting around" icon={Route} state={state}>
      <div class="wrap" role="group" aria-label="Besides walking">
        {MODES.map(([mode, icon, text]) => (
          <Button
            key={mode}
            look="chip"
            icon={icon}
            pressed={has(mode)}
            onClick={() => toggle(mode)}
          >
            {text}
          </Button>
        ))}
      </div>
      <p class="soft">Each leg takes the best of these, or is walked.</p>
      <div class="across">
        {field("mostWalkMetres", "Metres on foot at a time", "No limit", true)}
        {has("transit", "taxi", "car", "bicycle") &&
          field("boardingMinutes", "Minutes a ride must save", "4", true)}
      </div>
      {has("transit", "taxi", "car") && (
        <div class="across">
          {field("faresPerDay", "Fares a day", "No limit")}
          {field("moneyPerHour", "An hour saved is worth", "15 fares")}
        </div>
      )}
      {has("transit") && field("fare", "Fare, where the timetable has none", "Assumed")}
      {has("taxi") && (
        <div class="across">
          {field("taxiBase", "Taxi's first charge", "Assumed")}
          {field("taxiPerKm", "Taxi per km", "Assumed")}
        </div>
      )}
      {has("car") && field("carPerKm", "Car per km", "Assumed")}
      {has("bicycle", "car") && (
        <p class="soft">A bicycle or car is taken to be at hand at each stop, like a shared one.</p>
      )}
    </Fold>
  );
}
