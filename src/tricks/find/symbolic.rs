//! Symbolic evaluation: works out an expression without deciding more about a stack than it must.
//!
//! Cards that are only listed or picked by place stay undecided. Whatever has no rule here, or no value, is left to the
//! plain evaluator, which asks for cards in full. So wherever the plain evaluator has a value, for an order that fits
//! the answers, a term from here has the same.

use super::reader::{Partial, Pending, Reader, entry, list, places_of};
use super::state::Piece;
use super::terms::Term;
use crate::language::builtins::{self, Role};
use crate::language::items::Body;
use crate::language::packets::{PacketId, Side};
use crate::language::script::Operand;
use crate::language::tree::{Clause, Domain, Expr, Fold, Folding, Kind, Link, Operator, PacketName, Part, Relation};
use crate::language::value::Value;
use crate::sweep::Budget;
use std::{mem, ops::ControlFlow};

/// Past this many steps or this depth, an expression is left to the plain evaluator, which has limits of its own.
const MOST_STEPS: usize = 1_000_000;
const MOST_DEPTH: usize = 200;

type Visit<'v, R> = dyn FnMut(&mut R) -> Partial<ControlFlow<()>> + 'v;

impl<'r> Reader<'r> {
    pub fn operand(&mut self, operand: Operand) -> Result<Term, Pending> {
        self.term(&self.prepared.formula(operand).expr, &[])
    }

    /// `locals` are the variables of the sums and the like that it stands in.
    pub fn term(&mut self, expr: &Expr, locals: &[Term]) -> Result<Term, Pending> {
        self.variables.truncate(self.prepared.types.len());
        self.variables.extend_from_slice(locals);
        self.steps = 0;
        match self.eval(expr) {
            Ok(term) => Ok(term),
            Err(Some((place, table))) => Err(Pending::Question(place, table)),
            Err(None) => self.plainly(expr).map(Term::Known),
        }
    }

    /// The conditions that must all hold for this one to, each with its local variables.
    pub fn conjuncts<'e>(&mut self, condition: &'e Expr, all: &mut Vec<(&'e Expr, Vec<Term>)>) {
        let known = all.len();
        match &condition.kind {
            Kind::All(parts) => return parts.iter().for_each(|part| self.conjuncts(part, all)),
            Kind::Fold(fold) if fold.folding == Folding::All => {
                let mut split = |reader: &mut Self| {
                    reader.conjuncts(&fold.term, all);
                    Ok(ControlFlow::Continue(()))
                };
                if self.each_case(&fold.clauses, &mut split).is_ok() {
                    return;
                }
            }
            _ => {}
        }
        all.truncate(known);
        all.push((condition, self.variables[self.prepared.types.len()..].to_vec()));
    }

    fn eval(&mut self, expr: &Expr) -> Partial {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.depth > MOST_DEPTH {
            return Err(None);
        }
        self.depth += 1;
        let term = self.node(expr);
        self.depth -= 1;
        term
    }

    fn node(&mut self, expr: &Expr) -> Partial {
        match &expr.kind {
            Kind::Constant(value) => Ok(Term::Known(value.clone())),
            Kind::Variable(slot) => Ok(self.variables[*slot].clone()),
            Kind::Packet(..) => {
                let (pieces, side) = self.packet(expr)?;
                list(pieces.iter().map(|&piece| self.side_of(piece, side)).collect())
            }
            Kind::Index(parts) if let Kind::Packet(..) = parts[0].kind => {
                let (pieces, side) = self.packet(&parts[0])?;
                let position = self.evaluated(&parts[1])?;
                Ok(self.side_of(*entry(pieces, &position)?, side))
            }
            Kind::Slice(whole, range) => {
                let positions = self.listed(Domain::Range(range.clone()), range.parts())?;
                let whole = self.eval(whole)?;
                let entries = self.entries(&whole)?;
                let picked = |position: &Term| entry(&entries, position.known().ok_or(None)?).cloned();
                list(positions.iter().map(picked).collect::<Partial<_>>()?)
            }
            Kind::List(parts) => {
                let mut entries = Vec::new();
                for part in parts {
                    match part {
                        Part::One(entry) => entries.push(self.eval(entry)?),
                        Part::Range(range) => entries.extend(self.listed(Domain::Range(range.clone()), range.parts())?),
                    }
                }
                list(entries)
            }
            Kind::If(parts) => {
                let condition = self.eval(&parts[0])?;
                if let Some(term) = self.if_of_one_card(expr, &condition) {
                    return Ok(term);
                }
                let holds = self.truth(&condition)?;
                self.eval(&parts[if holds { 1 } else { 2 }])
            }
            Kind::All(parts) | Kind::Any(parts) => {
                let deciding = matches!(expr.kind, Kind::Any(_));
                for part in parts {
                    let condition = self.eval(part)?;
                    if let Some(term) = self.if_of_one_card(expr, &condition) {
                        return Ok(term);
                    } else if self.truth(&condition)? == deciding {
                        return Ok(Term::Known(deciding.into()));
                    }
                }
                Ok(Term::Known((!deciding).into()))
            }
            Kind::Fold(fold) => self.fold(fold),
            Kind::Run(..) | Kind::Builtin(..) | Kind::Call(..) | Kind::Chain(..) => self.operation(expr),
            Kind::Not(_) | Kind::Index(_) | Kind::Member(..) => self.operation(expr),
            _ => match self.plainly(expr) {
                Ok(value) => Ok(Term::Known(value)),
                Err(Pending::Question(place, table)) => Err(Some((place, table))),
                Err(Pending::Error(_)) => Err(None),
            },
        }
    }

    fn packet(&mut self, expr: &Expr) -> Partial<(&'r [Piece], Side)> {
        let Kind::Packet(name, side) = &expr.kind else { return Err(None) };
        let packet = match name {
            PacketName::Named(number) => PacketId::Named(*number),
            PacketName::Pile(number) => PacketId::Pile(self.evaluated(number)?.word().ok_or(None)?),
        };
        Ok((self.state.table.cards(self.state.table.number(packet)), *side))
    }

    fn side_of(&mut self, piece: Piece, side: Side) -> Term {
        if side == Side::Cards { self.piece(piece) } else { Term::Known(i64::from(piece.is_face_up).into()) }
    }

    /// An `if`, `and` or `or` with an undecided condition, if all its parts have values and depend on that card alone.
    fn if_of_one_card(&mut self, expr: &Expr, condition: &Term) -> Option<Term> {
        let &Term::Card(place, _) = condition else { return None };
        let parts = expr.parts().into_iter().map(|part| self.eval(part)).collect::<Partial<Vec<Term>>>().ok()?;
        let mut is_alone = true;
        parts.iter().for_each(|part| part.visit_cards(&mut |other, _| is_alone &= other == place));
        is_alone.then(|| self.apply(expr, parts).ok()).flatten()
    }

    /// A node that needs all its parts.
    fn operation(&mut self, expr: &Expr) -> Partial {
        let parts = expr.parts().into_iter().map(|part| self.eval(part)).collect::<Partial<Vec<Term>>>()?;
        match (&expr.kind, &parts[..]) {
            (Kind::Index(_), [Term::List(entries), position]) => entry(entries, &self.force(position)?).cloned(),
            (Kind::Member(_, domain), [sought, Term::List(entries)]) if let Domain::Entries(_) = **domain => {
                Ok(Term::Known(self.position(sought, entries)?.is_some().into()))
            }
            (Kind::Builtin(builtin, _), [sought, Term::List(entries)]) if builtin.role == Role::Position => {
                Ok(Term::Known(self.position(sought, entries)?.ok_or(None)?.into()))
            }
            (Kind::Builtin(builtin, _), [Term::List(entries), rest @ ..]) if builtin.role.ignores_values() => {
                self.by_places(builtin, entries, rest)
            }
            (Kind::Chain(_, links), [left, right])
                if let [Link { relation: relation @ (Relation::Equal | Relation::Unequal), .. }] = links[..]
                    && let Some(are_equal) = self.are_equal(left, right)? =>
            {
                Ok(Term::Known((are_equal == (relation == Relation::Equal)).into()))
            }
            (Kind::Run(_, rest), [.., _])
                if parts.iter().any(|part| matches!(part, Term::List(_)))
                    && rest.iter().all(|next| next.operator == Operator::Add) =>
            {
                list(parts.iter().map(|part| self.entries(part)).collect::<Partial<Vec<_>>>()?.concat())
            }
            (Kind::Call(definition, _), _)
                if let Body::Plain(body) = &self.prepared.definitions[*definition].body
                    && places_of(&parts).len() > 1 =>
            {
                let outer = mem::replace(&mut self.variables, parts);
                let term = self.eval(body);
                self.variables = outer;
                term
            }
            _ => self.apply(expr, parts),
        }
    }

    fn fold(&mut self, Fold { folding, clauses, term }: &Fold) -> Partial {
        let first_slot = self.variables.len();
        let mut terms = Vec::new();
        let flow = self.each_case(clauses, &mut |reader| {
            let mut own = reader.eval(term)?;
            let stops = match folding {
                Folding::All => !reader.truth(&own)?,
                Folding::Exists | Folding::First => reader.truth(&own)?,
                _ => false,
            };
            if *folding == Folding::First {
                own = reader.variables[first_slot].clone();
            }
            terms.push(own);
            Ok(if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        let role = match folding {
            Folding::List => return list(terms),
            Folding::All => return Ok(Term::Known(flow.is_continue().into())),
            Folding::Exists => return Ok(Term::Known(flow.is_break().into())),
            Folding::First => return terms.pop().filter(|_| flow.is_break()).ok_or(None),
            Folding::Count => {
                let truths = terms.iter().map(|term| self.truth(term).map(usize::from));
                return Ok(Term::Known(truths.sum::<Partial<usize>>()?.into()));
            }
            Folding::Sum => Role::Sum,
            Folding::Product => Role::Product,
            Folding::Min => Role::Least,
            Folding::Max => Role::Greatest,
        };
        let values = self.force(&list(terms)?)?;
        builtins::with_role(role).apply(&[values], &|| Budget::UNLIMITED).map(Term::Known).map_err(|_| None)
    }

    fn each_case(&mut self, clauses: &[Clause], visit: &mut Visit<'_, Self>) -> Partial<ControlFlow<()>> {
        let Some((clause, later)) = clauses.split_first() else { return visit(self) };
        let members = match clause {
            Clause::Where(condition) => {
                let passes = self.evaluated(condition)? == Value::Truth(true);
                return if passes { self.each_case(later, visit) } else { Ok(ControlFlow::Continue(())) };
            }
            Clause::Let(_, value) => vec![self.eval(value)?],
            Clause::For(_, domain) => self.members(domain)?,
        };
        for member in members {
            self.variables.push(member);
            let flow = self.each_case(later, visit);
            self.variables.pop();
            if flow?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn members(&mut self, domain: &Domain) -> Partial<Vec<Term>> {
        if let Domain::Entries(entries) = domain {
            let entries = self.eval(entries)?;
            return self.entries(&entries);
        }
        self.listed(domain.clone(), domain.parts())
    }

    /// The members of a copy of a domain. The parts are those of the original, as nodes go by their addresses.
    fn listed(&mut self, mut known: Domain, parts: Vec<&Expr>) -> Partial<Vec<Term>> {
        for (part, original) in known.parts_mut().into_iter().zip(parts) {
            part.kind = Kind::Constant(self.evaluated(original)?);
        }
        let members = self.machine(Vec::new()).members(&known).map_err(|_| None)?;
        self.steps = self.steps.saturating_add(usize::try_from(members.ranks()).unwrap_or(usize::MAX));
        if self.steps > MOST_STEPS { Err(None) } else { Ok(members.iter().map(Term::Known).collect()) }
    }

    fn evaluated(&mut self, expr: &Expr) -> Partial<Value> {
        self.eval(expr).and_then(|term| self.force(&term))
    }
}
