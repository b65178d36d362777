//! Slugs: names for an item's files and its anchor, which are safe on any system whatever the item is called.

use std::collections::{HashMap, HashSet};

const MAX_BYTES: usize = 100;

/// The slugs that have been given out.
#[derive(Default)]
pub struct Slugs {
    /// In lower case, since some file systems do not tell the cases apart.
    taken: HashSet<String>,
    /// How many ids have asked for each.
    asked: HashMap<String, usize>,
}

impl Slugs {
    /// The id itself where that is safe and free, and otherwise something like it.
    pub fn assign(&mut self, id: &str) -> String {
        let is_safe = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-');
        let mut wanted = id[..id.floor_char_boundary(MAX_BYTES)].replace(|letter| !is_safe(letter), "_");
        if is_windows_device(&wanted.to_lowercase()) {
            wanted.push('_');
        }
        let asked = self.asked.entry(wanted.to_lowercase()).or_default();
        loop {
            *asked += 1;
            let slug = if *asked == 1 { wanted.clone() } else { format!("{wanted}-{asked}") };
            if self.taken.insert(slug.to_lowercase()) {
                return slug;
            }
        }
    }
}

/// Windows takes these for devices, whatever ending they have.
fn is_windows_device(slug: &str) -> bool {
    let port = slug.strip_prefix("com").or(slug.strip_prefix("lpt"));
    matches!(slug, "con" | "prn" | "aux" | "nul")
        || port.is_some_and(|port| port.len() == 1 && port.parse::<u8>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slugs_are_safe_and_differ() {
        let mut slugs = Slugs::default();
        let ids = ["t", "T", "t-2", "../x", "t.narrow", "NUL", "com1", "comb", "größe"];
        let expected = ["t", "T-2", "t-2-2", "___x", "t_narrow", "NUL_", "com1_", "comb", "größe"];
        assert_eq!(ids.map(|id| slugs.assign(id)), expected);
        assert_eq!(slugs.assign(&"é".repeat(300)), "é".repeat(50));
    }
}
