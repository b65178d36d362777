//! The ledger's findings as JSON, as a table, and one at a time.

use super::prose::capitalised;
use crate::answer::Checked;
use crate::checker::Verdict;
use crate::ledger::{ARTICLES, Assertion, Evidence, Finding, Provenance, routine_comment};
use crate::render::text::{BAD, BOLD, GOOD, WARY, paint, table, wrap};
use crate::words::{commas, count, join, list};
use serde_json::{Map, Value, json};

pub fn values_json(values: Option<&Vec<(String, String)>>) -> Value {
    values.map(|values| values.iter().map(|(name, value)| (name.clone(), json!(value))).collect::<Map<_, _>>()).into()
}

pub fn finding_json(finding: &Finding) -> Value {
    let Finding { claim, witness, .. } = finding;
    json!({
        "id": claim.id,
        "statement": finding.statement,
        "verdict": finding.verdict.to_string(),
        "evidence": finding.evidence.to_string(),
        "cases": finding.cases,
        "counterexample": values_json(witness.as_ref().map(|witness| &witness.values)),
        "origin": format!("{:?}", claim.origin).to_lowercase(),
        "scope": finding.scope.clone() + if witness.is_some() { "; stopped at the first case that fails" } else { "" },
        "note": finding.caveat().or(witness.as_ref().map(|witness| witness.story.clone())),
        "fault": claim.flaw.map(|flaw| flaw.kind),
        "repair": claim.flaw.and_then(|flaw| flaw.repair),
        "advice": claim.flaw.map(|flaw| flaw.advice),
        "theorems": finding.theorems.iter().map(|theorem| theorem.id.as_str()).collect::<Value>(),
        "stated_by": claim.theorems(),
    })
}

pub fn json(findings: &[Finding]) -> Value {
    json!({ "claims": findings.iter().map(finding_json).collect::<Value>() })
}

pub const EVIDENCE: &str = "Evidence: exhaustive means that every case was tried; bounded, every case in the ranges; \
                            proved, that a proof for all sizes was also checked; witness, that a case fails, and the \
                            search stopped there. † marks our own claims, and ‡ one from the literature. In another \
                            base than 10, read its top digit for 9.";

pub fn mark(claim: &Assertion) -> &'static str {
    match claim.origin {
        Provenance::Article => "",
        Provenance::Ours => " †",
        Provenance::Literature => " ‡",
    }
}

pub fn painted(verdict: Verdict) -> String {
    match verdict {
        Verdict::Holds | Verdict::Proved | Verdict::Listed | Verdict::Found => paint(GOOD, verdict),
        Verdict::Refuted | Verdict::Rejected | Verdict::Error | Verdict::Impossible => paint(BAD, verdict),
        Verdict::Skipped | Verdict::Sampled => paint(WARY, verdict),
    }
}

/// One article's findings, with its own statements first.
pub fn of_article<'a>(findings: &'a [Finding], key: &str) -> Vec<&'a Finding> {
    let mut own: Vec<&Finding> = findings.iter().filter(|finding| finding.article.key == key).collect();
    own.sort_by_cached_key(|finding| finding.claim.origin != Provenance::Article);
    own
}

/// The articles' statements that were refuted.
pub fn faults(findings: &[Finding]) -> Vec<&Finding> {
    findings.iter().filter(|finding| finding.witness.is_some() && finding.claim.origin == Provenance::Article).collect()
}

pub fn headline(findings: &[Finding]) -> String {
    let with = |verdict: Verdict| findings.iter().filter(|finding| finding.verdict == verdict).count();
    let proved = findings.iter().filter(|finding| finding.evidence == Evidence::Proved).count();
    let mut parts = vec![
        format!("{} holding ({proved} proved for all sizes)", with(Verdict::Holds)),
        format!("{} refuted", with(Verdict::Refuted)),
    ];
    parts.extend((with(Verdict::Skipped) > 0).then(|| format!("{} skipped", with(Verdict::Skipped))));
    format!("{}: {}.", count(findings.len(), "claim"), list(parts, "and"))
}

/// The refuted claims under their headings: the articles' faults, and then our own wrong guesses.
fn refuted(findings: &[Finding]) -> impl Iterator<Item = (String, Vec<&Finding>)> {
    let is_ours = |finding: &&Finding| finding.witness.is_some() && finding.claim.origin != Provenance::Article;
    let groups = [
        ("Faults in the articles", faults(findings)),
        ("Wrong guesses of our own, which no article makes", findings.iter().filter(is_ours).collect()),
    ];
    let groups = groups.into_iter().filter(|(_, group)| !group.is_empty());
    groups.map(|(heading, group)| (paint(BOLD, format!("{heading}: {}", group.len())), group))
}

fn title(finding: &Finding) -> &str {
    finding.claim.flaw.map_or("This should hold, but it failed", |flaw| flaw.title)
}

/// The headline, and a line for each refuted claim.
pub fn digest(findings: &[Finding]) -> String {
    let mut text = headline(findings) + "\n";
    for (heading, group) in refuted(findings) {
        text += &format!("{heading}\n");
        text.extend(group.iter().map(|finding| format!("  {} ({})\n", title(finding), finding.claim.id)));
    }
    text
}

/// What the trick asks, what goes wrong and what to do, a paragraph each.
fn fault_in_words(finding: &Finding, indent: &str) -> String {
    let flaw = finding.claim.flaw;
    let see = |id: &str| format!(" To see why that works, run `sleightless explain {id}`.");
    let paragraphs = [
        flaw.map(|flaw| flaw.asks.to_owned()),
        flaw.map(|flaw| format!("What goes wrong: {}", flaw.wrong)),
        finding.witness.as_ref().map(|witness| format!("The first case that fails: {}", witness.story)),
        flaw.map(|flaw| format!("What to do: {}{}", flaw.advice, flaw.repair.map_or(String::new(), see))),
    ];
    paragraphs.iter().flatten().map(|paragraph| wrap(paragraph, indent)).collect()
}

/// The whole table. On a terminal, statements are cut to its width.
pub fn text(findings: &[Finding], width: Option<usize>) -> String {
    let ordered: Vec<&Finding> = ARTICLES.iter().flat_map(|article| of_article(findings, article.key)).collect();
    let row = |finding: &&Finding| {
        let Finding { claim, statement, verdict, evidence, cases, .. } = finding;
        [
            format!("{}{}", claim.id, mark(claim)),
            painted(*verdict),
            evidence.to_string(),
            commas(cases),
            statement.clone(),
        ]
    };
    let table = table(["claim", "verdict", "evidence", ">cases", "statement"], ordered.iter().map(row));
    let mut lines = table.lines().map(|line| console::truncate_str(line, width.unwrap_or(usize::MAX), "…") + "\n");
    let mut text = lines.next().unwrap_or_default().into_owned();
    let mut article = "";
    for (finding, line) in ordered.iter().zip(lines) {
        if article != finding.article.title {
            article = finding.article.title;
            text += &(paint(BOLD, article) + "\n");
        }
        text += &line;
        text += &finding.caveat().map_or(String::new(), |caveat| wrap(&caveat, "      "));
    }
    text += &format!("\n{}\n{}\n", wrap(EVIDENCE, ""), paint(BOLD, headline(findings)));
    for (heading, group) in refuted(findings) {
        text += &format!("\n{heading}\n");
        for finding in group {
            text += &format!("\n  {} ({})\n", paint(BAD, title(finding)), finding.claim.id);
            text += &fault_in_words(finding, "    ");
        }
    }
    text
}

/// `told` gives the working of a script, which the terminal sets out.
pub fn explanation(finding: &Finding, told: &dyn Fn(&Checked) -> String) -> String {
    let Finding { article, claim, .. } = finding;
    let source = match claim.origin {
        Provenance::Article => format!("Paraphrased from {}.", article.source),
        Provenance::Ours => format!("Our own, prompted by {}.", article.source),
        Provenance::Literature => {
            "P. Diaconis, R. L. Graham and W. M. Kantor, Advances in Applied Mathematics 4 (1983).".to_owned()
        }
    };
    let verdict = match finding.verdict {
        Verdict::Skipped => wrap(&finding.scope_sentence(), "  "),
        verdict => {
            let mut lines = vec![format!("{verdict} ({}). {}", finding.evidence, finding.scope_sentence())];
            lines.extend(finding.caveat().map(|caveat| format!("Note: {caveat}.")));
            lines.iter().map(|line| wrap(line, "  ")).collect()
        }
    };
    let section = |heading: &str, body: &str| format!("\n{}\n{body}", paint(BOLD, heading));
    let mut text = format!("{}\n{}", paint(BOLD, claim.id), wrap(&format!("{}.", finding.statement), "  "));
    text += &section(article.title, &wrap(article.trick, "  "));
    text += &section("Source", &wrap(&source, "  "));
    text += &section("Verdict", &verdict);
    text += &match claim.flaw {
        Some(flaw) => section(&format!("{} ({})", flaw.title, flaw.kind), &fault_in_words(finding, "  ")),
        None => {
            let told = if finding.statement == claim.statement { "" } else { ", told with the article's own numbers" };
            section(&format!("Why it is true{told}"), &(wrap(claim.why, "  ") + &fault_in_words(finding, "  ")))
        }
    };
    for script in finding.theorems.iter().filter(|item| !item.trick_working.is_empty()) {
        let opening = wrap(&script.comment.replace('\n', " "), "  ") + "\n" + &textwrap::indent(&script.text, "    ");
        text += &section("The proof from the moves", &format!("{opening}\n\n{}", told(script)));
    }
    if !finding.theorems.is_empty() {
        let passages = finding.definitions.iter().cloned().chain(finding.theorems.iter().map(theorem_and_steps));
        text += &section("The whole proof, as a claim file", &textwrap::indent(&join(passages, "\n\n"), "  "));
        text += "\n";
    }
    text.extend(finding.tie.iter().map(|tie| section("Why it is a proof of this claim", &wrap(tie, "  "))));
    text
}

/// A theorem under its comment, and in further comments its working, unless it is routine.
fn theorem_and_steps(theorem: &Checked) -> String {
    let outline = theorem.outline.as_ref().filter(|_| routine_comment(theorem).is_none());
    let working = outline.map(|outline| outline.text("")).unwrap_or_default();
    let steps = format!("{}.\n{working}", capitalised(&theorem.verdict.to_string()));
    let steps = textwrap::indent(steps.trim_end(), "  # ");
    format!("{}\n{}\n{steps}", textwrap::indent(&theorem.comment, "# "), theorem.text)
}
