//! Sweeps of numerals, a page at a time.

use crate::digits::numeral::{Numeral, count_on, subtract};
use crate::digits::page::{LINES, LaneDivisor, Lines, NumeralPage, each_line};
use crate::ledger::model::Model;
use crate::ledger::plan::{OpenTallies, Plan, add, judge, search_together, whole_pages};
use crate::ledger::ranges::Ranges;
use crate::ledger::witness::{CaseResult, Witness, ensure, witness};
use crate::sweep::{self, Progress, Tally};
use crate::words::commas;
use num_bigint::BigUint;
use num_integer::{Integer, Roots};
use std::ops::{ControlFlow, Range};

/// More than any numeral that is swept, and within reach of a [`LaneDivisor`].
const TOO_LARGE: u64 = 1 << 49;
/// How far past the longest length asked for the claims about single long numerals go.
const EXTRA_DIGITS: u32 = 200;
/// A claim about one length that was not asked for takes every base while that makes this many numerals at most.
const UNASKED_NUMERALS: u32 = 1 << 27;
/// Every two numbers below this are compared for their remainders.
const COMPARED_BELOW: u64 = 1000;

/// A batch of consecutive numerals, and the model's numbers for its base.
pub struct Counted {
    pub page: NumeralPage,
    lines: usize,
    /// The rank of the first numeral, from 0.
    first: u64,
    pub radix: u32,
    pub modulus: u64,
    pub by_modulus: LaneDivisor,
}

impl Counted {
    /// The number that a line's numeral stands for, known from the counting and not from its digits.
    #[inline(always)]
    pub fn number(&self, line: usize) -> u64 {
        self.first + line as u64
    }

    /// Each numeral as the model reads it.
    pub fn values(&self) -> Lines<u64> {
        self.page.values(self.radix)
    }

    /// The remainder of each line's number, found by counting round the modulus from the top of the page.
    pub fn counted_round(&self) -> Lines<u64> {
        let mut remainders = (self.first % self.modulus..self.modulus).chain((0..self.modulus).cycle());
        std::array::from_fn(|_| remainders.next().unwrap_or(0))
    }

    #[inline(always)]
    pub fn has_leading_zero(&self, line: usize) -> bool {
        self.page.places[0][line] == 0
    }

    /// `holds` gives None for a line that is not a case.
    pub fn judge_with(
        &self,
        holds: impl Fn(usize) -> Option<bool>,
        witness: impl Fn(usize) -> Witness,
    ) -> Tally<Witness> {
        judge(self.lines, holds, witness)
    }

    pub fn judge(&self, holds: impl Fn(usize) -> bool) -> Tally<Witness> {
        self.judge_with(|line| Some(holds(line)), |line| self.witness(line))
    }

    #[cold]
    pub fn witness(&self, line: usize) -> Witness {
        witness!(base = self.page.base, number = self.number(line);
            "It fails for the numeral {} in base {base}.", self.page.numeral(line))
    }

    /// What is left of each value when its digits are divided out of it, from the right: 0 if they are its digits.
    pub fn left_by_dividing(&self, mut values: Lines<u64>) -> Lines<u64> {
        let by_base = LaneDivisor::new(self.page.base.into());
        for digits in self.page.places.iter().rev() {
            values = each_line(|line| {
                let (quotient, remainder) = by_base.divide(values[line]);
                // After a wrong digit, more is left than all the places to come can take away.
                if remainder == u64::from(digits[line]) { quotient } else { TOO_LARGE }
            });
        }
        values
    }
}

/// A base and a length.
type Shape = (u32, u32);

fn shapes(ranges: &Ranges) -> impl Iterator<Item = Shape> {
    ranges.bases().into_iter().flat_map(|base| ranges.digits.small().map(move |length| (base, length)))
}

fn size((base, length): Shape) -> u64 {
    u64::from(base).pow(length)
}

/// Hands over some of a shape's numerals in order, a page at a time.
fn turn_pages(
    model: Model,
    (base, length): Shape,
    numbers: Range<u64>,
    mut each: impl FnMut(&Counted) -> ControlFlow<()>,
) {
    let modulus = (model.modulus)(base).into();
    let mut counted = Counted {
        page: NumeralPage::new(base, length),
        lines: 0,
        first: numbers.start,
        radix: (model.radix)(base),
        modulus,
        by_modulus: LaneDivisor::new(modulus),
    };
    let mut odometer = Numeral::of(numbers.start, base, length as usize).digits;
    while counted.first < numbers.end {
        counted.page.count(&mut odometer);
        counted.lines = (numbers.end - counted.first).min(LINES as u64) as usize;
        if each(&counted).is_break() {
            break;
        }
        counted.first += LINES as u64;
    }
}

/// Every numeral of some shapes. `prepare` is given a base, and makes the test for its pages.
pub fn shaped_numerals<T: Fn(&Counted) -> Tally<Witness>>(
    scope: &str,
    shapes: Vec<Shape>,
    model: Model,
    prepare: impl Fn(u32) -> T + Sync + 'static,
) -> Plan {
    let steps: BigUint = shapes.iter().map(|&(base, length)| BigUint::from(base).pow(length)).sum();
    Plan::alone(scope, steps, move |progress| {
        let chunks = shapes
            .iter()
            .flat_map(|&shape| whole_pages(0..size(shape)).map(move |(numbers, steps)| ((shape, numbers), steps)));
        let work = |(shape, numbers): (Shape, Range<u64>), tallies: &mut OpenTallies| {
            let Some(tally) = &mut tallies[0] else { return };
            let test = prepare(shape.0);
            turn_pages(model, shape, numbers, |counted| {
                add(tally, test(counted));
                if tally.counterexample.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        };
        search_together(1, chunks, progress, &work).remove(0)
    })
}

/// The refusal for ranges whose shapes are too many even to list, or whose numbers pass a [`LaneDivisor`].
fn too_large(scope: &str, ranges: &Ranges) -> Option<Plan> {
    let largest = ranges.bases.last().pow(ranges.longest());
    (largest.bits() > 48).then(|| Plan::too_large(scope, largest))
}

/// Every numeral, leading zeros allowed, for a test that needs something worked out for each base.
pub fn prepared_numerals<T: Fn(&Counted) -> Tally<Witness>>(
    ranges: &Ranges,
    model: Model,
    prepare: impl Fn(u32) -> T + Sync + 'static,
) -> Plan {
    let scope = format!("numerals of {}", ranges.digits_in_words());
    too_large(&scope, ranges).unwrap_or_else(|| shaped_numerals(&scope, shapes(ranges).collect(), model, prepare))
}

/// Every numeral, leading zeros allowed.
pub fn numerals(
    ranges: &Ranges,
    model: Model,
    test: impl Fn(&Counted) -> Tally<Witness> + Copy + Sync + 'static,
) -> Plan {
    prepared_numerals(ranges, model, move |_| test)
}

/// Every numeral, for a test of its number, its digit sum and the modulus.
pub fn numbers_and_sums(
    ranges: &Ranges,
    model: Model,
    holds: impl Fn(u64, u64, LaneDivisor) -> bool + Copy + Sync + 'static,
) -> Plan {
    numerals(ranges, model, move |it| {
        let sums = it.page.digit_sums();
        it.judge(|line| holds(it.number(line), sums[line].into(), it.by_modulus))
    })
}

/// Every numeral of the one length that a claim is about, whatever lengths were asked for. If those are all shorter,
/// this claim must not make a short run long, so it then leaves out the bases with over a million such numerals.
pub fn numerals_of_length(
    length: u32,
    ranges: &Ranges,
    model: Model,
    test: impl Fn(&Counted) -> Tally<Witness> + Copy + Sync + 'static,
) -> Plan {
    let fixed = ranges.with_digits(length, length);
    let whole = numerals(&fixed, model, test);
    if ranges.longest() >= length || whole.steps <= UNASKED_NUMERALS.into() {
        return whole;
    }
    let last = 1_000_000u32.nth_root(length);
    let limit = format!("it stops at base {} unless --digits reaches {length}", commas(last));
    Plan { lack: limit.clone(), shortfall: Some(limit), ..numerals(&fixed.keeping_bases(2, last), model, test) }
}

/// The lengths of single long numerals: from 1 to far past a machine word.
pub fn long_lengths(ranges: &Ranges) -> u32 {
    ranges.longest() + EXTRA_DIGITS
}

/// Every base with every one of the [`long_lengths`].
pub fn lengths(ranges: &Ranges, check: impl Fn(u32, u32) -> CaseResult + Sync + 'static) -> Plan {
    let bases = ranges.bases();
    let longest = u64::from(long_lengths(ranges));
    let scope = format!("lengths of 1 to {longest} digits in {}", ranges.bases_in_words());
    Plan::items(&scope, bases.len() as u64 * longest, longest * (1 + longest / 50), move |item, scan| {
        scan.case(check(bases[(item / longest) as usize], (item % longest) as u32 + 1))
    })
}

/// Every two small numbers that leave one remainder, which is found by counting round. `holds` is given their
/// difference, worked on paper and read by the model, and the modulus.
pub fn same_remainders(ranges: &Ranges, model: Model, holds: fn(u64, u64) -> bool) -> Plan {
    let bases = ranges.bases();
    let bound = |base: u32| COMPARED_BELOW.max(2 * u64::from(base));
    let scope = format!(
        "pairs of numbers with one remainder, below {} or twice the base, in {}",
        commas(COMPARED_BELOW),
        ranges.bases_in_words()
    );
    let steps: u64 = bases.iter().map(|&base| bound(base).pow(2) / u64::from(2 * (base - 1))).sum();
    Plan::items(&scope, bases.len() as u64, steps.div_ceil(bases.len() as u64), move |item, scan| {
        let base = bases[item as usize];
        let modulus = (model.modulus)(base);
        let length = bound(base).ilog(base.into()) as usize + 1;
        let mut odometer = vec![0; length];
        let mut paper = vec![0; length];
        // The numerals so far that leave each remainder, end to end.
        let mut earlier = vec![Vec::new(); modulus as usize];
        (0..bound(base)).zip((0..modulus as usize).cycle()).try_for_each(|(larger, remainder)| {
            earlier[remainder].chunks(length).try_for_each(|smaller| {
                let difference = model.value(subtract(&odometer, smaller, base, &mut paper), base);
                scan.case(
                    ensure!(holds(difference, modulus.into()), base, larger, smaller = model.value(smaller, base);
                    "{larger} and {smaller} leave one remainder, but in base {base} they differ by {difference}."),
                )
            })?;
            earlier[remainder].extend(&odometer);
            count_on(&mut odometer, base);
            ControlFlow::Continue(())
        })
    })
}

/// The greatest number that divides the change in each of some numerals when two neighbouring digits are swapped.
fn common_change(model: Model, shape: Shape, numbers: Range<u64>) -> u64 {
    let mut common = 0u64;
    let mut swapped = NumeralPage::new(shape.0, shape.1);
    turn_pages(model, shape, numbers, |it| {
        let values = it.values();
        for place in 1..shape.1 as usize {
            swapped.places.clone_from(&it.page.places);
            swapped.places.swap(place - 1, place);
            let others = swapped.values(it.radix);
            let change = |line: usize| values[line].abs_diff(others[line]);
            let by_common = LaneDivisor::new(common.max(1));
            if common == 0 || each_line(|line| by_common.remainder(change(line))) != [0; LINES] {
                common = (0..LINES).fold(common, |common, line| common.gcd(&change(line)));
            }
        }
        ControlFlow::Continue(())
    });
    common
}

/// For each base and length, each modulus up to the base, and whether it divides the difference of every two
/// scrambles. A scramble is a run of swaps of neighbouring digits, so it is enough to try each swap in each numeral.
pub fn moduli(ranges: &Ranges, model: Model, holds: impl Fn(u32, u32, bool) -> bool + Sync + 'static) -> Plan {
    let scope = format!("moduli up to the base, each against the scrambles of {}", ranges.digits_in_words());
    if let Some(refusal) = too_large(&scope, ranges) {
        return refusal;
    }
    let shapes: Vec<Shape> = shapes(ranges).filter(|&(_, length)| length > 1).collect();
    let steps: BigUint = shapes.iter().copied().map(size).sum();
    let plan = Plan::alone(&scope, steps, move |progress| {
        let parts = (0..)
            .zip(&shapes)
            .flat_map(|(index, &shape)| whole_pages(0..size(shape)).map(move |chunk| (index, shape, chunk)));
        let mut commons = vec![0u64; shapes.len()];
        let work = |(index, shape, (numbers, steps)), _: &_| (index, common_change(model, shape, numbers), steps);
        sweep::in_order(parts, work, |(index, common, steps): (usize, u64, u64)| {
            progress.advance(steps);
            commons[index] = commons[index].gcd(&common);
            ControlFlow::<()>::Continue(())
        });
        let found = shapes.iter().zip(commons).map(|found| (found, 0));
        sweep::search(found, &Progress::hidden(), |(&(base, length), common), scan| {
            (1..=base.max(common.try_into().unwrap_or(u32::MAX))).try_for_each(|modulus| {
                scan.case(ensure!(holds(base, modulus, common.is_multiple_of(modulus.into())), base, length, modulus;
                    "In base {base} the differences of {length} digits have the gcd {common}; try {modulus}."))
            })
        })
    });
    Plan { lack: "one digit cannot be scrambled".to_owned(), ..plan }
}
