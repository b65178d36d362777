//! Reads cards as people type and paste them: `AS 10h`, `Ace of Spades`, `SA`, `AsKh`, `A-KH`, 🂡 and `Joker`, on any
//! number of lines, numbered or in quotation marks. It splits the text into tokens, pairs ranks with suits, and then
//! settles what the dashes and the numbers left over mean.

use super::names::{self, JOKERS, RANK_WORDS, RANKS, SUIT_WORDS, SUITS, card, name};
use crate::words::{commas, count, excerpt, list};

/// The most cards in one text.
const MAX_CARDS: usize = 1_000_000;
/// Marks that only stand between cards.
const SEPARATORS: &str = ",;:.()[]{}|/\\=#*•·>→_\"'`“”„‘’«»，、";
const DASHES: &str = "-−–—‐‑";
/// Phones follow a suit sign with a character that says whether to draw it in colour, and pages hide others in text.
const INVISIBLE: [char; 7] = ['\u{fe0e}', '\u{fe0f}', '\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    Card(u8),
    /// One that does not say which of the two it is.
    Joker,
    /// A rank, or a place in a numbered list.
    Number(usize),
    Rank(u8),
    Suit(u8),
    Dash,
    /// `..`, `…` or `to`.
    Through,
}

/// A token and the word that it came from.
type Word<'a> = (Token, &'a str);
type Read<T> = Result<T, String>;

/// The cards that a text names, from the top.
pub fn read(text: &str) -> Read<Vec<u8>> {
    let text = text.replace(INVISIBLE, "");
    let words = with_suits(&tokens(&text)?);
    let mut cards = grouped(&without_separating_dashes(words))?;
    let mut jokers = Vec::from_iter(JOKERS.into_iter().rev().filter(|joker| !cards.contains(&Some(*joker))));
    for unnamed in cards.iter_mut().filter(|card| card.is_none()) {
        *unnamed = jokers.pop();
    }
    let too_many = "there are more than two jokers here; write `Joker1` for each that is like the first";
    cards.into_iter().collect::<Option<_>>().ok_or_else(|| too_many.to_owned())
}

/// A warning, if these cards look like a full deck with a slip in it. One with many cards twice is surely meant so.
pub fn repeats(cards: &[u8]) -> Option<String> {
    const MOST_SLIPS: usize = 6;
    let places = |card: u8| Vec::from_iter((1..).zip(cards).filter(|(_, found)| **found == card).map(|(at, _)| at));
    if !(52..=54).contains(&cards.len()) {
        return None;
    }
    let missing = Vec::from_iter((1..=52).filter(|card| !cards.contains(card)).map(name));
    let repeated = (1..=52).map(|card| (card, places(card))).filter(|(_, places): &(u8, Vec<u8>)| places.len() > 1);
    let repeated = Vec::from_iter(repeated.map(|(card, at)| format!("{} at places {}", name(card), list(at, "and"))));
    (!repeated.is_empty() && (1..=MOST_SLIPS).contains(&missing.len())).then(|| {
        format!("this stack repeats a card: it has {}, and no {}", repeated.join(", and "), list(missing, "or"))
    })
}

fn not_a_card(word: &str) -> String {
    format!(
        "`{}` is not a card; write a rank (A, 2 to 10, J, Q, K) and a suit (C, H, S, D), such as AS, 10H or Ace of \
         Spades, or a run of one suit, such as AS..KS",
        excerpt(word)
    )
}

fn tokens(text: &str) -> Read<Vec<Word<'_>>> {
    let is_separator = |sign: char| sign.is_whitespace() || SEPARATORS.contains(sign);
    let mut words = Vec::new();
    let mut rest = text;
    let mut starts_line = true;
    while let Some(first) = rest.chars().next() {
        let run = |is_inside: &dyn Fn(char) -> bool| rest.find(|next| !is_inside(next)).unwrap_or(rest.len());
        let mut length = first.len_utf8();
        if rest.starts_with("..") || first == '…' {
            length = run(&|next| ".…".contains(next));
            words.push((Token::Through, &rest[..length]));
        } else if DASHES.contains(first) {
            length = run(&|next| DASHES.contains(next));
            // One that starts a line is a bullet, and `->` is an arrow.
            words.extend((!starts_line && !rest[length..].starts_with('>')).then_some((Token::Dash, &rest[..length])));
        } else if let Some(token) = pictured(first) {
            words.push((token, &rest[..length]));
        } else if !is_separator(first) {
            length =
                run(&|next| !is_separator(next) && next != '…' && !DASHES.contains(next) && pictured(next).is_none());
            let word = &rest[..length];
            let meaning = meaning(&word.to_ascii_lowercase()).ok_or_else(|| not_a_card(word))?;
            words.extend(meaning.into_iter().map(|token| (token, word)));
        }
        starts_line = first == '\n' || (starts_line && first.is_whitespace());
        rest = &rest[length..];
    }
    Ok(words)
}

/// Unicode has a row of 16 for each suit, with a knight before the queen and a joker at the end of three.
fn pictured(sign: char) -> Option<Token> {
    let place = u32::from(sign).checked_sub('🂠'.into())?;
    let suit = *[3, 2, 4, 1].get(place as usize / 16)?;
    match (place % 16) as u8 {
        rank @ 1..=11 => Some(Token::Card(card(rank, suit))),
        rank @ 13..=14 => Some(Token::Card(card(rank - 1, suit))),
        15 if place > 15 => Some(Token::Joker),
        _ => None,
    }
}

/// What a word in small letters stands for.
fn meaning(word: &str) -> Option<Vec<Token>> {
    let is_word = |known: &&str| *known == word || known.strip_suffix('s') == Some(word);
    let among = |words: &[&str]| words.iter().position(is_word).map(|place| place as u8 + 1);
    let unnumbered = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
    let place = unnumbered.unwrap_or(word).parse().ok().filter(|_| !word.starts_with('+'));
    Some(vec![match word {
        // Some of these head the columns of a list.
        "of" | "the" | "and" | "card" | "cards" | "position" | "place" | "number" | "no" => return Some(Vec::new()),
        "to" | "through" | "thru" => Token::Through,
        "joker" | "jkr" | "jk" => Token::Joker,
        "joker1" => Token::Card(JOKERS[0]),
        "joker2" => Token::Card(JOKERS[1]),
        "deuce" => Token::Rank(2),
        _ if let Some(number) = place => Token::Number(number),
        _ if let Some(rank) = among(&RANK_WORDS) => Token::Rank(rank),
        _ if let Some(suit) = among(&SUIT_WORDS) => Token::Suit(suit),
        _ if let Some((rank, "")) = leading_rank(word) => Token::Rank(rank),
        _ if let Some((suit, "")) = leading_suit(word) => Token::Suit(suit),
        _ => return abbreviated(word),
    }])
}

fn leading_rank(text: &str) -> Option<(u8, &str)> {
    let after = |sign: &str| text.split_at_checked(sign.len()).filter(|(start, _)| start.eq_ignore_ascii_case(sign));
    (1..).zip(RANKS).chain([(10, "T")]).find_map(|(rank, sign)| Some((rank, after(sign)?.1)))
}

fn leading_suit(text: &str) -> Option<(u8, &str)> {
    let first = text.chars().next()?;
    let (suit, _) = (1..).zip(SUITS).find(|(_, signs)| signs.contains(&first.to_ascii_uppercase()))?;
    Some((suit, &text[first.len_utf8()..]))
}

/// Cards with nothing between them: each has its rank first, or each its suit.
fn abbreviated(mut word: &str) -> Option<Vec<Token>> {
    let has_rank_first = leading_rank(word).is_some();
    let mut cards = Vec::new();
    while !word.is_empty() {
        let (rank, suit);
        if has_rank_first {
            (rank, word) = leading_rank(word)?;
            (suit, word) = leading_suit(word)?;
        } else {
            (suit, word) = leading_suit(word)?;
            (rank, word) = leading_rank(word)?;
        }
        cards.push(Token::Card(card(rank, suit)));
    }
    Some(cards)
}

impl Token {
    fn rank(self) -> Option<u8> {
        match self {
            Self::Rank(rank) => Some(rank),
            Self::Number(rank @ 2..=10) => Some(rank as u8),
            _ => None,
        }
    }

    fn is_card(self) -> bool {
        matches!(self, Self::Card(_) | Self::Joker)
    }
}

/// Makes one card of a rank and a suit that stand side by side.
fn with_suits<'a>(words: &[Word<'a>]) -> Vec<Word<'a>> {
    let mut paired: Vec<Word> = Vec::new();
    for &(token, word) in words {
        let pair = paired.last().and_then(|&(last, _)| match (last, token) {
            (Token::Suit(suit), other) | (other, Token::Suit(suit)) => Some(card(other.rank()?, suit)),
            _ => None,
        });
        paired.truncate(paired.len() - usize::from(pair.is_some()));
        paired.push((pair.map_or(token, Token::Card), word));
    }
    paired
}

/// A dash makes a run, as in `AS-KS` and `2-5H`, unless the text has `4C-2H-7D` or `1 - 4C`.
fn without_separating_dashes(words: Vec<Word>) -> Vec<Word> {
    let tokens = Vec::from_iter(words.iter().map(|&(token, _)| token));
    let is_chain = |five: &[Token]| matches!(*five, [a, Token::Dash, b, Token::Dash, c] if [a, b, c].into_iter().all(Token::is_card));
    let is_place = |token: Token| matches!(token, Token::Number(_)) && token.rank().is_none();
    let has_places = tokens.windows(2).any(|two| two.contains(&Token::Dash) && two.iter().copied().any(is_place));
    let separates = has_places || tokens.windows(5).any(is_chain);
    let settled = |(token, word)| match token {
        Token::Dash => (!separates).then_some((Token::Through, word)),
        _ => Some((token, word)),
    };
    words.into_iter().filter_map(settled).collect()
}

/// The cards, with None for each joker that is not told apart.
fn grouped(mut words: &[Word]) -> Read<Vec<Option<u8>>> {
    let mut cards = Vec::new();
    // Each number, and how many cards come before it.
    let mut numbers = Vec::new();
    while let [(token, word), rest @ ..] = words {
        words = match (*token, rest) {
            (_, [(Token::Through, sign), (last, last_word), rest @ ..]) => {
                let unfit = || {
                    format!("`{}` is not a run of one suit, as AS..KS is", excerpt(&[*word, sign, last_word].concat()))
                };
                cards.extend(run(*token, *last).ok_or_else(unfit)?.into_iter().map(Some));
                rest
            }
            _ => {
                match *token {
                    Token::Card(card) => cards.push(Some(card)),
                    Token::Joker => cards.push(None),
                    Token::Number(number) => numbers.push((number, cards.len())),
                    Token::Rank(_) | Token::Suit(_) | Token::Dash | Token::Through => return Err(not_a_card(word)),
                }
                rest
            }
        };
        if cards.len() > MAX_CARDS {
            return Err(format!("the limit is {} cards", commas(MAX_CARDS)));
        }
    }
    if numbers.is_empty() { Ok(cards) } else { in_numbered_order(&cards, &numbers) }
}

/// Up or down. One end may leave its suit to the other.
fn run(first: Token, last: Token) -> Option<Vec<u8>> {
    let [first, last] = match (first, last) {
        (Token::Card(first), Token::Card(last)) => [first, last],
        (Token::Card(first), last) => [first, card(last.rank()?, names::suit(first))],
        (first, Token::Card(last)) => [card(first.rank()?, names::suit(last)), last],
        _ => return None,
    };
    (first.max(last) <= 52 && names::suit(first) == names::suit(last))
        .then(|| if first <= last { (first..=last).collect() } else { (last..=first).rev().collect() })
}

/// Numbers count the cards or the rows. They stand before them or else after, and a list in columns has them out of
/// order. A gap in them shows that a card was lost, so it is refused.
fn in_numbered_order<T: Copy>(cards: &[T], numbers: &[(usize, usize)]) -> Read<Vec<T>> {
    let mut bounds = Vec::from_iter(numbers.iter().map(|&(_, before)| before));
    let (leads, trails) = (bounds[0] == 0, bounds[bounds.len() - 1] == cards.len());
    bounds.insert(if leads { bounds.len() } else { 0 }, if leads { cards.len() } else { 0 });
    let mut rows = Vec::from_iter(
        numbers.iter().zip(bounds.windows(2)).map(|(&(number, _), row)| (number, &cards[row[0]..row[1]])),
    );
    let is_lone = |&&(number, row): &&(usize, &[T])| match leads {
        true => row.is_empty() || (numbers.len() == 1 && number != 1),
        false => row.len() != 1 || !trails || numbers.len() == 1,
    };
    if let Some((number, _)) = rows.iter().find(is_lone) {
        return Err(not_a_card(&number.to_string()));
    }
    rows.sort_by_cached_key(|&(number, _)| number);
    let first_gap = |size: fn(&[T]) -> usize| rows.windows(2).position(|pair| pair[1].0 - pair[0].0 != size(pair[0].1));
    // A row of two among single cards is more likely a rank without its suit, or a lost number.
    let has_rows = rows[..rows.len() - 1].iter().all(|(_, row)| row.len() > 1);
    match first_gap(<[T]>::len).filter(|_| !has_rows || first_gap(|_| 1).is_some()) {
        None => Ok(rows.iter().flat_map(|(_, row)| *row).copied().collect()),
        Some(gap) => Err(format!(
            "the numbers here do not count the cards: {} has {}, and the next number is {}. Is a card missing, or a suit?",
            rows[gap].0,
            count(rows[gap].1.len(), "card"),
            rows[gap + 1].0
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::join;
    use proptest::prelude::*;

    #[test]
    fn each_way_to_paste_three_cards_gives_the_same() {
        for text in [
            " 4C 2h,td\t",
            "4♣\u{fe0f} 2♡ 10♦",
            "4 ♣, 2 ♥, 10 ♦",
            "♣ 4 ♥ 2 ♦ 10",
            "C4 H2 D10",
            "4c2hTd",
            "c4h2dT",
            "4C-2H-10D",
            "4C -> 2H → 10D",
            "🃔🂲🃊",
            "Four of Clubs, the 2 of hearts and TEN DIAMOND",
            "1. 4C\r\n2. 2H\r\n3. 10D\r\n",
            "1)4C 2)2H 3)10D",
            "1 - 4C\n2 - 2H\n3 - 10D",
            "1\t4 of clubs\n2\t2 of hearts\n3\t10 of diamonds",
            "1st 4C, 2nd 2H, 3rd 10D",
            "4C=1 2H=2 10D=3",
            "Position,Card\n1,4C\n2,2H\n3,10D",
            "1. 4C   3. 10D\n2. 2H",
            "27: 4C 2H\n29: 10D",
            "1: 4C 2H\n2: 10D",
            "- 4C\n- 2H\n- 10D",
            "\u{feff}[\"4C\", “2H”, '10D']",
        ] {
            assert_eq!(read(text), Ok(vec![4, 15, 49]), "{text}");
        }
    }

    #[test]
    fn runs_go_up_or_down_one_suit() {
        for text in ["JH..KH", "J-KH", "JH–KH", "JH…KH", "jh...k", "HJ-K", "Jack to King of Hearts", "J–K hearts"]
        {
            assert_eq!(read(text), Ok(vec![24, 25, 26]), "{text}");
        }
        assert_eq!(read("2-4C, K-QD"), Ok(vec![2, 3, 4, 52, 51]));
    }

    #[test]
    fn jokers_follow_the_kings() {
        assert_eq!(read("Joker 🂡 🂾 🃏"), Ok(vec![53, 27, 26, 54]));
        assert_eq!(read("Joker2 joker"), Ok(vec![54, 53]));
        assert!(read("joker joker joker").unwrap_err().contains("more than two"));
    }

    #[test]
    fn what_cannot_be_read_is_named() {
        for wrong in ["1S", "11H", "S", "AX", "10", "K", "é♠", "ASDK", "🂬"] {
            for text in [format!("2C {wrong}"), format!("2C 3C {wrong}"), format!("{wrong} Joker 3C")] {
                assert!(read(&text).unwrap_err().starts_with(&format!("`{wrong}` is not a card")), "{text}");
            }
        }
        for (text, cause) in [
            ("AS..KD", "`AS..KD` is not a run"),
            ("AS-Joker", "is not a run"),
            ("1. AS 2. KD 4. 3H", "2 has 1 card, and the next number is 4"),
            ("1. AS 2. KD 2. 3H", "the next number is 2"),
            ("1. AS 2. 7 3. 3H", "is not a card"),
        ] {
            assert!(read(text).unwrap_err().contains(cause), "{text}");
        }
    }

    #[test]
    fn a_slip_in_a_full_deck_is_pointed_out() {
        let warning = |text: &str| repeats(&read(text).unwrap());
        let slip = "this stack repeats a card: it has J♦ at places 37 and 50, and no J♠";
        assert_eq!(warning("A-KC A-KH A-10S JD QS KS A-KD").unwrap(), slip);
        assert_eq!(
            [warning("A-KC A-KH A-KS A-KD"), warning("A-KC A-KH A-KC A-KH"), warning("AS AS")],
            [None, None, None]
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]
        #[test]
        fn any_cards_read_back_in_any_layout(cards in prop::collection::vec(1..=52u8, 3..60), between in "[ ,;\n\t|-]|") {
            let names = || cards.iter().copied().map(name);
            prop_assert_eq!(&read(&join(names(), &between)).unwrap(), &cards);
            let numbered = names().zip(1..).map(|(name, place)| format!("{place}{between} {name}"));
            prop_assert_eq!(&read(&join(numbered, "\n")).unwrap(), &cards);
        }
    }
}
