//! Picks, from many inequalities, a few that contradict each other. It works in floating point, and only narrows down
//! what exact arithmetic is then given.

use super::algebra::{Algebra, Known, varying};
use crate::kernel::{Monomial, Ruled};
use num_traits::{Signed, ToPrimitive};
use std::collections::BTreeMap;

const TOLERANCE: f64 = 1e-9;

/// Drops each inequality with a monomial that no other could cancel.
fn prune(known: &mut Vec<Known>) {
    loop {
        let mut signs: BTreeMap<&Monomial, [bool; 2]> = BTreeMap::new();
        for (monomial, coefficient) in known.iter().flat_map(|known| varying(&known.value)) {
            signs.entry(monomial).or_default()[usize::from(coefficient.is_positive())] = true;
        }
        let can_cancel = |known: &&Known| varying(&known.value).all(|(monomial, _)| signs[monomial] == [true; 2]);
        let kept: Vec<Known> = known.iter().filter(can_cancel).cloned().collect();
        if kept.len() == known.len() {
            return;
        }
        *known = kept;
    }
}

/// Looks for weights, none negative, that make the polynomials add up to −1. Gives those whose weight is not 0.
pub fn contradictory(algebra: &mut Algebra, mut known: Vec<Known>) -> Ruled<Option<Vec<Known>>> {
    algebra.spend(known.iter().map(|known| known.value.0.len()).sum())?;
    prune(&mut known);
    // An equation for each monomial, and a column for each weight. The last column holds the right sides.
    let width = known.len();
    let mut equations: BTreeMap<Monomial, Vec<f64>> = BTreeMap::new();
    for (column, known) in known.iter().enumerate() {
        let real = |coefficient: &num_bigint::BigInt| coefficient.to_f64().unwrap_or(f64::INFINITY);
        let largest = varying(&known.value).map(|(_, coefficient)| real(coefficient).abs()).fold(1.0, f64::max);
        for (monomial, coefficient) in &known.value.0 {
            if !equations.contains_key(monomial) {
                algebra.spend(width / 16)?;
            }
            equations.entry(monomial.clone()).or_insert_with(|| vec![0.0; width + 1])[column] =
                -real(coefficient) / largest;
        }
    }
    let Some(constants) = equations.get_mut(&Monomial::default()) else { return Ok(None) };
    constants[width] = 1.0;
    let mut rows: Vec<Vec<f64>> = equations.into_values().collect();
    // The equations with right side 0 come first: any pivot keeps them feasible, so they need no artificial weight.
    rows.rotate_left(1);
    let target = rows.len() - 1;
    let mut basis = vec![None; rows.len()];
    for row in 0..target {
        let column = (0..width).max_by(|a, b| rows[row][*a].abs().total_cmp(&rows[row][*b].abs()));
        if let Some(column) = column.filter(|column| rows[row][*column].abs() > TOLERANCE) {
            pivot(algebra, &mut rows, row, column)?;
            basis[row] = Some(column);
        }
    }
    // Every weight is still 0, so the steps would go nowhere and might cycle. Small, unequal right sides guide them.
    (0..target).for_each(|row| rows[row][width] = 1.0 + (row * 7919 % 1009) as f64 / 1009.0);
    loop {
        let entering = (0..width).max_by(|a, b| rows[target][*a].total_cmp(&rows[target][*b]));
        let Some(entering) = entering.filter(|column| rows[target][*column] > TOLERANCE) else { return Ok(None) };
        let limits = (0..target).filter(|row| basis[*row].is_some() && rows[*row][entering] > TOLERANCE);
        let ratio = |row: &usize| rows[*row][width] / rows[*row][entering];
        let Some(leaving) = limits.min_by(|a, b| ratio(a).total_cmp(&ratio(b))) else {
            // Nothing limits this weight, so it and those that grow with it cancel every monomial.
            let growing = (0..target).filter(|row| rows[*row][entering] < -TOLERANCE).filter_map(|row| basis[row]);
            return Ok(Some(growing.chain([entering]).map(|column| known[column].clone()).collect()));
        };
        pivot(algebra, &mut rows, leaving, entering)?;
        basis[leaving] = Some(entering);
    }
}

fn pivot(algebra: &mut Algebra, rows: &mut [Vec<f64>], row: usize, column: usize) -> Ruled<()> {
    let unit: Vec<f64> = rows[row].iter().map(|entry| entry / rows[row][column]).collect();
    let entries: Vec<(usize, f64)> =
        unit.iter().copied().enumerate().filter(|(_, entry)| entry.abs() > 1e-13).collect();
    let mut changed = 0;
    for other in rows.iter_mut().filter(|other| other[column].abs() > 1e-13) {
        let factor = other[column];
        entries.iter().for_each(|(place, entry)| other[*place] -= factor * entry);
        changed += entries.len();
    }
    rows[row] = unit;
    algebra.spend(1 + (changed + rows.len() + rows[row].len()) / 64)
}
