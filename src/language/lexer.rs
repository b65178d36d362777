//! Text into tokens, one at a time. Every way of writing a sign becomes one spelling here. It knows no grammar.

use super::source::Span;

/// The only words that cannot be names. Every other word of the language means something only where a name could not
/// stand, so that stored files keep reading the same.
pub const RESERVED: [&str; 15] =
    ["def", "claim", "theorem", "for", "all", "in", "where", "show", "given", "by", "using", "and", "or", "not", "mod"];

/// Each sign and its spellings. A sign comes before any that starts it.
const SIGNS: [(&str, &[&str]); 29] = [
    ("+", &["+"]),
    ("(", &["("]),
    (")", &[")"]),
    (",", &[","]),
    ("..", &["..=", "...", "..", "…"]),
    ("!=", &["!=", "≠", "<>"]),
    ("<=", &["<=", "≤", "⩽"]),
    (">=", &[">=", "≥", "⩾"]),
    ("=", &["==", "="]),
    ("≡", &["≡"]),
    ("≢", &["≢"]),
    ("<", &["<"]),
    (">", &[">"]),
    ("^", &["^", "**", "ˆ"]),
    ("*", &["*", "×", "·", "⋅", "∗", "∙"]),
    ("/", &["/", "÷", "∕"]),
    ("%", &["%"]),
    ("-", &["-", "−", "–", "‐", "‑"]),
    ("!", &["!"]),
    ("[", &["["]),
    ("]", &["]"]),
    (":", &[":"]),
    ("in", &["∈"]),
    ("∉", &["∉"]),
    ("and", &["&&", "∧"]),
    ("or", &["||", "∨"]),
    ("implies", &["⇒", "⟹"]),
    ("|", &["|", "∣"]),
    ("∤", &["∤"]),
];

const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ";
const LOWERED: &str = "0123456789+-abcdefghijklmnoprstuvwxyz";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// The first digits of a number. How far it goes depends on whether a comma may group its thousands.
    Digits,
    Word,
    /// An exponent in small raised characters.
    Raised,
    /// Words in quotation marks.
    Quoted,
    /// A sign or a reserved word.
    Sign(&'static str),
    /// A character that has no meaning.
    Stray,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme {
    pub token: Token,
    pub span: Span,
}

/// What the `ⁿ` of `xⁿ` is. Stored files may have it in a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RaisedLetters {
    InNames,
    Exponents,
}

#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    pub text: &'a str,
    pub raised_letters: RaisedLetters,
}

impl Lexer<'_> {
    /// The first token at or after a byte, past blanks and comments.
    pub fn token_from(&self, from: usize) -> Lexeme {
        let mut rest = self.text[from..].trim_start_matches(is_blank);
        while rest.starts_with('#') {
            rest = rest.trim_start_matches(|next| next != '\n').trim_start_matches(is_blank);
        }
        let Some(first) = rest.chars().next() else { return Lexeme { token: Token::End, span: Span::new(from..from) } };
        let start = self.text.len() - rest.len();
        let before = &self.text[..start];
        let long = pasted_stack(before, first, rest).or_else(|| speech(before, first, rest));
        let (token, length) = long.map_or_else(|| self.token(first, rest), |length| (Token::Quoted, length));
        Lexeme { token, span: Span::new(start..start + length) }
    }

    fn token(&self, first: char, text: &str) -> (Token, usize) {
        if first.is_ascii_digit() {
            (Token::Digits, run_of(text, |next| next.is_ascii_digit()))
        } else if self.is_raised(first) {
            (Token::Raised, run_of(text, |next| self.is_raised(next)))
        } else if self.is_in_word(first) && (first.is_alphabetic() || first == '_') {
            let length = run_of(text, |next| self.is_in_word(next));
            let reserved = RESERVED.into_iter().find(|&word| word == &text[..length]);
            (reserved.map_or(Token::Word, Token::Sign), length)
        } else if let Some((sign, spelling)) = sign(text) {
            (Token::Sign(sign), spelling.len())
        } else {
            quotation(first, text).map_or((Token::Stray, first.len_utf8()), |length| (Token::Quoted, length))
        }
    }

    fn is_raised(&self, character: char) -> bool {
        let is_exponent = |plain: char| self.raised_letters == RaisedLetters::Exponents || !plain.is_alphabetic();
        lowered(character).is_some_and(is_exponent)
    }

    fn is_in_word(&self, character: char) -> bool {
        character == '_' || (character.is_alphanumeric() && character != 'ˆ' && !self.is_raised(character))
    }
}

/// The ordinary form of a raised character.
pub fn lowered(character: char) -> Option<char> {
    if character.is_ascii() {
        return None;
    }
    RAISED.chars().zip(LOWERED.chars()).find(|&(raised, _)| raised == character).map(|(_, plain)| plain)
}

pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

/// The length of the characters of one kind that start a text.
pub fn run_of(text: &str, continues: impl Fn(char) -> bool) -> usize {
    text.find(|next| !continues(next)).unwrap_or(text.len())
}

fn sign(text: &str) -> Option<(&'static str, &'static str)> {
    let mut spellings =
        SIGNS.iter().flat_map(|&(sign, spellings)| spellings.iter().map(move |&spelling| (sign, spelling)));
    spellings.find(|(_, spelling)| text.starts_with(spelling))
}

/// Word processors curl the marks of a quotation.
fn marks_like(first: char) -> Option<&'static str> {
    ["\"“”„", "'‘’"].into_iter().find(|marks| marks.contains(first))
}

/// The length of a quotation that closes on its own line.
fn quotation(first: char, text: &str) -> Option<usize> {
    let marks = marks_like(first)?;
    let mut inside = text.char_indices().skip(1).take_while(|&(_, next)| next != '\n');
    inside.find(|&(_, next)| marks.contains(next)).map(|(byte, last)| byte + last.len_utf8())
}

/// The length of the quotation after `say`, which may hold others: in braces, or curled between straight marks.
fn speech(before: &str, first: char, text: &str) -> Option<usize> {
    let marks = marks_like(first)?;
    before.trim_end().strip_suffix("say")?;
    let mut is_in_braces = false;
    let (byte, last) = text.char_indices().skip(1).take_while(|&(_, next)| next != '\n').find(|&(_, next)| {
        is_in_braces = next == '{' || (is_in_braces && next != '}');
        !is_in_braces && if first.is_ascii() { next == first } else { marks.contains(next) }
    })?;
    Some(byte + last.len_utf8())
}

/// The length of the quotation in `cards("…")`, which may hold line breaks and quotation marks. It ends at the first
/// mark before a `)`.
fn pasted_stack(before: &str, first: char, text: &str) -> Option<usize> {
    let marks = marks_like(first)?;
    before.trim_end_matches(is_blank).strip_suffix('(')?.trim_end().strip_suffix("cards")?;
    let (byte, last) =
        text.char_indices().skip(1).filter(|&(_, next)| marks.contains(next)).find(|&(byte, mark)| {
            text[..byte].trim_end().ends_with('(')
                || text[byte + mark.len_utf8()..].trim_start_matches(is_blank).starts_with([')', '#'])
        })?;
    // A mark after `(` opens another quotation, so this one was never closed.
    (!text[..byte].trim_end().ends_with('(')).then(|| byte + last.len_utf8())
}
