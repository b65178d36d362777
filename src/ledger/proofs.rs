//! The part of an article's proofs that some claims rest on, proved by the kernel and cross-checked with each claim.

use super::assertion::Article;
use super::cross_check::{Agreement, CrossCheck};
use super::finding::{Evidence, Finding};
use crate::answer::{Checked, ClaimFile};
use crate::checker::Verdict;
use crate::error::Result;
use crate::language::items::{Content, File, Theorem};
use crate::language::source::Span;
use crate::language::tree::{Expr, Kind};
use crate::render::text::wrap;
use crate::words::count;
use std::collections::BTreeSet;

pub struct CheckedProofs {
    file: ClaimFile,
    results: Vec<Checked>,
}

fn theorem_at(file: &File, item: usize) -> Option<&Theorem> {
    match &file.items[item].content {
        Content::Theorem(theorem) => Some(theorem),
        _ => None,
    }
}

fn find(file: &File, theorem: &str) -> Option<usize> {
    file.items.iter().position(|item| *item.id.text == *theorem)
}

/// The numbers of some items, and of all the theorems that they rest on. A script rests on nothing.
fn needed_items(file: &File, names: &[&str]) -> BTreeSet<usize> {
    let mut needed: BTreeSet<usize> = names.iter().filter_map(|name| find(file, name)).collect();
    for item in (0..file.items.len()).rev() {
        if let Some(theorem) = theorem_at(file, item).filter(|_| needed.contains(&item)) {
            needed.extend(theorem.uses.iter().map(|used| used.item));
        }
    }
    needed
}

fn needed_definitions(file: &File, items: &BTreeSet<usize>) -> BTreeSet<usize> {
    let mut pending: Vec<&Expr> = Vec::new();
    for theorem in items.iter().filter_map(|&item| theorem_at(file, item)) {
        let arguments = theorem.uses.iter().flat_map(|used| &used.arguments);
        pending.extend(theorem.lets.iter().map(|(_, value)| value));
        pending.extend(theorem.given.iter().chain(&theorem.cases).chain(arguments).chain(&theorem.shown));
    }
    let mut needed = BTreeSet::new();
    while let Some(expr) = pending.pop() {
        pending.extend(expr.parts());
        if let Kind::Call(number, _) = expr.kind
            && needed.insert(number)
        {
            pending.extend(file.definitions[number].body.parts());
        }
    }
    needed
}

fn commented(proofs: &ClaimFile, span: Span) -> String {
    wrap(&proofs.source.comment_above(span).replace('\n', " "), "# ") + proofs.source.text(span)
}

fn written_definitions(proofs: &ClaimFile, items: &BTreeSet<usize>) -> Vec<String> {
    let numbers = needed_definitions(&proofs.file, items).into_iter();
    numbers.map(|number| commented(proofs, proofs.file.definitions[number].span)).collect()
}

/// A claim file with no more of an article's proofs than these theorems and scripts need.
pub fn needed_proofs(article: &Article, names: &[&str]) -> Result<ClaimFile> {
    let whole = ClaimFile::read(article.key, article.proofs)?;
    let items = needed_items(&whole.file, names);
    let mut passages = written_definitions(&whole, &items);
    passages.extend(items.iter().map(|&item| commented(&whole, whole.file.items[item].span)));
    ClaimFile::read(article.key, &passages.join("\n\n"))
}

impl CheckedProofs {
    pub fn new(file: ClaimFile) -> Result<Self> {
        Ok(Self { results: file.results()?, file })
    }

    /// Gives a finding its whole proof. That counts as evidence only if it passes the cross-checks.
    pub fn support(&self, finding: &mut Finding) {
        let items = needed_items(&self.file.file, &finding.claim.proved_items());
        finding.theorems = items.iter().map(|&item| self.results[item].clone()).collect();
        finding.definitions = written_definitions(&self.file, &items);
        let rejection = finding.theorems.iter().find(|item| item.verdict != Verdict::Proved);
        let rejection =
            rejection.map(|item| item.reason.clone().unwrap_or(format!("`{}` is {}", item.id, item.verdict)));
        match rejection.map_or_else(|| self.agreements(finding.claim.cross_checks), Err) {
            Ok(agreements) => finding.tie = told(&agreements),
            Err(objection) => finding.objection = Some(objection),
        }
        if finding.tie.is_some() && finding.evidence == Evidence::Bounded {
            finding.evidence = Evidence::Proved;
        }
    }

    fn agreements(&self, cross_checks: &[CrossCheck]) -> std::result::Result<Vec<Agreement>, String> {
        let agreement = |check: &CrossCheck| {
            let item =
                find(&self.file.file, check.theorem).filter(|&item| self.results[item].verdict == Verdict::Proved);
            let theorem = item.and_then(|item| theorem_at(&self.file.file, item));
            let theorem = theorem.ok_or_else(|| format!("no theorem `{}` was proved", check.theorem))?;
            check
                .test(&self.file, theorem)
                .map_err(|fault| format!("`{}` is proved, but does not state this claim: {fault}", check.theorem))
        };
        cross_checks.iter().map(agreement).collect()
    }
}

fn told(agreements: &[Agreement]) -> Option<String> {
    let cases: usize = agreements.iter().map(|agreement| agreement.cases).sum();
    Some(format!(
        "To make sure that the theorems are about this trick, what they conclude was worked out in {}, and agreed \
         with what real cards or digits did. For example, {}.",
        count(cases, "case"),
        agreements.first()?.example
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ledger::{ARTICLES, Ranges, model::Model, run::sweep_on, select};
    use crate::sweep::Set;

    /// A claim's finding, when its article's proofs are edited first.
    fn with_proofs(id: &str, edit: impl Fn(&str) -> String) -> Finding {
        let ranges = Ranges { bases: Set::range(10, 10, 1), decks: Set::range(2, 20, 2), ..Ranges::default() };
        let mut finding = sweep_on(Model::REAL, &select(&[id.to_owned()]).unwrap(), &ranges).unwrap().remove(0);
        let text = edit(needed_proofs(finding.article, &finding.claim.proved_items()).unwrap().source.whole());
        CheckedProofs::new(ClaimFile::read("edited", &text).unwrap()).unwrap().support(&mut finding);
        finding
    }

    /// Why a claim loses its evidence, though the kernel accepts every theorem.
    fn objection(id: &str, old: &str, new: &str) -> String {
        let finding = with_proofs(id, |text| text.replace(old, new));
        assert!(finding.theorems.iter().all(|theorem| theorem.verdict == Verdict::Proved), "{new}");
        assert_eq!((finding.verdict, finding.evidence), (Verdict::Holds, Evidence::Bounded), "{new}");
        assert!(finding.is_surprise() && finding.tie.is_none());
        finding.caveat().unwrap()
    }

    const DOUBLING: &str = "show out_faro(i, n) = 2*i % (n - 1)";

    #[test]
    fn a_proof_that_agrees_with_the_cards_is_evidence() {
        let finding = with_proofs("faro.doubling", str::to_owned);
        assert_eq!(finding.evidence, Evidence::Proved);
        assert!(finding.tie.unwrap().ends_with("with n = 52, i = 10, both sides of `doubling` come to 20."));
    }

    #[test]
    fn an_irrelevant_theorem_is_no_evidence() {
        for (statement, fault) in [
            ("show i + n = n + i", "it says 62 = 62, but what was seen is 20 = 20"),
            ("show out_faro(i, n) >= 2*i % (n - 1)", "it says 20 ≥ 20"),
            ("show out_faro(i, n) = 2*i % (n - 1) or n > 1024", "it says a condition with alternatives"),
            ("show out_faro(i, n) = out_faro(i, n)", "a thing equals itself"),
            ("show out_faro(i, n) = out_faro(i, n) + 0", "it says 51 = 51, but what was seen is 51 = 0"),
        ] {
            let objection = objection("faro.doubling", DOUBLING, statement);
            assert!(objection.contains(fault), "{objection}");
        }
        assert!(objection("faro.doubling", "for all n, i", "for all n, i, x").contains("its `x` could stand for"));
        assert_eq!(objection("faro.doubling", "theorem doubling", "theorem other"), "no theorem `doubling` was proved");
    }

    #[test]
    fn a_wrong_definition_is_no_evidence() {
        // The theorem is as true of two halves that are woven the other way up.
        let upside_down =
            objection("faro.weave", "then 2*i else 2*(i - n/2) + 1", "then n - 2 - 2*i else 2*n - 1 - 2*i");
        assert!(upside_down.contains("`out_neighbours` is proved, but does not state this claim"), "{upside_down}");
        let doubled_digits = objection("gopher.any-number", "1, d(i)", "1, 2*d(i)");
        assert!(doubled_digits.contains("it says 15624 ≡ 0 (mod 9), but what was seen is 7812 ≡ 0 (mod 9)"));
    }

    #[test]
    fn a_vacuous_or_narrow_hypothesis_is_no_evidence() {
        for hypothesis in ["n = n + 1", "n <= 52", "n <= 1024", "n != 10^40", "2*i % (n - 1) = out_faro(i, n)"] {
            let objection = objection("faro.doubling", DOUBLING, &format!("given {hypothesis} {DOUBLING}"));
            assert!(objection.contains(&format!("{hypothesis}`, but the claim allows just `2 | n")), "{objection}");
        }
        let narrowed = objection("gopher.indexing", "0 <= d(i) < b)", "0 <= d(i) < b) and n <= 5");
        assert!(narrowed.contains("its hypotheses leave out the case"), "{narrowed}");
    }

    #[test]
    fn a_script_that_makes_the_wrong_move_is_no_evidence() {
        let finding = with_proofs("faro.doubling", |text| text.replace("half from deck", "half from bottom of deck"));
        assert_eq!((finding.theorems[0].verdict, finding.evidence), (Verdict::Refuted, Evidence::Bounded));
        assert!(finding.is_surprise());
    }

    /// The first step of a chain, one in the middle, and the last.
    #[test]
    fn a_corrupted_step_is_rejected_at_its_line() {
        for step in ["= (c + 99*c) + (b + 9*b) + a", "= c + b + a + (99*c + 9*b)", "= 9*(11*c + 1*b)"] {
            let finding = with_proofs("digits.regrouping", |text| text.replace(step, &format!("{step} + 1")));
            let objection = finding.caveat().unwrap();
            assert_eq!((finding.theorems[0].verdict, finding.evidence), (Verdict::Rejected, Evidence::Bounded));
            assert!(objection.contains("false") && objection.contains(&format!("{step} + 1")), "{objection}");
        }
    }

    #[test]
    fn every_theorem_serves_a_claim_and_has_a_caption() {
        let mut written = BTreeSet::new();
        let mut needed = BTreeSet::new();
        for article in ARTICLES.iter() {
            let whole = ClaimFile::read(article.key, article.proofs).unwrap();
            let spans = whole.file.items.iter().map(|item| item.span);
            for span in spans.chain(whole.file.definitions.iter().map(|definition| definition.span)) {
                assert!(!whole.source.comment_above(span).is_empty(), "{}", whole.source.text(span));
            }
            written.extend(whole.ids().map(str::to_owned));
            let names: Vec<&str> = article.claims.iter().flat_map(|claim| claim.proved_items()).collect();
            needed.extend(needed_proofs(article, &names).unwrap().ids().map(str::to_owned));
        }
        assert_eq!(written, needed);
    }
}
