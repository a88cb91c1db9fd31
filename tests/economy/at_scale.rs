//! Long work can be cancelled wherever it is, and many separate faults are each found.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use outwit::economy::{CheckOptions, Economy, Options};
use outwit::market::loops::{self, Query};
use outwit::market::{ReadOptions, World};
use outwit::{Control, ErrorKind, Files, Result};

/// For each metal, a block that unpacks into more ingots than it took, and a tool that ties it to the next metal.
fn duplications(metals: usize) -> Files {
    let mut sheet = "name,give,get\n".to_owned();
    for at in 0..metals {
        writeln!(sheet, "pack {at},9 ingot{at},block{at}\nunpack {at},block{at},10 ingot{at}").unwrap();
        writeln!(sheet, "forge {at},ingot{at} + ingot{},tool{at}", at + 1).unwrap();
    }
    Files::default().with_bytes("recipes.csv", sheet)
}

fn check(files: &Files, control: &Control) -> Result<outwit::economy::Answer> {
    Economy::read(files, &Options::default(), control)?.check(&CheckOptions::default(), control)
}

#[test]
fn each_of_many_duplications_is_blamed_on_its_own_last_recipe_in_order() {
    let answer = check(&duplications(300), &Control::default()).unwrap();
    let culprits: Vec<&str> = answer.exploits.iter().map(|exploit| &*exploit.culprit).collect();
    assert_eq!(culprits, (0..300).map(|at| format!("unpack {at}")).collect::<Vec<_>>());
    assert!(answer.proof.is_some() && answer.exploits.iter().all(|exploit| exploit.steps.len() == 2));
}

/// Requires a job to end as cancelled at whichever of its looks at the control the cancel comes.
fn cancel_at_every_look(job: impl Fn(&Control) -> Result<()>) {
    for allowed in 0.. {
        let looks = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&looks);
        let ended = job(&Control::default().cancel_when(move || counter.fetch_add(1, Ordering::Relaxed) >= allowed));
        if looks.load(Ordering::Relaxed) <= allowed {
            assert!(ended.is_ok() && allowed > 10, "{allowed}: {ended:?}");
            return;
        }
        assert_eq!(ended.map_err(|error| error.kind()), Err(ErrorKind::Cancelled), "{allowed}");
    }
}

#[test]
fn a_cancel_ends_reading_and_solving_whenever_it_comes() {
    let files = duplications(2).with_bytes("prices.csv", "item,buy,sell\ningot0,5,\ningot1,5,\ntool0,,12");
    cancel_at_every_look(|control| check(&files, control).map(drop));
    cancel_at_every_look(|control| {
        let mut options = ReadOptions::default();
        options.control = control.clone();
        loops::find(&World::read(&files, &options)?, &Query::default(), control).map(drop)
    });
}

#[test]
fn a_cancel_ends_the_reading_of_a_long_world() {
    let trades = vec![r#"{"give": {"Honey": 2}, "get": {"Wax": 1}}"#; 6000].join(",");
    let world = format!(r#"{{"exchanges": [{{"name": "Hive", "trades": [{trades}]}}]}}"#);
    let files = Files::default().with_bytes("world.json", world);
    cancel_at_every_look(|control| {
        let mut options = ReadOptions::default();
        options.control = control.clone();
        World::read(&files, &options).map(drop)
    });
}

#[test]
fn a_price_list_that_is_written_as_recipes_in_coins_has_profits() {
    let sheet = |money: &str| format!("name,give,get\nbuy ore,4 {money},1 Ore\nsell ore,1 Ore,6 {money}");
    let answer = |money| check(&Files::default().with_bytes("trades.csv", sheet(money)), &Control::default()).unwrap();
    assert_eq!(answer("Coin").reading.currency.as_deref(), Some("Coin"));
    assert_eq!(answer("Coin").exploits[0].multiple, Some(1.5));
    assert_eq!(answer("Wood").reading.currency, None);
}
