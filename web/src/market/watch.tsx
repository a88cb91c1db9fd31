/** A game to watch: one that is played now, or a log's. */

import { useEffect, useState } from "preact/hooks";

import { Select } from "../shared/controls";
import { JsonRow } from "../shared/download";
import { grouped } from "../shared/numbers";
import { MapView, Teddies } from "./map";
import type { Film, Watched } from "./requests";
import { History, Standings } from "./standings";

const SPEEDS = [
  [2, "2 turns a second"],
  [8, "8 turns a second"],
  [40, "40 turns a second"],
  [200, "200 turns a second"],
] as const;

/** The screen is drawn at most so many times a second. */
const MOST_DRAWINGS = 20;

/** The position in a film that is played and paused. It opens at the end, which is the answer. */
function usePlayer(film: Film) {
  const last = film.frames.length - 1;
  const [sought, setSought] = useState<{ film: Film; position: number; isPlaying: boolean }>();
  const [speed, setSpeed] = useState<number>(8);
  const position = sought?.film === film ? sought.position : last;
  const isPlaying = sought?.film === film && sought.isPlaying && position < last;
  useEffect(() => {
    if (!isPlaying) return;
    const step = Math.ceil(speed / MOST_DRAWINGS);
    const advance = () => setSought((old) => old && { ...old, position: Math.min(last, old.position + step) });
    const timer = setInterval(advance, (1000 * step) / speed);
    return () => clearInterval(timer);
  }, [isPlaying, speed, last]);
  return {
    position,
    last,
    isPlaying,
    speed,
    setSpeed,
    seek: (to: number) => setSought({ film, position: to, isPlaying: false }),
    toggle: () => setSought({ film, position: position === last ? 0 : position, isPlaying: !isPlaying }),
  };
}

export function Watch({ watched: { film, json } }: { watched: Watched }) {
  const player = usePlayer(film);
  const frame = film.frames[player.position];
  if (!frame) return null;
  return (
    <>
      <h2 class="headline">{film.headline}</h2>
      <div class="player">
        <button class="primary" onClick={player.toggle}>
          {player.isPlaying ? "Pause" : "Play"}
        </button>
        <input
          type="range"
          aria-label="Turn"
          aria-valuetext={frame.story}
          max={player.last}
          value={player.position}
          onInput={(event) => player.seek(event.currentTarget.valueAsNumber)}
        />
        <Select label="Speed" value={player.speed} choices={SPEEDS} onChange={player.setSpeed} />
      </div>
      <div class="panels">
        <MapView map={film.map} label="The teddies on the map" lit={frame.road ? [frame.road] : []}>
          <Teddies film={film} frame={frame} />
        </MapView>
        <div>
          <Standings film={film} frame={frame} />
          <div class="story">
            <p>{frame.story}</p>
            {frame.thefts.slice(0, 3).map(({ story }, index) => (
              <p key={index} class="theft sentence">
                {story}.
              </p>
            ))}
          </div>
        </div>
      </div>
      <History film={film} position={player.position} />
      {film.stride > 1 && <p class="note">This game is long, so one turn in {grouped(film.stride)} is shown.</p>}
      <JsonRow name="game.json" json={json} />
    </>
  );
}
