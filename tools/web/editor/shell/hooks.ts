// Hooks that several views use.

import type { Emitter } from "@wildkeep/sdk";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";

import { keep, recall } from "./kept.js";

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

/** State that outlasts its view and a reload, such as a filter. A view must be made anew for another `key`. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [state, setState] = useState(() => recall(key, { value: initial }).value);
  const change = (value: Value) => {
    keep(key, { value });
    setState(value);
  };
  return [state, change];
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
