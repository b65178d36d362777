//! The 27-card article's table, beside one that a search derives from the rules of the deal alone.

use crate::answer::ClaimFile;
use crate::digits::numeral::Numeral;
use crate::error::{Result, refuse};

/// It knows nothing of base 3.
pub const SCRIPT: &str = include_str!("proofs/pickups.claim");

/// How to bring the card to one place. A pickup is the number of piles that go above the named one.
pub struct Row {
    pub place: usize,
    /// As the article prints it: the cards above, in base 3.
    pub printed: String,
    /// In the order that they are made.
    pub derived: Vec<u32>,
}

impl Row {
    pub fn derived_backwards(&self) -> String {
        self.derived.iter().rev().map(u32::to_string).collect()
    }
}

pub fn table() -> Result<Vec<Row>> {
    let found = ClaimFile::read("pickups", SCRIPT)?.results()?.remove(0).to_json()["found"]["above"].take();
    // Its rows are of the target, the round and the pickup, in ascending order.
    let pickups = found.as_array().into_iter().flatten().filter_map(|row| row[2].as_str()?.parse().ok());
    let pickups: Vec<u32> = pickups.collect();
    if pickups.len() != 27 * 3 {
        refuse!("the search found no table for the 27-card trick");
    }
    let row = |(above, derived): (usize, &[u32])| Row {
        place: above + 1,
        printed: Numeral::of(above, 3, 3).to_string(),
        derived: derived.to_vec(),
    };
    Ok(pickups.chunks(3).enumerate().map(row).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_derived_table_is_the_printed_one_read_from_the_right() {
        let table = super::table().unwrap();
        assert!(table.iter().all(|row| row.derived_backwards() == row.printed));
        assert_eq!((table[19].place, &*table[19].printed, &*table[19].derived), (20, "201", &[1, 0, 2][..]));
    }
}
