//! Labels that say where a find was made, or whose it was: `Room 12:`, `The orcs carry`.

use super::heading::{Heading, LONGEST_LABEL, first_clause};
use super::{List, trimmed};
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, leading_words};
use crate::rules::tag;

/// In tokens. More words before a verb must plainly name a place or an owner.
const LONGEST_TELLING: usize = 3;
/// In tokens.
const LONGEST_KEY: usize = 4;

impl List<'_> {
    /// `You find 200 sp`, `He carries a spear`, `Room 3 contains a chest`
    pub fn told_heading<'t>(&self, tokens: &'t [Token]) -> Option<(Heading<'t>, &'t [Token])> {
        let words = self.words;
        let is_finding = |token: &Token| words.findings.has(token.word());
        let is_holding = |token: &Token| words.holdings.has(token.word());
        let is_within = |token: &&Token| !token.word().is_empty() || token.count().is_some();
        let verb = tokens
            .iter()
            .take(LONGEST_LABEL + 2)
            .take_while(is_within)
            .position(|it| is_finding(it) || is_holding(it) || words.tellings.has(it.word()))?;
        let (subject, (label, rest)) = (&tokens[..verb], tokens.split_at(verb + 1));
        let is_brief = verb <= LONGEST_TELLING
            && !is_holding(&label[verb])
            && !label
                .iter()
                .any(|it| it.count().is_some() || self.catalog.lists(it.word()));
        let is_named = self.is_whereabouts(subject) && !is_holding(&label[verb])
            || self.is_source(subject)
            || matches!(subject, [haul, _] if words.hauls.has(haul.word()))
            || matches!(subject, [only] if words.subjects.has(only.word()));
        // `Raven's Hold`
        let is_proper = verb > 0 && self.is_capitalized(&label[verb]) && is_holding(&label[verb]);
        if !is_brief && !is_named || is_proper {
            return None;
        }
        let rest = match rest {
            [colon, list @ ..] if is_named && self.is_colon(colon) => list,
            _ => rest,
        };
        let next = rest.first()?;
        let is_counted = next.count().is_some() || next.inside().is_some() && is_named;
        if !is_counted && !matches!(next.word(), "a" | "an") {
            return None;
        }
        let first = trimmed(first_clause(rest).split(Token::is_and).next()?);
        let is_told = is_counted && is_finding(&label[verb])
            || self.coins(first).is_some()
            || self.named_coins(first).is_some()
            || self.is_known(first);
        if !is_told {
            return None;
        }
        Some((Heading::Own(label), rest))
    }

    /// `In a hidden drawer, 3 rings`
    pub fn whereabouts_heading<'t>(
        &self,
        tokens: &'t [Token],
    ) -> Option<(Heading<'t>, &'t [Token])> {
        let label = leading_words(tokens, LONGEST_LABEL);
        let (comma, rest) = tokens[label.len()..].split_first()?;
        if label.len() < 2 || !self.is_whereabouts(label) || !comma.is_comma() || rest.is_empty() {
            return None;
        }
        Some((Heading::Own(label), rest))
    }

    /// `In the pot`, `Under a loose plank`
    pub fn is_whereabouts(&self, tokens: &[Token]) -> bool {
        let is_preposition = |token: &Token| self.words.prepositions.has(token.word());
        match tokens {
            // `Leaning against the wall`
            [verb, next, ..]
                if self.words.postures.has(verb.word())
                    || matches!(verb.word(), "found" | "taken" | "looted" | "recovered") =>
            {
                is_preposition(next)
            }
            [first, ..] => is_preposition(first),
            [] => false,
        }
    }

    /// Whether the label names a place, an owner or a hoard, none of which is carried.
    pub fn is_source(&self, label: &[Token]) -> bool {
        self.is_owner(label) || self.is_key(label) || self.is_site(label)
    }

    /// `Bandit leader`, `Orc #2`, but not `Jade dragon`
    pub fn is_owner(&self, label: &[Token]) -> bool {
        let is_person = |token: &Token| self.words.is_person(token.word());
        let is_slight = |token: &Token| {
            is_number(token)
                || matches!(token.inside(), Some([only]) if only.count() == Some(1))
                || matches!(token.word(), "the" | "each" | "dead" | "slain")
        };
        label.iter().any(is_person) && label.iter().all(|it| is_person(it) || is_slight(it))
    }

    /// `Guards x4`, `Bandits (5)`: the list may be what each one has.
    pub fn is_for_several(&self, label: &[Token]) -> bool {
        let label = with_units(label, self.words);
        let is_several = |it: &Token| it.count().is_some_and(|count| count > 1);
        let has_people = label.iter().any(|it| self.words.is_person(it.word()));
        match &label[..] {
            // `The six guards each have`
            _ if label.iter().any(|it| it.word() == "each")
                && label.iter().any(|it| {
                    is_several(it) || it.looks_plural() && self.words.is_person(it.word())
                }) =>
            {
                true
            }
            [.., last] if let Some([count]) = last.inside() => has_people && is_several(count),
            [.., last] => matches!(last.kind, TokenKind::Count(2..)),
            [] => false,
        }
    }

    /// `K30`, `B2a`: how a map numbers its rooms.
    pub fn is_key(&self, label: &[Token]) -> bool {
        let is_part = |token: &Token| token.count().is_some() || token.word().len() == 1;
        (2..=LONGEST_KEY).contains(&label.len())
            && self.is_capitalized(&label[0])
            && label.iter().all(is_part)
            && label.windows(2).all(|pair| pair[0].touches(&pair[1]))
    }

    /// `Room 3`, `Poachers' camp`, `The pile of gear`, but not `Ivory tower` or `Key to the crypt`
    fn is_site(&self, label: &[Token]) -> bool {
        let ends_noun = |token: &Token| {
            token.word() == "of"
                || token.inside().is_some()
                || self.words.prepositions.has(token.word())
        };
        let head = label.split(ends_noun).next().unwrap_or_default();
        let is_named = |token: &&Token| token.word().len() > 1 && !is_number(token);
        let Some(noun) = head.iter().rfind(is_named) else {
            return false;
        };
        let is_ornament = |it: &Token| {
            self.words.finery.has(it.word()) || matches!(it.word(), "miniature" | "model" | "toy")
        };
        self.words.sites.has(noun.word())
            && head[0].count().is_none()
            && !head.iter().any(is_ornament)
            && !label.iter().any(|it| it.kind == TokenKind::Times)
            && (!self.is_known(label) || self.names(label, &[tag::HUGE]))
    }
}

fn is_number(token: &Token) -> bool {
    token.count().is_some() || token.word().starts_with('#')
}
