/** A game against the machine. */

import { useLayoutEffect } from "preact/hooks";

import { Download } from "../shared/download";
import { useReply, WorkStatus } from "../shared/work";
import type { Games } from "./games";
import { ask, engine, type Move } from "./requests";
import { Course, Habits, LastRound, Score } from "./score";
import { OpponentFields, Recordings } from "./setup";
import { Sign } from "./sign";

export function PlayView({ games }: { games: Games }) {
  const { game, asked, isExample } = games;
  const offered = useReply(engine, ask.choices(game.variant));
  const choices = offered.reply?.answer;
  // For a moment after the variant has changed, the moves shown are those of the other.
  const play = (move: string) => {
    if (offered.isCurrent) games.play(move);
  };
  const { reply } = asked;
  return (
    <div class="desk answer-first">
      <div class="given">
        <OpponentFields games={games} players={choices?.players ?? []} />
        <Recordings key={games.game.variant} games={games} />
      </div>
      <div>
        <WorkStatus work={asked} doing="Playing" />
        {reply && choices && (
          <div class={asked.isCurrent ? "duel" : "duel stale"}>
            <div>
              <Score summary={reply.answer} isExample={isExample} />
              <LastRound summary={reply.answer} moves={choices.moves} />
              <Throws moves={choices.moves} onMove={play} />
            </div>
            <div>
              <Habits summary={reply.answer} isExample={isExample} />
              <Course summary={reply.answer} moves={choices.moves} />
              {game.moves.length > 0 && (
                <div class="row">
                  <button onClick={() => games.begin()}>New game</button>
                  <Download name="game.json" content={() => reply.json}>
                    JSON
                  </Download>
                </div>
              )}
            </div>
          </div>
        )}
      </div>
    </div>
  );
}

interface ThrowsProps {
  moves: Move[];
  onMove: (move: string) => void;
}

function Throws({ moves, onMove }: ThrowsProps) {
  useKeys({ moves, onMove });
  return (
    <>
      <div class="throws" role="group" aria-label="Your move">
        {moves.map(({ name, key, beats }) => (
          <button
            key={name}
            aria-label={`Play ${name}`}
            aria-keyshortcuts={key}
            title={`Beats ${beats.join(" and ")}`}
            onClick={() => onMove(name)}
          >
            <Sign move={name} />
            <span class="sentence">{name}</span>
            <kbd>{key}</kbd>
          </button>
        ))}
      </div>
      <p class="note">
        Tap a move, or press its key. Your opponent knows only the rounds before.{" "}
        {moves.map(({ name, beats }) => `${capitalised(name)} beats ${beats.join(" and ")}.`).join(" ")}
      </p>
    </>
  );
}

function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

function useKeys({ moves, onMove }: ThrowsProps): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const move = moves.find(({ key }) => key === event.key.toLowerCase());
      if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
      // In the list of opponents, the letter would also choose another.
      event.preventDefault();
      if (!event.repeat) onMove(move.name);
    };
    window.addEventListener("keydown", press);
    return () => window.removeEventListener("keydown", press);
  }, [moves, onMove]);
}
