//! New programs from old ones, from chance and from people's games.

use std::collections::BTreeSet;

use super::{LONGEST_SEQUENCE, MOST_RULES, Program, Rule};
use crate::rps::{Move, Round, Variant, within};
use crate::{Error, Result, Rng};

impl Program {
    /// A program of `rules` random rules: a default, and others of 1 to `length` rounds. It has fewer only
    /// where different ones are hard to come by.
    ///
    /// # Errors
    /// If `rules` is not from 1 to 10,000, or `length` is over 32.
    pub fn random(variant: Variant, rules: usize, length: usize, rng: &mut Rng) -> Result<Self> {
        check_size(rules, length)?;
        let mut drawn = BTreeSet::from([Rule { after: Vec::new(), play: variant.random_move(rng) }]);
        for _ in 0..rules * 20 {
            if drawn.len() == rules {
                break;
            }
            let rounds = length.min(1 + rng.index(length));
            let after = (0..rounds).map(|_| variant.random_round(rng)).collect();
            drawn.insert(Rule { after, play: variant.random_move(rng) });
        }
        Ok(Self::of(drawn))
    }

    /// The same rules less a random one. Ensures that a lone default stays.
    #[must_use]
    pub fn drop_rule(&self, rng: &mut Rng) -> Self {
        self.clone().thinned(self.rules.len() - 1, rng)
    }

    /// The rules of both, of which random ones are removed down to `max_rules`. Ensures that a default stays.
    ///
    /// # Errors
    /// If `max_rules` is not from 1 to 10,000.
    pub fn cross(&self, other: &Self, max_rules: usize, rng: &mut Rng) -> Result<Self> {
        check_size(max_rules, 0)?;
        Ok(Self::of(self.rules.iter().chain(&other.rules).cloned()).thinned(max_rules, rng))
    }

    /// Changes each element with probability `rate`. A rule's move becomes another. A round has one of its moves
    /// changed, is erased, or gains a random round before it, each as likely. Ensures no more rules than before.
    ///
    /// # Errors
    /// If `rate` is not from 0 to 1, or the program has a move that `variant` lacks.
    pub fn mutate(&self, variant: Variant, rate: f64, rng: &mut Rng) -> Result<Self> {
        within("--rate", rate, 0.0..=1.0)?;
        self.check(variant)?;
        Ok(Self::of(self.rules.iter().map(|rule| mutated(rule, variant, rate, rng))))
    }

    /// Imitates the player of the `own` moves in a game: a rule for each run of `length` rounds and the move that
    /// followed, and one for each shorter opening. Random rules are removed down to `max_rules`, but the openings
    /// always stay.
    ///
    /// # Errors
    /// If the game is empty, `max_rules` is not from 1 to 10,000, or `length` is over 32.
    pub fn extract(game: &[Round], length: usize, max_rules: usize, rng: &mut Rng) -> Result<Self> {
        check_size(max_rules, length)?;
        if game.is_empty() {
            return Err(Error::input("the game has no round to imitate"));
        }
        let rule = |run: &[Round]| Rule { after: run[..run.len() - 1].to_vec(), play: run[run.len() - 1].own };
        let openings: Vec<Rule> = (1..=length.min(game.len())).map(|end| rule(&game[..end])).collect();
        let mut runs: Vec<Rule> = game.windows(length + 1).map(rule).collect::<BTreeSet<_>>().into_iter().collect();
        rng.shuffle(&mut runs);
        runs.truncate(max_rules.saturating_sub(openings.len()));
        Ok(Self::of(openings.into_iter().chain(runs)))
    }

    /// Removes rules, each drawn uniformly among those that may go, until `size` or one is left.
    fn thinned(mut self, size: usize, rng: &mut Rng) -> Self {
        while self.rules.len() > size.max(1) {
            // Defaults sort last, so the last rule is a lone one unless the rule before is a default too.
            let is_lone = !self.rules[self.rules.len() - 2].is_default();
            self.rules.remove(rng.index(self.rules.len() - usize::from(is_lone)));
        }
        self
    }
}

fn check_size(max_rules: usize, length: usize) -> Result<()> {
    within("--max-rules", max_rules, 1..=MOST_RULES)?;
    within("--length", length, 0..=LONGEST_SEQUENCE)
}

fn mutated(rule: &Rule, variant: Variant, rate: f64, rng: &mut Rng) -> Rule {
    let mut room = LONGEST_SEQUENCE - rule.after.len();
    let mut after = Vec::with_capacity(rule.after.len());
    for &round in &rule.after {
        if !rng.chance(rate) {
            after.push(round);
            continue;
        }
        match rng.index(if room > 0 { 3 } else { 2 }) {
            0 if rng.chance(0.5) => after.push(Round { own: another(round.own, variant, rng), ..round }),
            0 => after.push(Round { opponent: another(round.opponent, variant, rng), ..round }),
            1 => {}
            _ => {
                after.extend([variant.random_round(rng), round]);
                room -= 1;
            }
        }
    }
    Rule { after, play: if rng.chance(rate) { another(rule.play, variant, rng) } else { rule.play } }
}

fn another(than: Move, variant: Variant, rng: &mut Rng) -> Move {
    let count = variant.moves().len();
    Move::at((than.index() + 1 + rng.index(count - 1)) % count)
}
