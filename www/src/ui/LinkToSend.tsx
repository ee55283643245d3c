/** A link for someone else: to scan, to copy or to send. It needs the second module started. */

import { Link, Send } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { siteAddress } from "../app/assets";
import { qrOf } from "../app/extras";
import { attempt, notify } from "../app/notices";
import { Button } from "./buttons";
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
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(url);
    notify({ text: "Link copied." });
  };
  // Closing the system's dialog is reported as a failure.
  const send = (): unknown => navigator.share({ url }).catch(() => undefined);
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
      <label class="field">
        <span>{label}</span>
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
        {children}
      </div>
    </>
  );
}
