//! Games that round the money of each order, and the size of order that a player would then choose.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::goods::GoodId;
use super::trade::{Rounding, Trade};

/// Replaces a trade by its best order: some whole number of it at once, with the money rounded.
pub(super) fn apply(trade: &mut Trade, rounding: Rounding) {
    let net = trade.received() - trade.paid();
    if net.is_int() {
        return;
    }
    let is_paying = net < RBig::ZERO;
    let price = if is_paying { -net } else { net };
    let count = RBig::from(best_order(&price, rounding, is_paying));
    let error = RBig::from(round(&(&price * &count), rounding)) - price * &count;
    if error.is_zero() {
        // An order that needs no rounding is worth what single trades are.
        return;
    }
    trade.give = trade.give.times(&count);
    trade.get = trade.get.times(&count);
    trade.time = trade.time.as_ref().map(|time| time * &count);
    trade.limit = trade.limit.as_ref().map(|limit| limit / &count);
    if is_paying {
        trade.give.add(GoodId::MONEY, error);
    } else {
        trade.get.add(GoodId::MONEY, error);
    }
}

fn round(money: &RBig, rounding: Rounding) -> IBig {
    match rounding {
        Rounding::Down => money.floor(),
        Rounding::Up => money.ceil(),
        Rounding::Nearest => money.round(),
    }
}

/// How many at once give the lowest price each to one who pays, or the highest to one who is paid.
fn best_order(price: &RBig, rounding: Rounding, is_paying: bool) -> UBig {
    let exact = price.denominator().clone();
    let (up, half) = (price.fract(), RBig::from_parts(IBig::ONE, UBig::from(2u8)));
    let down = RBig::ONE - &up;
    match (rounding, is_paying) {
        (Rounding::Down, true) | (Rounding::Up, false) => UBig::ONE,
        (Rounding::Down, false) | (Rounding::Up, true) => exact,
        (Rounding::Nearest, true) if up < half => UBig::ONE,
        (Rounding::Nearest, false) if up >= half => UBig::ONE,
        // One alone is rounded against the player. The best order is the smallest that is rounded for them: at 0.9
        // each, six cost 5.4, which is 5.
        (Rounding::Nearest, true) => UBig::try_from((half / down).floor() + IBig::ONE).unwrap_or(exact),
        (Rounding::Nearest, false) => UBig::try_from((half / up).ceil()).unwrap_or(exact),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_other_size_of_order_is_better() {
        for cents in (1..300).filter(|cents| cents % 100 != 0) {
            let price = RBig::from(cents) / RBig::from(100);
            for rounding in [Rounding::Down, Rounding::Up, Rounding::Nearest] {
                let each = |count: RBig| RBig::from(round(&(&price * &count), rounding)) / count;
                let all = || (1..=200).map(|count| each(count.into()));
                assert_eq!(Some(each(best_order(&price, rounding, true).into())), all().min(), "{price}");
                assert_eq!(Some(each(best_order(&price, rounding, false).into())), all().max(), "{price}");
            }
        }
    }
}
