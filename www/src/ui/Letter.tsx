/** The frame of a page that someone was sent a link to: one narrow column, and nothing else. */

import type { ComponentChildren, ComponentType, VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { causeOf } from "../app/notices";
import { Callout } from "./layout";
import { Logo } from "./Logo";
import "../styles/sending.css";

export function Letter(props: {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}): VNode {
  return (
    <main class={props.wide ? "letter wide stack" : "letter stack"}>
      <header>
        <Logo size={30} />
        <h1 class="grow">{props.title}</h1>
      </header>
      {props.children}
    </main>
  );
}

/** A view of what `read` makes of the address's fragment, or of why it cannot. */
export function viewOfLink<T>(
  read: (fragment: string) => T,
  Page: ComponentType<{ sent: T }>,
): ComponentType {
  return function Opened() {
    const [fragment, setFragment] = useState(location.hash);
    useEffect(() => {
      const follow = (): void => setFragment(location.hash);
      addEventListener("hashchange", follow);
      return () => removeEventListener("hashchange", follow);
    }, []);
    return useMemo(() => {
      try {
        return <Page key={fragment} sent={read(fragment)} />;
      } catch (error) {
        return (
          <Letter title="The link was not opened">
            <Callout warning>
              <p role="alert">{causeOf(error)} Ask for it to be sent again.</p>
            </Callout>
          </Letter>
        );
      }
    }, [fragment]);
  };
}
