//! What is kept of a choice's options, so that a sample need not list them for each performance.

use super::scene::Card;
use crate::language::script::Operand;
use crate::language::value::Value;
use num_bigint::BigUint;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

/// For drawing by inversion: each way to settle all but the last variable, with the weight of the options up to there.
#[derive(Default)]
pub struct RunningTotals {
    pub starts: Vec<usize>,
    pub totals: Vec<BigUint>,
}

/// A choice, by its first range, and the variables and packets that its options depend on.
pub type Circumstances = (Operand, Vec<Option<Value>>, Vec<Vec<Card>>);

/// The running totals that performances share, and how many entries they have in all.
#[derive(Default)]
pub struct TotalsCache(pub Mutex<(HashMap<Circumstances, Arc<RunningTotals>>, usize)>);
