// A trade, and the requests for one. The pack is opened with a trade, for offering things.

import type { OfferedStack, Trade as OpenTrade, TradeSide } from "@wildkeep/sdk";

import type { Game } from "../play/game.js";
import { describe, kindOf } from "../play/words.js";
import { Panel } from "./panel.js";
import { StackList, StackRow } from "./stack.js";
import { useSettled } from "./use-settled.js";

/** Time to notice that the other side's offer has changed. */
const LOOK_AGAIN_MS = 1000;

/** A name can be chosen to deceive, so the kind is shown too, also of what is in a bag. */
function smallPrint(stack: OfferedStack): string {
  const contents = (stack.contents ?? []).map((one) => describe(one) + (kindOf(one) ? ` (${kindOf(one)})` : ""));
  const holds =
    stack.capacity === undefined && contents.length === 0 ? "" : `Holds ${contents.join(", ") || "nothing"}`;
  return [kindOf(stack) && `Kind: ${kindOf(stack)}`, holds].filter((part) => part !== "").join(" · ");
}

function Side({ game, side, mine }: { game: Game; side: TradeSide; mine?: boolean }) {
  const title = mine ? "You give" : "You get";
  return (
    <div class="trade-side" role="group" aria-label={title}>
      <p class="who">
        <strong>{title}</strong>
        {side.accepted && <small>{mine ? "You have" : `${side.name} has`} accepted</small>}
      </p>
      <StackList stacks={side.items}>
        {(stack) => (
          <StackRow
            stack={stack}
            sprites={game.sprites}
            note={() => smallPrint(stack)}
            verb={mine ? "Remove" : undefined}
            whole
            onMove={() => game.send("offer", { item: stack.id, quantity: 0 })}
          />
        )}
      </StackList>
      {side.items.length === 0 && <p class="empty">{mine ? "Nothing. Offer things from your pack." : "Nothing."}</p>}
    </div>
  );
}

export function Trade({ game, trade }: { game: Game; trade: OpenTrade }) {
  const { offer, mine, theirs } = trade;
  const settled = useSettled(JSON.stringify(theirs.items), LOOK_AGAIN_MS);
  const cancel = () => game.send("cancel");
  const footer = (
    <>
      <small class="tally">
        You get {theirs.items.length}
        <br />
        You give {mine.items.length}
      </small>
      <button data-action="cancel the trade" onClick={cancel}>
        Cancel
      </button>
      <button
        class="primary"
        disabled={!settled || mine.accepted}
        data-action={`accept ${offer}`}
        onClick={() => game.send("accept", { offer })}
      >
        {mine.accepted ? "Waiting…" : "Accept"}
      </button>
    </>
  );
  return (
    <Panel id="trade" title="Trade" note={`with ${theirs.name}`} footer={footer} onClose={cancel}>
      <Side game={game} side={theirs} />
      <Side game={game} side={mine} mine />
    </Panel>
  );
}

/** A card and not a panel, so that a stranger cannot cover a phone's screen. */
export function TradeRequests({ game }: { game: Game }) {
  const { trade, tradeRequests } = game.session.dealings;
  if (trade ?? tradeRequests.length === 0) {
    return null;
  }
  return (
    <section class="plaque party list glass" aria-label="Trade requests">
      {tradeRequests.map(({ id, name }, index) => (
        <div key={id}>
          <p>{name} asks to trade.</p>
          <p class="choices">
            <button data-action={`trade ${id}`} aria-label={`Trade with ${name}`} onClick={() => game.trade(id)}>
              Trade
            </button>
            {index === tradeRequests.length - 1 && (
              <button data-action="decline trades" onClick={() => game.send("cancel")}>
                {index === 0 ? "Decline" : "Decline all"}
              </button>
            )}
          </p>
        </div>
      ))}
    </section>
  );
}
