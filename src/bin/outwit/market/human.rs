//! The player `human`: a person at the terminal. All of it goes to standard error, which leaves the answer clean.

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use outwit::market::{Action, Player, Strategy, TradeId, View};
use outwit::{Result, Rng, printable};

use crate::output::{self, grouped};

const HELP: &str =
    "Type a trade's number and how many times, as in \"0 25\" or \"0 max\"; or pass, \"pass 10\" or quit.";
const ABOVE_MAX: &str = "An order above \"max\" asks for more than is left: it is refused, and costs only the turn.";

/// Whether a person is at the table, and wants to be told what happens.
#[derive(Clone, Default)]
pub(super) struct Presence(Arc<AtomicBool>);

impl Presence {
    /// Any player of `[LABEL=]STRATEGY`, `human` too.
    pub(super) fn player(&self, text: &str) -> Result<Player> {
        let (label, strategy) = text.split_once('=').unwrap_or(("", text));
        if !strategy.trim().eq_ignore_ascii_case("human") || label.trim().starts_with("exec:") {
            return text.parse();
        }
        let (label, presence) = (if label.trim().is_empty() { "human" } else { label.trim() }, self.clone());
        self.0.store(true, Ordering::Relaxed);
        Ok(Player::custom(label, move || Human { presence: presence.clone(), waits_until: 0 }))
    }

    pub(super) fn is_there(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Shows text to the person.
pub(super) fn tell(text: &str) {
    // Where standard error is closed there is nobody left to tell.
    let _ = write!(io::stderr(), "{}", printable(text));
}

struct Human {
    presence: Presence,
    waits_until: u64,
}

/// What a person typed.
enum Answer {
    Order(Action),
    Pass { time: u64 },
    Quit,
}

impl Strategy for Human {
    fn decide(&mut self, view: View<'_>, _: &mut Rng) -> Action {
        if view.me().clock() < self.waits_until {
            return Action::Pass;
        }
        // Another person may have left.
        self.presence.0.store(true, Ordering::Relaxed);
        tell(&position(view));
        match ask(view) {
            Answer::Order(order) => return order,
            Answer::Pass { time } => self.waits_until = view.me().clock().saturating_add(time),
            Answer::Quit => {
                tell("\nYou pass until the end of the game.\n");
                self.waits_until = u64::MAX;
                self.presence.0.store(false, Ordering::Relaxed);
            }
        }
        Action::Pass
    }
}

/// Asks until the answer is lawful. The end of the input is taken as `quit`.
fn ask(view: View<'_>) -> Answer {
    loop {
        tell("> ");
        let mut line = Vec::new();
        if io::stdin().lock().read_until(b'\n', &mut line).unwrap_or(0) == 0 {
            return Answer::Quit;
        }
        match read(&String::from_utf8_lossy(&line).to_lowercase(), view) {
            Ok(answer) => return answer,
            Err(why) => tell(&format!("{why}\n")),
        }
    }
}

fn read(line: &str, view: View<'_>) -> Result<Answer, String> {
    let not_understood = || format!("Not understood. {HELP}");
    let count = |word: &str| word.parse().ok().filter(|&count: &u64| count > 0).ok_or_else(not_understood);
    let (trade, times) = match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["quit" | "q"] => return Ok(Answer::Quit),
        ["pass" | "p"] => return Ok(Answer::Pass { time: 1 }),
        ["pass" | "p", time] => return Ok(Answer::Pass { time: count(time)? }),
        [trade] => (trade, "1"),
        [trade, times] => (trade, times),
        _ => return Err(not_understood()),
    };
    let index: usize = trade.parse().map_err(|_| not_understood())?;
    let most = || view.trades().get(index).map_or(1, |trade| view.most_times(trade).max(1));
    let times = if times == "max" { most() } else { count(times)? };
    view.payable_order(index, times).map(Answer::Order).map_err(|error| format!("Not made: {error}."))
}

/// The time, the wallet, and the offers.
fn position(view: View<'_>) -> String {
    let (me, world) = (view.me(), view.world());
    let worth = |wallet: &[u64]| -> u128 {
        wallet.iter().zip(view.values()).map(|(&held, &value)| u128::from(held) * u128::from(value)).sum()
    };
    let best_rival = view.rivals().map(|(_, rival)| worth(rival.wallet())).max();
    let heading = format!(
        "Time {} of {}. You are teddy {}, at {}, and worth {}{}.",
        grouped(me.clock()),
        grouped(view.rules().max_time()),
        view.seat(),
        world.exchange(me.exchange()).name,
        grouped(worth(me.wallet())),
        best_rival.map_or(String::new(), |best| format!("; the best rival is worth {}", grouped(best))),
    );
    let help = if me.last().is_none() { format!("{HELP}\n{ABOVE_MAX}\n") } else { String::new() };
    format!("\n{heading}\n\n{}\n\n{}\n\n{help}", goods(view), offers(view))
}

/// The goods that the teddy holds or is offered.
fn goods(view: View<'_>) -> String {
    let rows = view.goods_at_hand().into_iter().map(|good| {
        let (held, value) = (view.me().wallet()[good.index()], view.values()[good.index()]);
        let left = view.left(good).map_or(String::new(), grouped);
        vec![view.world().good(good).name.clone(), grouped(held), grouped(value), left]
    });
    output::table(&["good", ">you hold", ">value", ">left"], rows)
}

fn offers(view: View<'_>) -> String {
    let rows = view.trades().iter().enumerate().map(|(index, trade)| {
        let payable = trade.payable(view.me().wallet());
        vec![
            index.to_string(),
            trade.name().unwrap_or_default().to_owned(),
            view.world().tell_trade(TradeId { exchange: view.me().exchange(), index }, 1),
            view.world().exchange(view.destination(trade)).name.clone(),
            if payable == u64::MAX { "free".to_owned() } else { grouped(payable) },
            grouped(view.most_times(trade)),
        ]
    });
    output::table(&[">trade", "name", "exchanges", "leads to", ">you can pay for", ">max"], rows)
}
