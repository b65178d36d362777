//! Plain text set for a page: comments as titles, paragraphs, lists and tables, and quoted code as code.

use maud::{Markup, html};

/// A longer opening sentence is left in the text.
const MAX_TITLE_CHARACTERS: usize = 100;
/// A longer line that ends in a colon is a sentence, and no heading.
const MAX_HEADING_CHARACTERS: usize = 30;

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

/// A block for each run of lines: a paragraph, a list whose entries start `1.` or `-`, or a table whose rows start `|`.
/// A short first line that ends in a colon is the block's heading.
pub fn paragraphs(text: &str) -> Markup {
    let headed = |run: &str| match run.split_once(":\n") {
        Some((heading, rest)) if !heading.contains('\n') && heading.chars().count() <= MAX_HEADING_CHARACTERS => {
            html! { h2.topic { (words(heading)) } (block(rest)) }
        }
        _ => block(run),
    };
    html! { @for run in text.split("\n\n").map(str::trim).filter(|run| !run.is_empty()) { (headed(run)) } }
}

fn block(text: &str) -> Markup {
    let lines: Vec<&str> = text.lines().collect();
    if lines.len() > 1 && lines.iter().all(|line| line.starts_with('|')) {
        return table(&lines);
    }
    let first_entry = lines.iter().position(|line| entry(line).is_some()).unwrap_or(lines.len());
    let (before, listed) = lines.split_at(first_entry);
    let entries: Vec<&[&str]> = listed.chunk_by(|_, next| entry(next).is_none()).collect();
    // A sentence that is broken just before a number or a minus sign is no list.
    if entries.len() < 2 {
        return html! { p { (words(text)) } };
    }
    let items = html! {
        @for lines in entries {
            @let (number, start) = entry(lines[0]).unwrap_or_default();
            li value=[number] { (words(&[&[start], &lines[1..]].concat().join("\n"))) }
        }
    };
    html! {
        @if !before.is_empty() { p { (words(&before.join("\n"))) } }
        @if listed[0].starts_with('-') { ul { (items) } } @else { ol { (items) } }
    }
}

/// The number, if any, and the words of a line that starts an entry of a list.
fn entry(line: &str) -> Option<(Option<u8>, &str)> {
    match line.split_once(' ')? {
        ("-", rest) => Some((None, rest)),
        (marker, rest) => Some((Some(marker.strip_suffix('.')?.parse().ok()?), rest)),
    }
}

/// The first line has the headings.
fn table(lines: &[&str]) -> Markup {
    fn cells(line: &str) -> impl Iterator<Item = Markup> {
        line.trim_matches('|').split('|').map(|cell| words(cell.trim()))
    }
    html! {
        div.rows tabindex="0" role="region" aria-label="Rows" { table {
            thead { tr { @for cell in cells(lines[0]) { th scope="col" { (cell) } } } }
            tbody { @for line in &lines[1..] { tr { @for cell in cells(line) { td { (cell) } } } } }
        } }
    }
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
    fn a_comment_may_have_headings_lists_and_tables() {
        for (text, page) in [
            ("You need:\nA deck.", r#"<h2 class="topic">You need</h2><p>A deck.</p>"#),
            (
                "So:\n\n1. Cut\nit.\n2. Deal.",
                "<p>So:</p><ol><li value=\"1\">Cut\nit.</li><li value=\"2\">Deal.</li></ol>",
            ),
            ("Either\n- this\n- <that>", "<p>Either</p><ul><li>this</li><li>&lt;that&gt;</li></ul>"),
            ("It leaves\n9. So it works.", "<p>It leaves\n9. So it works.</p>"),
            ("|a| is its size", "<p>|a| is its size</p>"),
        ] {
            assert_eq!(paragraphs(text).into_string(), page);
        }
        let table = paragraphs("| Order | Count |\n| low, high | 1 |").into_string();
        assert!(table.contains(">Count</th>") && table.contains("<tr><td>low, high</td><td>1</td></tr>"));
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(words("`a < b` & <i>").into_string(), "<code>a &lt; b</code> &amp; &lt;i&gt;");
        assert_eq!(words("it`s").into_string(), "it`s");
    }
}
