/** The moves as line drawings. */

const OUTLINES: Record<string, string> = {
  rock: "M6 30 11 16 23 9 36 13 43 27 38 38 14 39zM11 16 22 22 36 13M22 22 25 31 38 38M25 31 14 39",
  paper: "M11 5h18l9 9v29H11zM29 5v9h9M17 23h15M17 29h15M17 35h9",
  scissors: "M13 5 30 33M35 5 18 33M20 37a6 6 0 1 1-12 0 6 6 0 0 1 12 0M40 37a6 6 0 1 1-12 0 6 6 0 0 1 12 0",
  spock: "M20 44 7 31q-3-5 3-5l7 5-4-20q2-4 5-1l3 13-3-16q3-4 5-1l5 17 4-17q3-3 5 1l-3 16 4-12q4-2 4 2l-4 21-3 10z",
  lizard:
    "M24 3q6 4 3 10 5 9 0 19-1 8 10 9-14 7-16-9-5-10 0-19-3-6 3-10zM20 16l-7 1-2-6M28 16l7 1 2-6M20 29l-7 1-2 6M28 29l7 1 2 6",
};

/** It has no label: the move's name stands beside it. */
export function Sign({ move }: { move: string | undefined }) {
  return (
    <svg class="sign" viewBox="0 0 48 48" aria-hidden="true">
      {move ? <path d={OUTLINES[move]} /> : <circle cx="24" cy="24" r="17" stroke-dasharray="1 5" />}
    </svg>
  );
}
