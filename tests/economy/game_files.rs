//! Builds games' files in memory, and reads them through the public API.

use std::io::{Cursor, Write};

use outwit::economy::{Economy, Options};
use outwit::{Control, Files};
use serde_json::{Value, json};

/// Paths, each with its content.
#[derive(Clone, Default)]
pub(crate) struct Tree(pub(crate) Vec<(String, Vec<u8>)>);

impl Tree {
    pub(crate) fn with(mut self, path: &str, content: impl Into<Vec<u8>>) -> Self {
        self.0.push((path.to_owned(), content.into()));
        self
    }

    #[expect(clippy::needless_pass_by_value, reason = "callers write the JSON in place")]
    pub(crate) fn with_json(self, path: &str, content: Value) -> Self {
        self.with(path, format!("{content:#}"))
    }

    pub(crate) fn zipped(&self) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, content) in &self.0 {
            zip.start_file(&**path, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(content).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    pub(crate) fn try_read(&self, options: &Options) -> outwit::Result<Read> {
        let files = self.0.iter().fold(Files::default(), |files, (path, bytes)| files.with_bytes(path, bytes.clone()));
        let economy = Economy::read(&files, options, &Control::default())?;
        let export: Value = serde_json::from_str(&economy.export()).unwrap();
        Ok(Read { trades: export["trades"].as_array().unwrap().clone(), economy })
    }

    #[track_caller]
    pub(crate) fn read(&self) -> Read {
        self.try_read(&Options::default()).unwrap()
    }

    /// The message of the error that reading must end in.
    #[track_caller]
    pub(crate) fn refusal(&self) -> String {
        self.try_read(&Options::default()).err().expect("an error").to_string()
    }
}

pub(crate) struct Read {
    pub(crate) trades: Vec<Value>,
    economy: Economy,
}

impl Read {
    #[track_caller]
    pub(crate) fn get(&self, key: &str) -> &Value {
        self.trades
            .iter()
            .find(|trade| trade["key"] == key)
            .unwrap_or_else(|| panic!("no {key} in {:?}", self.keys("")))
    }

    /// As `1 coal + 1 stick -> 4 torch`, with each side in the order of names.
    #[track_caller]
    pub(crate) fn trade(&self, key: &str) -> String {
        let side = |side: &str| {
            let mut amounts: Vec<_> = self.get(key)[side].as_object().into_iter().flatten().collect();
            amounts.sort_by_key(|&(good, _)| good);
            let amounts = amounts.into_iter().map(|(good, amount)| format!("{} {good}", amount.as_str().unwrap()));
            amounts.collect::<Vec<_>>().join(" + ")
        };
        format!("{} -> {}", side("give"), side("get"))
    }

    /// The keys that hold this text, in the order of loading.
    pub(crate) fn keys(&self, part: &str) -> Vec<&str> {
        self.trades.iter().map(|trade| trade["key"].as_str().unwrap()).filter(|key| key.contains(part)).collect()
    }

    /// Each as `CODE` or `CODE:NAME`.
    pub(crate) fn doubts(&self) -> Vec<String> {
        let named = |doubt: &outwit::Diagnostic| match &doubt.name {
            Some(name) => format!("{}:{name}", doubt.code),
            None => doubt.code.clone(),
        };
        self.economy.reading().doubts.iter().map(named).collect()
    }

    /// The messages of all notes with this code.
    pub(crate) fn note(&self, code: &str) -> String {
        self.economy.reading().notes.iter().filter(|note| note.code == code).map(|note| &*note.message).collect()
    }
}

pub(crate) fn shapeless(ingredients: &[&str], result: &str, count: u32) -> Value {
    json!({"type": "minecraft:crafting_shapeless", "ingredients": ingredients, "result": {"id": result, "count": count}})
}
