/** IndexedDB, for what outgrows local storage. */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { prefix } from "./prefix";
import { reportStorageTrouble } from "./trouble";

interface Schema extends DBSchema {
  /** What is known about each kept city, by its id. */
  cities: { key: string; value: unknown };
  /** Each kept city's file, apart so that listing cities reads none. */
  cityFiles: { key: string; value: Uint8Array };
  /** The lists that a kept city is corrected by, with its file as it was before them. */
  corrections: { key: string; value: unknown };
  trips: { key: string; value: unknown };
  /** The site's catalogue, as last fetched. */
  site: { key: "catalogue"; value: unknown };
}

export type Database = IDBPDatabase<Schema>;

let connection: Promise<Database> | undefined;

function connect(): Promise<Database> {
  return (connection ??= openDB<Schema>(prefix, 1, {
    upgrade(database) {
      for (const store of ["cities", "cityFiles", "corrections", "trips", "site"] as const) {
        database.createObjectStore(store);
      }
    },
    // A newer version in another tab is waiting to upgrade.
    blocking() {
      void connection?.then((database) => database.close());
      connection = undefined;
    },
    terminated: () => (connection = undefined),
  }));
}

/** Gives `undefined`, and tells the user, if storage fails. */
export async function stored<T>(use: (database: Database) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(await connect());
  } catch (error) {
    reportStorageTrouble(error);
    return undefined;
  }
}
