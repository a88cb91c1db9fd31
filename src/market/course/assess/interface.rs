//! The functions that the brief asks for.

use std::fmt;

use serde::{Serialize, Serializer};

/// A part of the brief that has an interface in C. In JSON it is `"0"`, `"1"`, `"3"` or `"queue"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The achievement of this number.
    Achievement(u8),
    /// The priority queue.
    Queue,
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Achievement(number) => write!(f, "achievement {number}"),
            Self::Queue => f.write_str("queue"),
        }
    }
}

impl Serialize for Part {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Achievement(number) => serializer.collect_str(number),
            Self::Queue => serializer.collect_str(self),
        }
    }
}

pub(super) struct Function {
    pub(super) name: &'static str,
    pub(super) part: Part,
    returns: &'static str,
    parameters: &'static [&'static str],
    /// It can only be tested if these are sound.
    pub(super) needs: &'static [&'static str],
}

impl Function {
    pub(super) fn prototype(&self) -> String {
        let parameters = if self.parameters.is_empty() { "void".to_owned() } else { self.parameters.join(", ") };
        format!("{} {}({parameters})", self.returns, self.name)
    }

    /// C that compiles only if the function can be called as the brief declares it.
    pub(super) fn trial_call(&self) -> String {
        let result = if self.returns == "void" { String::new() } else { format!("{} outwit_result = ", self.returns) };
        // C turns floating numbers into whole ones and back without a word. But it has no `|` for them, and makes
        // none of a pointer.
        let check = if is_whole_number(self.returns) { " | 0" } else { "" };
        let arguments: Vec<_> = self
            .parameters
            .iter()
            .map(|parameter| if is_whole_number(parameter) { "(void *)0" } else { "0" })
            .collect();
        format!("void outwit_{0}(void) {{ {result}{0}({1}){check}; }}\n", self.name, arguments.join(", "))
    }
}

fn is_whole_number(declaration: &str) -> bool {
    matches!(declaration.split(' ').next(), Some("unsigned" | "int" | "size_t"))
}

const fn function(
    part: Part,
    returns: &'static str,
    name: &'static str,
    parameters: &'static [&'static str],
    needs: &'static [&'static str],
) -> Function {
    Function { name, part, returns, parameters, needs }
}

const BASE: Part = Part::Achievement(0);
const TRAVEL: Part = Part::Achievement(1);
const SCARCITY: Part = Part::Achievement(3);
pub(super) const ACHIEVEMENTS: [u8; 3] = [0, 1, 3];

const GOOD: &str = "enum good g";
const AMOUNT: &str = "unsigned int v";
const EXCHANGE: &str = "const struct stockex* s";
const TRADE: &str = "const struct transac* t";
const WAITING: &str = "struct queue* h";
const START: &[&str] = &["starting_stockex"];
const COUNT: &[&str] = &["starting_stockex", "stockex__num_transactions"];
pub(super) const TRADES: &[&str] = &["starting_stockex", "stockex__num_transactions", "stockex__transaction"];

/// In the order of testing: each may use those before it.
pub(super) const WORLD: [Function; 13] = [
    function(BASE, "const struct stockex*", "starting_stockex", &[], &[]),
    function(BASE, "const char*", "good__string", &[GOOD], &[]),
    function(BASE, "size_t", "stockex__num_transactions", &[EXCHANGE], START),
    function(BASE, "const struct transac*", "stockex__transaction", &[EXCHANGE, "size_t num"], COUNT),
    function(TRAVEL, "const struct stockex*", "transac__next_stockex", &[TRADE], TRADES),
    function(BASE, "const char*", "stockex__name", &[EXCHANGE], START),
    function(BASE, "struct wallet", "transac__in_wallet", &[TRADE], TRADES),
    function(BASE, "struct wallet", "transac__out_wallet", &[TRADE], TRADES),
    function(TRAVEL, "const struct stockex*", "transac__stockex", &[TRADE], TRADES),
    function(BASE, "unsigned int", "good__value", &[GOOD], &[]),
    function(SCARCITY, "unsigned int", "good__total_amount", &[GOOD], &[]),
    function(SCARCITY, "void", "good__set_value", &[GOOD, AMOUNT], &["good__value"]),
    function(SCARCITY, "void", "good__set_total_amount", &[GOOD, AMOUNT], &["good__total_amount"]),
];

pub(super) const QUEUE: [Function; 4] = [
    function(Part::Queue, "struct queue", "queue__new", &[], &[]),
    function(Part::Queue, "void", "queue__push", &[WAITING, "int priority", "struct teddy* t"], &["queue__new"]),
    function(Part::Queue, "struct teddy*", "queue__top", &[WAITING], &["queue__new", "queue__push"]),
    function(Part::Queue, "struct teddy*", "queue__pop", &[WAITING], &["queue__new", "queue__push"]),
];
