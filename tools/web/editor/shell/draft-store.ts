// Keeps the draft in the browser, and the same in each of its tabs. IndexedDB, since a draft may be megabytes.

import { Emitter } from "@wildkeep/sdk";

import type { Draft, Edit, PublishedFile } from "../model/draft.js";

const DATABASE = "wildkeep-editor";
const STORE = "drafts";
const PAUSE_MS = 200;

function finished<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("The browser's storage failed."));
  });
}

/** Tells one world's and one account's draft from another's. */
export function draftKey(world: string, account: string): string {
  return `${world} ${account}`;
}

/** The files that a draft was made on are kept apart from it, since they are large and seldom change. */
function filesKey(key: string): string {
  return `${key}\nfiles`;
}

export class DraftStore extends Emitter<{ change: undefined }> {
  state: "saved" | "saving" | "failed" = "saved";
  /** The other names of worlds under which this account has a draft here. */
  otherWorlds: string[] = [];
  private readonly key: string;
  private database: IDBDatabase | undefined;
  private readonly tabs: BroadcastChannel;
  private timer: number | undefined;
  private restoring = false;
  private storedFiles: unknown;

  constructor(
    private readonly draft: Draft,
    world: string,
    private readonly account: string,
  ) {
    super();
    this.key = draftKey(world, account);
    this.tabs = new BroadcastChannel(`${DATABASE} ${this.key}`);
  }

  async open(): Promise<void> {
    try {
      const request = indexedDB.open(DATABASE);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      this.database = await finished(request);
      await this.restore();
      await this.findOtherWorlds();
    } catch {
      this.become("failed");
    }
    this.tabs.onmessage = () => {
      this.storedFiles = undefined;
      void (this.state === "saved" && this.restore());
    };
    this.draft.on("edit", () => {
      if (!this.restoring) {
        this.timer ??= window.setTimeout(() => this.flush(), PAUSE_MS);
        this.become("saving");
      }
    });
  }

  /** Starts to write what is waiting. */
  flush(): void {
    if (this.timer === undefined) {
      return;
    }
    clearTimeout(this.timer);
    this.timer = undefined;
    const { edits, published } = this.draft;
    try {
      const transaction = this.transaction("readwrite");
      transaction.objectStore(STORE).put([...edits.values()], this.key);
      if (published !== this.storedFiles) {
        transaction.objectStore(STORE).put([...published.values()], filesKey(this.key));
        this.storedFiles = published;
      }
      transaction.onabort = () => {
        this.storedFiles = undefined;
        this.become("failed");
      };
      transaction.oncomplete = () => {
        this.become(edits === this.draft.edits ? "saved" : "saving");
        if (this.tabs.onmessage) {
          this.tabs.postMessage("saved");
        }
      };
      transaction.commit();
    } catch {
      this.become("failed");
    }
  }

  /** Makes the draft that is kept under another world's name this world's. */
  async takeOver(world: string): Promise<void> {
    const key = draftKey(world, this.account);
    try {
      const [edits, files] = await this.read(key);
      this.draft.adopt(edits, files);
      // In one transaction, so that the draft is never under neither name.
      const store = this.transaction("readwrite").objectStore(STORE);
      store.put(edits, this.key);
      store.put(files, filesKey(this.key));
      store.delete(filesKey(key));
      await finished(store.delete(key));
      await this.findOtherWorlds();
    } catch {
      this.become("failed");
    }
  }

  close(): void {
    this.flush();
    this.tabs.onmessage = null;
    this.tabs.close();
  }

  private transaction(mode: IDBTransactionMode): IDBTransaction {
    if (!this.database) {
      throw new Error("The browser's storage is not open.");
    }
    return this.database.transaction(STORE, mode);
  }

  private async read(key: string): Promise<[Edit[], PublishedFile[] | undefined]> {
    const store = this.transaction("readonly").objectStore(STORE);
    const [edits = [], files] = await Promise.all([
      finished(store.get(key) as IDBRequest<Edit[] | undefined>),
      finished(store.get(filesKey(key)) as IDBRequest<PublishedFile[] | undefined>),
    ]);
    return [edits, files];
  }

  private async findOtherWorlds(): Promise<void> {
    const suffix = draftKey("", this.account);
    const keys = (await finished(this.transaction("readonly").objectStore(STORE).getAllKeys())) as string[];
    const others = keys.filter((key) => key !== this.key && key.endsWith(suffix));
    const drafts = await Promise.all(others.map((key) => this.read(key)));
    this.otherWorlds = others
      .filter((_, index) => drafts[index]?.[0].length)
      .map((key) => key.slice(0, -suffix.length));
    this.emit("change", undefined);
  }

  private async restore(): Promise<void> {
    const [edits, files] = await this.read(this.key);
    if (this.state === "saved") {
      this.restoring = true;
      this.draft.adopt(edits, files);
      this.restoring = false;
    }
  }

  private become(state: DraftStore["state"]): void {
    this.state = state;
    this.emit("change", undefined);
  }
}
