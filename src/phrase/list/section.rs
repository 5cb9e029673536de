//! Reads each run of a line that stands under one heading.

use super::heading::Heading;
use super::values::sort_word;
use super::{List, give_size, holder, trimmed};
use crate::phrase::doubt::cut;
use crate::phrase::doubt::whereabouts::says_elsewhere;
use crate::phrase::shape::label::{is_absent, is_elsewhere, size_under};
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, money, span_of, tokens};
use crate::phrase::{Doubt, Unreadable, Wanted};
use crate::rules::tag;
use crate::sheet::Item;
use crate::text::excerpt;

const MOST_KITS: u64 = 1000;

pub struct Section<'t> {
    pub heading: Option<Heading<'t>>,
    pub tokens: &'t [Token],
}

impl List<'_> {
    /// Any label can head a sentence, and only a common one can stand within it.
    fn starts_section(&self, previous: &Token, tokens: &[Token]) -> bool {
        self.is_stop(previous) && self.heading(tokens).is_some()
            || previous.is_comma() && self.starts_common_heading(tokens)
    }
    pub fn sections<'t>(&self, tokens: &'t [Token]) -> Vec<Section<'t>> {
        let mut sections = Vec::new();
        let mut rest = &tokens[tokens.iter().take_while(|it| it.is_comma()).count()..];
        while !rest.is_empty() {
            let mut heading = None;
            while matches!(heading, None | Some(Heading::Common(None)))
                && let Some((found, after)) = self.heading(rest)
            {
                (heading, rest) = (Some(found), after);
            }
            // `Room 7 - Orcs: 9 gp`
            if let Some(Heading::Own(label)) = heading
                && self.is_source(label)
                && let Some((Heading::Own(inner), after)) = self.heading(rest)
            {
                let start = tokens.partition_point(|it| it.span.start < label[0].span.start);
                let end = tokens.len() - rest.len() + inner.len();
                (heading, rest) = (Some(Heading::Own(&tokens[start..end])), after);
            }
            let end = (1..rest.len())
                .find(|&at| self.starts_section(&rest[at - 1], &rest[at..]))
                .unwrap_or(rest.len());
            let tokens = match &rest[..end] {
                // `inventory: [sword, rope]`
                [only] if heading.is_some() => only.inside().unwrap_or(&rest[..end]),
                tokens => tokens,
            };
            // `Armor: none Weapons: mace`
            let is_none =
                heading.is_some() && matches!(trimmed(tokens), [only] if only.word() == "none");
            if !is_none || sections.is_empty() && end == rest.len() {
                sections.push(Section { heading, tokens });
            }
            rest = &rest[end..];
        }
        sections
    }

    pub fn read_section(&self, section: &Section) -> Result<Vec<Wanted>, Unreadable> {
        match section.heading {
            None => self.read_list(section.tokens),
            Some(Heading::Common(place)) => {
                let mut found = self.read_list(section.tokens)?;
                for wanted in &mut found {
                    wanted.heading_place = place;
                }
                Ok(found)
            }
            Some(Heading::Own(label)) => {
                let mut found = self.read_list(section.tokens)?;
                if let Some(slots) = size_under(label, self.words) {
                    give_size(&mut found, slots, self.rules);
                } else if let Some(first) = found.first_mut() {
                    add_note(first, self.text(label));
                    if self.is_for_several(label) {
                        first
                            .doubts
                            .push(Doubt::ForSeveral(excerpt(self.text(label))));
                    }
                    let is_wanted = label.len() > 1 && is_absent(label, self.words);
                    let is_away = is_elsewhere(label, self.words)
                        || says_elsewhere(self.text(label), self.catalog);
                    if !self.is_loot && is_away || is_wanted {
                        first
                            .doubts
                            .push(Doubt::Elsewhere(excerpt(self.text(label))));
                    } else if let [only] = label
                        && (self.words.partings.has(only.word())
                            || self.words.spendings.has(only.word()))
                    {
                        first.doubts.push(Doubt::Gone(only.word().into()));
                    }
                }
                Ok(found)
            }
            Some(Heading::Holder(label)) => {
                // `2 pouches (each: 9 gp, a key)`
                let is_each = |it: &Token| self.words.each.has(it.word());
                let (list, is_in_each) = match section.tokens {
                    [first, rest @ ..] if is_each(first) => (trimmed(rest), true),
                    [.., coin, last] if is_each(last) => {
                        let are_coins = self.coins(section.tokens).is_some();
                        (
                            section.tokens,
                            are_coins && self.words.coin(coin.word()).is_some(),
                        )
                    }
                    list => (list, false),
                };
                let found = match self.ammunition_in(label, list) {
                    Some(plural) => self.read_kinds(plural, list.split(Token::is_comma))?,
                    None => self.read_list(list)?,
                };
                let mut holders = self.read(label)?;
                let Some(mut holder) = holders.pop() else {
                    return Ok(found);
                };
                // The list says which the gems of `pouch of gems` are.
                let is_sort = |it: &Item| {
                    let is_kind =
                        |kind: &Wanted| self.catalog.is_sort_of(&kind.item.name, &it.name);
                    it.count.get() == 1 && found.iter().any(is_kind)
                };
                holder.item.contents.retain(|it| !is_sort(it));
                holders.extend(holder::filled(holder, found, is_in_each, self.rules));
                Ok(holders)
            }
            Some(Heading::Sort(label)) => {
                let plural = self.text(sort_word(label).map_or(label, std::slice::from_ref));
                let mut found = self.read_kinds(plural, section.tokens.split(Token::is_comma))?;
                self.give_value_of(label, &mut found);
                Ok(found)
            }
        }
    }

    pub fn read_list(&self, tokens: &[Token]) -> Result<Vec<Wanted>, Unreadable> {
        let (tokens, total) = self.without_total_weight(tokens);
        let mut ranges = self.part(tokens)?;
        let mut doubt = None;
        if let Some(amount) = self.value_among(tokens, &ranges) {
            doubt = Some(Doubt::PriceOrCoins(self.text(trimmed(amount)).into()));
            ranges.truncate(1);
            ranges[0].end = tokens.len();
        } else if self.is_one_described(tokens, &ranges) {
            let remarks = ranges[1].start..tokens.len();
            doubt = Some(Doubt::OneOrTwo(excerpt(
                self.text(trimmed(&tokens[remarks])),
            )));
            ranges.truncate(1);
            ranges[0].end = tokens.len();
        }
        let mut found: Vec<Wanted> = Vec::new();
        let (mut thing, mut asides): (&[Token], _) = (&[], Vec::from_iter(total));
        let is_alone = ranges.len() == 1;
        for range in ranges {
            let tokens = self.unquoted(trimmed(&tokens[range]));
            if let Some(draft) = self.other_kind(thing, tokens) {
                found.extend(draft.settle(self.rules)?);
                continue;
            }
            if !is_alone && self.is_aside(tokens) {
                asides.push(self.text(tokens));
                continue;
            }
            thing = tokens;
            match found.last_mut() {
                Some(last) if money::is_debt(tokens, self.words) => {
                    add_note(last, self.text(tokens))
                }
                // `chest with 900 sp, 50 gp`
                Some(last) if self.is_filled_with_coins(last) && self.coins(tokens).is_some() => {
                    for coins in self.read_entry(tokens)? {
                        holder::put_inside(last, coins);
                    }
                }
                _ => found.extend(self.read_entry(tokens)?),
            }
        }
        if let Some(first) = found.first_mut() {
            for aside in asides {
                add_note(first, aside);
            }
            if matches!(doubt, Some(Doubt::OneOrTwo(_))) {
                // One question covers the whole description.
                first.doubts.retain(|it| !matches!(it, Doubt::OneOrTwo(_)));
            }
            first.doubts.extend(doubt);
        }

        self.name_the_ones(&mut found);
        self.share_last_value(&mut found);
        cut::in_parting(tokens, &mut found, self.rules);
        Ok(found)
    }

    fn is_filled_with_coins(&self, holder: &Wanted) -> bool {
        let last = holder.item.contents.last();
        last.is_some_and(|it| self.catalog.coin(&it.name).is_some())
            && tokens(&holder.source, self.words)
                .last()
                .is_some_and(|it| it.inside().is_none())
    }

    /// Takes off the weight that closes a list of common gear, as that is the weight of it all.
    fn without_total_weight<'t>(&self, tokens: &'t [Token]) -> (&'t [Token], Option<&str>) {
        let clauses: Vec<_> = tokens.split(Token::is_comma).collect();
        if let [_, _, .., thing, last] = clauses[..]
            && let [weight] = trimmed(&with_units(last, self.words))
            && matches!(weight.kind, TokenKind::Pounds(_))
            && self.is_known(thing)
            && !self.names(thing, &[tag::HUGE, tag::VALUABLE, tag::CONTAINER])
            && !self.names(thing, &[tag::FOOD, tag::FODDER, tag::CONSUMED, tag::LIQUID])
            && let list = &tokens[..tokens.len() - last.len() - 1]
            && self.part(list).is_ok_and(|parts| parts.len() > 2)
            && !with_units(list, self.words).iter().any(Token::is_figure)
        {
            return (list, Some(self.text(last)));
        }
        (tokens, None)
    }

    /// Reads an entry, which may be a container with a list in brackets.
    fn read_entry(&self, tokens: &[Token]) -> Result<Vec<Wanted>, Unreadable> {
        let is_link = |token: &Token| token.is_and() || self.words.links.has(token.word());
        if let [
            label @ ..,
            Token {
                kind: TokenKind::Group { tokens: inside, .. },
                ..
            },
        ] = tokens
            && (inside.iter().any(Token::parts_list)
                || self.ammunition_in(label, inside).is_some())
            && (self.catalog.lists(self.text(label)) || !label.iter().any(is_link))
            && !self.words.ratings.has(inside[0].word())
            // `chest (containing 9 gp, a map)`
            && let inside = &inside[usize::from(self.words.links.has(inside[0].word()))..]
            && let Some(heading) = self.bracket_heading(label, inside)
        {
            return self.read_section(&Section {
                heading: Some(heading),
                tokens: inside,
            });
        }
        if let Some(kits) = self.several_kits(tokens) {
            return Ok(kits);
        }
        let mut found = self.read_named(tokens)?;
        if let [only] = &mut found[..]
            && only.doubts.is_empty()
            && only.item.contents.is_empty()
            && let Some(other) = self.thing_set_off(tokens)
        {
            only.doubts.push(Doubt::OneOrTwo(excerpt(self.text(other))));
        }
        Ok(found)
    }

    /// `6x (spear, shield)`, `(spear and shield) x6`
    fn several_kits(&self, tokens: &[Token]) -> Option<Vec<Wanted>> {
        let [first, times, last] = tokens else {
            return None;
        };
        let count = first.count().or(last.count())?;
        let kit = first.inside().or(last.inside())?;
        let is_kit = times.kind == TokenKind::Times && kit.iter().any(Token::parts_list);
        if !is_kit || !(1..=MOST_KITS).contains(&count) {
            return None;
        }
        let mut found = self.read_list(kit).ok()?;
        let are_plain = found.iter().all(|it| it.item.contents.is_empty());
        holder::multiply(&mut found, count);
        are_plain.then_some(found)
    }

    /// Reads an entry, which may be a weapon with a name of its own before or behind it.
    fn read_named(&self, tokens: &[Token]) -> Result<Vec<Wanted>, Unreadable> {
        let mut clauses = tokens.split(Token::is_comma);
        let (Some(first), Some(second)) = (clauses.next(), clauses.next()) else {
            return self.read(tokens);
        };
        let (name, mut found) = if self.is_name_of(first, second) {
            let mut found = self.read(&tokens[first.len() + 1..])?;
            if let Some(weapon) = found.first_mut() {
                add_note(weapon, self.text(first));
                weapon.source = self.text(tokens).into();
            }
            (first, found)
        } else if self.is_name_of(second, first) || self.may_be_second_thing(first, second) {
            (second, self.read(tokens)?)
        } else {
            return self.read(tokens);
        };
        if let Some(thing) = found
            .first_mut()
            .filter(|it| !self.rules.is(&it.item, tag::ANIMAL))
        {
            thing.doubts.push(Doubt::OneOrTwo(self.text(name).into()));
        }
        Ok(found)
    }

    /// Whether the clause was taken for a kind though it may be a thing: an unknown word, or that of `Oil, lantern`.
    fn may_be_second_thing(&self, thing: &[Token], clause: &[Token]) -> bool {
        if self.names(thing, &[tag::LIQUID]) && self.could_stand_alone(thing, clause) {
            return self.is_whole_line(thing, clause)
                && !clause.iter().any(|it| it.inside().is_some())
                && self.qualifies(thing, clause);
        }
        !thing.is_empty()
            && self.is_inverted(thing, clause)
            && !self.describes(clause)
            && !self.qualifies(thing, clause)
            && !self.is_about_weapon(clause)
    }

    /// Whether `name` is a proper name, and `thing` the arms or the animal that might bear it.
    pub fn is_name_of(&self, name: &[Token], thing: &[Token]) -> bool {
        let is_proper = |token: &Token| self.is_capitalized(token) || token.is_quote();
        // `The Blade of Orm, a +2 longsword`
        let is_title = name
            .first()
            .is_some_and(|first| first.word() == "the" && is_proper(first))
            && name.last().is_some_and(is_proper)
            && thing
                .first()
                .is_some_and(|first| matches!(first.word(), "a" | "an"));
        let is_short = (1..=4).contains(&name.len()) && name.iter().all(is_proper);
        // `Frostbrand, longsword +3`
        let is_epithet = span_of(name).start < span_of(thing).start
            && self.names(name, &[tag::EPITHET])
            && self.names(thing, &[tag::SWORD]);
        let is_name = (is_title || is_short && (!self.is_known(name) || is_epithet))
            && thing.iter().any(Token::is_signed);
        // `sword, "Fang"`, where nothing else has quotes.
        let is_quoted = is_short
            && name.first().is_some_and(Token::is_quote)
            && self.line.matches(['"', '“', '”']).nth(2).is_none();
        // `Biscuit, the mule`
        let is_pet = is_short
            && (!self.is_known(name)
                || self.is_whole_line(name, thing)
                    && !name.iter().any(Token::looks_plural)
                    && self.names(name, &[tag::TINY, tag::FOOD, tag::CONSUMED, tag::GEM]))
            && thing.first().is_some_and(|first| first.word() == "the")
            && self.names(thing, &[tag::ANIMAL]);
        is_pet
            || (is_name || is_quoted)
                && self.names(thing, &[tag::WEAPON, tag::ARMOR, tag::SHIELD])
                && !self.describes(name)
    }
}

pub fn add_note(wanted: &mut Wanted, text: &str) {
    let note = &mut wanted.item.note;
    if !note.is_empty() {
        *note += ", ";
    }
    *note += &crate::text::one_line(text);
}
