//! All the built-ins, by name and by role.

use super::entry::Builtin;
use super::role::Role;
use super::{cards, counting, digits, fractions, lists, numbers, primes};
use crate::cards::stacks::STACKS;
use crate::language::value::Value;
use std::sync::LazyLock;

static BUILTINS: LazyLock<Vec<Builtin>> = LazyLock::new(|| {
    [
        numbers::functions(),
        primes::functions(),
        counting::functions(),
        fractions::functions(),
        digits::functions(),
        lists::functions(),
        cards::functions(),
    ]
    .into_iter()
    .flatten()
    .collect()
});

/// The functions of one name, which differ in how many arguments they take.
pub fn named(name: &str) -> impl Iterator<Item = &'static Builtin> {
    BUILTINS.iter().filter(move |builtin| builtin.name == name)
}

/// The function that a call means, which may have left out its base.
pub fn called(name: &str, arguments: usize) -> Option<&'static Builtin> {
    let whole = named(name).find(|builtin| builtin.takes_count(arguments));
    whole.or_else(|| named(name).find(|builtin| builtin.lacks_base(arguments)))
}

/// The function that has a role, which is not `Role::Other`.
pub fn with_role(role: Role) -> &'static Builtin {
    BUILTINS.iter().find(|builtin| builtin.role == role).expect("each role has its function")
}

/// Those that are called by name.
pub(super) fn callable() -> impl Iterator<Item = &'static Builtin> {
    BUILTINS.iter().filter(|builtin| builtin.name.starts_with(char::is_alphabetic))
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    callable().map(|builtin| builtin.name)
}

pub fn constant(name: &str) -> Option<Value> {
    match STACKS.iter().find(|stack| stack.name == name) {
        Some(stack) => Value::list((stack.cards)()).ok(),
        None => name.parse::<bool>().ok().map(Value::Truth),
    }
}

pub fn constant_names<'a>() -> impl Iterator<Item = &'a str> {
    STACKS.iter().map(|stack| stack.name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{tests::word, types::Type, word_lists::WordLists};
    use crate::sweep::Budget;
    use proptest::prelude::*;

    fn numbers() -> impl Strategy<Value = Vec<i64>> {
        prop_oneof![prop::collection::vec(word(), 0..6), Just(vec![1, 2, 3, 4, 5]).prop_shuffle()]
    }

    #[test]
    fn each_quick_form_answers_a_share_of_the_small_cases() {
        for builtin in BUILTINS.iter().filter(|builtin| builtin.has_word_form()) {
            let has_lists = builtin.takes_lists().any(|is_list| is_list);
            let [mut valued, mut on_words, mut on_columns] = [0; 3];
            for case in 0..256 {
                let mut lists = WordLists::default();
                let argument = |(place, is_list): (usize, bool)| match is_list {
                    true => (Value::list([2i64, 3, 1]).unwrap(), lists.add([2, 3, 1]).unwrap()),
                    false => (Value::Word(1 + (case >> (2 * place) & 3)), 1 + (case >> (2 * place) & 3)),
                };
                let (values, words): (Vec<Value>, Vec<i64>) = builtin.takes_lists().enumerate().map(argument).unzip();
                valued += usize::from(builtin.apply(&values, &|| Budget::UNLIMITED).is_ok());
                on_words += usize::from(builtin.on_words(&words, &mut lists).is_some());
                on_columns += usize::from(builtin.on_columns(&Vec::from_iter(words.chunks(1)), &mut [0]).is_some());
            }
            assert!(valued > 0 && 2 * on_words >= valued, "{builtin:?}");
            let unknowns = vec![Type::Unknown; builtin.takes_lists().count()];
            let gives_list = builtin.gives(&unknowns).is_ok_and(|kind| kind.depth() > 0);
            assert!(has_lists || gives_list || 2 * on_columns >= valued, "{builtin:?}");
        }
    }

    #[test]
    fn a_role_belongs_to_one_function() {
        for builtin in BUILTINS.iter().filter(|builtin| builtin.role != Role::Other) {
            assert!(std::ptr::eq(with_role(builtin.role), builtin), "{builtin:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(600))]
        #[test]
        fn words_agree_with_bigints_or_give_up(words in [word(), word(), word(), word()], list in numbers()) {
            for builtin in BUILTINS.iter() {
                let mut lists = WordLists::default();
                let as_list = Value::list(list.iter().copied()).unwrap();
                let values: Vec<Value> = builtin
                    .takes_lists()
                    .zip(words)
                    .map(|(is_list, word)| if is_list { as_list.clone() } else { word.into() })
                    .collect();
                let types: Vec<Type> = values.iter().map(|value| if value.is_number() { Type::Number } else { Type::numbers() }).collect();
                let loaded: Vec<i64> = values.iter().zip(&types).map(|(value, kind)| lists.load(value, kind).unwrap()).collect();
                if let Some(word) = builtin.on_words(&loaded, &mut lists) {
                    let quick = lists.value(word, &builtin.gives(&types).unwrap());
                    prop_assert_eq!(builtin.apply(&values, &|| Budget::UNLIMITED).ok(), quick, "{}", builtin.name);
                }
            }
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(60))]
        #[test]
        fn columns_agree_with_words_or_give_up(starts in [word(), word(), word(), word()], steps in [0..3i64, 0..3, 0..3, 0..3]) {
            for builtin in BUILTINS.iter() {
                let column = |place: usize| (0..40).map(|case| starts[place].saturating_add(case * steps[place])).collect();
                let columns: Vec<Vec<i64>> = (0..builtin.takes_lists().count()).map(column).collect();
                let mut results = [0; 40];
                if builtin.on_columns(&columns.iter().map(Vec::as_slice).collect::<Vec<_>>(), &mut results).is_some() {
                    for (case, result) in results.into_iter().enumerate() {
                        let words: Vec<i64> = columns.iter().map(|column| column[case]).collect();
                        prop_assert_eq!(builtin.on_words(&words, &mut WordLists::default()), Some(result), "{}", builtin.name);
                    }
                }
            }
        }
    }
}
