// What the server keeps current about a player's dialogue, quests, trade and chat channels.

import type { ChatChannel, DialogueMessage, JournalMessage, News, Quest } from "./protocol.js";
import type { TradeInvitation, TradeSide } from "./protocol.js";

/** A dialogue that is open. */
export type Dialogue = DialogueMessage & { offer: number };

/** A trade that is under way. `accept` takes the `offer` of the one that the player saw. */
export interface Trade {
  offer: number;
  mine: TradeSide;
  theirs: TradeSide;
}

const FIRST_CHANNELS: readonly ChatChannel[] = [
  { name: "world", on: true },
  { name: "party", on: true },
];

/** It starts as that of a new player, since the server sends on entering only what differs from that. */
export class Dealings {
  dialogue: Dialogue | undefined;
  /** The quests that you are on, by id. */
  readonly quests = new Map<string, Quest>();
  /** The names of the quests that you have finished. */
  readonly finished = new Set<string>();
  trade: Trade | undefined;
  tradeRequests: readonly TradeInvitation[] = [];
  channels = FIRST_CHANNELS;

  apply(news: News): void {
    switch (news.type) {
      case "dialogue":
        this.dialogue = news.offer === undefined ? undefined : { ...news, offer: news.offer };
        break;
      case "journal":
        this.applyJournal(news);
        break;
      case "trade": {
        const { offer, mine, theirs } = news;
        this.trade = offer !== undefined && mine && theirs ? { offer, mine, theirs } : undefined;
        this.tradeRequests = news.requests;
        break;
      }
      case "channels":
        this.channels = news.channels;
        break;
      default:
        break;
    }
  }

  private applyJournal({ quests, whole, finished = [] }: JournalMessage): void {
    if (whole) {
      this.quests.clear();
      this.finished.clear();
    }
    finished.forEach((name) => this.finished.add(name));
    for (const quest of quests) {
      if (quest.status === "active" || quest.status === "ready") {
        this.quests.set(quest.id, quest);
      } else {
        this.quests.delete(quest.id);
      }
      if (quest.status === "done") {
        this.finished.add(quest.name);
      }
    }
  }
}
