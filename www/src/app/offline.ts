/** The service worker: the app is cached whole, and a new version waits until it is complete. */

import { signal } from "@preact/signals";
import { registerSW } from "virtual:pwa-register";
import { carried } from "./assets";
import { keepLaterFiles } from "./later";
import { notify } from "./notices";

export const appIsCached = signal(false);

const UPDATE_CHECK_MS = 60 * 60 * 1000;

export function keepAppOffline(): void {
  if (carried) return void (appIsCached.value = true);
  // After a failure, the next start tries again.
  const keepUp = (): void => void keepLaterFiles(true).catch(() => undefined);
  keepUp();
  const update = registerSW({
    immediate: true,
    onRegisteredSW(_, registration) {
      void navigator.serviceWorker.ready.then(({ scope }) => {
        // A site in a parent folder may answer first.
        if (scope === registration?.scope) appIsCached.value = true;
      });
      // Being offline is the usual reason for a failed check.
      const check = (): unknown => registration?.update().catch(() => undefined);
      if (registration?.active) check();
      setInterval(check, UPDATE_CHECK_MS);
    },
    onOfflineReady: () => (appIsCached.value = true),
    onNeedRefresh() {
      keepUp();
      const action = { label: "Reload", run: () => update() };
      notify({ text: "A new version is ready.", lasting: true, action });
    },
  });
}
