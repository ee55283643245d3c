import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Found } from "../../app/core";
import { Row } from "../../ui/layout";
import { sheetHeight } from "../../ui/Sheet";
import { useAnswer } from "../../ui/useAnswer";
import { planning } from "../state/city";

interface Options {
  label: string;
  /** Hotels, stations and streets too. */
  spots?: boolean;
  /** Opens the keyboard at once. */
  first?: boolean;
  onPick: (found: Found) => unknown;
}

/** A search field, and its results once something is typed. */
export function useSearch(options: Options): { box: VNode; results: VNode | undefined } {
  const { label, spots = false, first, onPick } = options;
  const [text, setText] = useState("");
  const {
    value: found,
    error,
    fresh,
  } = useAnswer(() => (text.trim() ? planning().ask("find", text, spots) : undefined), [text]);
  useEffect(() => () => void (sheetHeight.value = "half"), []);
  const box = (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      data-first={first || undefined}
      autocomplete="off"
      value={text}
      // A phone's keyboard would cover a half-open sheet.
      onFocus={() => (sheetHeight.value = "full")}
      onInput={({ currentTarget }) => setText(currentTarget.value)}
      onKeyDown={({ key }) => key === "Enter" && fresh && found?.[0] && onPick(found[0])}
    />
  );
  const results = found?.length ? (
    <ul aria-label="Results">
      {found.map((one, rank) => (
        <Row key={rank} title={one.name} detail={one.label} onClick={() => onPick(one)} />
      ))}
    </ul>
  ) : (
    <p class="soft" role="status">
      {error ?? (found && "Nothing on this map has that name.")}
    </p>
  );
  return { box, results: text.trim() ? results : undefined };
}
