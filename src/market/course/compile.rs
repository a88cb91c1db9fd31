//! Builds the program that walks a team's world, mending what stands in the way.

use std::collections::BTreeSet;

use super::FILES;
use super::slip::{SlipCode, Slips};
use super::workshop::{Workshop, put};
use crate::{Error, Result};

/// What compilers took when the course ran, and newer ones refuse. With a section for each function, the linker
/// drops those that the walk never calls, along with whatever they lack.
const LENIENT: [&str; 8] = [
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
struct Object {
    file: String,
    path: String,
    defines: BTreeSet<String>,
    needs: BTreeSet<String>,
}

/// Leaves the program at `workshop.own("walk")`.
pub(super) fn build(workshop: &Workshop, slips: &mut Slips) -> Result<()> {
    read_through(workshop, slips);
    mend_headers(workshop, slips)?;
    let (bridge, walk) = (workshop.own("bridge.c"), workshop.own("walk.c"));
    put(&bridge, include_str!("bridge.c"))?;
    put(&walk, include_str!("walk.c"))?;
    let mut objects = Vec::new();
    for file in ["good.c", "stockex.c", &bridge] {
        let flags = if file == bridge { &["-fcommon", "-Werror=implicit-function-declaration"] } else { &LENIENT[..] };
        let object = compile(workshop, file, flags, objects.len())?;
        objects.push(object.map_err(|said| Error::input(format!("the C files do not compile:\n{said}")))?);
    }
    add_neighbours(workshop, &mut objects, slips)?;
    let mut defined = BTreeSet::new();
    for name in objects.iter().flat_map(|object| &object.defines) {
        if !defined.insert(name.as_str()) && !name.starts_with('_') {
            slips.note(SlipCode::HeaderGlobal, format!("{name} is defined in several files: taken as one"));
        }
    }
    let [has_name, has_misspelt, has_next, has_total] = OPTIONAL.map(|name| defined.contains(name));
    let program = workshop.own("walk");
    let mut arguments = vec!["-o", &program, &walk, LINKING];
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
    arguments.extend(objects.iter().map(|object| object.path.as_str()).chain(["-lm"]));
    workshop.compile(&arguments)?.map_err(|said| Error::input(format!("the C files do not link:\n{said}")))
}

/// Notes the slips that the text shows and the compiler does not mind.
fn read_through(workshop: &Workshop, slips: &mut Slips) {
    let texts = FILES.iter().filter_map(|file| workshop.text(file));
    for line in texts.clone().flat_map(str::lines) {
        let included = line.trim_start().strip_prefix('#').and_then(|rest| rest.trim_start().strip_prefix("include"));
        let header = included.and_then(|rest| rest.split('"').nth(1)?.rsplit('/').next());
        let is_extra = |name: &&str| !FILES.contains(name) && workshop.headers().any(|(path, _)| path.ends_with(name));
        if let Some(header) = header.filter(is_extra) {
            slips.note(SlipCode::ExtraHeader, format!("the four files also need {header}"));
        }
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
    if !workshop.headers().any(|(_, text)| text.contains("HONEY")) {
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

/// Adds the other `.c` files that define something needed. Tests come last, as they may hold stand-ins.
fn add_neighbours(workshop: &Workshop, objects: &mut Vec<Object>, slips: &mut Slips) -> Result<()> {
    let is_source = |file: &&str| !FILES.contains(file) && file.rsplit('.').next() == Some("c");
    let mut files: Vec<_> = workshop.neighbours().filter(is_source).collect();
    files.sort_by_key(|file| file.to_lowercase().contains("test") || file.contains("tst"));
    let mut spare = Vec::new();
    for (number, file) in files.into_iter().enumerate() {
        // One that does not compile matters only if it is needed, and then the linker says what is missing.
        spare.extend(compile(workshop, &format!("./{file}"), &LENIENT, objects.len() + number)?);
    }
    // Another `good.c` or `stockex.c` is a second world, and its functions do not fit the first one's tables.
    spare.retain(|other: &Object| {
        ["good__string", "starting_stockex"]
            .into_iter()
            .all(|name| !other.defines.contains(name) || !objects.iter().any(|object| object.defines.contains(name)))
    });
    loop {
        let needed = objects.iter().flat_map(|object| &object.needs).map(String::as_str).chain(OPTIONAL);
        let is_lacking = |name: &&str| !objects.iter().any(|object| object.defines.contains(*name));
        let provider = |name| Some((spare.iter().position(|other| other.defines.contains(name))?, name));
        let Some((position, name)) = needed.filter(is_lacking).find_map(provider) else { return Ok(()) };
        let object = spare.remove(position);
        slips.note(SlipCode::ExtraSource, format!("{name} is taken from {}", object.file.trim_start_matches("./")));
        objects.push(object);
    }
}

/// The inner error is the compiler's words.
fn compile(workshop: &Workshop, file: &str, flags: &[&str], number: usize) -> Result<Result<Object, String>> {
    let (path, main) = (workshop.own(&format!("{number}.o")), format!("-Dmain=unused_main_{number}"));
    let attempt = |standard| workshop.compile(&[flags, &[standard, &main, "-c", file, "-o", &path]].concat());
    // Plain C99 leaves names such as `index` and `random` to the team.
    if let Err(said) = attempt("-std=gnu11")?
        && attempt("-std=c99")?.is_err()
    {
        return Ok(Err(said));
    }
    let listing = workshop.tool(&["nm", "-g", "-P", &path], "the tool", "install binutils")?.map_err(Error::input)?;
    let mut object = Object { file: file.to_owned(), path, defines: BTreeSet::new(), needs: BTreeSet::new() };
    for (name, kind) in listing.lines().filter_map(|line| line.split_once(' ')) {
        let name = name.strip_prefix('_').filter(|_| cfg!(target_os = "macos")).unwrap_or(name);
        if kind.starts_with('U') { &mut object.needs } else { &mut object.defines }.insert(name.to_owned());
    }
    Ok(Ok(object))
}
