//! The classics in `experiments/tricks/`, built in so that an installed program has them.

/// One file of the library. Its first comment line is its title, and its first trick is the classic itself.
pub struct Classic {
    /// The file's name, without `.claim`.
    pub stem: &'static str,
    pub text: &'static str,
    /// How often its tricks are performed at random, if following every performance would take too long.
    pub sample: Option<u64>,
    /// The tricks that do not always work: a wrong description, a limit, a matter of luck, or an impossible `find`.
    pub refuted: &'static [&'static str],
}

macro_rules! classic {
    ($stem:literal, $sample:expr, $refuted:expr) => {
        Classic {
            stem: $stem,
            text: include_str!(concat!("../../experiments/tricks/", $stem, ".claim")),
            sample: $sample,
            refuted: &$refuted,
        }
    };
}

/// The four articles' own tricks come first.
pub const CLASSICS: &[Classic] = &[
    classic!("27-cards", None, ["digits_as_printed", "dealt_face_down"]),
    classic!("digit-scramble", None, ["neither_zero_nor_nine", "any_digit"]),
    classic!("faro", None, ["fewer_faros"]),
    classic!("gopher", None, []),
    classic!("21-cards", None, ["two_rounds", "any_odd_multiple"]),
    classic!("ten-twenty", None, ["ten_to_twenty"]),
    classic!("clock", None, ["straight_from_the_deck"]),
    classic!("piano", None, ["other_pairs"]),
    classic!("poker-players-picnic", None, ["any_order"]),
    classic!("jonah", None, ["free_choice"]),
    classic!("do-as-i-do", None, ["any_card"]),
    classic!("key-card", None, ["one_guess"]),
    classic!("tantalizer", None, ["other_decks"]),
    classic!("down-under", None, []),
    classic!("ice-cream", None, ["mint"]),
    classic!("nine-card-speller", None, ["singular_suits"]),
    classic!("gemini-twins", None, ["any_two_deals"]),
    classic!("will-the-cards-match", None, ["cut_off"]),
    classic!("torn-cards", None, ["ends_allowed"]),
    classic!("baby-hummer", None, []),
    classic!("hummer", None, ["other_packets"]),
    classic!("gilbreath", None, ["cut_instead"]),
    classic!("red-and-black", None, []),
    classic!("kruskal", Some(100_000), ["kruskal"]),
    classic!("si-stebbins", None, []),
    classic!("de-bruijn", None, ["four_colours"]),
    classic!("mutus-nomen", None, []),
    classic!("fitch-cheney", Some(20_000), []),
    classic!("stay-stack", None, []),
    classic!("penelope", None, ["lined_up_at_the_top"]),
    classic!("invent-27-cards", None, ["two_rounds_only"]),
    classic!("invent-faros", None, ["to_both_ends"]),
    classic!("invent-poker", None, []),
    classic!("invent-baby-hummer", None, []),
    classic!("invent-speller", None, []),
    classic!("invent-six-colours", None, ["five_of_52"]),
];
