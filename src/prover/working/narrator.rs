//! Takes a goal apart as a reader would: by its logic, then into cases, until each piece is a calculation.

use super::calculation::{self, MAX_PARTS, restated, stated};
use super::line::{Line, quoted};
use super::premises::{Premise, Reasons, Scope, congruence, meaning};
use super::rewriting::{self, Stage};
use super::scratch::{Scratch, is_compound};
use super::tables;
use super::tidy::{is_named, numbers, positive, tidy};
use crate::kernel::{Binder, Comparison, Fact, Form, Law, Rule, Symbol, Term};
use crate::prover::logic::{assume, conjuncts, deny_other, undeny};
use crate::prover::notation::printed;
use crate::prover::proof::derivation;
use crate::prover::search::Effort;
use crate::prover::standard::CONGRUENT;

/// The most splits into cases in the working of one step.
const MAX_SPLITS: usize = 8;
/// The most parts of a case that the user did not name.
const MAX_CASE: u64 = 9;

pub struct Narrator {
    pub scratch: Scratch,
    /// What each `by cases on` names.
    pub hints: Vec<Term>,
    splits_left: usize,
}

impl Narrator {
    pub fn new(scratch: Scratch, hints: Vec<Term>) -> Self {
        Self { scratch, hints, splits_left: MAX_SPLITS }
    }

    /// The working of a goal, if a search proves it.
    pub fn prove(&mut self, goal: &Term, scope: &Scope) -> Option<Vec<Line>> {
        // Anything follows from a contradiction, so there a condition must be met plainly.
        let discharged = self.discharged(scope, if *goal == Term::absurd() { Effort::GLANCE } else { Effort::LIGHT });
        let fact = self.scratch.prove(goal, &discharged, &self.hints, Effort::FULL)?;
        // If a lemma gives the goal itself, the work lies in meeting its conditions.
        let mut lines = Vec::new();
        if let Some(place) = discharged.0.iter().position(|premise| premise.statement() == goal)
            && let Some(condition) = implied(scope.0[place].statement())
        {
            let mut others = discharged.clone();
            others.0.remove(place);
            let mut conditions = conjuncts(condition);
            conditions.retain(|own| !scope.assumes(own) && own.size() > 3 && !own.symbols().is_empty());
            lines = self.each(&conditions, &others).unwrap_or_default();
        }
        Some([lines, self.tell(&fact, &discharged)].concat())
    }

    /// The working of a fact that has been proved.
    pub fn retell(&mut self, fact: &Fact, scope: &Scope) -> Vec<Line> {
        let has_conditions = scope.0.iter().any(|premise| implied(premise.statement()).is_some());
        let lines = has_conditions.then(|| self.prove(fact.conclusion(), scope)).flatten();
        lines.unwrap_or_else(|| self.tell(fact, scope))
    }

    /// The scope with each lemma's conclusion in its place, where its conditions are met. The search might otherwise
    /// use the lemma backwards.
    fn discharged(&mut self, scope: &Scope, effort: Effort) -> Scope {
        let mut scope = scope.clone();
        // One lemma may meet the condition of another.
        for place in (0..scope.0.len()).rev().chain(0..scope.0.len()) {
            let choice = scope.0[place].fact.clone();
            let Some(condition) = implied(choice.conclusion()) else { continue };
            let sides = choice.conclusion().parts()[0].parts();
            let is_either = *condition.form() == Form::Not;
            let other = (0..=usize::from(is_either)).find_map(|side| {
                let met = self.scratch.prove(&sides[side], &scope, &[], effort)?;
                undeny(&deny_other(&choice, side, &met).ok()?).ok()
            });
            scope.0[place].fact = other.unwrap_or(choice);
        }
        scope
    }

    /// Each way to tell a fact gives None if it does not fit, and the last always does.
    fn tell(&mut self, fact: &Fact, scope: &Scope) -> Vec<Line> {
        let goal = fact.conclusion();
        if goal.size() > 5 * MAX_PARTS {
            return Vec::new();
        }
        let reasons = Reasons::of(fact, scope);
        let premises = reasons.premises(fact);
        let spoken = scope.0.iter().chain(premises.iter().filter(|own| own.is_cited())).map(Premise::statement);
        [goal]
            .into_iter()
            .chain(spoken.filter(|own| own.size() <= 5 * MAX_PARTS))
            .for_each(|own| self.scratch.learn(own));
        if let Some(premise) = reasons.premise(fact) {
            return stated(&mut self.scratch, &[premise]);
        } else if let Some(lines) =
            tables::values(goal).or_else(|| self.by_logic(goal, scope)).or_else(|| self.impossible(fact, scope))
        {
            return lines;
        }
        let mut valid = self.valid(&premises, scope);
        if let Some(lines) = open_condition(&premises, &valid).and_then(|case| self.by_cases(goal, &case, scope)) {
            return lines;
        }
        let lines = self.by_calculation(fact, &valid, scope).or_else(|| {
            let found = self.equations_found(fact, scope);
            valid.extend(found.iter().cloned());
            found.first().and_then(|_| self.by_calculation(fact, &valid, scope))
        });
        let lines = lines
            .or_else(|| {
                let case = self.supposed_case(fact, scope)?;
                self.by_cases(goal, &case, scope)
            })
            .or_else(|| self.by_both_bounds(goal, scope))
            .or_else(|| self.by_contradiction(goal, scope));
        lines.unwrap_or_else(|| self.listed(fact, &valid, scope))
    }

    fn follows(&mut self, proposition: &Term, scope: &Scope) -> bool {
        self.scratch.prove(proposition, scope, &[], Effort::LIGHT).is_some()
    }

    /// The premises that hold here. The search may have reached one under a supposition that it does not need.
    fn valid(&mut self, premises: &[Premise], scope: &Scope) -> Vec<Premise> {
        premises.iter().filter(|premise| self.holds(&premise.fact, scope)).cloned().collect()
    }

    /// Whether a fact holds here for the reason that it was drawn.
    fn holds(&mut self, fact: &Fact, scope: &Scope) -> bool {
        match (fact.rule(), fact.premises()) {
            _ if scope.admits(fact) => true,
            (Rule::Law(Law::Specialise { .. } | Law::Left(..) | Law::Right(..)), [whole, needs @ ..]) => {
                self.holds(whole, scope) && needs.iter().all(|need| self.follows(need.conclusion(), scope))
            }
            (Rule::Law(_), needs) => needs.iter().all(|need| self.follows(need.conclusion(), scope)),
            _ => self.follows(fact.conclusion(), scope),
        }
    }

    /// The equations that the search found on its way: the value of a quotient, and like terms with equal parts.
    fn equations_found(&mut self, fact: &Fact, scope: &Scope) -> Vec<Premise> {
        let mut found = Vec::new();
        for own in derivation(fact) {
            let (statement, reason) = match own.rule() {
                Rule::Law(Law::Squeeze(..)) => match self.scratch.balanced(own.conclusion()) {
                    Some(equation) if *equation.parts()[0].form() == Form::Divide => (equation, "dividing".to_owned()),
                    _ => continue,
                },
                Rule::Law(Law::Termwise { .. }) => (own.conclusion().clone(), "term by term".to_owned()),
                Rule::Law(Law::Replace { from, to, .. }) => {
                    (own.conclusion().clone(), format!("as {}", quoted(&self.scratch.spelled(&from.equals(to)))))
                }
                _ => continue,
            };
            let [left, right] = statement.parts() else { continue };
            if is_named(&statement) && !self.scratch.are_alike(left, right) && self.follows(&statement, scope) {
                let fact = if statement == *own.conclusion() { Some(own.clone()) } else { assume(&statement).ok() };
                found.extend(fact.map(|fact| Premise { fact, reason }));
            }
        }
        found
    }

    fn by_logic(&mut self, goal: &Term, scope: &Scope) -> Option<Vec<Line>> {
        let (is_denied, asserted) = goal.without_denial();
        let (words, lines) = match (asserted.form(), is_denied, asserted.parts()) {
            (Form::Not, _, [inner]) => return self.prove(inner, scope),
            (Form::And, false, _) => return self.each(&conjuncts(goal), scope),
            (Form::And, true, [first, second]) => {
                let scope =
                    conjuncts(first).iter().try_fold(scope.clone(), |all, own| all.supposing(own, "supposed"))?;
                (format!("Suppose that {}.", quoted(&positive(first))), self.part(&second.opposite(), &scope)?)
            }
            (Form::Over(Binder::Every), false, [low, high, _]) => {
                let index = index(goal, scope).term();
                let range = [low.at_most(&index), index.at_most(high)];
                let scope = range.iter().try_fold(scope.clone(), |all, own| all.supposing(own, "its range"))?;
                if self.follows(&high.below(low), &scope) {
                    return Some(vec![Line::words("The range is empty, so there is nothing to show.")]);
                }
                let words = format!("Take any {} with {}.", quoted(&index), quoted(&tidy(&range[0].and(&range[1]))));
                (words, self.part(&goal.at(&index), &scope)?)
            }
            _ => {
                let body = meaning(goal)?;
                (format!("By definition, that is to say that {}.", quoted(&positive(&body))), self.prove(&body, scope)?)
            }
        };
        Some([vec![Line::words(words)], lines].concat())
    }

    /// The working of a part of a goal, which says what the part is unless its first line does.
    fn part(&mut self, goal: &Term, scope: &Scope) -> Option<Vec<Line>> {
        let lines = self.prove(goal, scope)?;
        let statement = positive(goal);
        Some(match &lines[..] {
            [] => vec![Line::formula(printed(&statement), "plainly")],
            [only] if only.formula == printed(&self.scratch.statement(goal)) => lines,
            _ if *goal.form() == Form::And => lines,
            _ => vec![Line::block(format!("To show: {}.", quoted(&statement)), lines)],
        })
    }

    fn each(&mut self, goals: &[Term], scope: &Scope) -> Option<Vec<Line>> {
        let mut scope = scope.clone();
        let mut lines = Vec::new();
        for goal in goals {
            lines.extend(self.part(goal, &scope)?);
            scope = scope.supposing(goal, "shown above")?;
        }
        Some(lines)
    }

    /// A fact that holds only because what is supposed cannot be.
    fn impossible(&mut self, fact: &Fact, scope: &Scope) -> Option<Vec<Line>> {
        let (Rule::Contradiction(goal), [absurd]) = (fact.rule(), fact.premises()) else { return None };
        (scope.admits(absurd) && *goal != Term::absurd()).then(|| self.tell(absurd, scope))
    }

    fn by_contradiction(&mut self, goal: &Term, scope: &Scope) -> Option<Vec<Line>> {
        let denial = Some(goal.opposite()).filter(|_| *goal != Term::absurd())?;
        let lines = self.prove(&Term::absurd(), &scope.supposing(&denial, "supposed")?)?;
        Some([vec![Line::words(format!("Suppose instead that {}.", quoted(&positive(&denial))))], lines].concat())
    }

    fn by_cases(&mut self, goal: &Term, case: &Term, scope: &Scope) -> Option<Vec<Line>> {
        self.splits_left = self.splits_left.checked_sub(1)?;
        let mut cases = [case.clone(), case.opposite()];
        cases.sort_by_cached_key(|case| *case.form() == Form::Not);
        let told = |case: &Term| {
            let lines = self.prove(goal, &scope.supposing(case, "in this case")?)?;
            Some(Line::block(format!("If {}:", quoted(&self.scratch.statement(case))), lines))
        };
        cases.iter().map(told).collect()
    }

    /// A case that the search supposed and that may go either way: one that the user named, a side of an `or`, or
    /// else a comparison of variables.
    fn supposed_case(&mut self, fact: &Fact, scope: &Scope) -> Option<Term> {
        let goal = fact.conclusion();
        let supposed = |own: &Fact| match (own.rule(), own.premises()) {
            (Rule::Contradiction(denial), [absurd]) => {
                Some(denial.opposite()).filter(|case| absurd.hypotheses().contains(case))
            }
            _ => None,
        };
        let mut named = self.hints.clone();
        for choice in Reasons::of(fact, scope).premises(fact) {
            let (is_denied, both) = choice.statement().without_denial();
            named.extend(both.parts().iter().filter(|_| is_denied && *both.form() == Form::And).cloned());
        }
        let is_chosen = |case: &Term| named.contains(case) || named.contains(&case.opposite());
        let is_simple = |case: &Term| {
            matches!(case.without_denial().1.form(), Form::Compare(_))
                && case.size() <= MAX_CASE
                && !numbers(case).iter().any(is_compound)
        };
        let mut cases: Vec<Term> = derivation(fact).into_iter().rev().filter_map(supposed).collect();
        cases.retain(|case| is_named(case) && (is_chosen(case) || is_simple(case)));
        cases.sort_by_cached_key(|case| !is_chosen(case));
        cases.dedup();
        let is_open = |case: &Term| {
            let is_the_goal =
                case.without_denial().1.parts().iter().all(|side| goal.without_denial().1.parts().contains(side));
            !is_the_goal && !self.follows(case, scope) && !self.follows(&case.opposite(), scope)
        };
        cases.into_iter().take(MAX_SPLITS).find(is_open)
    }

    fn by_calculation(&mut self, fact: &Fact, premises: &[Premise], scope: &Scope) -> Option<Vec<Line>> {
        let goal = fact.conclusion();
        if *goal == Term::absurd() {
            return calculation::contradiction(&mut self.scratch, fact, scope);
        } else if congruence(goal).is_none() && !matches!(goal.form(), Form::Compare(_)) {
            return self.by_remainders(fact, premises);
        }
        let sides = [0, 1].map(|side| tidy(&goal.parts()[side]));
        let stages = rewriting::stages(&mut self.scratch, sides.clone(), premises, None);
        self.by_identity(&stages, scope)
            .or_else(|| tables::ranges(&mut self.scratch, goal, scope))
            .or_else(|| {
                let stages = rewriting::stages(&mut self.scratch, sides, premises, Some(scope));
                self.by_identity(&stages, scope)
            })
            .or_else(|| calculation::combined(&mut self.scratch, goal, &stages, premises, scope))
            .or_else(|| self.by_remainders(fact, premises))
            .or_else(|| self.by_division(goal, &stages, scope))
            .or_else(|| calculation::combined(&mut self.scratch, goal, &stages[..1], premises, scope))
    }

    fn by_identity(&mut self, stages: &[Stage], scope: &Scope) -> Option<Vec<Line>> {
        stages.last().filter(|last| self.scratch.are_alike(&last.sides[0], &last.sides[1]))?;
        let lines = calculation::identity(&mut self.scratch, stages, scope)?;
        Some(if lines.is_empty() { vec![Line::words("The two sides are the same.")] } else { lines })
    }

    /// An equation for a quotient or a remainder, by finding both.
    fn by_division(&mut self, goal: &Term, stages: &[Stage], scope: &Scope) -> Option<Vec<Line>> {
        let sides = &stages.last().filter(|_| *goal.form() == Form::Compare(Comparison::Equal))?.sides;
        let place = sides.iter().position(|side| matches!(side.form(), Form::Divide | Form::Remainder))?;
        let ([dividend, divisor], value) = (sides[place].parts(), &sides[1 - place]) else { return None };
        let is_quotient = *sides[place].form() == Form::Divide;
        let remainder =
            if is_quotient { self.left_over(&dividend.minus(&divisor.times(value)))? } else { value.clone() };
        let range = Term::from(0).at_most(&remainder).and(&remainder.below(divisor));
        self.splits_left = self.splits_left.checked_sub(1)?;
        self.scratch.prove(&range, scope, &[], Effort::FAIR)?;
        let mut lines = calculation::rewritings(&mut self.scratch, stages, scope)?;
        if is_quotient {
            lines.push(Line::formula(printed(&tidy(&dividend.equals(&divisor.times(value).plus(&remainder)))), ""));
        } else if !self.scratch.are_alike(dividend, value) {
            lines.extend(self.part(&CONGRUENT.call(vec![dividend.clone(), value.clone(), divisor.clone()]), scope)?);
        }
        let is_plain = !numbers(&remainder).iter().any(is_compound) || *remainder.form() == Form::Remainder;
        if !is_plain {
            lines.extend(self.prove(&range, scope)?);
        }
        let conclusion = quoted(&restated(goal, sides));
        lines.push(Line::words(format!("As {}, that is the remainder. So {conclusion}.", quoted(&tidy(&range)))));
        Some(lines)
    }

    /// A number multiplied out, or written as a remainder if it is one.
    fn left_over(&mut self, number: &Term) -> Option<Term> {
        for quotient in numbers(number).iter().filter(|own| *own.form() == Form::Divide) {
            let [dividend, divisor] = quotient.parts() else { continue };
            if self.scratch.are_alike(number, &dividend.minus(&divisor.times(quotient))) {
                return Some(dividend.join(Form::Remainder, divisor));
            }
        }
        self.scratch.collected(number)
    }

    fn by_remainders(&mut self, fact: &Fact, premises: &[Premise]) -> Option<Vec<Line>> {
        let table = tables::remainders(&mut self.scratch, fact, premises)?;
        let given: Vec<Premise> = premises.iter().filter(|premise| !premise.is_routine()).cloned().collect();
        Some([stated(&mut self.scratch, &given), table].concat())
    }

    /// An equation that follows from inequalities.
    fn by_both_bounds(&mut self, goal: &Term, scope: &Scope) -> Option<Vec<Line>> {
        let (Form::Compare(Comparison::Equal), [left, right]) = (goal.form(), goal.parts()) else { return None };
        let bounds = [Comparison::AtMost, Comparison::AtLeast].map(|own| left.join(Form::Compare(own), right));
        Some([self.part(&bounds[0], scope)?, self.part(&bounds[1], scope)?].concat())
    }

    /// The premises, and the short facts that the kernel drew from them by rounding.
    fn listed(&mut self, fact: &Fact, premises: &[Premise], scope: &Scope) -> Vec<Line> {
        let mut all = premises.to_vec();
        for own in derivation(fact) {
            if matches!(own.rule(), Rule::Combine { scale, .. } if *scale > 1.into()) && scope.admits(own) {
                let drawn = self.scratch.balanced(own.conclusion()).filter(|drawn| drawn.size() <= 2 * MAX_CASE);
                let fact = drawn.and_then(|drawn| assume(&drawn).ok());
                all.extend(fact.map(|fact| Premise { fact, reason: "it follows, in whole numbers".to_owned() }));
            }
        }
        let mut lines = stated(&mut self.scratch, &all);
        lines.push(Line::words(match lines.len() {
            _ if *fact.conclusion() != Term::absurd() => format!("So {}.", quoted(&tidy(fact.conclusion()))),
            0 | 1 => "That cannot be.".to_owned(),
            _ => "These cannot all hold.".to_owned(),
        }));
        lines
    }
}

/// The condition of "if p, then q".
fn implied(statement: &Term) -> Option<&Term> {
    let (is_denied, both) = statement.without_denial();
    let (true, Form::And, [condition, exception]) = (is_denied, both.form(), both.parts()) else { return None };
    (*exception.form() == Form::Not).then_some(condition)
}

/// The condition of an `if` that the search had to take both ways.
fn open_condition(premises: &[Premise], valid: &[Premise]) -> Option<Term> {
    let choice = |premise: &Premise| match premise.law()? {
        Law::Then(choice) | Law::Else(choice) => Some(choice.parts()[0].clone()),
        _ => None,
    };
    let decided: Vec<Term> = valid.iter().filter_map(choice).collect();
    premises.iter().filter_map(choice).filter(|own| !decided.contains(own)).min_by_key(Term::size)
}

/// A letter that is not in use.
fn index(goal: &Term, scope: &Scope) -> Symbol {
    let statements = || scope.0.iter().map(Premise::statement).chain([goal]);
    let is_free = |name: &String| statements().flat_map(Term::symbols).all(|symbol| *symbol.name != **name);
    let mut names = ["i", "j", "l"].map(str::to_owned).into_iter().chain((1..).map(|number| format!("i{number}")));
    Symbol::number(&names.find(is_free).expect("the names never run out"))
}
