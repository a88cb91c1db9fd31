//! What the readers of games' JSON share.

use dashu_ratio::RBig;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::Input;
use crate::economy::draft::Draft;
use crate::input::exact;
use crate::input::files::{File, Root};
use crate::input::source::Encoding;
use crate::{Error, Place, Result};

/// A number, with or without quotes, as its author meant it.
pub(super) fn number(value: &Value) -> Option<RBig> {
    match value {
        Value::Number(number) if number.is_f64() => exact::as_meant(&digits(number.as_f64()?)).ok(),
        Value::Number(number) => exact::as_written(&number.to_string()).ok(),
        Value::String(text) => exact::as_meant(text).ok(),
        _ => None,
    }
}

/// Games keep chances in single precision, and so may write 0.1 as 0.10000000149011612.
#[expect(clippy::cast_possible_truncation, clippy::float_cmp, reason = "it asks whether the cast loses anything")]
fn digits(number: f64) -> String {
    let (double, single) = (number.to_string(), number as f32);
    if double.len() > 16 && number.fract() != 0.0 && f64::from(single) == number { single.to_string() } else { double }
}

/// The error for a file that is no JSON, or not of the shape that was asked for.
pub(super) fn error(place: &Place, why: &serde_json::Error) -> Error {
    let told = why.to_string();
    let told = told.split(" at line ").next().unwrap_or(&told);
    let cause = match why.classify() {
        serde_json::error::Category::Eof => "not valid JSON: the text ends too soon: is the file cut short?".to_owned(),
        serde_json::error::Category::Data => told.to_owned(),
        _ => format!("not valid JSON: {told}"),
    };
    Error::input(cause).in_place(place.on_line(why.line().max(1)))
}

/// The error of a broken JSON file that the user named, which no reader could tell for its own.
pub(super) fn require_valid(root: &Root, encoding: Encoding) -> Result<()> {
    for file in root.files.iter().filter(|file| file.is_named() && file.extension() == "json") {
        serde_json::from_str::<IgnoredAny>(file.source(encoding)?.text()).map_err(|why| error(&file.place(), &why))?;
    }
    Ok(())
}

/// The files that may be a game's one file of data, and are not yet read: those that have its usual name, those that
/// the user named, and JSON at the top of a folder or an archive.
pub(super) fn candidates<'a>(input: &Input<'a>, draft: &Draft, usual_name: &str) -> Vec<&'a File> {
    let mut found = Vec::new();
    for root in input.roots {
        found.extend(root.files.iter().filter(|file| match &*file.extension() {
            "json" => file.name().rsplit('/').next() == Some(usual_name) || !root.path_of(file).contains('/'),
            "" => file.is_named(),
            _ => false,
        }));
    }
    found.retain(|file| !draft.read.iter().any(|read| read.file == file.name()));
    found
}
