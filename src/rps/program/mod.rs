//! Programs: sets of rules, each from the last rounds to a move.

pub(super) mod automaton;
mod operators;
mod text;

use std::cmp::Ordering;

use super::{Move, Round, Variant};
use crate::{Error, Result, Rng};

/// The most rules in a program.
pub(super) const MOST_RULES: usize = 10_000;
/// The most rounds in a rule.
pub(super) const LONGEST_SEQUENCE: usize = 32;

/// "After these rounds, play that move." Rules sort as they are written: the longest first.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The last rounds, oldest first, from the program's side. A default rule has none.
    pub after: Vec<Round>,
    /// The move to play.
    pub play: Move,
}

impl Rule {
    fn is_default(&self) -> bool {
        self.after.is_empty()
    }

    fn check(&self, variant: Variant) -> Result<()> {
        let moves = self.after.iter().flat_map(|round| [round.own, round.opponent]).chain([self.play]);
        variant.check(moves.fold(Move::Rock, Move::max)).map(drop)
    }
}

fn written_order(a: &[Round], b: &[Round]) -> Ordering {
    b.len().cmp(&a.len()).then_with(|| a.cmp(b))
}

impl Ord for Rule {
    fn cmp(&self, other: &Self) -> Ordering {
        written_order(&self.after, &other.after).then(self.play.cmp(&other.play))
    }
}

impl PartialOrd for Rule {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A set of rules, at least one of them a default. `Display` and serialisation give its text form.
///
/// ```
/// use outwit::Source;
/// use outwit::rps::{Move, Program, Round, Variant};
///
/// let program = Program::parse(&Source::new("mine", "rock,scissors -> paper\n-> rock"), Variant::Classic)?;
/// let won_with_rock = Round { own: Move::Rock, opponent: Move::Scissors };
/// assert_eq!(program.choices(&[won_with_rock]), [Move::Paper]);
/// assert_eq!(program.choices(&[won_with_rock.flipped()]), [Move::Rock]);
/// # Ok::<(), outwit::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Program {
    /// Sorted, without repeats.
    rules: Vec<Rule>,
}

impl Program {
    /// The program of these rules, of which identical ones count once.
    ///
    /// # Errors
    /// If none is a default, there are over 10,000, or one has over 32 rounds.
    pub fn new(rules: impl IntoIterator<Item = Rule>) -> Result<Self> {
        let program = Self::of(rules);
        if !program.rules.last().is_some_and(Rule::is_default) {
            return Err(Error::input("the program has no default rule: add a line such as \"-> rock\""));
        }
        super::within("the number of rules", program.rules.len(), 1..=MOST_RULES)?;
        super::within("the number of rounds in a rule", program.rules[0].after.len(), 0..=LONGEST_SEQUENCE)?;
        Ok(program)
    }

    /// Requires a default rule among them.
    pub(super) fn of(rules: impl IntoIterator<Item = Rule>) -> Self {
        let mut rules: Vec<Rule> = rules.into_iter().collect();
        rules.sort_unstable();
        rules.dedup();
        Self { rules }
    }

    /// The rules, longest first.
    #[must_use]
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The moves of the longest rules that fit the end of `history`, which is given oldest first and from the
    /// program's side (see [`Round::flipped`]). Ensures at least one.
    #[must_use]
    pub fn choices(&self, history: &[Round]) -> Vec<Move> {
        self.fitting(history).iter().map(|rule| rule.play).collect()
    }

    /// One of the [`choices`](Self::choices), drawn uniformly.
    pub fn play(&self, history: &[Round], rng: &mut Rng) -> Move {
        let fitting = self.fitting(history);
        fitting[rng.index(fitting.len())].play
    }

    fn fitting(&self, history: &[Round]) -> &[Rule] {
        let longest = self.rules[0].after.len().min(history.len());
        let mut found = (history.len() - longest..=history.len()).map(|start| {
            let end = &history[start..];
            let rules = &self.rules[self.rules.partition_point(|rule| written_order(&rule.after, end).is_lt())..];
            &rules[..rules.iter().take_while(|rule| rule.after == end).count()]
        });
        found.find(|rules| !rules.is_empty()).expect("a default rule fits any history")
    }

    /// An error if it names a move that the variant lacks.
    pub(super) fn check(&self, variant: Variant) -> Result<()> {
        self.rules.iter().try_for_each(|rule| rule.check(variant))
    }
}
