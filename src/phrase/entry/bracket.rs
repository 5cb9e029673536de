//! Sorts what stands in brackets into the count, figures, place, name and note.

use super::{EntryReader, LONGEST_QUALIFIER, lots, place};
use crate::phrase::token::figure::{Amount, Figure, Share};
use crate::phrase::token::{Token, TokenKind, figure, leading_words, span_of, tokens};
use crate::rules::tag;

/// In words.
const LONGEST_REST_OF_NAME: usize = 3;

impl EntryReader<'_> {
    /// Whether a bracket stands between adjectives and their noun: `leather (oiled) sack`.
    pub(super) fn is_within_name(&self, inside: &[Token], after: &[Token]) -> bool {
        let name = self.draft.name.to_lowercase();
        let is_noun = |token: &Token| self.catalog.lists(token.word());
        // `mighty (+1) composite bow`
        let rest = leading_words(after, LONGEST_REST_OF_NAME);
        let lacks_noun = matches!(inside, [bonus] if bonus.is_signed())
            && !self.catalog.knows(&name)
            && self.catalog.knows(&self.line[span_of(rest)]);
        let are_adjectives = name
            .split_whitespace()
            .all(|word| self.words.is_modifier(word));
        !name.is_empty()
            && !self.name_is_closed
            && !inside.is_empty()
            && !inside.iter().any(Token::is_numeric)
            && (lacks_noun || are_adjectives && leading_words(after, 1).iter().any(is_noun))
    }

    pub(super) fn group(&mut self, group: &Token, is_round: bool, tokens: &[Token]) {
        if self.take_lots(tokens) {
            return self.close_name();
        }
        if matches!(tokens, [only] if only.kind == TokenKind::Burden) {
            self.draft.notes.push(self.line[group.span.clone()].into());
            return self.close_name();
        }
        if self.are_unrolled_charges(tokens) {
            self.draft.unrolled = Some(self.line[span_of(tokens)].into());
        }
        let has_dice = tokens.iter().any(|token| token.kind == TokenKind::Dice);
        // In `(rope, backpack, hat)`, the backpack is no place.
        let is_gear = |part: &[Token]| self.catalog.lists(&self.line[span_of(part)]);
        let is_list = tokens
            .split(Token::is_comma)
            .filter(|it| is_gear(it))
            .count()
            > 2;
        // `(damage 2, 4, 6, 8)`
        let is_series = tokens
            .split(Token::is_comma)
            .filter(|it| is_bare_number(it))
            .count()
            > 2;
        let mut unread = Vec::new();
        for mut part in tokens.split(Token::is_comma) {
            // `(50 gp, 40 gp, and 20 gp)`
            if matches!(part, [and, price] if and.is_and() && price.is_price()) {
                part = &part[1..];
            }
            let is_times = matches!(part, [only] if matches!(only.kind, TokenKind::Count(_)));
            // Beside a weapon's dice, `x3` is its critical hit.
            let may_count = if has_dice {
                is_times
                    && self.draft.is(tag::SMALL, self.catalog)
                    && !self.draft.is(tag::WEAPON, self.catalog)
            } else {
                !is_bare_number(part) || !is_series && (is_round || self.comes_in_numbers())
            };
            let rest = if is_list && part.len() == 1 && !part[0].word().is_empty() {
                part
            } else {
                self.group_part(part, may_count)
            };
            // The minus of `-10m range` is part of what it says.
            let sets_off = |it: &&Token| it.kind == TokenKind::Dash && self.is_spaced(it);
            let dashes = rest.iter().take_while(sets_off).count();
            if dashes < rest.len() {
                unread.push(&self.line[span_of(&rest[dashes..])]);
            }
        }
        let unread = unread.join(", ");
        let has_figure = tokens
            .iter()
            .any(|token| matches!(token.kind, TokenKind::Price(..)));
        let qualifies = !has_dice
            && self.note_end.is_none()
            && !has_figure
            && unread.chars().count() <= LONGEST_QUALIFIER
            && unread.parse::<u64>().is_err();
        if unread.is_empty() {
            return self.close_name();
        }
        // `50 gp (ruby)`
        if self.draft.name.is_empty() && self.draft.has_amount_first {
            self.draft.name = unread;
            return;
        }
        if is_round && (qualifies || self.awaits_kind()) {
            self.draft.name += &format!(" ({unread})");
            return;
        }
        self.draft.notes.push(if is_round {
            unread
        } else {
            self.line[group.span.clone()].into()
        });
        self.close_name();
    }

    /// `wand (5/20)`, `healer's kit (7/10)`
    fn has_uses_as_ratio(&self) -> bool {
        self.draft.is_charged(self.catalog) || self.draft.name.to_lowercase().ends_with(" kit")
    }

    /// Whether a number in square brackets counts it. After other things, it is a weight or a class.
    fn comes_in_numbers(&self) -> bool {
        let is = |tag| self.draft.is(tag, self.catalog);
        self.draft.is_charged(self.catalog)
            || self.is_countable(&self.draft.name)
                && (!is(tag::WEAPON) || self.draft.count.is_none())
            || is(tag::SMALL) && !is(tag::WEAPON)
    }

    /// Takes what it can from one part of a bracket, and returns the rest.
    fn group_part<'t>(&mut self, mut part: &'t [Token], may_count: bool) -> &'t [Token] {
        // `(3 @ 5 gp)` has a count and a price.
        let ends_count = |token: &Token| {
            token.is_figure() || matches!(token.kind, TokenKind::Mark('@') | TokenKind::Dash)
        };
        let (head, tail) = part.split_at(part.iter().position(ends_count).unwrap_or(part.len()));
        // `6 rings (6 x 10 gp)`
        if let ([times], [price]) = (head, tail)
            && matches!(times.kind, TokenKind::Count(count) if self.draft.count == Some(count))
            && let Some((figure, _)) = figure::read(self.line, tail, self.words)
            && price.is_price()
        {
            self.draft.figures.push(Figure {
                share: Share::Each,
                ..figure
            });
            return &[];
        }
        // `rope (2 x 50')`
        if let [times, length] = part
            && let (&TokenKind::Count(count), TokenKind::Measure) = (&times.kind, &length.kind)
            && self.draft.is(tag::ROPE, self.catalog)
            && self.take_count(count, &part[..1])
        {
            return &part[1..];
        }
        if self.take_charges(head)
            || self.take_remainder(head)
            || self.draft.take_bulk(self.line, head, self.catalog)
        {
            part = tail;
        } else if may_count
            && let Some(count) = self.count(head)
            && self.take_count(count, head)
        {
            part = tail;
        }
        while let Some((figure, length)) = figure::read(self.line, part, self.words) {
            self.draft.figures.push(figure);
            part = &part[length..];
            // `(2 slots and 90 gp)`
            if let [and, rest @ ..] = part
                && and.is_and()
                && rest.first().is_some_and(Token::is_figure)
            {
                part = rest;
            }
        }
        // `(in pack - too large to wear)`
        let dash = part.iter().position(|it| it.kind == TokenKind::Dash);
        let (first, remark) = part.split_at(dash.filter(|&at| at > 1).unwrap_or(part.len()));
        if let Some(place) = place(first, self.words) {
            self.draft.place = Some(place);
            return remark;
        }
        if self.take_size(part) || self.take_wearing(part) {
            return &[];
        }
        match part {
            [
                Token {
                    kind: TokenKind::Ratio(left, most),
                    ..
                },
            ] if left <= most && self.has_uses_as_ratio() => {
                let text = &self.line[span_of(part)];
                self.draft
                    .add_figure(Amount::Uses(*left, Some(*most)), text);
            }
            // `torches (4/6)`, while the figures of a weapon are its ranges.
            [
                Token {
                    kind: TokenKind::Ratio(left @ 1.., most),
                    ..
                },
                unit @ ..,
            ] if left <= most
                && unit.iter().all(|it| {
                    self.words.periods.get(it.word()) == Some(1)
                        || self.words.remainders.has(it.word())
                })
                && self.draft.count.is_none()
                && self.is_countable(&self.draft.name)
                && !self.draft.is(tag::CONTAINER, self.catalog)
                && !self.draft.is(tag::WEAPON, self.catalog) =>
            {
                self.draft.count = Some(*left);
                self.draft.notes.push(format!("of {most}"));
            }
            _ => return part,
        }
        &[]
    }

    /// `(10, 50, 100 gp)`, `(3 x 50 gp, 2 x 100 gp)`
    fn take_lots(&mut self, inside: &[Token]) -> bool {
        if !inside.iter().any(Token::is_numeric) {
            return false;
        }
        // Units would make a size of `3x50`.
        let text = &self.line[span_of(inside)];
        let Some(lots) = lots::read(text, &tokens(text, self.words), self.words)
            .filter(|lots| self.draft.comes_in(lots, self.catalog))
        else {
            return false;
        };
        let count = self.draft.count.or(self.draft.bare.take());
        self.draft.count = count.or(Some(lots::total(&lots)));
        self.draft.lots = lots;
        true
    }

    /// Whether the name so far awaits a rating, which stays in it for the rules to read.
    pub(super) fn is_rated(&self) -> bool {
        !self.draft.name.contains(|c: char| c.is_ascii_digit())
            && self.draft.is(tag::BAG_OF_HOLDING, self.catalog)
    }

    pub(super) fn is_rating(&self, group: &Token) -> bool {
        let TokenKind::Group { tokens, .. } = &group.kind else {
            return false;
        };
        tokens.iter().any(Token::is_figure)
            && !tokens
                .iter()
                .any(|token| self.words.worths.has(token.word()))
    }
}

pub(super) fn is_bare_number(tokens: &[Token]) -> bool {
    matches!(tokens, [only] if matches!(only.kind, TokenKind::Number(_)))
}
