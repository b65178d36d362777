//! What a term means, by plain evaluation. It uses neither substitution nor algebra.

use crate::kernel::{Binder, Comparison, Fact, Form, Function, Recipe, Sort, Symbol, Term};
use num_integer::Integer;
use num_traits::ToPrimitive;

/// The most terms of a sum, and steps of a recursion.
const LONGEST: i128 = 30;

#[derive(Clone, Default)]
pub struct World {
    /// The last value of a symbol counts.
    symbols: Vec<(Symbol, i128)>,
    bound: Vec<i128>,
}

impl World {
    /// A proposition is 1 or 0, and a sequence is the number from which its entries are made. None if it is too large.
    pub fn value(&self, term: &Term) -> Option<i128> {
        let part = |place: usize| self.value(&term.parts()[place]);
        let mut parts = term.parts().iter().map(|part| self.value(part));
        Some(match term.form() {
            Form::Integer(value) => value.to_i128()?,
            Form::Symbol(symbol) => self.symbols.iter().rfind(|(own, _)| own == symbol).unwrap().1,
            Form::Bound(depth) => *self.bound.iter().nth_back(*depth).unwrap(),
            Form::Entry => {
                let entry = (part(0)? + part(1)?.rem_euclid(7).pow(2)).rem_euclid(5);
                // An odd number makes a sequence with negative entries.
                entry - 2 * part(0)?.rem_euclid(2)
            }
            Form::Add => parts.try_fold(0, |sum: i128, part| sum.checked_add(part?))?,
            Form::Multiply => parts.try_fold(1, |product: i128, part| product.checked_mul(part?))?,
            Form::Negate => part(0)?.checked_neg()?,
            Form::Divide if part(1)? == 0 => 0,
            Form::Divide => Integer::div_floor(&part(0)?, &part(1)?),
            Form::Remainder if part(1)? == 0 => part(0)?,
            Form::Remainder => part(0)?.mod_floor(&part(1)?),
            Form::Power if part(1)? < 0 => 0,
            Form::Power => part(0)?.checked_pow(part(1)?.to_u32()?)?,
            Form::If => part(if part(0)? == 1 { 1 } else { 2 })?,
            Form::Call(function) => call(function, &parts.collect::<Option<Vec<_>>>()?)?,
            Form::Over(binder) => self.over(*binder, part(0)?, part(1)?, &term.parts()[2])?,
            Form::Compare(Comparison::Equal) => (part(0)? == part(1)?).into(),
            Form::Compare(Comparison::Less) => (part(0)? < part(1)?).into(),
            Form::Compare(Comparison::AtMost) => (part(0)? <= part(1)?).into(),
            Form::Compare(Comparison::Greater) => (part(0)? > part(1)?).into(),
            Form::Compare(Comparison::AtLeast) => (part(0)? >= part(1)?).into(),
            Form::Not => 1 - part(0)?,
            Form::And => part(0)? * part(1)?,
        })
    }

    fn over(&self, binder: Binder, low: i128, high: i128, body: &Term) -> Option<i128> {
        high.checked_sub(low).filter(|length| *length < LONGEST)?;
        (low..=high).try_fold(i128::from(binder != Binder::Sum), |so_far, index| {
            let value = Self { bound: [&self.bound[..], &[index]].concat(), ..self.clone() }.value(body)?;
            if binder == Binder::Sum { so_far.checked_add(value) } else { so_far.checked_mul(value) }
        })
    }
}

fn call(function: &Function, arguments: &[i128]) -> Option<i128> {
    let symbols = function.parameters().iter().cloned().zip(arguments.iter().copied()).collect();
    let mut world = World { symbols, bound: Vec::new() };
    let (first, starts, earlier, step) = match function.recipe() {
        Recipe::Plain(body) => return world.value(body),
        Recipe::Recursive { first, starts, earlier, step } => (first.to_i128()?, starts, earlier, step),
    };
    // Below its first start a recursion may be anything. No rule may speak of that.
    let Some(wanted) = arguments[0].checked_sub(first).filter(|wanted| *wanted < LONGEST)?.to_usize() else {
        return Some(77);
    };
    let mut values: Vec<i128> = starts.iter().map(|start| world.value(start)).collect::<Option<_>>()?;
    for oldest in 0..wanted {
        world.symbols[0].1 = first + oldest as i128;
        world.symbols.extend(earlier.iter().cloned().zip(values[oldest..].iter().copied()));
        values.push(world.value(step)?);
    }
    Some(values[wanted])
}

/// Whether, at some random small values, the hypotheses hold and the conclusion does not.
pub fn is_broken(hypotheses: &[Term], conclusion: &Term, random: &mut fastrand::Rng) -> bool {
    let symbols = hypotheses.iter().fold(conclusion.clone(), |all, own| all.and(own)).symbols();
    (0..40).any(|_| {
        let value = |symbol: &Symbol| {
            let value = random.i128(-3..=3);
            (symbol.clone(), if symbol.sort == Sort::NaturalSequence { 2 * value } else { value })
        };
        let world = World { symbols: symbols.iter().map(value).collect(), bound: Vec::new() };
        hypotheses.iter().all(|own| world.value(own) == Some(1)) && world.value(conclusion) == Some(0)
    })
}

pub fn assert_true(fact: &Fact, random: &mut fastrand::Rng) {
    assert!(!is_broken(fact.hypotheses(), fact.conclusion(), random), "{:?}", fact.rule());
}
