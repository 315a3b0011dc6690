// The staff's HTTP API: who is signed in, and requests in their name.

import { Emitter } from "@wildkeep/sdk";

import { SignOuts } from "../../shared/sign-outs.js";
import type { Edit } from "../model/draft.js";
import { asChange } from "../model/sprite-files.js";

export interface Account {
  token: string;
  name: string;
  role: string;
}

/** A refusal. `status` is 0 when the server could not be reached, and `body` is all that it answered. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly body: unknown = undefined,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A name as one word of a command. */
export function word(name: string): string {
  return name.includes(" ") ? `"${name}"` : name;
}

const STORAGE_KEY = "wildkeep.staff";

// The token lasts as long as the tab. A browser that forbids storage asks again after each reload.
function recall(): Account | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null") as Account | null) ?? undefined;
  } catch {
    return undefined;
  }
}

function remember(account: Account | undefined): void {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(account ?? null));
  } catch {
    // See recall.
  }
}

/** `account` fires on signing in or out, with the reason if the server ended the session. */
export class Api extends Emitter<{ account: string }> {
  account = recall();
  readonly signOuts = new SignOuts();

  /** Resetting, inspecting and tracing are beyond a builder. The server decides; this only spares them a refusal. */
  get isGameMaster(): boolean {
    return this.account?.role !== "builder";
  }

  /** `route` is what follows /api/, such as "content". Rejects with an ApiError. */
  get<Answer>(route: string): Promise<Answer> {
    return this.request("GET", route);
  }

  /** A body's `changes` are edits of the draft. */
  post<Answer>(route: string, body: object = {}): Promise<Answer> {
    const { changes } = body as { changes?: Edit[] };
    return this.request("POST", route, JSON.stringify({ ...body, changes: changes?.map(asChange) }));
  }

  /** Runs a line as if typed in the game, and gives the reply. */
  async command(text: string): Promise<string> {
    return (await this.post<{ text: string }>("command", { text })).text;
  }

  async signIn(name: string, password: string): Promise<void> {
    this.become(await this.post<Account>("login", { name, password }), "");
  }

  signOut(): void {
    if (this.account) {
      this.signOuts.begin(this.account.token);
    }
    this.become(undefined, "");
  }

  private become(account: Account | undefined, reason: string): void {
    this.account = account;
    remember(account);
    this.emit("account", reason);
  }

  private async request<Answer>(method: string, route: string, body?: string): Promise<Answer> {
    const { account } = this;
    const headers = {
      ...(account && { Authorization: `Bearer ${account.token}` }),
      ...(body !== undefined && { "Content-Type": "application/json" }),
    };
    let response: Response;
    let text: string;
    try {
      response = await fetch(`api/${route}`, { method, headers, body, cache: "no-store" });
      text = await response.text();
    } catch {
      throw new ApiError(0, "unreachable", "The server cannot be reached.");
    }
    const answer = parse(text);
    if (response.ok) {
      return answer as Answer;
    }
    if (response.status === 401 && account && account === this.account) {
      this.become(undefined, "Your session has ended. Sign in again: your draft is kept.");
    }
    const error = (answer as { error?: { code?: string; message?: string } } | undefined)?.error;
    const message = error?.message ?? `The server answered ${response.status}. ${text.slice(0, 200)}`;
    throw new ApiError(response.status, error?.code ?? "unknown", message, answer);
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
