import type { ComponentChildren, VNode } from "preact";
import { Button } from "./buttons";
import { Logo } from "./Logo";

/** What shows until there is something better, or why there will not be. */
export function Splash(props: { failure?: string; children?: ComponentChildren }): VNode {
  return (
    <main class="splash stack">
      <Logo size={64} />
      <h1>{document.title}</h1>
      {props.failure ? (
        <>
          <p role="alert">The planner could not start. {props.failure}</p>
          <Button onClick={() => location.reload()}>Try again</Button>
        </>
      ) : (
        <p class="soft">Finding you a good day…</p>
      )}
      {props.children}
    </main>
  );
}
