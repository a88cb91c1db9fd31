//! `market solve`: the best play for a teddy alone.

use clap::Args;
use outwit::market::{self, Rules, Solution, Solver, TradeId, World};
use outwit::{Control, Result};

use super::flags::WorldFlags;
use crate::flags::Json;
use crate::output::{self, counted, grouped};

/// Of a longer plan, only the two ends are shown.
const MOST_ROWS: usize = 40;
/// A bound of more than this many times the value tells nothing of how good the value is.
const LOOSEST_BOUND: u128 = 10;

#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    world: WorldFlags,
    /// positional: one trade for each exchange; planner: any orders, of any size [default: planner]
    #[arg(long)]
    strategy: Option<String>,
    /// Length of the game: no turn starts at or after this time
    #[arg(short, long, value_name = "TIME", default_value_t = Rules::default().max_time(), allow_negative_numbers = true)]
    max_time: u64,
    /// Rules in force: 2, or 3 for supplies and moving values
    #[arg(long, default_value_t = 2, allow_negative_numbers = true)]
    level: u8,
    #[command(flatten)]
    json: Json,
}

impl Solve {
    pub(super) fn run(self) -> Result<()> {
        let strategy: Solver = self.strategy.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        let world = self.world.open()?;
        world.idle_warning(true).into_iter().for_each(output::warning);
        if self.level == 2 && world.goods().iter().any(|good| good.supply.is_some()) {
            output::note("level 2 ignores this world's supplies: --level 3 keeps within them");
        }
        let solution =
            market::solve_under(&world, strategy, Rules::new(self.level, self.max_time)?, &Control::default())?;
        self.json.show(&solution, |solution| tell(&world, solution))
    }
}

fn tell(world: &World, solution: &Solution) -> String {
    let name = |id: TradeId| world.trade(id).name().map_or(format!("trade {}", id.index), str::to_owned);
    let (what, table) = if let Some(orders) = &solution.orders {
        let rows = orders.iter().map(|order| {
            let traded = world.tell_trade(order.id, order.times);
            vec![grouped(order.time), order.exchange.clone(), name(order.id), traded, grouped(order.value)]
        });
        let mut rows: Vec<Vec<String>> = rows.collect();
        if rows.len() > MOST_ROWS {
            let gap = format!("{} more, which --json lists", grouped(rows.len() - MOST_ROWS));
            rows.splice(MOST_ROWS / 2..rows.len() - MOST_ROWS / 2, [vec!["…".into(), "…".into(), "…".into(), gap]]);
        }
        let table = output::table(&[">time", "at", "trade", "exchanges", ">value"], rows);
        (format!("plan of {}", counted(orders.len(), "order")), if orders.is_empty() { String::new() } else { table })
    } else {
        let route = solution.policy_route(world);
        let at = |exchange| world.exchange(exchange).name.clone();
        let row = |&id: &TradeId| vec![at(id.exchange), name(id), world.tell_trade(id, 1), at(world.trade(id).to())];
        let mut rows: Vec<Vec<String>> = route.iter().map(row).collect();
        let end = route.last().map_or(world.start(), |&last| world.trade(last).to());
        if route.iter().all(|id| id.exchange != end) {
            rows.push(vec![at(end), "stop".to_owned()]);
        }
        ("policy".to_owned(), output::table(&["at", "trade", "exchanges", "leads to"], rows))
    };
    let proof = if solution.optimal {
        "None is better, proved.".to_owned()
    } else if solution.bound / LOOSEST_BOUND > solution.value {
        "It is not proven best.".to_owned()
    } else {
        format!("It is not proven best; none can pass {}.", grouped(solution.bound))
    };
    format!("This {what} ends with {}. {proof}\n\n{table}", grouped(solution.value))
}
