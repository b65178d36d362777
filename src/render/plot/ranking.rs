//! The chart of rows that have names and no place on a scale: level bars, one for each of the largest.

use super::datum::Datum;
use super::figure::Figure;
use super::roles::Roles;
use super::transform::Transform;
use crate::render::axis::Axis;
use crate::render::chart::{INK, Marks, SKY, layer};
use crate::words::{commas, join};
use num_bigint::BigInt;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// As many names as a phone has room for.
pub const MOST_NAMED: usize = 24;

struct Named {
    name: String,
    value: String,
}

/// The rows with the largest values, and of equal ones the earliest.
#[derive(Default)]
pub struct Ranking(BTreeMap<(BigInt, Reverse<u64>), Named>);

impl Ranking {
    pub fn add(&mut self, row: &[Datum], number: u64, roles: &Roles) {
        let column = roles.ys[0];
        let Some(coordinate) = roles.y_transform.read(row[column]) else { return };
        let rank = (coordinate.into(), Reverse(number));
        if self.0.len() == MOST_NAMED && self.0.first_key_value().is_some_and(|(least, _)| rank < *least) {
            return;
        }
        let value = match row[column] {
            Datum::List(length, _) => commas(length),
            value => value.to_string(),
        };
        self.0.insert(rank, Named { name: join(&row[..column], "; "), value });
        if self.0.len() > MOST_NAMED {
            self.0.pop_first();
        }
    }

    /// The bars keep the table's order, from the top. None if there is none.
    pub fn figure(&self, roles: &Roles, rows: u64) -> Option<Figure> {
        let ((least, _), _) = self.0.first_key_value()?;
        let ((most, _), largest) = self.0.last_key_value()?;
        let x = roles.y_transform.axis(&roles.y_label(), least.min(&BigInt::ZERO), most.max(&BigInt::ZERO));
        let mut bars: Vec<_> = self.0.iter().collect();
        bars.sort_by_key(|((_, later_first), _)| *later_first);
        let ends = (0u32..).map(f64::from).zip(&bars).map(|(place, ((coordinate, _), _))| (x.at(coordinate), place));
        let cells = ends.clone().map(|(end, place)| [(0.0, place - 0.4), (end, place + 0.4)]);
        let notes = ends.zip(&bars).map(|((end, place), (_, bar))| ((end.max(0.0), place), bar.value.clone()));
        let mut layers = vec![layer("", SKY, Marks::Cells(cells.collect()))];
        layers.extend((roles.y_transform != Transform::Truth).then(|| layer("", INK, Marks::Notes(notes.collect()))));
        let names = roles.names(0..roles.ys[0]);
        let is_cut = rows > bars.len() as u64;
        Some(Figure {
            advice: if is_cut { format!("Only the {} largest are drawn.", bars.len()) } else { String::new() },
            picture: format!(
                "Level bars show {} for each {names}. The longest is {}, for {}.",
                roles.y_label(),
                largest.value,
                largest.name
            ),
            y: Axis::named(&names, bars.iter().map(|(_, bar)| bar.name.clone())),
            x: x.axis(),
            layers,
        })
    }
}
