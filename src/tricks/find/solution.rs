//! A way to settle a trick's `find` lines.

use crate::language::value::Value;
use std::collections::BTreeMap;

/// For each unknown, its value for each list of what the performer knows. That list is empty if it has no `knowing`.
/// A stack is its cards from the top, and a route is the numbers of its moves, from 1. What no performance needs is
/// left out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Solution(pub Vec<BTreeMap<Vec<Value>, Value>>);
