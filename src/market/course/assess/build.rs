//! Links a team's files with a probe, and finds the functions that cannot be called at all.

use std::fmt::Write;

use super::Finding;
use super::interface::{Function, QUEUE, WORLD};
use crate::Result;
use crate::input::names;
use crate::market::course::compile::{self, LENIENT, Object};
use crate::market::course::slip::Slips;
use crate::market::course::workshop::{Workshop, includes, put};

pub(super) const QUEUE_FILE: &str = "queue.c";

pub(super) struct Built {
    /// The probe's path.
    pub(super) program: String,
    /// The functions that are missing, or declared otherwise than in the brief.
    pub(super) findings: Vec<Finding>,
}

/// Whether the team has set out to write the brief's queue.
pub(super) fn has_queue(workshop: &Workshop) -> bool {
    workshop.neighbours().any(|file| file == QUEUE_FILE || speaks_of_queue(workshop, file))
}

fn speaks_of_queue(workshop: &Workshop, file: &str) -> bool {
    workshop.text(file).is_some_and(|text| text.contains("queue__"))
}

/// Keeps the first file that defines the queue, and takes its rivals out of `spare`. Returns a remark if it has any.
pub(super) fn choose_queue(workshop: &Workshop, objects: &[Object], spare: &mut Vec<Object>) -> Result<Option<String>> {
    let files = || objects.iter().chain(spare.iter());
    let defines = |object: &Object, function: &Function| object.defines.contains(function.name);
    let Some(chosen) = files().find(|object| QUEUE.iter().any(|function| defines(object, function))) else {
        return Ok(None);
    };
    let is_included = workshop.text(chosen.name()).is_some_and(|text| includes(text).any(|file| file == QUEUE_FILE));
    if chosen.name() != QUEUE_FILE && !is_included && speaks_of_queue(workshop, QUEUE_FILE) {
        // Another copy must not stand in for one that does not compile.
        compile::required(workshop, &format!("./{QUEUE_FILE}"), &LENIENT)?;
    }
    let is_rival = |other: &&Object| {
        other.path != chosen.path && QUEUE.iter().any(|function| defines(chosen, function) && defines(other, function))
    };
    let rivals: Vec<_> = files().filter(is_rival).map(|rival| rival.name().to_owned()).collect();
    let remark = format!("the queue tested is that of {}, not that of {}", chosen.name(), rivals.join(", "));
    spare.retain(|object| !rivals.iter().any(|rival| rival == object.name()));
    Ok((!rivals.is_empty()).then_some(remark))
}

/// A remark for each header that leaves out functions which the team has defined.
pub(super) fn undeclared(workshop: &Workshop, objects: &[Object]) -> Result<Vec<String>> {
    let mut remarks = Vec::new();
    for (header, is_of_goods) in [("good.h", true), ("stockex.h", false)] {
        let declares = |names: &[&str]| -> Result<bool> {
            let trial = workshop.own("declared.c");
            let uses = names.iter().map(|name| format!("(void){name};")).collect::<Vec<_>>().join(" ");
            put(&trial, &format!("#include \"{header}\"\nvoid outwit_uses(void) {{ {uses} }}\n"))?;
            Ok(workshop.compile(&["-w", "-std=gnu11", "-fsyntax-only", &trial])?.is_ok())
        };
        let is_own = |name: &&str| name.starts_with("good__") == is_of_goods && definer(objects, name).is_some();
        let own: Vec<_> = WORLD.iter().map(|function| function.name).filter(is_own).collect();
        // A header that does not compile alone tells nothing.
        if declares(&own)? || !declares(&[])? {
            continue;
        }
        let mut absent = Vec::new();
        for name in own {
            if !declares(&[name])? {
                absent.push(format!("{name}()"));
            }
        }
        remarks.push(format!("{header} does not declare {}, which other files need to call", absent.join(", ")));
    }
    Ok(remarks)
}

pub(super) fn world(workshop: &Workshop, objects: &[Object]) -> Result<Built> {
    let findings = uncallable(workshop, &WORLD, objects)?;
    let bridge = workshop.own("world_bridge.c");
    put(&bridge, include_str!("world_bridge.c"))?;
    let bridge = compile::required(workshop, &bridge, &LENIENT)?;
    let objects: Vec<_> = objects.iter().chain([&bridge]).collect();
    Ok(Built { program: link(workshop, "world", include_str!("world.c"), &WORLD, &objects)?, findings })
}

pub(super) fn queue(workshop: &Workshop, mut objects: Vec<Object>, mut spare: Vec<Object>) -> Result<Built> {
    compile::add_needed(&mut objects, &mut spare, &QUEUE.map(|function| function.name), &mut Slips::default());
    if definer(&objects, "queue__push").is_none() {
        // Neighbours that do not compile were passed over. Here the team needs the compiler's words.
        let is_queue = |file: &&str| file.to_lowercase().contains("queue") && compile::is_source(file);
        for file in workshop.neighbours().filter(is_queue) {
            compile::required(workshop, &format!("./{file}"), &LENIENT)?;
        }
    }
    let findings = uncallable(workshop, &QUEUE, &objects)?;
    let maker =
        definer(&objects, "queue__new").filter(|_| findings.iter().all(|found| found.function != Some("queue__new")));
    let Some(maker) = maker else { return Ok(Built { program: String::new(), findings }) };
    // Only the file that defines `queue__new` is sure to know the size of a queue, so the bridge includes it.
    let bridge = workshop.own("queue_bridge.c");
    let keeper = "void *outwit_new_queue(int outwit_place) {
        static struct queue outwit_queues[2];
        outwit_queues[outwit_place] = queue__new();
        return outwit_queues + outwit_place;
    }";
    put(&bridge, &format!("#include \"{}\"\n{keeper}\n", maker.file))?;
    let bridge = compile::required(workshop, &bridge, &LENIENT)?;
    let objects: Vec<_> = objects.iter().filter(|object| object.path != maker.path).chain([&bridge]).collect();
    Ok(Built { program: link(workshop, "queue", include_str!("queue.c"), &QUEUE, &objects)?, findings })
}

fn definer<'a>(objects: &'a [Object], name: &str) -> Option<&'a Object> {
    objects.iter().find(|object| object.defines.contains(name))
}

fn uncallable(workshop: &Workshop, functions: &[Function], objects: &[Object]) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for function in functions.iter().filter(|function| definer(objects, function.name).is_none()) {
        findings.push(Finding::about(function, "missing", missing(function, objects)));
    }
    for object in objects {
        let own: Vec<_> = functions.iter().filter(|function| object.defines.contains(function.name)).collect();
        if own.is_empty() || can_call(workshop, object, &own)? {
            continue;
        }
        for function in own {
            if !can_call(workshop, object, &[function])? {
                let (name, file, prototype) = (function.name, object.name(), function.prototype());
                let message =
                    format!("{name}() in {file} cannot be called as the brief declares it: make it `{prototype}`");
                findings.push(Finding::about(function, "signature", message));
            }
        }
    }
    Ok(findings)
}

fn missing(function: &Function, objects: &[Object]) -> String {
    let is_asked_for = |name: &str| WORLD.iter().chain(&QUEUE).any(|function| function.name == name);
    let others =
        objects.iter().flat_map(|object| &object.defines).map(String::as_str).filter(|name| !is_asked_for(name));
    let mend = match others.into_iter().find(|other| names::is_near_miss(other, function.name)) {
        Some(other) => format!("is {other} a slip for it?"),
        None => format!("define `{}` in a .c file, without `static`", function.prototype()),
    };
    format!("{}() is missing: {mend}", function.name)
}

fn can_call(workshop: &Workshop, object: &Object, functions: &[&Function]) -> Result<bool> {
    let calls: String = functions.iter().map(|function| function.trial_call()).collect();
    let trial = workshop.own("calls.c");
    // The team's file need not know `size_t`.
    put(&trial, &format!("#include \"{}\"\n#include <stddef.h>\n{calls}", object.file))?;
    Ok(workshop.compile(&[&LENIENT[..], &[object.standard, "-fsyntax-only", &trial]].concat())?.is_ok())
}

/// Each function that is missing gets a stand-in, so that the others can be tested.
fn link(workshop: &Workshop, name: &str, probe: &str, functions: &[Function], objects: &[&Object]) -> Result<String> {
    let mut stand_ins = "#include <stdio.h>\n#include <stdlib.h>\n".to_owned();
    for Function { name, .. } in functions {
        if !objects.iter().any(|object| object.defines.contains(*name)) {
            let _ =
                writeln!(stand_ins, "void {name}(void) {{ puts(\"it calls {name}, which is missing\"); exit(1); }}");
        }
    }
    let [program, probe_file, stand_ins_file] =
        ["", "_probe.c", "_missing.c"].map(|end| workshop.own(&format!("{name}{end}")));
    put(workshop.own("outwit_probe.h"), include_str!("probe.h"))?;
    put(&probe_file, probe)?;
    put(&stand_ins_file, &stand_ins)?;
    compile::link(workshop, &program, &[&probe_file, &stand_ins_file], objects.iter().copied())?;
    Ok(program)
}
