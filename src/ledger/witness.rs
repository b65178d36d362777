//! How a check tells of a case that fails.

/// A case that fails: the values that name it, and what happens in it.
#[derive(Clone, Debug)]
pub struct Witness {
    pub values: Vec<(String, String)>,
    pub story: String,
    /// The case could not be decided in time, so it refutes nothing.
    pub(super) is_undecided: bool,
}

/// What one case of a claim gives.
pub type CaseResult = Result<(), Witness>;

/// `witness!(cards, start = 1; "…")`: the named values, and a formatted story.
macro_rules! witness {
    ($($name:ident $(= $value:expr)?),* ; $($story:tt)*) => {{
        $($(let $name = $value;)?)*
        let values = vec![$((stringify!($name).to_owned(), $name.to_string())),*];
        $crate::ledger::witness::Witness { values, story: format!($($story)*), is_undecided: false }
    }};
}
pub(super) use witness;

/// Ok if the condition holds, and otherwise a [`witness!`].
macro_rules! ensure {
    ($holds:expr, $($witness:tt)*) => {
        if $holds { Ok(()) } else { Err($crate::ledger::witness::witness!($($witness)*)) }
    };
}
pub(super) use ensure;
