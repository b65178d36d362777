//! The kernel's terms in Coq's language, with every bracket. Propositions are booleans.
//!
//! A call names the definition that was written from the text, so each use of it checks that the two agree.

use crate::kernel::{Binder, Comparison, Form, Function, Sort, Symbol, Term};
use crate::words::join;
use num_traits::Signed;
use std::collections::HashMap;

pub struct Terms {
    functions: HashMap<Function, String>,
    symbols: HashMap<Symbol, usize>,
    /// A value for each symbol, for where a derivation uses one that its conclusion does not mention.
    pub defaults: String,
}

impl Terms {
    pub fn new(functions: HashMap<Function, String>) -> Self {
        Self { functions, symbols: HashMap::new(), defaults: String::new() }
    }

    pub fn symbol(&mut self, symbol: &Symbol) -> String {
        let next = self.symbols.len();
        let number = *self.symbols.entry(symbol.clone()).or_insert(next);
        let name = format!("v'{number}");
        if number == next {
            let parameter = if symbol.sort == Sort::Number { "" } else { " (_ : Z)" };
            self.defaults += &format!("Definition {name}{parameter} := 0.\n");
            if symbol.sort == Sort::NaturalSequence {
                self.defaults +=
                    &format!("Definition {name}'sign : forall i, 0 <= {name} i := fun _ => Z.le_refl 0.\n");
            }
        }
        name
    }

    /// The symbols as parameters, each after a space. A natural sequence comes with the proof that it is one.
    pub fn parameters(&mut self, symbols: &[Symbol]) -> String {
        let declare = |symbol: &Symbol| {
            let name = self.symbol(symbol);
            match symbol.sort {
                Sort::Sequence => format!(" ({name} : Z -> Z)"),
                Sort::NaturalSequence => format!(" ({name} : Z -> Z) ({name}'sign : forall i, 0 <= {name} i)"),
                _ => format!(" ({name} : Z)"),
            }
        };
        join(symbols.iter().map(declare), "")
    }

    /// The arguments for such parameters. A symbol that has no value stands for itself.
    pub fn arguments(&mut self, symbols: &[Symbol], values: &[(Symbol, Term)]) -> String {
        let argument = |symbol: &Symbol| {
            let value = self.write(&symbol.term().substitute(values));
            if symbol.sort == Sort::NaturalSequence { format!(" {value} {value}'sign") } else { format!(" {value}") }
        };
        join(symbols.iter().map(argument), "")
    }

    pub fn write(&mut self, term: &Term) -> String {
        self.inside(term, 0)
    }

    pub fn each<'t>(&mut self, terms: impl IntoIterator<Item = &'t Term>, separator: &str) -> String {
        join(terms.into_iter().map(|term| self.write(term)), separator)
    }

    /// That a proposition is true.
    pub fn claim(&mut self, proposition: &Term) -> String {
        self.write(proposition) + " = true"
    }

    /// A term as a function of some of its symbols.
    pub fn function(&mut self, symbols: &[Symbol], body: &Term) -> String {
        format!("(fun{} => {})", self.parameters(symbols), self.write(body))
    }

    /// The ends of a binder's range, and its body as a function.
    pub fn range_and_body(&mut self, binder: &Term, depth: usize) -> String {
        let [low, high] = [0, 1].map(|place| self.inside(&binder.parts()[place], depth));
        format!("{low} {high} (fun i'{depth} => {})", self.inside(&binder.parts()[2], depth + 1))
    }

    /// `depth` counts the binders around the term.
    fn inside(&mut self, term: &Term, depth: usize) -> String {
        let parts = term.parts();
        let (before, between) = match term.form() {
            Form::Integer(value) if value.is_negative() => return format!("({value})"),
            Form::Integer(value) => return value.to_string(),
            Form::Symbol(symbol) => return self.symbol(symbol),
            Form::Bound(outward) => return format!("i'{}", depth - 1 - outward),
            Form::Over(binder) => {
                let name = match binder {
                    Binder::Sum => "sum",
                    Binder::Product => "product",
                    Binder::Every => "every",
                };
                return format!("(Claim.{name} {})", self.range_and_body(term, depth));
            }
            Form::If => {
                let [condition, then, otherwise] = [0, 1, 2].map(|place| self.inside(&parts[place], depth));
                return format!("(if {condition} then {then} else {otherwise})");
            }
            Form::Add | Form::Multiply if parts.is_empty() => return u8::from(*term.form() != Form::Add).to_string(),
            Form::Call(function) => (format!("{} ", self.functions[function]), " "),
            Form::Entry => (String::new(), " "),
            Form::Negate => ("- ".to_owned(), ""),
            Form::Not => ("negb ".to_owned(), ""),
            Form::Add => (String::new(), " + "),
            Form::Multiply => (String::new(), " * "),
            Form::Divide => (String::new(), " / "),
            Form::Remainder => (String::new(), " mod "),
            Form::Power => (String::new(), " ^ "),
            Form::And => (String::new(), " && "),
            Form::Compare(Comparison::Equal) => (String::new(), " =? "),
            Form::Compare(Comparison::Less) => (String::new(), " <? "),
            Form::Compare(Comparison::AtMost) => (String::new(), " <=? "),
            Form::Compare(Comparison::Greater) => (String::new(), " >? "),
            Form::Compare(Comparison::AtLeast) => (String::new(), " >=? "),
        };
        format!("({before}{})", join(parts.iter().map(|part| self.inside(part, depth)), between))
    }
}
