//! `outwit puzzle gift`.

use outwit::Result;
use outwit::puzzles::gift::{self, Gift};

use super::{short_table, whole};
use crate::flags::Json;
use crate::flags::read_source;
use crate::output::grouped;

/// Share the price of a gift as evenly as the budgets allow
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = "Example:\n  outwit puzzle gift --price 100 3 45 100")]
pub(crate) struct Arguments {
    /// The price of the gift
    #[arg(long, value_parser = whole::<u64>, required_unless_present = "judge")]
    price: Option<u64>,
    /// The most that each person can pay
    #[arg(value_name = "BUDGET", value_parser = whole::<u64>, required_unless_present = "judge")]
    budgets: Vec<u64>,
    /// For the online judge: read the count, price and budgets from standard input, and print only the shares
    #[arg(long, conflicts_with_all = ["price", "budgets"])]
    judge: bool,
    #[command(flatten)]
    json: Json,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    match arguments.price {
        Some(price) => arguments.json.show(&gift::solve(price, &arguments.budgets)?, text),
        None => arguments.json.show(&gift::judge(&read_source("-")?)?, Gift::judge_output),
    }
}

fn text(gift: &Gift) -> String {
    let Some(shares) = &gift.shares else {
        let total = grouped(gift.budgets.iter().sum::<u64>());
        return format!("Impossible: the budgets come to {total}, and the price is {}.", grouped(gift.price));
    };
    let rows = gift.budgets.iter().zip(shares).map(|(budget, share)| vec![grouped(budget), grouped(share)]);
    let (largest, table) = (grouped(shares.iter().max().unwrap_or(&0)), short_table(&[">budget", ">share"], rows));
    format!("Nobody pays more than {largest}. Greedy, smallest budget first, is always best.\n\n{table}")
}
