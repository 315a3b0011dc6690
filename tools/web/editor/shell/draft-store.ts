// Keeps the draft in the browser, and the same in each of its tabs. IndexedDB, since a draft may be megabytes.

import { Emitter } from "@wildkeep/sdk";

import type { Draft, Edit } from "../model/draft.js";

const DATABASE = "wildkeep-editor";
const STORE = "drafts";
const PAUSE_MS = 200;

function finished<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("The browser's storage failed."));
  });
}

export class DraftStore extends Emitter<{ change: undefined }> {
  state: "saved" | "saving" | "failed" = "saved";
  private database: IDBDatabase | undefined;
  private readonly tabs: BroadcastChannel;
  private timer: number | undefined;
  private restoring = false;

  /** `key` tells one world's and one account's draft from another's. */
  constructor(
    private readonly draft: Draft,
    private readonly key: string,
  ) {
    super();
    this.tabs = new BroadcastChannel(`${DATABASE} ${key}`);
  }

  async open(): Promise<void> {
    try {
      const request = indexedDB.open(DATABASE);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      this.database = await finished(request);
      await this.restore();
    } catch {
      this.become("failed");
    }
    this.tabs.onmessage = () => void (this.state === "saved" && this.restore());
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
    const { edits } = this.draft;
    try {
      const transaction = this.transaction("readwrite");
      transaction.objectStore(STORE).put([...edits.values()], this.key);
      transaction.onabort = () => this.become("failed");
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

  private async restore(): Promise<void> {
    const request = this.transaction("readonly").objectStore(STORE).get(this.key) as IDBRequest<Edit[] | undefined>;
    const edits = (await finished(request)) ?? [];
    if (this.state === "saved") {
      this.restoring = true;
      this.draft.adopt(edits);
      this.restoring = false;
    }
  }

  private become(state: DraftStore["state"]): void {
    this.state = state;
    this.emit("change", undefined);
  }
}
