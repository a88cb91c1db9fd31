/** The rectangle on which squares are laid: one corner is marked, and then the opposite one. */

import type { TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Size, Tile } from "./requests";

type Cell = [x: number, y: number];

const ARROWS: Record<string, Cell> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The most pixels for a cell, and for the rectangle's height. */
const LARGEST_CELL = 56;
const TALLEST = 440;

/** The largest square that the library has room for, with a corner on `from`, and reaching at most to `to`. */
function stretched(room: number[][], from: Cell, to: Cell): Tile | undefined {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  for (let side = 1 + Math.max(Math.abs(across), Math.abs(down)); side > 0; side--) {
    // Along a row or a column, the square may lie on either side.
    const starts = (start: number, way: number) => [
      ...(way >= 0 ? [start] : []),
      ...(way <= 0 ? [start - side + 1] : []),
    ];
    const squares = starts(from[0], across).flatMap((x) => starts(from[1], down).map((y): Tile => [x, y, side]));
    const fitting = squares.find(([x, y]) => (room[y]?.[x] ?? 0) >= side);
    if (fitting) return fitting;
  }
  return undefined;
}

function covers([left, top, side]: Tile, [x, y]: Cell): boolean {
  return left <= x && x < left + side && top <= y && y < top + side;
}

interface Props {
  size: Size;
  tiles: Tile[];
  /** Absent while the last change is being checked. */
  room: number[][] | undefined;
  onChange: (tiles: Tile[]) => void;
}

export function Floor({ size: { width, height }, tiles, room, onChange }: Props) {
  const [cursor, setCursor] = useState<Cell>([0, 0]);
  const [corner, setCorner] = useState<Cell>();
  /** Where the pointer went down, if it marked the corner. */
  const pressed = useRef<Cell | undefined>(undefined);
  const draft = corner && room && stretched(room, corner, cursor);
  const within = (x: number, y: number): Cell => [
    Math.min(Math.max(Math.floor(x), 0), width - 1),
    Math.min(Math.max(Math.floor(y), 0), height - 1),
  ];

  /** Lays the square that is begun; or else takes one away, or begins one. Returns whether it began one. */
  function choose(cell: Cell): boolean {
    if (corner) {
      const tile = room && stretched(room, corner, cell);
      if (tile) onChange([...tiles, tile]);
      setCorner(undefined);
    } else if (tiles.some((tile) => covers(tile, cell))) {
      onChange(tiles.filter((tile) => !covers(tile, cell)));
    } else {
      setCorner(cell);
      return true;
    }
    return false;
  }

  function follow({ currentTarget, clientX, clientY }: TargetedPointerEvent<HTMLElement>): Cell {
    const box = currentTarget.getBoundingClientRect();
    const cell = within((width * (clientX - box.left)) / box.width, (height * (clientY - box.top)) / box.height);
    if (String(cell) !== String(cursor)) setCursor(cell);
    return cell;
  }

  function press(event: TargetedPointerEvent<HTMLElement>): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const cell = follow(event);
    pressed.current = choose(cell) ? cell : undefined;
  }

  function release(event: TargetedPointerEvent<HTMLElement>): void {
    const cell = follow(event);
    if (corner && pressed.current && String(pressed.current) !== String(cell)) choose(cell);
    pressed.current = undefined;
  }

  function type(event: TargetedKeyboardEvent<HTMLElement>): void {
    const arrow = ARROWS[event.key];
    if (arrow) setCursor(([x, y]) => within(x + arrow[0], y + arrow[1]));
    else if (event.key === "Enter" || event.key === " ") choose(cursor);
    else if (event.key === "Escape") setCorner(undefined);
    else return;
    event.preventDefault();
  }

  const under = tiles.find((tile) => covers(tile, cursor));
  const state = under ? `in a square of side ${under[2]}` : "open";
  return (
    <>
      <div
        class="floor"
        role="application"
        aria-label="The rectangle"
        aria-describedby="how-to-tile"
        aria-busy={!room}
        tabIndex={0}
        style={{ maxWidth: `${width * Math.min(LARGEST_CELL, TALLEST / height)}px` }}
        onPointerDown={press}
        onPointerMove={follow}
        onPointerUp={release}
        onKeyDown={type}
      >
        <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
          <path class="grid" d={gridLines(width, height)} />
          {tiles.map((tile) => (
            <Square key={String(tile)} tile={tile} class={`c${tile[2] % 8}`} />
          ))}
          {draft && <Square tile={draft} class="draft c0" />}
          <rect class="pointed" x={cursor[0]} y={cursor[1]} width={1} height={1} />
        </svg>
      </div>
      <p class="unseen" role="status">
        Column {cursor[0] + 1}, row {cursor[1] + 1}: {draft ? `to lay a square of side ${draft[2]}` : state}
      </p>
    </>
  );
}

function gridLines(width: number, height: number): string {
  const columns = Array.from({ length: width + 1 }, (_, x) => `M${x} 0V${height}`);
  const rows = Array.from({ length: height + 1 }, (_, y) => `M0 ${y}H${width}`);
  return [...columns, ...rows].join("");
}

function Square({ tile: [x, y, side], class: kind }: { tile: Tile; class: string }) {
  // Text is drawn large and scaled down, as browsers have a least size for it.
  const scale = Math.sqrt(side) / 40;
  return (
    <g class={kind}>
      <rect x={x} y={y} width={side} height={side} />
      <text class="middle" y={6} transform={`translate(${x + side / 2} ${y + side / 2}) scale(${scale})`}>
        {side}
      </text>
    </g>
  );
}
