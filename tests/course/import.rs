//! Each slip, made by editing a sound set of files.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::{BINARY, Scratch, outwit};

const GOOD_H: &str = "#pragma once
enum good { HONEY, WRENCH, MAX_GOOD, ERROR_GOOD = -1 };
struct wallet { unsigned data[MAX_GOOD]; };
const char *good__string(enum good g);
unsigned good__value(enum good g);
";
const GOOD_C: &str = r#"#include "good.h"
const char *names[MAX_GOOD] = {"Honey", "Wrench"};
unsigned values[MAX_GOOD] = {1, 5};
const char *good__string(enum good g) { return names[g]; }
unsigned good__value(enum good g) { return values[g]; }
unsigned good__total_amount(enum good g) { return g ? 30 : 7; }
"#;
const STOCKEX_H: &str = r#"#pragma once
#include <stddef.h>
#include "good.h"
struct transac { struct wallet in, out; int to; };
struct stockex { const char *name; struct transac trade; };
const struct stockex *starting_stockex();
size_t stockex__num_transactions(const struct stockex *s);
const struct transac *stockex__transaction(const struct stockex *s, size_t i);
struct wallet transac__in_wallet(const struct transac *t), transac__out_wallet(const struct transac *t);
"#;
const STOCKEX_C: &str = r#"#include "stockex.h"
struct stockex places[] = {{"Port", {{{4, 0}}, {{0, 1}}, 1}}, {"Hill", {{{0, 1}}, {{6, 0}}, 0}}};
const struct stockex *starting_stockex() { /* start */ return places; }
const char *stockex__name(const struct stockex *s) { return s->name; }
size_t stockex__num_transactions(const struct stockex *s) { return 1; }
const struct transac *stockex__transaction(const struct stockex *s, size_t i) { return i ? NULL : &s->trade; }
struct wallet transac__in_wallet(const struct transac *t) { return t->in; }
struct wallet transac__out_wallet(const struct transac *t) { return t->out; }
const struct stockex *transac__next_stockex(const struct transac *t) { return places + t->to; }
"#;

/// Writes the four files in `folder` with each (old, new) replaced, and returns the folder as an argument.
fn team(scratch: &Scratch, folder: &str, edits: &[(&str, &str)]) -> String {
    let mut files = [("good.h", GOOD_H), ("good.c", GOOD_C), ("stockex.h", STOCKEX_H), ("stockex.c", STOCKEX_C)]
        .map(|(name, text)| (name, text.to_owned()));
    for (old, new) in edits {
        assert!(files.iter().any(|(_, text)| text.contains(old)), "{old}");
        for (_, text) in &mut files {
            *text = text.replace(old, new);
        }
    }
    for (name, text) in files {
        scratch.write(&format!("{folder}/{name}"), text);
    }
    scratch.argument(folder)
}

/// Imports, asserts that the slips are exactly these, and returns the world without its name.
#[track_caller]
fn imported(folder: &str, codes: &[&str]) -> Value {
    let run = outwit(&format!("market import {folder} --json"));
    let mut world = run.json();
    let found: Vec<_> = run.stderr.lines().map(|line| line.rsplit('[').next().unwrap().trim_end_matches(']')).collect();
    assert_eq!(found, codes, "{}", run.stderr);
    world.as_object_mut().unwrap().remove("name");
    world
}

fn sound() -> &'static Value {
    static WORLD: std::sync::OnceLock<Value> = std::sync::OnceLock::new();
    WORLD.get_or_init(|| edited(&[], &[]))
}

#[track_caller]
fn edited(edits: &[(&str, &str)], codes: &[&str]) -> Value {
    let scratch = Scratch::new();
    imported(&team(&scratch, "a team", edits), codes)
}

#[test]
fn sound_files_give_their_world_whatever_they_print() {
    assert_eq!(sound()["goods"][1], json!({"name": "Wrench", "value": 5, "supply": 30}));
    assert!(sound()["goods"][0].get("supply").is_none());
    assert_eq!(sound()["exchanges"][0]["trades"], json!([{"give": {"Honey": 4}, "get": {"Wrench": 1}, "to": "Hill"}]));
    assert_eq!(&edited(&[("/* start */", "puts(\"hello\");")], &[]), sound());
}

#[test]
fn other_files_are_used_only_where_needed() {
    let scratch = Scratch::new();
    team(
        &scratch,
        "team/src",
        &[("return values[g]", "return worth(g)"), ("const char *names", "#include \"more.h\"\nconst char *names")],
    );
    scratch.write("team/src/more.h", "unsigned worth(int g);");
    scratch.write("team/src/project.c", "unsigned worth(int g) { return g ? 5 : 1; } int main() { return lost(); }");
    scratch.write("team/src/a_test.c", "unsigned worth(int g) { return 9; } int main() { return 1; }");
    scratch.write("team/src/draft.c", "this is no C");
    assert_eq!(&imported(&scratch.argument("team"), &["extra-header", "extra-source"]), sound());
}

#[test]
fn slips_in_headers_leave_the_world_as_it_is() {
    let unguarded = ("#pragma once", "");
    let both = ("#include \"stockex.h\"", "#include <stddef.h>\n#include \"good.h\"\n#include \"stockex.h\"");
    for (edits, code) in [
        (&[("struct wallet {", "int shared; int set = 3; struct wallet {")][..], "header-global"),
        (&[unguarded], "include-order"),
        (&[unguarded, ("#include <stddef.h>\n#include \"good.h\"", ""), both], "include-order"),
        (&[("struct wallet {", "static const unsigned int UINT_MAX = 9;\nstruct wallet {")], "own-uint-max"),
        (&[("struct wallet {", "#define UINT_MAX 9\nstruct wallet {")], "own-uint-max"),
    ] {
        assert_eq!(&edited(edits, &[code]), sound(), "{code}");
    }
}

#[test]
fn slips_in_names_and_tables_leave_the_world_as_it_is() {
    let fill = ("/* start */", "extern unsigned values[]; values[1] = 5;");
    for (edits, code) in [
        (&[("stockex__name", "stockex_name")][..], "misspelt-name"),
        (&[("Wrench\"", "Wrench\\n\""), ("Port\"", "Port\\n\"")], "untidy-name"),
        (&[("MAX_GOOD, ERROR", "MAX_GOOD = 20, ERROR")], "unnamed"),
        (&[("{1, 5}", "{1}"), fill], "late-tables"),
        (&[("{ return 1; }", "{ return 2; }")], "null-trade"),
    ] {
        assert_eq!(&edited(edits, &[code]), sound(), "{code}");
    }
}

#[test]
fn what_is_missing_or_odd_is_guessed() {
    let early =
        edited(&[("transac__next_stockex", "a"), ("good__total_amount", "b")], &["no-next-stockex", "no-total-amount"]);
    assert_eq!(early["exchanges"].as_array().unwrap().len(), 1);
    assert!(early["goods"][1].get("supply").is_none());
    assert_eq!(edited(&[("HONEY", "MIEL"), ("Honey", "Miel")], &["no-honey"])["currency"], "Miel");
    assert_eq!(edited(&[("{{6, 0}}", "{{6, 1}}")], &["both-sides"])["catalysts"], true);
    assert_eq!(edited(&[("Hill", "port")], &["repeated-name"])["exchanges"][1]["name"], "port (1)");
}

#[test]
fn reversed_wallets_get_a_hint_and_a_flag() {
    let scratch = Scratch::new();
    let folder = team(&scratch, "team", &[("struct wallet in, out", "struct wallet out, in")]);
    outwit(&format!("market import {folder}")).fails(0, &["try --swap", "[no-first-trade]"]);
    assert_eq!(&imported(&format!("{folder} --swap"), &[]), sound());
}

#[test]
fn failures_are_explained_and_write_nothing() {
    let scratch = Scratch::new();
    for (code, flags, words) in [
        ("*(volatile int *)0 = 1;", "", &["crashed", "starting_stockex()"][..]),
        ("for (;;);", "--time-limit 0.2", &["time limit of 0.2 s", "starting_stockex()"]),
        ("static char noise[1 << 20]; for (;;) write(1, noise, sizeof noise);", "--time-limit 60", &["64 MiB"]),
        ("exit(0);", "", &["exited early"]),
        ("nonsense;", "", &["do not compile", "stockex.c:3", "nonsense"]),
        ("nowhere();", "", &["do not link", "nowhere"]),
    ] {
        let folder = team(&scratch, "team", &[("/* start */", code)]);
        outwit(&format!("market import {folder} {flags} -o {}", scratch.argument("w.toml"))).fails(2, words);
        assert!(!scratch.path("w.toml").exists());
    }
    outwit("market import docs").fails(2, &["no good.h, good.c, stockex.h, stockex.c"]);
    let run =
        Command::new(BINARY).args(["market", "import", "examples/c/fair"]).env("CC", "no-such-cc").output().unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&run.stderr).contains("compiler \"no-such-cc\" is missing"));
}

#[test]
fn marking_goes_on_past_failures() {
    let scratch = Scratch::new();
    let teams = [
        team(&scratch, "broken", &[("/* start */", "nonsense;")]),
        team(&scratch, "one/team/src", &[("stockex__name", "stockex_name")]),
        team(&scratch, "two/team", &[]),
    ];
    for (flag, is_forgiven) in [("--strict", false), ("", true)] {
        let run =
            outwit(&format!("market import {} --out-dir {} --json {flag}", teams.join(" "), scratch.argument("out")));
        run.fails(2, &["nonsense"]);
        let rows = &serde_json::from_str::<Value>(&run.stdout).unwrap()["teams"];
        assert_eq!(rows[1]["slips"][0]["code"], "misspelt-name");
        assert_eq!(scratch.path("out/team.toml").exists(), is_forgiven);
        assert_eq!((&rows[2]["team"], &rows[2]["trades"]), (&json!("team-3"), &json!(2)));
    }
}
