//! The pile trick. The performer learns only which piles were named.

use super::stage::Stage;
use crate::cards::names;
use crate::cards::packet::{Packet, stacking};
use crate::cards::piles::Trick;
use crate::cli::piles::{no_plan, read_target, slot_names};
use crate::error::{Result, refuse};
use crate::render::text::{BAD, BOLD, paint};
use crate::words::{join, list, ordinal};

pub fn play(stage: &mut Stage, trick: &Trick, random: &mut fastrand::Rng) -> Result<()> {
    if trick.cards > 52 {
        refuse!("the game deals from one real deck, so it takes at most 52 cards, not {}", trick.cards);
    }
    let names = names::shuffled(trick.cards, random);
    let plans = trick.plans();
    if plans.is_empty() {
        refuse!(
            "no position of {} cards can be forced with --piles {}; try more rounds",
            trick.cards,
            join(&trick.piles, ",")
        );
    }
    let face = |card: u32| {
        let name = &names[card as usize - 1];
        paint(if name.ends_with(['♥', '♦']) { BAD } else { BOLD }, format!("{name:>3}"))
    };
    stage.say(&format!("I have {} cards, and I will find the one that you only think of.", trick.cards))?;
    let target =
        stage.ask(&format!("What is your favourite number from 1 to {}?", trick.cards), |answer| match read_target(
            answer, trick,
        )? {
            target if plans.contains_key(&target) => Ok(target),
            target => refuse!("{}", no_plan(trick, &plans, target).0),
        })?;
    let mut packet = Packet::new(trick.cards as u32);
    let mut possible = packet.cards().to_vec();
    for (round, &slot) in plans[&target].iter().enumerate() {
        let piles = trick.piles_in(round);
        let dealt = packet.deal(piles);
        stage.say(if round == 0 {
            "\nThink of any one of these cards."
        } else {
            "\nI pick up the piles and deal again."
        })?;
        for (number, pile) in (1..).zip(&dealt.0) {
            let rows = pile.chunks(17).map(|row| join(row.iter().map(|&card| face(card)), " "));
            writeln!(stage.output, "  Pile {number:<2} {}", join(rows, "\n          "))?;
        }
        let named = stage.ask(&format!("Which pile holds your card (1 to {piles})?"), |answer| {
            match answer.trim_start_matches("pile").trim().parse::<usize>() {
                Ok(number @ 1..)
                    if number <= piles && dealt.0[number - 1].iter().any(|card| possible.contains(card)) =>
                {
                    Ok(number - 1)
                }
                Ok(number @ 1..) if number <= piles => {
                    refuse!("no card in pile {number} fits your earlier answers; look again")
                }
                _ => refuse!("answer with a number from 1 to {piles}"),
            }
        })?;
        possible.retain(|card| dealt.0[named].contains(card));
        packet = dealt.pick_up(&stacking(piles, named, slot), trick.handling);
    }
    let found = face(packet.cards()[target - 1]);
    writeln!(stage.output, "\nI count down to the {} card. Your card is {found}", ordinal(target))?;
    let rule = if trick == &Trick::classic() {
        "The slots are the digits of your number less one in base 3, units first: top is 0, middle 1 and bottom 2."
    } else {
        "A search finds the slots for each number."
    };
    stage.offer(&format!(
        "I put your pile {}. Each deal spreads that pile's cards across the next piles, so each pickup narrows down \
         where your card can be, until position {target} is all that is left. {rule} `sleightless piles table`, with \
         the same flags as this game, lists them all.",
        list(slot_names(trick, &plans[&target]), "and then")
    ))
}

#[cfg(test)]
mod tests {
    use super::super::stage::transcript;
    use super::*;
    use crate::cards::packet::Handling;

    fn game(trick: &Trick, answers: &str) -> String {
        transcript(answers, |stage| play(stage, trick, &mut fastrand::Rng::with_seed(1)))
    }

    #[test]
    #[ignore = "is slow unoptimised"]
    fn every_card_is_found_at_every_number() {
        for trick in [Trick::classic(), Trick { cards: 10, piles: vec![3], handling: Handling::NoTurn }] {
            for (&target, slots) in &trick.plans() {
                for secret in names::shuffled(trick.cards, &mut fastrand::Rng::with_seed(1)) {
                    let mut answers = format!("{target}\n");
                    for _ in slots {
                        let shown = game(&trick, &answers);
                        let pile = shown.lines().rfind(|line| line.split_whitespace().any(|word| word == secret));
                        answers += &format!("{}\n", pile.unwrap().split_whitespace().nth(1).unwrap());
                    }
                    assert!(
                        game(&trick, &answers).contains(&format!("Your card is {secret:>3}\n")),
                        "{secret} at {target}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_typo_is_asked_again_and_changes_nothing() {
        let reveal = |answers| game(&Trick::classic(), answers).split("I count").nth(1).unwrap().to_owned();
        assert_eq!(
            reveal("28\nsix\n6\r\n4\n\nPile 2\n1\n3\nmaybe\n").lines().next(),
            reveal("6\n2\n1\n3\n").lines().next()
        );
        assert!(reveal("6\n2\n1\n3\nY\n").contains("bottom, middle and then top"));
        let explains_base_three = |trick: Trick| game(&trick, "6\n2\n1\n3\ny\n").contains("units");
        assert!(explains_base_three(Trick::classic()));
        assert!(!explains_base_three(Trick { handling: Handling::NoTurn, ..Trick::classic() }));
    }
}
