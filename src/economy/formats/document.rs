//! What the readers of outwit's own JSON and TOML share: finding their files, and the amounts of a trade.

use dashu_ratio::RBig;
use foldhash::HashSet;

use super::Input;
use crate::economy::bag::Bag;
use crate::economy::draft::Draft;
use crate::economy::goods::GoodId;
use crate::economy::trade::{Trade, TradeKind, WrittenPrice};
use crate::input::document::{Fields, Node};
use crate::input::exact;
use crate::input::files::File;
use crate::{Place, Result, Source};

/// The JSON and TOML files that no reader before has used, and whose text `is_ours` accepts.
pub(super) fn unread(input: &Input<'_>, draft: &Draft, is_ours: fn(&str) -> bool) -> Result<Vec<Source>> {
    let read: HashSet<&str> = draft.read.iter().map(|read| &*read.file).collect();
    let is_read = |file: &File| {
        let name = file.name();
        let in_archive = name.match_indices('!').any(|(at, _)| read.contains(&name[..at]));
        read.contains(name) || in_archive
    };
    let is_document = |file: &File| match &*file.extension() {
        "json" | "toml" => true,
        "" => file.is_named(),
        _ => false,
    };
    let mut sources = Vec::new();
    for file in input.files().filter(|file| is_document(file) && !is_read(file)) {
        input.control.check()?;
        match file.source(input.encoding) {
            Ok(source) if is_ours(source.text()) => sources.push(source),
            Err(error) if is_ours(&String::from_utf8_lossy(&file.bytes()?)) => return Err(error),
            _ => {}
        }
    }
    Ok(sources)
}

/// A number ≥ 0. In quotes it is exactly as written, and may be a fraction.
pub(super) fn amount(node: &Node<'_>) -> Result<RBig> {
    let read = if node.is_text() { exact::as_written } else { exact::as_meant };
    let amount = read(node.digits()?).map_err(|cause| node.error(cause))?;
    if amount < RBig::ZERO {
        return Err(node.error(format!("{} is negative: it must be 0 or more", node.digits()?)));
    }
    Ok(amount)
}

/// Reads the trades of one document.
pub(super) struct Trades<'a> {
    source: &'a Source,
    file: Place,
    line_of: Box<dyn Fn(usize) -> usize>,
}

/// One side of a trade, and the number that gives its money.
struct Side<'n, 'a> {
    bag: Bag,
    money: Option<&'n Node<'a>>,
}

impl<'a> Trades<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self { source, file: Place::in_file(source.name()), line_of: Box::new(source.line_finder()) }
    }

    /// The trade that has this table's `give` and `get`. Its key says what it takes and gives.
    pub(super) fn read(&self, node: &Node<'_>, fields: Fields<'_, '_>, draft: &mut Draft) -> Result<Trade> {
        let (give, get) = (side(fields.get("give"), draft)?, side(fields.get("get"), draft)?);
        let mut trade = Trade::new("", give.bag, get.bag, self.place(node));
        if let (Some(price), None) | (None, Some(price)) = (give.money, get.money) {
            trade.price = Some(Box::new(self.price(price)?));
        }
        // With no other amount, only the word for money tells a price of 0 from a source.
        if give.money.is_some() && trade.give.is_empty() {
            trade.stated_kind = Some(TradeKind::Purchase);
        }
        Ok(trade)
    }

    fn place(&self, node: &Node<'_>) -> Place {
        self.file.on_line((self.line_of)(node.offset()))
    }

    fn price(&self, node: &Node<'_>) -> Result<WrittenPrice> {
        let text = &self.source.text()[node.offset()..];
        let quotes = text.len() - text.trim_start_matches(['"', '\'']).len();
        let is_of_a_number = |c: char| c.is_ascii_alphanumeric() || "+-._/".contains(c);
        let written = text[quotes..].split(|c| !is_of_a_number(c)).next().unwrap_or("");
        let start = node.offset() + quotes;
        let decimals =
            written.split_once('.').map_or(0, |(_, rest)| rest.chars().take_while(char::is_ascii_digit).count());
        Ok(WrittenPrice {
            place: self.place(node),
            span: (!written.is_empty()).then(|| start..start + written.len()),
            value: amount(node)?,
            decimals,
            decimal_mark: '.',
            money_per_unit: RBig::ONE,
        })
    }
}

fn side<'n, 'a>(table: Option<&'n Node<'a>>, draft: &mut Draft) -> Result<Side<'n, 'a>> {
    let (mut amounts, mut money) = (Vec::new(), None);
    let mut seen = HashSet::default();
    let entries = table.map_or(Ok(&[][..]), Node::entries)?;
    for (name, number) in entries {
        if name.text()?.trim().is_empty() {
            return Err(name.error("a good needs a name"));
        }
        let good = draft.goods.add(name.text()?).map_err(|error| name.error(error.cause()))?;
        if entries.len() > 1 && !seen.insert(good) {
            return Err(name.error(format!("the good \"{}\" is named twice here: keep one", name.text()?)));
        }
        if good == GoodId::MONEY {
            money = Some(number);
        }
        amounts.push((good, amount(number)?));
    }
    Ok(Side { bag: amounts.into_iter().collect(), money })
}

/// A key for a trade that has no name: `buy Iron`, `sell Smithy/Sword`, `make Sword from Iron`.
pub(super) fn key_of(trade: &Trade, draft: &Draft) -> String {
    let goods = |bag: &Bag| {
        let mut names: Vec<_> =
            bag.goods().filter(|&good| good != GoodId::MONEY).map(|good| draft.goods.name(good)).collect();
        names.sort_unstable();
        if names.is_empty() { "nothing".to_owned() } else { names.join(" + ") }
    };
    let venue = trade.venue.as_ref().map(|venue| format!("{venue}/")).unwrap_or_default();
    match trade.kind() {
        TradeKind::Purchase => format!("buy {venue}{}", goods(&trade.get)),
        TradeKind::Sale => format!("sell {venue}{}", goods(&trade.give)),
        TradeKind::Recipe => format!("make {venue}{} from {}", goods(&trade.get), goods(&trade.give)),
        TradeKind::As => format!("{} as {}", goods(&trade.give), goods(&trade.get)),
    }
}
