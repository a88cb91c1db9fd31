//! Builds the program that walks a team's world, mending what stands in the way.

use std::collections::BTreeSet;

use super::FILES;
use super::slip::{SlipCode, Slips};
use super::workshop::{Workshop, includes, put};
use crate::{Error, Result};

/// What compilers took when the course ran, and newer ones refuse. With a section for each function, the linker
/// drops those that the walk never calls, along with whatever they lack.
pub(super) const LENIENT: [&str; 8] = [
    "-w",
    "-fcommon",
    "-ffunction-sections",
    "-fdata-sections",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
];
const LINKING: &str =
    if cfg!(target_os = "macos") { "-Wl,-dead_strip" } else { "-Wl,--gc-sections,--allow-multiple-definition" };
const OPTIONAL: [&str; 4] = ["stockex__name", "stockex_name", "transac__next_stockex", "good__total_amount"];

/// A compiled file, with the global names that it defines and needs.
pub(super) struct Object {
    /// The source, as the compiler was given it.
    pub(super) file: String,
    pub(super) path: String,
    /// The flag of the C standard that it compiled under.
    pub(super) standard: &'static str,
    pub(super) defines: BTreeSet<String>,
    needs: BTreeSet<String>,
}

impl Object {
    /// The source, as the team knows it.
    pub(super) fn name(&self) -> &str {
        self.file.trim_start_matches("./")
    }
}

/// Leaves the program at `workshop.own("walk")`.
pub(super) fn build(workshop: &Workshop, slips: &mut Slips) -> Result<()> {
    let mut objects = team_files(workshop, slips)?;
    let (bridge, walk) = (workshop.own("bridge.c"), workshop.own("walk.c"));
    put(&bridge, include_str!("bridge.c"))?;
    put(&walk, include_str!("walk.c"))?;
    objects.push(required(workshop, &bridge, &["-fcommon", "-Werror=implicit-function-declaration"])?);
    let mut spare = neighbours(workshop, &objects)?;
    add_needed(&mut objects, &mut spare, &OPTIONAL, slips);
    let mut defined = BTreeSet::new();
    for name in objects.iter().flat_map(|object| &object.defines) {
        if !defined.insert(name.as_str()) && !name.starts_with('_') {
            slips.note(SlipCode::HeaderGlobal, format!("{name} is defined in several files: taken as one"));
        }
    }
    let [has_name, has_misspelt, has_next, has_total] = OPTIONAL.map(|name| defined.contains(name));
    let mut arguments = vec![walk.as_str()];
    if has_misspelt && !has_name {
        slips.note(SlipCode::MisspeltName, "stockex_name is taken for stockex__name");
        arguments.push("-Dstockex__name=stockex_name");
    }
    if !has_next {
        slips.note(SlipCode::NoNextStockex, "no transac__next_stockex: the world has one exchange, as at level 0");
        arguments.push("-DNO_NEXT_STOCKEX");
    }
    if !has_total {
        slips.note(SlipCode::NoTotalAmount, "no good__total_amount: supplies are unlimited");
        arguments.push("-DNO_TOTAL_AMOUNT");
    }
    link(workshop, &workshop.own("walk"), &arguments, &objects)
}

/// `good.c` and `stockex.c`, compiled once the headers are mended.
pub(super) fn team_files(workshop: &Workshop, slips: &mut Slips) -> Result<Vec<Object>> {
    read_through(workshop, slips);
    mend_headers(workshop, slips)?;
    ["good.c", "stockex.c"].into_iter().map(|file| required(workshop, file, &LENIENT)).collect()
}

/// Compiles a file, or fails with the compiler's words.
pub(super) fn required(workshop: &Workshop, file: &str, flags: &[&str]) -> Result<Object> {
    compile(workshop, file, flags)?.map_err(|said| Error::input(format!("the C files do not compile:\n{said}")))
}

/// Makes `program` of these files and flags, and the objects.
pub(super) fn link<'a>(
    workshop: &Workshop,
    program: &str,
    arguments: &[&str],
    objects: impl IntoIterator<Item = &'a Object>,
) -> Result<()> {
    let objects: Vec<_> = objects.into_iter().map(|object| object.path.as_str()).collect();
    let linked = workshop.compile(&[&["-o", program, LINKING], arguments, &objects, &["-lm"]].concat())?;
    linked.map_err(|said| Error::input(format!("the C files do not link:\n{said}")))
}

/// Notes the slips that the text shows and the compiler does not mind.
fn read_through(workshop: &Workshop, slips: &mut Slips) {
    let texts = FILES.iter().filter_map(|file| workshop.text(file));
    let is_extra = |name: &&str| !FILES.contains(name) && workshop.includable().any(|(path, _)| path.ends_with(name));
    if let Some(header) = texts.clone().flat_map(includes).find(is_extra) {
        slips.note(SlipCode::ExtraHeader, format!("the four files also need {header}"));
    }
    let mut lines = texts.chain(workshop.headers().map(|(_, text)| text)).flat_map(str::lines);
    let defines_it = |line: &str| {
        let words: Vec<_> = line.split([' ', '\t', '#', '=', ';']).filter(|word| !word.is_empty()).collect();
        !line.trim_start().starts_with(['/', '*'])
            && words.windows(2).any(|pair| matches!(pair, ["define" | "int", "UINT_MAX"]))
    };
    if lines.any(defines_it) {
        slips.note(SlipCode::OwnUintMax, "UINT_MAX is defined here, not taken from limits.h");
    }
    if !workshop.includable().any(|(_, text)| text.contains("HONEY")) {
        slips.note(SlipCode::NoHoney, "there is no HONEY: the first good is taken as the currency");
    }
}

/// Unless the headers can be included in any order, gives each a guard and what it may need first.
fn mend_headers(workshop: &Workshop, slips: &mut Slips) -> Result<()> {
    let trial = workshop.own("order.c");
    let mut is_sound = true;
    for order in [&["good.h"][..], &["stockex.h", "good.h", "stockex.h", "good.h"]] {
        put(&trial, &order.iter().map(|header| format!("#include \"{header}\"")).collect::<Vec<_>>().join("\n"))?;
        is_sound = is_sound && workshop.compile(&["-w", "-std=gnu11", "-fsyntax-only", &trial])?.is_ok();
    }
    if is_sound {
        return Ok(());
    }
    for (path, text) in workshop.headers() {
        let first = if path.ends_with("stockex.h") { "#include \"good.h\"\n" } else { "" };
        put(path, &format!("#pragma once\n#include <stddef.h>\n{first}#line 1\n{text}"))?;
    }
    if workshop.compile(&["-w", "-std=gnu11", "-fsyntax-only", &trial])?.is_ok() {
        slips.note(SlipCode::IncludeOrder, "the headers lack a guard or an #include: these are supplied");
        return Ok(());
    }
    // The fault is another, and the compiler should quote the team's own lines.
    workshop.headers().try_for_each(|(path, text)| put(path, text))
}

pub(super) fn is_source(file: &str) -> bool {
    file.rsplit('.').next() == Some("c")
}

/// The other `.c` files that could join these objects. Tests come last, as they may hold stand-ins.
pub(super) fn neighbours(workshop: &Workshop, objects: &[Object]) -> Result<Vec<Object>> {
    let mut files: Vec<_> = workshop.neighbours().filter(|file| !FILES.contains(file) && is_source(file)).collect();
    files.sort_by_key(|file| file.to_lowercase().contains("test") || file.contains("tst"));
    let mut spare = Vec::new();
    for file in files {
        // One that does not compile matters only if it is needed, and then the linker says what is missing.
        spare.extend(compile(workshop, &format!("./{file}"), &LENIENT)?);
    }
    // Another `good.c` or `stockex.c` is a second world, and its functions do not fit the first one's tables.
    spare.retain(|other: &Object| {
        ["good__string", "starting_stockex"]
            .into_iter()
            .all(|name| !other.defines.contains(name) || !objects.iter().any(|object| object.defines.contains(name)))
    });
    Ok(spare)
}

/// Moves to `objects` each spare one that defines a name which is wanted, or which they need.
pub(super) fn add_needed(objects: &mut Vec<Object>, spare: &mut Vec<Object>, wanted: &[&str], slips: &mut Slips) {
    loop {
        let needed = objects.iter().flat_map(|object| &object.needs).map(String::as_str).chain(wanted.iter().copied());
        let is_lacking = |name: &&str| !objects.iter().any(|object| object.defines.contains(*name));
        let provider = |name| Some((spare.iter().position(|other| other.defines.contains(name))?, name));
        let Some((position, name)) = needed.filter(is_lacking).find_map(provider) else { return };
        let object = spare.remove(position);
        slips.note(SlipCode::ExtraSource, format!("{name} is taken from {}", object.name()));
        objects.push(object);
    }
}

/// The inner error is the compiler's words.
fn compile(workshop: &Workshop, file: &str, flags: &[&str]) -> Result<Result<Object, String>> {
    let number = workshop.next_number();
    let (path, main) = (workshop.own(&format!("{number}.o")), format!("-Dmain=unused_main_{number}"));
    let attempt = |standard| workshop.compile(&[flags, &[standard, &main, "-c", file, "-o", &path]].concat());
    // Plain C99 leaves names such as `index` and `random` to the team.
    let standard = match attempt("-std=gnu11")? {
        Ok(()) => "-std=gnu11",
        Err(_) if attempt("-std=c99")?.is_ok() => "-std=c99",
        Err(said) => return Ok(Err(said)),
    };
    let listing = workshop.tool(&["nm", "-g", "-P", &path], "the tool", "install binutils")?.map_err(Error::input)?;
    let mut object = Object { file: file.to_owned(), path, standard, defines: BTreeSet::new(), needs: BTreeSet::new() };
    for (name, kind) in listing.lines().filter_map(|line| line.split_once(' ')) {
        let name = name.strip_prefix('_').filter(|_| cfg!(target_os = "macos")).unwrap_or(name);
        if kind.starts_with('U') { &mut object.needs } else { &mut object.defines }.insert(name.to_owned());
    }
    Ok(Ok(object))
}
