//! Turns of a `repeat any times` that only move cards. Such a turn does the same to every state of one shape, so it is
//! compiled to a permutation of the key's bytes, by running it on two states with numbered cards.

use super::key::{self, PLAIN_CARDS};
use super::outcome::Stop;
use super::slot::{Identity, Slot};
use super::state::State;
use super::step::Stepper;

/// A byte of a new key: `old[from] & kept ^ flipped`.
#[derive(Clone, Copy)]
struct Source {
    from: u8,
    kept: u8,
    flipped: u8,
}

pub struct Branch {
    pub place: usize,
    sources: Vec<Source>,
}

impl Branch {
    #[inline]
    pub fn write(&self, old: &[u8], bytes: &mut Vec<u8>) {
        bytes.extend(self.sources.iter().map(|source| old[usize::from(source.from)] & source.kept ^ source.flipped));
    }
}

/// The states that have the same variables and the same sizes of packets, and only known cards.
pub struct Shape {
    /// The least and the greatest that each byte of a key can be.
    bounds: Vec<[u8; 2]>,
    /// None if some branch ends a performance, or has no plain key.
    pub branches: Option<Vec<Branch>>,
}

impl Shape {
    #[inline]
    pub fn fits(&self, key: &[u8]) -> bool {
        let is_within =
            |all: bool, (byte, [least, greatest]): (&u8, &[u8; 2])| all & (least <= byte) & (byte <= greatest);
        key.len() == self.bounds.len() && key.iter().zip(&self.bounds).fold(true, is_within)
    }

    /// The shape of a state that rests at a place in such a loop.
    pub fn of(state: &State, place: usize, stepper: &mut Stepper) -> Option<Self> {
        let needs = &stepper.plan.needs;
        let [down, up] = [false, true].map(|is_up| numbered(state, is_up));
        let (down, up) = (down?, up?);
        let [old, other] = [key::plain(&down, &needs[place])?, key::plain(&up, &needs[place])?];
        let byte_of_card = Vec::from_iter(
            (0..=u8::try_from(old.len() - 1).ok()?).filter(|&at| old[usize::from(at)] != other[usize::from(at)]),
        );
        let bounds =
            old.iter().zip(&other).map(|(&own, &other)| if own == other { [own; 2] } else { [0, 2 * PLAIN_CARDS - 1] });
        let source = |(&down, &up): (&u8, &u8)| match down == up {
            true => Source { from: 0, kept: 0, flipped: down },
            // If both faces come out alike, the face is forgotten.
            false => Source { from: byte_of_card[usize::from(down / 2)], kept: !1 | (down ^ up), flipped: down % 2 },
        };
        let branch = |((place, down), (_, up)): ((usize, Vec<u8>), (usize, Vec<u8>))| Branch {
            place,
            sources: down.iter().zip(&up).map(source).collect(),
        };
        let successors = successors(down, place, stepper).zip(successors(up, place, stepper));
        Some(Self {
            bounds: bounds.collect(),
            branches: successors.map(|(down, up)| down.into_iter().zip(up).map(branch).collect()),
        })
    }
}

/// The same state with cards that count up from 0 face down, or from 1 face up.
fn numbered(state: &State, is_up: bool) -> Option<State> {
    let mut copy = State::new(Vec::new(), state.table.named);
    copy.copy(state);
    for (slot, number) in copy.table.packets.iter_mut().flatten().zip(i32::from(is_up)..) {
        slot.known()?;
        *slot = Slot::new(Identity::Known(number)).turned_if(is_up);
    }
    Some(copy)
}

fn successors(mut state: State, place: usize, stepper: &mut Stepper) -> Option<Vec<(usize, Vec<u8>)>> {
    let fork = stepper.open(&mut state, place);
    let mut moving = stepper.opening();
    let successor = |branch: usize| {
        moving.copy(&state);
        let Stop::Rests(next) = stepper.take(&mut moving, &fork, branch) else { return None };
        Some((next, key::plain(&moving, &stepper.plan.needs[next])?))
    };
    (0..fork.branches()).map(successor).collect()
}
