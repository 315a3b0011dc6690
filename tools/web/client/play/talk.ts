// Sends speech and commands, and keeps the lines that did not get through.

import { Emitter, type Session } from "@wildkeep/sdk";

import { maskedCommand } from "../../shared/passwords.js";
import { isDisconnection, messageOf, type Log } from "./log.js";
import { commandIn, isOrder, refusalOf } from "./typed.js";

export class Talk extends Emitter<{ unsent: undefined }> {
  /** For the chat box to take back, oldest first. None holds a password. */
  readonly unsent: string[] = [];

  constructor(
    private readonly session: Session,
    private readonly log: Log,
    private readonly beforeOrder: () => void,
  ) {
    super();
  }

  /** Says what was typed, or runs it if it is a command. */
  submit(typed: string): void {
    const command = commandIn(typed);
    if (command !== undefined) {
      this.send(command, typed, () => this.giveBack(typed));
      return;
    }
    this.session.request("say", { text: typed }).catch((error: unknown) => {
      this.log.complain(error);
      this.giveBack(typed);
    });
  }

  /** Runs the command that a button stands for. */
  run(command: string): void {
    this.send(command, `/${command}`);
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
