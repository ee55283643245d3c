import type { VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";

interface SliderProps {
  label: string;
  value: number;
  least: number;
  most: number;
  /** The value in words, where the number alone does not say it. */
  shown?: string;
  hint?: string;
  onChange: (value: number) => unknown;
}

/** Follows the hand at once, while the value that it reports is still being worked on. */
export function Slider({ label, value, least, most, shown, hint, onChange }: SliderProps): VNode {
  const [id, [held, hold]] = [useId(), useState<number>()];
  useEffect(() => void (held === value && hold(undefined)), [held, value]);
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <b>{shown ?? held ?? value}</b>
      <input
        id={id}
        type="range"
        min={least}
        max={most}
        value={held ?? value}
        aria-valuetext={shown}
        aria-describedby={hint && `${id}-hint`}
        onInput={({ currentTarget: { valueAsNumber } }) => {
          hold(valueAsNumber);
          onChange(valueAsNumber);
        }}
        onBlur={() => hold(undefined)}
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
