//! The translation against the plain simulator, at every small size. No proof is looked for: a performance that works must
//! be a model of what the translation knows, and one that fails must have an obligation that is false.

use super::invention::Inventor;
use super::models::{Model, VALUES};
use super::with_trick;
use crate::kernel::Term;
use crate::language::value::Value;
use crate::sizes::discharge::Prover;
use crate::sizes::obligation::{Known, Obligation};
use crate::sizes::translation::list::List;
use crate::sizes::translation::terms::{all, any, equal, int, not};
use crate::sizes::translation::{Translation, translate};
use crate::sweep::{self, Budget, Progress};
use crate::tricks::luck::AtRandom;
use crate::tricks::perform::{Simulator, Stop};
use crate::tricks::prepared::{Prepared, Setting};
use crate::tricks::scene::Card;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

/// A performance with more steps is taken never to end.
const MAX_STEPS: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Compared {
    Worked,
    Failed,
    /// No model was found in time, or a packet grew longer than any value that is tried.
    Undecided,
}

fn terms(known: &[Known]) -> Vec<Term> {
    known.iter().map(|known| known.term.clone()).collect()
}

/// That a list is these cards, and knows where each lies.
fn is(list: &List, cards: &[Card]) -> Vec<Term> {
    let mut facts = vec![equal(&list.length, &cards.len().into())];
    for (place, card) in (1..).map(int).zip(cards) {
        let value = card.value.into();
        facts.extend([equal(&list.at(&place), &value), equal(&list.faces().at(&place), &int(card.is_face_up.into()))]);
        facts.extend(list.places_of(&value).map(|places| any(places.iter().map(|own| equal(own, &place)))));
    }
    for value in 0..=12 {
        let holding = (1..).zip(cards).filter(|(_, card)| card.value == value);
        let possible = Vec::from_iter(holding.map(|(place, _)| int(place)).chain([int(0)]));
        let places = list.places_of(&value.into()).unwrap_or_default();
        facts.extend(places.iter().map(|own| any(possible.iter().map(|place| equal(own, place)))));
    }
    facts
}

/// None if the performance does not count. `is_free` is whether there may be others of its size.
fn compare(prepared: &Prepared, made: &Translation, size: [i64; 2], seed: u64, is_free: bool) -> Option<Compared> {
    let setting = Setting::new(prepared, &size.map(Value::from));
    let mut simulator = Simulator::new(&setting);
    let mut steps = 0..MAX_STEPS;
    let packets = made.script.snapshots.last().unwrap().packets.iter().enumerate();
    let mut is_too_long = false;
    let ending = simulator.perform(&mut AtRandom::new(seed, 0), &mut |_, _, scene| {
        is_too_long |= packets.clone().any(|(packet, _)| !VALUES.contains(&(scene.table.cards(packet).len() as i64)));
        steps.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
    });
    let can_hold = |propositions: &[Term]| Model::at(&made.variables, &size).extend(propositions);
    let place = format!("at {size:?} in\n{}", prepared.source.whole());
    match ending {
        Err(Stop::Excluded) => None,
        _ if is_too_long => Some(Compared::Undecided),
        Ok(()) => {
            let facts =
                Vec::from_iter(packets.flat_map(|(packet, list)| is(list, simulator.scene.table.cards(packet))));
            let is_model = can_hold(&[terms(&made.known), facts.clone()].concat());
            assert_ne!(is_model, Some(false), "the translation leaves out a performance {place}");
            if !is_free {
                let has_other = can_hold(&[terms(&made.known), vec![not(&all(facts))]].concat());
                assert_ne!(has_other, Some(true), "the translation allows another ending {place}");
            }
            Some(is_model.map_or(Compared::Undecided, |_| Compared::Worked))
        }
        Err(stop) => {
            let is_false = |own: &Obligation| {
                can_hold(&[terms(&own.known), own.restated.iter().chain([&own.goal]).map(not).collect()].concat())
            };
            let answers = Vec::from_iter(made.obligations.iter().filter(|own| own.proof.is_none()).map(is_false));
            assert!(answers.iter().any(|is_false| *is_false != Some(false)), "no obligation has {stop:?} {place}");
            Some(if answers.contains(&Some(true)) { Compared::Failed } else { Compared::Undecided })
        }
    }
}

/// How many performances came out each way.
fn compare_scripts(seeds: Range<u64>, is_free: bool) -> BTreeMap<Compared, usize> {
    let of_script = |seed: u64| {
        let mut inventor = Inventor::new(seed, is_free);
        let moves = inventor.script(1 + seed as usize % 3);
        let ending = if seed.is_multiple_of(4) { inventor.effect() } else { "n = n" };
        with_trick(&format!("{moves} show {ending}"), |prepared| {
            let mut prover = Prover::new(Budget::UNLIMITED);
            let Ok(made) = translate(prepared.trick, prepared.definitions, None, &mut prover) else {
                return Vec::new();
            };
            let sizes = (0..=if is_free { 4 } else { 6 }).flat_map(|n| (0..=n).map(move |k| [n, k]));
            sizes.zip(seed..).filter_map(|(size, seed)| compare(prepared, &made, size, seed, is_free)).collect()
        })
    };
    let mut counts = BTreeMap::new();
    for compared in sweep::map(seeds, &Progress::hidden(), of_script).into_iter().flatten() {
        *counts.entry(compared).or_default() += 1;
    }
    counts
}

#[test]
fn fixed_moves_leave_the_cards_where_the_simulator_does() {
    let counts = compare_scripts(0..60, false);
    assert!(counts[&Compared::Worked] > 250 && counts[&Compared::Failed] > 100, "{counts:?}");
}

#[test]
fn no_choice_or_turn_of_a_loop_is_left_out() {
    let counts = compare_scripts(0..60, true);
    assert!(counts[&Compared::Worked] > 120 && counts[&Compared::Failed] > 60, "{counts:?}");
}

#[test]
#[ignore = "takes half a minute"]
fn they_agree_on_many_more_scripts() {
    for is_free in [false, true] {
        let counts = compare_scripts(60..2000, is_free);
        assert!(counts[&Compared::Worked] > 3900, "{counts:?}");
    }
}

/// The invented scripts use few kinds of expression, and seldom at the edge of where they have a value.
#[test]
#[ignore = "is slow unoptimised"]
fn each_kind_of_expression_has_the_simulators_value_just_where_it_has_one() {
    let numbers = "n/k; n % k; n^k; abs(k - n); min(n, k, 2); max(n, k, 2); rank(26*n + k); suit(13*n + k); \
        digit(n + 5, k, 1); digit(n, 2, k); digitsum(min(7*n, 30), 3); digitsum(min(k, 20), 10); length([k..n]); \
        length([n..k step -2]); a[k]; last([k..n]); sum(a); sum([n, k, 5]); sum([2 for i in k..n]); \
        sum(i in k..n, i*i); sum(i in 1..3 where i != k, i*n); count(i in 1..3, i > k); count(c in a, c > k); \
        first(i in 1..3, i > k); first(i in 0..n, i*i > k); position(k, a); position(k, [c + 1 for c in a]); \
        if k > 0 then n/k else 7";
    let conditions = "n < k; n <= k; n > k; n >= k; n = k; n != k; 0 < k <= n; n = 1 (mod k); not n < k; \
        k != 0 and n/k > 0; k = 0 or n/k > 0; n > 1 and k > 1 and n > k; (n > 1) = (k > 1); red(13*n + k); \
        [1..n] = [1..k]; [n, k] != [k, n]; a = reverse(a); k in a; k in 1..n; k in [c + 1 for c in a]; \
        all(i in 1..n, i != k); all(i in 1..3 where i < n, i != k); exists(i in 1..n, i = k); \
        exists(i in 1..3, i + k = n); exists(i in 1..n, j in 1..i, i + j = k)";
    let lists = "a[k..n]; a[2..k]; cut(a, k); reverse([k..n]); [k..2*n step 3]; [i for i in 1..3 where i != k]; \
        [2*i for i in k..n]; if n > k then a else [k]; [4, 5, 9]; outfaro(a); infaro(a); monge(a); milk(a)";
    let numbers = numbers.split("; ").map(|number| format!("packet b = [{number}]"));
    let conditions = conditions.split("; ").map(|condition| format!("packet b = [if {condition} then 1 else 2]"));
    let lists = lists.split("; ").map(|list| format!("packet b = {list}"));
    for statement in numbers.chain(conditions).chain(lists) {
        with_trick(&format!("trick t: for all n, k packet a = [2, 1..n] {statement} show n = n"), |prepared| {
            let made = translate(prepared.trick, prepared.definitions, None, &mut Prover::new(Budget::UNLIMITED));
            let made = made.unwrap_or_else(|error| panic!("{statement}: {}", error.message));
            for size in (0..=4).flat_map(|n| (-2..=4).map(move |k| [n, k])) {
                let compared = compare(prepared, &made, size, 0, false).unwrap();
                let is_false = |own: &Obligation| {
                    let denial = [terms(&own.known), vec![not(&own.goal)]].concat();
                    Model::at(&made.variables, &size).extend(&denial) == Some(true)
                };
                let expected = if made.obligations.iter().any(is_false) { Compared::Failed } else { Compared::Worked };
                assert_eq!(compared, expected, "{statement} at {size:?}");
            }
        });
    }
}
