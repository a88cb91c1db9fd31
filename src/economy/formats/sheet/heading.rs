//! What a heading says by itself, before the rest of its table is looked at.

use super::role::Role;
use super::words::{self, Word, folded};
use crate::input::names;

/// A heading of more bytes than this is a sentence.
const LONGEST: usize = 120;

/// A heading has the sense of the first rule whose word it holds, if its other words are all among that rule's.
const GRAMMAR: &[(Word, &[Word])] = {
    use Word::{
        Bonus, Bound, Building, Buy, Buys, ByProduct, Category, Chance, Cost, Currency, Discount, Each, Energy, Fee,
        From, Get, Give, Gives, Id, In, Ingredient, Intended, Item, Limit, Lot, Machine, Money, Name, Number, Per,
        Percent, Price, Product, Productivity, Quantity, Rate, Recipe, Requires, Reward, Rounding, Sell, Sells, Shop,
        Size, Stock, Success, Switch, Tag, Tax, Time, To, Value, Yield,
    };
    const OF_PRICE: &[Word] = &[Price, Cost, Value, Money, Each, Per, Shop, Item, In, To, From, Bound, Percent];
    const OF_QUANTITY: &[Word] =
        &[Give, Ingredient, Requires, In, Get, Product, ByProduct, Reward, Yield, Item, Per, Recipe, Lot, Buy, Sell];
    const OF_GOODS: &[Word] = &[Item, Name, Recipe, Money, Requires, Product, In];
    &[
        (Switch, &[Item, Recipe, In, Give, Ingredient]),
        (Discount, &[Bound, Percent, Rate, Buy, Shop]),
        (Tax, &[Bound, Percent, Rate, Buy, Sell, Shop]),
        (Productivity, &[Bonus, Bound, Percent]),
        (Bonus, &[Sell, Bound, Percent, Rate]),
        (Success, &[Chance, Rate, Percent, Recipe]),
        (Chance, &[Get, Product, ByProduct, Reward, Percent, Recipe]),
        (Limit, &[Buy, Sell, Stock, Bound, Quantity, Recipe]),
        (Stock, &[Bound, Quantity, In, Shop]),
        (Time, &[Recipe, In, Bound, Requires]),
        (Currency, &[Buy, Sell, Price, Cost, Category, Name]),
        (Rounding, &[Category, Price]),
        (Intended, &[]),
        (Fee, &[Recipe, Money, Machine, In]),
        (Energy, &[Cost, Give, Requires, In, Get, Yield]),
        (Quantity, OF_QUANTITY),
        (Number, OF_QUANTITY),
        (Rate, &[Give, Ingredient, In, Get, Product, ByProduct]),
        (Buy, OF_PRICE),
        (Sell, OF_PRICE),
        (Buys, OF_PRICE),
        (Sells, OF_PRICE),
        (Cost, &[Price, Money, Each, Per, Shop, Item, In, To, Bound, Recipe]),
        (Price, &[Money, Each, Per, Shop, Item, In, Bound]),
        (Value, &[Money, Each, Per, Shop, Item, In]),
        (Lot, &[Size, Buy, Sell, Item, Per]),
        (Tag, &[Item, Name]),
        (Category, &[Item, Recipe, Product, Shop, Name, Machine]),
        (Id, &[Item, Recipe, Product]),
        (ByProduct, OF_GOODS),
        (Get, OF_GOODS),
        (Reward, OF_GOODS),
        (Yield, &[Size, Per, Recipe, Item, Get, Money]),
        (Give, OF_GOODS),
        (Ingredient, OF_GOODS),
        (Gives, &[]),
        (Requires, &[Item, Money]),
        (Shop, &[Name]),
        (Machine, &[Name, Recipe]),
        (Building, &[Name]),
        (In, &[Item, Money]),
        (From, &[Item, Currency]),
        (To, &[Item, Currency]),
        (Product, &[Name]),
        (Item, &[Name]),
        (Recipe, &[Name]),
        (Name, &[]),
        (Money, &[]),
        (Per, &[]),
    ]
};

/// How many items a column's prices are for, where its heading says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Per {
    Count(u64),
    Lot,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Heading {
    /// As written, on one line.
    pub(super) text: String,
    /// The role that the user gave it.
    pub(super) stated: Option<Role>,
    /// What its known words mean together, whatever the [`other`](Self::other) ones may add.
    pub(super) gist: Option<Word>,
    /// The words that are not known, as written: a shop, a good, or what changes the sense.
    pub(super) other: String,
    pub(super) other_is_bracketed: bool,
    /// One of them comes right after the sense, as in `Buy level`, where a shop's name would come before.
    pub(super) other_qualifies: bool,
    /// The 2 of `Input 2`, or the B of `Output B`.
    pub(super) number: String,
    /// The money, or the energy, that it names.
    pub(super) unit: Option<String>,
    pub(super) per: Option<Per>,
    words: Vec<Word>,
}

impl Heading {
    pub(super) fn read(text: &str) -> Self {
        let mut heading = Self { text: text.split_whitespace().collect::<Vec<_>>().join(" "), ..Self::default() };
        if text.len() > LONGEST {
            heading.other.clone_from(&heading.text);
            return heading;
        }
        let tokens = tokens(text);
        let mut rest = &tokens[..];
        while let [(token, is_bracketed), after @ ..] = rest {
            let pair = after.first().and_then(|(next, _)| words::meaning(&folded(&[*token, *next].concat())));
            heading.words.extend(pair);
            if pair.is_none() {
                heading.take(token, *is_bracketed);
            }
            rest = &after[usize::from(pair.is_some())..];
        }
        heading.words.retain(|&word| word != Word::Filler);
        heading.settle_per();
        let fits = |(head, others): &&(Word, &[Word])| {
            heading.has(*head) && heading.words.iter().all(|word| word == head || others.contains(word))
        };
        let is_note = heading.words.last() == Some(&Word::Note) || heading.words.first() == Some(&Word::Note);
        heading.gist = if is_note { Some(Word::Note) } else { GRAMMAR.iter().find(fits).map(|&(head, _)| head) };
        heading
    }

    fn take(&mut self, token: &str, is_bracketed: bool) {
        let word = folded(token);
        let is_letter = word.len() == 1 && !is_bracketed && !self.words.is_empty() && ("a"..="f").contains(&&*word);
        if let (Ok(count @ 1..), Some(Word::Per | Word::Lot)) = (word.parse(), self.words.last()) {
            self.per = Some(Per::Count(count));
        } else if word.bytes().all(|byte| byte.is_ascii_digit()) || is_letter && word != "d" {
            self.number.push_str(&word);
        } else if let Some(known) = words::meaning(&word).or_else(|| self.take_run_together(&word)) {
            if known == Word::Energy {
                self.unit = Some(token.to_owned());
            }
            self.words.push(known);
        } else if words::unit(token).is_some() {
            self.unit.get_or_insert_with(|| token.to_owned());
            self.words.push(Word::Money);
        } else {
            if !self.other.is_empty() {
                self.other.push(' ');
            }
            self.other.push_str(token);
            self.other_is_bracketed = is_bracketed;
            let follows_sense = self
                .words
                .last()
                .is_some_and(|word| !matches!(word, Word::Filler | Word::From | Word::To | Word::In | Word::Shop));
            self.other_qualifies |= follows_sense && !is_bracketed;
        }
    }

    /// Takes the first word of `buyprice` or `inqty`, and returns the second.
    fn take_run_together(&mut self, word: &str) -> Option<Word> {
        let meaning = |part: &str| words::meaning(part).filter(|&word| word != Word::Filler);
        let mut splits = word
            .char_indices()
            .map(|(at, _)| word.split_at(at))
            .filter(|(first, second)| first.len() > 1 && second.len() > 1);
        let (first, second) = splits.find_map(|(first, second)| Some((meaning(first)?, meaning(second)?)))?;
        self.words.push(first);
        Some(second)
    }

    /// Tells `Sell per stack` and `Stack price`, which are prices, from `Sell stack`, which is a lot.
    fn settle_per(&mut self) {
        let is_price = self.has_any(&[Word::Price, Word::Cost, Word::Value])
            || self.has(Word::Per) && self.has_any(&[Word::Buy, Word::Sell, Word::Buys, Word::Sells]);
        if is_price && self.has(Word::Lot) {
            self.words.retain(|&word| word != Word::Lot);
            self.per.get_or_insert(Per::Lot);
        } else if self.has(Word::Each) || self.has(Word::Per) && self.has(Word::Item) {
            self.per.get_or_insert(Per::Count(1));
        }
    }

    pub(super) fn has(&self, word: Word) -> bool {
        self.words.contains(&word)
    }

    pub(super) fn has_any(&self, words: &[Word]) -> bool {
        words.iter().any(|&word| self.has(word))
    }

    /// What it means, if all of it is understood and the user has not said otherwise.
    pub(super) fn sense(&self) -> Option<Word> {
        // No word makes a note or a time into something that could hide a loop.
        let is_whole = self.other.is_empty() || matches!(self.gist, Some(Word::Note | Word::Time | Word::Switch));
        self.gist.filter(|_| is_whole && self.stated.is_none())
    }

    pub(super) fn is(&self, senses: &[Word]) -> bool {
        self.sense().is_some_and(|sense| senses.contains(&sense))
    }

    /// Whether it is this very word, in any letter case.
    pub(super) fn is_spelled(&self, spellings: &[&str]) -> bool {
        spellings.iter().any(|spelling| self.text.eq_ignore_ascii_case(spelling))
    }

    pub(super) fn names_price(&self) -> bool {
        self.has_any(&[Word::Buy, Word::Sell, Word::Buys, Word::Sells, Word::Price, Word::Cost, Word::Shop])
    }

    pub(super) fn names_factor(&self) -> bool {
        folded(&self.other).split(' ').any(words::is_factor)
    }

    /// Whether it could name a setting that changes trades, as `Bonus` and `Charisma multiplier` could.
    pub(super) fn is_setting(&self) -> bool {
        self.has_any(&[Word::Discount, Word::Tax, Word::Bonus, Word::Fee, Word::Productivity]) || self.names_factor()
    }

    /// Whether it speaks of a change to prices, as `Shop discount` and `Buy prices -60%` do.
    pub(super) fn changes_prices(&self) -> bool {
        self.has_any(&[Word::Discount, Word::Tax])
            || self.names_price() && (self.is_setting() || self.has_any(&[Word::Percent, Word::Rate]))
    }

    /// A known word that it misses by one letter.
    pub(super) fn slip(&self) -> Option<(&'static str, Word)> {
        let other = folded(&self.other);
        words::spellings().find(|(known, _)| names::is_near_miss(&other, known))
    }
}

/// The words, numbers and signs of a heading, each with whether it is in brackets. `Input1CNT` has three.
fn tokens(text: &str) -> Vec<(&str, bool)> {
    let chars: Vec<(usize, char)> = text.char_indices().collect();
    let mut tokens = Vec::new();
    let (mut start, mut is_bracketed) = (None, false);
    for (position, &(at, c)) in chars.iter().enumerate() {
        if !c.is_alphanumeric() {
            is_bracketed = matches!(c, '(' | '[') || is_bracketed && !matches!(c, ')' | ']');
            let sign = &text[at..at + c.len_utf8()];
            if matches!(c, '#' | '%' | '/') || words::is_sign(sign) {
                tokens.push((sign, is_bracketed));
            }
            if !unicode_normalization::char::is_combining_mark(c) {
                continue;
            }
        }
        let from = *start.get_or_insert(at);
        let following = |ahead: usize| chars.get(position + ahead).map_or(' ', |&(_, c)| c);
        let (next, after) = (following(1), following(2));
        let starts_word = next.is_uppercase() && (c.is_lowercase() || after.is_lowercase() && after != 's');
        let goes_on = next.is_alphanumeric() && next.is_numeric() == c.is_numeric() && !starts_word;
        if !goes_on && !unicode_normalization::char::is_combining_mark(next) {
            tokens.push((&text[from..at + c.len_utf8()], is_bracketed));
            start = None;
        }
    }
    // The plural of `Input(s)` is no unit.
    if text.contains("(s)") {
        tokens.retain(|&token| token != ("s", true));
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_have_the_sense_of_their_words_together() {
        for (text, sense) in [
            ("Sale Price", Some(Word::Sell)),
            ("buyprice", Some(Word::Buy)),
            ("Prix d'achat (€)", Some(Word::Buy)),
            ("Input1CNT", Some(Word::Quantity)),
            ("By-product", Some(Word::ByProduct)),
            ("Ingre\u{301}dient(s)", Some(Word::Ingredient)),
            ("Sell per stack", Some(Word::Sell)),
            ("Sell Qty", Some(Word::Quantity)),
            ("Sales tax %", Some(Word::Tax)),
            ("Discount price", None),
            ("Fail chance", None),
            ("Item level", None),
        ] {
            assert_eq!(Heading::read(text).sense(), sense, "{text}");
        }
    }
}
