/** Controls that these panels share. */

import { FileUp } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/buttons";
import { FilesField } from "../ui/FilesField";
import { Callout } from "../ui/layout";
import { failed, isWorking } from "./jobs";

const SHOWN_AT_FIRST = 40;

/** The last task's failure, for as long as its panel is open. */
export function Failure(): VNode | null {
  useEffect(() => () => void (failed.value = undefined), []);
  if (!failed.value) return null;
  return (
    <Callout warning>
      <p role="alert" ref={(alert) => alert?.scrollIntoView({ block: "nearest" })}>
        {failed.value.text}
      </p>
      <div class="wrap">
        <Button onClick={failed.value.retry}>Try again</Button>
      </div>
    </Callout>
  );
}

interface FileProps {
  label: string;
  onFile?: (file: File) => unknown;
  /** Lets several be chosen. */
  onFiles?: (files: File[]) => unknown;
}

export function FileField({ label, onFile, onFiles }: FileProps): VNode {
  const take = onFiles ?? (([file]: File[]): unknown => file && onFile?.(file));
  return <FilesField label={label} single={!onFiles} disabled={isWorking.value} onFiles={take} />;
}

export function DropZone(props: FileProps & { hint: string }): VNode {
  return (
    <div class="drop picker">
      <FileUp size={24} />
      <span class="grow">
        <span class="name">Choose a file, or drop it here</span>
        <small>{props.hint}</small>
      </span>
      <FileField {...props} />
    </div>
  );
}

/** A list that may be very long. */
export function Paged<T>(props: {
  label: string;
  items: T[];
  row: (item: T) => ComponentChildren;
}): VNode {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const left = props.items.length - shown;
  return (
    <>
      <ul aria-label={props.label}>{props.items.slice(0, shown).map(props.row)}</ul>
      {left > 0 && (
        <Button look="quiet" onClick={() => setShown(shown * 4)}>
          Show more ({left} left)
        </Button>
      )}
    </>
  );
}
