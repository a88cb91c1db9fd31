//! Worlds in which nobody can begin.

use super::{CEILING, Trade, World, map};
use crate::Diagnostic;

/// A wallet that is suggested pays for a trade this many times.
const TIMES_SUGGESTED: u64 = 100;

impl World {
    /// A warning, with its mend, if the starting wallet cannot pay for any trade that changes it.
    #[must_use]
    pub fn idle_warning(&self, travel: bool) -> Option<String> {
        self.no_first_trade(travel).as_ref().map(Diagnostic::to_string)
    }

    pub(crate) fn no_first_trade(&self, travel: bool) -> Option<Diagnostic> {
        let open = map::flood(self, |trade| travel && !trade.changes_wallet() && trade.is_payable(&self.wallet));
        let offered = || open.iter().flat_map(|&at| &self.exchange(at).trades).filter(|trade| trade.changes_wallet());
        if offered().any(|trade| trade.is_payable(&self.wallet)) {
            return None;
        }
        let held = self.tell_wallet(&self.wallet);
        if let Some(trade) = offered().find(|trade| self.is_payable_as_written(trade)) {
            let name = trade.name().map_or("a first trade".to_owned(), |name| format!("\"{name}\""));
            let (lot, cost) = (trade.scale(), self.tell_amounts(trade.give().iter().copied()));
            let message = format!(
                "a game counts in whole numbers, so decimals force {name} into lots of {lot}, \
                 and a lot costs {cost} where the wallet holds {held}"
            );
            let hint =
                format!("write the amounts in their smallest unit, such as cents, or {}", self.wallet_for(trade));
            return Some(Diagnostic::finding("forced-lots", message, hint));
        }
        let Some(first) = offered().next() else {
            let message = "no first trade can be made: the starting exchange offers none";
            return Some(Diagnostic::finding(
                "no-first-trade",
                message,
                "add one that the starting wallet can pay for",
            ));
        };
        let message = format!("nobody can afford a first trade with {held}");
        Some(Diagnostic::finding("no-first-trade", message, self.wallet_for(first)))
    }

    /// Whether the starting wallet pays for the amounts in the file, before they were multiplied to be whole.
    fn is_payable_as_written(&self, trade: &Trade) -> bool {
        trade.give().iter().all(|&(good, amount)| amount.div_ceil(trade.scale()) <= self.wallet[good.index()])
    }

    fn wallet_for(&self, trade: &Trade) -> String {
        let enough = |amount: u64| amount.saturating_mul(TIMES_SUGGESTED).min(CEILING);
        let wallet = self.tell_amounts(trade.give().iter().map(|&(good, amount)| (good, enough(amount))));
        format!("try --wallet \"{wallet}\"")
    }
}
