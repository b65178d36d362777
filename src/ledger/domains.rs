//! The kinds of thing that claims range over. Each gives a plan, whose size is known before any work is done.

use super::{Model, Witness};
use crate::arith::word::Modulus;
use crate::digits::numeral::{Numeral, count_on, subtract, value};
use crate::digits::scrambles::Pairs;
use crate::sweep::{self, Progress, Scan, Set, Tally};
use crate::words::{commas, excerpt};
use num_bigint::BigUint;
use std::ops::{ControlFlow, Range};

/// The largest deck that is really woven.
const MAX_WOVEN: u64 = 10_000_000;
const LONGEST_CHUNK: u64 = 1 << 18;

pub type Outcome = Result<(), Witness>;
type Errand = dyn FnOnce(&Progress) -> Tally<Witness>;

#[derive(Clone)]
pub struct Ranges {
    pub bases: Set,
    pub digits: Set,
    pub decks: Set,
}

impl Default for Ranges {
    fn default() -> Self {
        Self { bases: Set::range(2, 36, 1), digits: Set::range(2, 4, 1), decks: Set::range(2, 10_000, 2) }
    }
}

pub struct Audit {
    pub steps: BigUint,
    pub scope: String,
    pub is_finite: bool,
    pub run: Box<Errand>,
}

impl Audit {
    /// Sweeps numbered items that each cost about `weight` steps, and may each hold any number of cases.
    pub fn items(
        scope: &str,
        count: u64,
        weight: u64,
        scan: impl Fn(u64, &mut Scan<Witness>) -> ControlFlow<()> + Sync + 'static,
    ) -> Self {
        let run = move |progress: &Progress| {
            let chunks = sweep::slices(0..count, (LONGEST_CHUNK / weight).max(1))
                .map(|(slice, length)| (slice, length * weight));
            sweep::search(chunks, progress, |mut slice, share| slice.try_for_each(|item| scan(item, share)))
        };
        Self { steps: BigUint::from(count) * weight, scope: scope.to_owned(), is_finite: false, run: Box::new(run) }
    }

    fn too_large(scope: String, steps: BigUint) -> Self {
        Self { steps, ..Self::items(&scope, 0, 1, |_, scan| scan.skip()) }
    }

    /// Names a further condition on the cases.
    pub fn only(self, condition: &str) -> Self {
        Self { scope: format!("{}, {condition}", self.scope), ..self }
    }
}

/// Every choice of one number from 0 under each size, the last changing fastest. That is the claim's whole domain.
pub fn finite<const N: usize>(
    scope: &str,
    sizes: [usize; N],
    check: impl Fn([usize; N]) -> Outcome + Sync + 'static,
) -> Audit {
    let case = move |number: u64, scan: &mut Scan<Witness>| {
        let (mut choice, mut rest) = (sizes, number as usize);
        choice.iter_mut().rev().for_each(|size| (*size, rest) = (rest % *size, rest / *size));
        scan.case(check(choice))
    };
    Audit { is_finite: true, ..Audit::items(scope, sizes.iter().product::<usize>() as u64, 1, case) }
}

#[inline(always)]
fn settle(outcome: Option<Outcome>, scan: &mut Scan<Witness>) -> ControlFlow<()> {
    match outcome {
        Some(outcome) => scan.case(outcome),
        None => scan.skip(),
    }
}

/// A numeral, and the number of times that an odometer counts on from 0 to show it.
pub struct Counted<'a> {
    pub base: u32,
    pub digits: &'a [u32],
    pub number: u64,
}

/// Two arrangements of the same digits, and their difference as worked on paper.
pub struct Pair<'a> {
    pub base: u32,
    /// The model's modulus for the base.
    pub modulus: Modulus,
    pub larger: &'a [u32],
    pub smaller: &'a [u32],
    pub difference: &'a [u32],
}

impl Pair<'_> {
    /// Ok, or a witness that shows the subtraction and then what went wrong.
    #[inline(always)]
    pub fn demand(&self, holds: bool, fault: impl FnOnce() -> String) -> Outcome {
        if holds { Ok(()) } else { Err(self.witness(fault())) }
    }

    #[cold]
    fn witness(&self, fault: String) -> Witness {
        let base = self.base;
        let [above, below, difference] =
            [self.larger, self.smaller, self.difference].map(|digits| Numeral { base, digits: digits.to_vec() });
        super::witness!(base, larger = value(self.larger, base), smaller = value(self.smaller, base);
            "In base {base}, {above} − {below} = {difference}, {fault}.")
    }
}

impl Ranges {
    /// Base 10 comes first, so that a witness is in the reader's own base.
    pub fn bases(&self) -> Vec<u32> {
        let mut bases: Vec<u32> = self.bases.small().collect();
        bases.sort_by_key(|&base| base != 10);
        bases
    }

    pub fn longest(&self) -> u32 {
        self.digits.small().last().unwrap_or(0)
    }

    pub fn with_digits(&self, least: u32, most: u32) -> Self {
        Self { digits: Set::range(least.into(), most.into(), 1), ..self.clone() }
    }

    /// The same, with only the bases from `least` to `most`.
    pub fn keeping_bases(&self, least: u32, most: u32) -> Self {
        let runs = self
            .bases
            .runs()
            .iter()
            .map(|run| (run.first.clone().max(least.into()), run.last.clone().min(most.into())));
        Self { bases: Set::new(runs, 1), ..self.clone() }
    }

    fn scope(&self, things: &str) -> String {
        let bases = if self.bases.is_empty() {
            "the bases asked for".to_owned()
        } else {
            format!("bases {}", excerpt(&self.bases.to_string()))
        };
        format!("{things} of {} digits in {bases}", excerpt(&self.digits.to_string()))
    }

    /// Every numeral, leading zeros allowed. `check` gives None for one that is not a case.
    pub fn numerals(&self, check: impl Fn(Counted) -> Option<Outcome> + Sync + 'static) -> Audit {
        let (scope, largest) = (self.scope("numerals"), self.bases.last().pow(self.longest()));
        if largest.bits() > 48 {
            return Audit::too_large(scope, largest);
        }
        let cells: Vec<(u32, u32)> =
            self.bases().into_iter().flat_map(|base| self.digits.small().map(move |length| (base, length))).collect();
        let steps = cells.iter().map(|&(base, length)| BigUint::from(base).pow(length)).sum();
        let run = move |progress: &Progress| {
            let chunks = cells.iter().flat_map(|&(base, length)| {
                sweep::slices(0..u64::from(base).pow(length), LONGEST_CHUNK)
                    .map(move |(numbers, steps)| ((base, length, numbers), steps))
            });
            sweep::search(chunks, progress, |(base, length, mut numbers), scan| {
                let mut digits = Numeral::of(numbers.start, base, length as usize).digits;
                numbers.try_for_each(|number| {
                    let outcome = check(Counted { base, digits: &digits, number });
                    count_on(&mut digits, base);
                    settle(outcome, scan)
                })
            })
        };
        Audit { steps, scope, is_finite: false, run: Box::new(run) }
    }

    /// A plan for any sweep of the scramble pairs.
    pub fn over_pairs(&self, run: impl FnOnce(&Pairs, &Progress) -> Tally<Witness> + 'static) -> Audit {
        let scope = self.scope("scramble pairs");
        match Pairs::new(&self.bases(), &self.digits.small().collect::<Vec<_>>()) {
            Ok(pairs) => Audit {
                steps: pairs.total().into(),
                scope,
                is_finite: false,
                run: Box::new(move |progress| run(&pairs, progress)),
            },
            Err(size) => Audit::too_large(scope, size),
        }
    }

    /// Every scramble pair. `check` gives None for one that is not a case.
    pub(super) fn pairs(&self, model: Model, check: impl Fn(Pair) -> Option<Outcome> + Sync + 'static) -> Audit {
        self.over_pairs(move |pairs, progress| {
            let chunks = pairs.cells.iter().flat_map(|cell| sweep::slices(cell.pairs.clone(), LONGEST_CHUNK));
            sweep::search(chunks, progress, |slice: Range<u64>, scan| {
                let cell = pairs.cell(slice.start);
                let (base, length, mut written, mut paper) = (cell.base, cell.length as usize, Vec::new(), [0; 64]);
                let modulus = Modulus::new((model.modulus)(base));
                pairs.visit(slice, |scrambles| {
                    written.clear();
                    scrambles.arrange(|digits| written.extend_from_slice(digits));
                    scrambles.rows().try_for_each(|(larger, smaller)| {
                        let larger = &written[larger * length..][..length];
                        written[smaller.start * length..smaller.end * length].chunks_exact(length).try_for_each(
                            |smaller| {
                                let difference = subtract(larger, smaller, base, &mut paper);
                                settle(check(Pair { base, modulus, larger, smaller, difference }), scan)
                            },
                        )
                    })
                })
            })
        })
    }

    /// Every base with every length from 1 to 200 past the longest, for claims about single long numerals.
    pub fn lengths(&self, check: impl Fn(u32, u32) -> Outcome + Sync + 'static) -> Audit {
        let (bases, longest) = (self.bases(), u64::from(self.longest()) + 200);
        let scope = self.with_digits(1, longest as u32).scope("lengths");
        Audit::items(&scope, bases.len() as u64 * longest, longest * (20 + longest / 50), move |item, scan| {
            scan.case(check(bases[(item / longest) as usize], (item % longest) as u32 + 1))
        })
    }

    /// Every deck, of any size, at about `weight` steps each.
    pub fn any_decks(&self, weight: u64, check: impl Fn(&BigUint) -> Outcome + Sync + 'static) -> Audit {
        let (scope, decks) = (format!("even decks of {} cards", excerpt(&self.decks.to_string())), self.decks.clone());
        match u64::try_from(decks.len()) {
            Ok(count) => Audit::items(&scope, count, weight, move |rank, scan| scan.case(check(&decks.nth(rank)))),
            Err(_) => Audit::too_large(scope, decks.len() * weight),
        }
    }

    /// Every deck of at most `most` cards.
    pub fn decks_to(&self, most: u64, check: impl Fn(u32) -> Outcome + Sync + 'static) -> Audit {
        let held = Self { decks: self.decks.up_to(most), ..self.clone() };
        let mean = u64::try_from((held.decks.first() + held.decks.last()) / 2u8).unwrap_or(most);
        let plan = held.any_decks(mean.max(1), move |cards| check(cards.iter_u32_digits().sum()));
        match (held.decks.is_empty(), held.decks == self.decks) {
            (true, _) => Audit { scope: format!("a deck of at most {} cards", commas(most)), ..plan },
            (_, false) => plan.only(&format!("as this check stops at {}", commas(most))),
            _ => plan,
        }
    }

    /// Every deck that is small enough to weave.
    pub fn decks(&self, check: impl Fn(u32) -> Outcome + Sync + 'static) -> Audit {
        self.decks_to(MAX_WOVEN, check)
    }
}
