//! A person's moves: one key each on a terminal, one line each otherwise.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal;
use outwit::rps::{Move, Variant};
use outwit::{Error, ErrorKind, Result, printable};

use super::typing::{Key, Typing};

/// The longest pause between two letters of a word, where the first could also be a move.
const WORD_PAUSE: Duration = Duration::from_millis(400);

/// There is one terminal, however many people play on it.
static KEYS: Mutex<Keys> = Mutex::new(Keys { typing: Typing::new(), ahead: None });

struct Keys {
    typing: Typing,
    /// A key that was read to see whether a word goes on.
    ahead: Option<KeyEvent>,
}

impl Keys {
    /// The next key; `None` if something else happens, or `patience` runs out.
    fn next(&mut self, patience: Option<Duration>) -> Result<Option<KeyEvent>> {
        if self.ahead.is_some() {
            return Ok(self.ahead.take());
        }
        if !patience.map_or(Ok(true), event::poll).map_err(|why| unreadable(&why))? {
            return Ok(None);
        }
        match event::read().map_err(|why| unreadable(&why))? {
            Event::Key(key) if key.kind != KeyEventKind::Release => Ok(Some(key)),
            _ => Ok(None),
        }
    }
}

fn lower(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// While it lives, a terminal gives single keys and shows none.
pub(super) struct Keyboard {
    variant: Variant,
    is_terminal: bool,
    lines_read: usize,
}

fn unreadable(why: &io::Error) -> Error {
    Error::io("read", Path::new("standard input"), why)
}

impl Keyboard {
    pub(super) fn open(variant: Variant) -> Result<Self> {
        let keyboard = Self { variant, is_terminal: io::stdin().is_terminal(), lines_read: 0 };
        if keyboard.is_terminal {
            terminal::enable_raw_mode().map_err(|why| unreadable(&why))?;
            keyboard.aside(&keyboard.help());
        }
        Ok(keyboard)
    }

    /// What ends a line on this stream: a terminal that gives single keys does not return by itself.
    pub(super) fn line_end(&self, stream: &impl IsTerminal) -> &'static str {
        if self.is_terminal && stream.is_terminal() { "\r\n" } else { "\n" }
    }

    /// Tells the person something on standard error.
    pub(super) fn aside(&self, text: &str) {
        // Where that is closed there is nobody left to tell.
        let _ = write!(io::stderr(), "{}{}", printable(text), self.line_end(&io::stderr()));
    }

    /// The next move, or none if the person stops. Ctrl-C is an error of kind `Cancelled`.
    pub(super) fn read(&mut self) -> Result<Option<Move>> {
        if self.is_terminal { self.read_key() } else { self.read_line() }
    }

    fn read_key(&self) -> Result<Option<Move>> {
        let mut keys = KEYS.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            let Some(key) = keys.next(None)? else { continue };
            match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                (KeyCode::Char('c'), true) => return Err(Error::new(ErrorKind::Cancelled, "interrupted")),
                (KeyCode::Char('d'), true) | (KeyCode::Char('q' | 'Q') | KeyCode::Esc, _) => return Ok(None),
                (KeyCode::Enter | KeyCode::Char(' '), _) | (KeyCode::Char('j'), true) => keys.typing.start_word(' '),
                (KeyCode::Char(letter), false) => {
                    if let Some(played) = self.press(&mut keys, lower(letter))? {
                        return Ok(Some(played));
                    }
                }
                _ => self.aside(&format!("That key is no move. {}", self.help())),
            }
        }
    }

    /// The move that a letter plays. If there is none, the person is told why, once for a word.
    fn press(&self, keys: &mut Keys, letter: char) -> Result<Option<Move>> {
        let first = match keys.typing.press(letter, self.variant) {
            Key::Move(played) => return Ok(Some(played)),
            Key::MoveUnlessWordGoesOn { played, first } => {
                keys.ahead = keys.next(Some(WORD_PAUSE))?;
                let next = keys.ahead.and_then(|key| key.code.as_char());
                if !next.is_some_and(|next| keys.typing.goes_on_with(lower(next), self.variant)) {
                    keys.typing.start_word(letter);
                    return Ok(Some(played));
                }
                first
            }
            Key::RestOfWord { first, is_second: true } => first,
            Key::RestOfWord { .. } => return Ok(None),
            Key::Unknown => {
                self.aside(&format!("\"{letter}\" is no move. {}", self.help()));
                return Ok(None);
            }
        };
        if let Ok(played) = self.variant.parse_move(&first.to_string()) {
            self.aside(&format!(
                "One key is a move: \"{first}\" has played {played}, and the rest of the word is not read."
            ));
        }
        Ok(None)
    }

    fn help(&self) -> String {
        let keys = self.variant.moves().iter().map(|played| format!("{} {played}", played.key()));
        format!("Keys: {}, q to stop.", keys.collect::<Vec<_>>().join(", "))
    }

    fn read_line(&mut self) -> Result<Option<Move>> {
        loop {
            let mut line = Vec::new();
            if io::stdin().lock().take(4096).read_until(b'\n', &mut line).map_err(|why| unreadable(&why))? == 0 {
                return Ok(None);
            }
            self.lines_read += 1;
            let placed =
                |error: Error| Error::input(format!("standard input, line {}: {}", self.lines_read, error.cause()));
            let line = outwit::Source::from_bytes("standard input", &line).map_err(placed)?;
            match line.text().trim().to_lowercase().as_str() {
                "" => {}
                "q" | "quit" => return Ok(None),
                text => return self.variant.parse_move(text).map(Some).map_err(placed),
            }
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // If the terminal is gone, there is nothing to put right.
        let _ = terminal::disable_raw_mode();
    }
}
