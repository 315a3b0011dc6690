// Sends speech and commands, and keeps the lines that did not get through.

import { Emitter, type Session } from "@wildkeep/sdk";

import { maskedCommand } from "../../shared/passwords.js";
import { channelOf } from "./chat-tabs.js";
import { isDisconnection, messageOf, type Log } from "./log.js";
import { commandIn, isOrder, refusalOf } from "./typed.js";

export class Talk extends Emitter<{ unsent: undefined }> {
  /** For the chat box to take back, oldest first. None holds a password. */
  readonly unsent: string[] = [];
  /** Whom a line in the tab of tells goes to: the other party of the last tell. */
  correspondent: string | undefined;
  /** While a line is being written, a tell from someone else does not change whom it goes to. */
  composing = false;

  constructor(
    private readonly session: Session,
    private readonly log: Log,
    private readonly beforeOrder: () => void,
  ) {
    super();
    session.on("message", ({ channel, from, to }) => {
      if (channel === "tell" && !this.composing) {
        this.correspondent = from === session.self?.display_name ? to : from;
      }
    });
  }

  /** Says what was typed in the chosen tab, or runs it if it is a command. */
  submit(typed: string): void {
    const command = commandIn(typed) ?? this.answerIn(typed);
    if (command !== undefined) {
      this.send(command, typed, () => this.giveBack(typed));
      return;
    }
    const { reply, again } = this.speak(typed);
    reply.catch((error: unknown) => {
      this.log.complain(error);
      this.giveBack(again);
    });
  }

  /** Runs the command that a button stands for. */
  run(command: string): void {
    this.send(command, `/${command}`);
  }

  /** A number alone answers an open dialogue, unless it is meant for a channel or a tell. */
  private answerIn(typed: string): string | undefined {
    const { dialogue } = this.session.dealings;
    const isAloud = this.log.tab === "all" || this.log.tab === "near";
    const isChoice = /^\d+$/.test(typed.trim()) && dialogue?.choices[Number(typed) - 1] !== undefined;
    return isAloud && isChoice ? `choose ${Number(typed)} ${dialogue.offer}` : undefined;
  }

  /** `again` is a line that reaches the same listeners, even if another tab has been chosen by then. */
  private speak(text: string): { reply: Promise<unknown>; again: string } {
    const { session, log, correspondent: name } = this;
    const channel = channelOf(log.tab);
    if (channel !== undefined) {
      return { reply: session.request("chat", { channel, text }), again: `/chat ${channel} ${text}` };
    }
    if (log.tab !== "tells") {
      return { reply: session.request("say", { text }), again: text };
    }
    return name === undefined
      ? { reply: Promise.reject(new Error("Say whom to tell: /tell NAME TEXT.")), again: text }
      : { reply: session.request("tell", { name, text }), again: `/tell ${name} ${text}` };
  }

  private send(command: string, typed: string, onLost?: () => void): void {
    const { log } = this;
    if (isOrder(command)) {
      this.beforeOrder();
    }
    const masked = maskedCommand(typed);
    log.hideSecrets();
    log.write("typed", masked ?? typed);
    const reply = this.session.request("command", { text: command });
    if (masked) {
      reply.then(
        ({ text }) => log.writeSecret("game", text),
        (error: unknown) => log.writeSecret("error", messageOf(error)),
      );
      return;
    }
    reply.then(log.writeAnswer, (error: unknown) =>
      isDisconnection(error) ? onLost?.() : log.write("error", refusalOf(messageOf(error))),
    );
  }

  private giveBack(typed: string): void {
    this.unsent.push(typed);
    this.emit("unsent", undefined);
  }
}
