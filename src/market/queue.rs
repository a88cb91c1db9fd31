//! The brief's priority queue, for a game loop of your own.

use std::collections::BTreeMap;

/// Teddies that wait for their turn: the least priority first and, among equals, the first pushed.
///
/// It has the brief's four operations, each in logarithmic time. A [`Game`](super::Game) keeps its teddies in a faster
/// queue of its own, which only takes the clocks of a game.
///
/// ```
/// let mut queue = outwit::market::Queue::new();
/// queue.push(3, "Baloo");
/// queue.push(1, "Winnie");
/// queue.push(3, "Paddington");
/// assert_eq!(queue.top(), Some((1, &"Winnie")));
/// assert_eq!([queue.pop(), queue.pop()], [Some((1, "Winnie")), Some((3, "Baloo"))]);
/// ```
#[derive(Debug, Clone)]
pub struct Queue<T> {
    /// By priority, then by the order of pushing.
    waiting: BTreeMap<(u64, u64), T>,
    pushed: u64,
}

impl<T> Queue<T> {
    /// An empty queue.
    #[must_use]
    pub fn new() -> Self {
        Self { waiting: BTreeMap::new(), pushed: 0 }
    }

    /// Adds a teddy, whose priority is the time of its next turn.
    pub fn push(&mut self, priority: u64, teddy: T) {
        self.waiting.insert((priority, self.pushed), teddy);
        self.pushed += 1;
    }

    /// The teddy that plays next, with its priority; `None` if the queue is empty.
    #[must_use]
    pub fn top(&self) -> Option<(u64, &T)> {
        self.waiting.first_key_value().map(|(&(priority, _), teddy)| (priority, teddy))
    }

    /// Takes out what [`top`](Self::top) shows.
    pub fn pop(&mut self) -> Option<(u64, T)> {
        self.waiting.pop_first().map(|((priority, _), teddy)| (priority, teddy))
    }

    /// How many teddies wait.
    #[must_use]
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Whether none does.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self::new()
    }
}
