//! Users' names as Coq can read them. A name stays as it is if it can. Otherwise its odd characters are spelt out, and
//! it gains primes until it is free. The script's own names have a prime and then more, so no user's name is one.

use std::collections::HashSet;

/// Coq's keywords, and the names that the script uses with no module before them.
const RESERVED: &str = "_ Axiom CoFixpoint Definition Fixpoint Hypothesis IF Parameter Prop SProp Set Theorem Type \
    Variable Inline as at by cofix else end exists exists2 fix for forall fun if in let match mod return then using \
    where with Z bool true negb Claim Rules Steps";

/// Letters beyond ASCII that Coq takes anywhere in a name: accented Latin, Greek, Cyrillic, kana and Chinese.
fn is_letter(character: char) -> bool {
    matches!(character, 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ž' | 'Α'..='Ρ' | 'Σ'..='ω' | 'Ѐ'..='џ')
        || matches!(character, 'ぁ'..='ん' | 'ァ'..='ヶ' | '一'..='龥')
}

fn spelt(name: &str) -> String {
    let mut text = String::from(if name.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" });
    for character in name.chars() {
        match character {
            _ if character.is_ascii_alphanumeric() || is_letter(character) => text.push(character),
            _ if character.is_ascii() => text.push('_'),
            _ => text += &format!("u{:04X}", u32::from(character)),
        }
    }
    text
}

pub fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut text = spelt(name);
    while is_taken(&text) || RESERVED.split(' ').any(|word| word == text) {
        text.push('\'');
    }
    text
}

/// A different name for each. Those that need no respelling have the first choice.
pub fn distinct_names(names: &[&str]) -> Vec<String> {
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_cached_key(|&place| spelt(names[place]) != names[place]);
    let mut taken = HashSet::new();
    let mut chosen = vec![String::new(); names.len()];
    for place in order {
        chosen[place] = free_name(names[place], |name| taken.contains(name));
        taken.insert(chosen[place].clone());
    }
    chosen
}
