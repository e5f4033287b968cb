import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from "idb";

interface Item {
  name: string;
  bytes: number;
  usedAt: number;
}

// Items stand apart from their contents, so that listing them reads little. What is appended to one is kept in pieces,
// under its name and their offsets.
interface Schema extends DBSchema {
  items: { key: string; value: Item };
  contents: { key: string | [string, number]; value: Uint8Array };
}

type Transaction = IDBPTransaction<Schema, ["items", "contents"], "readwrite">;

/** Storage of src/core/storage.h in IndexedDB. Where the browser denies that, each call reports a failure. */
export class Store {
  readonly #durable: boolean;
  readonly #database: Promise<IDBPDatabase<Schema> | undefined>;
  #askedToPersist = false;

  constructor(name: string, { durable }: { durable: boolean }) {
    this.#durable = durable;
    this.#database = open(name).catch(() => undefined);
  }

  async read(name: string): Promise<Uint8Array | undefined> {
    let pieces: Uint8Array[] = [];
    await this.#transact(async (transaction) => {
      const contents = transaction.objectStore("contents");
      pieces = [...(await contents.getAll(name)), ...(await contents.getAll(piecesOf(name)))];
      if (pieces.length > 0) await touch(transaction, name, sizeOf(pieces));
    });
    return pieces.length > 1 ? joined(pieces) : pieces[0];
  }

  #askToLast(): void {
    if (this.#durable && !this.#askedToPersist) void navigator.storage?.persist?.();
    this.#askedToPersist = true;
  }

  write(name: string, contents: Uint8Array): Promise<boolean> {
    this.#askToLast();
    return this.#transact((transaction) =>
      Promise.all([
        transaction.objectStore("contents").delete(piecesOf(name)),
        transaction.objectStore("contents").put(contents, name),
        touch(transaction, name, contents.length),
      ]),
    );
  }

  async append(name: string, size: number, piece: Uint8Array): Promise<"whole" | "conflict" | "failed"> {
    this.#askToLast();
    let fits = false;
    const committed = await this.#transact(async (transaction) => {
      fits = ((await transaction.objectStore("items").get(name))?.bytes ?? 0) === size;
      if (!fits) return;
      await Promise.all([
        transaction.objectStore("contents").put(piece, [name, size]),
        touch(transaction, name, size + piece.length),
      ]);
    });
    if (!committed) return "failed";
    return fits ? "whole" : "conflict";
  }

  remove(name: string): Promise<boolean> {
    return this.#transact((transaction) =>
      Promise.all([
        transaction.objectStore("contents").delete(name),
        transaction.objectStore("contents").delete(piecesOf(name)),
        transaction.objectStore("items").delete(name),
      ]),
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

function touch(transaction: Transaction, name: string, bytes: number): Promise<unknown> {
  return transaction.objectStore("items").put({ name, bytes, usedAt: Date.now() });
}

function piecesOf(name: string): IDBKeyRange {
  return IDBKeyRange.bound([name, 0], [name, Infinity]);
}

function sizeOf(pieces: Uint8Array[]): number {
  return pieces.reduce((sum, piece) => sum + piece.length, 0);
}

function joined(pieces: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(sizeOf(pieces));
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}
