//! Every payment that no other beats.
//!
//! The sets of units that can all be put to use form a matroid. So using as many of one's own as possible never
//! hurts, and the numbers of units that can then come from the left are an unbroken range: from what a matching that
//! prefers the right takes, to what one that prefers the left takes. Prices depend only on side and category, so a
//! payment is a pick from the range of each category. A unit that spans both ties the two together, and is tried in
//! each.

use super::card::FULL_PRICE;
use super::matching::{Kinds, Matching};
use super::{Card, Category, Needs, Payment, Position, Purchase, Side};

const CATEGORIES: [Category; 2] = [Category::Material, Category::Goods];

/// A number of units for each category.
type Counts = [u64; 2];

/// A unit that can yield something needed.
#[derive(Clone, Copy)]
struct Supply {
    /// `None` for the player's own.
    seller: Option<Side>,
    choices: Kinds,
}

/// Enough to work a payment's purchases out again.
#[derive(Clone, Copy)]
struct Plan {
    /// Bit `i` says that spanning unit `i` counts as a good.
    split: u32,
    from_left: Counts,
    gold_to_right: u64,
    bought: u64,
}

struct Solver<'a> {
    position: &'a Position,
    needs: &'a Needs,
    goods: Kinds,
    supplies: Vec<Supply>,
    /// The supplies that span both categories, with all their choices.
    spanning: Vec<(usize, Kinds)>,
    matching: Matching,
}

/// The payments, cheapest first and then least to the left; or a smallest set of resources that is missing.
pub(super) fn payments(position: &Position, card: &Card) -> Result<Vec<Payment>, Needs> {
    let own_means = || Ok(vec![Payment::new(card.gold, Vec::new())]);
    if card.needs.is_empty() {
        return own_means();
    }
    let mut solver = Solver::new(position, &card.needs);
    if !solver.prefer(Side::Left) {
        return Err(solver.missing());
    }
    if Side::BOTH.map(|side| solver.bought(side)) == [[0, 0]; 2] {
        return own_means();
    }
    let mut payments = Vec::new();
    let mut least_to_right = u64::MAX;
    for plan in solver.plans().into_iter().flatten() {
        if plan.gold_to_right < least_to_right {
            least_to_right = plan.gold_to_right;
            payments.push(Payment::new(card.gold, solver.purchases(plan)));
        }
    }
    payments.sort_by_key(Payment::total);
    Ok(payments)
}

impl<'a> Solver<'a> {
    fn new(position: &'a Position, needs: &'a Needs) -> Self {
        let kinds = || needs.kinds().iter().map(|(resource, _)| resource).enumerate();
        let goods: Kinds =
            kinds().filter(|(_, kind)| kind.category() == Category::Goods).map(|(bit, _)| 1 << bit).sum();
        let (mut supplies, mut spanning) = (Vec::with_capacity(16), Vec::new());
        for unit in position.units() {
            let needed = unit.iter().filter_map(|choice| kinds().find(|(_, kind)| **kind == choice.resource));
            let choices: Kinds = needed.map(|(bit, _)| 1 << bit).sum();
            if choices & goods != 0 && choices & !goods != 0 {
                spanning.push((supplies.len(), choices));
            }
            if choices != 0 {
                supplies.push(Supply { seller: unit[0].seller, choices });
            }
        }
        Self { position, needs, goods, supplies, spanning, matching: Matching::new(needs) }
    }

    /// Confines each spanning unit to one category.
    fn split(&mut self, split: u32) {
        for (bit, &(unit, choices)) in self.spanning.iter().enumerate() {
            self.supplies[unit].choices = choices & if split >> bit & 1 == 1 { self.goods } else { !self.goods };
        }
    }

    fn offer_all(&mut self, seller: Option<Side>) {
        for (unit, supply) in self.supplies.iter().enumerate().filter(|(_, supply)| supply.seller == seller) {
            self.matching.offer(unit, supply.choices);
        }
    }

    /// Matches afresh: the player's own units, then those of `side`, then the other's. Says whether that is enough.
    fn prefer(&mut self, side: Side) -> bool {
        self.matching.retain(|_| false);
        let other = if side == Side::Left { Side::Right } else { Side::Left };
        for seller in [None, Some(side), Some(other)] {
            self.offer_all(seller);
        }
        self.matching.is_complete()
    }

    fn bought(&self, side: Side) -> Counts {
        let mut counts = [0, 0];
        for taken in self.matching.uses().iter().filter(|taken| self.supplies[taken.unit].seller == Some(side)) {
            counts[usize::from(self.goods >> taken.kind & 1 == 1)] += 1;
        }
        counts
    }

    fn gold(&self, side: Side, counts: Counts) -> u64 {
        CATEGORIES.iter().zip(counts).map(|(&category, count)| count * self.position.price(side, category)).sum()
    }

    fn missing(&self) -> Needs {
        let kinds = self.needs.kinds().iter().enumerate();
        let units = kinds.flat_map(|(kind, (resource, _))| std::iter::repeat_n(resource, self.matching.lacking(kind)));
        Needs::unchecked(units.cloned().collect())
    }

    /// For each sum of gold to the left, the plan that gives least to the right, and then buys least.
    #[expect(clippy::cast_possible_truncation, reason = "at most 2 gold for each of 200 units")]
    fn plans(&mut self) -> Vec<Option<Plan>> {
        let mut plans: Vec<Option<Plan>> = vec![None; FULL_PRICE as usize * self.needs.units().len() + 1];
        for split in 0..1 << self.spanning.len() {
            self.split(split);
            if !self.prefer(Side::Left) {
                continue;
            }
            let most = self.bought(Side::Left);
            self.prefer(Side::Right);
            let (least, rest) = (self.bought(Side::Left), self.bought(Side::Right));
            let all = [least[0] + rest[0], least[1] + rest[1]];
            for materials in least[0]..=most[0] {
                for goods in least[1]..=most[1] {
                    let gold_to_right = self.gold(Side::Right, [all[0] - materials, all[1] - goods]);
                    let plan = Plan { split, from_left: [materials, goods], gold_to_right, bought: all[0] + all[1] };
                    let known = &mut plans[self.gold(Side::Left, plan.from_left) as usize];
                    if known.is_none_or(|known| (gold_to_right, plan.bought) < (known.gold_to_right, known.bought)) {
                        *known = Some(plan);
                    }
                }
            }
        }
        plans
    }

    /// Starts from the left's units that cannot be done without, so that the right can finish whichever are added.
    fn purchases(&mut self, plan: Plan) -> Vec<Purchase> {
        self.split(plan.split);
        self.prefer(Side::Right);
        self.matching.retain(|unit| self.supplies[unit].seller != Some(Side::Right));
        let mut from_left = self.bought(Side::Left);
        for (unit, supply) in self.supplies.iter().enumerate().filter(|(_, supply)| supply.seller == Some(Side::Left)) {
            let category = usize::from(supply.choices & self.goods != 0);
            if from_left[category] < plan.from_left[category]
                && self.matching.uses().iter().all(|taken| taken.unit != unit)
                && self.matching.offer(unit, supply.choices)
            {
                from_left[category] += 1;
            }
        }
        self.offer_all(Some(Side::Right));

        let purchases = self.matching.uses().iter().filter_map(|taken| {
            let (from, resource) = (self.supplies[taken.unit].seller?, &self.needs.kinds()[taken.kind].0);
            Some(Purchase { resource: resource.clone(), from, price: self.position.price(from, resource.category()) })
        });
        purchases.collect()
    }
}
