//! What the language's tests share.

use proptest::prelude::*;

/// Mostly small words, with some at the edges.
pub fn word() -> impl Strategy<Value = i64> {
    let edge = prop::sample::select(&[i64::MIN, i64::MAX, 1 << 32]);
    prop_oneof![4 => -2..14i64, 2 => 0..5000i64, 1 => any::<i64>(), 1 => edge]
}
