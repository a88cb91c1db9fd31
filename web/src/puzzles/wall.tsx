/** Laying bricks with the least work. */

import { TextField, WholeField } from "../shared/controls";
import { counted, grouped } from "../shared/numbers";
import { useStored } from "../shared/storage";
import { useReply } from "../shared/work";
import { Puzzle, Way } from "./layout";
import { ask, engine, type Wall, type Walls } from "./requests";

const EXAMPLE = { row: 3, masses: "20 150 10 60 100 5 130 40 80 120" };

const MOST_ROWS = 20;
const MOST_IN_A_ROW = 10;

export function WallView() {
  const [given, setGiven] = useStored("puzzles.wall", EXAMPLE);
  const asked = useReply(engine, ask.wall(given));
  const fields = (
    <>
      <WholeField label="Bricks in a row" value={given.row} onChange={(row) => setGiven((old) => ({ ...old, row }))} />
      <TextField
        label="Masses in kilograms"
        value={given.masses}
        onChange={(masses) => setGiven((old) => ({ ...old, masses }))}
      />
    </>
  );
  const file = { name: "wall.json", json: asked.reply?.answer.json };
  return (
    <Puzzle task="Lift bricks into a wall with as little work as can be." fields={fields} asked={asked} file={file}>
      {(walls) => <Answer {...walls} />}
    </Puzzle>
  );
}

function Answer({ as_given, greedy, exact, most_bricks }: Walls) {
  const way = (name: string, how: string, wall: Wall) => (
    <Way title={`${name}: ${wall.work} J`} how={how} isBest={wall.work === (exact ?? greedy).work}>
      <Bricks rows={wall.rows} heaviest={greedy.rows[0]?.[0] ?? 0} />
    </Way>
  );
  return (
    <>
      <h2 class="headline">The least work is {greedy.work} J</h2>
      <p>
        Greedy is always best here: to swap a heavy brick with a lighter one below it saves work.
        {!exact && ` The exact search is left out, as it takes at most ${most_bricks} bricks.`}
      </p>
      <div class="ways">
        {way("As given", "In the order of the list.", as_given)}
        {way("Greedy", "The heaviest brick, each time.", greedy)}
        {exact && way("Exact", "The best of all orders.", exact)}
      </div>
    </>
  );
}

function Bricks({ rows, heaviest }: { rows: number[][]; heaviest: number }) {
  const drawn = rows.slice(0, MOST_ROWS).map((row) => row.slice(0, MOST_IN_A_ROW));
  const hidden = rows.flat().length - drawn.flat().length;
  const label = `From the bottom row up: ${drawn.map((row) => row.join(", ")).join("; ")}`;
  return (
    <>
      <div class="wall" role="img" aria-label={label} style={{ "--row": drawn[0]?.length }}>
        {drawn.map((row, height) => (
          <div key={height}>
            {row.map((mass, place) => (
              <span key={place} title={`${grouped(mass)} kg`} style={{ "--weight": mass / Math.max(heaviest, 1) }}>
                {mass}
              </span>
            ))}
          </div>
        ))}
      </div>
      {hidden > 0 && <p class="note">Not drawn: {counted(hidden, "brick")} more.</p>}
    </>
  );
}
