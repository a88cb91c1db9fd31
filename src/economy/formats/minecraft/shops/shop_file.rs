//! A file of prices, the settings beside it, and how numbers are written in both.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use dashu_ratio::RBig;

use crate::economy::draft::Draft;
use crate::economy::formats::minecraft::facts::is_among;
use crate::economy::trade::{TradeKind, WrittenPrice};
use crate::input::exact;
use crate::input::files::File;
use crate::input::names::shortened;
use crate::input::source::Encoding;
use crate::input::yaml::{self, Node};
use crate::{Diagnostic, Place, Result};

#[derive(Clone)]
pub(super) struct ShopFile {
    pub(super) place: Place,
    pub(super) root: Node,
    pub(super) folder: Rc<Folder>,
}

/// The folder of one plugin.
pub(super) struct Folder {
    /// With the `/` that ends it.
    path: String,
    files: Rc<HashMap<String, File>>,
    encoding: Encoding,
    parsed: RefCell<HashMap<String, Node>>,
    is_visited: Cell<bool>,
}

impl Folder {
    pub(super) fn new(path: &str, files: Rc<HashMap<String, File>>, encoding: Encoding) -> Self {
        Self { path: path.to_owned(), files, encoding, parsed: RefCell::default(), is_visited: Cell::new(false) }
    }

    /// True the first time only, for what is read once for all of a plugin's files.
    pub(super) fn is_first_visit(&self) -> bool {
        !self.is_visited.replace(true)
    }
}

impl ShopFile {
    /// Its path in the plugin's folder `shops/`, or else its name, without the ending.
    pub(super) fn stem(&self) -> &str {
        let path = self.place.file().strip_prefix(&self.folder.path).unwrap_or(self.place.file());
        let path = path.strip_prefix("shops/").unwrap_or(path);
        path.rsplit_once('.').map_or(path, |(stem, _)| stem)
    }

    /// Another file of the plugin, such as `config.yml`, if it was given.
    pub(super) fn beside(&self, path: &str) -> Result<Option<Self>> {
        let Folder { path: home, files, encoding, parsed, .. } = &*self.folder;
        let Some(file) = files.get(&format!("{home}{path}")) else { return Ok(None) };
        let known = parsed.borrow().get(path).cloned();
        let root = known.map_or_else(|| yaml::parse(&file.source(*encoding)?), Ok)?;
        parsed.borrow_mut().insert(path.to_owned(), root.clone());
        Ok(Some(Self { place: file.place(), root, folder: Rc::clone(&self.folder) }))
    }

    pub(super) fn place_of(&self, node: &Node) -> Place {
        self.place.on_line(node.line)
    }

    /// A number, with or without quotes. Anything else is a doubt.
    pub(super) fn number(&self, node: &Node, draft: &mut Draft) -> Option<RBig> {
        let text = node.text().unwrap_or("…").trim();
        // To the plugins' YAML 1.1, `1_000` is 1000, and `010` is 8.
        let is_octal = text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
        let number = exact::as_meant(&text.replace('_', "")).ok().filter(|_| !text.contains('/'));
        let number = number.filter(|number| !is_octal || *number < 8.into());
        if number.is_none() {
            let message =
                format!("\"{}\" is not a plain number, so what the plugin makes of it is not known", shortened(text));
            let doubt = Diagnostic::doubt("odd-number", message, "write it as 1200 or 12.5");
            draft.diagnostics.push(doubt.about(shortened(text)).at(self.place_of(node)));
        }
        number
    }

    /// The price of a purchase or a sale; `None` if that side is turned off.
    pub(super) fn price(&self, node: Option<&Node>, kind: TradeKind, draft: &mut Draft) -> Option<WrittenPrice> {
        let node = node.filter(|node| node.flag() != Some(false) && node.text() != Some(""))?;
        let value = self.number(node, draft)?;
        if value < RBig::ZERO || (value.is_zero() && kind == TradeKind::Sale) {
            return None;
        }
        let written = node.text()?.split_once('.').map_or("", |(_, decimals)| decimals);
        let decimals = written.bytes().take_while(u8::is_ascii_digit).count();
        let (place, span) = (self.place_of(node), node.span());
        Some(WrittenPrice { place, span, value, decimals, decimal_mark: '.', money_per_unit: RBig::ONE })
    }

    /// How many items a price is for: 1, unless a number says more. `None`, with a doubt, if that is no number.
    pub(super) fn quantity(&self, node: Option<&Node>, draft: &mut Draft) -> Option<RBig> {
        node.map_or(Some(RBig::ONE), |node| Some(RBig::from(self.number(node, draft)?.floor()).max(RBig::ONE)))
    }

    /// Doubts each key of an entry that seems to set a price, and is not among the `known` ones.
    pub(super) fn doubt_other_prices(&self, entry: &Node, known: &str, draft: &mut Draft) {
        const OF_MENUS: [&str; 9] = ["command", "message", "gui", "lore", "limit", "restock", "min", "max", "sound"];
        for (key, value) in entry.entries().filter(|&(key, value)| !is_among(key, known) && value.flag().is_none()) {
            let lower = key.to_lowercase();
            let has = |words: &[&str]| words.iter().any(|word| lower.contains(word));
            let is_told = |doubt: &Diagnostic| doubt.code == "unread-setting" && doubt.name.as_deref() == Some(key);
            if has(&["buy", "sell", "price", "cost"]) && !has(&OF_MENUS) && !draft.diagnostics.iter().any(is_told) {
                let message = format!("\"{key}\" seems to set a price, and was not read");
                let hint = "check its spelling, or write what it means in a sheet";
                draft
                    .diagnostics
                    .push(Diagnostic::doubt("unread-setting", message, hint).about(key).at(self.place_of(value)));
            }
        }
    }
}
