//! Sparse vectors and matrices, whose operations cost in proportion to the entries that are not 0.

use super::number::Number;

/// Entries by their index, each index at most once, and no zeros.
pub(super) type Vector<T> = Vec<(usize, T)>;

/// The columns of a matrix, or its rows, one after another in memory.
#[derive(Debug, Clone)]
pub(super) struct Lines<T> {
    /// Where each line starts among the entries, and then where the last one ends.
    starts: Vec<usize>,
    entries: Vec<(usize, T)>,
}

impl<T> Default for Lines<T> {
    fn default() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }
}

impl<T> std::ops::Index<usize> for Lines<T> {
    type Output = [(usize, T)];

    fn index(&self, line: usize) -> &Self::Output {
        &self.entries[self.starts[line]..self.starts[line + 1]]
    }
}

impl<T, Line: IntoIterator<Item = (usize, T)>> FromIterator<Line> for Lines<T> {
    fn from_iter<All: IntoIterator<Item = Line>>(all: All) -> Self {
        let mut lines = Self::default();
        all.into_iter().for_each(|line| lines.push(line));
        lines
    }
}

impl<T> Lines<T> {
    pub(super) fn push(&mut self, line: impl IntoIterator<Item = (usize, T)>) {
        self.entries.extend(line);
        self.starts.push(self.entries.len());
    }

    pub(super) fn renumber(&mut self, new_indices: &[usize]) {
        for (index, _) in &mut self.entries {
            *index = new_indices[*index];
        }
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn entry_count(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[(usize, T)]> + Clone {
        self.starts.windows(2).map(|ends| &self.entries[ends[0]..ends[1]])
    }

    pub(super) fn map<U>(&self, convert: impl Fn(&T) -> U) -> Lines<U> {
        let entries = self.entries.iter().map(|(index, entry)| (*index, convert(entry))).collect();
        Lines { starts: self.starts.clone(), entries }
    }
}

impl<T: Clone + Default> Lines<T> {
    /// This many lines, from entries given as (line, index, value). Each line keeps their order.
    pub(super) fn gather<'a>(lines: usize, given: impl Iterator<Item = (usize, usize, &'a T)> + Clone) -> Self
    where
        T: 'a,
    {
        let mut starts = vec![0; lines + 2];
        given.clone().for_each(|(line, ..)| starts[line + 2] += 1);
        for line in 0..lines {
            starts[line + 2] += starts[line + 1];
        }
        // `starts[line + 1]` is where the line's next entry goes, and so ends up as the start of the next line.
        let mut entries = vec![(0, T::default()); starts[lines + 1]];
        given.for_each(|(line, index, value)| {
            entries[starts[line + 1]] = (index, value.clone());
            starts[line + 1] += 1;
        });
        starts.pop();
        Self { starts, entries }
    }

    /// The same matrix by rows if it is by columns, and the reverse. `width` is the number of lines that results.
    pub(super) fn transposed(&self, width: usize) -> Self {
        let lines = self.iter().enumerate();
        Self::gather(width, lines.flat_map(|(at, line)| line.iter().map(move |(index, value)| (*index, at, value))))
    }
}

/// A vector being summed up, from which entries are then taken in order. It is all zeros once they are.
#[derive(Debug, Clone)]
pub(super) struct Accumulator<T> {
    values: Vec<T>,
    /// A bit for each value that was touched.
    touched: Vec<u64>,
    /// A bit for each word of `touched` that is not 0, so that finding an entry among a million takes few steps.
    summary: Vec<u64>,
}

impl<T: Number> Accumulator<T> {
    pub(super) fn new(length: usize) -> Self {
        let words = length.div_ceil(64);
        Self { values: vec![T::default(); length], touched: vec![0; words], summary: vec![0; words.div_ceil(64)] }
    }

    pub(super) fn get(&self, index: usize) -> &T {
        &self.values[index]
    }

    pub(super) fn entry(&mut self, index: usize) -> &mut T {
        self.touched[index / 64] |= 1 << (index % 64);
        self.summary[index / 4096] |= 1 << (index / 64 % 64);
        &mut self.values[index]
    }

    pub(super) fn subtract_multiple(&mut self, line: &[(usize, T)], factor: &T) {
        for (index, entry) in line {
            self.entry(*index).subtract_product(entry, factor);
        }
    }

    /// Subtracts its dot product with a line from a number, and returns how many terms that had.
    pub(super) fn subtract_dot_from(&self, number: &mut T, line: &[(usize, T)]) -> usize {
        let mut terms = 0;
        for (index, entry) in line {
            if !self.values[*index].is_zero() {
                number.subtract_product(entry, &self.values[*index]);
                terms += 1;
            }
        }
        terms
    }

    /// Moves these entries in.
    pub(super) fn fill(&mut self, entries: &mut Vector<T>) {
        for (index, entry) in entries.drain(..) {
            *self.entry(index) = entry;
        }
    }

    /// Takes out the first entry that is not 0.
    pub(super) fn pop_first(&mut self) -> Option<(usize, T)> {
        loop {
            let group = self.summary.iter().position(|&bits| bits != 0)?;
            let word = 64 * group + self.summary[group].trailing_zeros() as usize;
            if let Some(entry) = self.take(64 * word + self.touched[word].trailing_zeros() as usize) {
                return Some(entry);
            }
        }
    }

    /// Takes out the last entry that is not 0.
    pub(super) fn pop_last(&mut self) -> Option<(usize, T)> {
        loop {
            let group = self.summary.iter().rposition(|&bits| bits != 0)?;
            let word = 64 * group + self.summary[group].ilog2() as usize;
            if let Some(entry) = self.take(64 * word + self.touched[word].ilog2() as usize) {
                return Some(entry);
            }
        }
    }

    fn take(&mut self, index: usize) -> Option<(usize, T)> {
        self.touched[index / 64] &= !(1 << (index % 64));
        if self.touched[index / 64] == 0 {
            self.summary[index / 4096] &= !(1 << (index / 64 % 64));
        }
        let value = std::mem::take(&mut self.values[index]);
        (!value.is_zero()).then_some((index, value))
    }

    /// The entries that are not 0, in order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        let words = self.summary.iter().enumerate().flat_map(|(group, &bits)| ones(group, bits));
        let indices = words.flat_map(|word| ones(word, self.touched[word]));
        indices.map(|index| (index, &self.values[index])).filter(|(_, value)| !value.is_zero())
    }

    pub(super) fn drain(&mut self) -> Vector<T> {
        std::iter::from_fn(|| self.pop_first()).collect()
    }

    pub(super) fn clear(&mut self) {
        while self.pop_first().is_some() {}
    }
}

/// The positions of the bits that are set in a word, which is itself at this position among words.
fn ones(word: usize, bits: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(move |rest| 64 * word + rest.trailing_zeros() as usize)
}
