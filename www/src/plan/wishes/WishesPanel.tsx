import { Coins, Wrench } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Budgets, type Request, type Trip, solvers } from "../../app/core";
import { Amount, Segments, Select, Switch } from "../../ui/fields";
import { Fold } from "../../ui/layout";
import { summary } from "../itinerary/ItineraryPane";
import { Pane } from "../panels/Pane";
import { adjust, chooseSolver, prefer, request, solver } from "../state/editing";
import { Chances } from "./Chances";
import { ChosenPlaces } from "./ChosenPlaces";
import { Crowds } from "./Crowds";
import { GettingAround } from "./GettingAround";
import { Limits } from "./Limits";
import { MethodChoice } from "./MethodChoice";
import { Pauses } from "./Pauses";
import { Sequences } from "./Sequences";
import { Ways } from "./Ways";
import { Weather } from "./Weather";

const ACCESS = [
  ["any", "Any way"],
  ["noStairs", "No stairs"],
  ["wheelchair", "Wheelchair"],
] as const;

function Budget({ budget = {} }: { budget?: Budgets }): VNode {
  const field = (key: keyof Budgets, label: string, unit = 1): VNode => (
    <Amount
      label={label}
      step="any"
      placeholder={key === "unknownPrice" ? "The city's usual" : "No limit"}
      value={budget[key] == null ? undefined : budget[key] / unit}
      onChange={(amount) => {
        const value = amount === undefined || unit === 1 ? amount : Math.round(amount * unit);
        return adjust({ budget: { ...budget, [key]: value } });
      }}
    />
  );
  const isSet = Object.values(budget).some((value) => value != null);
  return (
    <Fold title="Money and distance" icon={Coins} state={isSet ? "Limited" : "No limits"}>
      <div class="across">
        {field("metresPerDay", "Km on foot a day", 1000)}
        {field("metres", "Km on foot in all", 1000)}
      </div>
      <div class="across">
        {field("moneyPerDay", "Money a day")}
        {field("money", "Money in all")}
      </div>
      {field("unknownPrice", "Assumed where a price is unknown")}
      <p class="soft">Entry fees and fares count, for one adult, in the local currency.</p>
    </Fold>
  );
}

function Advanced({ wished }: { wished: Request }): VNode {
  const [wasOpened, setWasOpened] = useState(false);
  return (
    <Fold title="Advanced" icon={Wrench} onToggle={() => setWasOpened(true)}>
      <Switch
        label="Count sights passed on the way"
        hint="Walks bend to take them in"
        value={wished.coverage ?? false}
        onChange={(coverage) => request(() => ({ coverage }))}
      />
      <MethodChoice method={wished.method} wanted={wasOpened} />
      <div class="across">
        <Select
          label="Solver"
          value={solver.value ?? solvers()[0]}
          options={solvers().map((name) => [name, name])}
          onChange={chooseSolver}
        />
        <Amount
          label="Seed"
          max={2 ** 32}
          value={wished.seed ?? 0}
          onChange={(seed) => request(() => ({ seed }))}
        />
      </div>
    </Fold>
  );
}

export function WishesPanel({ trip }: { trip: Trip }): VNode {
  const wished = trip.request;
  return (
    <Pane title="Wishes" subtitle={summary(trip)}>
      <Segments
        label="Steps and slopes"
        value={trip.profile.access ?? "any"}
        options={ACCESS}
        onChange={(access) => prefer(() => ({ access }))}
      />
      <Switch
        label="Prefer indoors"
        hint="For rain, cold or heat"
        value={wished.preferIndoors ?? false}
        onChange={(preferIndoors) => request(() => ({ preferIndoors }))}
      />
      <GettingAround wished={wished} />
      <Pauses wished={wished} />
      <ChosenPlaces trip={trip} />
      <Weather wished={wished} />
      <Crowds wished={wished} />
      <Ways wished={wished} />
      <Chances wished={wished} />
      <Budget budget={wished.budget} />
      <Limits limits={wished.limits} />
      <Sequences wished={wished} />
      <Advanced wished={wished} />
    </Pane>
  );
}
