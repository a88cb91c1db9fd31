//! Costs and cards in plain words.

use outwit::wonders::{Card, Category, Choices, Cost, Deck, Payment};

use crate::output::{counted, table};

/// `2 stone from the left for 4, 1 glass from the right for 1`.
fn purchases(payment: &Payment) -> String {
    let lots = payment.buys.chunk_by(|a, b| a == b).map(|lot| {
        let gold: u64 = lot.iter().map(|buy| buy.price).sum();
        format!("{} {} from the {} for {gold}", lot.len(), lot[0].resource, lot[0].from)
    });
    lots.collect::<Vec<_>>().join(", ")
}

/// What to do, to follow "to build it:".
fn how(cost: &Cost, payment: &Payment) -> String {
    if let Some(parent) = &cost.chained_from {
        return format!("chain from {parent}");
    }
    match (purchases(payment), payment.bank) {
        (buys, 0) if buys.is_empty() => "nothing to buy".to_owned(),
        (buys, 0) => format!("buy {buys}"),
        (buys, bank) if buys.is_empty() => format!("pay the bank {bank}"),
        (buys, bank) => format!("buy {buys}; pay the bank {bank}"),
    }
}

pub(super) fn cost(cost: &Cost) -> String {
    let card = &cost.card;
    let mut lines = Vec::new();
    lines.extend(cost.reason.as_ref().map(|reason| format!("{card} cannot be built: {reason}.")));
    if let Some(cheapest) = cost.payments.first() {
        let subject = if cost.buildable { card } else { "It" };
        lines.push(match cheapest.total() {
            0 => format!("{subject} is free: {}.", how(cost, cheapest)),
            gold => format!("{subject} costs {gold} gold: {}.", how(cost, cheapest)),
        });
    }
    lines
        .extend(cost.best_cost.map(|best| format!("The pools miss the best here: the exact method pays {best} gold.")));
    if cost.payments.len() > 1 {
        let rows = cost.payments.iter().map(|payment| {
            let gold = [payment.total(), payment.left, payment.right].map(|gold| gold.to_string());
            gold.into_iter().chain([purchases(payment)]).collect()
        });
        lines.push(format!("\n{}", table(&[">gold", ">left", ">right", "buy"], rows)));
    }
    lines.join("\n")
}

pub(super) fn choices(choices: &Choices) -> String {
    let rows = choices.stage.iter().chain(&choices.options).map(|cost| {
        let how = cost.reason.clone().or_else(|| cost.payments.first().map(|payment| how(cost, payment)));
        let missed = cost.best_cost.map(|best| format!(" (the exact method pays {best})"));
        vec![
            cost.card.clone(),
            cost.cost.map_or_else(|| "-".to_owned(), |gold| gold.to_string()),
            if cost.buildable { "yes" } else { "no" }.to_owned(),
            how.into_iter().chain(missed).collect(),
        ]
    });
    let buildable = choices.options.iter().filter(|cost| cost.buildable).count();
    let age = choices.age.map(|age| format!(" of age {age}")).unwrap_or_default();
    let table = table(&["card", ">gold", "buildable", "how, or why not"], rows);
    format!("{buildable} of the {}{age} can be built.\n\n{table}", counted(choices.options.len(), "card"))
}

fn joined(items: &[impl ToString], between: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(between)
}

fn price(card: &Card) -> String {
    let needs = (!card.needs.is_empty()).then(|| card.needs.to_string());
    let gold = (card.gold > 0).then(|| format!("{} gold", card.gold));
    let parts: Vec<_> = needs.into_iter().chain(gold).collect();
    if parts.is_empty() { "free".to_owned() } else { parts.join(", ") }
}

fn effect(card: &Card) -> String {
    let private = if card.private { " (private)" } else { "" };
    let produces = (!card.produces.is_empty()).then(|| joined(&card.produces, ", ") + private);
    let discount = card.discount.as_ref().map(|discount| {
        let category = if discount.category() == Category::Goods { "goods" } else { "materials" };
        format!("{category} at {} from the {}", discount.price(), joined(discount.sides(), " and "))
    });
    produces.into_iter().chain(discount).collect::<Vec<_>>().join("; ")
}

pub(super) fn cards(cards: &[&Card]) -> String {
    let row = |card: &&Card| {
        vec![card.name.clone(), joined(&card.ages, ", "), price(card), card.chain.join(" or "), effect(card)]
    };
    table(&["card", "age", "cost", "free after", "gives"], cards.iter().map(row))
}

pub(super) fn deck(deck: &Deck) -> String {
    let mut rows = Vec::new();
    for civilization in deck.civilizations() {
        rows.push(vec![civilization.name.clone(), String::new(), joined(civilization.produces.as_slice(), "")]);
        rows.extend(
            civilization.stages.iter().map(|stage| vec![format!("  {}", stage.name), price(stage), effect(stage)]),
        );
    }
    format!("{}\n\n{}", cards(&deck.cards().iter().collect::<Vec<_>>()), table(&["wonder", "cost", "gives"], rows))
}
