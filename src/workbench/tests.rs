use crate::sweep::{Host, on_deep_stack};
use serde_json::{Value, json};
use std::sync::Arc;

struct Quiet;

impl Host for Quiet {}

fn events(request: Value) -> Vec<Value> {
    let mut events = Vec::new();
    let mut keep = |event: &str| events.push(serde_json::from_str(event).unwrap());
    on_deep_stack(|| {
        super::answer(&request.to_string(), Arc::new(Quiet), &mut keep);
        Ok(())
    })
    .unwrap();
    events
}

fn check(text: &str, sample: &str) -> Vec<Value> {
    let settings = json!({ "sample": sample, "seed": "", "memory": "", "budget": "", "all": false });
    events(json!({ "kind": "check", "name": "mine.claim", "text": text, "settings": settings }))
}

#[test]
fn each_item_is_sent_with_its_own_files_and_then_the_report() {
    let events = check("table a: for n in 1..2 list n^2 as s\ntheorem b: for all x show x + x = 2*x", "");
    assert_eq!(Vec::from_iter(events.iter().map(|event| &event["kind"])), ["read", "checked", "checked", "report"]);
    assert_eq!(events[1]["files"][0], json!(["a.csv", "s\n1\n4\n"]));
    assert_eq!(events[2]["files"], json!([]));
    assert!(events[3]["coq"].as_str().unwrap().contains("Qed"));
}

#[test]
fn a_mistake_is_placed_as_the_editor_counts() {
    let text = "# 🂡 é\nclaim c: show 1 = nn";
    let mark = &check(text, "")[0]["mark"];
    assert_eq!((&mark["from"], &mark["to"], &mark["line"]), (&json!(25), &json!(27), &json!(2)));
}

#[test]
fn a_setting_is_read_as_people_type_it_or_refused_by_name() {
    let trick = "trick t: choose a in 1..2 show a > 0";
    assert!(check(trick, " 1,000 ")[1]["summary"].as_str().unwrap().contains("1,000 performances"));
    for typed in ["0", "many", "1e13"] {
        assert!(check(trick, typed)[1]["message"].as_str().unwrap().starts_with("the number of performances"));
    }
}

#[test]
fn a_performance_goes_as_far_as_its_answers() {
    let text = "trick t: packet deck = [1..3] cut deck anywhere show deck[1] = 3";
    let played = |answers: Value| {
        events(json!({ "kind": "play", "text": text, "trick": "t", "seed": 1, "answers": answers })).remove(0)
    };
    assert_eq!(played(json!([]))["question"]["options"], json!(["0", "1", "2"]));
    assert!(played(json!(["7"]))["refusal"].is_string());
    assert_eq!(played(json!(["1"]))["ending"]["has_worked"], false);
    assert_eq!(played(json!(["2"]))["ending"]["has_worked"], true);
}
