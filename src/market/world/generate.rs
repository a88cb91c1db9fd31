//! Seeded random worlds.

use super::builder::{Builder, DEFAULT_CURRENCY, Draft, MOST_EXCHANGES, MOST_GOODS, MOST_TRADES};
use super::{ExchangeId, Good, GoodId, World};
use crate::{Error, Result, Rng};

/// The size and temper of a generated world.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// How many goods, the currency included; 6 by default.
    pub goods: usize,
    /// How many exchanges; 8 by default.
    pub exchanges: usize,
    /// How many trades each exchange offers; 5 by default.
    pub trades: usize,
    /// Whether no trade may gain value, so that there is no positive loop.
    pub loop_free: bool,
}

impl Default for Shape {
    fn default() -> Self {
        Self { goods: 6, exchanges: 8, trades: 5, loop_free: false }
    }
}

impl World {
    /// A random world, the same for the same shape and seed. Each exchange's first trade is bought with the
    /// currency and leads to the next exchange, so all can be reached. Most trades lose value.
    ///
    /// # Errors
    /// If the shape has under two goods, no exchange or no trade, or is over the limits of a world.
    pub fn generate(shape: &Shape, seed: u64) -> Result<Self> {
        let most_trades = MOST_TRADES / shape.exchanges.max(1);
        for (what, count, least, most) in [
            ("goods", shape.goods, 2, MOST_GOODS),
            ("exchanges", shape.exchanges, 1, MOST_EXCHANGES),
            ("trades an exchange", shape.trades, 1, most_trades),
        ] {
            if !(least..=most).contains(&count) {
                return Err(Error::input(format!("cannot generate {count} {what}: ask for {least} to {most}")));
            }
        }
        generate(shape, seed).map_err(Error::input)
    }
}

fn generate(shape: &Shape, seed: u64) -> Result<World, String> {
    let mut rng = Rng::new(seed);
    let mut builder = Builder::new(DEFAULT_CURRENCY, std::iter::empty())?;
    builder.name = Some(format!("generated-{seed}"));
    let mut values = vec![1];
    for good in 1..shape.goods {
        let (value, supply) = (2 + rng.below(29), [50, 400, 4000][rng.index(3)]);
        builder.add_good(Good { value, supply: Some(supply), ..Good::named(&format!("Good {good}")) })?;
        values.push(value);
    }
    for exchange in 1..=shape.exchanges {
        builder.add_exchange(&format!("Town {exchange}"))?;
    }
    for exchange in 0..shape.exchanges {
        for index in 0..shape.trades {
            let mut draft = random_trade(&mut rng, &values, index == 0, shape.loop_free);
            let to = if index == 0 { (exchange + 1) % shape.exchanges } else { rng.index(shape.exchanges) };
            draft.to = Some(ExchangeId::new(to));
            builder.add_trade(ExchangeId::new(exchange), draft)?;
        }
    }
    builder.finish()
}

/// One or two goods for one or two others, returning about 70% to 110% of the value paid.
fn random_trade(rng: &mut Rng, values: &[u64], for_money: bool, loop_free: bool) -> Draft {
    let mut goods = if for_money { vec![0] } else { Vec::new() };
    let wanted = [2, 2, 2, 3, 3, 4][rng.index(6)].min(values.len());
    while goods.len() < wanted {
        let good = if rng.chance(0.25) { 0 } else { rng.index(values.len()) };
        if !goods.contains(&good) {
            goods.push(good);
        }
    }
    let (paid, received) = goods.split_at(if for_money { 1 } else { usize::midpoint(wanted, rng.index(2)) });
    let get: Vec<(usize, u64)> = received.iter().map(|&good| (good, 1 + rng.below(60 / values[good]))).collect();
    let worth: u64 = get.iter().map(|&(good, amount)| values[good] * amount).sum();
    let percent = 70 + rng.below(if loop_free { 31 } else { 41 });
    let price_each = (worth * 100).div_ceil(percent * paid.len() as u64);
    let give: Vec<_> = paid.iter().map(|&good| (good, price_each.div_ceil(values[good]))).collect();
    let side =
        |side: Vec<(usize, u64)>| side.into_iter().map(|(good, amount)| (GoodId::new(good), amount.into())).collect();
    Draft { give: side(give), get: side(get), ..Draft::default() }
}
