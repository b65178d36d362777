//! Sweeps of scramble pairs. Each subtraction is worked once, and every claim then tests it.

use crate::arith::lanes::Lanes;
use crate::digits::mind_reader::gap;
use crate::digits::numeral::{Numeral, value};
use crate::digits::page::{LINES, LaneDivisor, Lines, PackedPairs, SubtractionPage};
use crate::digits::scrambles::Pairs;
use crate::ledger::model::Model;
use crate::ledger::plan::{Job, OpenTallies, PairTest, Plan, WorkedPairs, add, judge, search_together, whole_pages};
use crate::ledger::ranges::Ranges;
use crate::ledger::witness::{Witness, witness};
use crate::sweep::{Progress, Tally};
use num_bigint::BigUint;
use std::ops::{ControlFlow, Range};

impl WorkedPairs {
    /// Each difference as the model reads it.
    pub fn differences(&self) -> Lines<u64> {
        self.page.difference.values(self.radix)
    }

    /// What the other digits of a difference leave over, when one is hidden.
    #[inline(always)]
    pub fn left_by_others(&self, line: usize, hidden: u32) -> u64 {
        self.by_modulus.remainder((self.sums[line] - hidden).into())
    }

    /// Whether the performer's rule names a hidden digit of a difference.
    #[inline(always)]
    pub fn recovers(&self, line: usize, hidden: u32) -> bool {
        gap(self.left_by_others(line, hidden), self.modulus) == hidden
    }

    /// `holds` gives None for a pair that is not a case. A witness shows the subtraction, and then the fault.
    pub fn judge(&self, holds: impl Fn(usize) -> Option<bool>, fault: impl Fn() -> String) -> Tally<Witness> {
        judge(self.lines, holds, |line| self.witness(line, &fault()))
    }

    #[cold]
    fn witness(&self, line: usize, fault: &str) -> Witness {
        let base = self.base;
        let above = self.page.larger.numeral(line);
        let below = self.page.smaller.numeral(line);
        let difference = Numeral::of(self.page.difference.numeral(line).value(), base, 1);
        witness!(base, larger = value(&above.digits, base), smaller = value(&below.digits, base);
            "In base {base}, {above} − {below} = {difference}, {fault}.")
    }
}

/// The error is their number, if there are too many to number.
fn numbered(ranges: &Ranges) -> Result<Pairs, BigUint> {
    Pairs::new(&ranges.bases(), &ranges.digits.small().collect::<Vec<_>>())
}

fn planned(ranges: &Ranges, job: Job) -> Plan {
    let steps = numbered(ranges).map_or_else(|count| count, |pairs| pairs.total().into());
    Plan::new(&format!("pairs of scrambles of {}", ranges.digits_in_words()), steps, job)
}

/// Every scramble pair, in the walk that all such claims share.
pub fn pairs(ranges: &Ranges, test: impl Fn(&WorkedPairs) -> Tally<Witness> + Sync + 'static) -> Plan {
    planned(ranges, Job::OnPairs(Box::new(test)))
}

/// Every scramble pair of other ranges than those asked for, in a walk of its own.
pub fn pairs_apart(
    ranges: &Ranges,
    model: Model,
    test: impl Fn(&WorkedPairs) -> Tally<Witness> + Sync + 'static,
) -> Plan {
    let own = ranges.clone();
    planned(ranges, Job::Separate(Box::new(move |progress| walk(&own, model, &[&test], progress).remove(0))))
}

/// Works every subtraction in the ranges, and gives each test's tally.
pub fn walk(ranges: &Ranges, model: Model, tests: &[&PairTest], progress: &Progress) -> Vec<Tally<Witness>> {
    let pairs = numbered(ranges).expect("more pairs than can be numbered are past the limit on steps");
    let lanes = Lanes::widest();
    let work = |slice: Range<u64>, tallies: &mut OpenTallies| {
        let cell = pairs.cell(slice.start);
        let modulus = (model.modulus)(cell.base);
        let mut worked = WorkedPairs {
            page: SubtractionPage::new(cell.base, cell.length),
            lines: 0,
            base: cell.base,
            radix: (model.radix)(cell.base),
            modulus,
            by_modulus: LaneDivisor::new(modulus.into()),
            sums: [0; LINES],
        };
        let _ = PackedPairs::visit(&pairs, slice, |packed| {
            worked.lines = packed.lines;
            lanes.run(
                #[inline(always)]
                || worked.page.work(packed),
            );
            worked.sums = worked.page.difference.digit_sums();
            let mut flow = ControlFlow::Break(());
            for (test, tally) in tests.iter().zip(&mut *tallies) {
                if let Some(tally) = tally.as_mut().filter(|tally| tally.counterexample.is_none()) {
                    add(tally, test(&worked));
                    flow = ControlFlow::Continue(());
                }
            }
            flow
        });
    };
    let chunks = pairs.cells.iter().flat_map(|cell| whole_pages(cell.pairs.clone()));
    search_together(tests.len(), chunks, progress, &work)
}
