//! A position given by flags.

use outwit::Result;
use outwit::wonders::{Deck, Player, Position};

#[derive(clap::Args)]
#[command(next_help_heading = "A position by flags")]
pub(super) struct Seats {
    /// The player's civilization, as in "Giza A"
    #[arg(long, value_name = "NAME", conflicts_with = "produces")]
    civilization: Option<String>,
    /// Or just what the player produces, as in stone,wood/clay
    #[arg(long, value_name = "UNITS", value_delimiter = ',')]
    produces: Vec<String>,
    /// Wonder stages built [default: 0]
    #[arg(long, value_name = "N", requires = "civilization", conflicts_with = "produces")]
    stages: Option<usize>,
    /// Gold held [default: enough]
    #[arg(long, value_name = "N")]
    gold: Option<u64>,
    /// Cards built, as in Baths,Quarry; or one card written out in braces (repeatable)
    #[arg(long, value_name = "CARDS")]
    cards: Vec<String>,

    /// The left neighbour's civilization
    #[arg(long, value_name = "NAME", conflicts_with = "left_produces")]
    left_civilization: Option<String>,
    /// Or just what the left neighbour produces
    #[arg(long, value_name = "UNITS", value_delimiter = ',')]
    left_produces: Vec<String>,
    /// The left neighbour's stages
    #[arg(long, value_name = "N", requires = "left_civilization", conflicts_with = "left_produces")]
    left_stages: Option<usize>,
    /// The left neighbour's cards
    #[arg(long, value_name = "CARDS")]
    left_cards: Vec<String>,

    /// The right neighbour's civilization
    #[arg(long, value_name = "NAME", conflicts_with = "right_produces")]
    right_civilization: Option<String>,
    /// Or just what the right neighbour produces
    #[arg(long, value_name = "UNITS", value_delimiter = ',')]
    right_produces: Vec<String>,
    /// The right neighbour's stages
    #[arg(long, value_name = "N", requires = "right_civilization", conflicts_with = "right_produces")]
    right_stages: Option<usize>,
    /// The right neighbour's cards
    #[arg(long, value_name = "CARDS")]
    right_cards: Vec<String>,
}

impl Seats {
    pub(super) fn position(&self, deck: &Deck) -> Result<Position> {
        let seat = |civilization: &Option<String>, produces: &[String], stages: Option<usize>, cards: &[String]| {
            let mut player = match civilization {
                Some(name) => Player::of(deck.civilization(name)?, stages.unwrap_or(0))?,
                None => Player::default(),
            };
            for unit in produces {
                player.produces.push(deck.unit(unit)?);
            }
            for card in cards.iter().flat_map(|list| split_cards(list)) {
                player.cards.push(deck.parse_card(card)?);
            }
            Result::<_>::Ok(player)
        };
        let mut player = seat(&self.civilization, &self.produces, self.stages, &self.cards)?;
        player.gold = self.gold;
        let left = seat(&self.left_civilization, &self.left_produces, self.left_stages, &self.left_cards)?;
        let right = seat(&self.right_civilization, &self.right_produces, self.right_stages, &self.right_cards)?;
        Position::new(player, left, right)
    }
}

/// The commas of a card that is written out are its own.
pub(super) fn split_cards(list: &str) -> impl Iterator<Item = &str> {
    let is_one = list.trim_start().starts_with('{');
    list.split(move |c| c == ',' && !is_one).filter(|card| !card.trim().is_empty())
}
