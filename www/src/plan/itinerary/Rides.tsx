import {
  Bike,
  Bus,
  CableCar,
  Car,
  CarTaxiFront,
  Footprints,
  type LucideIcon,
  Ship,
  TrainFront,
  TramFront,
} from "lucide-preact";
import type { VNode } from "preact";
import type { Leg, Ride, Vehicle } from "../../app/core";
import { clock, count, distance, line } from "../../ui/format";

const VEHICLES: Record<Vehicle, [LucideIcon, string]> = {
  bus: [Bus, "Bus"],
  tram: [TramFront, "Tram"],
  metro: [TrainFront, "Metro"],
  train: [TrainFront, "Train"],
  ferry: [Ship, "Ferry"],
  cableCar: [CableCar, "Cable car"],
  funicular: [CableCar, "Funicular"],
  bicycle: [Bike, "Bicycle"],
  car: [Car, "Car"],
  taxi: [CarTaxiFront, "Taxi"],
};

/** Such as "by bus 12 and tram 3". Empty for a walk. */
export function byWhat({ rides = [] }: Leg): string {
  const names = rides.map((ride) => `${VEHICLES[ride.vehicle][1].toLowerCase()} ${ride.line}`);
  return names.length > 0 ? `by ${names.map((name) => name.trim()).join(" and ")}` : "";
}

function OnFoot({ metres }: { metres: number }): VNode | null {
  return metres >= 5 ? (
    <small>
      <Footprints size={13} />
      Walk {distance(metres)}
    </small>
  ) : null;
}

function Halt({ ride, time, name }: { ride: Ride; time: string; name: string }): VNode {
  const isRough = ride.estimated || ride.interpolated;
  return (
    <span class="halt">
      <span class="when">
        {isRough && <abbr title="About">~</abbr>}
        {clock(time)}
      </span>
      <span>{name || "Unnamed stop"}</span>
    </span>
  );
}

function RideCard({ ride }: { ride: Ride }): VNode {
  const [Icon, label] = VEHICLES[ride.vehicle];
  const facts = line(
    ride.stops > 0 ? count(ride.stops, "stop") : distance(ride.metres),
    ride.everyMinutes && `${ride.estimated ? "about " : ""}every ${ride.everyMinutes} min`,
    ride.fare != null && `fare ${ride.fareAssumed ? "~" : ""}${ride.fare.toFixed(2)}`,
  );
  return (
    <div
      class={ride.estimated ? "ride-card estimated" : "ride-card"}
      style={{ "--line": ride.colour || undefined }}
    >
      <span class="heading">
        <span class="line-badge">
          <Icon size={14} />
          {ride.line && <span class="spoken">{label} </span>}
          {ride.line || label}
        </span>
        <span class="grow">{ride.stops > 0 ? ride.headsign && `to ${ride.headsign}` : facts}</span>
        {ride.estimated && <em>Estimate</em>}
      </span>
      {ride.stops > 0 && (
        <>
          <Halt ride={ride} time={ride.depart} name={ride.from} />
          <Halt ride={ride} time={ride.arrive} name={ride.to} />
          <small>{facts}</small>
        </>
      )}
    </div>
  );
}

/** The walks and rides of a leg, in order. */
export function Rides({ rides }: { rides: Ride[] }): VNode {
  return (
    <>
      {rides.map((ride) => (
        <div key={ride.span[0]}>
          <OnFoot metres={ride.walkBefore} />
          <RideCard ride={ride} />
          <OnFoot metres={ride.walkAfter} />
        </div>
      ))}
    </>
  );
}
