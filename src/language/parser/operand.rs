//! What operators work on.
//!
//! ```text
//! operand = atom {"[" sum [".." sum ["step" sum]] "]"}
//! atom    = NUMBER | QUOTATION | NAME | NAME "(" [expression {"," expression}] ")" | "(" expression ")"
//!         | "if" expression "then" expression "else" expression
//!         | "[" [part {"," part}] "]" | "[" expression clause {clause} "]"
//!         | FOLDING "(" generator {"," generator} "," expression ")"
//!         | "orbit" "(" NAME "=" sum "," sum ")"
//! part    = expression [".." sum ["step" sum]]
//! generator = NAME "in" domain ["where" expression]
//! ```

use super::cursor::{Commas, Parsed, Parser};
use crate::language::lexer::{Lexeme, Token};
use crate::language::tree::{Clause, Expr, Fold, Folding, Kind, Orbit, Part, Unresolved};

const FOLDINGS: [(&str, Folding); 8] = [
    ("sum", Folding::Sum),
    ("product", Folding::Product),
    ("min", Folding::Min),
    ("max", Folding::Max),
    ("count", Folding::Count),
    ("all", Folding::All),
    ("exists", Folding::Exists),
    ("first", Folding::First),
];

impl<'a> Parser<'a> {
    pub(super) fn operand(&mut self) -> Parsed<Expr> {
        if self.at_if() {
            return self.choice(Self::sum);
        }
        let atom = self.atom()?;
        self.indexed(atom)
    }

    fn indexed(&mut self, list: Expr) -> Parsed<Expr> {
        let start = list.span;
        if !self.eat("[") {
            return Ok(list);
        }
        let kind = match self.enclosed("]", Self::part)? {
            Part::One(position) => Kind::Index([list, position].into()),
            Part::Range(range) => Kind::Slice(list.into(), range),
        };
        let entry = Expr { kind, span: self.since(start) };
        self.nested(|parser| parser.indexed(entry))
    }

    /// What stands before a closing bracket, where commas separate.
    fn enclosed<T>(&mut self, closing: &str, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let parsed = self.with_commas(Commas::Separate, |parser| parser.nested(inner))?;
        self.expect(closing).map(|()| parsed)
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let start = self.next.span;
        let kind = if self.next.token == Token::Digits {
            return self.numeral();
        } else if self.next.token == Token::Quoted {
            Kind::Unresolved(Unresolved::Quotation(self.quotation().into()))
        } else if self.eat("(") {
            let inner = self.nested(Self::expression)?;
            self.expect(")").map(|()| inner.kind)?
        } else if self.eat("[") {
            self.enclosed("]", Self::list)?
        } else if let Some(&(_, folding)) = FOLDINGS.iter().find(|(word, _)| self.at_binding(word, "in")) {
            self.advance();
            self.advance();
            self.enclosed(")", |parser| parser.fold(folding))?
        } else if self.at_binding("orbit", "=") {
            self.advance();
            self.advance();
            self.enclosed(")", Self::orbit)?
        } else {
            self.name_or_call()?
        };
        Ok(Expr { kind, span: self.since(start) })
    }

    /// The words inside the next token's quotation marks.
    pub(super) fn quotation(&mut self) -> &'a str {
        let span = self.advance();
        let mut characters = self.text(span).chars();
        characters.next();
        characters.next_back();
        characters.as_str()
    }

    /// Whether the text goes on `word(NAME sign`.
    fn at_binding(&self, word: &str, sign: &str) -> bool {
        let after = || self.ahead().skip(1).take(3).collect::<Vec<Lexeme>>();
        self.at(word)
            && matches!(after()[..], [open, name, next] if self.is(open, "(") && name.token == Token::Word && self.is(next, sign))
    }

    fn name_or_call(&mut self) -> Parsed<Kind> {
        let name = self.name("a number, a name or `(`")?;
        if self.at_modulus() || !self.at("(") {
            return Ok(Kind::Unresolved(Unresolved::Name(name.text)));
        }
        Ok(Kind::Unresolved(Unresolved::Call((name, self.arguments()?).into())))
    }

    /// Expressions in round brackets.
    pub fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        self.expect("(")?;
        self.enclosed(
            ")",
            |parser| if parser.at(")") { Ok(Vec::new()) } else { parser.separated(",", Self::expression) },
        )
    }

    fn part(&mut self) -> Parsed<Part> {
        let first = self.expression()?;
        Ok(if self.eat("..") { Part::Range(self.interval(first)?) } else { Part::One(first) })
    }

    fn list(&mut self) -> Parsed<Kind> {
        if self.at("]") {
            return Ok(Kind::List(Vec::new()));
        }
        match self.part()? {
            Part::One(term) if self.at("for") => {
                Ok(Kind::Fold(Fold { folding: Folding::List, clauses: self.clauses()?, term }.into()))
            }
            first => {
                let mut parts = vec![first];
                while self.eat(",") && !self.at("]") {
                    parts.push(self.part()?);
                }
                Ok(Kind::List(parts))
            }
        }
    }

    fn fold(&mut self, folding: Folding) -> Parsed<Kind> {
        let mut clauses = Vec::new();
        loop {
            let name = self.name("the name of a variable")?;
            self.expect("in")?;
            let may_be_open = matches!(folding, Folding::First | Folding::Exists);
            clauses.push(Clause::For(name, if may_be_open { self.open_domain()? } else { self.domain()? }));
            if self.eat("where") {
                clauses.push(Clause::Where(self.expression()?));
            }
            if self.at(")") && matches!(folding, Folding::Count | Folding::First | Folding::Exists) {
                return Ok(Kind::Fold(Fold { folding, clauses, term: Expr::constant(true, self.next.span) }.into()));
            }
            self.expect(",")?;
            // The last of the arguments is the term, even if it is a test such as `i in xs`.
            if !(self.at_variable() && self.outside_brackets().any(|lexeme| self.is(lexeme, ","))) {
                return Ok(Kind::Fold(Fold { folding, clauses, term: self.expression()? }.into()));
            }
        }
    }

    fn orbit(&mut self) -> Parsed<Kind> {
        let name = self.name("the name of a variable")?;
        self.expect("=")?;
        let start = self.sum()?;
        self.expect(",")?;
        Ok(Kind::Orbit(Orbit { name, start, next: self.sum()? }.into()))
    }

    /// The tokens ahead that are in no further bracket, up to the bracket that closes this one.
    fn outside_brackets(&self) -> impl Iterator<Item = Lexeme> + use<'a> {
        let with_depths = self.ahead().scan(0usize, |depth, lexeme| {
            match lexeme.token {
                Token::Sign("(" | "[") => *depth += 1,
                Token::Sign(")" | "]") => *depth = depth.checked_sub(1)?,
                _ => {}
            }
            Some((lexeme, *depth))
        });
        with_depths.filter(|&(_, depth)| depth == 0).map(|(lexeme, _)| lexeme)
    }

    /// Whether the next word opens a choice of value. A variable or function may be named `if` too, as in `if - 1`,
    /// but then no `then` follows an operand.
    pub(super) fn at_if(&self) -> bool {
        if !self.at("if") {
            return false;
        }
        match self.ahead().nth(1).map(|lexeme| lexeme.token) {
            Some(Token::Word | Token::Digits | Token::Sign("not" | "all" | "[")) => true,
            Some(Token::Sign("(" | "-" | "+")) => {
                let ends_condition = |lexeme: &Lexeme| {
                    ["if", ",", "show", "where", "for", "given", "by", "def", "claim", "theorem"]
                        .iter()
                        .any(|word| self.is(*lexeme, word))
                };
                let condition: Vec<Lexeme> =
                    self.outside_brackets().skip(1).take_while(|lexeme| !ends_condition(lexeme)).collect();
                condition.windows(2).any(|pair| {
                    let ends_operand = !matches!(pair[0].token, Token::Sign(sign) if ![")", "]", "!"].contains(&sign));
                    ends_operand && self.is(pair[1], "then")
                })
            }
            _ => false,
        }
    }

    /// `widest` reads the value after `else`, unless the one after `then` is plainly no condition. So
    /// `if a < b then b else a = max(a, b)` compares the whole choice.
    pub(super) fn choice(&mut self, widest: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        let start = self.advance();
        self.nested(|parser| {
            let condition = parser.expression()?;
            parser.expect("then")?;
            let chosen = parser.expression()?;
            parser.expect("else")?;
            let other = if may_be_condition(&chosen) { widest(parser)? } else { parser.sum()? };
            Ok(Expr { kind: Kind::If([condition, chosen, other].into()), span: parser.since(start) })
        })
    }
}

fn may_be_condition(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Constant(_) | Kind::Run(..) | Kind::List(_) | Kind::Index(_) | Kind::Slice(..) | Kind::Builtin(..) => {
            false
        }
        Kind::Unresolved(Unresolved::Name(name)) => ["true", "false"].contains(&&**name),
        Kind::If(parts) => may_be_condition(&parts[1]),
        _ => true,
    }
}
