// Staff commands and their output.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { HIDDEN_REPLY, maskedCommand, SECRET_SHOWN_MS } from "../../shared/passwords.js";
import { messageOf, word, type Api } from "../shell/api.js";
import { IconButton } from "../shell/icons.js";

interface Exchange {
  typed: string;
  output: string;
  failed: boolean;
  /** It had to do with a password, so `typed` is masked and `output` is shown only for a while. */
  secret: boolean;
}

const MOST_EXCHANGES = 100;

function withoutSecret(exchange: Exchange): Exchange {
  return exchange.secret ? { ...exchange, output: HIDDEN_REPLY } : exchange;
}

export function useCommands(api: Api) {
  const [exchanges, setExchanges] = useState<Exchange[]>([]);
  const run = async (typed: string) => {
    setExchanges((old) => old.map(withoutSecret));
    const result = await api.command(typed).then(
      (output) => ({ output, failed: false }),
      (error: unknown) => ({ output: messageOf(error), failed: true }),
    );
    const masked = maskedCommand(typed);
    const exchange = { typed: masked ?? typed, secret: masked !== undefined, ...result };
    setExchanges((old) => [...old.slice(1 - MOST_EXCHANGES), exchange]);
    if (exchange.secret) {
      const hide = () => setExchanges((old) => old.map((one) => (one === exchange ? withoutSecret(one) : one)));
      setTimeout(hide, SECRET_SHOWN_MS);
    }
  };
  return { exchanges, run, clear: () => setExchanges([]) };
}

interface ConsoleProps {
  exchanges: Exchange[];
  onRun: (typed: string) => void;
  onClear: () => void;
}

export function Console({ exchanges, onRun, onClear }: ConsoleProps) {
  const log = useRef<HTMLDivElement>(null);
  const [typed, setTyped] = useState("");
  const back = useRef(0);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [exchanges]);

  const submit = (event: Event) => {
    event.preventDefault();
    if (typed.trim() !== "") {
      onRun(typed.trim());
    }
    back.current = 0;
    setTyped("");
  };
  const recall = (event: KeyboardEvent) => {
    if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      const history = exchanges.filter(({ secret }) => !secret);
      back.current = Math.min(Math.max(back.current + (event.key === "ArrowUp" ? 1 : -1), 0), history.length);
      setTyped(history[history.length - back.current]?.typed ?? "");
    }
  };

  return (
    <form class="console" onSubmit={submit}>
      <div role="log" aria-label="Command output" ref={log}>
        {exchanges.map(({ typed: line, output, failed }, index) => (
          <pre key={index} class={failed ? "failed" : ""}>
            <b>{line}</b>
            {output}
          </pre>
        ))}
      </div>
      <p class="row">
        <input
          class="spacer"
          aria-label="Command"
          placeholder="A command, such as help, .who or .trace NAME"
          autocomplete="off"
          spellcheck={false}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={recall}
        />
        <IconButton icon="trash" label="Clear the output" disabled={exchanges.length === 0} onClick={onClear} />
      </p>
    </form>
  );
}

/** A line of a trace, in which each stack's number leads to its own story. */
function TraceLine({ line, onRun }: { line: string; onRun: (typed: string) => void }) {
  return (
    <li>
      {line.split(/((?<!\S)#\d+)/).map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          <button key={index} type="button" class="link" onClick={() => onRun(`.trace ${part}`)}>
            {part}
          </button>
        ),
      )}
    </li>
  );
}

/** Shows the latest trace, however it was asked for. */
export function Traces({ exchanges, onRun }: Omit<ConsoleProps, "onClear">) {
  const latest = exchanges.filter(({ typed }) => typed.startsWith(".trace ")).at(-1);
  const [subject, setSubject] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    onRun(`.trace ${word(subject.trim())}`);
  };
  return (
    <form class="live-list" onSubmit={submit}>
      <p class="faint">
        Where an item came from and went, or what came into and left a character's pack. You can also choose a drop or a
        player on the map.
      </p>
      <p class="row">
        <input
          class="spacer"
          aria-label="Item id or character name"
          placeholder="An item's #id, or a character's name"
          required
          value={subject}
          onInput={(event) => setSubject(event.currentTarget.value)}
        />
        <button>Trace</button>
      </p>
      <div>
        <ol class="story" aria-label="Trace">
          {latest?.output.split("\n").map((line, index) => (
            <TraceLine key={index} line={line} onRun={onRun} />
          ))}
        </ol>
      </div>
    </form>
  );
}
