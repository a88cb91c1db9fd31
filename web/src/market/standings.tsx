/** How a game stands at one of its frames. */

import { Chart } from "../shared/chart";
import { grouped } from "../shared/numbers";
import type { Film, Frame } from "./requests";

export function Standings({ film, frame }: { film: Film; frame: Frame }) {
  const place = (seat: number) => {
    if (seat === film.swiper) return "everywhere";
    const exchange = frame.places[seat] ?? null;
    return exchange === null ? "evicted" : (film.map.spots[exchange]?.name ?? "elsewhere");
  };
  return (
    <table class="standings" aria-label="The teddies">
      <thead>
        <tr>
          <th scope="col">Teddy</th>
          <th scope="col">At</th>
          <th scope="col" class="number">
            Wealth
          </th>
        </tr>
      </thead>
      <tbody>
        {film.seats.map(({ label, colour }, seat) => (
          <tr key={seat}>
            <td>
              <span class={`seat c${colour % 8}`}>{seat}</span>
              {label}
            </td>
            <td>{place(seat)}</td>
            <td class="number">{grouped(frame.wealth[seat] ?? 0)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Wealth, and the values that move, up to the frame at `position`. */
export function History({ film, position }: { film: Film; position: number }) {
  // A chart takes one point for each time, which is the last.
  const frames = film.frames.slice(0, position + 1).filter((frame, index, all) => frame.time !== all[index + 1]?.time);
  const across = {
    label: "time",
    values: frames.map(({ time }) => time),
    range: [0, film.max_time] as [number, number],
  };
  const wealth = film.seats.map(({ label, colour }, seat) => {
    return { label: `${seat} ${label}`, colour, values: frames.map((frame) => frame.wealth[seat] ?? null) };
  });
  const values = film.goods.map((label, good) => {
    return { label, colour: good, values: frames.map((frame) => frame.values[good] ?? null) };
  });
  const isSteep = film.frames.some((frame) => frame.wealth.some((has) => has > 100 * (film.frames[0]?.wealth[0] ?? 0)));
  return (
    <div class="panels">
      <div>
        <h3>Wealth in {film.currency}</h3>
        <Chart label="Each teddy's wealth over time" across={across} lines={wealth} isLogarithmic={isSteep} />
      </div>
      {values.length > 0 && (
        <div>
          <h3>Values that move</h3>
          <Chart label="The values of goods over time" across={across} lines={values} />
        </div>
      )}
    </div>
  );
}
