//! What a pack says of itself: which mods or which game it is, and how it changes earlier packs.

use regex_lite::Regex;
use serde_json::Value;

use crate::Source;

/// Their paths in a pack.
pub(super) const FILES: [&str; 6] = [
    "pack.mcmeta",
    "version.json",
    "fabric.mod.json",
    "quilt.mod.json",
    "META-INF/mods.toml",
    "META-INF/neoforge.mods.toml",
];

#[derive(Debug, Default)]
pub(super) struct Manifest {
    pub(super) mods: Vec<String>,
    pub(super) is_for_fabric: bool,
    pub(super) has_mcmeta: bool,
    /// For the game: the number of its world format, which grows with every version.
    pub(super) world_version: Option<u64>,
    /// For the game: the format of data packs that it reads.
    pub(super) pack_format: Option<u64>,
    pub(super) overlays: Vec<Overlay>,
    /// Patterns of a namespace and of a path; the files of earlier packs that fit both are hidden.
    filters: Vec<[Option<Regex>; 2]>,
}

/// A folder of a pack whose files count only for some formats.
#[derive(Debug)]
pub(super) struct Overlay {
    pub(super) folder: String,
    pub(super) formats: std::ops::RangeInclusive<u64>,
}

impl Manifest {
    /// Adds what one of [`FILES`] says. Loaders forgive much in these, so one that cannot be parsed says nothing.
    pub(super) fn add(&mut self, path: &str, source: &Source) {
        let json: Value = if path.starts_with("META-INF") {
            toml::from_str(source.text()).unwrap_or_default()
        } else {
            serde_json::from_str(&source.text().replace(['\n', '\t'], " ")).unwrap_or_default()
        };
        let ids: Vec<&Value> = match path {
            "pack.mcmeta" => return self.add_mcmeta(&json),
            "version.json" => {
                let format = &json["pack_version"];
                self.world_version = json["world_version"].as_u64();
                self.pack_format = [format, &format["data"], &format["data_major"]].into_iter().find_map(Value::as_u64);
                return;
            }
            "fabric.mod.json" => list(&json["provides"]).chain([&json["id"]]).collect(),
            "quilt.mod.json" => vec![&json["quilt_loader"]["id"]],
            _ => list(&json["mods"]).map(|entry| &entry["modId"]).collect(),
        };
        self.is_for_fabric |= path.contains(".mod.");
        self.mods.extend(ids.into_iter().filter_map(Value::as_str).map(str::to_owned));
    }

    fn add_mcmeta(&mut self, json: &Value) {
        self.has_mcmeta = true;
        self.overlays.extend(list(&json["overlays"]["entries"]).filter_map(overlay));
        for block in list(&json["filter"]["block"]) {
            let pattern = |key: &str| block[key].as_str().map(Regex::new).transpose();
            if let (Ok(namespace), Ok(path)) = (pattern("namespace"), pattern("path")) {
                self.filters.push([namespace, path]);
            }
        }
    }

    pub(super) fn says_anything(&self) -> bool {
        !self.mods.is_empty() || !self.overlays.is_empty() || self.has_filters()
    }

    pub(super) fn has_filters(&self) -> bool {
        !self.filters.is_empty()
    }

    /// Whether it hides an earlier pack's file, such as `recipe/torch.json` of `minecraft`.
    pub(super) fn hides(&self, namespace: &str, path: &str) -> bool {
        let fits = |pattern: &Option<Regex>, text| pattern.as_ref().is_none_or(|pattern| pattern.is_match(text));
        self.filters.iter().any(|[namespaces, paths]| fits(namespaces, namespace) && fits(paths, path))
    }
}

fn overlay(json: &Value) -> Option<Overlay> {
    let formats = &json["formats"];
    let end = |key: &str, index: usize, inclusive: &str| {
        [&json[key], &json[key][0], formats, &formats[index], &formats[inclusive]].into_iter().find_map(Value::as_u64)
    };
    let formats = end("min_format", 0, "min_inclusive")?..=end("max_format", 1, "max_inclusive")?;
    Some(Overlay { folder: json["directory"].as_str()?.to_owned(), formats })
}

fn list(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}
