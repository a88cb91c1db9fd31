//! The search for a script: hill climbing proposes some, and a race chooses among them.
//!
//! A climb meets the same few scenarios again and again, so among thieves it soon fits their luck. Only the race,
//! whose scenarios are fresh, says what a script is worth.

use super::HORIZON;
use super::mutate::Mutator;
use super::playout::{Judge, Scored, merit};
use super::script::{Habit, Script};
use crate::Rng;

/// Where supplies are in force, the climb uses playouts of this length, which are enough to corner a good.
const SHORT_HORIZON: u64 = 90;

/// The climb keeps the best script for each of this many goods to raise, and so many of those may start late.
const PEAKS: usize = 4;
const LATE_PEAKS: usize = 3;

/// A late start leaves at least this much time.
const SHORTEST_REST: u64 = 30;

/// The favourite's head start in each scenario of a race, in merit. Without thieves it is the climb's best, as short
/// playouts, which are many, are then mostly right. Among thieves it is the script in hand.
const CLIMBS_HEAD_START: f64 = 0.1;
const HEAD_START_AMONG_THIEVES: f64 = 0.02;

const MOST_SCENARIOS_A_ROUND: usize = 40;

/// A script in a race.
struct Entry {
    script: Script,
    head_start: f64,
    merit: f64,
}

pub(super) struct Search<'a> {
    pub(super) judge: Judge<'a>,
    pub(super) mutator: Mutator<'a>,
}

impl Search<'_> {
    pub(super) fn work(&self) -> usize {
        self.judge.work + self.mutator.work
    }

    /// The best script found with about this much work, from the `current` one and some `known` ones, of which
    /// the first is a plan for a teddy alone.
    pub(super) fn best(&mut self, current: Script, known: Vec<Script>, work: usize, rng: &mut Rng) -> Script {
        let has_supplies = self.judge.view.has_supplies();
        let has_theft = self.judge.view.rules().has_theft();
        self.judge.horizon = if has_supplies { SHORT_HORIZON } else { HORIZON };
        let starts =
            std::iter::once(Script { start: 0, lurks_until: 0, ..current.clone() }).chain(known.iter().cloned());
        let fifths_for_the_climb = match (has_theft, has_supplies) {
            (false, _) => 4,
            (true, true) => 2,
            (true, false) => 1,
        };
        let peaks = self.climb(starts, work / 5 * fifths_for_the_climb, rng);
        self.judge.horizon = HORIZON;

        if !has_theft {
            let field = [peaks[0].clone(), current].into_iter().chain(known).collect();
            return self.race(field, if has_supplies { CLIMBS_HEAD_START } else { 0.0 }, work, rng);
        }
        let mut field = vec![current];
        field.extend(peaks.iter().cloned());
        if self.mutator.is_cunning {
            field.extend(if has_supplies { self.late_or_never(&peaks) } else { self.lurking(&known[0]) });
        }
        field.extend(known);
        self.race(field, HEAD_START_AMONG_THIEVES, work, rng)
    }

    /// A hoard is stolen bit by bit, so it may be better to corner a good when less of the game is left, or
    /// never, and live by theft.
    fn late_or_never(&self, peaks: &[Script]) -> Vec<Script> {
        let (now, end) = (self.mutator.from.time, self.mutator.solo.max_time);
        let left = (end - now).min(HORIZON);
        let starts =
            [left / 2, left / 5].into_iter().filter(|&rest| rest >= SHORTEST_REST).map(|rest| now + left - rest);
        let late = starts.flat_map(|start| peaks.iter().take(LATE_PEAKS).map(move |peak| peak.starting_at(start)));
        late.chain([Script { lurks_until: end, ..Script::of_habit(Habit::Wait) }]).collect()
    }

    /// Loot that is sold cannot be stolen back, and adds to the stake of a loop, which is worth a wait while many laps
    /// are left. A pause changes whom the teddy meets, and with what in hand.
    fn lurking(&self, plan: &Script) -> Vec<Script> {
        let now = self.mutator.from.time;
        let left = (self.mutator.solo.max_time - now).min(HORIZON);
        let greedy = Script::of_habit(Habit::Greedy);
        let mut scripts = vec![greedy.starting_at(now + 1), greedy.starting_at(now + 4)];
        for lurks_until in [now + left / 16, now + left / 6, now + left / 3] {
            scripts.extend([plan, &greedy].map(|script| Script { lurks_until, ..script.clone() }));
        }
        scripts
    }

    /// Tries variants until the work done reaches the limit. Returns the best script for each of a few goods to
    /// raise, best first, since one hill is hard to leave for another.
    fn climb(&mut self, starts: impl Iterator<Item = Script>, limit: usize, rng: &mut Rng) -> Vec<Script> {
        let mut peaks = Vec::new();
        for script in starts {
            self.offer(&mut peaks, script);
        }
        while self.work() < limit {
            let parent = if rng.chance(0.4) { 0 } else { rng.index(peaks.len()) };
            let variant = self.mutator.variant(&peaks[parent].script, rng);
            self.offer(&mut peaks, variant);
        }
        peaks.into_iter().map(|peak| peak.script).collect()
    }

    /// Sets a script against the peak that raises the same good or, with none, against the lowest.
    fn offer(&mut self, peaks: &mut Vec<Scored>, script: Script) {
        let most = if self.judge.view.has_supplies() { PEAKS } else { 1 };
        match peaks.iter().position(|peak| peak.script.raise == script.raise) {
            Some(same) => self.judge.challenge(&mut peaks[same], script),
            None if peaks.len() == most => self.judge.challenge(&mut peaks[most - 1], script),
            None => peaks.push(self.judge.score(script)),
        }
        peaks.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
    }

    /// Successive halving: all play the same fresh scenarios, the worse half drops out, and so on until the work
    /// done reaches the limit. The first script has a head start in each scenario.
    fn race(&mut self, scripts: Vec<Script>, head_start: f64, limit: usize, rng: &mut Rng) -> Script {
        let mut field: Vec<Entry> = Vec::new();
        for script in scripts {
            if field.iter().all(|entry| entry.script != script) {
                field.push(Entry { script, head_start: if field.is_empty() { head_start } else { 0.0 }, merit: 0.0 });
            }
        }
        while field.len() > 1 {
            let rounds_left = field.len().next_power_of_two().ilog2() as usize;
            let round_ends = self.work() + limit.saturating_sub(self.work()) / rounds_left;
            for _ in 0..MOST_SCENARIOS_A_ROUND {
                let scenario = self.judge.scenario(rng);
                for entry in &mut field {
                    entry.merit += entry.head_start + merit(self.judge.lead(&entry.script, &scenario));
                }
                if self.work() >= round_ends {
                    break;
                }
            }
            field.sort_by(|a, b| b.merit.total_cmp(&a.merit));
            field.truncate(field.len().div_ceil(2));
        }
        field.swap_remove(0).script
    }
}
