//! Sheets as designers keep them: each is read rightly, or doubted, or refused, and never misread in silence.

use outwit::economy::{Answer, CheckOptions, Economy, Options, Verdict};
use outwit::{Control, Files, Result, Rng};
use rust_xlsxwriter::{Format, Workbook};
use serde_json::Value;

use crate::common::{Scratch, outwit, outwit_with_input};

#[derive(Debug, PartialEq)]
enum Outcome {
    Right,
    DoubtedOrRefused,
    SilentlyWrong,
}

fn judge(case: &Value) -> (Outcome, String) {
    let scratch = Scratch::new();
    let write = |(name, text): (&String, &Value)| scratch.write(&format!("game/{name}"), text.as_str().unwrap());
    let mut paths: Vec<String> = case["files"].as_object().unwrap().iter().map(write).collect();
    if case["in_folder"] == true {
        paths = vec![scratch.argument("game")];
    }
    let flags =
        case["flags"].as_array().unwrap().iter().map(|flag| shlex::try_quote(flag.as_str().unwrap()).unwrap().into());
    let run =
        outwit(&format!("economy check --json {}", paths.into_iter().chain(flags).collect::<Vec<String>>().join(" ")));
    if run.code == Some(2) {
        return (Outcome::DoubtedOrRefused, run.stderr);
    }
    let answer: Value = serde_json::from_str(&run.stdout).unwrap();
    let has = |list: &str, code: &Value| {
        code.is_null() || answer[list].as_array().unwrap().iter().any(|it| it["code"] == *code)
    };
    let is_near =
        |due: f64| answer["exploits"][0]["multiple"].as_f64().is_some_and(|found| (found / due - 1.0).abs() < 1e-5);
    let is_right = answer["verdict"] == case["verdict"]
        && case["multiple"].as_f64().is_none_or(is_near)
        && has("doubts", &case["doubt"])
        && has("notes", &case["note"]);
    let outcome = match (is_right, answer["doubts"].as_array().unwrap().is_empty()) {
        (false, true) => Outcome::SilentlyWrong,
        (true, true) => Outcome::Right,
        (true, false) if !case["doubt"].is_null() => Outcome::Right,
        (_, false) => Outcome::DoubtedOrRefused,
    };
    (outcome, run.stdout)
}

/// Both lists are invented and model-labelled. A case that is right, but has a needless doubt, fails.
#[test]
fn every_case_is_right_or_doubted_where_it_may_be() {
    let lines = include_str!("sheets/cases.jsonl").lines().chain(include_str!("sheets/more.jsonl").lines());
    let mut failures = Vec::new();
    for case in lines.map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let (outcome, output) = judge(&case);
        if outcome == Outcome::SilentlyWrong || outcome == Outcome::DoubtedOrRefused && case["may_doubt"] != true {
            failures.push(format!("{} is {outcome:?}: {output}", case["name"]));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn check(files: &Files, columns: &[&str]) -> Result<Answer> {
    let (mut options, control) = (Options::default(), Control::default());
    options.columns = columns.iter().map(|&column| column.to_owned()).collect();
    Economy::read(files, &options, &control)?.check(&CheckOptions::default(), &control)
}

fn multiples(answer: &Answer) -> Vec<Option<f64>> {
    answer.exploits.iter().map(|exploit| exploit.multiple).collect()
}

type Grid = Vec<Vec<String>>;

fn grid(text: &str) -> Grid {
    text.lines().map(|line| line.split('|').map(str::to_owned).collect()).collect()
}

/// Prices and recipes with one loop, which needs every column.
fn clean_sheets() -> [Grid; 2] {
    [
        grid("Item|Lot|Buy|Sell|Discount\nCopper Ore|10|40|10|25%\nCharcoal|1|2|1|\nLantern|1|90|60|\nFeather|1|3|1|"),
        grid(
            "Recipe|Input|Output|Chance|Fee\nSmelt|2 Copper Ore + Charcoal|3 Plate|90%|1\nCraft|4 Plate|Lantern|80%|5",
        ),
    ]
}

fn as_csv(sheets: &[Grid; 2]) -> Files {
    let line = |row: &Vec<String>| {
        row.iter().map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).collect::<Vec<_>>().join(",")
    };
    let text = |grid: &Grid| grid.iter().map(line).collect::<Vec<_>>().join("\n");
    Files::default().with_bytes("a.csv", text(&sheets[0])).with_bytes("b.csv", text(&sheets[1]))
}

/// Spoils a text as a person or a program might. Its numbers keep their values, as no reader could see those change.
fn spoil(text: &str, rng: &mut Rng) -> String {
    const BEFORE: [&str; 10] = ["~", "- ", "my ", "(", "'", "\u{200b}", "ca. ", "*", "= ", "old "];
    const AFTER: [&str; 12] = ["?", "s", " (est.)", "*", ".", " pcs", "\u{a0}", " [tbd]", ")", "!", " ok", "_"];
    let mut chars: Vec<char> = text.chars().collect();
    let mut pick = |count: usize| usize::try_from(rng.below(count as u64)).unwrap();
    let letters: Vec<usize> =
        (1..chars.len()).filter(|&at| chars[at].is_alphabetic() && chars[at - 1].is_alphabetic()).collect();
    let at = letters.get(pick(letters.len().max(1))).copied();
    match (pick(9), at) {
        (0, Some(at)) => drop(chars.remove(at)),
        (1, Some(at)) => chars.swap(at - 1, at),
        (2, Some(at)) => chars.insert(at, chars[at]),
        (3, Some(at)) => chars[at] = ['é', 'q', 'z', '?'][pick(4)],
        (4, _) => return text.to_uppercase().replace(' ', ["_", "", "-", "  "][pick(4)]),
        (5 | 6, _) => return format!("{}{text}", BEFORE[pick(BEFORE.len())]),
        _ => return format!("{text}{}", AFTER[pick(AFTER.len())]),
    }
    chars.into_iter().collect()
}

#[test]
fn a_spoiled_sheet_gives_the_same_answer_or_a_doubt_or_a_refusal() {
    let clean = check(&as_csv(&clean_sheets()), &[]).unwrap();
    assert!(clean.verdict == Verdict::Exploits && clean.reading.doubts.is_empty());
    let (mut same, mut misread) = (0, std::collections::BTreeSet::new());
    for seed in 0..2000 {
        let (mut sheets, mut rng) = (clean_sheets(), Rng::new(seed));
        let mut cells: Vec<&mut String> =
            sheets.iter_mut().flatten().flatten().filter(|cell| !cell.is_empty()).collect();
        let cell = cells.swap_remove(usize::try_from(rng.below(cells.len() as u64)).unwrap());
        *cell = spoil(cell, &mut rng);
        let spoiled = cell.clone();
        match check(&as_csv(&sheets), &[]) {
            Ok(answer) if multiples(&answer) == multiples(&clean) => same += 1,
            Ok(answer) if answer.reading.doubts.is_empty() => drop(misread.insert(spoiled)),
            _ => {}
        }
    }
    assert!(misread.is_empty(), "misread in silence: {misread:?}");
    assert!(same > 600, "only {same} answers were the same");
}

fn as_workbook(sheets: &[Grid]) -> Workbook {
    let mut book = Workbook::new();
    for grid in sheets {
        let sheet = book.add_worksheet();
        for (row, cells) in (2..).zip(grid) {
            for (column, text) in (1..).zip(cells) {
                match (text.parse::<f64>(), text.strip_suffix('%').map(str::parse::<f64>)) {
                    (Ok(number), _) => sheet.write(row, column, number),
                    (_, Some(Ok(percent))) => sheet.write(row, column, percent / 100.0),
                    _ => sheet.write(row, column, text),
                }
                .unwrap();
            }
        }
    }
    book
}

fn check_workbook(mut book: Workbook) -> Answer {
    check(&Files::default().with_bytes("game.xlsx", book.save_to_buffer().unwrap()), &[]).unwrap()
}

#[test]
fn a_workbook_gives_the_answer_of_its_csv_with_cells_for_places() {
    let answer = check_workbook(as_workbook(&clean_sheets()));
    assert_eq!(multiples(&answer), multiples(&check(&as_csv(&clean_sheets()), &[]).unwrap()));
    assert_eq!(answer.exploits[0].written.cell(), Some("Sheet1!E6"));
    let roles: Vec<&str> = answer.reading.read[0].tables[1].columns.iter().map(|column| &*column.role).collect();
    assert_eq!((roles, answer.reading.doubts.len()), (vec!["name", "give", "get", "chance", "fee"], 0));
}

#[test]
fn a_price_that_is_merged_down_holds_for_each_row() {
    let mut book = as_workbook(&[grid("Item|Buy|Sell\nIron|20\nTin|10")]);
    book.worksheet_from_index(0).unwrap().merge_range(3, 3, 4, 3, "12", &Format::new()).unwrap();
    assert_eq!(multiples(&check_workbook(book)), [Some(1.2)]);
}

#[test]
fn a_sheet_with_unknown_headings_is_a_doubt_if_it_prices_known_goods_and_else_a_note() {
    let prices = grid("Item|Buy|Sell\nIron|10|5");
    let answer = check_workbook(as_workbook(&[prices.clone(), grid("Foo|Bar\nIron|12")]));
    assert_eq!(answer.verdict, Verdict::Unsure);
    let answer = check_workbook(as_workbook(&[prices, grid("Level|XP\n1|100")]));
    assert_eq!((answer.verdict, &*answer.reading.notes[0].code), (Verdict::Clean, "no-table"));
}

#[test]
fn a_file_with_no_table_is_passed_over_in_a_folder_and_refused_by_name() {
    let scratch = Scratch::new();
    scratch.write("game/prices.csv", "Item,Buy,Sell\nIron,10,5");
    scratch.write("game/~$prices.xlsx", "a lock");
    let levels = scratch.write("game/levels.csv", b"Niveau,Exp\xe9rience\n1,100");
    let answer = outwit(&format!("economy check --json {}", scratch.argument("game"))).json();
    assert_eq!(answer["notes"][0]["code"], "no-table");
    outwit(&format!("economy check {levels}")).fails(2, &["line 1", "--encoding"]);
    outwit(&format!("economy check {levels} --encoding latin1")).fails(2, &["no header row", "--column"]);
    outwit_with_input("economy check -", "Level,XP\n1,100").fails(2, &["standard input", "--column"]);
}

#[test]
fn a_stated_column_must_be_there_and_have_a_known_role() {
    let files = Files::default().with_bytes("a.csv", "Item,Buy,Haggle\nIron,10,12");
    assert_eq!(multiples(&check(&files, &["hag*=sell"]).unwrap()), [Some(1.2)]);
    for (column, cause) in [("Hagle=sell", "\"Haggle\"?"), ("Haggle=sel", "\"sell\"?"), ("Haggle", "HEADING=ROLE")] {
        assert!(check(&files, &[column]).unwrap_err().cause().contains(cause), "{column}");
    }
}

#[test]
fn a_fix_changes_the_number_and_no_other_byte() {
    for (before, after) in [
        (
            "Item,Buy,Sell\r\nIron, \"$1,000.50\" ,\"$1,200.00\"\r\n",
            "Item,Buy,Sell\r\nIron, \"$1,000.50\" ,\"$1000.50\"\r\n",
        ),
        ("Objet;Achat;Vente\nBlé;10,5 €;12,5 €", "Objet;Achat;Vente\nBlé;10,5 €;10,5 €"),
        ("Item,Buy,Sell,Tax\nIron,90,200,10%", "Item,Buy,Sell,Tax\nIron,90,100,10%"),
        ("Give,Get\n10g,Iron\nIron,12g", "Give,Get\n10g,Iron\nIron,10g"),
    ] {
        let scratch = Scratch::new();
        outwit(&format!("economy fix --write {}", scratch.write("a.csv", before))).text();
        assert_eq!(scratch.read("a.csv"), after);
    }
}

#[test]
fn a_world_keeps_goods_whose_names_look_like_totals_or_chances() {
    for (text, good) in [
        ("Item,Buy,Sell\nTotal,10,20\nIron,5,2", "Total"),
        ("Item,Buy,Sell\nIron,5,2\nTotal,10,20", "Total"),
        ("inputs,outputs\nOre,Cocoa 70%\n2 Cocoa 70%,Ore", "Cocoa 70%"),
        ("inputs,outputs\nOre,70% Cocoa\n70% Cocoa,Ore", "70% Cocoa"),
    ] {
        let scratch = Scratch::new();
        let world = outwit(&format!("market convert {}", scratch.write("a.csv", text))).stdout;
        assert!(world.contains(&format!("{{ name = \"{good}\", value")), "{text}: {world}");
    }
}

#[test]
fn keys_say_what_a_trade_is() {
    let text = "Shop,Item,Buy,Sell\nSmithy,Sword,9,5\n\nName,Input,Output\n,Iron,Nail\n,Iron,Sword\n,Tin,Sword\nMelt,Sword,Iron";
    let scratch = Scratch::new();
    outwit(&format!("economy export {} -o {}", scratch.write("a.csv", text), scratch.argument("a.json"))).text();
    let export: Value = serde_json::from_str(&scratch.read("a.json")).unwrap();
    let keys: Vec<&str> = export["trades"].as_array().unwrap().iter().map(|it| it["key"].as_str().unwrap()).collect();
    let due =
        ["buy Smithy/Sword", "sell Smithy/Sword", "make Nail", "make Sword from Iron", "make Sword from Tin", "Melt"];
    assert_eq!(keys, due);
}
