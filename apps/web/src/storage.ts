import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from "idb";

interface Item {
  name: string;
  bytes: number;
  usedAt: number;
}

// Items stand apart from their contents, so that listing them reads little.
interface Schema extends DBSchema {
  items: { key: string; value: Item };
  contents: { key: string; value: Uint8Array };
}

type Transaction = IDBPTransaction<Schema, ["items", "contents"], "readwrite">;

/** Storage of src/core/storage.h in IndexedDB. Where the browser denies that, each call reports a failure. */
export class Store {
  readonly #durable: boolean;
  readonly #database: Promise<IDBPDatabase<Schema> | undefined>;

  constructor(name: string, { durable }: { durable: boolean }) {
    this.#durable = durable;
    this.#database = open(name).catch(() => undefined);
  }

  async read(name: string): Promise<Uint8Array | undefined> {
    let contents: Uint8Array | undefined;
    await this.#transact(async (transaction) => {
      contents = await transaction.objectStore("contents").get(name);
      if (contents) await touch(transaction, name, contents);
    });
    return contents;
  }

  write(name: string, contents: Uint8Array): Promise<boolean> {
    if (this.#durable) void navigator.storage?.persist?.();
    return this.#transact((transaction) =>
      Promise.all([transaction.objectStore("contents").put(contents, name), touch(transaction, name, contents)]),
    );
  }

  remove(name: string): Promise<boolean> {
    return this.#transact((transaction) =>
      Promise.all([transaction.objectStore("contents").delete(name), transaction.objectStore("items").delete(name)]),
    );
  }

  async list(): Promise<Item[]> {
    let items: Item[] = [];
    await this.#transact(async (transaction) => (items = await transaction.objectStore("items").getAll()));
    return items;
  }

  /** Transactions that may write run in the order in which they were made. Returns whether it was committed. */
  async #transact(work: (transaction: Transaction) => Promise<unknown>): Promise<boolean> {
    const database = await this.#database;
    if (!database) return false;
    try {
      const durability = this.#durable ? "strict" : "relaxed";
      const transaction = database.transaction(["items", "contents"], "readwrite", { durability });
      await Promise.all([work(transaction), transaction.done]);
      return true;
    } catch {
      return false;
    }
  }
}

async function open(name: string): Promise<IDBPDatabase<Schema>> {
  return openDB<Schema>(name, 1, {
    upgrade(database) {
      database.createObjectStore("items", { keyPath: "name" });
      database.createObjectStore("contents");
    },
  });
}

function touch(transaction: Transaction, name: string, contents: Uint8Array): Promise<unknown> {
  return transaction.objectStore("items").put({ name, bytes: contents.length, usedAt: Date.now() });
}
