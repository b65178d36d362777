//! Checks that a theorem states its claim. Any true theorem passes the kernel, so each is also evaluated on cases that
//! were really dealt or written down, and must say there just what was observed.

use crate::answer::ClaimFile;
use crate::language::eval::Machine;
use crate::language::items::{Declared, Theorem};
use crate::language::source::Diagnostic;
use crate::language::tree::{Expr, Kind, Link, Relation};
use crate::language::value::Value;
use crate::sweep::Budget;
use crate::words::join;

/// A theorem that states a claim, or a part of one.
#[derive(Clone, Copy)]
pub struct CrossCheck {
    pub theorem: &'static str,
    /// The claim's own conditions, which must be all that the theorem is `given`. No sample could show that a further
    /// hypothesis, such as a bound on the size, leaves out no case.
    pub given: &'static str,
    /// The first is shown to the reader, so it is an everyday one.
    pub cases: fn() -> Vec<Observation>,
}

/// Something that the cards or digits did, in a theorem's terms.
pub struct Observation {
    /// By the names of the theorem's variables. It need not have them all.
    values: Vec<(&'static str, Value)>,
    /// The theorem's last `show`, with the number that was seen in place of each side, as in `2997 ≡ 0 (mod 9)`. The
    /// middle of a chain of equations is left out, and a defined or quantified condition is `true` or `false`.
    reading: String,
    is_claimed: bool,
}

impl Observation {
    pub fn reading(reading: impl ToString) -> Self {
        Self { values: Vec::new(), reading: reading.to_string(), is_claimed: true }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.values.push((name, value.into()));
        self
    }

    pub fn with_list(self, name: &'static str, entries: &[usize]) -> Self {
        self.with(name, Value::list(entries.iter().copied()).expect("a case's lists are short"))
    }

    /// Says whether the claim speaks of this case. If not, the hypotheses must fail, while the sides must still be what
    /// was seen. They mostly differ then, so neither can stand in for the other.
    pub fn only_if(self, is_claimed: bool) -> Self {
        Self { is_claimed: self.is_claimed && is_claimed, ..self }
    }

    fn value(&self, variable: &Declared) -> Result<Value, String> {
        let name = &*variable.name.text;
        let found = self.values.iter().find(|(own, _)| *own == name).map(|(_, value)| value.clone());
        let fits = |value: &Value| {
            let numbers = value.entries().unwrap_or(std::slice::from_ref(value));
            value.is_number() != variable.is_sequence
                && (!variable.is_natural || numbers.iter().all(|number| *number >= Value::Word(0)))
        };
        found.filter(fits).ok_or_else(|| format!("the claim has nothing that its `{name}` could stand for"))
    }
}

/// How a theorem agreed with its cases.
pub struct Agreement {
    pub cases: usize,
    /// The first of them, in words.
    pub example: String,
}

impl CrossCheck {
    /// The error says how the theorem misses its claim.
    pub fn test(&self, proofs: &ClaimFile, theorem: &Theorem) -> Result<Agreement, String> {
        let statement = theorem.shown.last().ok_or("it shows nothing")?;
        let given = join(theorem.given.iter().map(|hypothesis| proofs.source.phrase(hypothesis.span)), ", ");
        if given != self.given || !theorem.lets.is_empty() {
            return Err(format!("it is given `{given}`, but the claim allows just `{}`", self.given));
        } else if is_idle(proofs, statement) {
            return Err("it shows only that a thing equals itself".to_owned());
        }
        let cases = (self.cases)();
        let mut example = None;
        for case in &cases {
            let values =
                theorem.variables.iter().map(|variable| case.value(variable)).collect::<Result<Vec<_>, _>>()?;
            let place = || {
                let named = theorem.variables.iter().zip(&values);
                join(named.map(|(variable, value)| format!("{} = {}", variable.name.text, value.brief())), ", ")
            };
            let no_value = |fault: Diagnostic| format!("with {} it has no value: {}", place(), fault.message);
            let mut machine = Machine::new(&proofs.file.definitions, values.clone(), Budget::DEFAULT);
            let reading = read(&mut machine, statement).map_err(no_value)?;
            if reading != case.reading {
                return Err(format!("with {} it says {reading}, but what was seen is {}", place(), case.reading));
            }
            let mut applies = true;
            for hypothesis in &theorem.given {
                applies = applies && machine.holds(hypothesis).map_err(no_value)?;
            }
            match (applies, case.is_claimed) {
                (false, true) => return Err(format!("its hypotheses leave out the case {}", place())),
                (true, false) => {
                    return Err(format!("its hypotheses allow {}, which is no case of the claim", place()));
                }
                (true, true) => _ = example.get_or_insert_with(|| self.in_words(&place(), &reading)),
                (false, false) => {}
            }
        }
        Ok(Agreement { cases: cases.len(), example: example.ok_or("it was tried on no case of the claim")? })
    }

    fn in_words(&self, values: &str, reading: &str) -> String {
        let with = if values.is_empty() { String::new() } else { format!("with {values}, ") };
        match reading.split_once(" = ") {
            Some((left, right)) if left == right => format!("{with}both sides of `{}` come to {left}", self.theorem),
            _ if reading == "true" => format!("{with}`{}` says just what was seen", self.theorem),
            _ => format!("{with}`{}` says {reading}", self.theorem),
        }
    }
}

/// Such a theorem would agree with every case of any true claim.
fn is_idle(proofs: &ClaimFile, statement: &Expr) -> bool {
    let Kind::Chain(first, links) = &statement.kind else { return false };
    links.last().is_some_and(|last| proofs.source.phrase(first.span) == proofs.source.phrase(last.right.span))
}

/// A condition with its value in place of each side.
fn read(machine: &mut Machine, condition: &Expr) -> Result<String, Diagnostic> {
    match &condition.kind {
        Kind::All(parts) => {
            Ok(parts.iter().map(|part| read(machine, part)).collect::<Result<Vec<_>, _>>()?.join(" and "))
        }
        Kind::Chain(first, links) => {
            let mut reading = machine.value(first)?.to_string();
            for (place, link) in links.iter().enumerate() {
                if sign(link) == "=" && place + 1 < links.len() {
                    continue;
                }
                reading += &format!(" {} {}", sign(link), machine.value(&link.right)?);
                if let Some(modulus) = &link.modulus {
                    reading += &format!(" (mod {})", machine.value(modulus)?);
                }
            }
            Ok(reading)
        }
        Kind::Call(..) | Kind::Fold(_) => Ok(machine.holds(condition)?.to_string()),
        // Its other branch could excuse every size that was not observed.
        _ => Ok("a condition with alternatives".to_owned()),
    }
}

fn sign(link: &Link) -> &'static str {
    match link.relation {
        Relation::Equal if link.modulus.is_some() => "≡",
        Relation::Unequal if link.modulus.is_some() => "≢",
        Relation::Equal => "=",
        Relation::Unequal => "≠",
        Relation::Less => "<",
        Relation::AtMost => "≤",
        Relation::Greater => ">",
        Relation::AtLeast => "≥",
    }
}
