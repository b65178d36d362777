//! Follows one card through the moves, case by case.

use super::cases::{Case, MAX_CASES, Reduced, Splitter, has_call};
use super::formula::{balanced, common_place, flattened};
use crate::kernel::{Form, Symbol, Term};
use crate::language::source::Span;
use crate::sizes::translation::list::{CARD, List};
use crate::sizes::translation::terms::{add, between, equal, holds_any, int, less, with};
use crate::sizes::translation::{Passage, Snapshot};
use crate::sweep::Budget;

const MAX_JOURNEYS: usize = 2;
/// A journey with more cases is told a round at a time, if it can be.
const FEW_CASES: usize = 4;

pub struct Journey {
    /// The script's words for the card. None if it is any card.
    pub card: Option<Span>,
    pub stages: Vec<Stage>,
}

/// Some moves, and where they take the card from where it lay before them.
pub struct Stage {
    /// None if the card's first place is among its steps.
    pub start: Option<Start>,
    pub routes: Vec<Route>,
    /// Its packet and place at the end, if one formula gives them in every case.
    pub end: Option<(usize, Term)>,
    /// That place, with no letter for the place after an earlier round.
    pub end_in_all: Option<Term>,
    /// The translation's own term for that place, and for the length of that packet.
    pub end_as_translated: Option<[Term; 2]>,
}

#[derive(Clone)]
pub struct Start {
    pub packet: usize,
    pub letter: Symbol,
    /// The translation's own terms for that place, and for the length of the packet.
    pub as_translated: Term,
    pub length: Term,
    /// The shuffle or loop that has left the card at a place that is not known.
    pub lost_at: Option<Span>,
    /// Whether this is where the stage before has left the card.
    pub follows: bool,
}

pub struct Route {
    pub conditions: Vec<Term>,
    pub steps: Vec<Step>,
}

/// Where a move leaves the card, if it does anything to it.
#[derive(Clone)]
pub struct Step {
    pub span: Span,
    pub round: Option<i64>,
    pub packet: usize,
    /// From 1 at the top.
    pub place: Term,
    pub is_turned: bool,
}

#[derive(Clone, PartialEq)]
struct Spot {
    run: usize,
    packet: usize,
    place: Term,
    /// 0, unless faces matter.
    face: Term,
}

/// A route under way.
#[derive(Clone, Default)]
struct Path {
    case: Case,
    steps: Vec<Step>,
    spot: Option<Spot>,
}

struct Follower<'p> {
    passage: &'p Passage,
    card: Term,
    minds_faces: bool,
    splitter: Splitter,
}

pub fn of_sought_cards(passage: &Passage, minds_faces: bool, budget: Budget) -> Vec<Journey> {
    let told = |(card, span): &(Term, Span)| {
        Some(Journey { card: Some(*span), stages: stages(passage, Some(card), minds_faces, budget)? })
    };
    let most = if passage.turn_of.is_some() { 1 } else { MAX_JOURNEYS };
    passage.sought.iter().take(2 * most).filter_map(told).take(most).collect()
}

pub fn of_any_card(passage: &Passage, minds_faces: bool, budget: Budget) -> Option<Journey> {
    Some(Journey { card: None, stages: stages(passage, None, minds_faces, budget)? })
}

fn stages(passage: &Passage, card: Option<&Term>, minds_faces: bool, budget: Budget) -> Option<Vec<Stage>> {
    let follow = |is_by_rounds: bool, most_cases: usize| {
        let splitter = Splitter::new(&passage.known, budget);
        let own = card.cloned().unwrap_or_else(|| Symbol::number("#followed").term());
        let mut follower = Follower { passage, card: own, minds_faces, splitter };
        follower.stages(card.is_none() || passage.turn_of.is_some(), is_by_rounds, most_cases)
    };
    let is_readable = |route: &Route| {
        let mut terms = route.conditions.iter().chain(route.steps.iter().map(|step| &step.place));
        terms.all(|term| !has_call(term))
    };
    let stages = follow(false, FEW_CASES).or_else(|| follow(true, MAX_CASES))?;
    (!stages.is_empty() && stages.iter().flat_map(|stage| &stage.routes).all(is_readable)).then_some(stages)
}

fn is_unknown(place: &Term) -> bool {
    holds_any(place, |form| *form == Form::Entry)
}

impl Follower<'_> {
    /// `starts_anywhere` is whether the card may lie at any place of the first packet that moves.
    fn stages(&mut self, starts_anywhere: bool, is_by_rounds: bool, most_cases: usize) -> Option<Vec<Stage>> {
        let (mut stages, mut start, mut paths) = (Vec::new(), None, vec![Path::default()]);
        let mut snapshots = &self.passage.snapshots[..];
        if starts_anywhere {
            let first = snapshots.iter().position(|own| own.packets.iter().any(|cards| !cards.is_empty()))?;
            let is_moved = |packet: &usize| {
                let cards = &snapshots[first].packets[*packet];
                !cards.is_empty() && snapshots[first..].iter().any(|later| later.packets[*packet] != *cards)
            };
            let packet = (0..snapshots[first].packets.len()).find(is_moved)?;
            let run = *snapshots[first].packets[packet].places.as_ref()?.keys().next()?;
            let (path, anywhere) = self.afresh(&snapshots[first], run, packet)?;
            (paths, start) = (vec![path], Some(anywhere));
            snapshots = &snapshots[first + 1..];
        }
        let mut latest = None;
        for (number, snapshot) in snapshots.iter().enumerate() {
            let before = paths.clone();
            let news =
                self.passage.known.iter().take(snapshot.known).skip(latest.map_or(0, |own: &Snapshot| own.known));
            let news = Vec::from_iter(news.cloned());
            paths.iter_mut().for_each(|path| self.splitter.learn(&mut path.case, &news));
            paths = self.after(paths, snapshot).filter(|paths| paths.len() <= most_cases)?;
            let is_lost = paths.iter().flat_map(|path| &path.spot).any(|spot| is_unknown(&spot.place));
            let ends_round = snapshots.get(number + 1).is_some_and(|next| next.round != snapshot.round);
            let together = together(&paths).filter(|_| snapshot.guards.is_empty());
            if is_lost && is_unknown(&self.card) && stages.is_empty() && before.iter().all(|path| path.steps.is_empty())
            {
                // A shuffle that is still to come will single the card out.
                paths = vec![Path::default()];
            } else if is_lost || (is_by_rounds && ends_round && paths.len() > 1 && together.is_some()) {
                let (run, packet) = together?;
                let stage = match is_lost {
                    true => self.stage(start.clone(), &before, latest, stages.last()),
                    false => self.stage(start.clone(), &paths, Some(snapshot), stages.last()),
                };
                if is_lost || stage.end.is_some() {
                    stages.push(stage);
                    let (path, anywhere) = self.afresh(snapshot, run, packet)?;
                    let lost_at = is_lost.then_some(snapshot.span);
                    (paths, start) = (vec![path], Some(Start { lost_at, follows: !is_lost, ..anywhere }));
                }
            }
            latest = Some(snapshot);
        }
        stages.push(self.stage(start, &paths, latest, stages.last()));
        let moves = |stage: &Stage| stage.routes.iter().any(|own| own.steps.len() > usize::from(stage.start.is_none()));
        stages.retain(moves);
        Some(stages)
    }

    /// A path on which all that is known of the past is where the card lies now.
    fn afresh(&mut self, snapshot: &Snapshot, run: usize, packet: usize) -> Option<(Path, Start)> {
        let letter = self.splitter.letter(["x", "y", "z"]);
        let mut case = Case::default();
        for (other, cards) in snapshot.packets.iter().enumerate() {
            for (own, place) in cards.places.iter().flatten() {
                let value = if (*own, other) == (run, packet) { letter.term() } else { int(0) };
                case.values.insert(with(place, &CARD, &self.card), value);
            }
        }
        let cards = &snapshot.packets[packet];
        self.splitter.suppose(between(&int(1), &letter.term(), &cards.length));
        let face = if self.minds_faces { cards.faces().at(&letter.term()) } else { int(0) };
        let face = self.splitter.reduce(&mut case, &face).ok()?;
        let path = Path { case, steps: Vec::new(), spot: Some(Spot { run, packet, place: letter.term(), face }) };
        let (as_translated, length) = (self.place_in(cards, run)?, cards.length.clone());
        Some((path, Start { packet, letter, as_translated, length, lost_at: None, follows: false }))
    }

    fn place_in(&self, cards: &List, run: usize) -> Option<Term> {
        Some(with(cards.places.as_ref()?.get(&run)?, &CARD, &self.card))
    }

    fn after(&mut self, paths: Vec<Path>, snapshot: &Snapshot) -> Option<Vec<Path>> {
        let mut later = Vec::new();
        for path in paths {
            let (card, minds_faces) = (&self.card, self.minds_faces);
            let locate = |splitter: &mut Splitter, case: &mut Case| locate(splitter, case, snapshot, card, minds_faces);
            for (case, spot) in self.splitter.split(&path.case, &locate)? {
                let mut path = Path { case, ..path.clone() };
                let Some(spot) = spot else {
                    // It may have gone to a packet whose places are not known.
                    snapshot.packets.iter().try_for_each(|cards| cards.places.as_ref().map(drop))?;
                    later.push(path);
                    continue;
                };
                let mut proves = |goal: Term| self.splitter.proves(&path.case, &goal);
                let old = path.spot.as_ref();
                let is_turned = old.is_some_and(|old| proves(equal(&add(&old.face, &spot.face), &int(1))));
                if is_turned
                    || old.is_none_or(|old| old.packet != spot.packet || !proves(equal(&old.place, &spot.place)))
                {
                    path.steps.push(Step {
                        span: snapshot.span,
                        round: snapshot.round,
                        packet: spot.packet,
                        place: spot.place.clone(),
                        is_turned,
                    });
                    path.spot = Some(spot);
                }
                later.push(path);
            }
        }
        Some(later)
    }

    fn stage(
        &mut self,
        start: Option<Start>,
        paths: &[Path],
        last: Option<&Snapshot>,
        earlier: Option<&Stage>,
    ) -> Stage {
        let conditions = Vec::from_iter(paths.iter().map(|path| self.splitter.fewest(&path.case)));
        let ends = paths.iter().filter_map(|path| Some((&path.case, &path.spot.as_ref()?.place)));
        let together = together(paths);
        let end =
            together.and_then(|(_, packet)| Some((packet, common_place(&mut self.splitter, &Vec::from_iter(ends))?)));
        let end_in_all = end.as_ref().and_then(|(_, place)| match &start {
            Some(start) if start.follows => {
                Some(flattened(&mut self.splitter, &with(place, &start.letter, earlier?.end_in_all.as_ref()?)))
            }
            _ => Some(place.clone()),
        });
        let end_as_translated = together.zip(last).and_then(|((run, packet), last)| {
            let cards = &last.packets[packet];
            Some([self.place_in(cards, run)?, cards.length.clone()])
        });
        let route = |(path, conditions): (&Path, &Vec<Term>)| Route {
            conditions: conditions.iter().map(balanced).collect(),
            steps: path.steps.clone(),
        };
        Stage { start, routes: paths.iter().zip(&conditions).map(route).collect(), end, end_in_all, end_as_translated }
    }
}

/// The card's run and packet, if they are the same on every path.
fn together(paths: &[Path]) -> Option<(usize, usize)> {
    let own = |path: &Path| path.spot.as_ref().map(|spot| (spot.run, spot.packet));
    own(&paths[0]).filter(|first| paths.iter().all(|path| own(path) == Some(*first)))
}

/// None if the move is not made in this case, or the card is not in play.
fn locate(
    splitter: &mut Splitter,
    case: &mut Case,
    snapshot: &Snapshot,
    card: &Term,
    minds_faces: bool,
) -> Reduced<Option<Spot>> {
    for guard in &snapshot.guards {
        if !splitter.holds(case, guard)? {
            return Ok(None);
        }
    }
    for (packet, cards) in snapshot.packets.iter().enumerate() {
        for (&run, place) in cards.places.iter().flatten() {
            let place = splitter.reduce(case, &with(place, &CARD, card))?;
            if is_unknown(&place) || splitter.holds(case, &less(&int(0), &place))? {
                let is_seen = minds_faces && !is_unknown(&place);
                let face = if is_seen { splitter.reduce(case, &cards.faces().at(&place))? } else { int(0) };
                return Ok(Some(Spot { run, packet, place, face }));
            }
        }
    }
    Ok(None)
}
