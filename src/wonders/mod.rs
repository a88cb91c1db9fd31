//! The cost of a card in 7 Wonders.
