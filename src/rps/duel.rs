//! Two programs against each other, as one Markov chain that can be sampled or solved.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

use super::Round;
use super::program::automaton::Automaton;
use crate::{Control, Result};

/// How many rounds are drawn from 64 random bits. A round has at most 25 outcomes, so 22 bits are left over,
/// which bounds the bias by 2^-22.
const ROUNDS_A_DRAW: u32 = 9;

/// How many games are sampled at once.
pub(super) const LANES: usize = 4;

/// The chain of the last pair given to [`Duel::build`]. It is reused, so that a round robin does not allocate.
#[derive(Default)]
pub(super) struct Duel {
    /// The reachable pairs of automaton states; the first is the start.
    states: Vec<[usize; 2]>,
    /// For each state, its edges: each pair of moves that may be played there, all equally likely.
    spans: Vec<Span>,
    edges: Vec<Edge>,
    /// From the key of a pair to its place in `states`, plus 1.
    places: Vec<u32>,
    chances: [Vec<f64>; 2],
}

#[derive(Clone, Copy, Default)]
struct Span {
    first: u32,
    count: u8,
}

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    /// The edges of `to`, copied here to spare each sampled round a look-up.
    onward: Span,
    round: Round,
    points: i8,
    chance: f64,
}

impl Duel {
    #[expect(clippy::cast_possible_truncation, reason = "two programs have under a million states")]
    pub(super) fn build(&mut self, left: &Automaton, right: &Automaton) {
        let Self { states, spans, edges, places, .. } = self;
        states.clear();
        spans.clear();
        edges.clear();
        places.clear();
        places.resize(left.states.len() + right.states.len(), 0);
        states.push([0, 0]);
        places[0] = 1;
        while let Some(&[a, b]) = states.get(spans.len()) {
            let (from, owns, others) = (spans.len() as u32, left.states[a].choices, right.states[b].choices);
            let count = owns.count() * others.count();
            spans.push(Span { first: edges.len() as u32, count });
            for own in owns.moves() {
                for opponent in others.moves() {
                    let round = Round { own, opponent };
                    let [a, b] = [left.after(a, round), right.after(b, round.flipped())];
                    // Both states are ends of one history, so the longer of them tells the other.
                    let key = if left.states[a].depth >= right.states[b].depth { a } else { left.states.len() + b };
                    if places[key] == 0 {
                        states.push([a, b]);
                        places[key] = states.len() as u32;
                    }
                    let (to, chance) = (places[key] - 1, 1.0 / f64::from(count));
                    edges.push(Edge { from, to, onward: Span::default(), round, points: round.points(), chance });
                }
            }
        }
        for edge in edges {
            edge.onward = spans[edge.to as usize];
        }
    }

    /// Whether solving is less work than sampling: each round visits every edge, or one edge a game.
    pub(super) fn is_cheaper_solved(&self, games: u64) -> bool {
        self.edges.len() as u64 <= games
    }

    /// The left program's expected points in a game.
    pub(super) fn expectation(&mut self, rounds: u32, control: &Control) -> Result<f64> {
        let [now, next] = &mut self.chances;
        now.clear();
        now.resize(self.states.len(), 0.0);
        next.resize(self.states.len(), 0.0);
        now[0] = 1.0;
        let mut total = 0.0;
        for round in 1..=rounds {
            if round.is_multiple_of(64) {
                control.check()?;
            }
            next.fill(0.0);
            let mut points = 0.0;
            for edge in &self.edges {
                let chance = now[edge.from as usize] * edge.chance;
                next[edge.to as usize] += chance;
                points += chance * f64::from(edge.points);
            }
            total += points;
            std::mem::swap(now, next);
        }
        Ok(total)
    }

    /// The left program's points in each of some games, known by their numbers. `key` is any well-mixed word.
    /// `tell` hears each round, with the place of its game among `games`.
    ///
    /// They are played side by side, so that the processor need not wait for one look-up to begin the next.
    #[expect(clippy::cast_possible_truncation, reason = "the halves of a 128-bit product")]
    pub(super) fn sample(
        &self,
        rounds: u32,
        key: u64,
        games: [u64; LANES],
        mut tell: impl FnMut(usize, Round),
    ) -> [i64; LANES] {
        let (mut spans, mut points) = ([self.spans[0]; LANES], [0; LANES]);
        for draw in 0..rounds.div_ceil(ROUNDS_A_DRAW) {
            let mut bits = games.map(|game| random_word(key, game, draw));
            for _ in 0..ROUNDS_A_DRAW.min(rounds - draw * ROUNDS_A_DRAW) {
                for lane in 0..LANES {
                    // The whole part of the product picks the edge, and its fraction is random still.
                    let product = u128::from(bits[lane]) * u128::from(spans[lane].count);
                    let edge = &self.edges[spans[lane].first as usize + (product >> 64) as usize];
                    (bits[lane], spans[lane]) = (product as u64, edge.onward);
                    points[lane] += i64::from(edge.points);
                    tell(lane, edge.round);
                }
            }
        }
        points
    }
}

/// A word of a game's own stream: its stretch of one `SplitMix64` sequence, which can be entered anywhere. To seed
/// an `Rng` would take longer than to play a short game. A game has under 2^17 draws.
fn random_word(key: u64, game: u64, draw: u32) -> u64 {
    const STEP: u64 = 0x9e37_79b9_7f4a_7c15;
    SplitMix64::seed_from_u64(key.wrapping_add((game << 17 | u64::from(draw)).wrapping_mul(STEP))).next_u64()
}
