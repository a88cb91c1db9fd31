//! A strategy under a label, ready to be seated.

use std::fmt;
use std::mem::discriminant;
use std::str::FromStr;
use std::sync::Arc;

use super::champion::Champion;
use super::coping::Coping;
use super::explorer::Explorer;
use super::foresight::Repertoire;
use super::greedy::Greedy;
use super::looper::Looper;
use super::planner::Planner;
use super::positional::Positional;
use super::random::Random;
use super::single::Single;
use super::{Strategy, exec};
use crate::input::names;
use crate::market::game::{Game, Rules};
use crate::market::solo::plan::Homework;
use crate::{BotLimits, Control, Error, Result};

const BUILT_IN: [(&str, Kind); 8] = [
    ("random", Kind::Random),
    ("single", Kind::Single),
    ("explorer", Kind::Explorer),
    ("greedy", Kind::Greedy),
    ("positional", Kind::Positional),
    ("loop", Kind::Loop),
    ("planner", Kind::Planner),
    ("champion", Kind::Champion),
];

/// Someone to seat: a label, and a way to make its strategy as often as seats and threads need.
///
/// It parses from `[LABEL=]STRATEGY`, where the strategy is `random`, `single`, `explorer`, `greedy`, `positional`,
/// `loop`, `planner`, `champion` or `exec:COMMAND`. Without a label, the strategy's name is one.
#[derive(Clone)]
pub struct Player {
    label: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Random,
    Single,
    Explorer,
    Greedy,
    Positional,
    Loop,
    Planner,
    Champion,
    Exec(String),
    Custom(Arc<dyn Fn() -> Box<dyn Strategy> + Send + Sync>),
}

impl Player {
    /// A player with a strategy of your own.
    pub fn custom<S: Strategy + 'static>(
        label: impl Into<String>,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self { label: label.into(), kind: Kind::Custom(Arc::new(move || Box::new(make()))) }
    }

    /// What results call it. Players with one label share a row of a tournament.
    #[must_use]
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The names of the built-in strategies.
    pub(crate) fn built_in_names() -> Vec<&'static str> {
        BUILT_IN.map(|(name, _)| name).into()
    }

    /// Whether it is an outside program.
    pub(crate) fn is_program(&self) -> bool {
        matches!(self.kind, Kind::Exec(_))
    }

    /// Who is dealt in turn to the seats when nobody is named.
    pub(in crate::market) fn defaults(rules: Rules) -> Result<Vec<Self>> {
        let names: &[&str] = match rules.level() {
            0 => &["random"],
            1 => &["explorer"],
            2 | 3 => &["positional", "random"],
            4 => &["loop", "greedy"],
            _ => &["loop", "random", "positional"],
        };
        names.iter().map(|name| name.parse()).collect()
    }

    /// Whether it plays the built-in strategy of this name.
    pub(in crate::market) fn plays(&self, strategy: &str) -> bool {
        BUILT_IN.iter().any(|(name, kind)| *name == strategy && discriminant(kind) == discriminant(&self.kind))
    }

    pub(in crate::market) fn is_random(&self) -> bool {
        matches!(self.kind, Kind::Random)
    }

    /// Requires a preparation that was made with this player among its own.
    pub(in crate::market) fn strategy(&self, preparation: &Preparation) -> Result<Box<dyn Strategy>> {
        self.strategy_under(preparation, &Control::default())
    }

    fn strategy_under(&self, preparation: &Preparation, control: &Control) -> Result<Box<dyn Strategy>> {
        let homework = &preparation.homework;
        if matches!(self.kind, Kind::Loop)
            && let Some(runner) = homework.runner(control)?
        {
            return Ok(Box::new(Coping::new(Looper::new(homework.clone(), runner), Repertoire::simple(homework))));
        }
        Ok(match &self.kind {
            Kind::Positional | Kind::Loop => {
                Box::new(Positional { policy: homework.policy(control)?.trades[..].into() })
            }
            Kind::Planner => {
                let planner = Planner::new(homework.clone(), &homework.plan(control)?.0.orders);
                Box::new(Coping::new(planner, Repertoire::simple(homework)))
            }
            Kind::Champion => Box::new(Champion::new(homework.clone(), Repertoire::full(homework, control)?.into())),
            Kind::Single => Box::new(Single),
            Kind::Random => Box::new(Random),
            Kind::Explorer => Box::new(Explorer::default()),
            Kind::Greedy => Box::new(Greedy),
            Kind::Exec(command) => exec::strategy(command, preparation.limits)?,
            Kind::Custom(make) => make(),
        })
    }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let labelled = text.split_once('=').filter(|_| !text.starts_with("exec:"));
        let (label, strategy) =
            labelled.map_or((None, text), |(label, strategy)| (Some(label.trim()), strategy.trim()));
        let (name, kind) = match strategy.strip_prefix("exec:") {
            Some(command) => (strategy, Kind::Exec(command.to_owned())),
            None if names::same("human", strategy) => {
                return Err(Error::input(
                    "\"human\" is a person at the terminal, whom only `outwit market play` seats",
                ));
            }
            None => BUILT_IN.into_iter().find(|(name, _)| names::same(name, strategy)).ok_or_else(|| {
                let known = Self::built_in_names().into_iter().chain(["exec:COMMAND"]);
                Error::input(names::unknown("strategy", strategy, known))
            })?,
        };
        Ok(Self { label: label.filter(|label| !label.is_empty()).unwrap_or(name).to_owned(), kind })
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Player").field(&self.label).finish()
    }
}

/// What the strategies of a batch share.
#[derive(Debug, Clone)]
pub(in crate::market) struct Preparation {
    homework: Arc<Homework>,
    limits: BotLimits,
}

impl Preparation {
    /// Does now, while the caller can cancel it, all the thinking that these players need.
    pub(in crate::market) fn new(
        opening: &Game,
        players: &[Player],
        limits: BotLimits,
        control: &Control,
    ) -> Result<Self> {
        let preparation = Self { homework: Homework::new(opening).into(), limits };
        for player in players
            .iter()
            .filter(|player| matches!(player.kind, Kind::Positional | Kind::Loop | Kind::Planner | Kind::Champion))
        {
            player.strategy_under(&preparation, control)?;
        }
        Ok(preparation)
    }
}
