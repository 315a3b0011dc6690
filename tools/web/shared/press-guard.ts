// Makes one press do the one thing that was shown, on every button that has a `data-action`.
//
// The attribute says what the button does and to what, such as "give 31 to 7". A person takes a moment to see that the
// screen has changed, so such a button is held for that long wherever there has just been a press or another action.
// That covers double clicks, rows that shift, and buttons that change their meaning.

/** The usual longest gap within a double click, and more than it takes to react. */
export const HOLD_MS = 500;
/** How far a hand or a finger strays between the two halves of a double click. */
const STRAY_PIXELS = 8;
const GUARDED = "button[data-action]";

interface Spot {
  box: DOMRect;
  /** What was shown there. Undefined for a press, which holds even the button that it pressed. */
  action?: string | undefined;
  pressedButton?: boolean;
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function alike(a: DOMRect, b: DOMRect): boolean {
  return (["left", "right", "top", "bottom"] as const).every((side) => Math.abs(a[side] - b[side]) < 1);
}

function around({ clientX, clientY }: MouseEvent, pixels: number): DOMRect {
  return new DOMRect(clientX - pixels, clientY - pixels, 2 * pixels, 2 * pixels);
}

function guardedAt({ target }: Event): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>(GUARDED) : null;
}

/** False for one that is scrolled out of its list, or lies under something else. */
function isExposed(button: HTMLElement, box: DOMRect): boolean {
  return button.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

class PressGuard {
  /** Where each exposed button was when last measured. */
  private shown: Spot[] = [];
  private readonly recent = new Set<Spot>();
  /** What the pointer went down on, until its click. */
  private aim: { action: string | undefined } | undefined;

  /** Call it after each change to the page. What the user scrolls away has not shifted under them. */
  survey(cause: "change" | "scroll"): void {
    const buttons = [...document.querySelectorAll<HTMLElement>(GUARDED)].map((button) => ({
      button,
      box: button.getBoundingClientRect(),
      action: button.dataset.action,
    }));
    const stays = (old: Spot) => buttons.some(({ box, action }) => action === old.action && alike(box, old.box));
    this.remember(cause === "change" ? this.shown.filter((old) => !stays(old)) : []);
    this.shown = buttons.filter(({ button, box }) => isExposed(button, box));
    const recent = [...this.recent];
    for (const { button, box, action } of buttons) {
      const held = recent.some((spot) => spot.action !== action && overlap(spot.box, box));
      button.ariaDisabled = held ? "true" : null;
    }
  }

  pointerDown(event: PointerEvent): void {
    const button = guardedAt(event);
    this.aim = { action: button?.ariaDisabled ? undefined : button?.dataset.action };
    // A button that went when it was pressed has uncovered a canvas, where a press would walk, fight or paint.
    const isEcho = [...this.recent].some(
      (spot) => spot.pressedButton && overlap(spot.box, around(event, STRAY_PIXELS)),
    );
    if (isEcho && event.target instanceof HTMLCanvasElement) {
      swallow(event);
    }
  }

  click(event: MouseEvent): void {
    const button = guardedAt(event);
    const allowed = !button || this.allows(button, event);
    this.aim = undefined;
    if (!allowed) {
      swallow(event);
      return;
    }
    if (button) {
      this.remember([{ box: button.getBoundingClientRect(), pressedButton: true }]);
    } else if (event.detail > 0) {
      this.remember([{ box: around(event, 1) }]);
    }
    this.survey("change");
  }

  /** A key that is held down presses once, though the focus may move to another button or a form's field meanwhile. */
  keyDown(event: KeyboardEvent): void {
    const { key, repeat, target } = event;
    const submits = key === "Enter" && target instanceof HTMLInputElement;
    if (repeat && (submits || ((key === "Enter" || key === " ") && target instanceof HTMLButtonElement))) {
      swallow(event);
    }
  }

  private allows(button: HTMLElement, { detail }: MouseEvent): boolean {
    if (detail === 0) {
      // Enter in a field clicks its form's button, and means that form wherever it is.
      return !button.ariaDisabled || document.activeElement instanceof HTMLInputElement;
    }
    // A screen reader clicks with no pointer going down first.
    const { aim = { action: button.dataset.action } } = this;
    return detail === 1 && !button.ariaDisabled && aim.action === button.dataset.action;
  }

  private remember(spots: Spot[]): void {
    if (spots.length === 0) {
      return;
    }
    spots.forEach((spot) => this.recent.add(spot));
    setTimeout(() => {
      spots.forEach((spot) => this.recent.delete(spot));
      this.survey("change");
    }, HOLD_MS);
  }
}

/** Guards the page for as long as it lasts. */
export function guardPresses(): void {
  const guard = new PressGuard();
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ["data-action", "class"] };
  new MutationObserver(() => guard.survey("change")).observe(document.body, changes);
  addEventListener("scroll", () => guard.survey("scroll"), true);
  addEventListener("resize", () => guard.survey("change"));
  addEventListener("pointerdown", (event) => guard.pointerDown(event), true);
  addEventListener("click", (event) => guard.click(event), true);
  addEventListener("keydown", (event) => guard.keyDown(event), true);
}
