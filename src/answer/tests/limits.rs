use super::*;
use crate::language::source::Cause;
use crate::sweep::{Host, Task};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Its clock gains a millisecond whenever it is read, so no test waits or depends on the machine's speed.
#[derive(Default)]
struct Ticking {
    reads: AtomicU64,
    labels: Arc<Mutex<Vec<String>>>,
}

struct Labels(Arc<Mutex<Vec<String>>>);

impl Host for Ticking {
    fn now(&self) -> Duration {
        Duration::from_millis(self.reads.fetch_add(1, Relaxed))
    }

    fn start_task(&self, label: &str, _: Option<u64>) -> Option<Box<dyn Task>> {
        let task = Labels(self.labels.clone());
        task.relabel(label);
        Some(Box::new(task))
    }
}

impl Task for Labels {
    fn advance(&self, _: u64) {}

    fn relabel(&self, label: &str) {
        self.0.lock().unwrap().push(label.to_owned());
    }
}

#[test]
fn the_time_bounds_every_kind_of_item_and_keeps_what_was_done() {
    for (slow, sample) in [
        ("claim slow: for n in 1..10^11 show n > 0", None),
        ("claim slow: for n in 1..10^3 show sum(k in 1..10^6, 3^k % 7) > 0", None),
        ("table slow: for n in 1..10^11 tally n % 2", None),
        ("trick slow: let n = 0 repeat 90000 times choose c in 0..9 let n = n + c end show n > 0", None),
        ("trick slow: choose c in 0..9 show c >= 0", Some(1_000_000_000_000)),
    ] {
        let text = format!("claim quick: show 1 < 2 {slow} theorem later: for all x show x = x");
        let options = Options { sample, ..Options::default() }.with_host(Arc::new(Ticking::default()));
        let results =
            Document::parse("t", &text).unwrap().check(&options.with_time(Duration::from_millis(60))).unwrap();
        assert_eq!(results[0].verdict, Verdict::Holds, "{slow}");
        for late in &results[1..] {
            assert_eq!((late.verdict, late.cause), (Verdict::Error, Some(Cause::OutOfTime)), "{slow}");
            assert!(late.diagnostic().unwrap().message.contains("whole check"), "{slow}");
        }
    }
}

#[test]
fn a_host_can_cancel() {
    struct Cancelled;
    impl Host for Cancelled {
        fn is_cancelled(&self) -> bool {
            true
        }
    }
    let options = Options::default().with_host(Arc::new(Cancelled));
    assert_eq!(checked("claim c: show 1 < 2", &options).cause, Some(Cause::OutOfTime));
    assert_eq!(checked("claim c: show 1 < 2", &Options::default()).verdict, Verdict::Holds);
}

#[test]
fn a_search_that_is_too_large_shows_its_size_and_gives_an_estimate() {
    let text = "trick t: let n = 0 repeat 30 times choose c in 0..2 let n = 3*n + c end show n % 4 = 0";
    let host = Arc::new(Ticking::default());
    let forever = Duration::from_secs(1 << 30);
    let checked = checked(text, &Options::default().with_memory(4).with_budget(forever).with_host(host.clone()));
    let json = checked.to_json();
    assert_eq!((checked.verdict, &json["chance"]), (Verdict::Error, &serde_json::Value::Null));
    assert!((json["estimate"].as_f64().unwrap() - 0.25).abs() < 0.02);
    assert!(checked.reason.unwrap().contains("An estimate only, from a sample: it works in only 2,"));
    assert!(host.labels.lock().unwrap().iter().any(|label| label.starts_with("t: ") && label.ends_with(" MB")));
}

#[test]
fn the_one_case_that_is_too_large_has_its_tally_estimated_in_words() {
    let text = "trick t: for turns in 1, 30 let n = 0
        repeat turns times choose c in 0..2 let n = 3*n + c end tally isqrt(n) % 2";
    let checked = checked(text, &Options::default().with_memory(1));
    assert_eq!(checked.to_json().get("estimate"), None);
    let reason = checked.reason.unwrap();
    for words in ["at turns = 30", "from a sample of that case: its tally has 2 values", "for 0 and 0."] {
        assert!(reason.contains(words), "{reason}");
    }
}
