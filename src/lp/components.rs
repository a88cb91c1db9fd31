//! The strongly connected sets of rows, where a row leads to all that a column which takes it makes.

use super::Meter;
use super::fraction::Fraction;
use super::number::Number;
use super::sparse::Lines;
use crate::Result;

const UNSEEN: usize = usize::MAX;

/// Each row's component, numbered from 0 so that a row leads only to its own or a lower one; and their count.
///
/// This is Tarjan's algorithm on the graph of rows and columns. It keeps its own stack, since a chain of recipes
/// can be 100,000 long.
pub(super) fn of_rows(rows: usize, columns: &Lines<Fraction>, meter: &Meter<'_>) -> Result<(Vec<usize>, usize)> {
    let arcs = columns.iter().zip(rows..).flat_map(|(entries, column)| {
        let arc = move |(row, entry): &(usize, Fraction)| {
            if entry.is_negative() { (*row, column, &()) } else { (column, *row, &()) }
        };
        entries.iter().map(arc)
    });
    let arcs = Lines::gather(rows + columns.len(), arcs);
    meter.check()?;
    let mut components = vec![UNSEEN; rows];
    let mut count = 0;
    // For each node, the lowest position in `open` that it is known to lead to; past the end once it is closed.
    let mut lowest = vec![UNSEEN; arcs.len()];
    let mut open = Vec::new();
    let mut path = Vec::new();
    for root in 0..rows {
        let mut next = Some(root).filter(|&root| lowest[root] == UNSEEN);
        loop {
            if let Some(node) = next.take() {
                meter.check_at(node)?;
                lowest[node] = open.len();
                path.push((node, open.len(), arcs[node].iter()));
                open.push(node);
            }
            let Some((node, position, rest)) = path.last_mut() else { break };
            if let Some(&(to, ())) = rest.as_slice().first() {
                if lowest[to] == UNSEEN {
                    next = Some(to);
                } else {
                    lowest[*node] = lowest[*node].min(lowest[to]);
                    rest.next();
                }
                continue;
            }
            if lowest[*node] == *position {
                let has_rows = open[*position..].iter().any(|&member| member < rows);
                for member in open.drain(*position..) {
                    lowest[member] = arcs.len();
                    if member < rows {
                        components[member] = count;
                    }
                }
                count += usize::from(has_rows);
            }
            path.pop();
        }
    }
    Ok((components, count))
}
