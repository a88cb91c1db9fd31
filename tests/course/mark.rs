//! `market mark`, on a sound set and on one for each function that is missing or wrong. Also the layouts.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::{BINARY, Scratch, outwit};

const HEADERS: [(&str, &str); 3] = [
    ("good.h", "#pragma once\nenum good { HONEY, WRENCH, MOTOR, MAX_GOOD };\nstruct wallet { unsigned data[MAX_GOOD]; };"),
    (
        "stockex.h",
        "#pragma once\n#include <stddef.h>\n#include \"good.h\"\nstruct transac { struct wallet in, out; int from, to; };
        struct stockex { const char *name; size_t count; struct transac trades[2]; };",
    ),
    ("queue.h", "struct teddy { int id; };\nstruct queue { int size, priorities[20]; struct teddy *teddies[20]; };"),
];

const TABLES: [(&str, &str); 3] = [
    (
        "good.c",
        r#"#include <limits.h>
        #include "good.h"
        static const char *names[] = {"Honey", "Wrench", "Motor"};
        static unsigned values[] = {1, 5, 9}, totals[] = {UINT_MAX, 30, 40};"#,
    ),
    (
        "stockex.c",
        r#"#include "stockex.h"
        static struct stockex places[] = {
            {"Port", 2, {{{{4}}, {{0, 1}}, 0, 1}, {{{8}}, {{0, 0, 1}}, 0, 0}}},
            {"Hill", 1, {{{{0, 1}}, {{6}}, 1, 0}}},
        };"#,
    ),
    ("queue.c", "#include \"queue.h\""),
];

const PUSH: &str = "int at = h->size++;
    for (; at && h->priorities[at - 1] <= p; at--) h->priorities[at] = h->priorities[at - 1], h->teddies[at] = h->teddies[at - 1];
    h->priorities[at] = p, h->teddies[at] = t;";

/// Each function's part, signature and sound body.
const FUNCTIONS: [(&str, &str, &str); 17] = [
    ("0", "const char *good__string(enum good g)", "return names[g];"),
    ("0", "unsigned good__value(enum good g)", "return values[g];"),
    ("3", "unsigned good__total_amount(enum good g)", "return totals[g];"),
    ("3", "void good__set_value(enum good g, unsigned v)", "values[g] = v;"),
    ("3", "void good__set_total_amount(enum good g, unsigned v)", "totals[g] = v;"),
    ("0", "const struct stockex *starting_stockex(void)", "return places;"),
    ("0", "const char *stockex__name(const struct stockex *s)", "return s->name;"),
    ("0", "size_t stockex__num_transactions(const struct stockex *s)", "return s->count;"),
    ("0", "const struct transac *stockex__transaction(const struct stockex *s, size_t i)", "return s->trades + i;"),
    ("0", "struct wallet transac__in_wallet(const struct transac *t)", "return t->in;"),
    ("0", "struct wallet transac__out_wallet(const struct transac *t)", "return t->out;"),
    ("1", "const struct stockex *transac__stockex(const struct transac *t)", "return places + t->from;"),
    ("1", "const struct stockex *transac__next_stockex(const struct transac *t)", "return places + t->to;"),
    ("queue", "struct queue queue__new(void)", "return (struct queue){0};"),
    ("queue", "void queue__push(struct queue *h, int p, struct teddy *t)", PUSH),
    ("queue", "struct teddy *queue__top(struct queue *h)", "return h->teddies[h->size - 1];"),
    ("queue", "struct teddy *queue__pop(struct queue *h)", "return h->teddies[--h->size];"),
];

/// A function, a wrong body, and words that the finding must have besides the function's name.
const WRONG: [(&str, &str, &str); 24] = [
    ("good__string", "return names[g > 0];", "its own name"),
    ("good__string", "return g == MOTOR ? 0 : names[g];", "(2) returns NULL"),
    ("good__value", "return values[g] + 1;", "(HONEY) returns 2: it must return 1"),
    ("good__total_amount", "return g ? totals[g] : 1000;", "UINT_MAX"),
    ("good__set_value", "", "leaves good__value(1) at 5"),
    ("good__set_value", "values[g] = totals[g] = v;", "also changes good__total_amount(1)"),
    ("good__set_total_amount", "totals[g] += v;", "leaves good__total_amount(1) at 67"),
    ("starting_stockex", "return 0;", "returns NULL"),
    ("stockex__name", "return places->name;", "\"Port\" for all 2 exchanges"),
    ("stockex__name", "return s == places ? s->name : *(char *volatile *)0;", "crashed"),
    ("stockex__num_transactions", "return 0;", "no teddy can ever trade"),
    ("stockex__transaction", "return s->trades;", "same address"),
    ("transac__in_wallet", "struct wallet w; w.data[0] = t->in.data[0]; return w;", "initialised"),
    ("transac__out_wallet", "return t->in;", "holds Honey, and so does transac__in_wallet()"),
    ("transac__stockex", "return places + t->to;", "transaction 0 at \"Port\""),
    ("transac__next_stockex", "static int calls; return places + calls++ % 2;", "same exchange"),
    ("transac__next_stockex", "void exit(int); exit(0);", "ends the program"),
    ("transac__next_stockex", "return places + t->from;", "\"Hill\" cannot be reached"),
    ("transac__next_stockex", "return places;", "\"Hill\" cannot be reached"),
    ("queue__new", "return (struct queue){1, {0}, {(void *)8}};", "an empty queue"),
    ("queue__push", "h->teddies[h->size++] = t;", "priorities 10, 20 returns the teddy of priority 20, not 10"),
    ("queue__top", "return h->teddies[0];", "the least priority comes first"),
    ("queue__pop", "return h->teddies[h->size - 1];", "already popped"),
    ("queue__pop", "return h->size--, h->teddies[0];", "the least priority comes first"),
];

fn name(signature: &str) -> &str {
    signature.split('(').next().unwrap().rsplit([' ', '*']).next().unwrap()
}

/// Writes the sound set in `folder`, but that the function `changed` has this text. Returns the folder.
fn team(scratch: &Scratch, folder: &str, changed: &str, text: &str) -> String {
    for (file, header) in HEADERS {
        let own = FUNCTIONS.iter().filter(|(_, signature, _)| file_of(signature) == file.replace(".h", ".c"));
        let declared: Vec<_> = own.map(|function| function.1).filter(|signature| name(signature) != changed).collect();
        scratch.write(&format!("{folder}/{file}"), format!("{header}\n{};\n", declared.join(";\n")));
    }
    for (file, tables) in TABLES {
        let defined =
            FUNCTIONS.iter().filter(|(_, signature, _)| file_of(signature) == file).map(|(_, signature, body)| {
                if name(signature) == changed { text.to_owned() } else { format!("{signature} {{ {body} }}") }
            });
        scratch.write(&format!("{folder}/{file}"), format!("{tables}\n{}\n", defined.collect::<Vec<_>>().join("\n")));
    }
    folder.to_owned()
}

fn file_of(signature: &str) -> &'static str {
    ["good.c", "queue.c"].into_iter().find(|file| name(signature).starts_with(&file[..4])).unwrap_or("stockex.c")
}

fn marks(scratch: &Scratch, arguments: &[String]) -> Vec<Value> {
    scratch.outwit(&format!("market mark --json {}", arguments.join(" "))).json()["teams"].as_array().unwrap().clone()
}

/// Asserts that the function's part fails for one reason, told in these words, and that no other part is blamed.
#[track_caller]
fn assert_fails(team: &Value, function: &str, words: &str) {
    let part = FUNCTIONS.iter().find(|(_, signature, _)| name(signature) == function).unwrap().0;
    let findings = team["findings"].as_array().unwrap();
    let faults: Vec<_> = findings.iter().filter(|finding| finding["code"] != "untested").collect();
    let message = faults.first().map_or("", |fault| fault["message"].as_str().unwrap());
    assert!(
        faults.len() == 1 && faults[0]["part"] == part && message.contains(function) && message.contains(words),
        "{team:#}"
    );
    for other in ["0", "1", "3", "queue"] {
        let passed = if other == "queue" { &team["queue"] } else { &team["achievements"][other] };
        assert_eq!(*passed, findings.iter().all(|finding| finding["part"] != other), "{team:#}");
    }
}

#[test]
fn a_sound_set_passes_with_nothing_to_say() {
    let scratch = Scratch::new();
    let expected = json!({"team": "ours", "achievements": {"0": true, "1": true, "3": true}, "queue": true,
        "findings": [], "remarks": []});
    assert_eq!(marks(&scratch, &[team(&scratch, "ours", "", "")]), [expected]);
    let exported = outwit("market mark examples/c/sicily --json").json();
    assert_eq!((&exported["teams"][0]["findings"], exported["teams"][0].get("queue")), (&json!([]), None));
}

#[test]
fn each_missing_function_is_named_with_its_prototype() {
    let scratch = Scratch::new();
    let functions = FUNCTIONS.map(|(_, signature, _)| name(signature));
    let teams = marks(&scratch, &functions.map(|function| team(&scratch, function, function, "")));
    assert_eq!(teams.len(), functions.len());
    for (team, function) in teams.iter().zip(functions) {
        assert_fails(team, function, "is missing: define `");
    }
}

#[test]
fn each_wrong_function_is_told_with_the_case_that_shows_it() {
    let scratch = Scratch::new();
    let signature = |function| FUNCTIONS.iter().find(|(_, signature, _)| name(signature) == function).unwrap().1;
    let folders = WRONG.iter().enumerate().map(|(number, &(function, body, _))| {
        team(&scratch, &format!("team{number}"), function, &format!("{} {{ {body} }}", signature(function)))
    });
    let teams = marks(&scratch, &folders.collect::<Vec<_>>());
    assert_eq!(teams.len(), WRONG.len());
    for (team, (function, _, words)) in teams.iter().zip(WRONG) {
        assert_fails(team, function, words);
    }
}

#[test]
fn slips_of_name_and_signature_hangs_and_broken_builds_stop_no_other_team() {
    let scratch = Scratch::new();
    let arguments = [
        team(&scratch, "a", "stockex__name", "const char *stockex_name(const struct stockex *s) { return s->name; }"),
        team(&scratch, "b", "queue__pop", "struct teddy *queue__pop(struct queue *h, int n) { return 0; }"),
        team(&scratch, "c", "good__set_value", "void good__set_value(enum good g, unsigned v) { for (;;); }"),
        team(&scratch, "d", "queue__top", "nonsense here"),
        team(&scratch, "e", "good__value", "nonsense here"),
        "a/good.c --time-limit 2".to_owned(),
    ];
    let teams = marks(&scratch, &arguments);
    assert_fails(&teams[0], "stockex__name", "is stockex_name a slip for it?");
    assert_fails(&teams[1], "queue__pop", "make it `struct teddy* queue__pop(struct queue* h)`");
    assert_fails(&teams[2], "good__set_value", "a loop that never ends");
    assert_eq!((&teams[3]["queue"], &teams[3]["achievements"]["0"]), (&json!(false), &json!(true)));
    for (team, words) in teams[3..].iter().zip(["queue.c:", "good.c:", "this is a file"]) {
        assert!(team["findings"][0]["message"].as_str().unwrap().contains(words), "{team:#}");
    }
    assert_eq!(teams[4]["achievements"], json!({"0": false, "1": false, "3": false}));
    assert!(scratch.outwit("market mark b").text().contains("b\n  queue: queue__pop() in queue.c cannot be called"));
}

#[test]
fn what_is_no_teams_fault_is_an_error() {
    outwit("market mark examples/c/fair nowhere").fails(2, &["nowhere"]);
    let run =
        Command::new(BINARY).args(["market", "mark", "examples/c/fair"]).env("CC", "no-such-cc").output().unwrap();
    assert!(run.status.code() == Some(2) && String::from_utf8_lossy(&run.stderr).contains("\"no-such-cc\" is missing"));
}

#[test]
fn a_queue_that_knows_teddies_by_a_field_passes_and_a_dead_start_is_a_remark() {
    let scratch = Scratch::new();
    let by_id = "struct teddy *queue__top(struct queue *h) {
        for (int at = 0;; at++) if (h->teddies[at]->id == h->teddies[h->size - 1]->id) return h->teddies[at]; }";
    let folder = team(&scratch, "team", "queue__top", by_id);
    scratch.write(
        "team/stockex.c",
        scratch.read("team/stockex.c").replace("{{4}}", "{{4000}}").replace("{{8}}", "{{8000}}"),
    );
    let team = &marks(&scratch, &[folder])[0];
    assert_eq!((&team["queue"], &team["findings"]), (&json!(true), &json!([])));
    assert!(team["remarks"][0].as_str().unwrap().contains("nobody can trade"));
}

#[test]
fn both_commands_find_the_briefs_layout_also_a_level_down() {
    let scratch = Scratch::new();
    let layouts = [("a", "latest/src"), ("b", "achiev10/src"), ("c", "project-7/latest"), ("d", "x/achievement-2/src")];
    for (folder, place) in layouts {
        team(&scratch, &format!("class/{folder}/{place}"), "", "");
    }
    for older in ["a/achiev3/src", "b/achiev9/src", "d/x/achievement-0"] {
        team(&scratch, &format!("class/{older}"), "good__value", "nonsense here");
    }
    let teams = marks(&scratch, &layouts.map(|(folder, _)| format!("class/{folder}")));
    for (team, (folder, place)) in teams.iter().zip(layouts) {
        assert_eq!((&team["found_in"], &team["findings"]), (&json!(place), &json!([])));
        let run = scratch.outwit(&format!("market import class/{folder}"));
        assert!(run.text().contains("Wrench") && (folder == "a" || run.stderr.contains(place)), "{run:?}");
    }
    scratch.outwit("market import class").fails(2, &["several projects (a, b)"]);
    scratch.write("half/latest/src/good.c", "");
    scratch.outwit("market import half").fails(2, &["no good.h, stockex.h, stockex.c in latest/src/"]);
}

#[test]
fn files_of_other_endings_come_along_and_a_guessed_encoding_is_told() {
    let scratch = Scratch::new();
    let folder = team(&scratch, "team", "", "");
    scratch.write(
        "team/good.c",
        scratch.read("team/good.c").replace("\"Wrench\", \"Motor\"", "\n#include \"goods.def\"\n"),
    );
    scratch.write("team/goods.def", b"\"Cl\xe9\",\n#include \"more/last.inc\"\n");
    scratch.write("team/more/last.inc", "\"Moteur\"");
    let run = scratch.outwit("market import team --json");
    assert_eq!((&run.json()["goods"][1]["name"], &run.json()["goods"][2]["name"]), (&json!("Clé"), &json!("Moteur")));
    run.fails(0, &["warning: goods.def, line 1", "Windows-1252", "also need goods.def"]);
    let team = &marks(&scratch, &[folder])[0];
    assert!(team["findings"] == json!([]) && team["remarks"][0].as_str().unwrap().contains("Windows-1252"));
}

fn replace(scratch: &Scratch, file: &str, old: &str, new: &str) {
    assert!(scratch.read(file).contains(old));
    scratch.write(file, scratch.read(file).replace(old, new));
}

#[test]
fn queue_c_is_tested_and_no_other_copy_stands_in() {
    let scratch = Scratch::new();
    let wrong = "struct teddy *queue__top(struct queue *h) { return h->teddies[0]; }";
    let folders = [("", ""), ("queue__top", wrong), ("queue__top", ""), ("queue__top", "nonsense here")];
    let folders: Vec<_> =
        (0..).zip(folders).map(|(at, (changed, text))| team(&scratch, &format!("t{at}"), changed, text)).collect();
    for (at, copied) in [1, 0, 0, 0].into_iter().enumerate() {
        scratch.write(&format!("t{at}/old_queue.c"), scratch.read(&format!("t{copied}/queue.c")));
    }
    let teams = marks(&scratch, &folders);
    assert_eq!(teams[0]["queue"], true);
    assert_eq!(teams[0]["remarks"], json!(["the queue tested is that of queue.c, not that of old_queue.c"]));
    assert_fails(&teams[1], "queue__top", "the least priority comes first");
    assert_fails(&teams[2], "queue__top", "is missing");
    assert_eq!((&teams[3]["queue"], &teams[3]["findings"][0]["code"]), (&json!(false), &json!("build")));
}

#[test]
fn a_version_that_is_passed_over_is_named_with_the_cause() {
    let scratch = Scratch::new();
    for folder in ["stale", "stale/latest/src", "half/achiev0/src", "tidy/latest/src", "tidy/achiev0/src"] {
        team(&scratch, folder, "", "");
    }
    for file in ["good.h", "good.c", "stockex.c"] {
        scratch.write(&format!("half/latest/src/{file}"), "");
    }
    let stale = "latest/src/ is passed over, as the files in the folder itself come first: to use it, give its path";
    let half = "latest/src/ is passed over for achiev0/src/, as it lacks stockex.h";
    let teams = marks(&scratch, &["stale half tidy".to_owned()]);
    assert_eq!([0, 1, 2].map(|at| teams[at]["remarks"].clone()), [json!([stale]), json!([half]), json!([])]);
    replace(&scratch, "stale/good.c", "Wrench", "Spanner");
    let run = scratch.outwit("market import stale");
    assert!(run.text().contains("Spanner") && run.stderr.contains(stale), "{run:?}");
}

#[test]
fn a_repeated_trade_fails_and_a_lone_exchange_or_an_undeclared_function_is_a_remark() {
    let scratch = Scratch::new();
    let setter = "void good__set_value(enum good g, unsigned v) { values[g] = v; }";
    let folders =
        [team(&scratch, "a", "", ""), team(&scratch, "b", "", ""), team(&scratch, "c", "good__set_value", setter)];
    replace(&scratch, "a/stockex.c", "\"Port\", 2", "\"Port\", 3");
    replace(&scratch, "a/stockex.c", "s->trades + i", "s->trades + (i ? i - 1 : 0)");
    replace(&scratch, "b/stockex.c", "{\"Hill\", 1, {{{{0, 1}}, {{6}}, 1, 0}}}", "{0}");
    replace(&scratch, "b/stockex.c", "t->to", "t->from");
    let teams = marks(&scratch, &folders);
    assert_fails(
        &teams[0],
        "stockex__transaction",
        "(s, 1) at the starting exchange returns the same address as for index 0",
    );
    for (team, words) in teams[1..].iter().zip(["never leaves", "good.h does not declare good__set_value(),"]) {
        assert!(team["findings"] == json!([]) && team["remarks"][0].as_str().unwrap().contains(words), "{team:#}");
    }
}

#[test]
fn a_floating_number_for_a_whole_one_is_a_fault_of_signature() {
    let scratch = Scratch::new();
    let cases = [
        ("good__value", "double good__value(enum good g) { return values[g]; }"),
        ("stockex__num_transactions", "float stockex__num_transactions(const struct stockex *s) { return s->count; }"),
        ("good__set_value", "void good__set_value(enum good g, double v) { values[g] = v; }"),
    ];
    let teams = marks(&scratch, &cases.map(|(function, text)| team(&scratch, function, function, text)));
    for (at, (function, _)) in cases.into_iter().enumerate() {
        assert_fails(&teams[at], function, "cannot be called as the brief declares it");
    }
    let narrower = "int stockex__num_transactions(const struct stockex *s) { return s->count; }";
    assert_eq!(marks(&scratch, &[team(&scratch, "int", cases[1].0, narrower)])[0]["findings"], json!([]));
}
