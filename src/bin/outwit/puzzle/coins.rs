//! `outwit puzzle coins`.

use outwit::Result;
use outwit::puzzles::coins::{self, Change, Options, Payment, System};

use super::whole;
use crate::flags::Json;
use crate::output::{self, counted, grouped};

/// Pay an amount with the fewest coins, and count the ways
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = "Example:\n  outwit puzzle coins 48 --coins british")]
pub(crate) struct Arguments {
    /// The amount to pay, from 0 to 10^18
    #[arg(value_parser = whole::<u64>)]
    amount: u64,
    /// A list such as 1,3,4; or euro (50,20,10,5,2,1); or british (30,24,12,6,2,1) [default: euro]
    #[arg(long, allow_hyphen_values = true)]
    coins: Option<System>,
    /// List the ways, up to 10,000
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    json: Json,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let mut options = Options::default();
    options.list = arguments.list;
    arguments.json.show(&coins::solve(arguments.amount, &arguments.coins.clone().unwrap_or_default(), &options)?, text)
}

fn sum(payment: &Payment) -> String {
    let term = |(coin, &count): (&u64, &u64)| if count == 1 { coin.to_string() } else { format!("{count}×{coin}") };
    let terms: Vec<_> = payment.coins.iter().rev().map(term).collect();
    if terms.is_empty() { "nothing".to_owned() } else { terms.join(" + ") }
}

fn text(change: &Change) -> String {
    let amount = grouped(change.amount);
    let mut parts = Vec::new();
    if let Some(best) = &change.best {
        let greedy = match &change.greedy {
            Some(greedy) if greedy.count == best.count => "does as well".to_owned(),
            Some(greedy) => format!("takes {}", grouped(greedy.count)),
            None => "gets stuck".to_owned(),
        };
        parts.push(format!("{amount} takes {}. Greedy {greedy}.", counted(best.count, "coin")));
        let row = |name: &str, payment: &Payment| vec![name.to_owned(), grouped(payment.count), sum(payment)];
        let rows = change.greedy.iter().map(|greedy| row("greedy", greedy)).chain([row("best", best)]);
        parts.push(output::table(&["method", ">coins", "payment"], rows));
    } else {
        parts.push(format!("{amount} cannot be paid with these coins."));
    }

    let ways =
        change.ways.as_ref().map_or_else(|| format!("not counted above {}", grouped(coins::MAX_COUNTED)), grouped);
    let everything = if change.pays_everything { "yes" } else { "no, there is no coin of 1" };
    let canonical = change.counterexample.map_or_else(
        || "yes, greedy is always best".to_owned(),
        |amount| format!("no, greedy first goes wrong at {}", grouped(amount)),
    );
    parts.push(format!("Ways to pay: {ways}\nEvery amount can be paid: {everything}\nCanonical: {canonical}"));

    if let Some(list) = change.list.as_ref().filter(|list| !list.is_empty()) {
        parts.push(output::table(&[">coins", "payment"], list.iter().map(|way| vec![grouped(way.count), sum(way)])));
    }
    if change.list_complete == Some(false) {
        parts.push(format!("Only the first {} ways are listed.", grouped(coins::MAX_LISTED)));
    }
    parts.join("\n\n")
}
