//! Numbers as they are written: `52`, `1_000`, `1,000`, `1e6`, `2.5e9`, `0x34`, `0b101`, and raised as in `2ⁿ⁺¹`.

use super::cursor::{Commas, Parsed, Parser};
use crate::language::arithmetic::{MAX_BITS, too_large};
use crate::language::lexer::{lowered, run_of};
use crate::language::source::Span;
use crate::language::tree::{Expr, Kind, Operation, Operator, Unresolved};
use crate::words::{commas, excerpt};
use num_bigint::BigInt;

const MAX_BITS_IN_ALL: u64 = 1 << 26;
const GROUP_MARKS: [&str; 4] = [",", "\u{202f}", "\u{2009}", "\u{a0}"];
const LEADING_ZERO: &str = "this item has a leading zero. Here a comma always separates items, so write a large number \
                            as 1000000, 1_000_000 or 1e6";

impl Parser<'_> {
    pub(super) fn numeral(&mut self) -> Parsed<Expr> {
        let digits = self.text(self.next.span);
        let may_group = self.commas != Commas::Separate;
        if !may_group && self.is(self.last, ",") && self.is_glued() && digits.len() > 1 && digits.starts_with('0') {
            return Err(self.next.span.error(LEADING_ZERO));
        }
        let text = self.text_from(self.next.span.start());
        let read = in_other_base(text).unwrap_or_else(|| decimal(text, may_group));
        let (value, length) = read.map_err(|message| self.next.span.error(message))?;
        let span = self.take(length);
        if self.commas == Commas::GroupInSet {
            self.doubt_thousands(&value, span);
        }
        self.counted(value, span)
    }

    fn counted(&mut self, value: BigInt, span: Span) -> Parsed<Expr> {
        self.bits += value.bits();
        if self.bits > MAX_BITS_IN_ALL {
            return Err(span.error(format!("the numbers pass the limit of {} bits in all", commas(MAX_BITS_IN_ALL))));
        }
        Ok(Expr::constant(value, span))
    }

    /// `10,000` can only be one number, but `52,104` may be two.
    fn doubt_thousands(&mut self, value: &BigInt, span: Span) {
        let typed = excerpt(self.text(span));
        if typed.contains(',') && !typed.contains(",0") {
            self.warnings.push(span.error(format!(
                "`{typed}` is read as the one number {}. For a list, write `{}`; to keep the one number, write `{}`",
                excerpt(&value.to_string()),
                typed.replace(',', ", "),
                typed.replace(',', "_"),
            )));
        }
    }

    /// An exponent in raised characters: a sum of products of numbers and one-letter names.
    pub(super) fn raised(&mut self) -> Parsed<Expr> {
        let whole = self.advance();
        let mut terms: Vec<Operation> = Vec::new();
        let mut start = whole.start();
        while start < whole.end() {
            let rest = self.text(Span::new(start..whole.end()));
            let unsigned = rest.strip_prefix(['⁺', '⁻']).unwrap_or(rest);
            let sign = Span::new(start..whole.end() - unsigned.len());
            let term = Span::new(sign.end()..sign.end() + run_of(unsigned, |next| !"⁺⁻".contains(next)));
            let operator = if rest.starts_with('⁻') { Operator::Subtract } else { Operator::Add };
            terms.push(Operation { operator, span: sign, operand: self.raised_product(term, whole)? });
            start = term.end();
        }
        let first =
            if terms[0].operator == Operator::Add { terms.remove(0).operand } else { Expr::constant(0i64, whole) };
        Ok(Expr { span: whole, ..run(first, terms) })
    }

    fn raised_product(&mut self, term: Span, whole: Span) -> Parsed<Expr> {
        let mut factors: Vec<Operation> = Vec::new();
        let mut start = term.start();
        while let rest = self.text(Span::new(start..term.end()))
            && let Some(first) = rest.chars().next()
        {
            let digits = run_of(rest, |next| lowered(next).is_some_and(|plain| plain.is_ascii_digit()));
            let span = Span::new(start..start + digits.max(first.len_utf8()));
            let plain: String = self.text(span).chars().filter_map(lowered).collect();
            let operand = if digits > 0 {
                self.counted(decimal(&plain, false).map_err(|message| span.error(message))?.0, span)?
            } else {
                Expr { kind: Kind::Unresolved(Unresolved::Name(self.interned(&plain))), span }
            };
            factors.push(Operation { operator: Operator::Multiply, span, operand });
            start = span.end();
        }
        if factors.is_empty() {
            return Err(whole.error("this exponent has a sign with nothing after it"));
        }
        Ok(run(factors.remove(0).operand, factors))
    }
}

/// An operand and the operations on it, if there are any.
pub(super) fn run(first: Expr, mut rest: Vec<Operation>) -> Expr {
    let Some(last) = rest.last() else { return first };
    let span = first.span.to(last.operand.span);
    rest.shrink_to_fit();
    Expr { kind: Kind::Run(first.into(), rest), span }
}

/// The number that starts a text and its length, if it is hexadecimal or binary.
fn in_other_base(text: &str) -> Option<Result<(BigInt, usize), String>> {
    let mut marks = [("0x", 16u32), ("0X", 16), ("0b", 2), ("0B", 2)].into_iter();
    let (digits, base) = marks.find_map(|(mark, base)| Some((text.strip_prefix(mark)?, base)))?;
    let length = run_of(digits, |next| next.is_alphanumeric() && next.is_ascii() || next == '_');
    let bits = length as f64 * f64::from(base).log2();
    if length == 0 {
        return None;
    } else if bits > MAX_BITS as f64 {
        return Some(Err(too_large(bits)));
    }
    let typed = &text[..length + 2];
    let value = BigInt::parse_bytes(&digits.as_bytes()[..length], base);
    Some(
        value
            .map(|value| (value, typed.len()))
            .ok_or_else(|| format!("`{}` is not a number in base {base}", excerpt(typed))),
    )
}

/// The decimal number that starts a text, and its length.
fn decimal(text: &str, may_group: bool) -> Result<(BigInt, usize), String> {
    let digits_at = |start: usize| run_of(&text[start..], |next| next.is_ascii_digit());
    let digits_after = |end: usize, mark: &str| text[end..].starts_with(mark).then(|| digits_at(end + mark.len()));
    let mut end = digits_at(0);
    let may_group = may_group && end <= 3 && !text.starts_with('0');
    loop {
        if let Some(digits @ 1..) = digits_after(end, "_") {
            end += 1 + digits;
        } else if let Some(mark) = GROUP_MARKS.iter().find(|mark| may_group && digits_after(end, mark) == Some(3)) {
            end += mark.len() + 3;
        } else {
            break;
        }
    }
    let decimals = digits_after(end, ".").unwrap_or(0);
    end += decimals + usize::from(decimals > 0);
    let digits: String = text[..end].chars().filter(char::is_ascii_digit).collect();
    let mut zeros = 0;
    if let Some(mark) = ["e", "E", "e+", "E+"].into_iter().find(|mark| digits_after(end, mark) > Some(0)) {
        let start = end + mark.len();
        end = start + digits_at(start);
        zeros = text[start..end].parse().unwrap_or(u32::MAX) as usize;
    }
    if zeros == 0 && decimals == 1 && digits.ends_with('0') {
        // `52.0` is 52, but `1.000` may be a thousand.
        return decimal(&digits[..digits.len() - 1], false).map(|(value, _)| (value, end));
    }
    let Some(zeros) = zeros.checked_sub(decimals) else {
        let typed = excerpt(&text[..end]);
        return Err(format!("`{typed}` is not a whole number. In a script, a half is written `fraction(1, 2)`"));
    };
    let bits = (digits.len() + zeros - 1) as f64 * std::f64::consts::LOG2_10;
    if bits > MAX_BITS as f64 {
        return Err(too_large(bits));
    }
    let digits: BigInt = digits.parse().map_err(|_| "expected digits")?;
    Ok((digits * BigInt::from(10).pow(zeros as u32), end))
}
