/** A game's states, coloured by how far a search has come. */

import type { Diagram, Visit } from "./requests";

const COLUMN = 74;
const LAYER = 64;
const MOST_LETTERS = 7;

interface Props {
  diagram: Diagram;
  /** Those so far; the last is under way. */
  visits: Visit[];
  /** The route that the search chose, once it has ended. */
  path: string[];
}

export function TreePicture({ diagram: { columns, states, moves }, visits, path }: Props) {
  const spot = (state: number) => {
    const { name = "", column = 0, layer = 0 } = states[state] ?? {};
    return { name, layer, x: COLUMN * column, y: 22 + LAYER * layer };
  };
  const width = COLUMN * columns;
  const height = 44 + LAYER * Math.max(...Object.values(states).map(({ layer }) => layer));

  function kindOf(name: string, order: number): string {
    if (path.includes(name)) return "current";
    if (path.length === 0 && visits.at(-1)?.state === name) return "current";
    if (visits.at(-1)?.frontier.includes(name)) return "waiting";
    return order > 0 ? "visited" : "unmet";
  }

  function edge([from, to, points]: Diagram["moves"][number]) {
    const [a, b] = [spot(from), spot(to)];
    // A move that skips a layer swerves round the states in it.
    const swerve = b.layer > a.layer + 1 ? 34 : 0;
    const [x, y] = [(a.x + b.x) / 2 + swerve, (a.y + b.y) / 2];
    const isChosen = path.includes(a.name) && path[path.indexOf(a.name) + 1] === b.name;
    return (
      <g key={`${from} ${to}`}>
        <path class={isChosen ? "edge on" : "edge"} d={`M${a.x} ${a.y}Q${x + swerve} ${y} ${b.x} ${b.y}`} />
        <text class="middle soft halo" x={x} y={y + 4}>
          {points}
        </text>
      </g>
    );
  }

  function node(state: string) {
    const { name, x, y } = spot(Number(state));
    const letters = Array.from(name);
    const label = letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : name;
    const half = Math.max(15, 5 + 4 * Math.min(letters.length, MOST_LETTERS));
    const order = 1 + visits.findIndex((visit) => visit.state === name);
    return (
      <g key={state} class={kindOf(name, order)} transform={`translate(${x} ${y})`}>
        <title>{name}</title>
        <rect x={-half} y={-15} width={2 * half} height={30} rx={15} />
        <text class="middle name" y={4.5}>
          {label}
        </text>
        {order > 0 && (
          <text class="order halo" x={half + 1} y={-10}>
            {order}
          </text>
        )}
      </g>
    );
  }

  return (
    <div class="scroll tree c0" tabIndex={0} role="group" aria-label="The game's states">
      <svg
        role="img"
        aria-label="The states, numbered in the order of visits"
        viewBox={`0 0 ${width} ${height}`}
        style={{ minWidth: `${0.7 * width}px`, maxWidth: `${1.05 * width}px` }}
      >
        {moves.map(edge)}
        {Object.keys(states).map(node)}
      </svg>
    </div>
  );
}
