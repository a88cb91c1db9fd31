//! Finds the earlier moment of a game that most resembles the present one.

/// How many rounds back the search looks. It keeps the cost of a move bounded in a game of any length.
const WINDOW: usize = 1024;

/// A sequence of symbols, and for each earlier place the length of the run that ends both there and at the end.
#[derive(Default)]
pub(super) struct Echo {
    /// The latest symbols, newest first.
    symbols: Vec<u8>,
    /// `runs[lag - 1]`: for how many symbols the sequence has equalled itself `lag` places earlier.
    runs: Vec<u8>,
}

impl Echo {
    pub(super) fn push(&mut self, symbol: usize) {
        let symbol = symbol.to_le_bytes()[0];
        self.runs.resize(self.symbols.len(), 0);
        for (run, &earlier) in self.runs.iter_mut().zip(&self.symbols) {
            *run = if earlier == symbol { run.saturating_add(1) } else { 0 };
        }
        self.symbols.truncate(WINDOW - 1);
        self.symbols.insert(0, symbol);
    }

    /// The lag and length of the longest run, counting none as longer than `cap`; among equals, the latest.
    /// If history repeats itself, the next round is like the one `lag` rounds before it.
    pub(super) fn longest(&self, cap: u8) -> Option<(usize, u8)> {
        let length = self.runs.iter().copied().max().filter(|&length| length > 0)?.min(cap);
        Some((1 + self.runs.iter().position(|&run| run >= length)?, length))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prefers_the_longest_run_then_the_latest() {
        let mut echo = Echo::default();
        echo.push(0);
        assert_eq!(echo.longest(9), None);
        for symbol in [1, 2, 2, 1, 0, 1] {
            echo.push(symbol);
        }
        assert_eq!(echo.longest(9), Some((5, 2)));
        assert_eq!(echo.longest(1), Some((2, 1)));
    }
}
