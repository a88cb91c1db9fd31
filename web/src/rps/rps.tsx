import "./rps.css";

import { Tabs } from "../shared/controls";
import { useStored } from "../shared/storage";
import { EvolveView } from "./evolve";
import { useGames } from "./games";
import { PlayView } from "./play";

const VIEWS = [
  ["play", "Play"],
  ["evolve", "Evolve a program"],
] as const;

export function Rps() {
  const games = useGames();
  const [view, setView] = useStored<"play" | "evolve">("rps.view", "play");
  const challenge = (program: string) => {
    games.begin({ against: { name: "best.rps", program } });
    setView("play");
  };
  return (
    <>
      <Tabs label="What to do" value={view} choices={VIEWS} onChange={setView} />
      {view === "play" ? <PlayView games={games} /> : <EvolveView games={games} onPlay={challenge} />}
    </>
  );
}
