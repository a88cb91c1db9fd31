/** Tiling a rectangle by hand, and then by greedy and the best. */

import { useState } from "preact/hooks";

import { WholeField } from "../shared/controls";
import { JsonRow } from "../shared/download";
import { counted } from "../shared/numbers";
import { ReportView } from "../shared/report";
import { useStored } from "../shared/storage";
import { useReply, WorkStatus } from "../shared/work";
import { Floor } from "./floor";
import { ask, engine, type Gaps, type Size, slowEngine, type Tile, type Tilings } from "./requests";

const EXAMPLE: Size = { width: 13, height: 11 };

/** The work on one rectangle. It waits while the fields name another, until a square is laid there. */
interface Attempt extends Size {
  tiles: Tile[];
  isRevealed: boolean;
}

function isOfSize({ room }: Gaps, { width, height }: Size): boolean {
  return room.length === height && room[0]?.length === width;
}

function headline({ width, height }: Size, laid: number, { open }: Gaps, tilings: Tilings | undefined): string {
  if (laid === 0) return `Tile ${width} × ${height} with few squares`;
  if (open > 0) return `${counted(laid, "square")} laid, ${counted(open, "cell")} left`;
  const yours = `Yours has ${counted(laid, "square")}`;
  if (!tilings) return yours;
  const { count, proven } = tilings.best;
  if (laid > count) return `${yours}; ${count} would do`;
  return proven ? `${yours}: the fewest` : `${yours}: none better is known`;
}

export function SquaresView() {
  const [size, setSize] = useStored("puzzles.rectangle", EXAMPLE);
  const [kept, setAttempt] = useStored<Attempt | null>("puzzles.tiling", null);
  const isKept = kept?.width === size.width && kept.height === size.height;
  // Looking at another rectangle's answer does not replace the work that waits.
  const [glanced, setGlanced] = useState<Size>();
  const attempt = isKept ? kept : { ...size, tiles: [], isRevealed: glanced === size };
  const reveal = (isRevealed: boolean) => {
    if (isKept) setAttempt({ ...attempt, isRevealed });
    else setGlanced(isRevealed ? size : undefined);
  };
  const { tiles } = attempt;
  const setTiles = (next: Tile[]) => setAttempt({ ...attempt, tiles: next });

  const laid = useReply(engine, ask.lay(size, tiles));
  // The reply about another rectangle does not show that this one is small enough to draw.
  const gaps = laid.reply && isOfSize(laid.reply.answer, size) ? laid.reply.answer : undefined;
  const isComplete = laid.isCurrent && gaps?.open === 0;
  const isShown = attempt.isRevealed || isComplete || laid.status.state === "failed";
  const solved = useReply(slowEngine, isShown ? ask.squares(size) : undefined);
  const { reply } = solved;
  return (
    <div class="desk">
      <div class="given">
        <p>Cover a rectangle with as few squares as can be.</p>
        <div class="pair">
          <WholeField label="Width" value={size.width} onChange={(width) => setSize({ ...size, width })} />
          <WholeField label="Height" value={size.height} onChange={(height) => setSize({ ...size, height })} />
        </div>
        <p class="note" id="how-to-tile">
          Drag from a corner to the opposite one, or tap both. Tap a square to take it away. By keyboard, the arrows
          move, Enter marks a corner, and Escape lets it go.
        </p>
      </div>
      <div>
        {solved.status.state !== "failed" && <WorkStatus work={laid} doing="Laying" />}
        {gaps && (
          <>
            <h2 class="headline tally" aria-live="polite">
              {headline(size, tiles.length, gaps, solved.isCurrent ? reply?.answer : undefined)}
            </h2>
            <Floor
              key={`${size.width} ${size.height}`}
              size={size}
              tiles={tiles}
              room={laid.isCurrent ? gaps.room : undefined}
              onChange={setTiles}
            />
            <div class="row">
              <button disabled={tiles.length === 0} onClick={() => setTiles(tiles.slice(0, -1))}>
                Take back
              </button>
              <button disabled={tiles.length === 0} onClick={() => setTiles([])}>
                Clear
              </button>
              {!isComplete && (
                <button onClick={() => reveal(!attempt.isRevealed)}>
                  {attempt.isRevealed ? "Hide" : "Show"} greedy and the best
                </button>
              )}
            </div>
          </>
        )}
        <WorkStatus work={solved} doing="Looking for the fewest" />
        {reply?.report && (
          <div class={solved.isCurrent ? "tilings" : "tilings stale"}>
            <ReportView report={reply.report} />
            <JsonRow name="squares.json" json={reply.json} />
          </div>
        )}
      </div>
    </div>
  );
}
