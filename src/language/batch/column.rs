//! One value for each case of a batch.

use crate::arith::lanes::Lanes;
use crate::language::members::WordRange;
use std::{borrow::Cow, rc::Rc};

#[derive(Clone)]
pub enum Column {
    Same(i64),
    /// The words, a bound below them and a bound above.
    Each(Rc<Vec<i64>>, i64, i64),
}

impl Column {
    pub fn bounded(words: Vec<i64>, least: i64, most: i64) -> Self {
        if least == most { Self::Same(least) } else { Self::Each(words.into(), least, most) }
    }

    pub fn new(words: Vec<i64>, lanes: Lanes) -> Self {
        let (least, most) = lanes.run(
            #[inline(always)]
            || {
                let mut least = i64::MAX;
                let mut most = i64::MIN;
                for &word in &words {
                    least = least.min(word);
                    most = most.max(word);
                }
                (least, most)
            },
        );
        Self::bounded(words, least.min(most), most)
    }

    /// The members of a range that is not empty.
    pub fn of_range(range: WordRange, lanes: Lanes) -> Self {
        let mut words = vec![0; range.count as usize];
        lanes.run(
            #[inline(always)]
            || fill(&mut words, range),
        );
        let last = range.nth(range.count - 1);
        Self::bounded(words, range.first.min(last), range.first.max(last))
    }

    pub fn bounds(&self) -> (i64, i64) {
        match *self {
            Self::Same(word) => (word, word),
            Self::Each(_, least, most) => (least, most),
        }
    }

    #[inline(always)]
    pub fn at(&self, case: usize) -> i64 {
        match self {
            Self::Same(word) => *word,
            Self::Each(words, ..) => words[case],
        }
    }

    pub fn words(&self, cases: usize) -> Cow<'_, [i64]> {
        match self {
            Self::Same(word) => Cow::Owned(vec![*word; cases]),
            Self::Each(words, ..) => Cow::Borrowed(words),
        }
    }

    /// The cases whose word is `wanted`.
    pub fn cases_with(&self, wanted: i64, cases: usize) -> Vec<u32> {
        let Self::Each(words, ..) = self else {
            return if self.at(0) == wanted { (0..cases as u32).collect() } else { Vec::new() };
        };
        // With no branch: which way a test goes is often unpredictable.
        let mut found = vec![0; cases + 1];
        let mut count = 0;
        for (case, &word) in words.iter().enumerate() {
            found[count] = case as u32;
            count += usize::from(word == wanted);
        }
        found.truncate(count);
        found
    }

    pub fn is_all(&self, wanted: i64) -> bool {
        match self {
            Self::Same(word) => *word == wanted,
            Self::Each(words, ..) => words.iter().fold(0, |differences, word| differences | (word ^ wanted)) == 0,
        }
    }

    /// The words of some cases, in ascending order and perhaps with repeats.
    fn select(&self, cases: &[u32]) -> Self {
        match self {
            Self::Each(words, ..) if !cases.is_empty() && cases.first() == cases.last() => {
                Self::Same(words[cases[0] as usize])
            }
            Self::Each(words, least, most) => {
                Self::Each(Rc::new(cases.iter().map(|&case| words[case as usize]).collect()), *least, *most)
            }
            Self::Same(_) => self.clone(),
        }
    }
}

#[inline(always)]
pub fn fill(words: &mut [i64], range: WordRange) {
    let mut next = range.first;
    for word in words {
        *word = next;
        next = next.wrapping_add(range.step);
    }
}

/// Some cases, as the values of their variables.
#[derive(Clone)]
pub struct Batch {
    pub cases: usize,
    /// By slot. None for a list, which a batch cannot use.
    pub variables: Vec<Option<Column>>,
    /// Inside a sum or the like, the outer case that each belongs to.
    pub(super) owners: Column,
}

impl Batch {
    pub fn new(cases: usize, variables: Vec<Option<Column>>) -> Self {
        Self { cases, variables, owners: Column::Same(0) }
    }

    /// Some of the cases, in ascending order and perhaps with repeats.
    pub fn select(&self, cases: &[u32]) -> Self {
        let variables = self.variables.iter().map(|variable| variable.as_ref().map(|column| column.select(cases)));
        Self { cases: cases.len(), variables: variables.collect(), owners: self.owners.select(cases) }
    }

    /// The same with no repeats, which is free if they are all of them.
    pub fn narrowed(&self, cases: &[u32]) -> Cow<'_, Self> {
        if cases.len() == self.cases { Cow::Borrowed(self) } else { Cow::Owned(self.select(cases)) }
    }
}
