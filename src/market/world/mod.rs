//! A world: its goods, and its exchanges with their trades. A world that exists is valid.

pub(crate) mod builder;
mod document;
mod generate;
mod idle;
pub(crate) mod map;
mod read;
mod sheet;
mod terms;
mod trade;
mod write;

use std::sync::Arc;

use foldhash::HashMap;

pub(crate) use self::document::from_node;
pub use self::generate::Shape;
pub use self::read::ReadOptions;
pub use self::trade::{Origin, Trade};
pub use self::write::Format;
use crate::economy::formats::sheet::whole_amounts;
use crate::input::amounts::{self, Amounts};
use crate::input::names;
use crate::{Diagnostic, Error, Result, Severity};

/// The most of one good that a teddy can hold, and the largest amount or value in a world: 10^15.
pub const CEILING: u64 = 1_000_000_000_000_000;

/// A good of some world. Wallets and values are slices in the order of these.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GoodId(u32);

/// An exchange of some world.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExchangeId(u32);

macro_rules! indexed {
    ($id:ident) => {
        impl $id {
            #[expect(clippy::cast_possible_truncation, reason = "a world's limits are far below 2^32")]
            pub(crate) fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its position in the world's list, from 0.
            #[must_use]
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
indexed!(GoodId);
indexed!(ExchangeId);

/// A trade, known by its exchange and its index there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TradeId {
    /// Where it is made.
    pub exchange: ExchangeId,
    /// Its position among the trades of that exchange, from 0.
    pub index: usize,
}

/// Something that can be held and traded.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Good {
    /// Its name, as first written.
    pub name: String,
    /// What a unit is worth in the currency when a game starts.
    pub value: u64,
    /// The most that all teddies together can hold from level 3 on, if that is limited.
    pub supply: Option<u64>,
    /// Whether the search for loops takes it as costing nothing.
    pub free: bool,
}

/// A place where trades are made.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Exchange {
    /// Its name, as first written.
    pub name: String,
    /// What can be done there.
    pub trades: Vec<Trade>,
}

/// The goods and exchanges of a game or an economy. Cheap to clone.
///
/// Methods that take an id require one of this world, and panic on another's.
///
/// ```
/// use outwit::{Source, market::World};
///
/// let recipes = Source::new("recipes.csv", "give,get\n4 Honey,Wrench\nWrench,5 Honey");
/// let world = World::parse(&recipes)?;
/// assert_eq!(world.goods()[1].name, "Wrench");
/// # Ok::<(), outwit::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct World {
    name: Option<String>,
    currency: GoodId,
    start: ExchangeId,
    wallet: Vec<u64>,
    goods: Arc<[Good]>,
    exchanges: Arc<[Exchange]>,
    goods_by_name: Arc<HashMap<String, GoodId>>,
    exchanges_by_name: Arc<HashMap<String, ExchangeId>>,
    diagnostics: Vec<Diagnostic>,
    /// The diagnostics as text.
    warnings: Vec<String>,
    pub(crate) is_sheet_without_map: bool,
}

impl<T> Amounts<T> {
    /// Amounts of a world's goods, by their names.
    pub(crate) fn of(world: &World, amounts: impl IntoIterator<Item = (GoodId, T)>) -> Self {
        Self::named(amounts.into_iter().map(|(good, amount)| (world.good(good).name.clone(), amount)))
    }
}

impl World {
    /// The name that it gives itself, if any.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The good in which values are counted.
    #[must_use]
    pub fn currency(&self) -> GoodId {
        self.currency
    }

    /// Where every teddy starts.
    #[must_use]
    pub fn start(&self) -> ExchangeId {
        self.start
    }

    /// What every teddy starts with: an amount for each good.
    #[must_use]
    pub fn wallet(&self) -> &[u64] {
        &self.wallet
    }

    /// The goods, in the order that settles ties.
    #[must_use]
    pub fn goods(&self) -> &[Good] {
        &self.goods
    }

    /// The exchanges, at least one.
    #[must_use]
    pub fn exchanges(&self) -> &[Exchange] {
        &self.exchanges
    }

    /// What was doubted, or had to be guessed, when it was read.
    #[must_use]
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The diagnostics about what was not understood.
    pub(crate) fn doubts(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Doubt)
    }

    pub(crate) fn add_diagnostic(&mut self, diagnostic: Diagnostic) {
        self.warnings.push(diagnostic.to_string());
        self.diagnostics.push(diagnostic);
    }

    /// The [`diagnostics`](Self::diagnostics) as text, for the user to see.
    #[must_use]
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The good with this id.
    #[must_use]
    pub fn good(&self, id: GoodId) -> &Good {
        &self.goods[id.index()]
    }

    /// The exchange with this id.
    #[must_use]
    #[inline]
    pub fn exchange(&self, id: ExchangeId) -> &Exchange {
        &self.exchanges[id.index()]
    }

    /// The trade with this id, which must exist.
    #[must_use]
    #[inline]
    pub fn trade(&self, id: TradeId) -> &Trade {
        &self.exchange(id.exchange).trades[id.index]
    }

    /// The id of each good, in order.
    pub fn good_ids(&self) -> impl Iterator<Item = GoodId> + use<> {
        (0..self.goods.len()).map(GoodId::new)
    }

    /// The id of each exchange, in order.
    pub fn exchange_ids(&self) -> impl Iterator<Item = ExchangeId> + use<> {
        (0..self.exchanges.len()).map(ExchangeId::new)
    }

    /// Every trade of every exchange, in order.
    pub fn trades(&self) -> impl Iterator<Item = (TradeId, &Trade)> {
        self.exchange_ids().flat_map(|exchange| self.trades_at(exchange))
    }

    pub(crate) fn trade_count(&self) -> usize {
        self.exchanges.iter().map(|exchange| exchange.trades.len()).sum()
    }

    /// How many trades there are, without invented roads.
    pub(crate) fn written_trade_count(&self) -> usize {
        self.trades().filter(|(_, trade)| !trade.is_invented()).count()
    }

    pub(crate) fn trades_at(&self, exchange: ExchangeId) -> impl Iterator<Item = (TradeId, &Trade)> {
        self.exchange(exchange)
            .trades
            .iter()
            .enumerate()
            .map(move |(index, trade)| (TradeId { exchange, index }, trade))
    }

    /// The good of this name, in any letter case.
    ///
    /// # Errors
    /// If there is none; the message suggests the nearest.
    pub fn find_good(&self, name: &str) -> Result<GoodId> {
        let unknown = || Error::input(names::unknown("good", name, self.goods.iter().map(|good| &*good.name)));
        self.goods_by_name.get(&names::key(name)).copied().ok_or_else(unknown)
    }

    /// The exchange of this name, in any letter case.
    ///
    /// # Errors
    /// If there is none; the message suggests the nearest.
    pub fn find_exchange(&self, name: &str) -> Result<ExchangeId> {
        let unknown = || Error::input(names::unknown("exchange", name, self.exchanges.iter().map(|at| &*at.name)));
        self.exchanges_by_name.get(&names::key(name)).copied().ok_or_else(unknown)
    }

    /// The trade that `name`, `exchange/name` or `exchange#index` stands for.
    ///
    /// # Errors
    /// If there is none, or there are several; the message says how to name each.
    pub fn find_trade(&self, text: &str) -> Result<TradeId> {
        let is_named = |trade: &Trade, name: &str| trade.name().is_some_and(|own| names::same(own, name));
        let mut found: Vec<TradeId> =
            self.trades().filter(|(_, trade)| is_named(trade, text)).map(|(id, _)| id).collect();
        for (at, mark) in text.match_indices(['/', '#']) {
            let (Ok(exchange), rest) = (self.find_exchange(&text[..at]), text[at + 1..].trim()) else { continue };
            let fits =
                |id: TradeId, trade| if mark == "/" { is_named(trade, rest) } else { rest.parse() == Ok(id.index) };
            found.extend(self.trades_at(exchange).filter(|&(id, trade)| fits(id, trade)).map(|(id, _)| id));
        }
        found.dedup();
        match found[..] {
            [id] => Ok(id),
            [] => {
                let cause = names::unknown("trade", text, self.trades().filter_map(|(_, trade)| trade.name()));
                Err(Error::input(format!("{cause} (a trade is name, exchange/name or exchange#index)")))
            }
            _ => {
                let each = names::listed(found.iter().map(|&id| format!("\"{}\"", self.address(id))));
                Err(Error::input(format!("{} trades are called \"{text}\": name each as {each}", found.len())))
            }
        }
    }

    /// `exchange#index`, which names this trade and no other.
    pub(crate) fn address(&self, id: TradeId) -> String {
        format!("{}#{}", self.exchange(id.exchange).name, id.index)
    }

    /// `exchange/name`, or the address of a trade that has no name.
    pub(crate) fn label(&self, id: TradeId) -> String {
        let exchange = &self.exchange(id.exchange).name;
        self.trade(id).name().map_or_else(|| self.address(id), |name| format!("{exchange}/{name}"))
    }

    /// The same world with another starting wallet, written as `50 Ore + 10 Coal`.
    ///
    /// # Errors
    /// If a good is unknown, or an amount is not a whole number up to the [`CEILING`].
    pub fn with_wallet(&self, wallet: &str) -> Result<Self> {
        let in_wallet = |cause: &str| Error::input(format!("in the wallet, {cause}"));
        let mut amounts = vec![0; self.goods.len()];
        let known = self.goods.iter().map(|good| &*good.name);
        for (name, amount) in whole_amounts(wallet, known, CEILING).map_err(|cause| in_wallet(&cause))? {
            let held = &mut amounts[self.find_good(name).map_err(|error| in_wallet(error.cause()))?.index()];
            *held += amount;
            if *held > CEILING {
                return Err(in_wallet(&format!("the amount of {name} is over the limit of 10^15")));
            }
        }
        Ok(Self { wallet: amounts, ..self.clone() })
    }

    /// The starting value of each good.
    pub(crate) fn values(&self) -> Vec<u64> {
        self.goods.iter().map(|good| good.value).collect()
    }

    /// `10 Honey + 1 Monkey Wrench`, or `nothing`.
    pub(crate) fn tell_amounts<T: std::fmt::Display>(&self, amounts: impl IntoIterator<Item = (GoodId, T)>) -> String {
        amounts::tell(amounts.into_iter().map(|(good, amount)| (&*self.good(good).name, amount)))
    }

    fn tell_wallet(&self, wallet: &[u64]) -> String {
        self.tell_amounts(held(wallet))
    }

    /// What `times` of a trade pays and receives: `8 Honey → 2 Monkey Wrench`, or `travel`.
    #[must_use]
    pub fn tell_trade(&self, id: TradeId, times: u64) -> String {
        let trade = self.trade(id);
        let side = |side: &[(GoodId, u64)]| {
            self.tell_amounts(side.iter().map(|&(good, amount)| (good, u128::from(amount) * u128::from(times))))
        };
        if trade.is_travel() {
            "travel".to_owned()
        } else {
            format!("{} → {}", side(trade.give()), side(trade.get()))
        }
    }
}

/// The goods of a wallet whose amount is not 0.
pub(crate) fn held(wallet: &[u64]) -> impl Iterator<Item = (GoodId, u64)> {
    wallet.iter().enumerate().filter(|&(_, &amount)| amount > 0).map(|(good, &amount)| (GoodId::new(good), amount))
}

/// What a wallet is worth at these values.
pub(crate) fn worth(wallet: &[u64], values: &[u64]) -> u128 {
    wallet.iter().zip(values).map(|(&amount, &value)| u128::from(amount) * u128::from(value)).sum()
}
