// The shop, bank, recipes or bag that is open. The server fills these panels, but never closes them.

import { DEALING_REACH, Emitter } from "@wildkeep/sdk";
import type { BagMessage, BankMessage, Place, RecipesMessage, Session, ShopMessage } from "@wildkeep/sdk";

import { centreOf, distance } from "./reach.js";

export type Service = ShopMessage | BankMessage | RecipesMessage | BagMessage;

/** For this long after a panel is closed, a message for it is taken to be a late answer to its last deal. */
const LATE_MS = 1500;

export class Services extends Emitter<{ change: undefined }> {
  /** One at a time, so that the pack's buttons have one meaning. */
  open: Service | undefined;

  /** Where the player was when it opened, and the cell in which it was last brought up to date. */
  private openedAt: Place | undefined;
  private refreshedIn: Place | undefined;
  private closed: { type: Service["type"]; at: number } | undefined;

  constructor(private readonly session: Session) {
    super();
    for (const type of ["shop", "bank", "recipes", "bag"] as const) {
      session.on(type, (service) => this.show(service));
    }
    session.on("frame", ({ pack }) => pack && this.refresh());
    session.on("space", () => this.close());
  }

  close(): void {
    if (this.open) {
      this.closed = { type: this.open.type, at: performance.now() };
      this.open = undefined;
      this.emit("change", undefined);
    }
  }

  /** Call it when the player asks for something that may open a panel, even the one that they have just closed. */
  expect(): void {
    this.closed = undefined;
  }

  /** Closes what is out of reach. */
  advance(): void {
    const { open, here, refreshedIn } = this;
    if (!open) {
      return;
    }
    if (!here || this.session.status !== "online" || !this.isAtHand(open, here)) {
      this.close();
    } else if (open.type === "recipes" && refreshedIn && distance(refreshedIn, centreOf(here)) > 0) {
      this.refresh(); // A station may have come within reach, or gone out of it.
    }
  }

  private get here(): Place | undefined {
    const { self } = this.session;
    return self && this.session.position(self);
  }

  private isAtHand(service: Service, here: Place): boolean {
    const { session } = this;
    if (service.type === "bag") {
      return session.view.pack.some(({ id }) => id === service.id);
    }
    const npc = service.type === "recipes" ? undefined : session.view.entities.get(service.npc);
    const place = service.type === "recipes" ? this.openedAt : npc && session.position(npc);
    return place?.level === here.level && distance(place, here) <= DEALING_REACH;
  }

  private show(service: Service): void {
    const { closed, here } = this;
    if (closed?.type === service.type && performance.now() - closed.at < LATE_MS) {
      return;
    }
    if (this.open?.type !== service.type) {
      this.close();
      this.openedAt = here;
      this.refreshedIn = here && centreOf(here);
    }
    this.open = service;
    this.emit("change", undefined);
  }

  /** What a shop buys and what can be crafted depend on the pack. If the request fails, the old list stays. */
  private refresh(): void {
    const { open, here, session } = this;
    this.refreshedIn = here && centreOf(here);
    if (open?.type === "shop") {
      session.request("wares", { target: open.npc }).catch(() => undefined);
    } else if (open?.type === "recipes") {
      session.request("recipes").catch(() => undefined);
    }
  }
}
