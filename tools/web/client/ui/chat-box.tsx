// The line for speech and commands. What cannot be sent stays in it, and what was lost on the way comes back to it.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { maskedCommand } from "../../shared/passwords.js";
import { channelOf } from "../play/chat-tabs.js";
import type { Game } from "../play/game.js";
import { bytesLeft, commandIn } from "../play/typed.js";

const HISTORY_LINES = 50;
/** The room that is left is shown from this many bytes down. */
const NEARLY_FULL = 50;

interface ChatBoxProps {
  game: Game;
  line: RefObject<HTMLInputElement>;
  onSent: () => void;
}

function placeholderOf({ log, talk }: Game): string {
  const channel = channelOf(log.tab);
  if (log.tab === "tells") {
    return talk.correspondent === undefined ? "/tell NAME TEXT" : `Tell ${talk.correspondent}`;
  }
  return channel === undefined ? "Talk, or type /help" : `Talk on ${channel}`;
}

export function ChatBox({ game, line, onSent }: ChatBoxProps) {
  const { session, talk } = game;
  const history = useRef({ lines: [] as string[], back: 0 });
  const [left, setLeft] = useState(Infinity);

  const measure = () => {
    const typed = line.current?.value.trim() ?? "";
    talk.composing = typed !== "";
    setLeft(bytesLeft(typed));
  };
  const takeBack = () => {
    if (line.current?.value === "") {
      line.current.value = talk.unsent.shift() ?? "";
    }
    measure();
  };
  useLayoutEffect(() => talk.on("unsent", takeBack), [talk]);

  const submit = (event: Event) => {
    event.preventDefault();
    const input = line.current;
    const typed = input?.value.trim() ?? "";
    if (!input || (typed !== "" && (session.status !== "online" || session.stalled))) {
      return;
    }
    if (bytesLeft(typed) < 0) {
      game.log.write("error", "That is too long to send.");
      return;
    }
    if (typed !== "") {
      const isSecret = commandIn(typed) !== undefined && maskedCommand(typed) !== undefined;
      const lines = [...(isSecret ? [] : [typed]), ...history.current.lines];
      history.current = { lines: lines.slice(0, HISTORY_LINES), back: 0 };
      onSent();
      talk.submit(typed);
    }
    input.value = "";
    input.blur();
    takeBack();
  };

  const press = (event: KeyboardEvent) => {
    const input = event.currentTarget as HTMLInputElement;
    const { lines, back } = history.current;
    if (event.key === "Escape") {
      event.preventDefault();
      input.blur();
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      history.current.back = Math.min(Math.max(back + (event.key === "ArrowUp" ? 1 : -1), 0), lines.length);
      input.value = lines[history.current.back - 1] ?? "";
      measure();
    }
  };

  return (
    <form class="chat-box" onSubmit={submit}>
      <input
        ref={line}
        aria-label="Chat"
        aria-invalid={left < 0}
        placeholder={placeholderOf(game)}
        autocomplete="off"
        enterkeyhint="send"
        onInput={measure}
        onKeyDown={press}
      />
      {left <= NEARLY_FULL && (
        <small class={left < 0 ? "error" : ""}>{left < 0 ? `${-left} over` : `${left} left`}</small>
      )}
    </form>
  );
}
