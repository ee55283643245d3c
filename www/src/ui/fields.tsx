/** Labelled controls. Each reports a value only once it is a valid one. */

import { Ban, Star } from "lucide-preact";
import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { clock } from "./format";

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => unknown;
}

interface InputProps extends FieldProps<string> {
  type?: "text" | "date" | "time" | "number";
  placeholder?: string;
  required?: boolean;
  min?: number;
  max?: number;
  step?: number | "any";
}

/** How long a date or a time may be half typed. */
const TYPING_MS = 900;

/** What is being typed is left alone. A value that is refused gives way to the old one. */
export function Input({ label, value, onChange, type = "text", ...limits }: InputProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const state = useRef({ value, onChange, keyed: false, timer: 0 }).current;
  Object.assign(state, { value, onChange });
  const show = (): void => {
    const field = input.current;
    if (field && !state.timer && field.value !== state.value) field.value = state.value;
  };
  const submit = async (field: HTMLInputElement): Promise<void> => {
    clearTimeout(state.timer);
    Object.assign(state, { keyed: false, timer: 0 });
    if (!field.validity.valid) return void (type === "number" && field.reportValidity());
    await state.onChange(field.value);
    // By the next frame, an accepted value has come back as a property.
    requestAnimationFrame(() => state.keyed || show());
  };
  useLayoutEffect(show, [value]);
  // Preact's types take one kind of input at a time.
  const typed: object = { type };
  const isSegmented = type === "date" || type === "time";
  return (
    <label class="field">
      <span>{label}</span>
      <input
        ref={input}
        {...typed}
        maxLength={200}
        {...limits}
        {...(type === "date" && { min: "1970-01-01", max: "2199-12-31" })}
        onKeyDown={() => (state.keyed = true)}
        onChange={({ currentTarget: field }) => {
          if (!isSegmented || !state.keyed) return submit(field);
          clearTimeout(state.timer);
          state.timer = window.setTimeout(() => submit(field), TYPING_MS);
        }}
        onBlur={async ({ currentTarget: field }) => {
          if (state.timer) await submit(field);
          if (!field.validity.valid) show();
        }}
      />
    </label>
  );
}

export function TimeInput({ value, ...props }: FieldProps<string>): VNode {
  return <Input type="time" required {...props} value={clock(value)} />;
}

type AmountProps = FieldProps<number | undefined> & Omit<InputProps, keyof FieldProps<string>>;

/** A number, or nothing when left empty. */
export function Amount({ value, onChange, ...props }: AmountProps): VNode {
  const read = (text: string): unknown => onChange(text === "" ? undefined : Number(text));
  return <Input type="number" min={0} {...props} value={String(value ?? "")} onChange={read} />;
}

interface ChoiceProps<T> extends FieldProps<T> {
  options: readonly (readonly [value: T, text: string])[];
}

export function Select<T>({ label, value, options, onChange }: ChoiceProps<T>): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={String(value)}
        onChange={({ currentTarget }) => {
          const chosen = options[currentTarget.selectedIndex];
          if (chosen) onChange(chosen[0]);
        }}
      >
        {options.map(([option, text]) => (
          <option key={String(option)} value={String(option)}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Segments<T>({ label, value, options, onChange }: ChoiceProps<T>): VNode {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([option, text]) => (
          <label key={text}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Switch(props: FieldProps<boolean> & { hint?: string }): VNode {
  return (
    <label class="switch">
      <span>
        {props.label}
        {props.hint && <small>{props.hint}</small>}
      </span>
      <input
        type="checkbox"
        role="switch"
        checked={props.value}
        onChange={({ currentTarget }) => props.onChange(currentTarget.checked)}
      />
    </label>
  );
}

const STARS = ["Not at all", "1 star", "2 stars", "3 stars", "4 stars", "5 stars"];

export function Stars({ label, value, onChange }: FieldProps<number>): VNode {
  const name = useId();
  return (
    <div class="stars" role="radiogroup" aria-label={label}>
      {STARS.map((text, stars) => (
        <label key={text} class={(stars ? stars <= value : !value) ? "lit" : ""} title={text}>
          <input
            type="radio"
            name={name}
            aria-label={text}
            checked={stars === Math.round(value)}
            onChange={() => onChange(stars)}
          />
          {stars ? <Star size={21} /> : <Ban size={17} />}
        </label>
      ))}
    </div>
  );
}
