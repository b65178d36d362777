//! Builds the graph from a program's expressions.

use super::function::Function;
use super::graph::{CARDS, Demand, Edge, Graph, Term, cell_of};
use super::ranges::Ranges;
use crate::language::builtins::Role;
use crate::language::eval::Machine;
use crate::language::items::Body;
use crate::language::packets::Side;
use crate::language::script::Move;
use crate::language::source::Span;
use crate::language::tree::{Clause, Domain, Expr, Fold, Folding, Kind, Link, Operator, Part, Relation};
use crate::language::types::Type;
use crate::language::typing::Typing;
use crate::language::value::Value;
use crate::tricks::prepared::Prepared;
use crate::tricks::search::coverage::mark;
use crate::tricks::search::program::{Instruction, Program};
use crate::tricks::search::uses::{has, is_same};
use std::mem;

/// After this many expressions, no definition is entered and nothing more is tabulated.
const MOST_VISITS: usize = 20_000;
/// The most cases in the table of a function of several numbers.
const MOST_CASES: usize = 20_000;

impl Graph {
    /// `given` has the values of the `for` line that are known. With `ranges`, a question about several numbers is
    /// tabulated as a whole.
    pub fn new(program: &Program, prepared: &Prepared, given: &[Option<Value>], ranges: Option<&Ranges>) -> Self {
        let variables = prepared.types.len();
        let mut walker = Walker {
            prepared,
            graph: Self { cells: cell_of(variables), edges: Vec::new() },
            scope: (0..variables).map(|variable| Term::Cell(cell_of(variable))).collect(),
            typing: Typing::new(prepared.definitions),
            ranges: ranges.cloned(),
            place: 0,
            visits: 0,
        };
        walker.ranges.iter_mut().for_each(|ranges| ranges.cells.truncate(cell_of(variables)));
        walker.typing.slots.clone_from(&prepared.types);
        for variable in 0..prepared.trick.spare() {
            let start = given.get(variable).cloned().flatten().map_or(Term::Other, Term::Fixed);
            if program.instructions.iter().any(|instruction| instruction.sets() == Some(variable)) {
                walker.store(start, cell_of(variable), Span::default());
            } else {
                walker.scope[variable] = start;
            }
        }
        for (place, instruction) in program.instructions.iter().enumerate() {
            walker.place = place;
            walker.instruction(instruction);
        }
        walker.graph
    }
}

struct Walker<'a> {
    prepared: &'a Prepared<'a>,
    graph: Graph,
    /// For each slot. It is `Fixed` only if that is the variable's one value.
    scope: Vec<Term>,
    typing: Typing<'a>,
    ranges: Option<Ranges<'a>>,
    place: usize,
    visits: usize,
}

impl Walker<'_> {
    fn instruction(&mut self, instruction: &Instruction) {
        let stored = match *instruction {
            // The loop after it finds the same value.
            Instruction::Attempt { .. } => return,
            Instruction::Make(Move::Rearrange { packet, .. }) => {
                return packet.operand().into_iter().for_each(|pile| self.observe(&self.prepared.formula(pile).expr));
            }
            Instruction::Make(Move::Lay { cards, .. }) => Some((cards, CARDS)),
            Instruction::Aggregate(ref aggregate) => Some((aggregate.exact, cell_of(aggregate.variable))),
            Instruction::Let { variable, value } | Instruction::Pick { variable, options: value, .. } => {
                Some((value, cell_of(variable)))
            }
            Instruction::Begin { counter, entries } => Some((entries, cell_of(counter + 1))),
            Instruction::Next { counter, variable, .. } => {
                return self.store(Term::Cell(cell_of(counter + 1)), cell_of(variable), Span::default());
            }
            _ => None,
        };
        for operand in instruction.operands() {
            let expr = &self.prepared.formula(operand).expr;
            match stored {
                Some((value, cell)) if value == operand => {
                    let term = self.term(expr);
                    self.store(term, cell, expr.span);
                }
                _ => self.observe(expr),
            }
        }
    }

    fn demand(&mut self, term: Term, demand: Demand, span: Span) {
        self.graph.edges.push(Edge { term, demand, span });
    }

    fn store(&mut self, term: Term, cell: usize, span: Span) {
        self.demand(term, Demand::Stored { cell, place: self.place }, span);
    }

    fn observe(&mut self, expr: &Expr) {
        let term = self.term(expr);
        self.demand(term, Demand::Observed, expr.span);
    }

    fn observe_all(&mut self, exprs: &[&Expr]) -> Term {
        exprs.iter().for_each(|expr| self.observe(expr));
        Term::Other
    }

    /// A cell for a variable of a fold or a definition.
    fn cell(&mut self, term: Term, span: Span) -> Term {
        if let Some(ranges) = &mut self.ranges {
            ranges.cells.push(ranges.of(&term));
        }
        self.graph.cells += 1;
        self.store(term, self.graph.cells - 1, span);
        Term::Cell(self.graph.cells - 1)
    }

    fn type_of(&mut self, expr: &Expr) -> Type {
        let outer = self.typing.slots.clone();
        let found = self.typing.of(expr).unwrap_or(Type::Mixed);
        self.typing.slots = outer;
        found
    }

    fn is_number(&mut self, expr: &Expr) -> bool {
        let found = self.type_of(expr);
        found.entry().is_none() && found.fits(&Type::Number)
    }

    fn is_fixed(&self, expr: &Expr) -> bool {
        !has(expr, &|kind| match kind {
            Kind::Variable(slot) | Kind::Entry(slot, _) => {
                self.scope.get(*slot).is_some_and(|term| !matches!(term, Term::Fixed(_)))
            }
            _ => matches!(kind, Kind::Packet(..)),
        })
    }

    fn term(&mut self, expr: &Expr) -> Term {
        self.visits += 1;
        if self.is_fixed(expr) {
            let value = |term: &Term| if let Term::Fixed(value) = term { value.clone() } else { Value::Word(0) };
            let Prepared { definitions, allowed, .. } = *self.prepared;
            let mut machine = Machine::new(definitions, self.scope.iter().map(value).collect(), allowed);
            return machine.value(expr).map_or(Term::Other, Term::Fixed);
        }
        let may_be_function = self.visits < MOST_VISITS && self.is_pure(expr) && self.type_of(expr).entry().is_none();
        may_be_function.then(|| self.applied(expr)).flatten().unwrap_or_else(|| self.taken_apart(expr))
    }

    /// Whether it is a function of the numbers in it, and reads no list or condition that can change.
    fn is_pure(&mut self, expr: &Expr) -> bool {
        match expr.kind {
            Kind::Variable(slot) => matches!(self.scope[slot], Term::Fixed(_)),
            Kind::Packet(..) | Kind::Fold(_) | Kind::Orbit(_) | Kind::Entry(..) => false,
            _ => expr.parts().into_iter().all(|part| self.is_number(part) || self.is_pure(part)),
        }
    }

    /// Puts a slot in place of each of the numbers that an expression is a function of, and lists them. With `are_atoms`
    /// they are the largest parts that depend on one number each. None if one of those is not always worked out.
    fn abstracted(&mut self, expr: &mut Expr, are_atoms: bool, arguments: &mut Vec<Expr>) -> Option<()> {
        let is_atom = |walker: &mut Self| walker.is_number(expr) && walker.arguments_of(expr) == 1;
        if !self.is_pure(expr) || (are_atoms && is_atom(self)) {
            let slot = arguments.iter().position(|known| is_same(known, expr)).unwrap_or(arguments.len());
            let argument = mem::replace(expr, Expr { kind: Kind::Variable(slot), span: expr.span });
            arguments.extend((slot == arguments.len()).then_some(argument));
            return Some(());
        }
        match expr.kind {
            Kind::Variable(slot) if let Term::Fixed(value) = &self.scope[slot] => {
                expr.kind = Kind::Constant(value.clone())
            }
            Kind::If(_) | Kind::All(_) | Kind::Any(_) if are_atoms => return None,
            Kind::Chain(_, ref links) if are_atoms && links.len() > 1 => return None,
            _ => {}
        }
        expr.parts_mut().into_iter().try_for_each(|part| self.abstracted(part, are_atoms, arguments))
    }

    fn arguments_of(&mut self, expr: &Expr) -> usize {
        let mut arguments = Vec::new();
        self.abstracted(&mut expr.clone(), false, &mut arguments);
        arguments.len()
    }

    /// A pure expression as a function of one number, or of several that have few values.
    fn applied(&mut self, expr: &Expr) -> Option<Term> {
        let is_joint = self.arguments_of(expr) > 1;
        if is_joint && self.ranges.is_none() {
            return None;
        }
        let (mut function, mut arguments) = (expr.clone(), Vec::new());
        self.abstracted(&mut function, is_joint, &mut arguments)?;
        let is_variable = |part: &&Expr| matches!(part.kind, Kind::Variable(_));
        if is_joint && is_equation(&function) && function.parts().iter().all(is_variable) {
            return None;
        }
        let edges = self.graph.edges.len();
        let terms = Vec::from_iter(arguments.iter().map(|argument| self.term(argument)));
        let cases = |ranges: &Ranges| terms.iter().try_fold(1, |cases, term| ranges.of(term)?.len().checked_mul(cases));
        if is_joint && self.ranges.as_ref().and_then(cases).is_none_or(|cases| cases > MOST_CASES) {
            self.graph.edges.truncate(edges);
            return None;
        } else if is_joint {
            mark("joint classes");
        }
        Some(Term::Applied(Function::new(function).into(), terms))
    }

    fn compare(&mut self, exprs: &[&Expr], span: Span) -> Term {
        let terms = Vec::from_iter(exprs.iter().map(|expr| self.term(expr)));
        terms.windows(2).for_each(|pair| self.demand(pair[0].clone(), Demand::Compared(pair[1].clone()), span));
        Term::Other
    }

    fn taken_apart(&mut self, expr: &Expr) -> Term {
        let (parts, span) = (expr.parts(), expr.span);
        match &expr.kind {
            Kind::Variable(slot) => self.scope[*slot].clone(),
            Kind::Entry(slot, _) => {
                self.demand(self.scope[*slot].clone(), Demand::Observed, span);
                self.observe_all(&parts)
            }
            Kind::Packet(_, Side::Cards) => {
                self.observe_all(&parts);
                Term::Cell(CARDS)
            }
            Kind::Index(_) | Kind::Slice(..) => self.entries_of_first(&parts),
            Kind::Builtin(builtin, _) => match builtin.role {
                Role::Length => {
                    let list = self.term(parts[0]);
                    self.demand(list, Demand::Ignored, span);
                    Term::Other
                }
                Role::Position => self.compare(&parts, span),
                Role::Distinct => {
                    let list = self.term(parts[0]);
                    let list = self.cell(list, span);
                    self.demand(list.clone(), Demand::Compared(list.clone()), span);
                    list
                }
                role if role.ignores_values() => self.entries_of_first(&parts),
                _ => self.observe_all(&parts),
            },
            Kind::Chain(..) if is_equation(expr) => self.compare(&parts, span),
            Kind::Member(_, domain) if matches!(**domain, Domain::Entries(_)) => self.compare(&parts, span),
            Kind::If(_) => {
                self.observe(parts[0]);
                Term::Mixture(parts[1..].iter().map(|part| self.term(part)).collect())
            }
            Kind::Run(_, rest)
                if rest.iter().all(|next| next.operator == Operator::Add) && self.type_of(expr).depth() > 0 =>
            {
                Term::Mixture(parts.iter().map(|part| self.term(part)).collect())
            }
            Kind::List(entries) => {
                let term = |entry: &Part| match entry {
                    Part::One(one) => self.term(one),
                    Part::Range(range) => self.observe_all(&range.parts()),
                };
                Term::Mixture(entries.iter().map(term).collect())
            }
            Kind::Call(definition, _)
                if self.visits < MOST_VISITS
                    && let Body::Plain(body) = &self.prepared.definitions[*definition].body =>
            {
                let (scope, types) = parts.iter().map(|argument| self.bound(argument)).unzip();
                let outer = (mem::replace(&mut self.scope, scope), mem::replace(&mut self.typing.slots, types));
                let term = self.term(body);
                (self.scope, self.typing.slots) = outer;
                term
            }
            Kind::Fold(fold) => self.scoped(|walker| walker.fold(fold, span)),
            Kind::Orbit(orbit) => self.scoped(|walker| {
                walker.observe(&orbit.start);
                walker.enter((Term::Other, Type::Mixed));
                walker.observe_all(&[&orbit.next])
            }),
            _ => self.observe_all(&parts),
        }
    }

    /// What is picked from a list by places, which the other parts give.
    fn entries_of_first(&mut self, parts: &[&Expr]) -> Term {
        self.observe_all(&parts[1..]);
        Term::Mixture(vec![self.term(parts[0])])
    }

    /// What stands for a variable that has this value, and its type.
    fn bound(&mut self, value: &Expr) -> (Term, Type) {
        let term = self.term(value);
        (if let Term::Fixed(_) = term { term } else { self.cell(term, value.span) }, self.type_of(value))
    }

    fn enter(&mut self, (term, kind): (Term, Type)) {
        self.scope.push(term);
        self.typing.slots.push(kind);
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self) -> Term) -> Term {
        let outer = self.scope.len();
        let term = walk(self);
        self.scope.truncate(outer);
        self.typing.slots.truncate(outer);
        term
    }

    fn fold(&mut self, fold: &Fold, span: Span) -> Term {
        let first = self.scope.len();
        for clause in &fold.clauses {
            let variable = match clause {
                Clause::Where(condition) => {
                    self.observe(condition);
                    continue;
                }
                Clause::Let(_, value) => self.bound(value),
                Clause::For(_, Domain::Entries(list)) => {
                    let entries = self.term(list);
                    (self.cell(entries, span), self.type_of(list).entry().unwrap_or(Type::Mixed))
                }
                Clause::For(_, Domain::Range(range)) => (self.observe_all(&range.parts()), Type::Number),
                Clause::For(_, domain) => (self.observe_all(&domain.parts()), Type::Mixed),
            };
            self.enter(variable);
        }
        if fold.folding == Folding::List {
            return Term::Mixture(vec![self.term(&fold.term)]);
        }
        self.observe(&fold.term);
        if fold.folding == Folding::First { self.scope[first].clone() } else { Term::Other }
    }
}

/// Whether it is a chain of `=` and `!=` alone.
fn is_equation(expr: &Expr) -> bool {
    let is_plain = |link: &Link| matches!(link.relation, Relation::Equal | Relation::Unequal) && link.modulus.is_none();
    matches!(&expr.kind, Kind::Chain(_, links) if links.iter().all(is_plain))
}
