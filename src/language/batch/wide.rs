//! Arithmetic on two words a case, for a cautious batch. A fourth power passes one word at 55,109, and two at 3.6·10⁹.

use super::column::{Batch, Column};
use super::evaluator::{Batcher, WIDTH};
use crate::language::arithmetic::on_words;
use crate::language::tree::{Clause, Domain, Expr, Fold, Folding, Kind, Operator};
use crate::language::value::Value;
use num_traits::ToPrimitive;

fn widened(column: &Column, cases: usize) -> Vec<i128> {
    column.words(cases).iter().map(|&word| word.into()).collect()
}

impl Batcher<'_> {
    /// None if some case has no value that two words hold.
    pub(super) fn wide(&mut self, expr: &Expr, batch: &Batch) -> Option<Vec<i128>> {
        match &expr.kind {
            Kind::Constant(Value::Big(number)) => Some(vec![number.to_i128()?; batch.cases]),
            Kind::Run(first, rest) => {
                let (mut values, rest) = match self.leading_remainder(first, rest, batch)? {
                    Some((remainder, later)) => (widened(&remainder, batch.cases), later),
                    None => (self.wide(first, batch)?, &rest[..]),
                };
                for next in rest {
                    for (value, right) in values.iter_mut().zip(self.wide(&next.operand, batch)?) {
                        *value = on_words(next.operator, *value, right)?;
                    }
                }
                Some(values)
            }
            Kind::Call(definition, arguments) if !arguments.is_empty() => {
                let (body, inner) = self.call(*definition, arguments, batch)?;
                self.wide(body, &inner)
            }
            Kind::Fold(fold) if fold.folding == Folding::Sum => self.wide_sums(fold, batch),
            _ => Some(widened(&self.column(expr, batch)?, batch.cases)),
        }
    }

    /// The values of an expression whose parts may need two words, if they fit one.
    pub(super) fn narrowed(&mut self, expr: &Expr, batch: &Batch) -> Option<Column> {
        let words = self.wide(expr, batch)?.into_iter().map(|value| value.try_into().ok());
        Some(Column::new(words.collect::<Option<_>>()?, self.lanes))
    }

    fn wide_sums(&mut self, fold: &Fold, batch: &Batch) -> Option<Vec<i128>> {
        let Clause::For(_, Domain::Range(range)) = &fold.clauses[0] else { return None };
        let mut sums = vec![0; batch.cases];
        for (case, range) in self.ranges(range, batch)? {
            for start in (0..range.count).step_by(WIDTH) {
                let stretch = (case, range.part(start..range.count.min(start + WIDTH as u64)));
                let spread = self.spread(batch, &[stretch])?;
                if let Some(inner) = self.through(&fold.clauses[1..], spread)? {
                    let sum = &mut sums[case as usize];
                    *sum = self.wide(&fold.term, &inner)?.into_iter().try_fold(*sum, i128::checked_add)?;
                }
            }
        }
        Some(sums)
    }

    /// `left * right % modulus`, where the product may need two words.
    pub(super) fn wide_product(&self, [left, right, modulus]: [&Column; 3], cases: usize) -> Option<Column> {
        let word = |case: usize| {
            let product = i128::from(left.at(case)) * i128::from(right.at(case));
            on_words(Operator::Remainder, product, modulus.at(case).into())?.try_into().ok()
        };
        Some(Column::new((0..cases).map(word).collect::<Option<_>>()?, self.lanes))
    }
}
