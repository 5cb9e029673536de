//! What `and` makes of an entry: two things, one inside the other, or one name.

use super::holder::put_inside;
use super::link::Entries;
use super::{List, trimmed};
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, leading_words, span_of};
use crate::phrase::{Doubt, Wanted, entry};
use crate::rules::tag;
use crate::text::excerpt;

/// In words.
const LONGEST_POWER: usize = 3;

impl List<'_> {
    /// What stands between two commas.
    pub fn read(&self, tokens: &[Token]) -> Entries {
        if let Some(coins) = self.coins(tokens) {
            return coins;
        }
        if let Some(quiver) = self
            .arrows_in_quiver(tokens)
            .or_else(|| self.arrows_by_the_quiver(tokens))
        {
            return Ok(quiver);
        }
        let mut found: Vec<Wanted> = Vec::new();
        let mut start = 0;
        let mut doubt = None;
        for (index, token) in tokens.iter().enumerate() {
            if !token.is_and() {
                continue;
            }
            let left = &tokens[start..index];
            let right = tokens[index + 1..]
                .split(Token::is_and)
                .next()
                .unwrap_or_default();
            // `potions of healing (2) and speed (1)`
            if index + 1 + right.len() == tokens.len()
                && let Some(other) = self.other_kind(left, right)
            {
                self.append(&mut found, self.holder(trimmed(left))?);
                found.extend(other.settle(self.rules)?);
                return Ok(found);
            }
            if self.are_two(left, right) {
                self.append(&mut found, self.holder(trimmed(left))?);
                (start, doubt) = (index + 1, None);
            } else if !self.may_be_two(left, right) {
                continue;
            } else if self.is_likelier_two(left, right) {
                self.append(&mut found, self.holder(trimmed(left))?);
                let first = excerpt(self.text(left));
                (start, doubt) = (index + 1, Some(Doubt::PartOf(first)));
            } else {
                doubt = Some(Doubt::OneOrTwo(self.text(right).into()));
            }
        }
        let mut last = self.holder(trimmed(&tokens[start..]))?;
        if let Some(first) = last.first_mut() {
            first.doubts.extend(doubt);
        }
        self.append(&mut found, last);
        Ok(found)
    }

    fn are_two(&self, left: &[Token], right: &[Token]) -> bool {
        if left.is_empty()
            || right.first().is_none_or(|first| first.word() == "of")
            || self.is_pair(left, right)
            || self.are_materials(left, right)
            || self.is_only_figures(right)
            || self.is_each_filled(left)
                && !self.names(
                    right,
                    &[tag::CONTAINER, tag::WEAPON, tag::ARMOR, tag::SHIELD],
                )
        {
            return false;
        }
        if self.starts_with_coins(right) {
            // `ring worth 5 gp and 5 sp`
            let ends_in_price = with_units(left, self.words)
                .last()
                .is_some_and(Token::is_figure);
            return !ends_in_price || self.has_contents(left) || self.coins(left).is_some();
        }
        if self.coins(left).is_some() || self.ends_in_coins(left) && self.starts_a_thing(right) {
            return true;
        }
        let lacks_noun =
            |token: &Token| matches!(token.word(), "" | "a" | "an") || self.is_adjective(token);
        let is_unfinished =
            self.describes(left) || left.iter().all(lacks_noun) && !self.is_compound_name(left);
        let is_prose =
            (0..left.len()).any(|index| entry::starts_sentence(&left[index..], self.words));
        if is_unfinished || is_prose || self.describes(right) {
            return false;
        }
        let is_set_apart = self.words.determiners.has(right[0].word());
        if self.is_described(left) {
            let is_closed = with_units(left, self.words)
                .last()
                .is_some_and(|last| last.inside().is_some() || last.is_figure());
            let is_valued = self.ends_in_value(left) && !self.is_material(right);
            // `with jaws and six arms on it`
            let refers_back =
                right.last().is_some_and(|it| it.word() == "it") && !self.has_contents(left);
            return self.is_known(right)
                && !refers_back
                && (self.is_counted(right)
                    || self.has_several(right)
                    || self.is_length_of(right)
                    || is_closed && is_set_apart
                    || is_valued
                    || self.has_contents(left)
                    || (self.names(right, &[tag::CONTAINER, tag::WEAPON])
                        || self.names(left, &[tag::BACKPACK]))
                        && self.holder(left).is_ok_and(|it| it.len() > 1));
        }
        // `4 statuettes of kings and priests`
        let has_of = left.iter().any(|token| token.word() == "of");
        // `scroll of web and lightning bolt`
        let may_be_spell = has_of
            && left.iter().any(|it| self.words.writings.has(it.word()))
            && !self.starts_a_thing(right)
            && !right.iter().any(|it| it.word() == "of" || it.is_signed())
            && right.len() > 1
            && !self.catalog.lists(self.text(right));
        if may_be_spell && self.names(right, &[tag::AMMUNITION]) {
            return false;
        }
        let is_plural = right[0].looks_plural();
        // `case for maps and scrolls`
        let is_purpose = left.iter().any(|it| it.word() == "for")
            && left.last().is_some_and(Token::looks_plural);
        let holder = left.split(|it| it.word() == "for").next();
        if is_purpose && is_plural && holder.is_some_and(|it| self.is_vessel(it)) {
            return false;
        }
        // `3 crates of furs and pelts`
        if has_of && is_plural && self.has_several(left) && self.names(left, &[tag::CONTAINER]) {
            return false;
        }
        self.is_counted(right)
            || matches!(left, [.., times, count] if times.kind == TokenKind::Times && count.count().is_some())
            || self.is_counted(left) && self.is_known(left) && !has_of
            || self.is_known(right)
            || is_set_apart
    }

    /// `100' of rope`
    fn is_length_of(&self, tokens: &[Token]) -> bool {
        let tokens = with_units(tokens, self.words);
        matches!(&tokens[..], [length, _, ..] if length.kind == TokenKind::Measure)
            && self.names(&tokens, &[tag::ROPE, tag::CHAIN, tag::LONG])
    }

    /// `boot holding 12 gp`
    fn ends_in_coins(&self, tokens: &[Token]) -> bool {
        with_units(tokens, self.words)
            .last()
            .is_some_and(Token::is_price)
    }

    fn has_contents(&self, tokens: &[Token]) -> bool {
        self.holder(tokens)
            .is_ok_and(|found| found.iter().any(|it| !it.item.contents.is_empty()))
    }

    /// `flint and steel`, `ink & quill`, `comb and brush set`
    fn is_pair(&self, left: &[Token], right: &[Token]) -> bool {
        let (Some(last), Some(first)) = (left.last(), right.first()) else {
            return false;
        };
        if matches!(right, [_, set, ..] if set.word() == "set" && self.catalog.lists(first.word()))
            && leading_words(right, 3).len() == 2
            && !self.catalog.lists(self.text(&right[..2]))
            && !self.names(left, &[tag::WEAPON, tag::ARMOR])
        {
            return true;
        }
        // `key and steel mirror`
        let is_noun = leading_words(right, 2)
            .get(1)
            .is_none_or(|it| !self.catalog.lists(it.word()));
        let (last, first) = (last.word(), first.word());
        // The count of `3 stakes and mallet` is of the stakes alone.
        if self.is_counted(left) && last.ends_with('s') {
            return false;
        }
        !last.is_empty() && !first.is_empty() && self.catalog.lists(&format!("{last} and {first}"))
            || is_noun && self.words.pairs.has(last) && self.words.pairs.has(first)
    }

    /// Whether a description has begun, which an `and` goes on with.
    pub fn is_described(&self, tokens: &[Token]) -> bool {
        // `a magic bag of holding`, `chess set`
        let is_named = matches!(tokens, [.., of, link] if of.word() == "of" && self.words.links.has(link.word()));
        // `scroll with 2 spells`
        let is_closed = matches!(tokens, [.., count, spells] if count.count().is_some() && self.words.lore.has(spells.word()));
        if is_named || is_closed || self.catalog.lists(self.text(tokens)) {
            return false;
        }
        let is_magic = self.names(tokens, &[tag::VARIED, tag::CHARGED, tag::RING]);
        // The hyphen of `10-foot pole` sets nothing off.
        let tokens = &with_units(tokens, self.words);
        let is_link = |it: &Token| it.kind == TokenKind::Dash || self.words.links.has(it.word());
        let is_verb = |it: &Token| self.words.verbs.has(it.word()) && !self.is_capitalized(it);
        let is_relative = |it: &Token| self.words.relatives.has(it.word());
        // `signed by`
        let has_agent = |pair: &[Token]| pair[1].word() == "by" && self.is_adjective(&pair[0]);
        // The first word of a name is no verb: `a set of keys`.
        let first = usize::from(tokens.first().is_some_and(|it| it.word() == "a"));
        // Nor are the words of `scroll of cure wounds`.
        let is_power = |at: usize| {
            tokens[at.saturating_sub(LONGEST_POWER)..at]
                .iter()
                .any(|it| it.word() == "of")
                && is_magic
        };
        // Nor is the last of `alchemist's fire`.
        let is_owned = |at: usize| tokens[at - 1].word().ends_with("'s");
        tokens.iter().any(is_link)
            || (first + 1..tokens.len())
                .any(|at| is_verb(&tokens[at]) && !is_power(at) && !is_owned(at))
            || tokens.iter().skip(1).any(is_relative)
            || tokens.windows(2).any(has_agent)
    }

    /// `rope and gong`: a plain thing, and words that the catalog does not know.
    fn may_be_two(&self, left: &[Token], right: &[Token]) -> bool {
        // One word more likely goes on with an `of`: `statues of kings and priests`.
        let goes_on = leading_words(right, 2).len() < 2
            && left.iter().any(|it| matches!(it.word(), "of" | "for"));
        let is_plain = !self.is_described(left) && !goes_on && !left.iter().any(Token::is_comma);
        let is_named = right.first().is_some_and(|first| !first.word().is_empty());
        is_plain
            && is_named
            && self.is_known(left)
            && !self.is_pair(left, right)
            && !self.are_materials(left, right)
            && !self.describes(right)
    }

    /// Whether the unknown words are a name of their own, or the `and` closes a list.
    fn is_likelier_two(&self, left: &[Token], right: &[Token]) -> bool {
        let closes_list = self.line[..span_of(left).start].trim_end().ends_with(',');
        !left.iter().any(|it| it.word() == "of")
            && (closes_list || leading_words(right, 2).len() > 1)
    }

    /// Adds what follows an `and`: into the holder before it, around the weapon before it, or beside.
    pub fn append(&self, found: &mut Vec<Wanted>, mut next: Vec<Wanted>) {
        if let (Some(last), [only]) = (found.last_mut(), &mut next[..]) {
            let is_one = last.item.count.get() == 1;
            let (left, right) = (self.rules.gear(&last.item), self.rules.gear(&only.item));
            let is_supply = right.is(tag::AMMUNITION) || right.coin.is_some();
            let holds = is_one && left.is(tag::CONTAINER) && !left.is(tag::BACKPACK) && is_supply;
            let fits = if left.is(tag::AMMUNITION) {
                right.is(tag::SHEATH) || right.is(tag::CASE)
            } else {
                is_one && left.is(tag::WEAPON) && !left.is(tag::MISSILE) && right.is(tag::SHEATH)
            };
            let is_sheathed = fits && only.item.contents.is_empty() && only.item.count.get() == 1;
            if is_sheathed {
                std::mem::swap(last, only);
            }
            if holds || is_sheathed {
                let inner = next.remove(0);
                last.source = if is_sheathed {
                    format!("{} & {}", inner.source, last.source)
                } else {
                    format!("{} & {}", last.source, inner.source)
                };
                put_inside(last, inner);
            }
        }
        found.extend(next);
    }
}
