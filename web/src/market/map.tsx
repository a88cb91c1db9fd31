/** The map of a world, as the library lays it out, with teddies or the stops of a tour on it. */

import type { ComponentChildren } from "preact";

import type { Film, Frame, Point, WorldMap } from "./requests";

export function spotOf(map: WorldMap, exchange: number): Point {
  return map.spots[exchange]?.at ?? map.elsewhere ?? [0, 0];
}

interface Props {
  map: WorldMap;
  label: string;
  /** The ways to set off, each from an exchange to another. */
  lit: (readonly [number, number])[];
  children?: ComponentChildren;
}

export function MapView({ map, label, lit, children }: Props) {
  const isLit = (from: number, to: number) => lit.some((way) => way[0] === from && way[1] === to);
  return (
    <svg class="map c0" role="img" aria-label={label} viewBox={`0 0 ${map.size[0]} ${map.size[1]}`}>
      <marker
        id="tip"
        viewBox="0 0 8 8"
        refX="7"
        refY="4"
        markerWidth="7"
        markerHeight="7"
        orient="auto"
        markerUnits="userSpaceOnUse"
      >
        <path d="M0 0L8 4L0 8z" />
      </marker>
      {map.roads.map(({ from, to, path }) => (
        <path
          key={`${from}-${to}`}
          class={isLit(from, to) ? "edge on" : "edge faint"}
          d={path}
          marker-end="url(#tip)"
        />
      ))}
      {Object.entries(map.spots).map(([exchange, { at, name, label }]) => (
        <g key={exchange}>
          <circle class="box" cx={at[0]} cy={at[1]} r={map.radius}>
            <title>{name}</title>
          </circle>
          {label !== null && (
            <text class="middle halo" x={at[0]} y={at[1] + 29}>
              {label}
            </text>
          )}
        </g>
      ))}
      {map.elsewhere && (
        <text class="middle soft" x={map.elsewhere[0]} y={map.elsewhere[1] + 24}>
          other exchanges
        </text>
      )}
      {children}
    </svg>
  );
}

/** Teddies at one exchange stand side by side, in rows of four. */
function standing(film: Film, frame: Frame, seat: number, exchange: number): Point {
  const here = frame.places.flatMap((place, other) => (place === exchange ? [other] : []));
  const row = Math.floor(here.indexOf(seat) / 4);
  const across = (here.indexOf(seat) % 4) - (Math.min(4, here.length - 4 * row) - 1) / 2;
  const [x, y] = spotOf(film.map, exchange);
  return [x + 15 * across, y - 15 * row];
}

/** A ring marks each teddy that was just robbed. */
export function Teddies({ film, frame }: { film: Film; frame: Frame }) {
  return (
    <>
      {film.seats.map(({ colour }, seat) => {
        const exchange = frame.places[seat] ?? null;
        if (exchange === null) return null;
        const [x, y] = standing(film, frame, seat, exchange);
        return (
          <g key={seat} class={`teddy c${colour % 8}`} style={{ transform: `translate(${x}px, ${y}px)` }}>
            {frame.thefts.some(({ victim }) => victim === seat) && <circle class="robbed" r="11.5" />}
            <circle r="8" />
            <text class="middle" y="3.5">
              {seat}
            </text>
          </g>
        );
      })}
    </>
  );
}
