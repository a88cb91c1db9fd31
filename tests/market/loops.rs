//! Verdicts: a loop, or the proof that there is none.

use std::collections::BTreeSet;
use std::fmt::Write;

use outwit::market::loops::{Answer, Query, YieldBound, find, verify};
use outwit::market::{TradeId, World};
use outwit::{Control, Rng, Source};
use serde_json::{Value, json};

use crate::fixtures::wild;
use crate::fixtures::{csv, generated};

pub(crate) fn asked(world: &World, narrow: impl FnOnce(&mut Query)) -> Answer {
    let mut query = Query::default();
    narrow(&mut query);
    find(world, &query, &Control::default()).unwrap_or_else(|error| panic!("{error}"))
}

fn has_loop(text: &str) -> bool {
    !asked(&csv(text), |_| {}).loops.is_empty()
}

#[test]
fn each_kind_of_reported_exploit_is_found_and_its_mend_is_cleared() {
    let shop = "Honey,Chalk\nChalk,Honey\n16 Honey,Ochre\nOchre,16 Honey\n16 Honey,Pastel\nPastel,16 Honey";
    let tools = "1024 Honey,Orb\nOrb,1024 Honey\n224 Honey,Sliver\nSliver,224 Honey";
    for (recipes, fault, mend) in [
        ("30 Honey,Whistle\nWhistle,70 Honey".to_owned(), "70", "30"),
        ("4 Pebble,Boulder\nBoulder,9 Pebble".to_owned(), "4", "9"),
        ("30000 Honey,Carton\nCarton,500 Peg\nPeg,186 Honey".to_owned(), "186 Honey", ""),
        ("3 Wax,6 Taper\n6 Taper,16 Lattice\n16 Lattice,6 Wax".to_owned(), "6 Wax", "3 Wax"),
        (format!("{shop}\nChalk + Ochre,2 Pastel"), "2 Pastel", "Pastel"),
        (format!("{tools}\nOrb + Chisel,8 Sliver + Chisel"), "8 Sliver", "4 Sliver"),
    ] {
        assert!(has_loop(&format!("give,get\n{recipes}")), "{recipes}");
        assert!(!has_loop(&format!("give,get\n{}", recipes.replace(fault, mend))), "{recipes}");
    }
}

#[test]
fn traps() {
    let trade = "exchange,give,get,to\nA,Honey,X,B\nB,X,2 Honey,";
    for (trap, text, verdict) in [
        ("no way back", trade.to_owned(), false),
        ("a way back for a good that nobody sells", format!("{trade}\nB,Permit,,A"), false),
        ("a permit sold on the way", format!("{trade}\nB,Permit,,A\nA,9 Honey,Permit,"), true),
        ("a toll that volume pays for", format!("{trade}\nB,1e9 Honey,,A"), true),
        ("steps made unequal numbers of times", "exchange,give,get,to\nA,2 Honey,2 X,B\nB,7 X,8 Honey,A".into(), true),
        ("two shops and no map", "shop,item,buy,sell\nA,Wax,10,5\nB,Wax,20,11".into(), true),
        ("one part in 10^14", "give,get\n1e14 Honey,X\nX,100000000000001 Honey".into(), true),
        ("exact break-even", "give,get\n1e14 Honey,3 X\n6 X,7 Y\n7 Y,2e14 Honey".into(), false),
        ("a loop out of reach", "exchange,give,get,to\nA,Honey,X,\nB,Honey,2 Honey,".into(), false),
    ] {
        assert_eq!(has_loop(&text), verdict, "{trap}");
    }
}

#[test]
fn assumptions_narrow_the_question() {
    let world = csv("name,give,get\nwell,,Water\nbrew,Water + Honey,Potion\nsell,Potion,5 Honey");
    let gain = |answer: Answer| answer.loops.first().map(|found| found.gain.to_string());
    assert_eq!(gain(asked(&world, |_| {})).unwrap(), "1 Water");
    assert_eq!(gain(asked(&world, |query| query.free = vec!["water".into()])).unwrap(), "4 Honey");
    assert_eq!(gain(asked(&world, |query| query.gain = vec!["Honey".into()])).unwrap(), "4 Honey");
    let dry = asked(&world, |query| query.ignore = vec!["Market/well".into()]);
    assert!(dry.warnings[0].contains("--free \"Water\"") && (dry.examined, dry.trades) == (2, 3));
    assert_eq!(gain(dry), None);
}

/// Three exchanges, two goods and six trades of amounts up to 2.
fn tiny(seed: u64) -> World {
    let mut rng = Rng::new(seed);
    let mut text = "exchange,give,get,to\n0,,,\n1,,,\n2,,,".to_owned();
    for at in [0, 0, 1, 1, 2, 2] {
        let [a, b, c, d] = [3, 3, 3, 3].map(|bound| rng.below(bound) * u64::from(rng.chance(0.7)));
        let toll = if a + b == 0 { 1 } else { a };
        write!(text, "\n{at},{toll} Honey + {b} X,{c} Honey + {d} X,{}", rng.below(3)).unwrap();
    }
    csv(&text)
}

/// The best yield of any loop that makes each trade at most 4 times, tried one by one.
fn brute_force(world: &World) -> Option<f64> {
    let trades: Vec<(TradeId, _)> = world.trades().collect();
    let flood = |from: usize, used: &dyn Fn(usize) -> bool| {
        let mut seen = BTreeSet::from([from]);
        for (at, (id, trade)) in trades.iter().enumerate().cycle().take(3 * trades.len()) {
            if used(at) && seen.contains(&id.exchange.index()) {
                seen.insert(trade.to().index());
            }
        }
        seen
    };
    let mut best = None;
    for code in 1..5i32.pow(6) {
        let times = |at: usize| code / 5i32.pow(at.try_into().unwrap()) % 5;
        let used = || (0..6).filter(|&at| times(at) > 0);
        let (mut net, mut paid) = ([0; 2], 0);
        for at in used() {
            for &(good, by) in trades[at].1.changes() {
                net[good.index()] += i32::try_from(by).unwrap() * times(at);
            }
            paid +=
                trades[at].1.give().iter().map(|&(_, amount)| i32::try_from(amount).unwrap() * times(at)).sum::<i32>();
        }
        if net.iter().any(|&net| net < 0) || net == [0, 0] {
            continue;
        }
        // The trades used make a closed walk if they are joined up, and as many enter each exchange as leave it.
        let is_joined = used().all(|a| {
            used().all(|b| flood(trades[a].1.to().index(), &|at| times(at) > 0).contains(&trades[b].0.exchange.index()))
        });

        let mut balance = [0; 3];
        for at in used() {
            balance[trades[at].0.exchange.index()] += 1;
            balance[trades[at].1.to().index()] -= 1;
        }
        if is_joined
            && balance == [0; 3]
            && used().all(|at| flood(0, &|_| true).contains(&trades[at].0.exchange.index()))
        {
            best = Some((f64::from(net[0] + net[1]) / f64::from(paid)).max(best.unwrap_or(0.0)));
        }
    }
    best
}

#[test]
fn the_solver_finds_whatever_brute_force_finds_on_tiny_worlds() {
    let (mut both, mut neither) = (0, 0);
    for seed in 0..250 {
        let world = tiny(seed);
        let answer = asked(&world, |query| query.best = true);
        match (brute_force(&world), answer.yield_bound) {
            (Some(found), Some(YieldBound::Finite(bound))) => {
                assert!(found <= bound + 1e-9 && answer.loops[0].r#yield.unwrap() >= 0.99 * bound, "seed {seed}");
                both += 1;
            }
            (Some(_), other) => panic!("seed {seed}: {other:?}"),
            // A loop that needs larger numbers has passed the checker.
            (None, other) => neither += u32::from(other.is_none()),
        }
    }
    assert!(both > 50 && neither > 50, "{both} {neither}");
}

#[test]
fn every_question_gets_a_checked_answer_on_awkward_worlds() {
    for seed in 0..150 {
        let world = if seed % 2 == 0 { wild(seed / 2) } else { generated(5, 6, 3, seed) };
        let answer = asked(&world, |query| {
            (query.best, query.all, query.limit) = (true, true, 3);
            query.gain.extend((seed % 3 == 0).then(|| "Honey".to_owned()));
        });
        if let Some(YieldBound::Finite(bound)) = answer.yield_bound {
            assert!(answer.loops[0].r#yield.unwrap() >= 0.99 * bound, "seed {seed}");
        }
        let remove: Vec<String> =
            answer.remove.unwrap().iter().map(|trade| format!("{}#{}", trade.exchange, trade.trade)).collect();
        for kept in 0..=remove.len() {
            let without = asked(&world, |query| {
                query.ignore =
                    remove.iter().enumerate().filter(|&(at, _)| at != kept).map(|(_, trade)| trade.clone()).collect();
                query.gain.clone_from(&answer.assumed.gain);
            });
            assert_eq!(without.loops.is_empty(), kept == remove.len(), "seed {seed}");
        }
    }
}

#[test]
fn on_a_map_the_loop_is_between_neighbours_though_the_far_ends_pay_more() {
    let mut text = "exchange,give,get,to".to_owned();
    for town in 0..400 {
        let price = 10_000 + 10 * town + if town == 301 { 100 } else { 0 };
        write!(text, "\nT{town},{} Honey,Silk,\nT{town},Silk,{price} Honey,", price + 50).unwrap();
        for next in [town - 1, town + 1].into_iter().filter(|next| (0..400).contains(next)) {
            write!(text, "\nT{town},,,T{next}").unwrap();
        }
    }
    assert_eq!(asked(&csv(&text), |_| {}).loops[0].steps.len(), 4);
}

#[test]
fn altered_loops_and_proofs_are_rejected() {
    let is_valid =
        |world: &World, answer: &Value| verify(world, &Source::new("answer", answer.to_string())).unwrap().valid;
    let (sicily, fair) = (World::built_in("sicily").unwrap(), World::built_in("fair").unwrap());
    let permit = csv("exchange,give,get,to\nA,Honey,X,B\nB,X,2 Honey,\nB,Permit,,A");
    for (world, path, forged) in [
        (&sicily, "/loops/0/steps/0/times", json!(0)),
        (&sicily, "/loops/0/steps/0/times", json!(1000)),
        (&sicily, "/loops/0/steps/0/times", json!(-2)),
        (&sicily, "/loops/0/steps/0/trade", json!(99)),
        (&sicily, "/loops/0/steps/1/exchange", json!("Enna")),
        (&sicily, "/loops/0/steps", json!([])),
        (&sicily, "/loops/0/gain", json!({"Honey": 999})),
        (&sicily, "/loops/0/stake", json!({})),
        (&sicily, "/loops/0/yield", json!(0.5)),
        (&sicily, "/loops", json!([])),
        (&sicily, "/assumed/gain", json!(["Salt"])),
        (&fair, "/proof", json!([])),
        (&fair, "/proof/0/prices", json!({})),
        (&fair, "/proof/0/prices/Cake", json!("999999")),
        (&fair, "/proof/0/prices/Egg", json!("-1")),
        (&fair, "/assumed/free", json!(["Wheat"])),
        (&permit, "/proof/0/prices", json!({})),
        (&permit, "/proof/1/exchange", json!("A")),
    ] {
        let mut answer = serde_json::to_value(asked(world, |_| {})).unwrap();
        assert!(is_valid(world, &answer));
        *answer.pointer_mut(path).unwrap() = forged;
        assert!(!is_valid(world, &answer), "{path}");
    }
}
