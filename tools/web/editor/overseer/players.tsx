// Who is in the world, wherever they are. A name that is clicked or typed takes the map there.

import type { Api } from "../shell/api.js";
import { useKept } from "../shell/hooks.js";
import type { Studio } from "../shell/studio.js";
import { usePolled, type FoundPlayer, type FoundPlayers, type LiveSpace } from "./live.js";

const POLL_MS = 2000;

function routeFor(name: string): string {
  return `overseer/players?name=${encodeURIComponent(name)}`;
}

/** Asks afresh, since a list may be seconds old, or still that of the last letter typed. */
async function locate(api: Api, name: string): Promise<FoundPlayer | undefined> {
  return (await api.get<FoundPlayers>(routeFor(name))).players[0];
}

interface PlayersProps {
  studio: Studio;
  spaces: LiveSpace[];
  onShow: (player: FoundPlayer) => void;
}

export function Players({ studio, spaces, onShow }: PlayersProps) {
  const [name, setName] = useKept(`${studio.key} filter players`, "");
  const { answer } = usePolled<FoundPlayers>(studio.api, () => routeFor(name), POLL_MS, name);
  const show = (wanted: string) =>
    void locate(studio.api, wanted).then(
      (player) => (player ? onShow(player) : studio.say(`Nobody called "${wanted}" is in the world.`, "bad")),
      studio.complain,
    );
  const more = answer ? answer.count - answer.players.length : 0;
  return (
    <div class="live-list">
      <input
        type="search"
        aria-label="Find a player"
        placeholder="Type a name, and press Enter to go there"
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && show(currentTarget.value)}
      />
      <div>
        <table aria-label="players">
          <tbody>
            {answer?.players.map((player) => (
              <tr key={player.id}>
                <td>
                  <button class="link" onClick={() => show(player.name)}>
                    {player.name}
                  </button>
                </td>
                <td class="faint">{spaces.find(({ id }) => id === player.space)?.name ?? player.space}</td>
                <td class="number faint">
                  {Math.floor(player.x)}, {Math.floor(player.y)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {answer?.count === 0 && <p class="empty">{name === "" ? "Nobody is in the world." : "No players match."}</p>}
        {more > 0 && <p class="empty">Type a name to find the other {more.toLocaleString("en")}.</p>}
      </div>
    </div>
  );
}
