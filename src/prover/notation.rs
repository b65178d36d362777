//! The kernel's terms and facts written out for people.

use crate::kernel::{Fact, Term};
use crate::words::join;
use num_traits::Signed;
use std::fmt;

fn written(term: &Term, depth: usize) -> String {
    let plain = |term: &Term| written(term, depth);
    let bracketed = |term: &Term, in_power: bool| match term {
        Term::Sum(_) => format!("({})", plain(term)),
        Term::Product(_) | Term::Power(_) if in_power => format!("({})", plain(term)),
        Term::Integer(value) if in_power && value.is_negative() => format!("({value})"),
        _ => plain(term),
    };
    let bound = |letter: char, fold: usize| format!("{letter}{}", "′".repeat(depth.saturating_sub(fold + 1)));
    match term {
        Term::Integer(value) => value.to_string(),
        Term::Quotient(premise) => format!("quotient{}", premise + 1),
        Term::Index(fold) => bound('i', *fold),
        Term::Previous(fold) => bound('v', *fold),
        Term::Variable(variable) => variable.name.to_string(),
        Term::Entry(sequence, index) => format!("{}({})", sequence.name, plain(index)),
        Term::Power(parts) => format!("{}^{}", bracketed(&parts[0], true), bracketed(&parts[1], true)),
        Term::Fold(parts) => {
            let [value, step] = [&Term::Previous(0), &parts[2]].map(|term| written(term, depth + 1));
            format!("[{} steps of {value} → {step} from {}]", bracketed(&parts[0], true), plain(&parts[1]))
        }
        Term::Product(parts) => {
            let product = join(parts.iter().map(|part| bracketed(part, false)), "*");
            product.strip_prefix("-1*").map_or(product.clone(), |rest| format!("-{rest}"))
        }
        Term::Sum(parts) => join(parts.iter().map(plain), " + ").replace("+ -", "- "),
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&written(self, 0))
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { left, right, modulus } = self;
        if modulus == &Term::from(0) {
            write!(f, "{left} = {right}")
        } else {
            write!(f, "{left} ≡ {right} (mod {modulus})")
        }
    }
}
