//! Numbers, propositions and named functions.
//!
//! A term with a part of the wrong sort cannot be built: that would be a fault in the program, and it panics. A bound
//! variable is a number and not a name, so substitution cannot capture it.

use num_bigint::BigInt;
use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// Why a rule does not apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TooLarge,
    /// The premises are not what the rule needs.
    Mismatch,
}

pub type Ruled<T> = Result<T, Refusal>;

pub(super) fn require(holds: bool) -> Ruled<()> {
    if holds { Ok(()) } else { Err(Refusal::Mismatch) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sort {
    Number,
    Proposition,
    /// An integer entry for every integer.
    Sequence,
    /// A sequence with no negative entry.
    NaturalSequence,
}

impl Sort {
    /// Whether a term of this sort may stand where the other is wanted.
    pub fn fits(self, wanted: Self) -> bool {
        self == wanted || (self, wanted) == (Self::NaturalSequence, Self::Sequence)
    }
}

/// A free variable. Two that differ in either field are unrelated.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol {
    pub name: Arc<str>,
    pub sort: Sort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// What is made of a body's values over a range. An empty range gives 0, 1 or true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binder {
    Sum,
    Product,
    Every,
}

/// What a term makes of its parts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Integer(BigInt),
    Symbol(Symbol),
    /// The variable of an enclosing binder: 0 is the innermost, 1 the next, and so on.
    Bound(usize),
    /// A sequence and an index.
    Entry,
    /// The sum of any number of parts.
    Add,
    Negate,
    Multiply,
    /// The quotient, rounded toward minus infinity.
    Divide,
    /// What that division leaves, which has the sign of the divisor.
    Remainder,
    /// A base and an exponent. 0⁰ is 1.
    Power,
    /// A proposition, the value if it is true, and the value if not.
    If,
    Call(Function),
    /// The lowest value of a bound variable, its highest, and a body.
    Over(Binder),
    Compare(Comparison),
    Not,
    And,
}

#[derive(Clone, Debug)]
pub struct Term(Arc<Node>);

/// The last four fields follow from the first two.
#[derive(Debug)]
struct Node {
    form: Form,
    parts: Vec<Term>,
    sort: Sort,
    /// How many binders must enclose the term for all its bound variables to be bound.
    loose: usize,
    size: u64,
    hash: u64,
}

impl Term {
    pub fn new(form: Form, parts: Vec<Self>) -> Self {
        use Sort::{Number, Proposition, Sequence};
        let (wanted, sort) = match &form {
            Form::Integer(_) | Form::Bound(_) => (vec![], Number),
            Form::Symbol(symbol) => (vec![], symbol.sort),
            Form::Entry => (vec![Sequence, Number], Number),
            Form::Add | Form::Multiply => (vec![Number; parts.len()], Number),
            Form::Negate => (vec![Number], Number),
            Form::Divide | Form::Remainder | Form::Power => (vec![Number; 2], Number),
            Form::If => (vec![Proposition, Number, Number], Number),
            Form::Call(function) => (function.parameters().iter().map(|symbol| symbol.sort).collect(), function.sort()),
            Form::Over(Binder::Sum | Binder::Product) => (vec![Number; 3], Number),
            Form::Over(Binder::Every) => (vec![Number, Number, Proposition], Proposition),
            Form::Compare(_) => (vec![Number; 2], Proposition),
            Form::Not => (vec![Proposition], Proposition),
            Form::And => (vec![Proposition; 2], Proposition),
        };
        assert!(parts.len() == wanted.len() && parts.iter().zip(wanted).all(|(part, sort)| part.sort().fits(sort)));
        let loose_in = |(place, part): (usize, &Self)| part.0.loose.saturating_sub(form.binders_around(place));
        let loose = match form {
            Form::Bound(depth) => depth.strict_add(1),
            _ => parts.iter().enumerate().map(loose_in).max().unwrap_or(0),
        };
        let own_size = if let Form::Integer(value) = &form { 1 + value.bits() / 64 } else { 1 };
        let size = parts.iter().map(Self::size).fold(own_size, u64::saturating_add);
        let mut hasher = DefaultHasher::new();
        (&form, &parts).hash(&mut hasher);
        Self(Arc::new(Node { form, parts, sort, loose, size, hash: hasher.finish() }))
    }

    pub fn form(&self) -> &Form {
        &self.0.form
    }

    pub fn parts(&self) -> &[Self] {
        &self.0.parts
    }

    pub fn sort(&self) -> Sort {
        self.0.sort
    }

    /// The number of parts when the term is written out, with long integers counted by their words.
    pub fn size(&self) -> u64 {
        self.0.size
    }

    /// Whether every bound variable is inside its binder.
    pub fn is_closed(&self) -> bool {
        self.0.loose == 0
    }

    pub fn as_integer(&self) -> Option<&BigInt> {
        if let Form::Integer(value) = self.form() { Some(value) } else { None }
    }

    pub fn symbols(&self) -> BTreeSet<Symbol> {
        let mut symbols = BTreeSet::new();
        let mut seen = HashSet::new();
        let mut pending = vec![self];
        while let Some(term) = pending.pop() {
            if let Form::Symbol(symbol) = term.form() {
                symbols.insert(symbol.clone());
            }
            pending.extend(term.parts().iter().filter(|part| seen.insert(Arc::as_ptr(&part.0))));
        }
        symbols
    }

    pub fn mentions(&self, symbol: &Symbol) -> bool {
        self.symbols().contains(symbol)
    }

    /// Replaces each symbol or bound variable for which `new` has a term. `depth` counts the binders around it.
    fn replace(&self, depth: usize, new: &impl Fn(&Form, usize) -> Option<Self>) -> Self {
        let replace = |(place, part): (usize, &Self)| part.replace(depth + self.form().binders_around(place), new);
        let parts: Vec<Self> = self.parts().iter().enumerate().map(replace).collect();
        if parts.iter().zip(self.parts()).all(|(part, old)| Arc::ptr_eq(&part.0, &old.0)) {
            return new(self.form(), depth).unwrap_or_else(|| self.clone());
        }
        Self::new(self.form().clone(), parts)
    }

    /// Puts values in place of symbols, all at once.
    pub fn substitute(&self, values: &[(Symbol, Self)]) -> Self {
        assert!(values.iter().all(|(symbol, value)| value.is_closed() && value.sort().fits(symbol.sort)));
        self.replace(0, &|form, _| {
            let Form::Symbol(own) = form else { return None };
            values.iter().find(|(symbol, _)| symbol == own).map(|(_, value)| value.clone())
        })
    }

    pub fn with(&self, symbol: &Symbol, value: &Self) -> Self {
        self.substitute(&[(symbol.clone(), value.clone())])
    }

    /// Binds a symbol of the body. The symbol stays free in the range.
    pub fn over(binder: Binder, symbol: &Symbol, low: &Self, high: &Self, body: &Self) -> Self {
        assert!(body.is_closed() && symbol.sort == Sort::Number);
        let bound = Form::Symbol(symbol.clone());
        let body = body.replace(0, &|form, depth| (*form == bound).then(|| Self::new(Form::Bound(depth), vec![])));
        Self::new(Form::Over(binder), vec![low.clone(), high.clone(), body])
    }

    /// The body of a binder, at a value of its variable.
    pub fn at(&self, value: &Self) -> Self {
        assert!(matches!(self.form(), Form::Over(_)) && self.is_closed() && value.is_closed());
        assert!(value.sort() == Sort::Number);
        self.parts()[2].replace(0, &|form, depth| (*form == Form::Bound(depth)).then(|| value.clone()))
    }

    /// A term of two parts.
    pub fn join(&self, form: Form, other: &Self) -> Self {
        Self::new(form, vec![self.clone(), other.clone()])
    }

    pub fn plus(&self, other: &Self) -> Self {
        self.join(Form::Add, other)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&Self::new(Form::Negate, vec![other.clone()]))
    }

    pub fn times(&self, other: &Self) -> Self {
        self.join(Form::Multiply, other)
    }

    pub fn equals(&self, other: &Self) -> Self {
        self.join(Form::Compare(Comparison::Equal), other)
    }

    pub fn below(&self, other: &Self) -> Self {
        self.join(Form::Compare(Comparison::Less), other)
    }

    pub fn at_most(&self, other: &Self) -> Self {
        self.join(Form::Compare(Comparison::AtMost), other)
    }

    pub fn and(&self, other: &Self) -> Self {
        self.join(Form::And, other)
    }

    pub fn denied(&self) -> Self {
        Self::new(Form::Not, vec![self.clone()])
    }

    /// The proposition that is true exactly when this one is false.
    pub fn opposite(&self) -> Self {
        if *self.form() == Form::Not { self.parts()[0].clone() } else { self.denied() }
    }

    /// Whether the proposition is a denial, and what it denies or else asserts.
    pub fn without_denial(&self) -> (bool, &Self) {
        if *self.form() == Form::Not { (true, &self.parts()[0]) } else { (false, self) }
    }

    /// 1 ≤ 0.
    pub fn absurd() -> Self {
        Self::from(1).at_most(&Self::from(0))
    }
}

impl Form {
    fn binders_around(&self, place: usize) -> usize {
        usize::from(matches!(self, Self::Over(_)) && place == 2)
    }
}

impl<T: Into<BigInt>> From<T> for Term {
    fn from(value: T) -> Self {
        Self::new(Form::Integer(value.into()), vec![])
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0.hash == other.0.hash && self.form() == other.form() && self.parts() == other.parts())
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.hash);
    }
}

impl Symbol {
    pub fn number(name: &str) -> Self {
        Self { name: name.into(), sort: Sort::Number }
    }

    pub fn term(&self) -> Term {
        Term::new(Form::Symbol(self.clone()), vec![])
    }
}

/// A named function. Its recipe is made before it is, so cannot call it, and defining one adds no contradiction. It
/// equals only its own clones, whatever its name.
#[derive(Clone, Debug)]
pub struct Function(Arc<(String, Vec<Symbol>, Recipe)>);

#[derive(Debug)]
pub enum Recipe {
    /// A number or a proposition.
    Plain(Term),
    /// The first parameter, k, counts. `starts` are the n values at `first`, `first` + 1 and so on. `step` is the value
    /// at k + n, in which the n `earlier` symbols stand for the values at k, k + 1 and so on.
    Recursive { first: BigInt, starts: Vec<Term>, earlier: Vec<Symbol>, step: Term },
}

impl Function {
    /// The recipe may use no symbol but its own.
    pub fn new(name: &str, parameters: Vec<Symbol>, recipe: Recipe) -> Ruled<Self> {
        let is_made_of = |term: &Term, symbols: &[Symbol]| {
            let distinct: BTreeSet<Symbol> = symbols.iter().cloned().collect();
            term.is_closed() && distinct.len() == symbols.len() && term.symbols().is_subset(&distinct)
        };
        match &recipe {
            Recipe::Plain(body) => {
                require(matches!(body.sort(), Sort::Number | Sort::Proposition) && is_made_of(body, &parameters))?;
            }
            Recipe::Recursive { starts, earlier, step, .. } => {
                let (count, others) = parameters.split_first().ok_or(Refusal::Mismatch)?;
                require(!starts.is_empty() && earlier.len() == starts.len())?;
                require(earlier.iter().chain([count]).all(|symbol| symbol.sort == Sort::Number))?;
                require(starts.iter().all(|start| start.sort() == Sort::Number && is_made_of(start, others)))?;
                require(step.sort() == Sort::Number && is_made_of(step, &[&parameters[..], earlier].concat()))?;
            }
        }
        Ok(Self(Arc::new((name.to_owned(), parameters, recipe))))
    }

    pub fn name(&self) -> &str {
        &self.0.0
    }

    pub fn parameters(&self) -> &[Symbol] {
        &self.0.1
    }

    pub fn recipe(&self) -> &Recipe {
        &self.0.2
    }

    fn sort(&self) -> Sort {
        if let Recipe::Plain(body) = self.recipe() { body.sort() } else { Sort::Number }
    }

    pub fn call(&self, arguments: Vec<Term>) -> Term {
        Term::new(Form::Call(self.clone()), arguments)
    }

    /// Each parameter with its argument, for [`Term::substitute`].
    pub fn values(&self, arguments: &[Term]) -> Vec<(Symbol, Term)> {
        self.parameters().iter().cloned().zip(arguments.iter().cloned()).collect()
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Function {}

impl Hash for Function {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name().hash(hasher);
    }
}
