//! Which files are shops, and of which plugin.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::shop_file::{Folder, ShopFile};
use crate::economy::formats::Input;
use crate::economy::formats::minecraft::facts::is_among;
use crate::economy::formats::minecraft::layout::{self, after, file_name, folder_of};
use crate::input::files::File;
use crate::input::yaml::{self, Node};
use crate::{Diagnostic, Result};

/// Plugins that trade with players or add recipes, in files that are not read.
const UNREAD_PLUGINS: &str = "BossShop BossShopPro CraftEnhance CustomCrafting DynamicShop EcoShop ExcellentShop \
    EzShops GUIShop UltimateShop zShop";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Plugin {
    EconomyShopGui,
    ShopGuiPlus,
    Essentials,
}

impl Plugin {
    pub(super) const ALL: [Self; 3] = [Self::EconomyShopGui, Self::ShopGuiPlus, Self::Essentials];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::EconomyShopGui => "EconomyShopGUI",
            Self::ShopGuiPlus => "ShopGUI+",
            Self::Essentials => "EssentialsX",
        }
    }

    fn of_folder(name: &str) -> Option<Self> {
        match &*name.to_lowercase() {
            "economyshopgui" | "economyshopgui-premium" => Some(Self::EconomyShopGui),
            "shopguiplus" | "shopgui+" => Some(Self::ShopGuiPlus),
            "essentials" | "essentialsx" => Some(Self::Essentials),
            _ => None,
        }
    }

    fn of_shape(root: &Node) -> Option<Self> {
        let has_shop = |shops: &Node| {
            let mut entries = children(shops).filter_map(|shop| shop.get("items")).flat_map(children);
            entries.any(|entry| entry.get("item").is_some())
        };
        let is_priced = |item: &Node| item.get("material").is_some() && item.get("buy").or(item.get("sell")).is_some();
        if root.get("worth").is_some() {
            Some(Self::Essentials)
        } else if has_shop(root) || root.get("shops").is_some_and(has_shop) {
            Some(Self::ShopGuiPlus)
        } else if root.get("pages").is_some() || children(root).flat_map(children).any(is_priced) {
            Some(Self::EconomyShopGui)
        } else {
            None
        }
    }
}

/// CMI does many things, and has prices only in its `Worth.yml`.
fn is_unread(plugin: &str, file: &File) -> bool {
    let has_prices = is_among(plugin, UNREAD_PLUGINS) || (plugin == "CMI" && file_name(file.name()) == "Worth.yml");
    has_prices && !file.is_named()
}

fn children(node: &Node) -> impl Iterator<Item = &Node> {
    node.entries().map(|(_, child)| child)
}

/// The folder of the plugin that keeps this file, if it lies where one keeps prices.
fn home_of(path: &str) -> Option<&str> {
    match after(path, "shops") {
        Some(rest) => Some(&path[..path.len() - rest.len() - "shops/".len()]),
        None => matches!(file_name(path), "shops.yml" | "worth.yml").then(|| folder_of(path)),
    }
}

pub(super) fn shop_files(input: &Input<'_>, diagnostics: &mut Vec<Diagnostic>) -> Result<Vec<(Plugin, ShopFile)>> {
    let files: Vec<(&str, &File)> =
        layout::files_in_use(input).filter(|(_, file)| is_among(&file.extension(), "yml yaml")).collect();
    let by_name = Rc::new(files.iter().map(|&(_, file)| (file.name().to_owned(), file.clone())).collect());
    let mut folders: HashMap<&str, Rc<Folder>> = HashMap::new();
    let (mut shops, mut unread) = (Vec::new(), BTreeMap::new());
    for &(path, file) in &files {
        let in_plugin = after(file.name(), "plugins").and_then(|rest| Some(rest.split_once('/')?.0));
        let home = home_of(file.name());
        let owner = home.unwrap_or(folder_of(file.name()));
        let owner_plugin = layout::folders(owner).next_back().and_then(Plugin::of_folder);
        let is_due = owner_plugin.is_some() && home.is_some() && file.extension() == "yml";
        if let Some(plugin) = in_plugin.filter(|&name| is_unread(name, file)) {
            unread.entry(plugin).or_insert(file);
            continue;
        }
        // Files that were copied out of their plugin's folder are told by their shape.
        let is_copy =
            owner_plugin.is_none() && after(path, "plugins").is_none() && (home.is_some() || !path.contains('/'));
        if !(file.is_named() || is_due || (is_copy && speaks_of_prices(file)?)) {
            continue;
        }
        let is_in_shops = |(_, other): &(&str, &File)| other.name().starts_with(&format!("{owner}shops/"));
        if file.name() == format!("{owner}shops.yml") && !file.is_named() && files.iter().any(is_in_shops) {
            let message = "passed over, as the plugin reads the folder shops/ beside it";
            diagnostics.push(Diagnostic::note("old-file", message).at(file.place()));
            continue;
        }
        let root = yaml::parse(&file.source(input.encoding)?)?;
        let new_folder = || Rc::new(Folder::new(owner, Rc::clone(&by_name), input.encoding));
        match Plugin::of_shape(&root) {
            Some(plugin) => {
                let folder = Rc::clone(folders.entry(owner).or_insert_with(new_folder));
                shops.push((plugin, ShopFile { place: file.place(), root, folder }));
            }
            None if is_due && speaks_of_prices(file)? && root.entries().next().is_some() => {
                let message = "this file has prices, but not in the layout of its plugin";
                let hint = "compare its indentation with that of the plugin's own example";
                diagnostics
                    .push(Diagnostic::doubt("unread-file", message, hint).about(file_name(path)).at(file.place()));
            }
            None => {}
        }
    }
    for (plugin, file) in unread {
        let message = format!("the plugin {plugin} may have prices or recipes, and its files are not read");
        let hint = "write them in a sheet, and give that too";
        diagnostics.push(Diagnostic::doubt("unread-plugin", message, hint).about(plugin).at(file.place()));
    }
    Ok(shops)
}

const PRICE_KEYS: [&str; 5] = ["buy:", "sell:", "buyPrice:", "sellPrice:", "worth:"];

/// Whether a file is worth parsing. Another program's YAML is not ours to refuse.
fn speaks_of_prices(file: &File) -> Result<bool> {
    let bytes = file.bytes()?;
    // Without its zeros, UTF-16 shows these words too.
    let text = String::from_utf8_lossy(&bytes).replace('\0', "");
    let mut lines = text.split(['\n', '\r']).filter(|line| !line.trim_start().starts_with('#'));
    Ok(lines.any(|line| PRICE_KEYS.iter().any(|key| line.contains(key))))
}
