// Typed events.

/** `Events` maps each event's name to what its listeners are given. */
export class Emitter<Events> {
  private readonly listeners: { [Name in keyof Events]?: Set<(value: Events[Name]) => void> } = {};

  /** Listens until the function that it returns is called. */
  on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): () => void {
    const listeners = this.listeners[name] ?? new Set();
    this.listeners[name] = listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  protected emit<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    for (const listener of [...(this.listeners[name] ?? [])]) {
      listener(value);
    }
  }
}
