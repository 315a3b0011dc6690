// Which panels are open, which is in front, and how many of them the dock has room for.

import { Emitter } from "@wildkeep/sdk";

/** A panel that is in the dock, whether it is shown or only has a tab. */
export interface DockedPanel {
  id: string;
  title: string;
  close(): void;
}

/** The least room in which a panel is usable, in CSS pixels. */
const SMALLEST = { width: 280, height: 200 };

export class Panels extends Emitter<{ change: undefined; raised: undefined }> {
  /** In the order of their coming. */
  docked: readonly DockedPanel[] = [];
  private frontFirst: DockedPanel[] = [];
  /** The ids that the player has opened. A panel that follows the game's state, as a container does, needs none. */
  private readonly opened = new Set<string>();
  private room = { columns: 1, rows: 1 };
  /** How many have come in the present render. */
  private arrivals = 0;

  get columns(): number {
    return Math.max(1, Math.min(this.room.columns, this.docked.length));
  }

  /** Whether there are more panels than fit, so that they need tabs. */
  get crowded(): boolean {
    return this.docked.length > this.room.columns * this.room.rows;
  }

  isOpen(id: string): boolean {
    return this.opened.has(id);
  }

  isDocked(id: string): boolean {
    return this.docked.some((panel) => panel.id === id);
  }

  /** Whether it only has a tab for now. */
  isBehind(id: string): boolean {
    return this.frontFirst.findIndex((panel) => panel.id === id) >= this.room.columns * this.room.rows;
  }

  open(id: string): void {
    this.opened.add(id);
    this.raise(id);
  }

  close(id: string): void {
    this.opened.delete(id);
    this.emit("change", undefined);
  }

  /** What a panel's key does: closes it if it is shown, and else shows it. */
  toggle(id: string): void {
    const panel = this.docked.find((one) => one.id === id);
    if (!panel) {
      this.open(id);
    } else if (this.isBehind(id)) {
      this.raise(id);
    } else {
      panel.close();
    }
  }

  raise(id: string): void {
    this.frontFirst.sort((a, b) => Number(b.id === id) - Number(a.id === id));
    this.emit("raised", undefined);
    this.emit("change", undefined);
  }

  /** Says whether any was open. */
  closeFront(): boolean {
    const [front] = this.frontFirst;
    front?.close();
    return front !== undefined;
  }

  closeAll(): void {
    this.docked.forEach((panel) => panel.close());
  }

  /** Puts a panel in front, behind any that came in the same render. Gives the function that removes it. */
  dock(panel: DockedPanel): () => void {
    this.docked = [...this.docked, panel];
    this.frontFirst.splice(this.arrivals++, 0, panel);
    queueMicrotask(() => (this.arrivals = 0));
    this.emit("raised", undefined);
    this.emit("change", undefined);
    return () => {
      this.docked = this.docked.filter((other) => other !== panel);
      this.frontFirst = this.frontFirst.filter((other) => other !== panel);
      this.emit("change", undefined);
    };
  }

  resize(width: number, height: number): void {
    const columns = Math.max(1, Math.floor(width / SMALLEST.width));
    const rows = Math.max(1, Math.floor(height / SMALLEST.height));
    if (columns !== this.room.columns || rows !== this.room.rows) {
      this.room = { columns, rows };
      this.emit("change", undefined);
    }
  }
}
