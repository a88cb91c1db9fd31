//! Both ends of the JSON Lines that a bot speaks.

use std::io::{BufRead, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::game::ask;
use super::{BotLimits, Entrant, Fault, Move, Player, Round, Setup, Variant};
use crate::arena::process::{Bot, read_answer};
use crate::{Error, Result};

const GAME: &str = "rps";

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Event {
    Start {
        game: String,
        #[serde(flatten)]
        setup: Setup,
    },
    Turn {
        last: Option<Round>,
    },
    End,
    /// One that a later release may add.
    #[serde(other)]
    Unknown,
}

#[derive(Deserialize)]
struct Answer {
    r#move: String,
}

/// The referee's end.
pub(super) struct BotPlayer {
    bot: Bot,
    variant: Variant,
}

impl BotPlayer {
    pub(super) fn launch(command: &str, limits: BotLimits) -> Result<Self> {
        Ok(Self { bot: Bot::launch(command, limits)?, variant: Variant::default() })
    }
}

impl Player for BotPlayer {
    fn start(&mut self, setup: &Setup) {
        self.variant = setup.variant;
        self.bot.tell(&Event::Start { game: GAME.to_owned(), setup: *setup });
    }

    fn play(&mut self, last: Option<Round>) -> Result<Move, Fault> {
        self.bot.ask(&Event::Turn { last }, |line| {
            self.variant.parse_move(&read_answer::<Answer>(line)?.r#move).map_err(|error| error.cause().to_owned())
        })
    }

    fn end(&mut self) {
        self.bot.end_game(&Event::End);
    }
}

/// Plays as a bot: reads a referee's lines until they end, and gives `answer` the line that answers each turn.
///
/// `open` is asked for the player when the first game starts, and again when the variant changes.
///
/// # Errors
/// Those of `open` and `answer`; if a line is not of the protocol, comes out of order or has over 1 MiB; if the
/// player fails.
pub fn serve(
    open: impl Fn(Variant) -> Result<Entrant>,
    mut input: impl BufRead,
    mut answer: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let (mut seated, mut line) = (None, Vec::new());
    for number in 1.. {
        line.clear();
        let read = (&mut input).take(1 << 20).read_until(b'\n', &mut line);
        if read.map_err(|why| Error::io("read", Path::new("the referee's lines"), &why))? == 0 {
            break;
        }
        let text = String::from_utf8_lossy(&line);
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() {
            continue;
        }
        let wrong = |cause: &str| Error::input(cause).at("the referee's lines", number);
        match (read_answer(text).map_err(|cause| wrong(&cause))?, &mut seated) {
            (Event::Start { game, .. }, _) if game != GAME => return Err(wrong("this bot plays only \"rps\"")),
            (Event::Start { setup, .. }, _) => {
                let kept = seated.take().filter(|(variant, _)| *variant == setup.variant);
                let mut player = kept.map_or_else(|| open(setup.variant)?.player(), |(_, player)| Ok(player))?;
                player.start(&setup);
                seated = Some((setup.variant, player));
            }
            (Event::Turn { last }, Some((variant, player))) => {
                if let Some(round) = last {
                    variant.check(round.own.max(round.opponent)).map_err(|error| wrong(error.cause()))?;
                }
                let chosen = ask(&mut **player, *variant, last).map_err(|fault| wrong(&fault.to_string()))?;
                answer(&format!("{{\"move\":\"{chosen}\"}}\n"))?;
            }
            (Event::Turn { .. }, None) => return Err(wrong("a turn came before any start")),
            (Event::End, Some((_, player))) => player.end(),
            (Event::End | Event::Unknown, _) => {}
        }
    }
    Ok(())
}
