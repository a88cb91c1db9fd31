//! Cards, civilizations and players, from the values of a document.

use super::position::{MOST_CARDS, too_many_cards};
use super::{Card, Category, Civilization, Deck, Discount, Needs, Player, Side, Unit};
use crate::input::document::{Fields, Node};
use crate::input::names;
use crate::{Error, Result};

/// Gives an error of the model the place of the value that caused it.
pub(super) trait Placed<T> {
    fn at(self, node: &Node<'_>) -> Result<T>;
}

impl<T> Placed<T> for Result<T> {
    fn at(self, node: &Node<'_>) -> Self {
        self.map_err(|error| node.error(error.cause()))
    }
}

/// Reads each item of a list. One item may stand without the brackets.
fn each<T>(fields: Fields<'_, '_>, key: &str, read: impl Fn(&Node<'_>) -> Result<T>) -> Result<Vec<T>> {
    match fields.get(key) {
        Some(node) if !node.is_list() => Ok(vec![read(node)?]),
        _ => fields.list(key)?.iter().map(read).collect(),
    }
}

fn whole<T: TryFrom<u64> + Into<u64>>(node: &Node<'_>, most: T) -> Result<T> {
    T::try_from(node.whole(most.into())?).map_err(|_| node.error("the number is too large"))
}

fn one_of<T: Copy>(node: &Node<'_>, what: &str, choices: [(&str, T); 2]) -> Result<T> {
    let text = node.text()?;
    let choice = choices.iter().find(|(name, _)| names::same(name, text)).map(|&(_, choice)| choice);
    choice.ok_or_else(|| node.error(names::unknown(what, text, choices.map(|(name, _)| name))))
}

pub(super) fn name<'n>(node: &'n Node<'_>) -> Result<&'n str> {
    Some(node.text()?.trim()).filter(|name| !name.is_empty()).ok_or_else(|| node.error("the name is empty"))
}

pub(super) fn twice(name: &str) -> Error {
    Error::input(format!("the name \"{}\" is used twice in the deck: keep one, or rename it", names::shortened(name)))
}

pub(super) fn category(node: &Node<'_>) -> Result<Category> {
    one_of(node, "category", [("material", Category::Material), ("goods", Category::Goods)])
}

fn unit(deck: &Deck, node: &Node<'_>) -> Result<Unit> {
    deck.unit(node.text()?).at(node)
}

fn discount(node: &Node<'_>) -> Result<Discount> {
    let fields = node.fields(&["category", "from", "price"])?;
    let sides = each(fields, "from", |node| one_of(node, "side", [("left", Side::Left), ("right", Side::Right)]))?;
    Discount::new(category(fields.required("category")?)?, &sides, fields.required("price")?.whole(u64::MAX)?).at(node)
}

/// A card written out. Only a stage has a default name.
pub(super) fn card(deck: &Deck, node: &Node<'_>, default_name: Option<String>) -> Result<Card> {
    let fields = node.fields(&["name", "age", "needs", "gold", "chain", "produces", "private", "discount"])?;
    let needs = each(fields, "needs", |node| deck.resource(node.text()?).cloned().at(node))?;
    Ok(Card {
        name: match default_name {
            Some(name) if fields.get("name").is_none() => name,
            _ => name(fields.required("name")?)?.to_owned(),
        },
        ages: each(fields, "age", |node| whole(node, u8::MAX))?,
        needs: Needs::new(needs).at(fields.get("needs").unwrap_or(node))?,
        gold: fields.get("gold").map_or(Ok(0), |node| whole(node, u32::MAX))?,
        chain: each(fields, "chain", |node| name(node).map(str::to_owned))?,
        produces: each(fields, "produces", |node| unit(deck, node))?,
        private: fields.flag("private")?,
        discount: fields.get("discount").map(discount).transpose()?,
    })
}

/// A card written out, or the name of one in the deck.
pub(super) fn card_or_name(deck: &Deck, node: &Node<'_>) -> Result<Card> {
    if node.is_table() { card(deck, node, None) } else { deck.card(node.text()?).cloned().at(node) }
}

pub(super) fn civilization(deck: &Deck, node: &Node<'_>) -> Result<Civilization> {
    let fields = node.fields(&["name", "produces", "stages"])?;
    let name = name(fields.required("name")?)?;
    let stages = fields.list("stages")?.iter().zip(1..);
    Ok(Civilization {
        name: name.to_owned(),
        produces: fields.get("produces").map(|node| unit(deck, node)).transpose()?,
        stages: stages
            .map(|(node, number)| card(deck, node, Some(format!("{name} {number}"))))
            .collect::<Result<_>>()?,
    })
}

pub(super) fn player(deck: &Deck, node: &Node<'_>) -> Result<Player> {
    let fields = node.fields(&["civilization", "produces", "stages", "gold", "cards"])?;
    let stages_node = fields.get("stages").unwrap_or(node);
    let stages = fields.get("stages").map_or(Ok(0), |node| whole(node, u16::MAX))?;
    let mut player = match (fields.get("civilization"), fields.get("produces")) {
        (Some(_), Some(produces)) => return Err(produces.error("give either civilization or produces, not both")),
        (Some(name), None) => Player::of(deck.civilization(name.text()?).at(name)?, stages.into()).at(stages_node)?,
        (None, _) if stages > 0 => return Err(stages_node.error("stages are built, but no civilization is given")),
        (None, _) => Player { produces: each(fields, "produces", |node| unit(deck, node))?, ..Player::default() },
    };
    if let Ok(cards) = fields.list("cards")
        && cards.len() > MOST_CARDS
    {
        return Err(too_many_cards(cards.len())).at(&cards[MOST_CARDS]);
    }
    player.cards = each(fields, "cards", |node| card_or_name(deck, node))?;
    player.gold = fields.get("gold").map(|node| node.whole(u64::MAX)).transpose()?;
    Ok(player)
}
