//! What the claims are swept over.

use crate::sweep::Set;
use crate::words::{brief, list};

#[derive(Clone)]
pub struct Ranges {
    pub bases: Set,
    pub digits: Set,
    pub decks: Set,
    /// The pile trick is played with piles^rounds cards.
    pub piles: usize,
    pub rounds: usize,
}

impl Default for Ranges {
    fn default() -> Self {
        Self {
            bases: Set::range(2, 36, 1),
            digits: Set::range(2, 4, 1),
            decks: Set::range(2, 10_000, 2),
            piles: 3,
            rounds: 3,
        }
    }
}

impl Ranges {
    /// The flags that ask for these ranges, each after a space. The usual ranges need none.
    pub fn flags(&self) -> String {
        let spell = |ranges: &Self| {
            [
                format!(" --bases {}", ranges.bases),
                format!(" --digits {}", ranges.digits),
                format!(" --decks {}", ranges.decks),
                format!(" --piles {}", ranges.piles),
                format!(" --rounds {}", ranges.rounds),
            ]
        };
        let usual = spell(&Self::default());
        spell(self).into_iter().filter(|flag| !usual.contains(flag)).collect()
    }

    /// Base 10 comes first, so that a witness is in the reader's own base.
    pub(super) fn bases(&self) -> Vec<u32> {
        let mut bases: Vec<u32> = self.bases.small().collect();
        bases.sort_by_cached_key(|&base| base != 10);
        bases
    }

    pub(super) fn longest(&self) -> u32 {
        self.digits.small().last().unwrap_or(0)
    }

    pub(super) fn cards(&self) -> usize {
        self.piles.pow(self.rounds as u32)
    }

    /// Whether the packet is the article's own: 27 cards in three piles.
    pub(super) fn is_classic(&self) -> bool {
        self.piles == 3 && self.rounds == 3
    }

    pub(super) fn with_digits(&self, least: u32, most: u32) -> Self {
        Self { digits: Set::range(least.into(), most.into(), 1), ..self.clone() }
    }

    /// The same, with only the bases from `least` to `most`.
    pub(super) fn keeping_bases(&self, least: u32, most: u32) -> Self {
        let runs = self.bases.runs().iter();
        let kept = runs.map(|run| (run.first.clone().max(least.into()), run.last.clone().min(most.into())));
        Self { bases: Set::new(kept, 1), ..self.clone() }
    }

    /// Claims about every base are told with 9 and 10. If base 10 is not swept, this adds how to read them.
    pub(super) fn glossed(&self, statement: &str) -> String {
        let is_in_tens =
            statement.split(|sign: char| !sign.is_ascii_digit()).any(|number| ["9", "10"].contains(&number));
        match self.bases()[..] {
            _ if !is_in_tens => statement.to_owned(),
            [10, ..] => statement.to_owned(),
            [base] => format!("{statement} (in base {base}, read {} for 9 and {base} for 10)", base - 1),
            _ => format!("{statement} (in base b, read b − 1 for 9 and b for 10)"),
        }
    }

    /// `base 7`, `bases 2 to 36`.
    pub(super) fn bases_in_words(&self) -> String {
        format!("base{} {}", if *self.bases.len() == 1u8.into() { "" } else { "s" }, in_words(&self.bases))
    }

    /// `2 to 4 digits in base 10`.
    pub(super) fn digits_in_words(&self) -> String {
        let plural = if self.longest() == 1 { "" } else { "s" };
        format!("{} digit{plural} in {}", in_words(&self.digits), self.bases_in_words())
    }
}

/// `2 to 36, 60 and 1,000`.
pub fn in_words(set: &Set) -> String {
    const MOST_NAMED: usize = 8;
    let runs = set.runs().iter().take(MOST_NAMED).map(|run| match [brief(&run.first), brief(&run.last)] {
        [only, _] if run.first == run.last => only,
        [first, last] => format!("{first} to {last}"),
    });
    list(runs.chain((set.runs().len() > MOST_NAMED).then(|| "more".to_owned())), "and")
}
