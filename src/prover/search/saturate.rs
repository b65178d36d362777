//! Draws every conclusion that needs only linear arithmetic and no cases.

use super::algebra::Algebra;
use super::branch::Branch;
use super::linear::{FEW_SPLITS, MANY_SPLITS};
use super::matching;
use super::unfold::Prospect;
use crate::kernel::{Fact, Law, Ruled, Term};
use crate::prover::logic::{assume, deny, deny_other, law};

/// The most sums and recursions that one branch unfolds, at each depth.
const MAX_UNFOLDINGS: usize = 250;

/// Gives the absurdity of the branch, if that is among the conclusions.
pub fn saturate(algebra: &mut Algebra, branch: &mut Branch) -> Ruled<Option<Fact>> {
    let mut matched = None;
    loop {
        let version = branch.version();
        apply_laws(algebra, branch)?;
        branch.numbers.check(algebra, FEW_SPLITS)?;
        narrow_choices(algebra, branch)?;
        let state = Some([branch.atoms.len(), branch.numbers.solved_count(), branch.universals.len()]);
        let can_wait = !branch.deferred.is_empty() && branch.universals.is_empty();
        if branch.version() == version && matched != state && !branch.is_closed() && !can_wait {
            matched = state;
            let applications = matching::applications(algebra, branch)?;
            matching::equate(algebra, branch, &applications)?;
            matching::specialise(algebra, branch, &applications)?;
            if branch.depth > 0 {
                matching::compare(branch, &applications)?;
            }
        }
        if branch.is_closed() || branch.version() == version {
            branch.numbers.check(algebra, MANY_SPLITS)?;
            return Ok(branch.numbers.absurd.clone());
        }
    }
}

/// The denial of a proposition, if it leads to absurdity without more ado.
pub fn rule_out(algebra: &mut Algebra, branch: &Branch, proposition: &Term) -> Ruled<Option<Fact>> {
    let mut case = branch.clone();
    case.add(algebra, &assume(proposition)?, 0)?;
    saturate(algebra, &mut case)?.map(|absurd| deny(proposition, &absurd)).transpose()
}

pub fn apply_laws(algebra: &mut Algebra, branch: &mut Branch) -> Ruled<()> {
    let mut waiting = Vec::new();
    for prospect in std::mem::take(&mut branch.prospects) {
        if branch.is_closed() || prospect.needs.iter().any(|need| branch.denies(need)) {
            continue;
        }
        if !is_due(branch, &prospect) || !apply(algebra, branch, &prospect)? {
            waiting.push(prospect);
        }
    }
    branch.prospects.splice(..0, waiting);
    Ok(())
}

pub fn is_due(branch: &Branch, prospect: &Prospect) -> bool {
    let is_spent = branch.unfolded >= MAX_UNFOLDINGS * usize::from(branch.depth + 1);
    prospect.depth <= branch.depth && !(is_spent && matches!(prospect.law, Law::Last(_) | Law::Recur(_)))
}

/// Whether what the law needs could be shown.
fn apply(algebra: &mut Algebra, branch: &mut Branch, prospect: &Prospect) -> Ruled<bool> {
    let mut premises = Vec::new();
    for need in &prospect.needs {
        let Some(premise) = branch.show(algebra, need)? else { return Ok(false) };
        premises.push(premise);
    }
    match &prospect.law {
        // The sign of a divisor is a factor in many products.
        Law::PositiveDivisor(..) | Law::NegativeDivisor(..) => {
            branch.add(algebra, &premises[0], prospect.generation)?
        }
        Law::Last(_) | Law::Recur(_) => branch.unfolded += 1,
        _ => {}
    }
    let fact = law(prospect.law.clone(), &premises.iter().collect::<Vec<_>>())?;
    branch.add(algebra, &fact, prospect.generation).map(|()| true)
}

/// Of each `not (p and q)` with one side that can be shown, denies the other.
fn narrow_choices(algebra: &mut Algebra, branch: &mut Branch) -> Ruled<()> {
    let mut waiting = Vec::new();
    'choices: for (choice, generation) in std::mem::take(&mut branch.choices) {
        let sides = choice.conclusion().parts()[0].parts();
        if branch.is_closed() || sides.iter().any(|side| branch.denies(side)) {
            continue;
        }
        for (place, side) in sides.iter().enumerate() {
            if let Some(side) = branch.show(algebra, side)? {
                branch.add(algebra, &deny_other(&choice, place, &side)?, generation)?;
                continue 'choices;
            }
        }
        waiting.push((choice, generation));
    }
    branch.choices.splice(..0, waiting);
    Ok(())
}
