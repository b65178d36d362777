//! Lines that start with `def`, gathered into definitions.

use super::expression::shifted;
use super::scope::{Defined, Recurring, Resolved, Role, Scope};
use crate::language::items::{Body, Definition, Equation, Line, Pattern, Recursion};
use crate::language::tree::{Expr, Kind, Name, Operation, Operator, Unresolved};
use crate::language::value::Value;
use crate::words::{count, excerpt};
use std::sync::OnceLock;

const MAX_LINES: usize = 256;

impl Defined {
    /// Adds a definition from its lines, which have one name.
    pub(super) fn add(&mut self, lines: Vec<Equation>) -> Resolved {
        let (name, last) = (lines[0].name.clone(), &lines[lines.len() - 1]);
        let span = lines[0].span.to(last.span);
        let wanted = last.parameters.len();
        if self.numbers.contains_key(&name.text) {
            return Err(name.span.error(format!("`{}` is already defined", excerpt(&name.text))));
        }
        let patterns = patterns(&lines)?;
        let new_scope = || Scope { may_look_ahead: true, ..Scope::new(self) };
        let mut scope = new_scope();
        let body = match scope.bounded(&lines, &patterns)?.filter(|_| !scope.looks_ahead) {
            Some(body) => body,
            None if wanted == 0 => return Err(name.span.error("a constant may use only the definitions above it")),
            None => {
                scope = Scope { own_name: (lines.len() > 1).then(|| name.text.clone()), ..new_scope() };
                scope.general(lines, patterns)?
            }
        };
        let definition = Definition {
            name: name.text.to_string(),
            parameters: scope.slots[..wanted].iter().map(|(parameter, _)| parameter.to_string()).collect(),
            span,
            body,
            height: scope.height,
            constant: OnceLock::new(),
            memos: self.memos.clone(),
        };
        self.numbers.insert(name.text, self.definitions.len());
        self.definitions.push(definition);
        Ok(())
    }
}

/// What each line asks of its arguments, if the lines make one definition.
fn patterns(lines: &[Equation]) -> Resolved<Vec<Vec<Pattern>>> {
    let name = excerpt(&lines[0].name.text);
    if let Some(extra) = lines.get(MAX_LINES) {
        return Err(extra.name.span.error(format!("the limit is {MAX_LINES} lines in one definition")));
    }
    let mut all: Vec<Vec<Pattern>> = Vec::new();
    for line in lines {
        let own = line.parameters.iter().map(|parameter| Ok(pattern(parameter)?.0)).collect::<Resolved<Vec<_>>>()?;
        if all.contains(&own) {
            return Err(line.name.span.error(format!("`{name}` is already defined")));
        } else if let Some(first) = all.first().filter(|first| first.len() != own.len()) {
            return Err(line
                .name
                .span
                .error(format!("`{name}` is already defined with {}", count(first.len(), "parameter"))));
        }
        all.push(own);
    }
    if all.iter().all(|line| matches!(line.first(), Some(Pattern::Equal(_)))) {
        let unfinished = format!("the step of this recursion must come next, as in `def {name}(k + 1) = …`");
        return Err(lines[lines.len() - 1].name.span.error(unfinished));
    } else if let [only] = &all[..]
        && only.iter().any(|pattern| *pattern != Pattern::Any)
    {
        return Err(lines[0]
            .name
            .span
            .error(format!("this recursion needs a start just above it, as in `def {name}(0) = 1`")));
    }
    Ok(all)
}

/// A parameter such as `0`, `k` or `2k + 1`, and its variable.
fn pattern(parameter: &Expr) -> Resolved<(Pattern, Option<Name>)> {
    let small = |expr: &Expr| {
        if let Kind::Constant(Value::Word(word @ ..1_000_000_000)) = expr.kind { Some(word) } else { None }
    };
    let name = |expr: &Expr| match &expr.kind {
        Kind::Unresolved(Unresolved::Name(text)) => Some(Name { text: text.clone(), span: expr.span }),
        _ => None,
    };
    let linear = |multiple: &Expr, plus: i64| match &multiple.kind {
        Kind::Run(times, rest) if let [Operation { operator: Operator::Multiply, operand, .. }] = &rest[..] => {
            Some((Pattern::Linear { times: small(times).filter(|&times| times > 0)?, plus }, Some(name(operand)?)))
        }
        _ if let Some(word) = small(multiple) => Some((Pattern::Equal(word + plus), None)),
        _ => Some((if plus == 0 { Pattern::Any } else { Pattern::Linear { times: 1, plus } }, Some(name(multiple)?))),
    };
    let (multiple, plus) = shifted(parameter).unwrap_or((parameter, 0));
    let expected = "expected the name of a variable or, in a recursion, something like `0`, `k + 1` or `2k + 1`";
    linear(multiple, plus).ok_or_else(|| parameter.span.error(expected))
}

impl Scope<'_> {
    /// A line's value, with its parameters in the first slots, and so many more slots after them.
    fn line(&mut self, line: &Equation, spare: usize) -> Resolved<Expr> {
        self.slots.clear();
        for parameter in &line.parameters {
            match pattern(parameter)?.1 {
                Some(name) => self.declare(&name, Role::Sequence)?,
                None => self.reserve(),
            }
        }
        (0..spare).for_each(|_| self.reserve());
        let mut value = line.body.clone();
        self.expression(&mut value).map(|()| value)
    }

    /// The body, if the lines have the shape of a plain definition, or of starts that go up by one and then a step.
    fn bounded(&mut self, lines: &[Equation], patterns: &[Vec<Pattern>]) -> Resolved<Option<Body>> {
        let [starts @ .., last] = lines else { return Ok(None) };
        if starts.is_empty() {
            return Ok(Some(Body::Plain(self.line(last, 0)?)));
        }
        let mut starts: Vec<(Pattern, &Equation)> = patterns.iter().map(|own| own[0]).zip(starts).collect();
        starts.sort_by_key(|&(counter, _)| counter);
        let (first, shift) = match (starts[0].0, patterns[starts.len()][0]) {
            (Pattern::Equal(first @ 0..), Pattern::Any) => (first, 0),
            (Pattern::Equal(first @ 0..), Pattern::Linear { times: 1, plus }) => (first, plus),
            _ => return Ok(None),
        };
        let go_up_by_one = starts.iter().zip(first..).all(|(&(counter, _), wanted)| counter == Pattern::Equal(wanted));
        if !go_up_by_one || patterns.iter().flat_map(|own| &own[1..]).any(|other| *other != Pattern::Any) {
            return Ok(None);
        }
        let starts = starts.iter().map(|(_, start)| self.line(start, 0)).collect::<Resolved<Vec<Expr>>>()?;
        let parameters = last.parameters.len();
        self.recurring =
            Some(Recurring { name: last.name.text.clone(), parameters, starts: starts.len() as i64, shift });
        let step = self.line(last, starts.len())?;
        Ok(Some(Body::Recursion(Recursion { first, starts, shift, step })))
    }

    fn general(&mut self, lines: Vec<Equation>, patterns: Vec<Vec<Pattern>>) -> Resolved<Body> {
        let line = |(line, patterns)| Ok(Line { patterns, value: self.line(line, 0)? });
        let mut lines = lines.iter().zip(patterns).map(line).collect::<Resolved<Vec<Line>>>()?;
        // Lines with a number are tried first, and one with only names last. Otherwise they keep their order.
        lines.sort_by_key(|line| {
            let numbers = line.patterns.iter().filter(|pattern| matches!(pattern, Pattern::Equal(_))).count();
            (usize::MAX - numbers, line.patterns.iter().all(|pattern| *pattern == Pattern::Any))
        });
        Ok(Body::General(lines))
    }
}
