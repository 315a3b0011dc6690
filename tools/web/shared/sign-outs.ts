// Tokens that their user has signed out of, kept in the browser until the server has ended them.

import { Emitter, endToken } from "@wildkeep/sdk";

import { socketUrl } from "./address.js";

/** The game and the editor of one server share these, so either page finishes what the other began. */
export class SignOuts extends Emitter<{ change: undefined }> {
  private readonly url = socketUrl(location.href);
  /** Each token has a key of its own, so that two tabs never write over each other. */
  private readonly prefix = `wildkeep.signing-out ${this.url} `;
  private readonly tokens = new Set<string>();

  /** Takes up what earlier pages left unfinished. */
  constructor() {
    super();
    this.withStorage((storage) => {
      for (const key of Object.keys(storage).filter((one) => one.startsWith(this.prefix))) {
        this.begin(key.slice(this.prefix.length));
      }
    });
  }

  get pending(): boolean {
    return this.tokens.size > 0;
  }

  /** `end` resolves once the token has ended. */
  begin(token: string, end = () => endToken(this.url, token)): void {
    this.tokens.add(token);
    this.withStorage((storage) => storage.setItem(this.prefix + token, ""));
    this.emit("change", undefined);
    void end().then(() => {
      this.tokens.delete(token);
      this.withStorage((storage) => storage.removeItem(this.prefix + token));
      this.emit("change", undefined);
    });
  }

  private withStorage(use: (storage: Storage) => void): void {
    try {
      use(localStorage);
    } catch {
      // A browser may refuse storage. Then only this page keeps trying.
    }
  }
}
