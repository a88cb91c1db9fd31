/** How a game stands. */

import { Chart } from "../shared/chart";
import { counted, grouped } from "../shared/numbers";
import type { Move, Round, Summary } from "./requests";
import { Sign } from "./sign";

const RECENT_ROUNDS = 12;

const OUTCOMES = {
  won: { points: 1, words: "You win" },
  drawn: { points: 0, words: "A draw" },
  lost: { points: -1, words: "You lose" },
};

function outcomeOf({ own, opponent }: Round, moves: Move[]): keyof typeof OUTCOMES {
  const beats = (one: string, other: string) => moves.some(({ name, beats }) => name === one && beats.includes(other));
  if (beats(own, opponent)) return "won";
  return beats(opponent, own) ? "lost" : "drawn";
}

function headline({ against, score, rounds }: Summary): string {
  if (rounds.length === 0) return `You against ${against}`;
  if (score === 0) return `Level with ${against}`;
  return score > 0 ? `You lead by ${grouped(score)}` : `${against} leads by ${grouped(-score)}`;
}

export function Score({ summary, isExample }: { summary: Summary; isExample: boolean }) {
  const { rounds, wins, draws, losses } = summary;
  const tally = `${counted(rounds.length, "round")}: ${grouped(wins)} won, ${grouped(draws)} drawn, ${grouped(losses)} lost`;
  return (
    <div class="score">
      <h2 class="headline">{headline(summary)}</h2>
      <p>{isExample ? "An example. Move to begin your own game." : tally}</p>
    </div>
  );
}

interface Props {
  summary: Summary;
  moves: Move[];
}

export function LastRound({ summary: { rounds, against }, moves }: Props) {
  const last = rounds.at(-1);
  const outcome = last && outcomeOf(last, moves);
  return (
    <div class={`showdown ${outcome ?? ""}`} role="status">
      <div key={`own ${rounds.length}`}>
        <small>You</small>
        <Sign move={last?.own} />
        <span>{last?.own}</span>
      </div>
      <b>{outcome ? OUTCOMES[outcome].words : "Your move"}</b>
      <div key={`opponent ${rounds.length}`}>
        <small>{against}</small>
        <Sign move={last?.opponent} />
        <span>{last?.opponent}</span>
      </div>
    </div>
  );
}

/** The latest rounds, and the score after each round. */
export function Course({ summary: { rounds }, moves }: Props) {
  if (rounds.length === 0) return null;
  const scores = [0];
  for (const round of rounds) scores.push((scores.at(-1) ?? 0) + OUTCOMES[outcomeOf(round, moves)].points);
  return (
    <>
      <h3 class="caption">The latest rounds, your moves above</h3>
      <ol class="recent">
        {rounds.slice(-RECENT_ROUNDS).map((round, index) => (
          <li key={index} class={outcomeOf(round, moves)}>
            <Sign move={round.own} />
            <Sign move={round.opponent} />
            <span class="unseen">
              {round.own} against {round.opponent}: {outcomeOf(round, moves)}
            </span>
          </li>
        ))}
      </ol>
      <Chart
        label="Your score after each round"
        height={150}
        across={{ label: "Round", values: scores.map((_, round) => round) }}
        lines={[{ label: "Your wins less your losses", colour: 0, values: scores }]}
      />
    </>
  );
}

export function Habits({ summary: { habits }, isExample }: { summary: Summary; isExample: boolean }) {
  const percent = (share: number) => `${Math.round(100 * share)}%`;
  return (
    <section class="habits">
      <h3 class="caption">{isExample ? "Habits in the example" : "Your habits"}</h3>
      {habits.length === 0 && <p>No habit of yours stands out from chance yet.</p>}
      {habits.map(({ habit, times, out_of, chance }) => (
        <div key={habit}>
          <span class="sentence">{habit}.</span>
          <div class="odds" aria-hidden="true">
            <span style={{ width: percent(times / out_of) }} />
            <i style={{ left: percent(chance) }} />
          </div>
          <small>
            {counted(times, "time")} in {grouped(out_of)}, where chance gives {percent(chance)}
          </small>
        </div>
      ))}
    </section>
  );
}
