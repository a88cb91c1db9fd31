//! The resources, cards and civilizations of a game, by name.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use serde::{Serialize, Serializer};

use super::read::{self, Placed, twice};
use super::{Card, Civilization, Resource, Unit, key, resource_list};
use crate::input::{document, names};
use crate::{Error, Result, Source};

/// The cards and wonders of a game. Its JSON is a deck file.
///
/// Names are found whatever their case, spaces, hyphens and apostrophes; the error for a slip suggests the mend.
///
/// ```
/// let deck = outwit::wonders::Deck::base();
/// assert_eq!(deck.card("craftsmen's guild")?.needs.to_string(), "2 stone, 2 ore");
/// assert!(deck.card("Aquaduct").unwrap_err().cause().ends_with(r#"did you mean "Aqueduct"?"#));
/// # Ok::<(), outwit::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Deck {
    #[serde(serialize_with = "with_categories")]
    resources: Vec<Resource>,
    cards: Vec<Card>,
    civilizations: Vec<Civilization>,
    #[serde(skip)]
    places: HashMap<String, Place>,
    #[serde(skip)]
    civilization_places: HashMap<String, usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    Card(usize),
    Stage { civilization: usize, stage: usize },
}

fn with_categories<S: Serializer>(resources: &[Resource], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(resources.iter().map(|resource| (resource.name(), resource.category())))
}

impl Deck {
    /// The base game, first edition.
    #[must_use]
    pub fn base() -> &'static Self {
        static BASE: LazyLock<Deck> = LazyLock::new(|| {
            Deck::parse(&Source::new("base.toml", include_str!("base.toml"))).expect("the built-in deck is valid")
        });
        &BASE
    }

    /// The base game in its first or second edition. The boards of the second are named as `Giza Day` and `Giza Night`.
    ///
    /// # Errors
    /// If the edition is neither 1 nor 2.
    pub fn edition(edition: u8) -> Result<&'static Self> {
        static SECOND: LazyLock<Deck> = LazyLock::new(|| {
            Deck::parse(&Source::new("second.toml", include_str!("second.toml"))).expect("the built-in deck is valid")
        });
        match edition {
            1 => Ok(Self::base()),
            2 => Ok(&SECOND),
            _ => Err(Error::input(format!("there is no edition {edition}: expected 1 or 2"))),
        }
    }

    /// Reads a deck in TOML or JSON: `cards`, `civilizations`, and any `resources` beyond the base game's seven.
    ///
    /// # Errors
    /// If it is malformed or over a limit, uses a name twice, or names a resource or chain parent that it lacks.
    pub fn parse(source: &Source) -> Result<Self> {
        let empty = Self {
            resources: Vec::new(),
            cards: Vec::new(),
            civilizations: Vec::new(),
            places: HashMap::new(),
            civilization_places: HashMap::new(),
        };
        empty.with(source)
    }

    /// This deck with all that a deck file adds. The file's cards may use this deck's resources, and chain from its cards.
    ///
    /// ```
    /// let file = outwit::Source::new("more.toml", "cards = [{ name = 'Spa', needs = ['stone'], chain = ['Baths'] }]");
    /// assert_eq!(outwit::wonders::Deck::base().with(&file)?.cards().len(), 76);
    /// # Ok::<(), outwit::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Deck::parse`]; a name that this deck has counts as used.
    pub fn with(&self, source: &Source) -> Result<Self> {
        let root = document::parse(source)?;
        let fields = root.fields(&["resources", "cards", "civilizations"])?;
        let mut deck = self.clone();
        deck.resources = resource_list::extended(&self.resources, fields.get("resources"))?;
        for node in fields.list("cards")? {
            let card = read::card(&deck, node, None)?;
            deck.enter(&card.name, Place::Card(deck.cards.len())).at(node)?;
            deck.cards.push(card);
        }
        for node in fields.list("civilizations")? {
            let index = deck.civilizations.len();
            let civilization = read::civilization(&deck, node)?;
            if deck.civilization_places.insert(key(&civilization.name), index).is_some() {
                return Err(twice(&civilization.name)).at(node);
            }
            for (stage, card) in civilization.stages.iter().enumerate() {
                deck.enter(&card.name, Place::Stage { civilization: index, stage }).at(node)?;
            }
            deck.civilizations.push(civilization);
        }
        for (card, node) in deck.cards[self.cards.len()..].iter().zip(fields.list("cards")?) {
            card.chain.iter().try_for_each(|parent| deck.card(parent).map(drop)).at(node)?;
        }
        Ok(deck)
    }

    fn enter(&mut self, name: &str, place: Place) -> Result<()> {
        self.places.insert(key(name), place).map_or(Ok(()), |_| Err(twice(name)))
    }

    /// Its resources.
    #[must_use]
    pub fn resources(&self) -> &[Resource] {
        &self.resources
    }

    /// Its cards, without the wonder stages.
    #[must_use]
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// Its civilizations.
    #[must_use]
    pub fn civilizations(&self) -> &[Civilization] {
        &self.civilizations
    }

    /// The cards of one age, or all of them.
    ///
    /// # Errors
    /// If it has no card of that age.
    pub fn cards_of(&self, age: Option<u8>) -> Result<Vec<&Card>> {
        let cards: Vec<_> = self.cards.iter().filter(|card| age.is_none_or(|age| card.ages.contains(&age))).collect();
        if let Some(age) = age.filter(|_| cards.is_empty()) {
            let ages: BTreeSet<_> = self.cards.iter().flat_map(|card| &card.ages).collect();
            let ages: Vec<_> = ages.into_iter().map(u8::to_string).collect();
            let mend = if ages.is_empty() { "none is given".to_owned() } else { ages.join(", ") };
            return Err(Error::input(format!("the deck has no card of age {age} (its ages: {mend})")));
        }
        Ok(cards)
    }

    /// The resource of this name. Those of the base game also have their French names, such as `bois`.
    ///
    /// # Errors
    /// If there is none.
    pub fn resource(&self, name: &str) -> Result<&Resource> {
        let found = resource_list::find(&self.resources, name);
        found.ok_or_else(|| Error::input(names::unknown("resource", name, self.resources.iter().map(Resource::name))))
    }

    /// A unit of production, written `wood` or `wood/clay`.
    ///
    /// # Errors
    /// If it names an unknown resource.
    pub fn unit(&self, text: &str) -> Result<Unit> {
        Unit::either(text.split('/').map(|name| self.resource(name).cloned()).collect::<Result<Vec<_>>>()?)
    }

    /// The card or the stage (`Giza A 2`) of this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn card(&self, name: &str) -> Result<&Card> {
        match self.places.get(&key(name)) {
            Some(&Place::Card(card)) => Ok(&self.cards[card]),
            Some(&Place::Stage { civilization, stage }) => Ok(&self.civilizations[civilization].stages[stage]),
            None => Err(Error::input(self.no_such_card(name))),
        }
    }

    fn no_such_card(&self, name: &str) -> String {
        let name = name.trim();
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Some(&index) = self.civilization_places.get(&key(stem)).filter(|_| stem != name) {
            let Civilization { name: wonder, stages, .. } = &self.civilizations[index];
            return format!("unknown stage \"{}\": {wonder} has {} stages", names::shortened(name), stages.len());
        }
        let stages = self.civilizations.iter().flat_map(|civilization| &civilization.stages);
        names::unknown("card", name, self.cards.iter().chain(stages).map(|card| card.name.as_str()))
    }

    /// A card given by its name, or written out in braces as in a TOML or JSON file.
    ///
    /// ```
    /// let grove = outwit::wonders::Deck::base().parse_card(r#"{ name = "Grove", produces = ["wood/clay"] }"#)?;
    /// assert_eq!(grove.produces[0].choices().len(), 2);
    /// # Ok::<(), outwit::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the name is unknown, or what is written out is not a card.
    pub fn parse_card(&self, text: &str) -> Result<Card> {
        let Some(inside) = text.trim_start().strip_prefix('{') else { return self.card(text).cloned() };
        let is_json = inside.trim_start().starts_with('"');
        let source =
            Source::new("a card", if is_json { format!("{{\"card\": {text}}}") } else { format!("card = {text}") });
        read::card(self, document::parse(&source)?.fields(&["card"])?.required("card")?, None)
    }

    /// The civilization of this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn civilization(&self, name: &str) -> Result<&Civilization> {
        let known = self.civilizations.iter().map(|civilization| civilization.name.as_str());
        let found = self.civilization_places.get(&key(name)).map(|&index| &self.civilizations[index]);
        found.ok_or_else(|| Error::input(names::unknown("civilization", name, known)))
    }
}
