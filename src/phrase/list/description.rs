//! Tells one thing with a description from a list of things.

use std::ops::Range;

use super::{LONGEST_ENTRY, List, trimmed};
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, leading_words, span_of};
use crate::rules::tag;

/// A name of so many words is written to describe, and not to list.
const FEWEST_WORDS_DESCRIBED: usize = 3;
/// From here up, `25 gold and silver rings` starts with coins.
const FEWEST_COINS: u64 = 20;

impl List<'_> {
    /// Whether all the parts after the first more likely describe it than name other things.
    pub fn is_one_described(&self, tokens: &[Token], parts: &[Range<usize>]) -> bool {
        let parts: Vec<_> = parts
            .iter()
            .map(|part| trimmed(&tokens[part.clone()]))
            .collect();
        let [thing, remarks @ ..] = &parts[..] else {
            return false;
        };
        let Some(last) = remarks.last() else {
            return false;
        };
        if self.text(tokens).chars().count() > LONGEST_ENTRY || self.coins(thing).is_some() {
            return false;
        }
        // One thing has one value.
        if self.ends_in_value(thing) && self.ends_in_value(last) {
            return false;
        }
        if self.has_unknown_afterwords(thing, remarks) || self.lists_materials(thing, remarks) {
            return true;
        }
        if !remarks.iter().all(|remark| self.may_describe(remark)) {
            return false;
        }
        let is_whole_line = tokens
            .first()
            .is_some_and(|first| self.line[..first.span.start].trim().is_empty());
        // One value closes the line: `green gem, cold to the touch (50 gp)`.
        let has_one_value = self.ends_in_value(last) && !self.ends_in_value(thing);
        let words = thing.iter().filter(|token| !token.word().is_empty());
        let is_wordy = words.count() >= FEWEST_WORDS_DESCRIBED
            || remarks.iter().any(|remark| {
                self.has_preposition(remark) || remark.len() > FEWEST_WORDS_DESCRIBED
            });
        // `A brass cat, fat and smug.`
        let is_sentence = thing.first().is_some_and(|first| {
            self.is_capitalized(first)
                && (matches!(first.word(), "a" | "an")
                    || self.names(thing, &[tag::VARIED, tag::CHARGED]))
        });
        let has_begun = thing.iter().any(|token| {
            token.kind == TokenKind::Dash && self.line[token.span.end..].starts_with(' ')
        });
        is_whole_line
            && (has_begun || is_wordy && (self.has_bullet || has_one_value || is_sentence))
    }

    /// A bullet is seldom for several things, and magic arms come with their lore. There, words
    /// that name no known thing go on about the first.
    fn has_unknown_afterwords(&self, thing: &[Token], remarks: &[&[Token]]) -> bool {
        let is_unknown = |tokens: &&[Token]| {
            !self.is_known(tokens) && !self.has_several(tokens) && self.coins(tokens).is_none()
        };
        let is_magic = self.has_bonus(thing) && !remarks.iter().any(|it| self.is_named_arms(it));
        let is_next = |tokens: &&[Token]| {
            let before = self.line[..span_of(tokens).start].trim_end();
            before.ends_with(';') && tokens.first().is_some_and(|it| self.is_capitalized(it))
        };
        (self.has_bullet || is_magic && !remarks.iter().any(is_next))
            && remarks.iter().all(is_unknown)
    }

    /// `Crown, gold, rubies (900 gp)`, `Gold idol, ruby eyes (900 gp)`
    fn lists_materials(&self, thing: &[Token], remarks: &[&[Token]]) -> bool {
        let is_material = |remark: &&[Token]| {
            let first = leading_words(remark, 1);
            let [word] = first else {
                return false;
            };
            let is_stuff = self.is_material(first) || self.names(first, &[tag::GEM]);
            is_stuff
                && !self.is_capitalized(word)
                && (!self.is_known(remark) || self.is_ornament(remark))
                && !self.has_several(remark)
        };
        let (Some(first), Some(last)) = (thing.first(), remarks.last()) else {
            return false;
        };
        self.ends_in_value(last)
            && self.is_capitalized(first)
            && self.names(
                thing,
                &[tag::VALUABLE, tag::JEWELRY, tag::GAME, tag::LUXURY],
            )
            && remarks.iter().all(is_material)
    }

    fn has_bonus(&self, tokens: &[Token]) -> bool {
        tokens.iter().any(Token::is_signed)
    }

    /// `Frostbrand +2`
    fn is_named_arms(&self, tokens: &[Token]) -> bool {
        self.has_bonus(tokens) && tokens.len() <= FEWEST_WORDS_DESCRIBED
    }

    fn may_describe(&self, tokens: &[Token]) -> bool {
        let Some(first) = tokens.first() else {
            return false;
        };
        // `rubies for eyes`
        let is_ornament = self.is_ornament(tokens) && self.has_preposition(tokens);
        !self.is_capitalized(first)
            && (!self.words.determiners.has(first.word()) || tokens.len() > FEWEST_WORDS_DESCRIBED)
            && !self.is_counted(tokens)
            && !self.has_several(tokens)
            && self.coins(tokens).is_none()
            && !tokens.iter().any(|token| token.kind == TokenKind::Dash)
            && (is_ornament || !self.is_known(tokens))
    }

    pub fn ends_in_value(&self, tokens: &[Token]) -> bool {
        let inside = tokens.last().and_then(Token::inside).unwrap_or_default();
        with_units(inside, self.words).iter().any(Token::is_price)
    }

    fn has_preposition(&self, tokens: &[Token]) -> bool {
        tokens.iter().any(|token| {
            self.words.prepositions.has(token.word()) || matches!(token.word(), "as" | "like")
        })
    }

    /// `jade`, `platinum with rubies`
    pub fn is_material(&self, tokens: &[Token]) -> bool {
        let is_link = |token: &Token| {
            self.words.links.has(token.word()) || self.words.prepositions.has(token.word())
        };
        let head = tokens.split(is_link).next().unwrap_or_default();
        let is_stuff = |it: &Token| self.words.finery.has(it.word()) || self.is_adjective(it);
        !head.is_empty() && head.iter().all(is_stuff)
    }

    fn is_ornament(&self, tokens: &[Token]) -> bool {
        self.names(tokens, &[tag::GEM, tag::TINY]) && !self.names(tokens, &[tag::JEWELRY])
    }

    /// The `Moon: Grants night sight` of `Amulet, Moon: Grants night sight`.
    pub fn is_kind_with_power(&self, clause: &[Token]) -> bool {
        let Some(colon) = clause
            .iter()
            .position(|token| token.kind == TokenKind::Dash)
        else {
            return false;
        };
        let (kind, power) = (&clause[..colon], &clause[colon + 1..]);
        kind.len() == 1
            && self.has_bullet
            && !self.is_known(kind)
            && power
                .first()
                .is_some_and(|first| self.words.verbs.has(first.word()))
    }

    /// Whether an `and` joins what one thing is made of: `oak and iron chest`, `torc of jet and shells`.
    pub fn are_materials(&self, left: &[Token], right: &[Token]) -> bool {
        let ([before @ .., last], [first, rest @ ..]) = (left, right) else {
            return false;
        };
        if self.is_counted(right)
            || self.words.determiners.has(first.word())
            || self.coins(right).is_some()
        {
            return false;
        }
        let is_material = self.words.qualifiers.has(last.word());
        // `Crown, rubies and jet`
        if before.last().is_some_and(Token::is_comma)
            && self.lists_materials(before, &[&left[before.len()..], right])
        {
            return true;
        }
        // `box carved from bone and jet`
        let is_crafted = matches!(before, [.., verb, link] if matches!(link.word(), "of" | "from")
            && (self.words.participles.has(verb.word()) || verb.word().ends_with("ed")));
        if is_crafted && is_material && self.is_ornament(&right[..1]) {
            return true;
        }
        if before.iter().any(|token| token.word() == "of")
            && self.names(left, &[tag::JEWELRY, tag::VALUABLE])
        {
            let is_made_of = is_material || self.is_ornament(&left[before.len()..]);
            return is_made_of && (self.is_ornament(right) || self.describes(right));
        }
        let noun = rest.iter().rfind(|token| !token.word().is_empty());
        let Some(noun) = noun else {
            return false;
        };
        let may_be_coins = self.words.metal(last.word()).is_some()
            && before
                .last()
                .and_then(Token::count)
                .is_some_and(|count| count >= FEWEST_COINS || !noun.looks_plural());
        is_material
            && !may_be_coins
            && !self.catalog.lists(last.word())
            && !before.iter().any(Token::is_comma)
            && (before.is_empty() || !self.is_known(before) || self.ends_in_link(before))
            && (self.words.qualifiers.has(first.word())
                || self.names(&right[..1], &[tag::GEM]) && self.names(right, &[tag::VALUABLE]))
    }

    fn ends_in_link(&self, tokens: &[Token]) -> bool {
        tokens
            .last()
            .is_some_and(|last| last.word() == "of" || self.words.links.has(last.word()))
    }
}
