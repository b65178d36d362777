//! Every scramble pair: whether b − 1 divides its difference, and whether the trick can be played on it.

use crate::arith::{lanes::Lanes, word::gcd};
use crate::digits::columns::{Columns, Counts, Lane, packed_bits};
use crate::digits::scrambles::{Cell, Pairs};
use crate::error::{Result, refuse};
use crate::survey::shard::Parameters;
use crate::survey::{Survey, totals::Totals};
use crate::sweep::Set;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CellTotals {
    pub pairs: u64,
    pub violations: u64,
    pub unplayable: u64,
    /// The greatest common divisor of the differences.
    pub common_divisor: u64,
}

/// By base, then by length.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScrambleTotals(pub BTreeMap<u32, BTreeMap<u32, CellTotals>>);

impl Totals for CellTotals {
    fn absorb(&mut self, later: Self) {
        self.pairs += later.pairs;
        self.violations += later.violations;
        self.unplayable += later.unplayable;
        self.common_divisor = gcd(self.common_divisor, later.common_divisor);
    }
}

impl Totals for ScrambleTotals {
    fn absorb(&mut self, later: Self) {
        self.0.absorb(later.0);
    }
}

impl ScrambleTotals {
    pub fn cells(&self) -> impl Iterator<Item = (u32, u32, CellTotals)> {
        self.0.iter().flat_map(|(&base, lengths)| lengths.iter().map(move |(&length, &cell)| (base, length, cell)))
    }
}

pub struct ScrambleSurvey {
    parameters: Parameters,
    pairs: Pairs,
}

impl ScrambleSurvey {
    pub fn new(bases: &Set, lengths: &Set) -> Result<Self> {
        let [base_list, length_list] = [bases, lengths].map(|set| set.small().collect::<Vec<u32>>());
        let pairs = Pairs::new(&base_list, &length_list).map_err(|size| Self::too_large(&size))?;
        if Self::within_limit(&pairs.total().into())? == 0 {
            refuse!("a numeral of 1 digit has no scrambles; give --digits 2 or more");
        }
        let parameters = [("bases", bases), ("digits", lengths)].map(|(flag, set)| (flag.to_owned(), set.to_string()));
        Ok(Self { parameters: parameters.into(), pairs })
    }

    fn test<T: Lane + Into<u64>>(&self, cell: &Cell, pairs: Range<u64>) -> CellTotals {
        let mut columns = Columns::<T>::new(cell.base, cell.length, cell.base - 1);
        let lanes = Lanes::widest();
        let mut counts = Counts::default();
        let mut common_divisor = 0;
        let _ = self.pairs.visit(pairs, |scrambles| {
            columns.test(lanes, scrambles, &mut counts);
            common_divisor = scrambles.common_divisor(&columns.values, common_divisor);
            ControlFlow::Continue(())
        });
        CellTotals { pairs: counts.pairs, violations: counts.violations, unplayable: counts.unplayable, common_divisor }
    }
}

impl Survey for ScrambleSurvey {
    const NAME: &str = "digit-scrambles";
    const CASES: &str = "pairs";
    const LIMIT: u64 = 10u64.pow(13);
    type Totals = ScrambleTotals;

    fn parameters(&self) -> Parameters {
        self.parameters.clone()
    }

    fn cases(&self) -> u64 {
        self.pairs.total()
    }

    fn chunk_end(&self, start: u64) -> u64 {
        // Longer numerals have longer rows, over which the writing out of the arrangements is shared.
        let cell = self.pairs.cell(start);
        cell.pairs.end.min(start + (1 << (16 + 2 * cell.length).min(26)))
    }

    fn tally(&self, pairs: Range<u64>, _: Option<&mut Vec<u8>>) -> ScrambleTotals {
        let cell = self.pairs.cell(pairs.start);
        let totals = if packed_bits(cell.base, cell.length) <= 32 {
            self.test::<u32>(cell, pairs)
        } else {
            self.test::<u64>(cell, pairs)
        };
        ScrambleTotals([(cell.base, [(cell.length, totals)].into())].into())
    }
}
