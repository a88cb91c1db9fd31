/** A policy or a loop on the map. */

import { MapView, spotOf } from "./map";
import type { Tour } from "./requests";

/** Each exchange has the number of the first stop that is made there. */
export function TourMap({ tour: { map, stops }, label }: { tour: Tour; label: string }) {
  const firsts = stops.flatMap((stop, index) => {
    return stops.findIndex(({ from }) => from === stop.from) === index ? [{ at: spotOf(map, stop.from), index }] : [];
  });
  return (
    <MapView map={map} label={label} lit={stops.map(({ from, to }) => [from, to])}>
      {firsts.map(({ at: [x, y], index }) => (
        <text key={index} class="middle bold halo" x={x} y={y + 4}>
          {index + 1}
        </text>
      ))}
    </MapView>
  );
}

export function Stops({ tour }: { tour: Tour }) {
  if (tour.stops.length === 0) return <p>The best is to make no trade.</p>;
  return (
    <ol>
      {tour.stops.map(({ at, name, terms, leads_to }, index) => (
        <li key={index}>
          <b>{at}</b>
          {name !== null && `, ${name}`}: {terms}
          <br />
          <small>Leads to {leads_to}.</small>
        </li>
      ))}
    </ol>
  );
}
