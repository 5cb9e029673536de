//! What the label in front of a list is: `Weapons:`, `Pack #1:`, `Large sack:`.

use super::values::sort_word;
use super::{List, trimmed};
use crate::phrase::entry;
use crate::phrase::shape::label::{
    is_absent, is_elsewhere, is_kit, is_label, place_under, size_under,
};
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, leading_words, money};
use crate::rules::{WordList, tag};
use crate::sheet::Place;

/// In tokens.
pub const LONGEST_LABEL: usize = 12;
/// How far past a label to look for what sort it is, in tokens.
const LOOKAHEAD: usize = 40;
/// In words.
const LONGEST_TRADE: usize = 2;
/// A price has fewer than this of its second coin.
const MOST_CHANGE: u64 = 20;

#[derive(Clone, Copy)]
pub enum Heading<'t> {
    /// A word for a sort of gear or for a place, which says nothing more.
    Common(Option<Place>),
    /// The writer's own words, which are kept as a note.
    Own(&'t [Token]),
    /// A container, which the list is in.
    Holder(&'t [Token]),
    /// `Potions`, which the list gives the kinds of.
    Sort(&'t [Token]),
}

impl List<'_> {
    /// The heading that the tokens start with, and what follows it.
    pub fn heading<'t>(&self, tokens: &'t [Token]) -> Option<(Heading<'t>, &'t [Token])> {
        self.purse_heading(tokens)
            .or_else(|| self.bare_heading(tokens))
            .or_else(|| self.told_heading(tokens))
            .or_else(|| self.marked_heading(tokens))
            .or_else(|| self.magic_bag_heading(tokens))
            .or_else(|| self.whereabouts_heading(tokens))
            .or_else(|| self.class_heading(tokens))
            .or_else(|| self.tag_heading(tokens))
    }

    /// `Treasure 7gp`, `Party fund 300 gp`, `about 200 sp`
    fn purse_heading<'t>(&self, tokens: &'t [Token]) -> Option<(Heading<'t>, &'t [Token])> {
        let label = leading_words(tokens, LONGEST_LABEL);
        let is_estimate = matches!(label, [only] if self.words.estimates.has(only.word()));
        let rest = match &tokens[label.len()..] {
            [stop, rest @ ..] if is_estimate && stop.kind == TokenKind::Mark('.') => rest,
            rest => rest,
        };
        if !is_estimate && !self.is_purse(label.last()?)
            || rest.first()?.count().is_none()
            || self.coins(first_clause(rest)).is_none()
        {
            return None;
        }
        if is_label(label, self.words) {
            return Some((Heading::Common(None), rest));
        }
        Some((Heading::Own(label), rest))
    }

    /// `bag of holding containing rope, a tent`. Only with this holder does the load depend on
    /// where the list ends.
    fn magic_bag_heading<'t>(&self, tokens: &'t [Token]) -> Option<(Heading<'t>, &'t [Token])> {
        let start = leading_words(tokens, LONGEST_LABEL);
        let link = start
            .iter()
            .position(|it| matches!(it.word(), "containing" | "contains"))?;
        let (label, rest) = (&tokens[..link], &tokens[link + 1..]);
        if !self.names(label, &[tag::BAG_OF_HOLDING]) || !rest.iter().any(Token::is_comma) {
            return None;
        }
        Some((Heading::Holder(label), trimmed(rest)))
    }

    /// `Equipment Longsword`, `Other Gear 2 daggers`
    fn bare_heading<'t>(&self, tokens: &'t [Token]) -> Option<(Heading<'t>, &'t [Token])> {
        let label = leading_words(tokens, 2);
        let title = label
            .iter()
            .position(|it| self.words.titles.has(it.word()))?;
        let (label, mut rest) = tokens.split_at(title + 1);
        if self.line[rest.first()?.span.clone()].starts_with('.') {
            rest = &rest[1..];
        }
        let is_thing =
            rest.first()?.kind != TokenKind::Dash && self.is_thing_after(label, first_clause(rest));
        if !is_thing
            || !is_label(label, self.words)
            || rest[0].inside().is_some()
            || rest[0].word() == "of"
        {
            return None;
        }
        Some((Heading::Common(None), rest))
    }

    /// What the words before a bracket with a list in it are, if the list is of things.
    pub fn bracket_heading<'t>(&self, label: &'t [Token], list: &[Token]) -> Option<Heading<'t>> {
        if self.is_holder_of(label, list) {
            return Some(Heading::Holder(label));
        }
        if label.last().is_some_and(|it| it.word() == "coins") && self.sums_up(label, list) {
            return Some(Heading::Own(label));
        }
        if self.has_counted_kinds(label, list) || self.names_each_piece(label, list) {
            return Some(Heading::Sort(label));
        }
        if self.is_sort_of(label, list)
            && !list
                .split(Token::is_comma)
                .any(|it| self.is_remark_on(label, it))
        {
            return Some(Heading::Sort(label));
        }
        // `explorer's pack (bedroll, rope, 10 torches)`
        let is_set = label
            .last()
            .is_some_and(|last| self.words.sets.has(last.word()));
        let clauses = list.split(Token::is_comma);
        let things = clauses
            .filter(|clause| self.is_thing_after(label, clause))
            .count();
        if !is_set || things < 2 || self.is_known(label) && !is_kit(label) {
            return None;
        }
        Some(Heading::Own(label))
    }

    /// `rations (4 iron, 3 standard)`, `potions (2 healing, 1 flying)`, `3 rings (2 gold, 1 silver)`
    fn has_counted_kinds(&self, label: &[Token], list: &[Token]) -> bool {
        let kinds: Vec<_> = list.split(Token::is_comma).map(trimmed).collect();
        let is_varied = self.names(label, &[tag::VARIED]);
        // `6 torches (4 dry, 2 wet)` are of one kind.
        let words = if label.len() == 1 {
            &self.words.qualifiers
        } else {
            &self.words.kinds
        };
        // `healing`, but not `identified`, `written` or `belt`
        let is_power = |word: &str| {
            let others = [
                &self.words.participles,
                &self.words.remainders,
                &self.words.stowage,
            ];
            word.len() > 3 && !self.words.is_modifier(word) && !others.iter().any(|it| it.has(word))
        };
        let is_kind = |clause: &&[Token]| {
            let [count, kind] = clause else {
                return false;
            };
            let kind = kind.word();
            count.count().is_some()
                && !self.words.spendings.has(kind)
                && (words.has(kind) || is_varied && is_power(kind) && self.is_counted(clause))
        };
        let is_plural = |noun: &Token| noun.looks_plural() && self.catalog.lists(noun.word());
        let is_label = match label {
            // With no count to match, `gems (20 gold)` is their value.
            [noun] => {
                is_plural(noun)
                    && !self.names(label, &[tag::GEM, tag::VALUABLE, tag::COIN, tag::SHEATH])
            }
            [count, noun] => {
                is_plural(noun) && kinds.len() > 1 && count.count() == Some(sum_of_counts(&kinds))
            }
            _ => false,
        };
        is_label && kinds.iter().all(is_kind)
    }

    /// `5 gems (3 rubies, 2 opals)`, `gems (ruby 90 gp, opal 50 gp)`
    fn names_each_piece(&self, label: &[Token], list: &[Token]) -> bool {
        let Some(noun) =
            sort_word(label).filter(|it| it.looks_plural() || it.word().starts_with("jewel"))
        else {
            return false;
        };
        let Some(class) = self.words.classes.get(noun.word()) else {
            return false;
        };
        let pieces = list.split(Token::parts_list);
        let pieces: Vec<_> = pieces.filter(|it| !it.is_empty()).collect();
        let is_of_class = |piece: &&[Token]| {
            entry::read(self.line, piece, self.catalog).is_ok_and(|it| it.is(class, self.catalog))
        };
        let is_whole = label[0]
            .count()
            .is_none_or(|count| count == sum_of_counts(&pieces));
        is_whole && pieces.len() > 1 && pieces.iter().all(is_of_class)
    }

    /// The `red` or the `50 gp each` of `potions (red, 50 gp each)`.
    fn is_remark_on(&self, label: &[Token], clause: &[Token]) -> bool {
        match clause {
            [] => true,
            // `healing` and `speed` only look like adjectives.
            [first, ..] if leading_words(clause, 2).len() == 1 => {
                self.words.qualifiers.has(first.word())
            }
            _ => self.qualifies(label, clause) || self.describes(clause),
        }
    }

    /// A label that a colon or a dash sets off.
    fn marked_heading<'t>(&self, tokens: &'t [Token]) -> Option<(Heading<'t>, &'t [Token])> {
        let may_have_comma = self.is_whereabouts(tokens);
        let end = tokens.iter().take(LONGEST_LABEL + 1).position(|token| {
            token.kind == TokenKind::Dash || token.is_comma() && !may_have_comma
        })?;
        let (label, dash, rest) = (&tokens[..end], &tokens[end], &tokens[end + 1..]);
        if dash.is_comma() || label.is_empty() || rest.is_empty() {
            return None;
        }
        if self.sums_up(label, rest)
            || self.is_colon(dash) && size_under(label, self.words).is_some()
        {
            return Some((Heading::Own(label), rest));
        }
        let is_colon = self.is_colon(dash)
            || self.text(&tokens[end..=end]) == "="
                && is_label(&label[label.len() - 1..], self.words);
        if is_label(label, self.words) {
            if !self.heads(label, is_colon, first_clause(rest)) {
                return None;
            }
            // What a bracket says is kept: `Purse (holds 150 coins):`
            let says_more = label
                .iter()
                .filter_map(Token::inside)
                .any(|it| it.len() > 2);
            if says_more || is_elsewhere(label, self.words) {
                return Some((Heading::Own(label), rest));
            }
            return Some((Heading::Common(place_under(label, self.words)), rest));
        }
        // `Gems - 3 onyx, 2 jade`
        let is_sort = self.is_treasure_sort(label, rest) && self.starts_a_thing(first_clause(rest));
        if self.is_source_of(label, is_colon, rest) {
            return Some((Heading::Own(label), rest));
        }
        if !is_colon && !is_sort && !self.is_whereabouts(label) && !self.names_kit(label, rest) {
            return None;
        }
        let ahead = &rest[..rest.len().min(LOOKAHEAD)];
        Some((self.own_heading(label, ahead)?, rest))
    }

    /// `Tinker - hammer, pot, 3 spoons`
    fn names_kit(&self, label: &[Token], rest: &[Token]) -> bool {
        let clauses = rest[..rest.len().min(LOOKAHEAD)].split(Token::is_comma);
        leading_words(label, LONGEST_TRADE).len() == label.len()
            && !self.is_known(label)
            && !is_absent(label, self.words)
            && self.is_thing_after(label, first_clause(rest))
            && clauses.filter(|it| self.is_thing_after(label, it)).count() > 2
    }

    /// Whether the label says where the rest was found, or whose it is.
    fn is_source_of(&self, label: &[Token], is_colon: bool, rest: &[Token]) -> bool {
        let first = first_clause(rest);
        if self.is_source(label) {
            // `Altar - 900 gp` may be its value, and `Room 7 - Orcs: 9 gp` has two labels.
            let is_alone = first.len() == rest.len() && self.is_known(label);
            let is_labelled = || {
                let colon = first.iter().position(|it| self.is_colon(it));
                colon.is_some_and(|at| self.is_known(first_clause(&first[at + 1..])))
            };
            // `Dragon - egg`
            let may_be_name = !is_colon && self.is_owner(label) && first.len() == rest.len();
            return self.starts_with_coins(first) && !is_alone
                || self.is_key(label) && !leading_words(rest, 1).is_empty()
                || self.is_thing_after(label, first) && !may_be_name
                || is_labelled();
        }
        // `Orm - 60 gp, 300 sp`. No price has so much small change.
        let second = first_clause(rest.get(first.len() + 1..).unwrap_or_default());
        let unit = |clause: &[Token]| Some(money::coin_at(clause.get(1..)?, self.words)?.0);
        self.coins(first).is_some()
            && self.coins(second).is_some()
            && unit(first) != unit(second)
            && second[0].count().is_some_and(|count| count >= MOST_CHANGE)
            && !self.is_known(label)
            && !self.is_counted(label)
    }

    /// Whether the label counts the things that follow it: `Three weapons: 2 daggers and a mace`.
    fn sums_up(&self, label: &[Token], rest: &[Token]) -> bool {
        let Some(total @ 2..) = label[0].count() else {
            return false;
        };
        // `200 mixed coins: 120 cp, 80 sp`
        if self.names(&label[1..], &[tag::COIN]) && self.coins(label).is_none() {
            return self.coins(first_clause(rest)).is_some();
        }
        // `9 magic items:`
        if label.len() > 1 && is_label(&label[1..], self.words) && !self.is_known(label) {
            return rest.iter().any(Token::is_comma) && !rest.iter().all(|it| it.word().len() < 3);
        }
        if rest.len() > LOOKAHEAD || self.names(label, &[tag::CONTAINER, tag::GEM, tag::VARIED]) {
            return false;
        }
        let things = rest.split(Token::parts_list);
        let things: Vec<_> = things.map(trimmed).filter(|it| !it.is_empty()).collect();
        things.len() > 1
            && sum_of_counts(&things) == total
            && things.iter().all(|thing| self.is_thing_after(label, thing))
    }

    /// `Backpack: 5 gp` is a price and `Backpack - leather` a description.
    fn heads(&self, label: &[Token], is_colon: bool, first: &[Token]) -> bool {
        // `inventory: [sword, rope]`
        if let [only] = first
            && let Some(inside) = only.inside()
            && inside.iter().any(Token::is_comma)
        {
            return is_colon && self.is_known(first_clause(inside));
        }
        let is_name = |token: &Token| !matches!(token.word(), "" | "equipped" | "worn" | "carried");
        let has_name = with_units(first, self.words).iter().any(is_name);
        let is_gear = self.catalog.lists(label[0].word());
        if has_name {
            // `Backpack - 7 rations`
            return is_colon
                || !is_gear
                || self.is_thing_after(label, first) && self.names(label, &[tag::BACKPACK]);
        }
        if matches!(first, [only] if only.count().is_some()) {
            return false;
        }
        label
            .iter()
            .any(|token| self.words.purses.has(token.word()))
            || !is_gear && self.coins(first).is_some()
    }

    fn own_heading<'t>(&self, label: &'t [Token], rest: &[Token]) -> Option<Heading<'t>> {
        let first = first_clause(rest);
        let has = |list: &WordList| label.iter().any(|token| list.has(token.word()));
        if self.is_treasure_sort(label, rest)
            || self.is_sort_of(label, rest)
            || self.has_kinds(label, rest)
        {
            return Some(Heading::Sort(label));
        }
        let is_writing = has(&self.words.writings) && !self.names(label, &[tag::CONTAINER]);
        if first.is_empty() || is_writing || self.is_counted(label) {
            return None;
        }
        let is_thing = |clause: &[Token]| self.is_thing_after(label, clause);
        if self.is_whereabouts(label) && (self.starts_with_coins(first) || is_thing(first)) {
            return Some(Heading::Own(label));
        }
        if self.is_holder_of(label, rest) {
            // `Backpack containing:`, but not `Bag of holding:`
            let is_link = matches!(label, [.., before, last] if self.words.links.has(last.word()) && before.word() != "of");
            return Some(Heading::Holder(
                &label[..label.len() - usize::from(is_link)],
            ));
        }
        let is_heading = if self.starts_with_coins(first) {
            self.heads_coins(label, rest)
        } else if !self.is_known(label) || has(&self.words.sets) {
            let clauses = rest.split(Token::is_comma).take(4);
            is_thing(first) || clauses.filter(|it| is_thing(it)).count() > 1
        } else {
            // `Extra rations: 6 days of rations`, `Wardrobe: 19 swords`
            let is_repeated =
                |word: &str| !word.is_empty() && first.iter().any(|it| it.word() == word);
            let is_site = label[0].word() == "the" || self.names(label, &[tag::HUGE, tag::ANIMAL]);
            // `Sweets: 3 apples`
            let is_sort = matches!(label, [only] if only.looks_plural())
                && !self.names(label, &[tag::CLOTHING, tag::VALUABLE]);
            // `Jeweled cup: a cup of beaten gold` has its name in front.
            let is_restated = !matches!(first[0].word(), "a" | "an")
                && label.iter().any(|token| is_repeated(token.word()));
            // `Ring: ring of fire`, `Jewelry: 1 necklace`
            let is_slot = matches!(label, [only] if only.word() == first[0].word()
                || only.word().starts_with("jewel") && self.names(first, &[tag::JEWELRY]));
            is_thing(first)
                && (is_slot || self.starts_a_thing(first) && (is_site || is_sort || is_restated))
        };
        if !is_heading {
            return None;
        }
        Some(Heading::Own(label))
    }

    /// `Goblins: 34 sp, 12 cp` and `Lamp tax: 18 gp`, but not `Trinkets: 10 gp, 50 gp`.
    fn heads_coins(&self, label: &[Token], rest: &[Token]) -> bool {
        let ends_noun =
            |token: &Token| self.words.prepositions.has(token.word()) || token.word() == "of";
        let noun = label.split(ends_noun).next().and_then(<[Token]>::last);
        if noun.is_some_and(|noun| self.words.purses.has(noun.word())) {
            return !self.names(label, &[tag::CONTAINER]);
        }
        let unit = |clause: &[Token]| Some(money::coin_at(clause.get(1..)?, self.words)?.0);
        let mut clauses = rest.split(Token::parts_list).filter(|it| !it.is_empty());
        let first = clauses.next().unwrap_or_default();
        let goes_on = clauses.take(2).any(|next| {
            self.coins(next).is_some() && unit(next) != unit(first)
                || self.is_thing_after(label, next)
        });
        let is_site = (label[0].word() == "the" || self.names(label, &[tag::HUGE]))
            && !self.names(label, &[tag::GEM, tag::VALUABLE, tag::WEAPON]);
        let says_coins = first.iter().any(|token| token.word() == "in");
        says_coins || goes_on && (is_site || !self.is_known(label))
    }

    /// `Potions: healing, flying`, `2 potions: healing, flying`
    fn is_sort_of(&self, label: &[Token], rest: &[Token]) -> bool {
        let first = first_clause(rest);
        let kinds = rest.split(Token::is_comma).count() as u64;
        let only = match label {
            [only] => only,
            [count, only] if count.count() == Some(kinds) => only,
            _ => return false,
        };
        only.looks_plural()
            && self.names(label, &[tag::VARIED, tag::CHARGED, tag::RING])
            && first.len() < rest.len()
            && with_units(first, self.words)
                .iter()
                .any(|token| !token.word().is_empty())
            && (self.words.writings.has(only.word()) || !self.is_known(first))
    }

    /// Whether the label is a plural and the rest are kinds of it: `Arrows: 20 normal, 5 silver`,
    /// `3 keys: brass, iron, bone`
    fn has_kinds(&self, label: &[Token], rest: &[Token]) -> bool {
        let kinds: Vec<_> = rest.split(Token::is_comma).map(trimmed).collect();
        let is_kind = |word: &Token| self.words.qualifiers.has(word.word());
        let are_counted = match label {
            [_] => matches!(kinds[0], [count, kind] if count.count().is_some() && is_kind(kind)),
            [count, _] => {
                count.count() == Some(kinds.len() as u64)
                    && kinds
                        .iter()
                        .all(|kind| matches!(kind, [only] if is_kind(only)))
            }
            _ => false,
        };
        let is_plural = |noun: &Token| noun.looks_plural() && self.catalog.lists(noun.word());
        are_counted && label.last().is_some_and(is_plural) && !is_label(label, self.words)
    }

    /// Whether the label is a container and the rest what it holds. One amount may be its price.
    pub fn is_holder_of(&self, label: &[Token], rest: &[Token]) -> bool {
        if !self.names(label, &[tag::CONTAINER]) {
            return false;
        }
        if self.ammunition_in(label, rest).is_some() {
            return true;
        }
        let is_thing = |clause: &[Token]| self.is_thing_after(label, clause);
        let rest = match rest {
            [each, list @ ..] if self.words.each.has(each.word()) => trimmed(list),
            _ => rest,
        };
        let mut clauses = rest.split(Token::parts_list);
        let first = clauses.next().unwrap_or_default();
        if self.coins(first).is_some() {
            return clauses.any(|clause| self.coins(clause).is_some() || is_thing(clause));
        }
        // `chest (lock and key)`
        is_thing(first) && !matches!(first, [only] if self.words.fittings.has(only.word()))
    }

    pub fn is_thing_after(&self, label: &[Token], clause: &[Token]) -> bool {
        !clause.is_empty()
            && self.is_known(clause)
            && !self.describes(clause)
            && !self.qualifies(label, clause)
    }
}

pub fn first_clause(tokens: &[Token]) -> &[Token] {
    let ahead = &tokens[..tokens.len().min(LOOKAHEAD)];
    ahead.split(Token::is_comma).next().unwrap_or_default()
}

/// A clause with no count in front is one.
fn sum_of_counts(clauses: &[&[Token]]) -> u64 {
    let count = |it: &&[Token]| it.first().and_then(Token::count).unwrap_or(1);
    clauses.iter().map(count).fold(0, u64::saturating_add)
}
