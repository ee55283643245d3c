import { CalendarPlus, FileText, Link, MapIcon, Printer, Route, Send, Sheet } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { type Format, type Trip, exportTrip, writeLink } from "../../app/core";
import { attempt, causeOf, notify } from "../../app/notices";
import { Button } from "../../ui/buttons";
import { saveFile } from "../../ui/files";
import { Callout, Row, Section } from "../../ui/layout";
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
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(url);
    notify({ text: "Link copied." });
  };
  // Closing the system's dialog is reported as a failure.
  const send = (): unknown => navigator.share({ title: trip.name, url }).catch(() => undefined);
  return (
    <>
      <label class="field">
        <span>Link to this trip</span>
        <input readOnly value={url} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      <div class="wrap">
        <Button look="primary" icon={Link} onClick={() => attempt(copy, "It was not copied.")}>
          Copy link
        </Button>
        {"share" in navigator && (
          <Button icon={Send} onClick={send}>
            Send
          </Button>
        )}
        <Button icon={Printer} onClick={print}>
          Print
        </Button>
      </div>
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
