// What the player has been told: the log's lines, and the notice that is on the screen.

import { Emitter, RequestError, type Span, type TextMessage } from "@wildkeep/sdk";

import { HIDDEN_REPLY, SECRET_SHOWN_MS } from "../../shared/passwords.js";
import { tabOf, type ChatTab } from "./chat-tabs.js";
import type { Answer } from "./reach.js";
import { spansOf } from "./typed.js";

export interface Line {
  id: number;
  kind: TextMessage["channel"] | "error" | "typed" | "output" | "gain";
  text: string;
  spans?: Span[] | undefined;
  /** The tab that shows it, besides `all`. */
  tab: ChatTab;
  byStaff?: boolean | undefined;
}

const LOG_LINES = 200;
const NOTICE_MS = 3500;

export function isDisconnection(error: unknown): boolean {
  return error instanceof RequestError && error.code === "disconnected";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export class Log extends Emitter<{ change: undefined }> {
  lines: readonly Line[] = [];
  /** The latest error or announcement, for a few seconds. */
  notice: Line | undefined;
  /** Whether the log is enlarged for a command's output. It is until the player closes it or acts again. */
  reading = false;
  tab: ChatTab = "all";
  /** The tabs with lines that came while they were not shown. */
  readonly unread = new Set<ChatTab>();

  private lastId = 0;
  private noticeUntil = 0;
  /** The lines that may hold a password. */
  private secrets: number[] = [];

  /** The lines of the chosen tab. */
  get shown(): readonly Line[] {
    return this.tab === "all" ? this.lines : this.lines.filter(({ tab }) => tab === this.tab);
  }

  chooseTab(tab: ChatTab): void {
    this.tab = tab;
    if (tab === "all") {
      this.unread.clear();
    }
    this.unread.delete(tab);
    this.emit("change", undefined);
  }

  /** For the answer to something that the player did, which belongs in the tab that they are looking at. */
  write(kind: Line["kind"], text: string, spans?: Span[]): void {
    this.add({ kind, text, spans, tab: this.tab });
  }

  writeGain(text: string): void {
    this.add({ kind: "gain", text, tab: "all" });
  }

  hear(message: TextMessage): void {
    const tab = tabOf(message);
    if (![tab, "all"].includes(this.tab) && tab !== "all") {
      this.unread.add(tab);
    }
    this.add({ kind: message.channel, text: message.text, spans: spansOf(message), tab, byStaff: message.by_staff });
  }

  /** Shows the player why something failed. */
  readonly complain = (error: unknown): void => {
    // A banner already says that the connection is down.
    if (!isDisconnection(error)) {
      this.write("error", messageOf(error));
    }
  };

  readonly writeAnswer = ({ text, spans }: Answer): void => {
    if (text.trim() !== "") {
      this.write(text.trimEnd().includes("\n") ? "output" : "game", text.trimEnd(), spans);
    }
  };

  /** Its lines wrap, unlike those of a command's table. */
  readonly writeProse = ({ text, spans = [{ text }] }: Answer): void => this.writeAnswer({ text, spans });

  writeSecret(kind: Line["kind"], text: string): void {
    this.write(kind, text);
    const id = this.lastId;
    this.secrets.push(id);
    setTimeout(() => this.hideSecrets([id]), SECRET_SHOWN_MS);
  }

  hideSecrets(ids: readonly number[] = this.secrets): void {
    this.lines = this.lines.map((line) => (ids.includes(line.id) ? { ...line, text: HIDDEN_REPLY } : line));
    this.secrets = this.secrets.filter((id) => !ids.includes(id));
    this.emit("change", undefined);
  }

  /** Shrinks the log again, and says whether it was enlarged. */
  stopReading(): boolean {
    const { reading } = this;
    if (reading) {
      this.reading = false;
      this.emit("change", undefined);
    }
    return reading;
  }

  /** Takes down a notice that has had its time. */
  advance(): void {
    if (this.notice && performance.now() > this.noticeUntil) {
      this.notice = undefined;
      this.emit("change", undefined);
    }
  }

  private add(content: Omit<Line, "id">): void {
    const line = { ...content, id: ++this.lastId };
    const { kind, text } = line;
    this.reading ||= kind === "output";
    if (kind !== "error" || this.lines.at(-1)?.text !== text) {
      this.lines = [...this.lines.slice(1 - LOG_LINES), line];
    }
    if ((kind === "error" || kind === "announcement") && !text.includes("\n")) {
      this.notice = line;
      this.noticeUntil = performance.now() + NOTICE_MS * (kind === "error" ? 1 : 2);
    }
    this.emit("change", undefined);
  }
}
