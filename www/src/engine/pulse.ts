/** A worker that is killed sends no event, but a lock that it held comes free. */

/** In a worker: runs its `setUp`, and gives the name of a lock that it holds as long as it lives. */
export async function alive(setUp: Promise<unknown>): Promise<string | undefined> {
  const lock = new Promise<string>((held, refused) => {
    const name = `flaneur-worker-${crypto.randomUUID()}`;
    navigator.locks.request(name, () => new Promise(() => held(name))).catch(refused);
  }).catch(() => undefined); // Pages served without HTTPS have no locks.
  return (await Promise.all([lock, setUp]))[0];
}

export function whenDead(lock: string | undefined, died: () => void): void {
  if (lock) void navigator.locks.request(lock, died);
}
