import "./puzzles.css";

import { Tabs } from "../shared/controls";
import { useStored } from "../shared/storage";
import { CoinsView } from "./coins";
import { GiftView } from "./gift";
import { SearchView } from "./search";
import { SquaresView } from "./squares";
import { WallView } from "./wall";

const VIEWS = {
  search: { title: "Search", View: SearchView },
  squares: { title: "Squares", View: SquaresView },
  coins: { title: "Coins", View: CoinsView },
  wall: { title: "Wall", View: WallView },
  gift: { title: "Gift", View: GiftView },
};

type ViewName = keyof typeof VIEWS;

export function Puzzles() {
  const [view, setView] = useStored<ViewName>("puzzles.view", "search");
  const { View } = VIEWS[view];
  const choices = Object.entries(VIEWS).map(([name, { title }]) => [name as ViewName, title] as const);
  return (
    <>
      <Tabs label="Puzzle" value={view} choices={choices} onChange={setView} />
      <View />
    </>
  );
}
