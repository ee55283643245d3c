/** A link for someone else: to scan, to copy or to send. It needs the second module started. */

import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { siteAddress } from "../app/assets";
import { qrOf } from "../app/extras";
import { LinkField } from "./LinkField";
import "../styles/sending.css";

/** A finer code cannot be scanned from a phone's screen. */
const MOST_SQUARES = 125;

interface Props {
  label: string;
  /** With its `#`. */
  fragment: string;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function LinkToSend({ label, fragment, children }: Props): VNode {
  const url = new URL(fragment, siteAddress ?? location.href).href;
  const qr = useMemo(() => qrOf(url), [url]);
  return (
    <>
      {qr && qr.size <= MOST_SQUARES && (
        <svg
          class="qr"
          viewBox={`-4 -4 ${qr.size + 8} ${qr.size + 8}`}
          role="img"
          aria-label="QR code"
        >
          <path d={qr.path} />
        </svg>
      )}
      <LinkField {...{ label, url }}>{children}</LinkField>
    </>
  );
}
