//! A trick's opening lines, and its statements that move no cards. The rest are in `handling`, `choice`, `block` and
//! `routine`.
//!
//! ```text
//! trick     = "trick" ID ":" [for-clause {clause} | for-all {for-all} {given}] statement {statement}
//! for-all   = "for" "all" NAME [":" ("nat" | "int")] {"," NAME [":" ("nat" | "int")]}
//! statement = handling | choose | find | compound | do | given | "let" NAME "=" expression | "say" QUOTATION
//!           | "show" expression | "deduce" column "from" column {"," column} | "tally" column
//! given     = "given" expression {"," expression}
//! ```

use super::cursor::{Commas, Parsed, Parser};
use super::draft::Draft;
use super::draft::Routines;
use crate::language::items::{Declared, Trick};
use crate::language::lexer::{Lexeme, Token};
use crate::language::script::{Action, Piece, Purpose, Statement};
use crate::language::source::{Diagnostic, Span};
use crate::language::tree::Clause;
use crate::words::{excerpt, list, similar};

/// The word that opens each statement, and examples of how it goes on.
const FORMS: [(&str, &str); 26] = [
    ("packet", "`packet deck = [1..52]` or `packet hand = cards(\"AS 10H\")`"),
    ("move", "`move 5 from deck to hand`, `move all from hand under deck` or `move 1 from bottom of deck to hand`"),
    ("deal", "`deal 5 from deck to hand` or `deal all from deck into 3 piles face up`"),
    ("take", "`take card(\"AS\") from deck to hand` or `take place 5 from deck to hand`"),
    ("insert", "`insert hand into deck at 5` or `insert hand into deck anywhere`"),
    ("gather", "`gather 3 piles into deck` or `gather 3 piles into deck in any order`"),
    ("cut", "`cut deck at 10` or `cut deck anywhere`"),
    ("turn", "`turn deck`, `turn top 2 of deck` or `turn place 5 of deck`"),
    ("shuffle", "`shuffle deck` or `shuffle deck by outfaro`"),
    ("weave", "`weave half into deck`"),
    ("riffle", "`riffle deck` or `riffle half into deck`"),
    ("overhand", "`overhand deck`"),
    ("choose", "`choose k in 1..10` or `choose card in deck where red(card)`"),
    ("let", "`let noted = deck[1]`"),
    ("repeat", "`repeat 3 times … end` or `repeat any times … end`"),
    ("while", "`while length(deck) > 1 … end`"),
    ("for", "`for each i in 1..3 … end`"),
    ("if", "`if red(deck[1]) then … else … end`"),
    ("invariant", "`invariant length(deck) = n`"),
    ("do", "`do drop(deck, 5)`"),
    ("say", "`say \"Deal {n} cards.\"`"),
    ("given", "`given red(deck[1])`"),
    ("find", "`find k in 1..10`, `find order of deck` or `find route of up to 6 moves … end`"),
    ("show", "`show deck[1] = noted`"),
    ("deduce", "`deduce deck[1] from last(deck)`"),
    ("tally", "`tally position(noted, deck)`"),
];
/// The words that end a block: its own, and those that open an item.
const ENDINGS: [&str; 8] = ["end", "else", "claim", "table", "trick", "theorem", "def", "routine"];

impl Parser<'_> {
    pub(super) fn trick(&mut self, routines: &Routines) -> Parsed<Trick> {
        let for_all = self.for_all()?;
        let clauses = if for_all.is_empty() { self.for_line()? } else { Vec::new() };
        let mut draft = Draft::new(clauses, for_all, routines);
        let mut hypotheses = Vec::new();
        while !draft.trick.for_all.is_empty() && self.at("given") {
            hypotheses.extend(self.statement(&mut draft)?);
        }
        let statements = self.statements(&mut draft)?;
        if self.at("end") || self.at("else") {
            let open = if self.at("end") { "`repeat`, `while`, `for each` or `if`" } else { "`if`" };
            let found = self.text(self.next.span);
            return Err(self.next.span.error(format!("no {open} is open here, so this `{found}` is one too many")));
        } else if statements.is_empty() {
            return Err(self.expected("a statement, such as `packet deck = [1..52]`"));
        }
        Ok(Trick { statements, hypotheses, ..draft.finish() })
    }

    fn for_all(&mut self) -> Parsed<Vec<Declared>> {
        let mut variables = Vec::new();
        while self.then_at("all") && self.eat("for") {
            self.advance();
            variables.extend(self.separated(",", Self::size)?);
        }
        if !variables.is_empty() && self.at("in") {
            return Err(self.next.span.error(
                "`for all` takes no range; write `given 1 <= n` on the next line, or leave out `all` to try each value",
            ));
        }
        Ok(variables)
    }

    fn size(&mut self) -> Parsed<Declared> {
        let name = self.name("the name of a variable")?;
        let has_type = self.eat(":");
        let is_natural = has_type && self.eat("nat");
        if has_type && !is_natural && !self.eat("int") {
            return Err(self.expected("`nat` or `int`"));
        }
        Ok(Declared { name, is_natural, is_sequence: false })
    }

    /// A `let` belongs to the `for` line only if a `for` or a `where` follows it.
    fn for_line(&mut self) -> Parsed<Vec<Clause>> {
        let mut clauses = Vec::new();
        let mut settled = (0, self.last, self.next);
        loop {
            if self.at("for") && !self.at_for_each() {
                self.advance();
                clauses.extend(self.separated(",", Self::generator)?);
            } else if !clauses.is_empty() && self.eat("where") {
                clauses.push(Clause::Where(self.expression()?));
            } else if !clauses.is_empty() && self.eat("let") {
                let name = self.name("the name of a variable")?;
                self.expect("=")?;
                clauses.push(Clause::Let(name, self.expression()?));
                continue;
            } else {
                clauses.truncate(settled.0);
                (_, self.last, self.next) = settled;
                return Ok(clauses);
            }
            settled = (clauses.len(), self.last, self.next);
        }
    }

    pub(super) fn at_end_of_block(&self) -> bool {
        self.next.token == Token::End || ENDINGS.iter().any(|word| self.at(word))
    }

    /// Up to an `end`, an `else`, or the end of the trick.
    pub(super) fn statements(&mut self, draft: &mut Draft) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        while !self.at_end_of_block() {
            statements.extend(self.statement(draft)?);
        }
        Ok(statements)
    }

    /// One statement as it is written, which may come to several.
    pub(super) fn statement(&mut self, draft: &mut Draft) -> Parsed<Vec<Statement>> {
        let start = self.next.span;
        draft.count_statement(start)?;
        let actions = if self.at_compound() {
            return self.nested(|parser| parser.compound(draft));
        } else if draft.names.built_in_at.is_some() && self.eat("require") {
            let condition = draft.operand(self.expression()?, Purpose::Condition);
            self.expect("else")?;
            vec![Action::Require { condition, reason: self.speech(draft)? }]
        } else {
            self.guided(draft.routines, |parser| parser.line(draft))?
        };
        let span = draft.placed(self.since(start));
        Ok(actions.into_iter().map(|action| Statement { span, action }).collect())
    }

    /// Reads a statement or the first line of a block. If its words are not in their places, says how it is written.
    pub(super) fn guided<T>(&mut self, routines: &Routines, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let start = self.next.span;
        let Some((word, form)) = FORMS.into_iter().find(|(word, _)| self.at(word)) else {
            return Err(self.unknown_statement(routines));
        };
        let fault = match read(self) {
            Ok(_) if self.is_on_same_line() && self.next.token != Token::End && !self.opens_statement(self.next) => {
                self.expected(&format!("the end of this `{word}`"))
            }
            Err(fault) if fault.span == self.next.span && fault.message.starts_with("expected") => fault,
            read => return read,
        };
        let Diagnostic { span, message, .. } = match self.is_on_same_line() && self.next.token != Token::End {
            true => fault,
            false => self.since(start).error(format!("this `{word}` is not complete: {}", fault.message)),
        };
        Err(span.error(format!("{message}. Write it like {form}")))
    }

    /// Whether a word opens a statement or an item, or closes a block.
    pub(super) fn opens_statement(&self, lexeme: Lexeme) -> bool {
        FORMS.iter().map(|(word, _)| word).chain(&ENDINGS).any(|word| self.is(lexeme, word))
    }

    /// A statement that holds no others. Each condition of a `given` is an action.
    fn line(&mut self, draft: &mut Draft) -> Parsed<Vec<Action>> {
        let start = self.advance();
        Ok(vec![match self.text(start) {
            "given" => {
                let conditions =
                    self.with_commas(Commas::Separate, |parser| parser.separated(",", Self::expression))?;
                let given = |condition| Action::Given(draft.operand(condition, Purpose::Condition));
                return Ok(conditions.into_iter().map(given).collect());
            }
            "let" => {
                let variable = draft.variable(self.name("the name of a variable")?)?;
                self.expect("=")?;
                Action::Let { variable, value: draft.operand(self.expression()?, Purpose::Value(variable)) }
            }
            "show" => Action::Show(draft.operand(self.expression()?, Purpose::Condition)),
            "deduce" => {
                let deduction = self.deduction()?;
                let hidden = draft.reported(deduction.hidden);
                Action::Deduce { hidden, clues: deduction.clues.into_iter().map(|clue| draft.reported(clue)).collect() }
            }
            "tally" => {
                let mut columns = self.columns()?;
                if columns.len() > 1 || std::mem::replace(&mut draft.has_tally, true) {
                    return Err(start.error("a trick tallies one value; for two, use a list, as in `tally [a, b]`"));
                }
                Action::Tally(draft.reported(columns.remove(0)))
            }
            "invariant" => {
                return Err(
                    start.error("an `invariant` comes first in a `repeat`, `while` or `for each`; elsewhere, `show`")
                );
            }
            "say" => Action::Say(self.speech(draft)?),
            "choose" => self.choose(draft)?,
            "find" => self.find(draft)?,
            "do" => self.call(draft)?,
            _ => self.handling(draft)?,
        }])
    }

    /// A quotation, with a value in each pair of braces.
    fn speech(&mut self, draft: &mut Draft) -> Parsed<Vec<Piece>> {
        if self.next.token != Token::Quoted {
            return Err(self.expected("words in quotation marks"));
        }
        let whole = self.next;
        let mut rest = self.quotation();
        let after = (self.last, self.next);
        let end = whole.span.start() + self.text(whole.span).char_indices().next_back().map_or(0, |(byte, _)| byte);
        let mut pieces = Vec::new();
        while let Some((words, inside)) = rest.split_once('{') {
            let brace = end - inside.len() - 1;
            self.next = whole;
            self.take(brace + 1 - whole.span.start());
            let value =
                self.expression().ok().filter(|_| self.text(self.next.span) == "}" && self.next.span.end() <= end);
            let unreadable = "this `{` needs one value and then `}`, as in `say \"Deal {n + 1} cards.\"`";
            let value = value.ok_or_else(|| Span::new(brace..brace + 1).error(unreadable))?;
            pieces.extend([Piece::Words(words.to_owned()), Piece::Value(draft.operand(value, Purpose::Said))]);
            rest = self.text(Span::new(self.next.span.end()..end));
        }
        pieces.push(Piece::Words(rest.to_owned()));
        (self.last, self.next) = after;
        Ok(pieces)
    }

    fn unknown_statement(&self, routines: &Routines) -> Diagnostic {
        let found = self.text(self.next.span);
        let openings = FORMS.map(|(word, _)| word);
        let advice = match similar(&found.to_lowercase(), openings.into_iter().chain(["end", "else"])) {
            _ if self.next.token != Token::Word => return self.expected("a statement"),
            _ if let Some(routine) = routines.get(found) => format!("write `{}`", routine.usage()),
            _ if self.then_at("=") => {
                format!("write `packet {0} = …` to lay cards, or `let {0} = …` to name a value", excerpt(found))
            }
            Some(near) => format!("the nearest is `{near}`"),
            None => format!("a statement starts with {}", list(openings.map(|word| format!("`{word}`")), "or")),
        };
        self.next.span.error(format!("`{}` is not a statement; {advice}", excerpt(found)))
    }
}
