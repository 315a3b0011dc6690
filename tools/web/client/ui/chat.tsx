// The log, and the line for speech and commands.

import type { Span } from "@wildkeep/sdk";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { labelOf } from "../play/chat-tabs.js";
import type { Game } from "../play/game.js";
import { ChatBox } from "./chat-box.js";
import { ChatTabs } from "./chat-tabs.js";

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
    <button type="button" {...look} title={command} data-action={command} onClick={() => game.talk.run(command)}>
      {text}
    </button>
  );
}

export function Chat({ game, line }: { game: Game; line: RefObject<HTMLInputElement> }) {
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const { lines, shown, tab, unread, reading } = game.log;
  /** A phone has no room for the tabs until they are asked for. */
  const [unfolded, setUnfolded] = useState(false);

  const scrollDown = () => {
    const last = log.current?.lastElementChild;
    if (following.current && log.current && last instanceof HTMLElement) {
      // An output that is too tall to fit is read from its top.
      log.current.scrollTo(0, game.log.reading ? last.offsetTop : log.current.scrollHeight);
    }
  };
  useLayoutEffect(scrollDown, [lines, tab]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(scrollDown);
    if (log.current) {
      observer.observe(log.current);
    }
    return () => observer.disconnect();
  }, []);

  const scrolled = ({ currentTarget: box }: { currentTarget: HTMLDivElement }) => {
    following.current = reading || box.scrollHeight - box.scrollTop - box.clientHeight < 24;
  };

  return (
    <div class={`chat glass ${reading ? "reading" : ""} ${unfolded ? "unfolded" : ""}`}>
      {reading && (
        <button class="close" aria-label="Close the text" onClick={() => game.log.stopReading()}>
          ×
        </button>
      )}
      <div class="log" role="log" ref={log} onScroll={scrolled}>
        {shown.map(({ id, kind, text, spans, byStaff }) => {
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
              {byStaff && <b class="badge">Staff</b>}
              {text}
            </Tag>
          );
        })}
      </div>
      <ChatTabs game={game} onChoose={() => (following.current = true)} />
      <div class="chat-line">
        <button
          class={`unfold ${unread.size > 0 ? "unread" : ""}`}
          aria-label="Channels"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          {labelOf(tab)}
        </button>
        <ChatBox game={game} line={line} onSent={() => (following.current = true)} />
      </div>
    </div>
  );
}
