//! Turns an ingredient into one good: the item itself, or a group with an `as` trade from each of its members.

use std::collections::{BTreeMap, HashMap, HashSet};

use dashu_ratio::RBig;

use super::tags::{Known, Members, Tags};
use crate::economy::bag::Bag;
use crate::economy::draft::Draft;
use crate::economy::formats::minecraft::facts::{FIREPROOF, FUELS, TICKS_AN_ITEM, container_of};
use crate::economy::formats::minecraft::names;
use crate::economy::formats::minecraft::recipe::{Choice, Registry, Tag};
use crate::economy::goods::GoodId;
use crate::economy::trade::{Trade, TradeKind};
use crate::{Place, Result};

/// The most characters of a group's name that is made of its options.
const LONGEST_NAME: usize = 100;

/// What a recipe gives for one of an ingredient, and what it gets back.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    pub(super) good: GoodId,
    pub(super) container: Option<GoodId>,
}

pub(super) struct Groups<'p> {
    tags: &'p Tags<'p>,
    known: Known,
    /// For each ingredient, and whether its container comes back; `None` if nothing fits it.
    slots: HashMap<(&'p Choice, bool), Option<Slot>>,
    /// The goods whose `as` trades have been added.
    added: HashSet<GoodId>,
    fuel: Option<GoodId>,
    /// The tags that no file defines, each with the first recipe that needs it.
    pub(super) undefined: BTreeMap<Tag, Place>,
}

impl<'p> Groups<'p> {
    pub(super) fn new(tags: &'p Tags<'p>) -> Self {
        let (known, slots, added) = (Known::new(), HashMap::new(), HashSet::new());
        Self { tags, known, slots, added, fuel: None, undefined: BTreeMap::new() }
    }

    fn members(&mut self, choice: &Choice) -> Members {
        let mut members = Members::default();
        match choice {
            Choice::Good(good) => members.goods.extend([good.clone()]),
            Choice::Tag(tag) => members.add(self.tags.members(&self.tags.as_defined(tag), &mut self.known)),
            Choice::Any(options) => options.iter().for_each(|option| members.add(&self.members(option))),
            Choice::Common(parts) => {
                let parts: Vec<Members> = parts.iter().map(|part| self.members(part)).collect();
                for part in &parts {
                    members.add(part);
                }
                members.goods.retain(|good| parts.iter().all(|part| part.goods.contains(good)));
            }
            Choice::Except(base, left_out) => {
                let left_out = self.members(left_out);
                members = self.members(base);
                members.goods.retain(|good| !left_out.goods.contains(good));
            }
        }
        members
    }

    /// The good that stands for an ingredient of the recipe at `place`; `None` if it is known that nothing fits.
    pub(super) fn ingredient(
        &mut self,
        choice: &'p Choice,
        returns_container: bool,
        place: &Place,
        draft: &mut Draft,
    ) -> Result<Option<Slot>> {
        if let Some(&slot) = self.slots.get(&(choice, returns_container)) {
            return Ok(slot);
        }
        let members = self.members(choice);
        self.record_undefined(&members, place);
        let slot = match members.goods.first() {
            None if members.undefined.is_empty() => None,
            Some(only) if members.goods.len() == 1 => Some(slot(only, returns_container, draft)?),
            _ => Some(Slot { good: self.group(choice, &members, returns_container, place, draft)?, container: None }),
        };
        self.slots.insert((choice, returns_container), slot);
        Ok(slot)
    }

    fn record_undefined(&mut self, members: &Members, place: &Place) {
        for tag in &members.undefined {
            self.undefined.entry(tag.clone()).or_insert_with(|| place.clone());
        }
    }

    fn group(
        &mut self,
        choice: &Choice,
        members: &Members,
        returns_container: bool,
        place: &Place,
        draft: &mut Draft,
    ) -> Result<GoodId> {
        let mut name = name_of(choice);
        if name.len() > LONGEST_NAME {
            name = names::variant("one of ", &name);
        }
        // The `as` trade hands the container back, so a machine that keeps it needs a group of its own.
        if !returns_container && members.goods.iter().any(|good| container_of(good).is_some()) {
            name.push_str(" (with its container)");
        }
        let group = draft.goods.add(&name)?;
        let place = if let Choice::Tag(tag) = choice { self.tags.place(tag).unwrap_or(place) } else { place };
        if self.added.insert(group) {
            for member in &members.goods {
                add_member(group, slot(member, returns_container, draft)?, RBig::ONE, place, draft)?;
            }
        }
        Ok(group)
    }

    /// The good that a result is. Of a tag, mods give one member: the game's own if there is one, else the first.
    pub(super) fn result(&mut self, choice: &Choice, place: &Place, draft: &mut Draft) -> Result<Option<GoodId>> {
        let members = self.members(choice);
        self.record_undefined(&members, place);
        let Some(name) = members.goods.iter().min_by_key(|good| good.contains(':')) else { return Ok(None) };
        let (good, material) = (draft.goods.add(name)?, names::material(name));
        // An ingredient that asks for no data takes an item with any.
        if material != name && !material.ends_with("(fluid)") && self.added.insert(good) {
            let material = draft.goods.add(material)?;
            draft.add_member(material, good, RBig::ONE, place.clone())?;
        }
        Ok(Some(good))
    }

    /// The good `fuel`, of which 1 smelts an item.
    pub(super) fn fuel(&mut self, place: &Place, draft: &mut Draft) -> Result<GoodId> {
        if let Some(fuel) = self.fuel {
            return Ok(fuel);
        }
        let fuel = *self.fuel.insert(draft.goods.add("fuel")?);
        let tag = |id: &str| Choice::Tag(Tag::new(Registry::Item, id));
        let mut done = self.members(&tag(FIREPROOF)).goods;
        for &(ticks, fuels) in FUELS {
            for id in fuels.split_ascii_whitespace() {
                let choice = if id.starts_with('#') { tag(id) } else { Choice::Good(id.to_owned()) };
                for member in self.members(&choice).goods.into_iter().filter(|member| done.insert(member.clone())) {
                    let worth = RBig::from(ticks) / RBig::from(TICKS_AN_ITEM);
                    add_member(fuel, slot(&member, true, draft)?, worth, place, draft)?;
                }
            }
        }
        Ok(fuel)
    }
}

fn slot(item: &str, returns_container: bool, draft: &mut Draft) -> Result<Slot> {
    let good = draft.goods.add(item)?;
    let container = container_of(item).filter(|_| returns_container).map(|container| draft.goods.add(container));
    Ok(Slot { good, container: container.transpose()? })
}

fn add_member(group: GoodId, member: Slot, worth: RBig, place: &Place, draft: &mut Draft) -> Result<()> {
    let Some(container) = member.container else { return draft.add_member(group, member.good, worth, place.clone()) };
    let key = format!("{} as {}", draft.goods.name(member.good), draft.goods.name(group));
    let get = [(group, worth), (container, RBig::ONE)].into_iter().collect();
    draft.add(Trade::new(key, Bag::of(member.good, 1), get, place.clone()).of_kind(TradeKind::As))
}

fn name_of(choice: &Choice) -> String {
    let part = |choice: &Choice| match choice {
        Choice::Good(_) | Choice::Tag(_) => name_of(choice),
        _ => format!("({})", name_of(choice)),
    };
    let joined = |parts: &[Choice], word: &str| parts.iter().map(part).collect::<Vec<_>>().join(word);
    match choice {
        Choice::Good(good) => good.clone(),
        Choice::Tag(tag) => tag.name(),
        Choice::Any(options) => joined(options, " or "),
        Choice::Common(parts) => joined(parts, " and "),
        Choice::Except(base, left_out) => format!("{} but not {}", part(base), part(left_out)),
    }
}
