//! What `with` and `of` make of an entry: a holder and its contents, two things, or one name.

use super::holder::{beside, filled};
use super::quiver::MOST_IN_A_QUIVER;
use super::{List, trimmed};
use crate::phrase::token::{Token, TokenKind, leading_words, tokens};
use crate::phrase::{Unreadable, Wanted, entry};
use crate::rules::{Gear, tag};
use crate::sheet::Count;

pub type Entries = Result<Vec<Wanted>, Unreadable>;

/// In pounds. What is lighter may be only the fitting of a rope.
const LIGHTEST_TOOL: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Link {
    With,
    /// `quiver of 20 arrows`, `quiver (20 arrows)`
    Of,
}

impl List<'_> {
    /// One thing, or a holder and what it holds.
    pub fn holder(&self, tokens: &[Token]) -> Entries {
        if let Some(coins) = self.coins(tokens) {
            return coins;
        }
        if let Some(coins) = self.named_coins(tokens).or_else(|| self.fund(tokens)) {
            return Ok(vec![coins]);
        }
        let thing = |tokens| entry::read(self.line, tokens, self.catalog)?.settle(self.rules);
        if let Some(quivers) = self.filled_quivers(tokens) {
            return Ok(quivers);
        }
        if let Some(holders) = self.several_filled(tokens) {
            return Ok(holders);
        }
        if let Some((before, link, after)) = self.later_link(tokens).or_else(|| self.link(tokens))
            && let (Ok(mut first), Ok(rest)) = (
                thing(trimmed(before)),
                self.contents(tokens, trimmed(after)),
            )
            && first.len() == 1
        {
            // What stands in brackets is for all the holders, unless it would fit in each quiver.
            let is_quiverful = |it: &Wanted| {
                self.rules.is(&it.item, tag::AMMUNITION) && it.item.count.get() <= MOST_IN_A_QUIVER
            };
            let is_shared =
                tokens.last().and_then(Token::inside).is_some() && !rest.iter().all(is_quiverful);
            let is_each = link == Link::Of && !is_shared
                || tokens.iter().any(|token| self.words.each.has(token.word()));
            if let Some(linked) =
                self.linked(first.remove(0), link, is_each, rest, self.text(tokens))
            {
                return Ok(linked);
            }
        }
        let found = thing(tokens)?.into_iter();
        Ok(found.flat_map(|it| self.kinds_apart(it)).collect())
    }

    /// `quiver of 20 arrows x2`, where the contents have a count already.
    fn several_filled(&self, tokens: &[Token]) -> Option<Vec<Wanted>> {
        let [one @ .., times, count] = tokens else {
            return None;
        };
        if times.kind != TokenKind::Times || one.iter().any(|it| it.kind == TokenKind::Times) {
            return None;
        }
        let count = Count::new(count.count()?).ok()?;
        let linked = self.link(one).map(|(_, _, inside)| inside);
        let inside = linked.or(one.last()?.inside())?;
        if !inside.first()?.is_numeric() {
            return None;
        }
        let [mut holder] = self.holder(one).ok()?.try_into().ok()?;
        let contents = std::mem::take(&mut holder.item.contents);
        if contents.is_empty() {
            return None;
        }
        holder.item.count = count;
        let contents = contents
            .into_iter()
            .map(|it| Wanted::new(it, self.text(inside)));
        Some(filled(holder, contents.collect(), true, self.rules))
    }

    /// What follows the link in `entry`.
    fn contents(&self, entry: &[Token], after: &[Token]) -> Entries {
        let after = match after {
            [things @ .., noun, last] if noun.looks_plural() && last.word() == "inside" => {
                &after[..=things.len()]
            }
            _ => self.without_each(after).unwrap_or(after),
        };
        if self.is_each_filled(entry) {
            return self.read(after);
        }
        self.holder(after)
    }

    /// `2 sacks, each with 9 gp`, in which an `and` goes on with what each one holds.
    pub fn is_each_filled(&self, tokens: &[Token]) -> bool {
        tokens.windows(2).enumerate().any(|(index, pair)| {
            self.words.each.has(pair[0].word())
                && self.words.links.has(pair[1].word())
                && self.is_vessel(trimmed(&tokens[..index]))
        })
    }

    /// A container, or something like a jar, which has no rows for contents.
    pub fn is_vessel(&self, tokens: &[Token]) -> bool {
        let is_jar = |noun: &Token| self.words.vessels.has(noun.word());
        self.names(tokens, &[tag::CONTAINER]) || tokens.last().is_some_and(is_jar)
    }

    /// `2 quivers, 20 arrows each`
    pub fn is_in_each(&self, holders: &[Token], clause: &[Token]) -> bool {
        let Some(contents) = self.without_each(clause) else {
            return false;
        };
        self.is_counted(contents.get(..1).unwrap_or_default())
            && self.is_vessel(holders)
            && self.has_several(holders)
    }

    /// The `20 arrows` of `20 arrows each` or `20 arrows in each`.
    fn without_each<'t>(&self, tokens: &'t [Token]) -> Option<&'t [Token]> {
        let things = match tokens.split_last()? {
            (last, _) if !self.words.each.has(last.word()) => return None,
            (_, [things @ .., link]) if link.word() == "in" && self.coins(things).is_some() => {
                return Some(things);
            }
            (_, [things @ .., link]) if link.word() == "in" => things,
            (_, things) => things,
        };
        Some(things).filter(|it| it.last().is_some_and(Token::looks_plural))
    }

    /// `crock with a cover, holding 5 gp`, where the first link only describes.
    fn later_link<'t>(&self, tokens: &'t [Token]) -> Option<(&'t [Token], Link, &'t [Token])> {
        let is_link = |token: &Token| self.words.links.has(token.word());
        let first = tokens.iter().position(is_link)?;
        let last = tokens.iter().rposition(is_link)?;
        let between = tokens.get(first + 1..last)?;
        let is_fitting = between.iter().any(|it| self.words.fittings.has(it.word()));
        let after = &tokens[last + 1..];
        if !is_fitting || !after.first()?.is_numeric() {
            return None;
        }
        let is_relative = self.words.relatives.has(tokens[last - 1].word());
        Some((
            &tokens[..last - usize::from(is_relative)],
            Link::With,
            after,
        ))
    }

    fn link<'t>(&self, tokens: &'t [Token]) -> Option<(&'t [Token], Link, &'t [Token])> {
        for (index, token) in tokens.iter().enumerate().skip(1) {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            match &token.kind {
                TokenKind::Word(word)
                    if self.words.links.has(word)
                        && before[index - 1].word() != "of"
                        && !self.words.adornments.has(before[index - 1].word()) =>
                {
                    // `2 sacks, each with 500 sp`, `a box that holds 500 sp`
                    let leads_on = |it: &&Token| {
                        self.words.each.has(it.word())
                            || matches!(it.word(), "that" | "which" | "of")
                    };
                    let before =
                        &before[..index - before.iter().rev().take_while(leads_on).count()];
                    let has_slash = after
                        .first()
                        .is_some_and(|next| next.kind == TokenKind::Mark('/'));
                    return Some((before, Link::With, &after[usize::from(has_slash)..]));
                }
                TokenKind::Word(word)
                    if word == "of" && after.first().and_then(Token::count).is_some() =>
                {
                    return Some((before, Link::Of, after));
                }
                // The count of `quiver of arrows (20)` is of the arrows.
                TokenKind::Word(word)
                    if word == "of"
                        && self.names(before, &[tag::SHEATH])
                        && self.names(after, &[tag::AMMUNITION])
                        && self.has_several(after) =>
                {
                    return Some((before, Link::With, after));
                }
                // A pouch takes no room, while the gems of `pouch of gems` do.
                TokenKind::Word(word)
                    if word == "of"
                        && self.names(before, &[tag::POUCH])
                        && !self.has_several(before)
                        && !self.names(after, &[tag::COIN])
                        && leading_words(after, after.len())
                            .last()
                            .is_none_or(|last| self.words.metal(last.word()).is_none()) =>
                {
                    let is_full = before[index - 1].word() == "full";
                    return Some((&before[..index - usize::from(is_full)], Link::With, after));
                }
                // `lantern (with 2 flasks of oil)`
                TokenKind::Group { tokens, .. }
                    if after.is_empty()
                        && let [link, inside @ ..] = &tokens[..]
                        && self.words.links.has(link.word())
                        && !self.is_rating(link, inside)
                        && !self.is_rated_in_gold(before, link, inside)
                        && (self.is_counted(inside) && self.is_known(inside)
                            || self.coins(inside).is_some()) =>
                {
                    return Some((before, Link::With, inside));
                }
                // `4 sacks hold 200 gp each`
                TokenKind::Word(word)
                    if matches!(&**word, "hold" | "contain")
                        && after.first().is_some_and(Token::is_numeric)
                        && !self.is_rating(token, after)
                        && before[index - 1].looks_plural()
                        && !after.iter().any(Token::is_weight_label)
                        && self.is_vessel(before) =>
                {
                    return Some((before, Link::With, after));
                }
                TokenKind::Comma if self.is_in_each(before, after) => {
                    return Some((before, Link::With, after));
                }
                TokenKind::Group { tokens, .. }
                    if after.is_empty() && self.are_hidden_coins(tokens) =>
                {
                    return Some((before, Link::With, tokens));
                }
                TokenKind::Dash | TokenKind::Mark('/') if self.is_ammunition(after) => {
                    return Some((before, Link::Of, after));
                }
                TokenKind::Group { tokens, .. }
                    if after.is_empty()
                        && (self.is_ammunition(tokens) || self.are_contents(before, tokens)) =>
                {
                    return Some((before, Link::Of, tokens));
                }
                _ => {}
            }
        }
        None
    }

    /// `holds 600 coins` says what would fit, while `holds 600 gp` says what is there.
    fn is_rating(&self, link: &Token, inside: &[Token]) -> bool {
        matches!(link.word(), "holds" | "hold")
            && self.names(inside, &[tag::COIN])
            && self.coins(inside).is_none()
    }

    /// `large sack (holds 600 gp)`, as an old price list says what would fit.
    fn is_rated_in_gold(&self, holder: &[Token], link: &Token, inside: &[Token]) -> bool {
        let is_usual = matches!(inside, [number, coin] if coin.word() == "gp"
            && matches!(number.count(), Some(200 | 300 | 400 | 600)));
        is_usual
            && link.word() == "holds"
            && self.catalog.lists(self.text(holder))
            && self.names(holder, &[tag::SACK, tag::BACKPACK])
    }

    /// The bracket of `boots (5 gp hidden inside)`, which is no price.
    fn are_hidden_coins(&self, inside: &[Token]) -> bool {
        matches!(inside, [_, _, verb, ..] if self.words.concealments.has(verb.word()))
            && self.coins(inside).is_some()
    }

    fn is_counted_in(&self, source: &str) -> bool {
        let typed = tokens(source, self.words);
        let is_worth = |token: &Token| self.words.worths.has(token.word());
        let mut named = typed.iter().take_while(|token| !is_worth(token));
        named.any(|token| token.count().is_some() || token.word() == "a")
    }

    /// `scroll case (2 scrolls)`, while `sack (400 coins)` and `cask (20 flasks)` say what would fit.
    fn are_contents(&self, holder: &[Token], inside: &[Token]) -> bool {
        let is_unit = |token: &Token| {
            self.words.pieces.has(token.word()) || token.is_comma() || token.word() == "worth"
        };
        self.is_counted(inside)
            && !inside.iter().any(is_unit)
            && self.names(holder, &[tag::CONTAINER])
            && !self.names(holder, &[tag::BAG_OF_HOLDING])
            && self.is_known(inside)
            && !self.names(inside, &[tag::COIN])
    }

    fn is_ammunition(&self, tokens: &[Token]) -> bool {
        // `arrows: 20`
        let is_counted_behind = matches!(tokens, [.., count] if count.count().is_some());
        (self.is_counted(tokens) || is_counted_behind && self.has_several(tokens))
            && entry::read(self.line, tokens, self.catalog)
                .is_ok_and(|draft| draft.is(tag::AMMUNITION, self.catalog))
    }

    /// The entries that two linked parts make, or `None` where they are one name.
    fn linked(
        &self,
        mut first: Wanted,
        link: Link,
        is_each: bool,
        mut rest: Vec<Wanted>,
        source: &str,
    ) -> Option<Vec<Wanted>> {
        let second = &rest.first()?.item;
        let (left, right) = (self.rules.gear(&first.item), self.rules.gear(second));
        // `inlaid with gold`
        let is_coins = right.coin.is_some() && self.is_counted_in(&rest[0].source);
        if right.coin.is_some() && !is_coins {
            return None;
        }
        // The stones of a tiara are not for a sling.
        if left.is(tag::JEWELRY) && right.is(tag::AMMUNITION) {
            return None;
        }
        let is_counted = second.count.get() > 1 || is_coins;
        // The oil of `lantern filled with oil` is in it already.
        let fuel = self.rules.light(&first.item).and_then(|light| light.fuel);
        let is_fuel =
            fuel.is_some_and(|fuel| right.is(fuel)) && !first.item.name.ends_with("filled");
        let is_stock = [tag::LIQUID, tag::WEAPON, tag::SMALL]
            .iter()
            .any(|tag| right.is(tag));
        // `skull with an arrow through it` has nothing to shoot.
        let is_lodged = !is_counted
            && !left.is_arms()
            && !left.is(tag::CONTAINER)
            && !self.catalog.lists(&second.name);
        let is_supply =
            right.is(tag::AMMUNITION) && !is_lodged || is_stock && is_counted || is_fuel;
        // `chain mail with shield`
        let are_arms = left.is_arms()
            && right.is_arms()
            && self.catalog.lists(&second.name)
            && !left.is(tag::WEAPON);
        // `rope with a grappling hook`
        let is_tool = |gear: &Gear| {
            gear.pounds().is_some_and(|it| it.value() >= LIGHTEST_TOOL)
                && !gear.is(tag::VALUABLE)
                && !gear.is(tag::HUGE)
                && !gear.is(tag::CLOTHING)
        };
        let are_tied = (left.is(tag::ROPE) || right.is(tag::ROPE))
            && is_tool(&left)
            && is_tool(&right)
            && !left.is(tag::CONTAINER)
            && !left.is_arms();
        // `box with a brass lock`
        let noun = second.name.key().rsplit(' ').next().unwrap_or_default();
        let is_holder = left.is(tag::CONTAINER) && !self.words.fittings.has_key(noun);
        let (holds, is_pair) = match link {
            Link::With => (
                is_holder && (right.is_known() || is_counted),
                is_supply
                    || are_arms
                    || are_tied
                    || right.is(tag::CONTAINER)
                    || is_coins && !left.is(tag::GEM),
            ),
            Link::Of => (
                is_holder && is_counted && !right.is(tag::HANDFUL),
                right.is(tag::AMMUNITION) && !left.is(tag::AMMUNITION) && left.is_known(),
            ),
        };
        // `3 jars, each with 50 gp` has three times that beside them.
        let is_multiplied = is_pair && link == Link::With && is_each && first.item.count.get() > 1;
        if is_multiplied && !holds {
            first.source = source.into();
            for inner in &mut rest {
                inner.source = source.into();
            }
            return Some(beside(first, rest, true));
        }
        if holds && !left.is(tag::BACKPACK) {
            first.source = source.into();
            return Some(filled(first, rest, is_each, self.rules));
        }
        if !holds && !is_pair {
            return None;
        }
        let mut found = vec![first];
        self.append(&mut found, std::mem::take(&mut rest));
        Some(found)
    }
}
