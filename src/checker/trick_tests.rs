use super::*;
use crate::tricks::library::CLASSICS;

#[test]
fn the_library_lists_its_folder() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/experiments/tricks")).unwrap();
    let mut files = Vec::from_iter(folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    let mut listed = Vec::from_iter(CLASSICS.iter().map(|classic| format!("{}.claim", classic.stem)));
    files.sort();
    listed.sort();
    assert_eq!(files, listed);
}

#[test]
fn each_classic_is_explained_and_has_the_verdicts_that_the_library_records() {
    for classic in CLASSICS {
        let file = ClaimFile::read(classic.stem, classic.text).unwrap();
        assert_eq!(file.warnings(), [""; 0]);
        let mut results: Vec<Checked> = Vec::new();
        file.check(&Options { sample: classic.sample.map(|_| 500), ..Options::default() }, &mut results).unwrap();
        for checked in &results {
            let works = if classic.sample.is_some() { Verdict::Sampled } else { Verdict::Holds };
            let expected = if classic.refuted.contains(&&*checked.id) { Verdict::Refuted } else { works };
            assert_eq!(checked.verdict, expected, "{}", checked.id);
            assert!(!checked.comment.is_empty() && !checked.stories.is_empty(), "{}", checked.id);
        }
        assert!(classic.refuted.iter().all(|id| file.ids().any(|known| known == *id)), "{}", classic.stem);
    }
}

#[test]
fn a_dash_is_doubted_only_where_a_range_may_be_meant() {
    let warnings =
        |line: &str| ClaimFile::read("t", &format!("trick t: let n = 5 {line} show n = 5")).unwrap().warnings();
    for doubtful in ["packet deck = [1-52]", "packet deck = [1-n]", "packet deck = [1-5, 1-5]", "choose k in 1-10, 12"]
    {
        assert!(warnings(doubtful)[0].contains("For a range, write `1.."), "{doubtful}");
    }
    assert_eq!(warnings("for each i in [n, 6 - n] end"), [""; 0]);
}
