//! The few fields of Factorio's dump that matter, read as a stream. Nearly all of it is graphics.

use std::cell::Cell;
use std::fmt;
use std::io::Read;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use crate::input::source;

const MOST_KEPT: usize = 500_000;

/// A recipe, an item or a module. Each has only some of the fields, and the others are null.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Fields {
    pub(super) ingredients: Value,
    pub(super) results: Value,
    pub(super) result: Value,
    pub(super) result_count: Value,
    pub(super) energy_required: Value,
    pub(super) normal: Value,
    pub(super) expensive: Value,
    pub(super) category: Value,
    pub(super) categories: Value,
    pub(super) parameter: Value,
    pub(super) allow_productivity: Value,
    pub(super) maximum_productivity: Value,
    pub(super) spoil_result: Value,
    pub(super) spoil_ticks: Value,
    pub(super) burnt_result: Value,
    pub(super) plant_result: Value,
    pub(super) rocket_launch_product: Value,
    pub(super) rocket_launch_products: Value,
    pub(super) effect: Value,
    pub(super) limitation: Value,
}

impl Fields {
    pub(super) fn is_planted_or_launched(&self) -> bool {
        [&self.plant_result, &self.rocket_launch_product, &self.rocket_launch_products].iter().any(|one| !one.is_null())
    }

    fn becomes_another(&self) -> bool {
        self.spoil_result.is_string() || self.burnt_result.is_string() || self.is_planted_or_launched()
    }
}

#[derive(Debug)]
pub(super) struct Prototype {
    pub(super) name: String,
    pub(super) line: usize,
    pub(super) fields: Fields,
}

#[derive(Debug, Default)]
pub(super) struct Dump {
    pub(super) recipes: Vec<Prototype>,
    pub(super) modules: Vec<Prototype>,
    /// The items that become another with no recipe: by spoiling, burning, planting or a launch.
    pub(super) items: Vec<Prototype>,
}

/// Reads `{type: {name: prototype}}` into `dump`, which keeps what was read before any error.
pub(super) fn read(bytes: &mut dyn Read, dump: &mut Dump) -> serde_json::Result<()> {
    let line = Cell::new(1);
    let text = source::stream_text(bytes);
    let mut json = serde_json::Deserializer::from_reader(CountingLines { text, line: &line });
    json.deserialize_map(Types { dump, line: &line })?;
    json.end()
}

/// The parser takes a byte at a time, so `line` is always the line that it has reached.
struct CountingLines<'a, R> {
    text: R,
    line: &'a Cell<usize>,
}

impl<R: Read> Read for CountingLines<'_, R> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let Some(first) = buffer.first_mut() else { return Ok(0) };
        let count = self.text.read(std::slice::from_mut(first))?;
        if count == 1 && *first == b'\n' {
            self.line.set(self.line.get() + 1);
        }
        Ok(count)
    }
}

struct Types<'a> {
    dump: &'a mut Dump,
    line: &'a Cell<usize>,
}

impl<'de> Visitor<'de> for Types<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of prototypes by type")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut types: M) -> Result<(), M::Error> {
        while let Some(kind) = types.next_key::<String>()? {
            let (kept, keeps_all) = match &*kind {
                "recipe" => (&mut self.dump.recipes, true),
                "module" => (&mut self.dump.modules, true),
                _ => (&mut self.dump.items, false),
            };
            types.next_value_seed(Prototypes { kept, keeps_all, line: self.line })?;
        }
        Ok(())
    }
}

struct Prototypes<'a> {
    kept: &'a mut Vec<Prototype>,
    keeps_all: bool,
    line: &'a Cell<usize>,
}

impl<'de> DeserializeSeed<'de> for Prototypes<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Prototypes<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of prototypes by name")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut prototypes: M) -> Result<(), M::Error> {
        while let Some(name) = prototypes.next_key::<String>()? {
            let line = self.line.get();
            let fields: Fields = prototypes.next_value()?;
            if self.keeps_all || fields.becomes_another() {
                self.kept.push(Prototype { name, line, fields });
            }
            if self.kept.len() > MOST_KEPT {
                return Err(serde::de::Error::custom("there are more recipes than the limit of 500,000"));
            }
        }
        Ok(())
    }

    /// Lua cannot tell an empty list from an empty table. A list with anything in it is an error.
    fn visit_seq<S: SeqAccess<'de>>(self, _: S) -> Result<(), S::Error> {
        Ok(())
    }
}
