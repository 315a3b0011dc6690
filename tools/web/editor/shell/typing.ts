// One visit to a text field. Its edits are one step to undo, and are taken back if the text ends up refused.

export class Typing {
  /** The one whose text is being offered at this moment. */
  static current: Typing | undefined;
  /** Set by whoever makes an edit for it. */
  takeBack: (() => void) | undefined;

  /** Gives what is wrong with the text. Then the draft is as it was, and not at "2" on the way to "2d6". */
  offer(text: string, accept: (text: string) => string | undefined): string | undefined {
    Typing.current = this;
    try {
      const problem = accept(text);
      if (problem !== undefined) {
        this.takeBack?.();
      }
      return problem;
    } finally {
      Typing.current = undefined;
    }
  }
}
