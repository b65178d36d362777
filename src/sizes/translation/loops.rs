//! Loops. One of fixed length is written out. Any other is cut at its head: its invariant must hold at the start, and one
//! turn from any state in which it holds must keep it.
//!
//! Beside the invariant, that state keeps what no turn changes, each length that no turn changes, and the number of
//! cards. If one packet is all that changes, it also keeps its cards, in some order.

use super::folds::Candidates;
use super::list::{List, PLACE};
use super::terms::{
    add, all, as_truth, as_word, at_most, between, equal, int, less, not, remainder, shifted, subtract, truth, with,
};
use super::{Origin, Passage, State, Symbolic, Translated, Translator};
use crate::kernel::{Form, Sort, Term};
use crate::language::script::{Action, Operand, Statement};
use crate::language::source::Span;
use crate::language::tree::{Expr, Kind};
use crate::sizes::obligation::{BareLoop, Basis, Need};
use std::collections::{BTreeMap, BTreeSet};
use std::mem;

/// The most turns that are written out: of a loop with an invariant, and of one without.
const FEW_TURNS: i64 = 12;
const MAX_TURNS: i64 = 200;

/// What makes a loop go round.
enum Course {
    Free,
    While(Operand),
    /// Once for each entry, which becomes the value of the variable if there is one.
    Through(Candidates, Option<usize>),
}

struct Loop<'s> {
    span: Span,
    course: Course,
    invariants: &'s [Statement],
    body: &'s [Statement],
}

/// What a turn may change.
#[derive(Clone, Default, PartialEq)]
struct Changes {
    variables: BTreeSet<usize>,
    /// With whether each keeps its length.
    packets: BTreeMap<usize, bool>,
    lays_cards: bool,
    turns_cards: bool,
}

impl Translator<'_> {
    pub(super) fn repeat(&mut self, statement: &Statement) -> Translated<()> {
        let span = statement.span;
        let (course, body) = match statement.action {
            Action::Repeat { times, ref body } => {
                let times = self.number_of(times)?;
                self.require(&at_most(&int(0), &times), span, Need::Value("the number of turns is not negative"));
                (
                    Course::Through(Candidates { list: List::of_formula(&times, int(0)), is_kept: truth(true) }, None),
                    body,
                )
            }
            Action::ForEach { variable, entries, ref body } => {
                (Course::Through(self.candidates_of(entries)?, Some(variable)), body)
            }
            Action::While { condition, ref body } => (Course::While(condition), body),
            Action::RepeatFreely(ref body) => (Course::Free, body),
            _ => unreachable!("the other statements are not loops"),
        };
        let heads = |own: &&Statement| matches!(own.action, Action::Invariant { is_at_exit: false, .. });
        let (invariants, body) = body.split_at(body.iter().take_while(heads).count());
        let whole = Loop { span, course, invariants, body };
        self.loops += 1;
        if !self.written_out(&whole)? {
            self.by_induction(&whole)?;
        }
        self.loops -= 1;
        self.round = self.round.filter(|_| self.loops > 0);
        Ok(())
    }

    /// Makes each turn that is sure to come, if there are few enough. Gives whether the loop is then over.
    fn written_out(&mut self, whole: &Loop) -> Translated<bool> {
        let most = if whole.invariants.is_empty() { MAX_TURNS } else { FEW_TURNS };
        for turn in 1.. {
            let goes_on = match &whole.course {
                Course::Through(entries, _) => {
                    as_word(&entries.list.length).filter(|turns| *turns <= most).map(|turns| turn <= turns)
                }
                Course::While(condition) if whole.invariants.is_empty() && turn <= most => {
                    as_truth(&self.condition_of(*condition)?)
                }
                _ => None,
            };
            if goes_on != Some(true) {
                return Ok(goes_on.is_some());
            }
            self.round = if self.loops == 1 { Some(turn) } else { self.round };
            let need = if turn == 1 { Need::InvariantAtStart } else { Need::InvariantAfterTurn };
            let make = |this: &mut Self| {
                this.begin_turn(whole, &int(turn));
                this.check_invariants(whole.invariants, need)?;
                this.block(whole.body)
            };
            self.branches(&whole.is_made(&int(turn)), &make, &|_| Ok(()))?;
        }
        Ok(false)
    }

    fn begin_turn(&mut self, whole: &Loop, turn: &Term) {
        if let Course::Through(entries, Some(variable)) = &whole.course {
            self.state.variables[*variable] = Some(Symbolic::Term(entries.list.at(turn)));
        }
    }

    fn end_loop(&mut self, whole: &Loop) {
        if let Course::Through(_, Some(variable)) = whole.course {
            self.state.variables[variable] = None;
        }
    }

    pub(super) fn check_invariants(&mut self, invariants: &[Statement], need: Need) -> Translated<()> {
        for invariant in invariants {
            let holds = self.invariant(invariant)?;
            self.require(&holds, invariant.span, need);
            self.know(&holds, Basis::Effect);
        }
        Ok(())
    }

    fn assume_invariants(&mut self, invariants: &[Statement]) -> Translated<()> {
        let earlier = self.made.obligations.len();
        for invariant in invariants {
            self.invariant(invariant).map(|holds| self.know(&holds, Basis::Invariant))?;
        }
        // That it has a value is shown where it is checked.
        let made = self.made.obligations.split_off(earlier);
        self.made.obligations.extend(made.into_iter().filter(|own| own.need == Need::Simplification));
        Ok(())
    }

    fn invariant(&mut self, invariant: &Statement) -> Translated<Term> {
        let Action::Invariant { condition, .. } = invariant.action else { unreachable!("it is an invariant") };
        self.condition_of(condition)
    }

    fn by_induction(&mut self, whole: &Loop) -> Translated<()> {
        let known = self.made.known.len();
        self.begin_turn(whole, &int(1));
        self.check_invariants(whole.invariants, Need::InvariantAtStart)?;
        self.made.known.truncate(known);
        self.end_loop(whole);
        let (entry, names) = (self.state.clone(), self.names.clone());
        let [obligations, turns] = [self.made.obligations.len(), self.made.turns.len()];
        let script = mem::take(&mut self.made.script);
        // Suppose that nothing changes, and try again with more until a turn changes no more than was supposed.
        let mut changes = Changes::default();
        loop {
            self.statement = whole.span;
            self.forget(&changes);
            self.take_snapshot(whole.span);
            if whole.invariants.is_empty() && changes != Changes::default() {
                self.bare_loop =
                    Some(BareLoop { span: whole.span, packets: changes.packets.keys().copied().collect() });
            }
            let (head, known_at_head) = (self.state.clone(), self.made.known.len());
            let found = self.any_turn(whole, &changes)?;
            let turn = mem::take(&mut self.made.script);
            if found == changes {
                let (invariants, known) =
                    (whole.invariants.iter().map(|own| own.span).collect(), self.made.known.clone());
                self.made.turns.insert(turns, Passage { turn_of: Some(whole.span), invariants, known, ..turn });
                self.made.script = script;
                self.made.known.truncate(known_at_head);
                self.state = head;
                break;
            }
            self.made.known.truncate(known);
            self.made.obligations.truncate(obligations);
            self.made.turns.truncate(turns);
            (self.state, self.names, changes) = (entry.clone(), names.clone(), found);
        }
        if let Course::Through(entries, _) = &whole.course {
            self.begin_turn(whole, &shifted(&entries.list.length, 1));
        }
        self.assume_invariants(whole.invariants)?;
        if let Course::While(condition) = whole.course {
            self.condition_of(condition).map(|goes_on| self.assume(&not(&goes_on)))?;
        }
        self.end_loop(whole);
        self.take_snapshot(whole.span);
        Ok(())
    }

    /// Makes one turn from the head of the loop. Gives what it changes, with what was supposed to change.
    fn any_turn(&mut self, whole: &Loop, supposed: &Changes) -> Translated<Changes> {
        let (head, lays, turnings) = (self.state.clone(), self.lays, self.turnings);
        let turn = self.unknown("turn", Origin::Turn).term();
        if let Course::Through(entries, _) = &whole.course {
            self.assume(&between(&int(1), &turn, &entries.list.length));
        }
        self.begin_turn(whole, &turn);
        self.assume_invariants(whole.invariants)?;
        let mut before = Vec::new();
        if let Course::While(condition) = whole.course {
            self.condition_of(condition).map(|goes_on| self.assume(&goes_on))?;
            before = self.measures(condition, supposed);
        }
        self.branches(&whole.is_made(&turn), &|this| this.block(whole.body), &|_| Ok(()))?;
        let mut changes = self.changes_since(&head, supposed);
        changes.lays_cards |= self.lays != lays;
        changes.turns_cards |= self.turnings != turnings;
        if changes != *supposed {
            return Ok(changes);
        }
        if let Course::While(condition) = whole.course {
            let falls = |(before, after): (&Option<Term>, Option<Term>)| {
                Some(all([at_most(&int(0), before.as_ref()?), less(&after?, before.as_ref()?)]))
            };
            let falls = Vec::from_iter(before.iter().zip(self.measures(condition, supposed)).filter_map(falls));
            if !falls.iter().any(|falls| self.proves(falls)) {
                self.require(falls.first().unwrap_or(&truth(false)), whole.span, Need::Ending);
            }
        }
        self.begin_turn(whole, &shifted(&turn, 1));
        self.check_invariants(whole.invariants, Need::InvariantAfterTurn)?;
        Ok(changes)
    }

    /// Numbers that may fall with each turn and stay natural: the gaps that the condition compares, and the lengths.
    fn measures(&mut self, condition: Operand, changes: &Changes) -> Vec<Option<Term>> {
        let condition = self.expr(condition);
        let parts: &[Expr] =
            if let Kind::All(parts) = &condition.kind { parts } else { std::slice::from_ref(condition) };
        let (obligations, known) = (self.made.obligations.len(), self.made.known.len());
        let scope = self.state.variables.clone();
        let mut measures = Vec::new();
        for part in parts {
            let Kind::Chain(left, links) = &part.kind else { continue };
            // Where the loop goes on, these have values. Where it does not, it has ended.
            let sides = self.bound(&truth(true), &mut |this| {
                Ok([this.number(left, &scope)?, this.number(&links[0].right, &scope)?])
            });
            measures
                .extend([0, 1].map(|side| sides.as_ref().ok().map(|sides| subtract(&sides[side], &sides[1 - side]))));
        }
        let made = self.made.obligations.split_off(obligations);
        self.made.obligations.extend(made.into_iter().filter(|own| own.need == Need::Simplification));
        self.made.known.truncate(known);
        measures.extend(changes.packets.keys().map(|&packet| Some(self.cards(packet).length)));
        measures
    }

    fn changes_since(&mut self, head: &State, supposed: &Changes) -> Changes {
        let mut changes = supposed.clone();
        let pairs = head.variables.iter().zip(&self.state.variables).enumerate();
        changes.variables.extend(pairs.filter(|(_, (then, now))| then.is_some() && then != now).map(|(slot, _)| slot));
        for packet in 0..self.state.packets.len() {
            let (then, now) = (head.packets.get(packet).cloned().unwrap_or_else(List::empty), self.cards(packet));
            if then != now && supposed.packets.get(&packet) != Some(&false) {
                let keeps_length = self.proves(&equal(&then.length, &now.length));
                changes.packets.extend((!keeps_length || !then.is_empty()).then_some((packet, keeps_length)));
            }
        }
        changes
    }

    /// Puts unknowns in place of all that may change.
    fn forget(&mut self, changes: &Changes) {
        for &slot in &changes.variables {
            let stem = &self.trick.variables[slot].text;
            self.state.variables[slot] = self.state.variables[slot].take().map(|value| match value {
                Symbolic::Term(term) if term.sort() == Sort::Number => {
                    Symbolic::Term(self.unknown(stem, Origin::AtHead).term())
                }
                Symbolic::Term(_) => Symbolic::Term(less(&int(0), &self.unknown(stem, Origin::AtHead).term())),
                Symbolic::List(_) => Symbolic::List(self.unknown_list(stem, None)),
            });
        }
        let mut gain = int(0);
        for (&packet, &keeps_length) in &changes.packets {
            let (old, stem) = (self.cards(packet), self.stem(packet));
            let is_rearranged = keeps_length && changes.packets.len() == 1 && !changes.lays_cards;
            let mut new = match is_rearranged {
                true => self.shuffled(&old),
                false => self.unknown_list(&stem, keeps_length.then_some(&old.length)),
            };
            if changes.turns_cards || (!is_rearranged && self.turnings > 0) {
                let faces = self.unknown_sequence(&format!("{stem}_faces"), Origin::AtHead).term();
                new.face = remainder(&faces.join(Form::Entry, &PLACE.term()), &int(2));
            }
            gain = add(&gain, &subtract(&new.length, &old.length));
            self.put(packet, &new);
        }
        if !changes.lays_cards {
            self.assume(&equal(&gain, &int(0)));
        }
    }

    fn unknown_list(&mut self, stem: &str, length: Option<&Term>) -> List {
        let length =
            length.cloned().unwrap_or_else(|| self.unknown(&format!("length_of_{stem}"), Origin::AtHead).term());
        self.assume(&at_most(&int(0), &length));
        List::of_formula(&length, self.unknown_sequence(stem, Origin::AtHead).term().join(Form::Entry, &PLACE.term()))
    }
}

impl Loop<'_> {
    /// That a `where` does not leave out the turn of this number.
    fn is_made(&self, turn: &Term) -> Term {
        if let Course::Through(entries, _) = &self.course { with(&entries.is_kept, &PLACE, turn) } else { truth(true) }
    }
}
