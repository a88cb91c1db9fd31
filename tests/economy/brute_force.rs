//! `check`, `items` and `fix` against brute force.

use outwit::economy::{CheckOptions, FixOptions, Options, Side, Verdict};
use outwit::{Control, Exact};

use crate::small::{self, GOODS, Mix, Trade, bits, mixes};

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(1.0)
}

fn has_loop(trades: &[Trade]) -> bool {
    mixes(trades).iter().any(Mix::is_loop)
}

fn without(trades: &[Trade], keys: &[&str]) -> Vec<Trade> {
    trades.iter().filter(|trade| !keys.contains(&&*trade.key)).cloned().collect()
}

#[test]
fn the_verdict_is_right_and_every_sale_that_gains_alone_is_listed_at_its_best() {
    let (mut clean, mut lone, mut joint) = (0, 0, 0);
    for seed in 0..3000 {
        let trades = small::economy(seed);
        let (answer, mixes) = (small::check(&trades), mixes(&trades));
        assert_eq!(answer.verdict == Verdict::Exploits, has_loop(&trades), "{seed}");
        clean += usize::from(answer.verdict == Verdict::Clean);

        let exploit = |trade: &Trade| answer.exploits.iter().find(|exploit| exploit.culprit == trade.key);
        let helpers = bits(&trades, |trade| !trade.is_sale() && exploit(trade).is_none());
        for (at, sale) in trades.iter().enumerate().filter(|(_, trade)| trade.is_sale()) {
            let alone = mixes.iter().filter(|mix| mix.trades & !helpers == 1 << at);
            let best = alone.map(Mix::multiple).fold(0.0, f64::max);
            if best > 1.0 {
                let found = exploit(sale).unwrap_or_else(|| panic!("{seed}: {} is not listed", sale.key));
                assert!(is_near(found.multiple.unwrap(), best), "{seed}");
                assert!(found.steps[0].give.get("Coin").is_some(), "{seed}");
                lone += 1;
            } else {
                joint += usize::from(exploit(sale).is_some());
            }
        }
    }
    assert!(clean > 500 && lone > 500 && joint > 10, "{clean} {lone} {joint}");
}

#[test]
fn no_culprit_is_blamed_for_nothing_and_none_is_left() {
    for seed in 3000..4500 {
        let trades = small::economy(seed);
        let answer = small::check(&trades);
        let culprits: Vec<&str> = answer.exploits.iter().map(|exploit| &*exploit.culprit).collect();
        assert!(!has_loop(&without(&trades, &culprits)), "{seed}");
        for &spared in &culprits {
            let others: Vec<&str> = culprits.iter().copied().filter(|&culprit| culprit != spared).collect();
            assert!(has_loop(&without(&trades, &others)), "{seed}: {spared}");
        }
        let rest = mixes(&without(&trades, &culprits));
        let best = rest.iter().filter(|mix| mix.paid > 0).map(Mix::multiple).reduce(f64::max);
        assert_eq!(answer.headroom.best_multiple.is_some(), best.is_some(), "{seed}");
        assert!(is_near(answer.headroom.best_multiple.unwrap_or(0.0), best.unwrap_or(0.0)), "{seed}");
    }
}

#[test]
fn asking_to_gain_one_good_finds_the_loops_that_lead_to_it() {
    let mut found = 0;
    for seed in 4500..5500 {
        let trades = small::economy(seed);
        let Some(good) = (1..5).find(|&good| trades.iter().any(|trade| trade.get[good] > 0)) else { continue };
        let mut options = Options::default();
        options.gain = vec![GOODS[good].to_owned()];
        let economy = small::read(&small::export(&trades), &options);
        let answer = economy.check(&CheckOptions::default(), &Control::default()).unwrap();
        let mixes = mixes(&trades);
        let has_profit = mixes.iter().any(|mix| mix.net[0] > 0);
        let is_gained = mixes.iter().any(|mix| mix.net[good] > 0 && (mix.net[0] == 0 || has_profit));
        assert_eq!(answer.verdict == Verdict::Exploits, is_gained, "{seed}");
        found += usize::from(is_gained);
    }
    assert!(found > 100, "{found}");
}

#[test]
#[expect(clippy::cast_precision_loss, reason = "the sums are small")]
fn cost_and_worth_are_the_best_that_any_mix_does() {
    for seed in 5500..6300 {
        let trades = small::economy(seed);
        let items = small::read(&small::export(&trades), &Options::default()).items(&Control::default()).unwrap();
        let rest = without(&trades, &items.culprits.iter().map(String::as_str).collect::<Vec<_>>());
        for item in items.items.iter().filter(|item| item.good != "Coin") {
            // One more trade takes the good away, or gives it; `paid` counts how often.
            let best_money = |is_given: bool| {
                let mut one = [0; 5];
                one[GOODS.iter().position(|&good| good == item.good).unwrap()] = 1;
                let (give, get) = if is_given { ([0; 5], one) } else { (one, [0; 5]) };
                let mut probe = Trade { key: String::new(), give, get };
                probe.give[0] = 1;
                probe.get[0] = 1;
                let net = |trade: &Trade| Trade {
                    give: std::array::from_fn(|good| if good == 0 { 0 } else { trade.give[good] }),
                    get: std::array::from_fn(|good| trade.get[good] - if good == 0 { trade.give[0] } else { 0 }),
                    ..trade.clone()
                };
                let all: Vec<Trade> = rest.iter().map(net).chain([probe]).collect();
                let probed = mixes(&all).into_iter().filter(|mix| mix.paid > 0);
                probed.map(|mix| mix.net[0] as f64 / mix.paid as f64).reduce(f64::max)
            };
            assert!(is_near(item.worth, best_money(true).unwrap()), "{seed}: {item:?}");
            assert_eq!(item.cost.is_some(), best_money(false).is_some(), "{seed}: {item:?}");
            assert!(is_near(item.cost.unwrap_or(0.0), -best_money(false).unwrap_or(0.0)), "{seed}: {item:?}");
        }
    }
}

#[test]
fn a_fix_ends_every_loop_and_no_price_could_be_a_step_nearer() {
    let mut changed = 0;
    for (seed, side) in (6300..7800).zip([Side::Sell, Side::Buy].into_iter().cycle()) {
        let trades = small::economy(seed);
        let mut options = FixOptions::default();
        options.change = side;
        let fix = small::read(&small::export(&trades), &Options::default()).fix(&options, &Control::default()).unwrap();
        let unfixed: Vec<&str> = fix.unfixed.iter().map(|exploit| &*exploit.culprit).collect();
        let add = |trades: &mut [Trade], key: &str, money: i128| {
            let trade = trades.iter_mut().find(|trade| trade.key == key).unwrap();
            let amounts = if side == Side::Sell { &mut trade.get } else { &mut trade.give };
            amounts[0] += money;
        };
        let whole = |price: &Exact| price.to_string().parse::<i128>().unwrap();
        let mut mended = without(&trades, &unfixed);
        for change in &fix.changes {
            assert_eq!(change.to < change.from, side == Side::Sell, "{seed}");
            add(&mut mended, &change.key, whole(&change.to) - whole(&change.from));
        }
        assert!(!has_loop(&mended), "{seed}");
        for change in &fix.changes {
            let mut nearer = mended.clone();
            add(&mut nearer, &change.key, if side == Side::Sell { 1 } else { -1 });
            assert!(has_loop(&nearer), "{seed}: {}", change.key);
            changed += 1;
        }
    }
    assert!(changed > 300, "{changed}");
}
