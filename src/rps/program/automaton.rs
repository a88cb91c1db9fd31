//! A program as a finite automaton over rounds (Aho and Corasick), so that a move costs one look-up.

use std::collections::VecDeque;

use super::Program;
use crate::rps::{Move, Round, Variant};

/// A state is the longest end of the history that begins some rule's sequence. State 0 is the empty one.
pub(in crate::rps) struct Automaton {
    moves: usize,
    /// The state that follows each state and round.
    next: Vec<u32>,
    pub(in crate::rps) states: Vec<State>,
}

#[derive(Clone, Copy, Default)]
pub(in crate::rps) struct State {
    /// How many rounds of history it stands for.
    pub(in crate::rps) depth: u8,
    pub(in crate::rps) choices: Choices,
    /// The first of the rules that fit best here.
    pub(in crate::rps) rule: usize,
}

/// A set of moves, a bit for each.
#[derive(Clone, Copy, Default)]
pub(in crate::rps) struct Choices(u8);

impl Choices {
    pub(in crate::rps) fn count(self) -> u8 {
        self.0.count_ones().to_le_bytes()[0]
    }

    pub(in crate::rps) fn moves(mut self) -> impl Iterator<Item = Move> {
        std::iter::from_fn(move || {
            let first = (self.0 != 0).then(|| Move::at(self.0.trailing_zeros() as usize))?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

impl Automaton {
    /// Requires a program that has only moves of the variant.
    pub(in crate::rps) fn new(program: &Program, variant: Variant) -> Self {
        let moves = variant.moves().len();
        let width = moves * moves;
        let (mut next, mut states) = (vec![0u32; width], vec![State::default()]);
        let mut count = 0;
        // Backwards, so that each state is left with the first of its rules.
        for (index, rule) in program.rules.iter().enumerate().rev() {
            let mut state = 0;
            for round in &rule.after {
                let edge = state * width + round.index(moves);
                if next[edge] == 0 {
                    count += 1;
                    next[edge] = count;
                    next.resize(next.len() + width, 0);
                    states.push(State { depth: states[state].depth + 1, ..State::default() });
                }
                state = next[edge] as usize;
            }
            states[state].choices.0 |= 1 << rule.play.index();
            states[state].rule = index;
        }
        // What a state lacks, it takes from its fallback: the state of the same rounds less the oldest.
        let children = next[..width].iter().filter(|&&child| child != 0);
        let mut queue: VecDeque<(usize, usize)> = children.map(|&child| (child as usize, 0)).collect();
        while let Some((state, fallback)) = queue.pop_front() {
            if states[state].choices.0 == 0 {
                states[state] = State { depth: states[state].depth, ..states[fallback] };
            }
            for round in 0..width {
                let otherwise = next[fallback * width + round];
                match &mut next[state * width + round] {
                    edge @ 0 => *edge = otherwise,
                    child => queue.push_back((*child as usize, otherwise as usize)),
                }
            }
        }
        Self { moves, next, states }
    }

    #[inline]
    pub(in crate::rps) fn after(&self, state: usize, round: Round) -> usize {
        self.next[state * self.moves * self.moves + round.index(self.moves)] as usize
    }
}
