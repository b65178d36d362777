//! What each move does to the packets, and what it needs.

use super::list::{CARD, List, PACKET, PLACE, Places};
use super::terms::{
    add, all, as_word, at_most, between, choice, divide, equal, every, int, less, shifted, subtract, truth,
};
use super::{Origin, Symbolic, Translated, Translator, refusal};
use crate::kernel::{Form, Symbol, Term};
use crate::language::builtins::Role;
use crate::language::script::{Amount, Edge, Move, Operand, PacketRef, Receivers};
use crate::language::source::Span;
use crate::language::tree::Kind;
use crate::sizes::obligation::{Basis, Need};

/// The highest number of a pile.
const MAX_PILE: i64 = 30;

/// The packets that a pile's number may mean, each with the condition on which it does. Exactly one of them holds.
type Cases = Vec<(Term, usize)>;

type Act<'f, 'a> = dyn Fn(&mut Translator<'a>, &[usize]) -> Translated<()> + 'f;

fn entry(sequence: &Symbol, index: &Term) -> Term {
    sequence.term().join(Form::Entry, index)
}

impl<'a> Translator<'a> {
    pub(super) fn cards(&self, packet: usize) -> List {
        self.state.packets.get(packet).cloned().unwrap_or_else(List::empty)
    }

    pub(super) fn stem(&self, packet: usize) -> String {
        self.made.packet_name(packet).replace(' ', "_")
    }

    pub(super) fn put(&mut self, packet: usize, cards: &List) {
        if packet >= self.state.packets.len() {
            self.state.packets.resize(packet + 1, List::empty());
        }
        self.note_length(&cards.length);
        self.state.packets[packet] = self.named_list(PACKET, cards);
    }

    pub(super) fn pile(&mut self, number: &Term, span: Span) -> Translated<Cases> {
        let named = self.trick.packets.len();
        if let Some(pile) = as_word(number) {
            let is_near = (0..=MAX_PILE).contains(&pile);
            let packet = is_near.then(|| vec![(truth(true), named + pile as usize)]);
            return packet.ok_or_else(|| refusal(span, &format!("a pile that is not from 0 to {MAX_PILE}")));
        }
        let in_use = (self.state.packets.len() - named).saturating_sub(1) as i64;
        let lowest = i64::from(self.proves(&at_most(&int(1), number)));
        let highest = (in_use..=MAX_PILE).find(|&pile| self.proves(&at_most(number, &int(pile)))).unwrap_or(in_use);
        let highest = highest.max(lowest);
        self.require(&between(&int(lowest), number, &int(highest)), span, Need::Value("this is one of the piles"));
        Ok((lowest..=highest).map(|pile| (equal(number, &int(pile)), named + pile as usize)).collect())
    }

    pub(super) fn cards_of(&mut self, cases: &Cases) -> List {
        let lists = cases.iter().rev().map(|(condition, packet)| (condition, self.cards(*packet)));
        let either = lists.fold(None, |later: Option<List>, (condition, own)| {
            Some(later.map_or_else(|| own.clone(), |later| own.or(condition, &later)))
        });
        self.named_list(PACKET, &either.unwrap_or_else(List::empty))
    }

    /// Acts on some packets, in each case of which piles they are.
    pub(super) fn on_packets(&mut self, spots: &[PacketRef], span: Span, act: &Act<'_, 'a>) -> Translated<()> {
        let mut cases = Vec::new();
        for spot in spots {
            cases.push(match *spot {
                PacketRef::Named(packet) => vec![(truth(true), packet)],
                PacketRef::Pile(number) => self.number_of(number).and_then(|number| self.pile(&number, span))?,
            });
        }
        self.in_each_case(&Vec::from_iter(cases.iter().map(Vec::as_slice)), &[], act)
    }

    fn in_each_case(&mut self, open: &[&[(Term, usize)]], settled: &[usize], act: &Act<'_, 'a>) -> Translated<()> {
        let Some(([(condition, packet), others @ ..], later)) = open.split_first() else { return act(self, settled) };
        let first = |this: &mut Self| this.in_each_case(later, &[settled, &[*packet]].concat(), act);
        if others.is_empty() {
            return first(self);
        }
        self.branches(condition, &first, &|this| this.in_each_case(&[&[others], later].concat(), settled, act))
    }

    /// How many cards of a packet a move takes. There must be so many.
    fn amount(&mut self, amount: Amount, packet: usize, span: Span) -> Translated<Term> {
        let length = self.cards(packet).length;
        let Amount::Cards(count) = amount else { return Ok(length) };
        let count = self.number_of(count)?;
        self.require(&at_most(&int(0), &count), span, Need::Value("the number of cards is not negative"));
        self.require(&at_most(&count, &length), span, Need::Cards);
        Ok(count)
    }

    fn lift(&mut self, amount: Amount, packet: usize, edge: Edge, span: Span) -> Translated<List> {
        let (count, cards) = (self.amount(amount, packet, span)?, self.cards(packet));
        let [top, bottom] = cards.split(&if edge == Edge::Top { count } else { subtract(&cards.length, &count) });
        let (block, rest) = if edge == Edge::Top { (top, bottom) } else { (bottom, top) };
        self.put(packet, &rest);
        Ok(self.named_list(PACKET, &block))
    }

    fn lay_on(&mut self, block: &List, packet: usize, edge: Edge) {
        let cards = self.cards(packet);
        self.put(packet, &if edge == Edge::Top { block.on(&cards) } else { cards.on(block) });
    }

    pub(super) fn make(&mut self, handling: &Move, span: Span) -> Translated<()> {
        match *handling {
            Move::Lay { packet, cards } => {
                self.on_packets(&[packet], span, &|this, packets| this.lay(packets[0], cards))
            }
            Move::Block { amount, from, leaves, to, lands } => self.on_packets(&[from, to], span, &|this, packets| {
                this.lift(amount, packets[0], leaves, span).map(|block| this.lay_on(&block, packets[1], lands))
            }),
            Move::Deal { amount, from, leaves, ref to, lands, turns_each } => {
                self.turnings += usize::from(turns_each);
                let (spots, piles) = match *to {
                    Receivers::Packets(ref spots) => ([&[from], &spots[..]].concat(), Vec::new()),
                    Receivers::Piles(count) => (vec![from], self.first_piles(count, span)?),
                };
                self.on_packets(&spots, span, &|this, packets| {
                    let hand = this.lift(amount, packets[0], leaves, span)?;
                    let hand = if leaves == Edge::Top { hand } else { hand.reversed() };
                    this.deal(
                        &if turns_each { hand.flipped() } else { hand },
                        &[&packets[1..], &piles].concat(),
                        lands,
                        span,
                    )
                })
            }
            Move::Cut { packet, at } => self.on_packets(&[packet], span, &|this, packets| {
                let count = this.number_of(at)?;
                let cut = this.cut(&this.cards(packets[0]), &count, span, Need::Cards);
                this.put(packets[0], &cut);
                Ok(())
            }),
            Move::Turn { packet, amount, edge } => self.on_packets(&[packet], span, &|this, packets| {
                this.turnings += 1;
                let block = this.lift(amount, packets[0], edge, span)?;
                this.lay_on(&block.reversed().flipped(), packets[0], edge);
                Ok(())
            }),
            Move::Rearrange { packet, by } => self.on_packets(&[packet], span, &|this, packets| {
                let cards = this.cards(packets[0]);
                this.fixed_shuffle(by, &cards.length, span).map(|order| this.put(packets[0], &cards.select(&order)))
            }),
            Move::Weave { from, into } => self.combine([from, into], span, &Self::weave),
        }
    }

    fn lay(&mut self, packet: usize, cards: Operand) -> Translated<()> {
        let cards = self.list(self.expr(cards), &self.state.variables.clone())?;
        self.lays += usize::from(!cards.is_empty() || !self.cards(packet).is_empty());
        let cards = self.copied(cards);
        self.put(packet, &List { face: int(0), ..cards });
        Ok(())
    }

    fn first_piles(&mut self, count: Operand, span: Span) -> Translated<Vec<usize>> {
        self.simplify_lengths();
        let count = as_word(&self.number_of(count)?).filter(|count| (1..=MAX_PILE).contains(count));
        let count =
            count.ok_or_else(|| refusal(span, &format!("any but a fixed number of piles, up to {MAX_PILE}")))?;
        Ok((1..=count as usize).map(|pile| self.trick.packets.len() + pile).collect())
    }

    /// `hand` is in the order in which its cards are dealt.
    fn deal(&mut self, hand: &List, receivers: &[usize], lands: Edge, span: Span) -> Translated<()> {
        let hands = receivers.len() as i64;
        for (before, &packet) in receivers.iter().enumerate() {
            if receivers[..before].contains(&packet) {
                return Err(refusal(span, "a deal that may come to one packet twice in a round"));
            }
            let count = divide(&shifted(&hand.length, hands - 1 - before as i64), &int(hands));
            let share = hand.stride(&int(before as i64 + 1), hands, &count);
            self.lay_on(&if lands == Edge::Top { share.reversed() } else { share }, packet, lands);
        }
        Ok(())
    }

    /// The order in which a fixed shuffle leaves `[1..length]`.
    fn fixed_shuffle(&mut self, by: Operand, length: &Term, span: Span) -> Translated<List> {
        let applied = |this: &mut Self, cards: &List| {
            let mut scope = this.state.variables.clone();
            scope[this.trick.spare()] = Some(Symbolic::List(cards.clone()));
            this.list(this.expr(by), &scope)
        };
        let upward = self.new_run(&int(1), 1, length);
        let order = applied(self, &upward)?;
        if matches!(self.expr(by).kind, Kind::Builtin(builtin, _) if matches!(builtin.role, Role::Reverse | Role::Shuffle(_)))
        {
            return Ok(order);
        }
        let runs = |list: &List| list.places.as_ref().map(|places| Vec::from_iter(places.keys().copied()));
        if runs(&order) != runs(&upward) {
            return Err(refusal(span, "a shuffle of your own, unless it is made of cuts and built-in shuffles"));
        }
        let downward = applied(self, &upward.reversed())?;
        let sums = List::of_formula(length, add(&order.card, &downward.card));
        let is_alike = self.for_each_entry(&sums, &|sum| equal(sum, &shifted(length, 1)));
        let is_fixed = all([equal(&order.length, length), equal(&downward.length, length), is_alike]);
        self.require(&is_fixed, span, Need::Value("this is a fixed shuffle"));
        Ok(List { length: length.clone(), ..order })
    }

    /// Makes one packet of two, in the place of the second.
    pub(super) fn combine(
        &mut self,
        spots: [PacketRef; 2],
        span: Span,
        combined: &dyn Fn(&mut Self, &List, &List) -> List,
    ) -> Translated<()> {
        self.on_packets(&spots, span, &|this, packets| {
            this.require(&truth(packets[0] != packets[1]), span, Need::Value("these are two different packets"));
            let cards = combined(this, &this.cards(packets[0]), &this.cards(packets[1]));
            this.put(packets[0], &List::empty());
            this.put(packets[1], &cards);
            this.simplify_lengths();
            Ok(())
        })
    }

    fn weave(&mut self, leading: &List, following: &List) -> List {
        let [a, b] = [&leading.length, &following.length];
        if self.proves(&between(b, a, &shifted(b, 1))) {
            return leading.woven(following);
        }
        let pairs = self.decided(&at_most(a, b), a, b);
        let [[first, first_rest], [second, second_rest]] = [leading, following].map(|cards| cards.split(&pairs));
        let alternating = self.named_list(PACKET, &first.woven(&second));
        alternating.on(&self.named_list(PACKET, &first_rest.on(&second_rest)))
    }

    /// Any riffle. `taken(t)` is how many of the top t cards came from the first packet.
    pub(super) fn riffled(&mut self, first: &List, second: &List) -> List {
        let [taken, first_goes, second_goes] =
            [("taken", Origin::Taken), ("goes", Origin::Target), ("goes", Origin::Target)]
                .map(|(stem, origin)| self.unknown_sequence(stem, origin));
        let place = PLACE.term();
        let taken_at = |place: &Term| entry(&taken, place);
        let [now, before] = [taken_at(&place), taken_at(&shifted(&place, -1))];
        let meaning = all([
            between(&before, &now, &shifted(&before, 1)),
            between(&int(0), &before, &shifted(&place, -1)),
            between(&subtract(&place, &second.length), &now, &first.length),
        ]);
        let length = add(&first.length, &second.length);
        self.know(&every(&PLACE, &int(1), &length, &meaning), Basis::Meaning(taken.clone()));
        // The cards of each packet go to places further down, and keep their order.
        for (goes, own, is_first) in [(&first_goes, first, true), (&second_goes, second, false)] {
            let [target, later] = [entry(goes, &place), CARD.term()];
            let own_above = |place: &Term| if is_first { taken_at(place) } else { subtract(place, &taken_at(place)) };
            let meaning = all([
                between(&place, &target, &add(&place, &subtract(&length, &own.length))),
                equal(&own_above(&target), &place),
                equal(&own_above(&shifted(&target, -1)), &shifted(&place, -1)),
            ]);
            let is_behind = at_most(&subtract(&later, &place), &subtract(&entry(goes, &later), &target));
            let keeps_order = every(&CARD, &place, &own.length, &is_behind);
            self.know(&every(&PLACE, &int(1), &own.length, &all([meaning, keeps_order])), Basis::Meaning(goes.clone()));
        }
        let sources = [now.clone(), subtract(&place, &now)];
        first.merge(
            second,
            &less(&before, &now),
            sources,
            [&|own| entry(&first_goes, own), &|own| entry(&second_goes, own)],
        )
    }

    /// The same cards in any order. The card at a place comes from `from(place)`, and the one there goes to `to(place)`.
    pub(super) fn shuffled(&mut self, cards: &List) -> List {
        let [from, to] = [self.unknown_sequence("was", Origin::Source), self.unknown_sequence("goes", Origin::Target)];
        let [place, card, one] = [PLACE.term(), CARD.term(), int(1)];
        for (forth, back) in [(&from, &to), (&to, &from)] {
            let other = entry(forth, &place);
            let meaning = all([between(&one, &other, &cards.length), equal(&entry(back, &other), &place)]);
            self.know(&every(&PLACE, &one, &cards.length, &meaning), Basis::Meaning(forth.clone()));
        }
        let places = Places::from([(0, choice(&at_most(&one, &card), &entry(&to, &card), &int(0)))]);
        cards.select(&List { places: Some(places), ..List::of_formula(&cards.length, entry(&from, &place)) })
    }
}
