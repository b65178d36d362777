//! Where one Gilbert–Shannon–Reeds riffle leaves one or two cards, among others that all look alike.
//!
//! A riffle of n cards is n tosses of a coin. The places that get heads take the upper part's cards in order, and the rest
//! take the lower part's. So the card with i above it falls at the head that has i heads above it, or else at the tail
//! that has n − 1 − i tails below it. The tosses that do so are counted by binomials, with no need to choose the cut.

use crate::tricks::spectator::unmixed;
use std::sync::LazyLock;

/// The counts of a riffle of this many cards fit in 128 bits.
pub const MOST_CARDS: usize = 127;
pub const MOST_FOLLOWED: usize = 2;

/// The places that the followed cards come to, in their old order, and the number of riffles that do that.
pub type Placing = ([usize; MOST_FOLLOWED], u128);

static PASCAL: LazyLock<Vec<Vec<u128>>> = LazyLock::new(|| {
    let next = |row: &Vec<u128>| [vec![1], row.windows(2).map(|pair| pair[0] + pair[1]).collect(), vec![1]].concat();
    std::iter::successors(Some(vec![1]), |row| (row.len() <= MOST_CARDS).then(|| next(row))).collect()
});

fn binomial(n: usize, chosen: usize) -> u128 {
    PASCAL[n].get(chosen).copied().unwrap_or(0)
}

/// `followed` is ascending, and counts the cards above each.
pub fn placings(cards: usize, followed: &[usize]) -> Vec<Placing> {
    let below = |above: usize| cards - 1 - above;
    let mut all = Vec::new();
    for to in 0..cards {
        match *followed {
            [from] => {
                all.push(([to, to], (binomial(to, from) << below(to)) + (binomial(below(to), below(from)) << to)))
            }
            [upper, lower] => {
                let others = (0..cards).filter(|&other| other != to);
                all.extend(others.map(|other| ([to, other], riffles_of_two(cards, [upper, lower], [to, other]))));
            }
            _ => unreachable!("one or two cards are followed"),
        }
    }
    all.retain(|&(_, riffles)| riffles > 0);
    all
}

fn riffles_of_two(cards: usize, from: [usize; 2], to: [usize; 2]) -> u128 {
    let below = |above: usize| cards - 1 - above;
    let between = to[0].abs_diff(to[1]) - 1;
    if to[0] < to[1] {
        let in_step = binomial(between, from[1] - from[0] - 1);
        let [above, beneath] = [binomial(to[0], from[0]), binomial(below(to[1]), below(from[1]))];
        // Both are in the upper part, both in the lower, or one in each.
        return ((above * in_step) << below(to[1])) + ((in_step * beneath) << to[0]) + ((above * beneath) << between);
    }
    // They have crossed, so the cut was between them.
    let with_heads_between = |heads: usize| {
        let tails_beneath = below(from[1]).checked_sub(between - heads)?;
        Some(
            binomial(to[1], from[0].checked_sub(heads)?)
                * binomial(between, heads)
                * binomial(below(to[0]), tails_beneath),
        )
    };
    (0..=between).filter_map(with_heads_between).sum()
}

/// One riffle that has this placing: for each place, whether its card comes from the upper part.
pub fn pattern(cards: usize, followed: &[usize], to: &[usize]) -> Vec<bool> {
    let mut falls = Vec::from_iter(to.iter().copied().zip(followed.iter().copied()));
    falls.sort_unstable();
    let with_cut = |cut: usize| {
        let mut pattern: Vec<bool> = Vec::new();
        let fill = |pattern: &mut Vec<bool>, length: usize, heads: usize| {
            let more = heads.checked_sub(pattern.iter().filter(|&&is_head| is_head).count())?;
            pattern.extend(unmixed([more, length.checked_sub(pattern.len() + more)?]));
            Some(())
        };
        for &(to, from) in &falls {
            fill(&mut pattern, to, if from < cut { from } else { to.checked_sub(from - cut)? })?;
            pattern.push(from < cut);
        }
        fill(&mut pattern, cards, cut).map(|()| pattern)
    };
    (0..=cards).find_map(with_cut).expect("some riffle has each placing")
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    fn fallen(pattern: &[bool], followed: &[usize]) -> [usize; 2] {
        let places = |is_head: bool| (0..pattern.len()).filter(move |&place| pattern[place] == is_head);
        let order = Vec::from_iter(places(true).chain(places(false)));
        [order[followed[0]], order[followed[followed.len() - 1]]]
    }

    #[test]
    fn the_counts_are_those_of_tossing_every_coin() {
        for cards in 1..=7 {
            let pairs = (0..cards).flat_map(|lower| (0..lower).map(move |upper| vec![upper, lower]));
            for followed in pairs.chain((0..cards).map(|one| vec![one])) {
                let mut counted: BTreeMap<[usize; 2], u128> = BTreeMap::new();
                for tosses in 0..1 << cards {
                    let tossed = Vec::from_iter((0..cards).map(|place| tosses >> place & 1 == 1));
                    *counted.entry(fallen(&tossed, &followed)).or_default() += 1;
                }
                assert_eq!(placings(cards, &followed), Vec::from_iter(counted.clone()));
                assert!(counted.keys().all(|to| fallen(&pattern(cards, &followed, to), &followed) == *to));
            }
        }
        assert_eq!(placings(MOST_CARDS, &[40, 70]).iter().map(|placing| placing.1).sum::<u128>(), 1 << MOST_CARDS);
    }
}
