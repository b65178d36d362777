//! Whatever repeats: the members of a domain, sums and their kin, and orbits.

use super::code::{Code, Words};
use super::compiler::{Compiled, Compiler};
use crate::language::eval::MAX_STEPS;
use crate::language::members::WordRange;
use crate::language::packets::Packets;
use crate::language::tree::{Clause, Domain, Fold, Folding, Interval, Orbit};
use crate::language::types::Type;
use crate::language::word_lists::MAX_WORDS;
use hashbrown::HashSet;

/// Up to this length, an orbit is searched for a repeat without hashing.
const SHORT_ORBIT: usize = 48;

pub enum WordDomain {
    /// First, last and step.
    Range([Code; 3]),
    Entries(Code),
    One(Code),
}

#[derive(Clone, Copy)]
pub enum WordMembers {
    Range(WordRange),
    Entries(i64),
}

impl WordDomain {
    #[inline(always)]
    pub(super) fn within(&self, words: &mut Words, packets: &dyn Packets) -> Option<WordMembers> {
        Some(match self {
            Self::Range(ends) => WordMembers::Range(word_range(ends, words, packets)?),
            Self::Entries(list) => WordMembers::Entries(list.word(words, packets)?),
            Self::One(only) => WordMembers::Range(WordRange { first: only.word(words, packets)?, step: 1, count: 1 }),
        })
    }

    /// None if the plain evaluator must be asked.
    #[inline(always)]
    pub fn members(&self, words: &mut Words, packets: &dyn Packets) -> Option<WordMembers> {
        words.steps = 0;
        self.within(words, packets)
    }
}

#[inline(always)]
pub(super) fn word_range(
    [first, last, step]: &[Code; 3],
    words: &mut Words,
    packets: &dyn Packets,
) -> Option<WordRange> {
    WordRange::new(first.word(words, packets)?, last.word(words, packets)?, step.word(words, packets)?)
}

impl WordMembers {
    #[inline(always)]
    pub fn count(self, words: &Words) -> u64 {
        match self {
            Self::Range(range) => range.count,
            Self::Entries(list) => words.lists.get(list).len() as u64,
        }
    }

    #[inline(always)]
    pub fn nth(self, rank: u64, words: &Words) -> i64 {
        match self {
            Self::Range(range) => range.nth(rank),
            Self::Entries(list) => words.lists.get(list)[rank as usize],
        }
    }
}

enum Loop {
    /// A `let` is a loop over one value.
    For(usize, WordDomain),
    Where(Code),
}

struct Loops {
    loops: Vec<Loop>,
    /// Whether the lists that one case makes are needed after it.
    keeps_lists: bool,
}

impl Loops {
    /// Visits each case from a clause on, while the visit gives true. Gives whether it got to the end.
    fn each(
        &self,
        clause: usize,
        words: &mut Words,
        packets: &dyn Packets,
        visit: &mut impl FnMut(&mut Words) -> Option<bool>,
    ) -> Option<bool> {
        let (register, domain) = match self.loops.get(clause) {
            None => return visit(words),
            Some(Loop::Where(condition)) if condition.word(words, packets)? == 0 => return Some(true),
            Some(Loop::Where(_)) => return self.each(clause + 1, words, packets, visit),
            Some(Loop::For(register, domain)) => (*register, domain),
        };
        let members = domain.within(words, packets)?;
        let mark = words.lists.mark();
        let is_last = clause + 1 == self.loops.len();
        for rank in 0..members.count(words) {
            words.step()?;
            words.registers[register] = members.nth(rank, words);
            let goes_on = if is_last { visit(words)? } else { self.each(clause + 1, words, packets, visit)? };
            if !goes_on {
                return Some(false);
            } else if !self.keeps_lists {
                words.lists.release(mark);
            }
        }
        Some(true)
    }

    /// Combines the terms, starting from a value or else from the first term.
    fn folded(
        self,
        term: Code,
        start: Option<i64>,
        combine: impl Fn(i64, i64) -> Option<i64> + Send + Sync + 'static,
    ) -> Code {
        Code::node(move |words, packets| {
            let mut total = start;
            self.each(0, words, packets, &mut |words| {
                let next = term.word(words, packets)?;
                total = Some(total.map_or(Some(next), |total| combine(total, next))?);
                Some(true)
            })?;
            total
        })
    }

    /// Whether the term is `decisive` in some case. The registers then hold the first such case.
    fn finds(&self, term: &Code, decisive: i64, words: &mut Words, packets: &dyn Packets) -> Option<bool> {
        self.each(0, words, packets, &mut |words| Some(term.word(words, packets)? != decisive)).map(|ran_out| !ran_out)
    }
}

impl Compiler<'_> {
    /// A domain and the type of its members. None if only the plain evaluator can take it.
    pub fn compile_domain(&mut self, domain: &Domain, slots: &[Type]) -> Option<(WordDomain, Type)> {
        self.enter(slots);
        self.domain(domain)
    }

    pub(super) fn range(&mut self, range: &Interval) -> Option<[Code; 3]> {
        let step = range.step.as_ref().map_or(Some(Code::Constant(1)), |step| self.number(step))?;
        let last = if range.is_open() { self.past_the_limit(range)? } else { self.number(&range.last)? };
        Some([self.number(&range.first)?, last, step])
    }

    /// An end for an open range, which the limit on steps keeps a search from reaching.
    fn past_the_limit(&mut self, range: &Interval) -> Option<Code> {
        let first = self.number(&range.first)?;
        let step = range.step.as_ref().map_or(Some(Code::Constant(1)), |step| self.number(step))?;
        Some(Code::node(move |words, packets| {
            first.word(words, packets)?.checked_add(step.word(words, packets)?.checked_mul(MAX_STEPS as i64)?)
        }))
    }

    pub(super) fn domain(&mut self, domain: &Domain) -> Option<(WordDomain, Type)> {
        match domain {
            Domain::Range(range) => Some((WordDomain::Range(self.range(range)?), Type::Number)),
            Domain::Entries(entries) => {
                let Compiled { code, kind } = self.expression(entries)?;
                Some(match kind.entry() {
                    Some(entry) => (WordDomain::Entries(code), entry),
                    None => (WordDomain::One(code), kind),
                })
            }
            Domain::Set(_) | Domain::Scrambles(_) | Domain::Subsets(_) => None,
        }
    }

    fn clause(&mut self, clause: &Clause) -> Option<Loop> {
        let (domain, kind) = match clause {
            Clause::Where(condition) => return self.condition(condition).map(Loop::Where),
            Clause::Let(_, value) => self.expression(value).map(|value| (WordDomain::One(value.code), value.kind))?,
            Clause::For(_, domain) => self.domain(domain)?,
        };
        Some(Loop::For(self.bind(kind), domain))
    }

    pub(super) fn fold(&mut self, fold: &Fold) -> Option<Compiled> {
        let first_slot = self.scope.len();
        let loops: Vec<Loop> = fold.clauses.iter().map(|clause| self.clause(clause)).collect::<Option<_>>()?;
        let Compiled { code: term, kind } = self.expression(&fold.term)?;
        let fits = match fold.folding {
            Folding::Sum | Folding::Product | Folding::Min | Folding::Max => kind == Type::Number,
            Folding::List => kind != Type::Condition,
            Folding::Count | Folding::All | Folding::Exists | Folding::First => kind == Type::Condition,
        };
        let loops = fits.then_some(Loops { loops, keeps_lists: kind.depth() > 0 })?;
        Some(match fold.folding {
            Folding::Sum | Folding::Count => Compiled::number(loops.folded(term, Some(0), i64::checked_add)),
            Folding::Product => Compiled::number(loops.folded(term, Some(1), i64::checked_mul)),
            Folding::Min => Compiled::number(loops.folded(term, None, |a, b| Some(a.min(b)))),
            Folding::Max => Compiled::number(loops.folded(term, None, |a, b| Some(a.max(b)))),
            Folding::All => Compiled::condition(Code::node(move |words, packets| {
                loops.finds(&term, 0, words, packets).map(|fails| (!fails).into())
            })),
            Folding::Exists => Compiled::condition(Code::node(move |words, packets| {
                loops.finds(&term, 1, words, packets).map(i64::from)
            })),
            Folding::First => {
                let &Loop::For(register, _) = loops.loops.first()? else { return None };
                let code = Code::node(move |words, packets| {
                    loops.finds(&term, 1, words, packets)?.then(|| words.registers[register])
                });
                Compiled { code, kind: self.scope[first_slot].1.clone() }
            }
            Folding::List => {
                let code = Code::node(move |words, packets| {
                    let mut keep = |words: &mut Words| {
                        let entry = term.word(words, packets)?;
                        words.pending.push(entry);
                        (words.pending.len() <= MAX_WORDS).then_some(true)
                    };
                    words.gathered(
                        |words| loops.each(0, words, packets, &mut keep).map(drop),
                        |entries, lists| lists.add(entries.iter().copied()),
                    )
                });
                Compiled { code, kind: Type::list_of(kind) }
            }
        })
    }

    fn orbit_of_lists(&mut self, start: Code, orbit: &Orbit) -> Option<Compiled> {
        let register = self.bind(Type::numbers());
        let next = self.expression(&orbit.next).filter(|next| next.kind == Type::numbers())?.code;
        let code = Code::node(move |words, packets| {
            let gather = |words: &mut Words| {
                let first = words.pending.len();
                let mut list = start.word(words, packets)?;
                let mut later = HashSet::new();
                loop {
                    let (so_far, entries) = (&words.pending[first..], words.lists.get(list));
                    // Most lists differ in their first entry.
                    let is_same = |&earlier: &i64| words.lists.get(earlier).iter().eq(entries);
                    if so_far.iter().take(SHORT_ORBIT).any(is_same)
                        || (so_far.len() >= SHORT_ORBIT && !later.insert(entries.to_vec()))
                    {
                        return Some(());
                    } else if so_far.len().saturating_mul(entries.len() + 1) >= MAX_WORDS {
                        return None;
                    }
                    words.step()?;
                    words.pending.push(list);
                    words.registers[register] = list;
                    list = next.word(words, packets)?;
                }
            };
            words.gathered(gather, |entries, lists| lists.add(entries.iter().copied()))
        });
        Some(Compiled { code, kind: Type::list_of(Type::numbers()) })
    }

    pub(super) fn orbit(&mut self, orbit: &Orbit) -> Option<Compiled> {
        let Compiled { code: start, kind } = self.expression(&orbit.start)?;
        if kind == Type::numbers() {
            return self.orbit_of_lists(start, orbit);
        } else if kind != Type::Number {
            return None;
        }
        let register = self.bind(Type::Number);
        let next = self.number(&orbit.next)?;
        let code = Code::node(move |words, packets| {
            let gather = |words: &mut Words| {
                let first = words.pending.len();
                let mut value = start.word(words, packets)?;
                let mark = words.lists.mark();
                let mut later = HashSet::new();
                loop {
                    let so_far = &words.pending[first..];
                    let early = &so_far[..so_far.len().min(SHORT_ORBIT)];
                    if early.contains(&value) || (so_far.len() >= SHORT_ORBIT && !later.insert(value)) {
                        return Some(());
                    }
                    if so_far.len() == MAX_WORDS {
                        return None;
                    }
                    words.step()?;
                    words.pending.push(value);
                    words.registers[register] = value;
                    value = next.word(words, packets)?;
                    words.lists.release(mark);
                }
            };
            words.gathered(gather, |entries, lists| lists.add(entries.iter().copied()))
        });
        Some(Compiled { code, kind: Type::numbers() })
    }
}
