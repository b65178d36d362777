//! Telling a chart's series apart: their numbers, names and colours.

use super::datum::{Datum, OwnedDatum};
use super::roles::{MAX_SERIES, Roles};
use crate::render::chart::{GREY, Layer, Marks, PALETTE, RGBColor, layer};
use crate::words::{excerpt, join};

/// From dark to light, so that the order shows in any colour vision and in grey print.
const RAMP: [[f64; 3]; 4] = [[68.0, 1.0, 84.0], [49.0, 104.0, 142.0], [53.0, 183.0, 121.0], [230.0, 190.0, 20.0]];

/// Enough to name every base up to 16.
const MOST_IN_A_LEGEND: usize = 16;

/// The series met so far, numbered in that order. Those past the limit share the last number.
pub struct Series {
    keys: Vec<Vec<OwnedDatum>>,
    names: Vec<String>,
    latest: usize,
}

impl Series {
    pub fn new(roles: &Roles) -> Self {
        let names = if roles.series.is_empty() { roles.ys.iter().map(|&y| roles.label(y)).collect() } else { vec![] };
        Self { keys: Vec::new(), names, latest: 0 }
    }

    /// The series of a row's first value. Any further values are in the series that follow it.
    #[inline]
    pub fn of(&mut self, row: &[Datum], roles: &Roles) -> usize {
        let key = &row[roles.series.clone()];
        let is_key =
            |known: &Vec<OwnedDatum>| known.iter().zip(key).all(|(owned, cell)| owned.datum() == cell.shortened());
        if !key.is_empty() && !self.keys.get(self.latest).is_some_and(is_key) {
            self.latest = self.keys.iter().position(is_key).unwrap_or_else(|| self.add(key, roles));
        }
        self.latest
    }

    fn add(&mut self, key: &[Datum], roles: &Roles) -> usize {
        if self.keys.len() < MAX_SERIES {
            let part = |(heading, cell): (&String, &Datum)| match cell {
                Datum::Text(_) => cell.to_string(),
                _ => format!("{} = {cell}", excerpt(heading)),
            };
            self.names.push(join(roles.headings[roles.series.clone()].iter().zip(key).map(part), ", "));
            self.keys.push(key.iter().map(|&cell| OwnedDatum::of(cell)).collect());
        } else if self.names.len() == MAX_SERIES {
            self.names.push("all the others".to_owned());
        }
        self.names.len() - 1
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn colour(&self, number: usize) -> RGBColor {
        let count = self.names.len().min(MAX_SERIES);
        if count <= PALETTE.len() {
            return PALETTE[number];
        } else if number == MAX_SERIES {
            return GREY;
        }
        let along = (number * (RAMP.len() - 1)) as f64 / (count - 1) as f64;
        let stop = (along as usize).min(RAMP.len() - 2);
        let mix = |part: usize| RAMP[stop][part] + (RAMP[stop + 1][part] - RAMP[stop][part]) * (along - stop as f64);
        RGBColor(mix(0) as u8, mix(1) as u8, mix(2) as u8)
    }

    /// A series' marks. The legend leaves out a lone series, and of a long ramp names only some.
    pub fn layer(&self, number: usize, marks: Marks) -> Layer {
        let count = self.names.len();
        let is_lone_column = count == 1 && self.keys.is_empty();
        let is_named =
            !is_lone_column && (number.is_multiple_of(count.div_ceil(MOST_IN_A_LEGEND)) || number + 1 == count);
        layer(if is_named { &self.names[number] } else { "" }, self.colour(number), marks)
    }
}
