//! Outside programs that speak JSON Lines.
