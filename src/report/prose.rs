//! Plain text set for a page: comments as titles and paragraphs, and quoted code as code.

use maud::{Markup, html};

/// A longer opening sentence is left in the text.
const MAX_TITLE_CHARACTERS: usize = 100;

/// A comment, parted into its opening line or sentence and the rest. Either may be empty.
pub struct Comment {
    pub title: String,
    pub rest: String,
}

impl Comment {
    pub fn of(comment: &str) -> Self {
        // A line of dashes or the like is only decoration.
        let worded = comment.lines().map(|line| if line.contains(char::is_alphanumeric) { line } else { "" });
        let comment = worded.collect::<Vec<_>>().join("\n");
        let comment = comment.trim();
        let ends_title = |&(place, gap): &(usize, &str)| {
            let last_word = comment[..place].rsplit(' ').next().unwrap_or_default();
            let is_initial = last_word.len() <= 3 && last_word.starts_with(char::is_uppercase);
            let ends_sentence = last_word.ends_with(['?', '!']) || (last_word.ends_with('.') && !is_initial);
            let goes_on = last_word.ends_with(',') || comment[place + 1..].starts_with(char::is_lowercase);
            (gap == "\n" || ends_sentence) && !goes_on
        };
        let end = comment.match_indices([' ', '\n']).find(ends_title).map_or(comment.len(), |(place, _)| place);
        let (title, rest) =
            comment.split_at(if comment[..end].chars().count() > MAX_TITLE_CHARACTERS { 0 } else { end });
        Self { title: title.trim_end_matches('.').replace('\n', " "), rest: rest.trim().to_owned() }
    }

    pub fn title_or(&self, name: &str) -> String {
        if self.title.is_empty() { name } else { &self.title }.to_owned()
    }
}

/// A paragraph for each run of lines.
pub fn paragraphs(text: &str) -> Markup {
    html! { @for paragraph in text.split("\n\n").filter(|lines| !lines.trim().is_empty()) { p { (words(paragraph)) } } }
}

/// Words in which backticks mark code.
pub fn words(text: &str) -> Markup {
    with_quoted(text, |quoted| html! { code { (quoted) } })
}

/// Words in which `set` says how to show whatever stands between backticks.
pub fn with_quoted(text: &str, set: impl Fn(&str) -> Markup) -> Markup {
    let is_paired = text.matches('`').count().is_multiple_of(2);
    html! {
        @if is_paired {
            @for (place, piece) in text.split('`').enumerate() {
                @if place.is_multiple_of(2) { (piece) } @else { (set(piece)) }
            }
        } @else { (text) }
    }
}

/// An item's id as words. One of a letter or two is left as it is.
pub fn spoken(id: &str) -> String {
    if id.chars().count() > 2 { capitalised(&id.replace('_', " ")) } else { id.to_owned() }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_a_comments_first_line_or_sentence() {
        for (comment, title, rest) in [
            ("", "", ""),
            ("Squares\nEach is a sum.", "Squares", "Each is a sum."),
            ("The 1089 trick. Take a number\nand reverse it.", "The 1089 trick", "Take a number\nand reverse it."),
            ("How often does it\nwork? Rarely.", "How often does it work?", "Rarely."),
            ("-----\nAfter D. R. Kaprekar.\n-----", "After D. R. Kaprekar", ""),
            ("Hide a 9. Then ask.", "Hide a 9", "Then ask."),
            (&"é".repeat(101), "", &"é".repeat(101)),
        ] {
            let blurb = Comment::of(comment);
            assert_eq!((&*blurb.title, &*blurb.rest), (title, rest));
        }
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(words("`a < b` & <i>").into_string(), "<code>a &lt; b</code> &amp; &lt;i&gt;");
        assert_eq!(words("it`s").into_string(), "it`s");
    }
}
