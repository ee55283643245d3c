import {
  Accessibility,
  Clock,
  Coins,
  ExternalLink,
  Hourglass,
  Signpost,
  Utensils,
} from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { PlaceCard, Sight, Stop, Trip } from "../../app/core";
import { Outlink } from "../../ui/buttons";
import { clock, duration, line, shortDay } from "../../ui/format";
import { Callout, Row, Section } from "../../ui/layout";
import { useAnswer } from "../../ui/useAnswer";
import { Glyph } from "../Glyph";
import { Notes, Remedies } from "../itinerary/Alerts";
import { planning } from "../state/city";
import { showPlace } from "../state/panels";
import { day as shownDay, locate } from "../state/trip";
import { DayChart } from "./DayChart";
import { useMarks } from "./hooks";
import { Pane } from "./Pane";
import { PlaceActions, StopActions } from "./PlaceActions";
import { PlaceWishes } from "./PlaceWishes";
import { Reputation } from "./Reputation";

function Facts({ card }: { card: PlaceCard }): VNode {
  const facts = [
    [Hourglass, `Usually ${duration(card.minutes)}`],
    [Signpost, card.localName],
    [Coins, card.price],
    [Utensils, card.cuisine],
    [Accessibility, card.wheelchair],
  ] as const;
  return (
    <ul class="facts">
      <Row
        lead={<Clock size={18} />}
        title={`${card.hours} on ${shortDay(card.date)}`}
        detail={[card.doubt, card.rule].map((text) => text && <small key={text}>{text}</small>)}
      />
      {facts.map(
        ([Icon, text]) => text && <Row key={text} lead={<Icon size={18} />} title={text} />,
      )}
    </ul>
  );
}

function WhyNot({ trip, id }: { trip: Trip; id: string }): VNode {
  const { value, error, fresh } = useAnswer(() => planning().ask("whyNot", trip, id), [trip]);
  useLayoutEffect(() => void (value && performance.mark("reason-shown")), [value]);
  return (
    <Callout>
      <p>
        <strong>Not in your trip.</strong> {fresh ? (value?.cause ?? error) : "Finding out why…"}
      </p>

      {fresh && Boolean(value?.remedies.length) && <p>Any one of these brings it in:</p>}
      {fresh && value && <Remedies remedies={value.remedies} />}
    </Callout>
  );
}

/** The card itself tells of hours. */
function Why({ stop }: { stop: Stop }): VNode {
  const notes = stop.notes.filter(
    ({ kind }) => kind !== "hoursNotConfirmed" && kind !== "oldHours",
  );
  return (
    <>
      <p>{stop.why}</p>
      <Notes notes={notes} />
    </>
  );
}

function Neighbours({ title, places }: { title: string; places?: Sight[] }): VNode | null {
  if (!places?.length) return null;
  return (
    <Section title={title}>
      <ul>
        {places.map(({ id, name }) => (
          <Row key={id} title={name} onClick={() => showPlace(id)} />
        ))}
      </ul>
    </Section>
  );
}

export function PlacePanel(props: { trip: Trip; id: string; stop?: string }): VNode {
  const { trip, id } = props;
  const found =
    locate(trip, ({ key }) => key === props.stop) ?? locate(trip, (stop) => stop.id === id);
  const [stop, day] = [found?.stop, found?.day ?? shownDay.value];
  const { value: card, error } = useAnswer(
    () => planning().ask("card", trip, id, day),
    [trip, day],
  );
  const place = stop ?? card;
  useMarks({ selected: place && { id, name: place.name, lat: place.lat, lon: place.lon } });
  const visit = stop && `${clock(stop.begin)}–${clock(stop.leave)}`;
  return (
    <Pane
      title={place?.name ?? "Place"}
      subtitle={line(card?.kind, visit)}
      lead={<Glyph category={place?.category} />}
    >
      {stop && <Why stop={stop} />}
      {found ? (
        <StopActions trip={trip} {...found} />
      ) : (
        card && <PlaceActions trip={trip} id={id} />
      )}
      {!stop && card && <WhyNot trip={trip} id={id} />}
      {error && <Callout warning>{error}</Callout>}
      {card?.description && <p>{card.description}</p>}
      {card && <Facts card={card} />}
      {card && <Reputation trip={trip} card={card} />}
      {card?.curves.map((curve) => (
        <DayChart key={curve.title} curve={curve} visit={stop?.arrive} />
      ))}
      {card && <PlaceWishes trip={trip} card={card} found={found} />}
      <Neighbours title="Also here" places={card?.alsoHere} />
      <Neighbours title="On the way here" places={stop?.leg.passes} />
      <div class="wrap">
        {card?.links.map(([title, address]) => (
          <Outlink key={title} href={address} look="quiet" icon={ExternalLink}>
            {title}
          </Outlink>
        ))}
      </div>
    </Pane>
  );
}
