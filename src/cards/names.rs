//! The names of real playing cards.

/// Up to 52 cards from a shuffled deck.
pub fn shuffled(cards: usize, random: &mut fastrand::Rng) -> Vec<String> {
    let ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
    let mut deck: Vec<String> = "♠♥♦♣".chars().flat_map(|suit| ranks.map(|rank| format!("{rank}{suit}"))).collect();
    random.shuffle(&mut deck);
    deck.truncate(cards);
    deck
}
