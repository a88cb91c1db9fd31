//! The text form of programs.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{LONGEST_SEQUENCE, MOST_RULES, Program, Rule};
use crate::rps::Variant;
use crate::{Error, Result, Source};

impl Program {
    /// Reads a rule a line, as in `rock,rock rock,scissors -> paper`. A `#` starts a comment.
    ///
    /// # Errors
    /// With the line: if one is no rule, names a move that `variant` lacks or passes a limit of
    /// [`Program::new`], or if there is no default rule.
    pub fn parse(source: &Source, variant: Variant) -> Result<Self> {
        let (mut rules, mut last_line) = (BTreeSet::new(), 1);
        for (line, number) in source.text().lines().zip(1..) {
            let line = line.split('#').next().unwrap_or(line).trim();
            if line.is_empty() {
                continue;
            }
            rules.insert(parse_rule(line, variant).map_err(|error| source.error_on_line(number, error.cause()))?);
            if rules.len() > MOST_RULES {
                return Err(source.error_on_line(number, format!("too many rules: the limit is {MOST_RULES}")));
            }
            last_line = number;
        }
        Self::new(rules).map_err(|error| error.at(source.name(), last_line))
    }
}

fn parse_rule(line: &str, variant: Variant) -> Result<Rule> {
    let (sequence, play) = line
        .split_once("->")
        .or_else(|| line.split_once('→'))
        .ok_or_else(|| Error::input("this rule has no arrow: write it as in \"rock,paper -> scissors\""))?;
    if play.trim().is_empty() {
        return Err(Error::input("this rule has no move after its arrow"));
    }
    if sequence.matches(',').count() > LONGEST_SEQUENCE {
        return Err(Error::input(format!("this rule is too long: the limit is {LONGEST_SEQUENCE} rounds")));
    }
    // Space beside a comma belongs to the round; any other space parts two rounds.
    let sequence = sequence.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let after = sequence.split_whitespace().map(|round| variant.parse_round(round)).collect::<Result<_>>()?;
    Ok(Rule { after, play: variant.parse_move(play)? })
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.after.iter().try_for_each(|round| write!(f, "{round} "))?;
        write!(f, "-> {}", self.play)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.iter().try_for_each(|rule| writeln!(f, "{rule}"))
    }
}

impl Serialize for Program {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Program {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let source = Source::new("program", String::deserialize(deserializer)?);
        Self::parse(&source, Variant::Spock).map_err(|error| serde::de::Error::custom(error.cause()))
    }
}
