//! The hands that can be drawn from a pool, when their order is never asked: by how many cards of each kind they hold.

use crate::tricks::natural::Natural;

/// The most ways to draw from one set of interchangeable kinds.
const MOST_DRAWS: usize = 200_000;

/// A draw from some interchangeable kinds. It stands for all that differ only in which of them gave how many.
struct Draw {
    cards: usize,
    /// From the most to the fewest.
    counts: Vec<usize>,
    hands: Natural,
}

/// Hands are numbered, so that none need be kept.
pub struct Hands {
    size: usize,
    /// Each set of interchangeable kinds, by their numbers, and the draws from it.
    sets: Vec<(Vec<usize>, Vec<Draw>)>,
    /// For each set and each number of cards: the ways to draw that many from it and the later sets.
    completions: Vec<Vec<usize>>,
}

impl Hands {
    /// `sizes` has the cards of each kind, and `twins` the first kind that each is interchangeable with. None if there
    /// are too many to number.
    pub fn new(sizes: &[usize], twins: &[usize], size: usize) -> Option<Self> {
        let mut sets = Vec::new();
        for first in (0..sizes.len()).filter(|&kind| twins[kind] == kind) {
            let kinds = Vec::from_iter((first..sizes.len()).filter(|&kind| twins[kind] == first));
            let mut draws = Vec::new();
            list_draws(&mut Vec::new(), kinds.len(), sizes[first], size, &mut draws)?;
            sets.push((kinds, draws));
        }
        let mut completions = vec![Vec::from_iter((0..=size).map(|cards| usize::from(cards == 0)))];
        for (_, draws) in sets.iter().rev() {
            let later = &completions[completions.len() - 1];
            let ways = |cards: usize| {
                let each = draws.iter().filter_map(|draw| Some(later[cards.checked_sub(draw.cards)?]));
                each.fold(0, usize::saturating_add)
            };
            completions.push((0..=size).map(ways).collect());
        }
        completions.reverse();
        Some(Self { size, sets, completions })
    }

    pub fn count(&self) -> usize {
        self.completions[0][self.size]
    }

    /// How many cards of each kind a hand has, and how many sets of real cards it stands for.
    pub fn nth(&self, mut number: usize) -> (Vec<usize>, Natural) {
        let mut taken = vec![0; self.sets.iter().map(|(kinds, _)| kinds.len()).sum()];
        let (mut wanted, mut hands) = (self.size, Natural::ONE);
        for ((kinds, draws), later) in self.sets.iter().zip(&self.completions[1..]) {
            for draw in draws {
                let completions = wanted.checked_sub(draw.cards).map_or(0, |left| later[left]);
                if number < completions {
                    kinds.iter().zip(&draw.counts).for_each(|(&kind, &count)| taken[kind] = count);
                    wanted -= draw.cards;
                    hands = &hands * &draw.hands;
                    break;
                }
                number -= completions;
            }
        }
        (taken, hands)
    }
}

/// Adds the draws that start with these counts, and take at most `room` more cards. Kinds that give none are left out.
fn list_draws(counts: &mut Vec<usize>, kinds: usize, size: usize, room: usize, draws: &mut Vec<Draw>) -> Option<()> {
    let mut hands = Natural::ONE;
    let mut unused = kinds;
    for equal in counts.chunk_by(usize::eq) {
        let each = Natural::binomial(size, equal[0]);
        hands = equal.iter().fold(&hands * &Natural::binomial(unused, equal.len()), |hands, _| &hands * &each);
        unused -= equal.len();
    }
    draws.push(Draw { cards: counts.iter().sum(), counts: counts.clone(), hands });
    let most = if counts.len() < kinds { room.min(counts.last().copied().unwrap_or(size)) } else { 0 };
    for count in 1..=most {
        counts.push(count);
        list_draws(counts, kinds, size, room - count, draws)?;
        counts.pop();
    }
    (draws.len() <= MOST_DRAWS).then_some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hands_add_up_to_all_that_can_be_drawn() {
        for (twins, count) in [([0, 1, 2, 3], 560), ([0, 0, 0, 0], 39), ([0, 1, 0, 1], 168)] {
            let hands = Hands::new(&[13; 4], &twins, 13).unwrap();
            let mut total = Natural::ZERO;
            (0..hands.count()).for_each(|number| total += &hands.nth(number).1);
            assert_eq!((hands.count(), total), (count, Natural::binomial(52, 13)));
        }
    }
}
