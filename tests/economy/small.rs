//! Seeded small economies, and all their mixes by brute force.

use outwit::economy::{Answer, CheckOptions, Economy, Options};
use outwit::{Control, Files, Rng};
use serde_json::json;

/// The first is money.
pub(crate) const GOODS: [&str; 5] = ["Coin", "Ore", "Bar", "Slag", "Tool"];

#[derive(Debug, Clone)]
pub(crate) struct Trade {
    pub(crate) key: String,
    pub(crate) give: [i128; 5],
    pub(crate) get: [i128; 5],
}

impl Trade {
    pub(crate) fn is_sale(&self) -> bool {
        self.get[0] > self.give[0]
    }
}

/// Purchases, sales, and recipes with fees, tools, by-products and rings.
pub(crate) fn economy(seed: u64) -> Vec<Trade> {
    let mut rng = Rng::new(seed);
    let count = 3 + rng.index(7);
    let mut trade = |number| {
        let (mut give, mut get) = ([0; 5], [0; 5]);
        let add = |side: &mut [i128; 5], rng: &mut Rng| side[1 + rng.index(4)] += 1 + i128::from(rng.below(3));
        match rng.index(4) {
            0 => {
                give[0] = i128::from(rng.below(12));
                add(&mut get, &mut rng);
            }
            1 => {
                add(&mut give, &mut rng);
                get[0] = 1 + i128::from(rng.below(8));
            }
            _ => {
                (0..=rng.index(2)).for_each(|_| add(&mut give, &mut rng));
                (0..=rng.index(2)).for_each(|_| add(&mut get, &mut rng));
                give[0] = i128::from(rng.chance(0.15));
            }
        }
        Trade { key: format!("t{number}"), give, get }
    };
    (0..count).map(&mut trade).collect()
}

pub(crate) fn export(trades: &[Trade]) -> String {
    let bag = |amounts: &[i128; 5], names_money: bool| -> serde_json::Map<_, _> {
        let named = GOODS.iter().zip(amounts).filter(|&(good, &amount)| amount > 0 || names_money && *good == "Coin");
        named.map(|(good, amount)| ((*good).to_owned(), json!(i64::try_from(*amount).unwrap()))).collect()
    };
    let line = |trade: &Trade| {
        let is_purchase = trade.give[1..] == [0; 4];
        let kind = [(is_purchase, "purchase"), (trade.is_sale(), "sale"), (true, "recipe")];
        let kind = kind.into_iter().find(|kind| kind.0).unwrap().1;
        json!({"key": trade.key, "kind": kind, "give": bag(&trade.give, is_purchase), "get": bag(&trade.get, false)})
    };
    json!({"format": 1, "currency": "Coin", "trades": trades.iter().map(line).collect::<Vec<_>>()}).to_string()
}

pub(crate) fn read(export: &str, options: &Options) -> Economy {
    Economy::read(&Files::default().with_bytes("game.json", export), options, &Control::default()).unwrap()
}

pub(crate) fn check(trades: &[Trade]) -> Answer {
    read(&export(trades), &Options::default()).check(&CheckOptions::default(), &Control::default()).unwrap()
}

/// Trades that together lose no good but money.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mix {
    /// A bit for each trade.
    pub(crate) trades: u32,
    pub(crate) net: [i128; 5],
    pub(crate) paid: i128,
}

impl Mix {
    pub(crate) fn is_loop(&self) -> bool {
        self.net[0] >= 0 && self.net != [0; 5]
    }

    #[expect(clippy::cast_precision_loss, reason = "the sums are small")]
    pub(crate) fn multiple(&self) -> f64 {
        (self.paid + self.net[0]) as f64 / self.paid as f64
    }
}

/// Mixes of which every other is a sum: for each good in turn, each that lacks it is paired with each that has it over.
pub(crate) fn mixes(trades: &[Trade]) -> Vec<Mix> {
    let alone = |(at, trade): (usize, &Trade)| Mix {
        trades: 1 << at,
        net: std::array::from_fn(|good| trade.get[good] - trade.give[good]),
        paid: trade.give[0],
    };
    let mut mixes: Vec<Mix> = trades.iter().enumerate().map(alone).collect();
    for good in 1..5 {
        let (mut kept, lacking): (Vec<Mix>, Vec<Mix>) = mixes.into_iter().partition(|mix| mix.net[good] >= 0);
        for over in kept.clone().iter().filter(|mix| mix.net[good] > 0) {
            for under in lacking.iter().filter(|under| (under.trades | over.trades).count_ones() as usize <= good + 1) {
                let sum = |of_over: i128, of_under: i128| of_over * -under.net[good] + of_under * over.net[good];
                let net = std::array::from_fn(|other| sum(over.net[other], under.net[other]));
                kept.push(Mix { trades: over.trades | under.trades, net, paid: sum(over.paid, under.paid) });
            }
        }
        kept.sort();
        kept.dedup();
        mixes = kept;
    }
    mixes
}

/// A bit for each of these trades that `is_wanted` accepts.
pub(crate) fn bits(trades: &[Trade], is_wanted: impl Fn(&Trade) -> bool) -> u32 {
    trades.iter().enumerate().filter(|(_, trade)| is_wanted(trade)).map(|(at, _)| 1 << at).sum()
}
