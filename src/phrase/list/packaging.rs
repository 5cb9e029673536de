//! Clauses that say what the thing before the comma comes in.

use super::{List, trimmed};
use crate::phrase::entry;
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, leading_words, span_of};
use crate::rules::tag;

impl List<'_> {
    /// `torches, 2 bundles of 6`, `rations, week`
    pub fn tells_lots(&self, before: &[Token], clause: &[Token]) -> bool {
        let has_shape = match clause {
            [period] => self.words.periods.exactly(period.word()).is_some(),
            [_, _, of, each] => of.word() == "of" && each.count().is_some(),
            _ => false,
        };
        if !has_shape {
            return false;
        }
        let comma = Token {
            kind: TokenKind::Comma,
            span: span_of(before).end..span_of(clause).start,
        };
        let joined = [before, &[comma], clause].concat();
        entry::read(self.line, &joined, self.catalog)
            .is_ok_and(|it| it.name.trim() == self.text(before) && it.notes.is_empty())
    }

    /// `Ink, vial of`, `Glow paste, jar`, `Chalk, small bag of pieces`, `Flour, 20 lb sack`
    pub fn is_vessel_of(&self, before: &[Token], clause: &[Token]) -> bool {
        if let [size, vessel] = &with_units(clause, self.words)[..]
            && matches!(size.kind, TokenKind::Pounds(_) | TokenKind::Measure)
        {
            let is_vessel = self.words.vessels.has(vessel.word()) || vessel.word() == "sack";
            return is_vessel && self.is_whole_line(before, clause);
        }
        let words = leading_words(clause, clause.len());
        let sizes = words.iter().take_while(|it| self.is_adjective(it)).count();
        let is_stuff = || self.names(before, &[tag::LIQUID, tag::CONSUMED]);
        match &words[sizes..] {
            [_, of] if of.word() == "of" => words.len() == clause.len(),
            [vessel, of, pieces] if of.word() == "of" => {
                self.words.vessels.has(vessel.word()) && self.words.pieces.has(pieces.word())
            }
            [vessel] => {
                self.words.vessels.has(vessel.word())
                    && self.names(clause, &[tag::TINY, tag::JAR])
                    && self.is_whole_line(before, clause)
                    && self.is_capitalized(&before[0])
                    && is_stuff()
            }
            _ => false,
        }
    }

    /// `Flour, 2 sacks` or `silk, 3 bolts`, while `rope, 2 sacks` is two things.
    pub fn is_bulk_of(&self, before: &[Token], clause: &[Token]) -> bool {
        let has_figure = |group: &Token| {
            group
                .inside()
                .is_some_and(|it| it.iter().any(Token::is_numeric))
        };
        let (count, unit) = match trimmed(clause) {
            [count, unit] => (count, unit),
            [count, unit, group] if has_figure(group) => (count, unit),
            _ => return false,
        };
        let is_stuff = || {
            let is_food = self.names(before, &[tag::FOOD, tag::FODDER, tag::LIQUID, tag::HANDFUL])
                && !self.names(before, &[tag::SMALL]);
            // `Salt, 6 bricks`, `Copper, 20 ingots`
            let is_ware = !self.words.stowage.has(unit.word())
                && matches!(before, [only] if self.is_capitalized(only)
                && (self.words.metal(only.word()).is_some()
                    || self.names(before, &[tag::CONSUMED]) && !self.names(before, &[tag::SMALL])));
            let is_cargo = !self.is_known(before)
                && before
                    .last()
                    .is_some_and(|it| self.words.qualifiers.has(it.word()));
            self.catalog
                .lists(&format!("{} of {}", unit.word(), self.text(before)))
                || (is_food || is_cargo || is_ware) && self.is_whole_line(before, clause)
        };
        count.count().is_some()
            && self.words.bulks.has(unit.word())
            && !self.has_several(before)
            && is_stuff()
    }
}
