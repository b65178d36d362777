//! The sweep of `piles.mixed-radix`: the pile trick with a different number of piles in each round.

use super::domains::{Audit, Ranges};
use super::piles::above;
use super::{Model, demand};
use crate::cards::packet::{Handling, Packet, stacking};
use crate::words::join;

fn ordered_factorisations(n: usize) -> Vec<Vec<usize>> {
    let starting_with =
        |first: usize| ordered_factorisations(n / first).into_iter().map(move |rest| [vec![first], rest].concat());
    if n == 1 {
        vec![vec![]]
    } else {
        (2..=n).filter(|&first| n.is_multiple_of(first)).flat_map(starting_with).collect()
    }
}

pub fn plan(ranges: &Ranges, model: Model) -> Audit {
    let packets: Vec<usize> = (2..=64)
        .chain(ranges.decks.up_to(128).small().filter(|&cards| cards > 64))
        .map(|cards| cards as usize)
        .collect();
    let more = if packets.len() > 63 { ", and of the decks asked for up to 128" } else { "" };
    let scope = format!("placements × starts for each ordered factorisation of each packet up to 64 cards{more}");
    Audit::items(&scope, packets.len() as u64, 1 << 18, move |item, scan| {
        let cards = packets[item as usize];
        // For each number of piles and each slot, where a real deal and pickup send each card.
        let moves_for = |piles: usize| -> Vec<Vec<usize>> {
            let (dealt, mut moves) = ((model.deal)(&Packet::new(cards as u32), piles), vec![vec![0; cards]; piles]);
            for (named, slot) in (0..piles).flat_map(|named| (0..piles).map(move |slot| (named, slot))) {
                let packet = (model.pick_up)(&dealt, &stacking(piles, named, slot + 1), Handling::TurnPiles);
                dealt.0[named]
                    .iter()
                    .map(|&card| card as usize - 1)
                    .for_each(|start| moves[slot][start] = above(&packet, start));
            }
            moves
        };
        let moves: Vec<_> = (0..=cards)
            .map(|piles| if piles > 1 && cards.is_multiple_of(piles) { moves_for(piles) } else { vec![] })
            .collect();
        ordered_factorisations(cards).iter().try_for_each(|radices| {
            (0..cards * cards).try_for_each(|case| {
                let (target, start) = (case / cards, case % cards);
                let (end, _) = radices
                    .iter()
                    .fold((start, target), |(at, rest), &piles| (moves[piles][rest % piles][at], rest / piles));
                scan.case(
                    demand!(end == target, cards, piles = join(radices, ","), target = target + 1, start = start + 1;
                        "With {cards} cards in {piles} piles, the slots for {target} send {start} to {}.", end + 1),
                )
            })
        })
    })
}
