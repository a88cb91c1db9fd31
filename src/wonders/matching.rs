//! Units matched to the resources that a card needs, by augmenting paths.

use super::Needs;
use super::card::MOST_KINDS;

/// A set of the kinds of resource that a card needs: bit `i` is entry `i` of [`Needs::kinds`].
pub(super) type Kinds = u128;

/// A unit in use.
#[derive(Clone, Copy)]
pub(super) struct Use {
    /// The caller's number for the unit.
    pub(super) unit: usize,
    /// The kind that it yields at present.
    pub(super) kind: usize,
    choices: Kinds,
}

/// A unit that is taken stays taken, though what it yields may change to make room for a later one.
pub(super) struct Matching {
    uses: Vec<Use>,
    /// How many more are needed of each kind.
    lacking: [u8; MOST_KINDS],
    /// The kinds of which more are needed.
    open: Kinds,
    /// The kinds from which no path leads to an open one.
    stuck: Kinds,
}

impl Matching {
    pub(super) fn new(needs: &Needs) -> Self {
        let mut matching = Self { uses: Vec::new(), lacking: [0; MOST_KINDS], open: 0, stuck: 0 };
        matching.uses.reserve(needs.units().len());
        for (kind, (_, count)) in needs.kinds().iter().enumerate() {
            matching.lacking[kind] = *count;
            matching.open |= 1 << kind;
        }
        matching
    }

    pub(super) fn uses(&self) -> &[Use] {
        &self.uses
    }

    pub(super) fn lacking(&self, kind: usize) -> usize {
        self.lacking[kind].into()
    }

    pub(super) fn is_complete(&self) -> bool {
        self.open == 0
    }

    /// Takes the unit if that meets one more need, and says whether it did.
    pub(super) fn offer(&mut self, unit: usize, choices: Kinds) -> bool {
        if self.is_complete() {
            return false;
        }
        let mut seen = self.stuck;
        let Some(kind) = self.make_room(choices, &mut seen) else {
            self.stuck = seen;
            return false;
        };
        self.uses.push(Use { unit, kind, choices });
        true
    }

    /// Gives back the units that `keep` refuses.
    pub(super) fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        for freed in self.uses.extract_if(.., |taken| !keep(taken.unit)) {
            self.lacking[freed.kind] += 1;
            self.open |= 1 << freed.kind;
        }
        self.stuck = 0;
    }

    /// Claims a place among `choices`: an open one, or one whose unit can move to another.
    fn make_room(&mut self, choices: Kinds, seen: &mut Kinds) -> Option<usize> {
        if choices & self.open != 0 {
            let kind = (choices & self.open).trailing_zeros() as usize;
            self.lacking[kind] -= 1;
            if self.lacking[kind] == 0 {
                self.open &= !(1 << kind);
            }
            return Some(kind);
        }
        let fresh = choices & !*seen;
        if fresh == 0 {
            return None;
        }
        *seen |= fresh;
        for index in 0..self.uses.len() {
            let Use { kind, choices, .. } = self.uses[index];
            if fresh >> kind & 1 == 1
                && let Some(other) = self.make_room(choices, seen)
            {
                self.uses[index].kind = other;
                return Some(kind);
            }
        }
        None
    }
}
