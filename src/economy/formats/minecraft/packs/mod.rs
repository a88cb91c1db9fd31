//! Recipes and tags: from the game's jar, then mods, then data packs.

mod find;
mod groups;
mod manifest;
mod order;
mod pack;
mod remarks;
mod tags;
mod trades;

use std::collections::BTreeMap;

use super::layout::{self, file_name};
use crate::economy::draft::Draft;
use crate::economy::formats::Input;
use crate::input::counts::counted;
use crate::input::files::File;
use crate::{Diagnostic, Result};

pub(crate) fn read(input: &Input<'_>, draft: &mut Draft) -> Result<()> {
    let packs = find::packs(input, &mut draft.diagnostics)?;
    if packs.is_empty() {
        return Ok(());
    }
    let packs = order::as_the_game_loads(packs, &mut draft.diagnostics);
    input.control.check()?;
    trades::add(&packs, input.control, draft)?;
    doubt_scripts(input, draft);
    Ok(())
}

/// Scripts add and remove recipes while the game starts, so what they do is in no file.
fn doubt_scripts(input: &Input<'_>, draft: &mut Draft) {
    let mut scripts: BTreeMap<&str, Vec<&File>> = BTreeMap::new();
    for (_, file) in layout::files_in_use(input) {
        let is_under = |folder| layout::after(file.name(), folder).is_some();
        let tool = match &*file.extension() {
            "js" | "ts" if is_under("server_scripts") && !is_untouched_example(file, input) => "KubeJS",
            "zs" => "CraftTweaker",
            "groovy" if is_under("groovy") => "GroovyScript",
            _ => continue,
        };
        scripts.entry(tool).or_default().push(file);
    }
    for (tool, files) in scripts {
        let message =
            format!("{tool} may change recipes, in {} that outwit cannot run", counted(files.len(), "script"));
        let hint = "put the recipes that they add, change or remove in a data pack, then pass --allow scripted-recipes";
        draft.diagnostics.push(Diagnostic::doubt("scripted-recipes", message, hint).about(tool).at(files[0].place()));
    }
}

/// `KubeJS` writes a script that only says hello.
fn is_untouched_example(file: &File, input: &Input<'_>) -> bool {
    let only_greets = |text: &str| text.contains("Hello, World!") && !text.contains("Event");
    matches!(file_name(file.name()), "example.js" | "main.js")
        && file.source(input.encoding).is_ok_and(|source| only_greets(source.text()))
}
