//! A listing of every `--help`, which is promised for good: a change may only add to it.

mod common;

use common::outwit;

/// The help of a command, then that of each command under it.
fn helps(command: &str) -> Vec<(String, String)> {
    let help = outwit(&format!("{command} --help")).text().to_owned();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name));
    let below: Vec<_> = names.flat_map(|name| helps(format!("{command} {name}").trim())).collect();
    std::iter::once((command.to_owned(), help)).chain(below).collect()
}

#[test]
fn every_help() {
    let helps = helps("");
    for (command, help) in helps.iter().filter(|(_, help)| !help.contains("\nCommands:")) {
        let (_, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("{command} has no example"));
        assert!(examples.contains(&format!("outwit {command}")), "{command}");
    }
    let pages: Vec<String> = helps.iter().map(|(command, help)| format!("==== outwit {command}\n{help}")).collect();
    insta::assert_snapshot!(pages.join("\n"));
}

#[test]
fn alone_it_lists_a_command_to_try_in_each_family_and_it_completes_them() {
    for family in ["market", "rps", "wonders", "puzzle"] {
        assert!(outwit("").text().contains(&format!("  outwit {family} ")));
        assert!(outwit("completions bash").text().contains(family));
    }
}
