//! The working of a trick's proof, in words that the terminal and the pages share.

use crate::kernel::{Form, Sort, Symbol, Term};
use crate::language::source::{Source, Span};
use crate::prover::printed;
use crate::sizes::working::{Example, Journey, Layout, Part, Route, Stage};
use crate::sizes::{Need, Origin, Translation};
use crate::words::{count, join, list};
use std::collections::BTreeSet;

/// A round with more cases shows only one, if a formula covers them all.
const FEW_CASES: usize = 4;

/// In words and cells, backticks mark the script's own text.
#[derive(Clone, Debug)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    Table(Moves),
    /// Words that stand for some tables, which a page can unfold.
    Folded(String, Vec<Moves>),
}

#[derive(Clone, Debug)]
pub struct Moves {
    /// Its case, if there are several.
    pub caption: Option<String>,
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

struct Teller<'a> {
    translation: &'a Translation,
    source: &'a Source,
    blocks: Vec<Block>,
    /// Those that the part under way has used.
    symbols: BTreeSet<Symbol>,
}

pub fn told(translation: &Translation, parts: &[Part], source: &Source) -> Vec<Block> {
    let mut teller = Teller { translation, source, blocks: Vec::new(), symbols: BTreeSet::new() };
    parts.iter().for_each(|part| teller.part(part));
    teller.checks();
    teller.blocks
}

impl Teller<'_> {
    fn say(&mut self, words: String) {
        self.blocks.push(Block::Paragraph(words));
    }

    fn formula(&mut self, term: &Term) -> String {
        self.symbols.extend(term.symbols());
        let text = printed(term);
        // A remainder needs its brackets only inside arithmetic.
        let first = if matches!(term.form(), Form::Compare(_)) { &term.parts()[0] } else { term };
        let bracketed = printed(first);
        match bracketed.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')) {
            Some(inner) if *first.form() == Form::Remainder => text.replacen(&bracketed, inner, 1),
            _ => text,
        }
    }

    fn conditions(&mut self, conditions: &[Term]) -> String {
        list(Vec::from_iter(conditions.iter().map(|own| self.formula(own))), "and")
    }

    fn quoted(&self, span: Span) -> String {
        format!("`{}`", self.source.phrase(span))
    }

    fn statement(&self, span: Span) -> [String; 2] {
        [self.source.line(span).to_string(), self.quoted(span)]
    }

    fn part(&mut self, part: &Part) {
        let is_empty = part.journeys.is_empty() && part.layouts.is_empty();
        match part.turn_of {
            Some(whole) if !is_empty || !part.invariants.is_empty() => {
                self.blocks.push(Block::Heading(format!("One turn of the loop on line {}", self.source.line(whole))));
            }
            None if !is_empty => self.blocks.push(Block::Heading("Where the cards go".to_owned())),
            _ => return,
        }
        let invariants = list(part.invariants.iter().map(|span| self.quoted(*span)), "and");
        if !invariants.is_empty() {
            self.say(format!(
                "The loop starts with {invariants} true. Suppose that it is still true before some turn."
            ));
        }
        for (journey, example) in &part.journeys {
            self.journey(journey, example.as_ref());
        }
        for layout in &part.layouts {
            let block = self.layout(layout);
            self.blocks.push(block);
        }
        self.legend();
        if !invariants.is_empty() {
            self.say(
                "The turn leaves the invariant true in every case, so it holds after any number of turns.".to_owned(),
            );
        }
    }

    fn journey(&mut self, journey: &Journey, example: Option<&Example>) {
        let card = journey.card.map_or("any card".to_owned(), |span| format!("the card {}", self.quoted(span)));
        let mut opening = format!("Follow {card}. Places count from 1 at the top.");
        if let Some(example) = example.filter(|example| !example.values.is_empty()) {
            let values =
                example.values.iter().map(|(letter, value)| format!("{} = {value}", self.formula(&letter.term())));
            opening += &format!(" The example has {}.", list(Vec::from_iter(values), "and"));
        }
        self.say(opening);
        for (number, stage) in journey.stages.iter().enumerate() {
            self.stage(stage, example.map(|example| &example.routes[number]));
        }
        let last = journey.stages.iter().rposition(|stage| stage.start.as_ref().is_none_or(|start| !start.follows));
        let rounds = &journey.stages[last.unwrap_or(0)..];
        let places: Option<Vec<&Term>> = rounds.iter().map(|stage| stage.end_in_all.as_ref()).collect();
        if let Some(places) = places.filter(|places| places.len() > 1) {
            let places = join(Vec::from_iter(places.iter().map(|place| self.formula(place))), ", then ");
            self.say(format!("Put each round into the next: the card's place becomes {places}."));
        }
    }

    /// `example` has the number of its route, and its places.
    fn stage(&mut self, stage: &Stage, example: Option<&(usize, Vec<i64>)>) {
        if let Some(start) = &stage.start {
            let (letter, packet) = (&start.letter.name, self.translation.packet_name(start.packet));
            self.say(match start.lost_at {
                Some(span) => {
                    format!("After line {} it lies at some place {letter} of {packet}.", self.source.line(span))
                }
                None if start.follows => format!("Call that place {letter}."),
                None => format!("Say that it lies at place {letter} of {packet}."),
            });
        }
        // The case of the example comes first.
        let first = example.map_or(0, |(taken, _)| *taken);
        let mut tables = vec![self.route(&stage.routes[first], example.map(|(_, places)| &places[..]))];
        let others = stage.routes.iter().enumerate().filter(|(number, _)| *number != first);
        tables.extend(others.map(|(_, route)| self.route(route, None)));
        let cases = tables.len();
        if cases > FEW_CASES && stage.end.is_some() {
            self.blocks.push(Block::Table(tables.remove(0)));
            self.blocks
                .push(Block::Folded(format!("The other {} go in the same way.", count(cases - 1, "case")), tables));
        } else {
            self.blocks.extend(tables.into_iter().map(Block::Table));
        }
        if let Some((packet, place)) = &stage.end {
            let (packet, place) = (self.translation.packet_name(*packet), self.formula(place));
            self.say(format!(
                "{} it comes to place {place} of {packet}.",
                if cases > 1 { "In every case" } else { "So" }
            ));
        }
    }

    fn route(&mut self, route: &Route, example: Option<&[i64]>) -> Moves {
        let has_rounds = route.steps.iter().any(|step| step.round.is_some());
        let mut rows = Vec::new();
        for (row, step) in route.steps.iter().enumerate() {
            let is_new = route.steps[..row].last().is_none_or(|last| last.round != step.round);
            let round =
                has_rounds.then(|| step.round.filter(|_| is_new).map(|own| own.to_string()).unwrap_or_default());
            let (packet, place) = (self.translation.packet_name(step.packet), self.formula(&step.place));
            let spot = format!("{packet}, place {place}{}", if step.is_turned { ", turned over" } else { "" });
            let cells = round.into_iter().chain(self.statement(step.span)).chain([spot]);
            rows.push(cells.chain(example.map(|places| places[row].to_string())).collect());
        }
        let ending = if rows.is_empty() { ", it stays where it is." } else { ":" };
        let caption =
            (!route.conditions.is_empty()).then(|| format!("If {}{ending}", self.conditions(&route.conditions)));
        let headings = has_rounds.then_some("Round").into_iter().chain(["Line", "Move", "The card is then in"]);
        Moves { caption, headings: headings.chain(example.map(|_| "Example")).collect(), rows }
    }

    fn layout(&mut self, layout: &Layout) -> Block {
        let row = |(conditions, terms): &(Vec<Term>, [Term; 2])| {
            let case = (!conditions.is_empty()).then(|| self.conditions(conditions));
            terms.iter().map(|term| self.formula(term)).chain(case).collect()
        };
        let rows = Vec::from_iter(layout.cases.iter().map(row));
        let ([line, statement], packet) = (self.statement(layout.span), self.translation.packet_name(layout.packet));
        let caption = format!("After {statement} on line {line}, at any place {} of {packet}:", layout.place.name);
        let headings = ["Cards in all", "The card there"].into_iter().chain((rows.len() > 1).then_some("If"));
        Block::Table(Moves { caption: Some(caption), headings: headings.collect(), rows })
    }

    /// Says what the unknowns stand for that the script has no names for.
    fn legend(&mut self) {
        let meaning = |symbol: Symbol| {
            let (origin, span) = self.translation.origins.get(&symbol)?;
            let (name, line) = (&symbol.name, self.source.line(*span));
            Some(match origin {
                Origin::Named => return None,
                Origin::ChosenPlace => format!("{name} is the place of what is chosen on line {line}"),
                Origin::CutSize => format!("{name} is the number of cards cut on line {line}"),
                Origin::Turn => format!("{name} is the number of the turn"),
                Origin::Found => format!("{name} is what line {line} finds"),
                Origin::AtHead if symbol.sort == Sort::Number => format!("{name} is as the last turn left it"),
                Origin::AtHead => format!("{name}(i) is what the last turn left at place i"),
                Origin::Source => format!("{name}(i) is where the card at place i was before line {line}"),
                Origin::Target => format!("{name}(i) is where line {line} takes the card from place i"),
                Origin::Taken => format!(
                    "{name}(i) is how many of the top i cards come from the first packet in the riffle on line {line}, so \
                     it rises by 0 or 1 with each place"
                ),
            })
        };
        let meanings = Vec::from_iter(std::mem::take(&mut self.symbols).into_iter().filter_map(meaning));
        if !meanings.is_empty() {
            self.say(format!("Here {}.", join(meanings, "; ")));
        }
    }

    fn checks(&mut self) {
        self.blocks.push(Block::Heading("What the proof checker accepted".to_owned()));
        let mut stated: Vec<(Span, Need)> = Vec::new();
        let obligations = self.translation.obligations.iter().map(|own| (own.span, own.need));
        for own in obligations.filter(|(_, need)| need.is_stated() || *need == Need::Ending) {
            stated.extend((!stated.contains(&own)).then_some(own));
        }
        for (span, need) in stated {
            let ([line, statement], words) = (self.statement(span), need.words());
            self.say(format!("On line {line}, {words}: {statement}."));
        }
        let others = "Also, every move has its cards, every choice has an option, and every expression has a value.";
        self.say(others.to_owned());
    }
}
