//! Which good a shop's entry is.

use crate::economy::formats::minecraft::{facts, names};
use crate::input::yaml::Node;

#[derive(Debug, Clone)]
pub(super) struct Item {
    /// In lower case.
    pub(super) material: String,
    /// What makes it another thing than its material: enchantments, a potion's effect, a spawner's mob.
    details: Vec<String>,
    /// A name or lore that a sale asks for. The item still serves wherever it would without.
    pub(super) label: Option<String>,
}

impl Item {
    /// A material, which may end in a data value as `WOOL:14` does.
    pub(super) fn of(material: &str) -> Self {
        let (material, damage) = match material.rsplit_once(':') {
            Some((material, damage)) if damage.parse::<u16>().is_ok() => (material, damage),
            _ => (material, "0"),
        };
        let material = names::short(material).replace([' ', '-'], "_");
        let mut item = Self { material, details: Vec::new(), label: None };
        item.add_damage(damage);
        item
    }

    fn add_damage(&mut self, damage: &str) {
        if damage != "0" && facts::heeds_damage(&self.material) {
            self.details.push(format!("damage={damage}"));
        }
    }

    /// Adds what stands under a key. What is empty or off adds nothing.
    pub(super) fn add_detail(&mut self, key: &str, value: &Node) {
        let text = described(value);
        match key {
            _ if text.is_empty() => {}
            "damage" | "durability" | "data" => self.add_damage(&text),
            // The plugins have different keys for these, and the value says enough.
            "enchantments" | "potiontypes" | "potion" | "spawnertype" | "mob" | "instrument" => self.details.push(text),
            _ => self.details.push(format!("{}={text}", key.to_lowercase())),
        }
    }

    /// Takes its label from the `name` and `lore` of an entry.
    pub(super) fn add_label(&mut self, entry: &Node) {
        let lines = ["name", "lore"].into_iter().filter_map(|key| entry.get(key)).flat_map(Node::items);
        let lines: Vec<String> =
            lines.filter_map(Node::text).map(without_colours).filter(|line| !line.is_empty()).collect();
        self.label = (!lines.is_empty()).then(|| format!("\"{}\"", lines.join(" / ")));
    }

    /// Its name as a good: `diamond`, `spawner[pig]`, `paper["Vote Token"]`.
    pub(super) fn name(&self) -> String {
        let mut details: Vec<&str> = self.details.iter().map(String::as_str).collect();
        details.sort_unstable();
        details.extend(self.label.as_deref());
        names::variant(&self.material, &details.join(", "))
    }

    pub(super) fn without_label(&self) -> Self {
        Self { label: None, ..self.clone() }
    }
}

/// A value in one line, the same in whatever order it was written.
fn described(node: &Node) -> String {
    if let Some(text) = node.text() {
        return if node.flag() == Some(false) { String::new() } else { names::short(text) };
    }

    let mut parts: Vec<String> = if node.is_table() {
        let set = node.entries().map(|(key, value)| (key, described(value))).filter(|(_, value)| !value.is_empty());
        set.map(|(key, value)| format!("{}={value}", key.to_lowercase())).collect()
    } else {
        node.items().iter().map(described).collect()
    };
    parts.sort_unstable();
    parts.join(" ")
}

/// `&6Gold` is `Gold`.
fn without_colours(text: &str) -> String {
    let mut parts = text.split(['&', '§']);
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.strip_prefix(|code: char| code.is_ascii_alphanumeric()).unwrap_or(part));
    std::iter::once(first).chain(rest).collect::<String>().trim().to_owned()
}
