//! Keys on a terminal, from a person who may type a whole word where one key is asked for.

use outwit::rps::{Move, Variant};

/// What a key means.
pub(super) enum Key {
    Move(Move),
    /// It is the `p` of "spock" if an `o` follows at once, and otherwise this move.
    MoveUnlessWordGoesOn {
        played: Move,
        first: char,
    },
    /// It goes on with a word such as "paper", whose first letter has played already.
    RestOfWord {
        first: char,
        is_second: bool,
    },
    Unknown,
}

/// The letters typed so far of what may be a move's name.
pub(super) struct Typing {
    word: String,
}

impl Typing {
    pub(super) const fn new() -> Self {
        Self { word: String::new() }
    }

    /// Whether this letter, in lower case, is the next of some move's name.
    pub(super) fn goes_on_with(&self, letter: char, variant: Variant) -> bool {
        let longer = format!("{}{letter}", self.word);
        let mut names = variant.moves().iter().flat_map(|played| played.spellings());
        !self.word.is_empty() && names.any(|name| name.starts_with(&longer))
    }

    /// Takes a letter in lower case.
    pub(super) fn press(&mut self, letter: char, variant: Variant) -> Key {
        let played = variant.parse_move(&letter.to_string()).ok();
        if !self.goes_on_with(letter, variant) {
            self.start_word(letter);
            return played.map_or(Key::Unknown, Key::Move);
        }
        let first = self.word.chars().next().unwrap_or(letter);
        let is_second = self.word.chars().count() == 1;
        self.word.push(letter);
        match played {
            Some(played) if is_second => Key::MoveUnlessWordGoesOn { played, first },
            _ => Key::RestOfWord { first, is_second },
        }
    }

    pub(super) fn start_word(&mut self, letter: char) {
        self.word = letter.to_string();
    }
}
