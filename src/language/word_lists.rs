//! Lists for the evaluator on machine words. All entries lie in one vector, and a list is a word that says where.

use super::types::Type;
use super::value::{List, Value};
use std::ops::Range;

/// The most entries that one case may make here. A case that needs more is left to the plain evaluator.
pub const MAX_WORDS: usize = 1 << 18;

#[derive(Clone, Default)]
pub struct WordLists {
    entries: Vec<i64>,
    /// How many of the entries belong to constants, and are never released.
    kept: usize,
}

#[inline(always)]
fn place(list: i64) -> Range<usize> {
    let start = (list >> 32) as usize;
    start..start + list as u32 as usize
}

impl WordLists {
    #[inline(always)]
    pub fn get(&self, list: i64) -> &[i64] {
        &self.entries[place(list)]
    }

    /// Only for a list that was just made, and that nothing else holds.
    #[inline(always)]
    pub fn get_mut(&mut self, list: i64) -> &mut [i64] {
        &mut self.entries[place(list)]
    }

    /// Some neighbouring entries of a list, which are not copied.
    #[inline(always)]
    pub fn part(list: i64, entries: Range<usize>) -> i64 {
        ((place(list).start + entries.start) as i64) << 32 | entries.len() as i64
    }

    /// Where the next list will start.
    #[inline(always)]
    pub fn mark(&self) -> usize {
        self.entries.len()
    }

    /// Forgets the lists that were made since a mark.
    #[inline(always)]
    pub fn release(&mut self, mark: usize) {
        self.entries.truncate(mark);
    }

    /// Forgets all but the constants.
    pub fn clear(&mut self) {
        self.release(self.kept);
    }

    /// Makes the lists so far constants.
    pub fn keep(&mut self) {
        self.kept = self.mark();
    }

    #[inline(always)]
    pub fn push(&mut self, entry: i64) {
        self.entries.push(entry);
    }

    #[inline(always)]
    pub fn push_list(&mut self, list: i64) {
        self.entries.extend_from_within(place(list));
    }

    /// The list of what was pushed since a mark.
    #[inline(always)]
    pub fn since(&self, mark: usize) -> Option<i64> {
        (self.mark() <= self.kept + MAX_WORDS).then(|| (mark as i64) << 32 | (self.mark() - mark) as i64)
    }

    #[inline(always)]
    pub fn add(&mut self, entries: impl IntoIterator<Item = i64>) -> Option<i64> {
        let mark = self.mark();
        self.entries.extend(entries.into_iter().take(MAX_WORDS + 1));
        self.since(mark)
    }

    /// A copy of a list, changed in place.
    #[inline(always)]
    pub fn changed(&mut self, list: i64, change: impl FnOnce(&mut [i64])) -> Option<i64> {
        let mark = self.mark();
        self.push_list(list);
        change(&mut self.entries[mark..]);
        self.since(mark)
    }

    /// A value as a word, if it is of this type and its numbers fit.
    pub fn load(&mut self, value: &Value, kind: &Type) -> Option<i64> {
        match (value, kind) {
            (Value::Word(word), Type::Number) => Some(*word),
            (Value::Truth(truth), Type::Condition) => Some((*truth).into()),
            (Value::List(list), Type::List(entry)) if **entry == Type::Number && list.len() <= MAX_WORDS => {
                let mark = self.mark();
                list.iter().try_for_each(|entry| entry.word().map(|word| self.push(word)))?;
                self.since(mark)
            }
            (Value::List(list), Type::List(entry)) => {
                let words: Vec<i64> = list.iter().map(|value| self.load(value, entry)).collect::<Option<_>>()?;
                self.add(words)
            }
            _ => None,
        }
    }

    /// The value that a word of this type stands for.
    #[inline]
    pub fn value(&self, word: i64, kind: &Type) -> Option<Value> {
        match kind {
            Type::Number | Type::Card => Some(Value::Word(word)),
            Type::Condition => Some(Value::Truth(word != 0)),
            Type::List(entry) => self.list_value(word, entry),
            Type::Fraction | Type::Sequence | Type::Unknown | Type::Mixed => None,
        }
    }

    fn list_value(&self, list: i64, entry: &Type) -> Option<Value> {
        let entries = self.get(list).iter();
        if *entry == Type::Number {
            return Value::list(entries.copied()).ok();
        }
        let mut values = List::default();
        for &word in entries {
            values.push(self.value(word, entry)?).ok()?;
        }
        Some(values.into())
    }
}
