//! Statements, one after another. Both sides of an `if` are followed, and then joined into one state.

use super::folds::Candidates;
use super::list::{List, PACKET, PLACE};
use super::terms::{
    all, any, as_truth, at_most, between, equal, int, less, not, remainder, shifted, subtract, truth, with,
};
use super::{Origin, Scope, Snapshot, Symbolic, Translated, Translator, refusal};
use crate::kernel::Term;
use crate::language::builtins::Role;
use crate::language::script::{Action, Choice, Operand, PacketRef, Statement};
use crate::language::source::Span;
use crate::language::tree::{Clause, Domain, Expr, Kind, Link, Name, Relation};
use crate::sizes::obligation::{Basis, Need};
use crate::words::commas;

/// The most statements and expressions that may be translated, with loops written out, and the most definitions made.
const MAX_STEPS: usize = 50_000;
const MAX_FUNCTIONS: usize = 2_000;

pub type Branch<'f, 'a> = dyn Fn(&mut Translator<'a>) -> Translated<()> + 'f;

impl<'a> Translator<'a> {
    pub(super) fn expr(&self, operand: Operand) -> &'a Expr {
        &self.trick.operands[operand.0].0
    }

    pub(super) fn number_of(&mut self, operand: Operand) -> Translated<Term> {
        self.number(self.expr(operand), &self.state.variables.clone())
    }

    pub(super) fn condition_of(&mut self, operand: Operand) -> Translated<Term> {
        self.condition(self.expr(operand), &self.state.variables.clone())
    }

    pub(super) fn candidates_of(&mut self, operand: Operand) -> Translated<Candidates> {
        self.candidates(self.expr(operand), &self.state.variables.clone())
    }

    pub(super) fn count_step(&mut self, span: Span) -> Translated<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.made.functions.len() > MAX_FUNCTIONS {
            let limits = format!("{} steps or {} definitions", commas(MAX_STEPS), commas(MAX_FUNCTIONS));
            return Err(span.error(format!(
                "written out move by move, this passes the limit of {limits}. Give its loop an `invariant`"
            )));
        }
        self.prover.budget.check().map_err(|_| span.out_of_time())
    }

    /// The variables and hypotheses at the head of the trick.
    pub(super) fn opening(&mut self) -> Translated<()> {
        let mut scope = Vec::new();
        for declared in &self.trick.for_all {
            if declared.is_sequence {
                return Err(refusal(declared.name.span, "a sequence"));
            }
            let variable = self.declare(&declared.name);
            self.assume(&if declared.is_natural { at_most(&int(0), &variable) } else { truth(true) });
            scope.push(Some(Symbolic::Term(variable)));
        }
        for clause in &self.trick.clauses {
            match clause {
                Clause::For(name, Domain::Range(range)) => {
                    let [first, last] = [self.number(&range.first, &scope)?, self.number(&range.last, &scope)?];
                    let step = range.step.as_ref().map_or(Ok(int(1)), |step| self.number(step, &scope))?;
                    let variable = self.declare(name);
                    self.require(&less(&int(0), &step), range.span(), Need::Value("the range rises"));
                    let is_in_step = equal(&remainder(&subtract(&variable, &first), &step), &int(0));
                    self.assume(&all([at_most(&first, &variable), is_in_step]));
                    self.assume(&if last.as_integer().is_some() { truth(true) } else { at_most(&variable, &last) });
                    scope.push(Some(Symbolic::Term(variable)));
                }
                Clause::For(name, _) => return Err(refusal(name.span, "values that are not a range")),
                Clause::Where(condition) => self.condition(condition, &scope).map(|holds| self.assume(&holds))?,
                Clause::Let(_, value) => scope.push(Some(self.value(value, &scope)?)),
            }
        }
        self.state.variables[..scope.len()].clone_from_slice(&scope);
        self.block(&self.trick.hypotheses)
    }

    fn declare(&mut self, name: &Name) -> Term {
        let variable = self.unknown(&name.text, Origin::Named);
        self.made.variables.push(variable.clone());
        variable.term()
    }

    pub(super) fn block(&mut self, block: &[Statement]) -> Translated<()> {
        for statement in block {
            self.count_step(statement.span)?;
            self.statement(statement)?;
            if !statement.action.parts().blocks.is_empty() {
                self.simplify_lengths();
            }
            self.take_snapshot(statement.span);
        }
        Ok(())
    }

    pub(super) fn take_snapshot(&mut self, span: Span) {
        let (guards, packets) = (self.guards.clone(), self.state.packets.clone());
        self.made.script.note_packets(Snapshot {
            span,
            guards,
            packets,
            round: self.round,
            known: self.made.known.len(),
        });
    }

    fn statement(&mut self, statement: &Statement) -> Translated<()> {
        let span = statement.span;
        self.statement = span;
        match statement.action {
            Action::Make(ref handling) => self.make(handling, span)?,
            Action::Choose(ref choice) => self.choose(choice, span)?,
            Action::CutAnywhere(spot) => self.disturb(spot, span, &|this, cards| {
                this.require(&less(&int(0), &cards.length), span, Need::Cards);
                let count = this.unknown("cut", Origin::CutSize).term();
                this.assume(&between(&int(0), &count, &shifted(&cards.length, -1)));
                cards.cut(&count)
            })?,
            // What holds for every order holds for those that an overhand shuffle can give.
            Action::Shuffle(spot) | Action::Overhand(spot) => self.disturb(spot, span, &Self::shuffled)?,
            Action::Riffle { from, into } => self.combine([from, into], span, &Self::riffled)?,
            Action::RiffleShuffle(spot) => self.disturb(spot, span, &|this, cards| {
                let count = this.unknown("cut", Origin::CutSize).term();
                this.assume(&between(&int(0), &count, &cards.length));
                let [top, rest] = cards.split(&count).map(|part| this.named_list(PACKET, &part));
                this.riffled(&top, &rest)
            })?,
            Action::Let { variable, value } => {
                let stem = &self.trick.variables[variable].text;
                self.state.variables[variable] =
                    Some(match self.value(self.expr(value), &self.state.variables.clone())? {
                        Symbolic::Term(term) => Symbolic::Term(self.named(stem, &term)),
                        Symbolic::List(list) => Symbolic::List(self.named_list(stem, &list)),
                    });
            }
            Action::If { condition, ref then, ref otherwise } => {
                let holds = self.condition_of(condition)?;
                self.branches(&holds, &|this| this.block(then), &|this| this.block(otherwise))?;
            }
            Action::Do { ref body, is_built_in, .. } => {
                let snapshots = self.made.script.snapshots.len();
                self.block(body)?;
                // To its user, a built-in routine is one move.
                self.made.script.snapshots.truncate(if is_built_in { snapshots } else { usize::MAX });
            }
            Action::Repeat { .. } | Action::RepeatFreely(_) | Action::While { .. } | Action::ForEach { .. } => {
                self.repeat(statement)?
            }
            Action::Show(effect) => self.show(self.expr(effect), span)?,
            Action::Require { condition, .. } => {
                self.condition_of(condition).map(|holds| self.require(&holds, span, Need::Cards))?
            }
            Action::Invariant { .. } => {
                self.check_invariants(std::slice::from_ref(statement), Need::InvariantAfterTurn)?
            }
            Action::Given(condition) => self.condition_of(condition).map(|holds| self.assume(&holds))?,
            Action::Say(_) => {}
            Action::Deduce { .. } | Action::Tally(_) | Action::Find(_) => {
                return Err(refusal(span, "`deduce`, `tally` or `find`"));
            }
        }
        Ok(())
    }

    fn disturb(&mut self, spot: PacketRef, span: Span, change: &dyn Fn(&mut Self, &List) -> List) -> Translated<()> {
        self.on_packets(&[spot], span, &|this, packets| {
            let cards = change(this, &this.cards(packets[0]));
            this.put(packets[0], &cards);
            Ok(())
        })
    }

    /// Does one thing if a condition holds, and another if not.
    pub(super) fn branches(
        &mut self,
        holds: &Term,
        then: &Branch<'_, 'a>,
        otherwise: &Branch<'_, 'a>,
    ) -> Translated<()> {
        if let Some(holds) = as_truth(holds) {
            return if holds { then(self) } else { otherwise(self) };
        }
        let before = self.state.clone();
        let mut after = |guard: Term, branch: &Branch<'_, 'a>| {
            self.guards.push(guard.clone());
            self.under(&guard, &mut |this| branch(this))?;
            self.guards.pop();
            Translated::Ok(std::mem::replace(&mut self.state, before.clone()))
        };
        let [then, otherwise] = [after(holds.clone(), then)?, after(not(holds), otherwise)?];
        for (slot, pair) in then.variables.iter().zip(&otherwise.variables).enumerate() {
            let stem = &self.trick.variables[slot].text;
            self.state.variables[slot] = match pair {
                (Some(a), Some(b)) => self.either(stem, holds, a, b),
                _ => None,
            };
        }
        for packet in 0..then.packets.len().max(otherwise.packets.len()) {
            let [a, b] =
                [&then, &otherwise].map(|state| state.packets.get(packet).cloned().unwrap_or_else(List::empty));
            self.put(packet, &a.or(holds, &b));
        }
        Ok(())
    }

    /// Each variable becomes an unknown among its options, of which there must be one.
    fn choose(&mut self, choice: &Choice, span: Span) -> Translated<()> {
        let [is_chosen, has_option] = self.options(choice, &choice.ranges, span)?;
        self.require(&has_option, span, Need::Option);
        self.assume(&is_chosen);
        Ok(())
    }

    /// Sets the variables of these ranges. Gives that their values are an option, and that there is one.
    fn options(&mut self, choice: &Choice, ranges: &[(usize, Operand)], span: Span) -> Translated<[Term; 2]> {
        let Some((&(variable, options), later)) = ranges.split_first() else {
            let passes = choice.condition.map_or(Ok(truth(true)), |condition| self.condition_of(condition))?;
            let has_weight = self.bound(&passes, &mut |this| {
                let weight = choice.weight.map_or(Ok(int(1)), |weight| this.number_of(weight))?;
                this.require(&at_most(&int(0), &weight), span, Need::Value("the weight is not negative"));
                Ok(less(&int(0), &weight))
            })?;
            return Ok([0; 2].map(|_| all([passes.clone(), has_weight.clone()])));
        };
        let Candidates { list, is_kept } = self.candidates_of(options)?;
        let index = self.index(&self.trick.variables[variable].text, &list);
        let is_kept = with(&is_kept, &PLACE, &index.place());
        self.state.variables[variable] = Some(Symbolic::Term(index.entry.clone()));
        let is_candidate = all([index.is_in_range(), is_kept.clone()]);
        let [is_chosen, has_option] = self.bound(&is_candidate, &mut |this| this.options(choice, later, span))?;
        Ok([all([is_candidate, is_chosen]), index.exists(&all([is_kept, has_option]))])
    }

    fn show(&mut self, effect: &Expr, span: Span) -> Translated<()> {
        let scope = self.state.variables.clone();
        let holds = self.condition(effect, &scope)?;
        let by_place = self.by_place(effect, &scope)?;
        self.require(&holds, span, Need::Effect);
        // It is one equation, so it has made one obligation.
        if by_place.is_some() {
            self.made.obligations.last_mut().expect("an effect is always an obligation").restated = by_place.clone();
        }
        by_place.iter().chain([&holds]).for_each(|form| self.know(form, Basis::Effect));
        Ok(())
    }

    /// `deck[i] = card` as "that card lies at i", so that a proof can follow the card.
    fn by_place(&mut self, effect: &Expr, scope: &Scope) -> Translated<Option<Term>> {
        let Kind::Chain(left, links) = &effect.kind else { return Ok(None) };
        let [Link { relation: Relation::Equal, right, modulus: None, .. }] = &links[..] else { return Ok(None) };
        for (entry, card) in [(&**left, right), (right, &**left)] {
            let (list, place) = match &entry.kind {
                Kind::Index(parts) => (self.list(&parts[0], scope)?, self.number(&parts[1], scope)?),
                Kind::Builtin(builtin, parts) if builtin.role == Role::Last => {
                    self.list(&parts[0], scope).map(|list| (list.clone(), list.length))?
                }
                _ => continue,
            };
            let mut reads_packet = false;
            card.visit(&mut |part| reads_packet |= matches!(part.kind, Kind::Packet(..)));
            let (span, card) = (card.span, self.number(card, scope)?);
            if let Some(places) = list.places_of(&card).filter(|_| !reads_packet) {
                self.note_sought(&card, span);
                return Ok(Some(any(places.iter().map(|own| equal(own, &place)))));
            }
        }
        Ok(None)
    }
}
