import { useLayoutEffect, useState } from "preact/hooks";
import { causeOf } from "../app/notices";

export interface Answer<T> {
  /** The last one stays until the next arrives. */
  value?: T;
  error?: string;
  /** Whether it answers the present question. */
  fresh: boolean;
}

/** Asks again whenever `inputs` change, and drops answers that come too late. */
export function useAnswer<T>(ask: () => Promise<T> | undefined, inputs: unknown[]): Answer<T> {
  const [state, setState] = useState<{ value?: T; error?: string; to?: unknown[] }>({});
  useLayoutEffect(() => {
    let wanted = true;
    Promise.resolve()
      .then(ask)
      .then(
        (value) => wanted && setState({ value, to: inputs }),
        (error: unknown) => wanted && setState({ error: causeOf(error), to: inputs }),
      );
    return () => void (wanted = false);
  }, inputs);
  return { ...state, fresh: inputs.every((input, index) => input === state.to?.[index]) };
}
