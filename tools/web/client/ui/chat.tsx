// The log, and the line for speech and commands.

import type { Span } from "@wildkeep/sdk";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { maskedCommand } from "../../shared/passwords.js";
import { commandIn, type Game } from "../play/game.js";

const HISTORY_LINES = 50;

/** A description's small map says nothing that the picture does not. A map that was asked for has no title. */
function withoutSketch(spans: Span[]): Span[] {
  const styles = spans.map(({ style }) => style);
  const [first, last] = [styles.indexOf("map"), styles.lastIndexOf("map")];
  if (first < 0 || styles[0] !== "title") {
    return spans;
  }
  const [next, ...rest] = spans.slice(last + 1);
  return [...spans.slice(0, first), ...(next ? [{ ...next, text: next.text.replace(/^\n/, "") }] : []), ...rest];
}

function Styled({ span, game }: { span: Span; game: Game }) {
  const { text, style = "plain", command, color } = span;
  const look = { class: `span-${style}`, style: { color } };
  return command === undefined ? (
    <span {...look}>{text}</span>
  ) : (
    <button type="button" {...look} title={command} data-action={command} onClick={() => game.run(command)}>
      {text}
    </button>
  );
}

export function Chat({ game, line }: { game: Game; line: RefObject<HTMLInputElement> }) {
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const history = useRef({ lines: [] as string[], back: 0 });

  const scrollDown = () => {
    const last = log.current?.lastElementChild;
    if (following.current && log.current && last instanceof HTMLElement) {
      // An output that is too tall to fit is read from its top.
      log.current.scrollTo(0, game.reading ? last.offsetTop : log.current.scrollHeight);
    }
  };
  useLayoutEffect(scrollDown, [game.log]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(scrollDown);
    if (log.current) {
      observer.observe(log.current);
    }
    return () => observer.disconnect();
  }, []);

  const submit = (event: Event) => {
    event.preventDefault();
    const input = line.current;
    const typed = input?.value.trim() ?? "";
    // What was typed is kept until it can be sent.
    if (!input || game.session.status !== "online") {
      return;
    }
    if (typed !== "") {
      const isSecret = commandIn(typed) !== undefined && maskedCommand(typed) !== undefined;
      const lines = [...(isSecret ? [] : [typed]), ...history.current.lines];
      history.current = { lines: lines.slice(0, HISTORY_LINES), back: 0 };
      following.current = true;
      game.submit(typed);
    }
    input.value = "";
    input.blur();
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
    }
  };

  const scrolled = ({ currentTarget: box }: { currentTarget: HTMLDivElement }) => {
    following.current = game.reading || box.scrollHeight - box.scrollTop - box.clientHeight < 24;
  };

  return (
    <form class={`chat glass ${game.reading ? "reading" : ""}`} onSubmit={submit}>
      <div class="log" role="log" ref={log} onScroll={scrolled}>
        {game.log.map(({ id, kind, text, spans }) => {
          if (spans) {
            return (
              <p key={id} class={`prose ${kind}`}>
                {withoutSketch(spans).map((span, index) => (
                  <Styled key={index} span={span} game={game} />
                ))}
              </p>
            );
          }
          const Tag = text.includes("\n") ? "pre" : "p";
          return (
            <Tag key={id} class={kind}>
              {text}
            </Tag>
          );
        })}
      </div>
      <input
        ref={line}
        aria-label="Chat"
        placeholder="Say something, or type /help"
        autocomplete="off"
        enterkeyhint="send"
        maxLength={1000}
        onKeyDown={press}
      />
    </form>
  );
}
