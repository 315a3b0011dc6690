// Hooks that several views use.

import type { Emitter } from "@wildkeep/sdk";
import { useLayoutEffect, useReducer, useRef } from "preact/hooks";

/** Calls the latest `listener` at each event. */
export function useEvent<Events, Name extends keyof Events>(
  source: Emitter<Events>,
  name: Name,
  listener: (value: Events[Name]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => source.on(name, (value) => latest.current(value)), [source, name]);
}

export function useRedraw(): () => void {
  const [, advance] = useReducer<number, undefined>((count) => count + 1, 0);
  return () => advance(undefined);
}

/** Renders again at each event. */
export function useChanges<Events>(source: Emitter<Events>, name: keyof Events): void {
  useEvent(source, name, useRedraw());
}

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const hear = (event: WindowEventMap[Name]) => latest.current(event);
    window.addEventListener(name, hear);
    return () => window.removeEventListener(name, hear);
  }, [name]);
}

/** Whether a key belongs to a field or a dialog, and so is no shortcut. */
export function isTyping({ target }: KeyboardEvent): boolean {
  const typing = "textarea, select, input:not([type=checkbox], [type=radio], [type=range])";
  return document.querySelector("dialog[open]") !== null || (target instanceof Element && target.matches(typing));
}
