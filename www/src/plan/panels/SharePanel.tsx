import { CalendarPlus, FileText, MapIcon, Printer, Route, Sheet } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { type Format, type Trip, exportTrip, writeLink } from "../../app/core";
import { attempt, causeOf } from "../../app/notices";
import { Button } from "../../ui/buttons";
import { saveFile } from "../../ui/files";
import { Callout, Row, Section } from "../../ui/layout";
import { LinkField } from "../../ui/LinkField";
import { print } from "../print";
import { linkTo } from "../state/library";
import { Pane } from "./Pane";

const FORMATS = [
  ["calendar", CalendarPlus, "Calendar", "An event for each stop"],
  ["gpx", Route, "GPX", "For watches and hiking apps"],
  ["geoJson", MapIcon, "GeoJSON", "For mapping tools"],
  ["csv", Sheet, "CSV", "For spreadsheets"],
  ["text", FileText, "Plain text", "For notes and messages"],
] as const;

function download(trip: Trip, format: Format): void {
  const { text, extension, mediaType } = exportTrip(trip, format);
  saveFile(`${trip.name} ${trip.request.days[0]?.date}.${extension}`, mediaType, text);
}

function ShareLink({ trip }: { trip: Trip }): VNode {
  const { url, error } = useMemo(() => {
    try {
      return { url: linkTo(writeLink(trip)) };
    } catch (error) {
      return { error: causeOf(error) };
    }
  }, [trip]);
  if (!url) return <Callout warning>{error}</Callout>;
  return (
    <>
      <LinkField label="Link to this trip" title={trip.name} url={url}>
        <Button icon={Printer} onClick={print}>
          Print
        </Button>
      </LinkField>
      <p class="soft">
        The link holds the whole trip, your start included, and no server sees it. Whoever opens it
        gets a copy to edit.
      </p>
    </>
  );
}

export function SharePanel({ trip }: { trip: Trip }): VNode {
  return (
    <Pane title="Share and export">
      <ShareLink trip={trip} />
      <Section title="Download">
        <ul>
          {FORMATS.map(([format, Icon, title, detail]) => (
            <Row
              key={format}
              lead={<Icon size={20} />}
              {...{ title, detail }}
              onClick={() => attempt(() => download(trip, format))}
            />
          ))}
        </ul>
      </Section>
    </Pane>
  );
}
