/** A game in which the user has a seat. */

import { useEffect, useRef, useState } from "preact/hooks";

import { JsonRow } from "../shared/download";
import { counted, grouped } from "../shared/numbers";
import { MapView, Teddies } from "./map";
import type { Move, Offer, Seated, Turn } from "./requests";
import { History, Standings } from "./standings";

interface Props {
  seated: Seated;
  /** Absent while the last move is being played. */
  onMove: ((move: Move) => void) | undefined;
}

export function Seat({ seated: { film, json, turn, news, untold }, onMove }: Props) {
  const position = film.frames.length - 1;
  const frame = film.frames[position];
  const here = frame?.places[0] ?? 0;
  const heading = useHeadingFocus(turn?.time);
  if (!frame) return null;
  return (
    <>
      <h2 class="headline" ref={heading} tabIndex={-1} aria-live="polite">
        {turn ? `Time ${grouped(turn.time)} of ${grouped(film.max_time)}: your turn at ${turn.at}` : film.headline}
      </h2>
      {turn && (
        <Offers
          key={JSON.stringify([turn.time, turn.offers])}
          turn={turn}
          left={film.max_time - turn.time}
          onMove={onMove}
        />
      )}
      <div class="panels">
        <MapView map={film.map} label="The teddies on the map" lit={turn?.offers.map(({ to }) => [here, to]) ?? []}>
          <Teddies film={film} frame={frame} />
        </MapView>
        <div>
          <Standings film={film} frame={frame} />
          {turn && <Wallet turn={turn} />}
        </div>
      </div>
      {news.length > 0 && (
        <>
          <h3>Since your last move</h3>
          <ol class="news" tabIndex={0} aria-label="Events, the latest first">
            {news.toReversed().map(([time, story], index) => (
              <li key={index}>
                <span class="number">{time}</span> <span class="sentence">{story}.</span>
              </li>
            ))}
            {untold > 0 && <li>And {counted(untold, "earlier event")}.</li>}
          </ol>
        </>
      )}
      <History film={film} position={position} />
      {!turn && <JsonRow name="game.json" json={json} />}
    </>
  );
}

/** A move takes its own button away, so the keyboard goes on from the heading of the next turn. */
function useHeadingFocus(time: number | undefined) {
  const heading = useRef<HTMLHeadingElement>(null);
  const first = useRef(time);
  useEffect(() => {
    if (time !== first.current && document.activeElement === document.body) heading.current?.focus();
  }, [time]);
  return heading;
}

function Offers({ turn, left, onMove }: { turn: Turn; left: number; onMove: Props["onMove"] }) {
  return (
    <>
      <ul class="offers">
        {turn.offers.map((offer, trade) => (
          <Order key={trade} offer={offer} onOrder={(times) => onMove?.({ trade, times })} />
        ))}
      </ul>
      <div class="row">
        <button onClick={() => onMove?.({ pass: 1 })}>Pass</button>
        <button onClick={() => onMove?.({ pass: 10 })}>Pass for 10</button>
        <button onClick={() => onMove?.({ pass: left })}>Pass to the end</button>
      </div>
    </>
  );
}

function Order({ offer, onOrder }: { offer: Offer; onOrder: (times: number) => void }) {
  const [times, setTimes] = useState(String(offer.payable === null ? 1 : Math.max(offer.most, 1)));
  const title = offer.name ?? offer.terms;
  return (
    <li>
      <p>
        {offer.name !== null && <b>{offer.name}: </b>}
        {offer.terms}
        <small>
          Leads to {offer.leads_to}.{offer.payable !== null && ` You can pay for ${grouped(offer.payable)}.`}
          {offer.payable !== null &&
            offer.most < offer.payable &&
            ` More than ${grouped(offer.most)} would be refused.`}
        </small>
      </p>
      {offer.payable !== 0 && (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            onOrder(Number(times));
          }}
        >
          <input
            type="number"
            required
            min={1}
            max={offer.payable ?? Number.MAX_SAFE_INTEGER}
            aria-label={`Times to make ${title}`}
            value={times}
            onInput={(event) => setTimes(event.currentTarget.value)}
          />
          <button class="primary" aria-label={`Trade: ${title}`}>
            Trade
          </button>
        </form>
      )}
    </li>
  );
}

function Wallet({ turn }: { turn: Turn }) {
  const isScarce = turn.goods.some(({ left }) => left !== null);
  const figures = ["You hold", "Value", ...(isScarce ? ["Left"] : [])];
  return (
    <table aria-label="Your wallet">
      <thead>
        <tr>
          <th scope="col">Good</th>
          {figures.map((heading) => (
            <th key={heading} scope="col" class="number">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {turn.goods.map(({ name, held, value, left }) => (
          <tr key={name}>
            <td>{name}</td>
            <td class="number">{held}</td>
            <td class="number">{value}</td>
            {isScarce && <td class="number">{left}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
