//! Writes a world as tables.

use crate::Diagnostic;
use crate::economy::formats::sheet;
use crate::input::rows::to_csv;
use crate::market::world::builder::{DEFAULT_CURRENCY, STARTING_MONEY};
use crate::market::world::{Good, GoodId, Trade, World, held};

fn yes_if(flag: bool) -> String {
    if flag { "yes" } else { "" }.to_owned()
}

/// A row a trade, the starting exchange first.
pub(in crate::market::world) fn trades(world: &World) -> String {
    let reads_back = |good: &Good| {
        let twice = format!("2 {0} + 2 {0}", good.name);
        let terms = sheet::whole_amounts(&twice, std::iter::empty(), 2);
        terms.is_ok_and(|terms| terms == [(&*good.name, 2); 2])
    };
    // Where a name would be misread inside a sum, each good gets a pair of columns.
    let in_pairs = !world.goods().iter().all(reads_back);
    let widest = |side: fn(&Trade) -> &[(GoodId, u64)]| world.trades().map(|(_, trade)| side(trade).len()).max();
    let widths = [widest(Trade::give), widest(Trade::get)].map(|width| width.unwrap_or(0).max(1));

    let mut header: Vec<String> = ["exchange", "name"].map(String::from).into();
    for ((sum, pair), width) in [("give", "in"), ("get", "out")].into_iter().zip(widths) {
        if in_pairs {
            header.extend((1..=width).flat_map(|number| [format!("{pair}{number}"), format!("{pair}_qty{number}")]));
        } else {
            header.push(sum.to_owned());
        }
    }
    header.extend(["to", "intended"].map(String::from));

    let columns = header.len();
    let mut rows = vec![header];
    for at in std::iter::once(world.start()).chain(world.exchange_ids().filter(|&at| at != world.start())) {
        let exchange = world.exchange(at);
        if exchange.trades.is_empty() {
            rows.push(std::iter::once(exchange.name.clone()).chain(vec![String::new(); columns - 1]).collect());
        }
        for trade in &exchange.trades {
            let mut row = vec![exchange.name.clone(), trade.name().unwrap_or("").to_owned()];
            for (side, width) in [trade.give(), trade.get()].into_iter().zip(widths) {
                let end = row.len() + if in_pairs { 2 * width } else { 1 };
                if in_pairs {
                    row.extend(
                        side.iter().flat_map(|&(good, amount)| [world.good(good).name.clone(), amount.to_string()]),
                    );
                } else if !side.is_empty() {
                    row.push(world.tell_amounts(side.iter().copied()));
                }
                row.resize(end, String::new());
            }
            let moves = trade.to() != at || trade.is_travel();
            row.push(if moves { world.exchange(trade.to()).name.clone() } else { String::new() });
            row.push(yes_if(trade.is_intended()));
            rows.push(row);
        }
    }
    to_csv(rows)
}

pub(in crate::market::world) fn goods(world: &World) -> String {
    let row = |good: &Good| {
        let supply = good.supply.map(|supply| supply.to_string()).unwrap_or_default();
        vec![good.name.clone(), good.value.to_string(), supply, yes_if(good.free)]
    };
    let header = ["name", "value", "supply", "free"].map(String::from).into();
    to_csv(std::iter::once(header).chain(world.goods().iter().map(row)))
}

pub(in crate::market::world) fn losses(world: &World, with_goods: bool) -> Vec<Diagnostic> {
    let loss = |message: &str, hint: &str| Diagnostic::note("not-written", message).with_hint(hint);
    let mut losses = Vec::new();
    if !with_goods && world.goods().iter().any(|good| *good != Good::named(&good.name)) {
        losses
            .push(loss("a table of trades has no place for values, supplies or free goods", "add --goods-output FILE"));
    }
    let currency = &world.good(world.currency()).name;
    if currency != DEFAULT_CURRENCY {
        losses.push(loss("CSV does not name the currency", &format!("read it with --currency \"{currency}\"")));
    }
    if !held(world.wallet()).eq([(world.currency(), STARTING_MONEY)]) {
        let wallet = world.tell_wallet(world.wallet());
        losses.push(loss("CSV has no wallet", &format!("read it with --wallet \"{wallet}\"")));
    }
    losses
}
