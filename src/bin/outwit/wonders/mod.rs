//! `outwit wonders`.

mod seats;
mod text;

use std::borrow::Cow;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand};
use outwit::wonders::{self, Card, Deck, Method, Needs, Position, Query};
use outwit::{Error, Result};

use self::seats::{Seats, split_cards};
use crate::flags::Json;
use crate::flags::read_source;
use crate::output;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Say whether a card can be built, and what to buy from whom
    Cost(Box<CostArguments>),
    /// List what a hand, or every card, would cost in a position
    Options(Box<OptionsArguments>),
    /// Show the cards and civilizations of the deck
    Cards(CardsArguments),
}

#[derive(Args)]
#[command(group = ArgGroup::new("what").required(true))]
#[command(after_help = "A card written out reads {name = \"Grove\", produces = [\"wood\", \"wood/clay\"]}. \
    `outwit wonders cards` lists the names in the deck.\n\n\
    Example:\n  outwit wonders cost --build Aqueduct --civilization 'Giza A' \
    --cards 'West Trading Post' \\\n    --left-cards 'Timber Yard' --right-cards Quarry")]
pub(crate) struct CostArguments {
    /// A position in TOML or JSON, or a .jsonl batch; - for standard input
    #[arg(group = "what", conflicts_with = "Seats")]
    position: Option<PathBuf>,
    /// The card or stage to build ("Giza A 2"), or a card written out in braces
    #[arg(long, value_name = "CARD", group = "what")]
    build: Option<String>,
    /// Or just the resources that it needs, as in stone,stone,glass
    #[arg(long, value_name = "RESOURCES", value_delimiter = ',', group = "what")]
    needs: Vec<String>,
    #[command(flatten)]
    method: MethodFlag,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    seats: Seats,
}

#[derive(Args)]
#[command(after_help = "Example:\n  outwit wonders options --age 2 --civilization 'Giza A' --cards Baths \
    --right-cards Sawmill,Press")]
pub(crate) struct OptionsArguments {
    /// A position in TOML or JSON; - for standard input
    #[arg(conflicts_with = "Seats")]
    position: Option<PathBuf>,
    /// Only the cards of this age [default: all]
    #[arg(long)]
    age: Option<u8>,
    /// Only these cards, as in Baths,Mine; or one card written out in braces (repeatable)
    #[arg(long, value_name = "CARDS", conflicts_with = "age")]
    hand: Vec<String>,
    #[command(flatten)]
    method: MethodFlag,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    seats: Seats,
}

#[derive(Args)]
#[command(after_help = "Example:\n  outwit wonders cards --age 1")]
pub(crate) struct CardsArguments {
    /// Only the cards of this age, without the wonders [default: all]
    #[arg(long)]
    age: Option<u8>,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
struct MethodFlag {
    /// exact, or pools: each resource in turn from the cheapest pool, which may miss the best [default: exact]
    #[arg(long)]
    method: Option<Method>,
}

#[derive(Args)]
struct Common {
    /// The edition of the built-in deck: 1, with boards A and B, or 2, with boards Day and Night
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "deck")]
    edition: u8,
    /// A deck in TOML or JSON, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    deck: Option<PathBuf>,
    /// A deck in TOML or JSON, whose cards and wonders are added (repeatable)
    #[arg(long, value_name = "FILE")]
    add_deck: Vec<PathBuf>,
    #[command(flatten)]
    json: Json,
}

impl Common {
    fn deck(&self) -> Result<Cow<'static, Deck>> {
        let mut deck = match &self.deck {
            Some(path) => Cow::Owned(Deck::parse(&read_source(path)?)?),
            None => Cow::Borrowed(Deck::edition(self.edition)?),
        };
        for path in &self.add_deck {
            deck = Cow::Owned(deck.with(&read_source(path)?)?);
        }
        Ok(deck)
    }
}

pub(crate) fn run(command: Command) -> Result<()> {
    match command {
        Command::Cost(arguments) => cost(&arguments),
        Command::Options(arguments) => options(&arguments),
        Command::Cards(arguments) => cards(&arguments),
    }
}

fn cost(arguments: &CostArguments) -> Result<()> {
    let (deck, json) = (arguments.common.deck()?, &arguments.common.json);
    let method = arguments.method.method.unwrap_or_default();
    let show = |position: &Position, card: &Card| {
        let cost = wonders::cost(position, card, method);
        if !json.json {
            cost.caveats.iter().for_each(output::note);
        }
        json.show(&cost, text::cost)
    };
    if let Some(path) = &arguments.position {
        let source = read_source(path)?;
        for (index, query) in Query::parse_all(&source, &deck).enumerate() {
            let query = query?;
            if index > 0 && !json.json {
                output::line("")?;
            }
            show(&query.position, &query.build)?;
        }
        return Ok(());
    }
    let card = if let Some(text) = &arguments.build {
        deck.parse_card(text)?
    } else {
        let needs: Result<Vec<_>> = arguments.needs.iter().map(|name| deck.resource(name).cloned()).collect();
        let mut card = Card::new("The card");
        card.needs = Needs::new(needs?)?;
        card
    };
    show(&arguments.seats.position(&deck)?, &card)
}

fn options(arguments: &OptionsArguments) -> Result<()> {
    let deck = arguments.common.deck()?;
    let position = match &arguments.position {
        Some(path) => Position::parse(&read_source(path)?, &deck)?,
        None => arguments.seats.position(&deck)?,
    };
    let method = arguments.method.method.unwrap_or_default();
    let choices = if arguments.hand.is_empty() {
        wonders::options(&position, &deck, arguments.age, method)?
    } else {
        let written = arguments.hand.iter().flat_map(|list| split_cards(list));
        let hand: Vec<Card> = written.map(|card| deck.parse_card(card)).collect::<Result<_>>()?;
        if hand.is_empty() {
            return Err(Error::input("the hand is empty: name its cards, as in --hand Baths,Mine"));
        }
        wonders::hand(&position, &hand, method)
    };
    choices.caveats.iter().for_each(output::note);
    arguments.common.json.show(&choices, text::choices)
}

fn cards(arguments: &CardsArguments) -> Result<()> {
    #[derive(serde::Serialize)]
    struct OneAge<'a> {
        cards: Vec<&'a Card>,
    }
    let (deck, json) = (arguments.common.deck()?, &arguments.common.json);
    match arguments.age {
        Some(_) => json.show(&OneAge { cards: deck.cards_of(arguments.age)? }, |age| text::cards(&age.cards)),
        None => json.show(&*deck, text::deck),
    }
}
