//! Decides which commas start a new entry.

use std::ops::Range;

use super::{LONGEST_ENTRY, List, trimmed};
use crate::phrase::token::figure::{self, Figure, Share};
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, leading_words, money, opened, span_of};
use crate::phrase::{Unreadable, entry};
use crate::rules::tag;
use crate::sheet::{Invalid, MOST_ENTRIES};
use crate::text::excerpt;

/// In words.
const LONGEST_PROPERTY: usize = 3;

impl List<'_> {
    /// Cuts at commas, except where what follows belongs to what came before.
    pub fn part(&self, tokens: &[Token]) -> Result<Vec<Range<usize>>, Unreadable> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        let mut start = 0;
        let mut clauses = tokens
            .split(|token| token.kind == TokenKind::Comma)
            .peekable();
        while let Some(clause) = clauses.next() {
            let range = start..start + clause.len();
            start = range.end + 1;
            // In a list of quoted things, the quotes say nothing.
            let clause = if tokens.first().is_some_and(Token::is_quote) {
                self.unquoted(clause)
            } else {
                clause
            };
            match ranges.last_mut() {
                _ if self.text(clause).len() > 4 * LONGEST_ENTRY => {
                    return Err(Unreadable::TooLong);
                }
                _ if trimmed(clause).is_empty() => {}
                Some(last)
                    if self.continues(&tokens[last.clone()], clause, clauses.peek().copied()) =>
                {
                    last.end = range.end
                }
                _ => ranges.push(range),
            }
            if ranges.last().is_some_and(|last| {
                self.text(&tokens[last.clone()]).chars().count() > LONGEST_ENTRY
            }) {
                return Err(Unreadable::TooLong);
            }
            if ranges.len() > MOST_ENTRIES {
                return Err(Unreadable::Invalid(
                    excerpt(self.line),
                    Invalid::TooManyEntries,
                ));
            }
        }
        Ok(ranges)
    }

    fn continues(&self, before: &[Token], clause: &[Token], next: Option<&[Token]>) -> bool {
        if (0..before.len()).any(|index| entry::starts_sentence(&before[index..], self.words)) {
            return true;
        }
        if money::is_debt(clause, self.words) {
            return false;
        }
        if self.coins(trimmed(before)).is_some() {
            return self.is_remark_on_coins(clause);
        }
        if self.is_some_of_them(clause) && !clause[1..].iter().any(Token::is_numeric) {
            return true;
        }
        if self.other_kind(trimmed(before), trimmed(clause)).is_some() {
            return false;
        }
        if self.is_quoted_text(before, clause)
            || self.is_further_kind(before, clause, next)
            || self.is_in_prose(before) && !self.ends_examples(trimmed(clause))
            || self.starts_with_figures(clause)
            || self.ends_row(before, clause)
            || self.is_in_each(before, trimmed(clause))
            || self.tells_charges_left(before, clause)
            || self.tells_lots(before, trimmed(clause))
            || self.quivers_of(before, trimmed(clause)).is_some()
        {
            return true;
        }
        // `a rope, an old, dented cup`
        let starts_next = matches!(clause, [article, rest @ ..] if matches!(article.word(), "a" | "an")
            && rest.iter().all(|it| self.is_adjective(it)));
        if clause[0].word() == "of" || self.is_spell(before, trimmed(clause)) && clause[0].is_and()
        {
            return true;
        }
        if clause[0].word() == "and" || starts_next && next.is_some() {
            return false;
        }
        if self.is_metal_of(before, clause)
            || self.is_epithet_of(before, clause)
            || self.is_name_of(before, clause)
            || !before.iter().any(Token::is_comma) && self.is_name_of(clause, before)
            || self.awaits_noun(trimmed(before), clause)
            || self.is_vessel_of(before, clause)
            || self.is_bulk_of(before, clause)
            || self.is_said_again(before, clause)
        {
            return true;
        }
        if money::read(self.line, clause, self.words).is_some() {
            let is_called_price = before
                .last()
                .is_some_and(|it| self.words.prices.has(it.word()));
            return is_called_price
                || self.lists_values(before)
                || self.is_beside_weight(before, next);
        }
        if clause.len() > 1 && entry::place(clause, self.words).is_some()
            || clause[0].word() == "worn" && clause.len() == 1
        {
            return true;
        }
        let is_share = |token: &Token| {
            self.words.each.has(token.word()) || self.words.totals.has(token.word())
        };
        if self.coins(clause).is_some() && !clause.iter().any(is_share) {
            return false;
        }
        // `mixed gp, sp, cp` has no amounts, and a lone letter names nothing.
        if matches!(clause, [only] if self.words.coin(only.word()).is_some() || only.word().len() == 1)
        {
            return true;
        }
        // `staff (1d4), 1 lb. clay`
        let is_closed = before.last().is_some_and(|last| last.inside().is_some());
        if is_closed && self.is_measured_stuff(clause) {
            return false;
        }
        self.is_second_bonus(clause)
            || self.qualifies(before, self.without_addition(clause))
            || self.describes(&with_units(clause, self.words))
            || self.is_about_weapon(clause)
            || self.is_spell(before, clause)
            || self.is_inverted(before, clause)
            || self.is_kind_with_power(clause)
            || self.is_within_semicolons(before, clause)
    }

    /// `wand, 3 shots left`
    fn tells_charges_left(&self, before: &[Token], clause: &[Token]) -> bool {
        clause
            .last()
            .is_some_and(|it| self.words.remainders.has(it.word()))
            && self.names(before, &[tag::CHARGED])
            && !self.is_known(clause)
            && self.coins(clause).is_none()
    }

    /// `90 gp, found in the well`
    fn is_remark_on_coins(&self, clause: &[Token]) -> bool {
        let word = clause[0].word();
        let is_remark = self.words.relatives.has(word)
            || self.words.verbs.has(word)
            || self.words.prepositions.has(word)
            || self.words.each.has(word)
            || clause
                .get(1)
                .is_some_and(|it| self.words.prepositions.has(it.word()));
        is_remark && self.describes(clause) && !clause.iter().any(Token::is_numeric)
    }

    /// `a label that reads, "Poison"`
    fn is_quoted_text(&self, before: &[Token], clause: &[Token]) -> bool {
        let follows_verb = before
            .last()
            .is_some_and(|it| self.words.verbs.has(it.word()));
        clause[0].is_quote() && follows_verb
    }

    /// `shield, = 10 gp`, `chairs, and weighing 60 lb`, `rope, 50 ft and a hook`
    fn starts_with_figures(&self, clause: &[Token]) -> bool {
        if clause[0].is_numeric() {
            let clause = with_units(clause, self.words);
            let figure = figure::read(self.line, &clause, self.words);
            let is_rate = |(it, length): (Figure, usize)| {
                it.share == Share::PerPound || it.share == Share::Each && length == clause.len()
            };
            return figure.is_some_and(is_rate)
                || matches!(&clause[..], [size, and, ..] if size.kind == TokenKind::Measure && and.is_and());
        }
        self.text(clause).trim_start().starts_with('=') || self.is_only_figures(trimmed(clause))
    }

    /// `dagger, silver x2` and `bracelet, silver (35)` name a metal, and no coins.
    fn is_metal_of(&self, before: &[Token], clause: &[Token]) -> bool {
        let [metal, next, ..] = clause else {
            return false;
        };
        let has_figure = matches!(next.kind, TokenKind::Times | TokenKind::Group { .. })
            || next.kind == TokenKind::Dash && self.names(before, &[tag::VALUABLE]);
        has_figure
            && self.words.qualifiers.has(metal.word())
            && self.words.metal(metal.word()).is_some()
    }

    /// `sword +1, flame tongue`
    fn is_epithet_of(&self, before: &[Token], clause: &[Token]) -> bool {
        before.last().is_some_and(Token::is_signed)
            && !clause.iter().any(Token::is_signed)
            && self.names(before, &[tag::SWORD])
            && self.names(clause, &[tag::EPITHET])
    }

    /// Whether an amount has a weight just before or behind it, and so is a price: `rope, 1 gp, 10 lb`,
    /// `Rope - 10 lb; 1 gp`.
    fn is_beside_weight(&self, before: &[Token], next: Option<&[Token]>) -> bool {
        let is_weight = |clause: &[Token]| {
            let clause = with_units(clause, self.words);
            let is_label = |token: &&Token| self.words.trimmings.has(token.word());
            let clause = trimmed(&clause);
            let figure = &clause[clause.iter().take_while(is_label).count()..];
            matches!(figure, [only] if matches!(only.kind, TokenKind::Pounds(_) | TokenKind::Burden))
        };
        let sets_off = |token: &Token| token.is_comma() || token.kind == TokenKind::Dash;
        let previous = before.rsplit(sets_off).next();
        previous.into_iter().chain(next).any(is_weight)
    }

    /// `sword +1, +3 vs. undead`, `shield +2, -1 stealth`
    fn is_second_bonus(&self, clause: &[Token]) -> bool {
        let [first, next, ..] = clause else {
            return false;
        };
        let TokenKind::Signed { is_minus, .. } = first.kind else {
            return false;
        };
        self.words.bonus_links.has(next.word()) || is_minus && !self.is_known(clause)
    }

    /// The `long` of `long with 20 arrows`.
    fn without_addition<'t>(&self, clause: &'t [Token]) -> &'t [Token] {
        for at in 1..clause.len().min(LONGEST_PROPERTY + 1) {
            let rest = match &clause[at + 1..] {
                [slash, rest @ ..] if slash.kind == TokenKind::Mark('/') => rest,
                rest => rest,
            };
            let is_link = clause[at].is_and() || self.words.links.has(clause[at].word());
            if is_link && self.is_counted(rest) && leading_words(clause, at).len() == at {
                return &clause[..at];
            }
        }
        clause
    }

    /// Whether the clause is a figure or a property of the thing before: `to-hit: 1d20+2`, `Purpose: slay giants`, `crit x3`
    pub fn is_about_weapon(&self, clause: &[Token]) -> bool {
        if is_code(clause) && !self.is_known(clause) {
            return true;
        }
        let label = leading_words(clause, LONGEST_PROPERTY);
        let is_labelled = clause.get(label.len()).is_some_and(|it| self.is_colon(it));
        let is_named = label.iter().any(|it| self.words.stats.has(it.word()));
        let Some(first) = label.first() else {
            return false;
        };
        let is_sort = self.words.stats.has(first.word())
            || self.words.properties.has(first.word())
            || is_labelled && (is_named || !self.is_capitalized(first));
        is_sort && !self.is_known(clause) && !self.is_known(&clause[label.len()..])
    }

    fn is_measured_stuff(&self, clause: &[Token]) -> bool {
        matches!(&with_units(clause, self.words)[..], [amount, stuff]
            if matches!(amount.kind, TokenKind::Measure | TokenKind::Pounds(_))
                && self.words.qualifiers.has(stuff.word()))
    }

    pub fn is_only_figures(&self, clause: &[Token]) -> bool {
        let starts_name = clause
            .first()
            .is_some_and(|it| self.catalog.lists(it.word()));
        !starts_name
            && self.coins(clause).is_none()
            && entry::read(self.line, clause, self.catalog).is_ok_and(|draft| draft.name.is_empty())
    }

    /// Where semicolons part the things, a comma before unknown words parts none.
    fn is_within_semicolons(&self, before: &[Token], clause: &[Token]) -> bool {
        let between = before.last().map_or(0, |last| last.span.end)..clause[0].span.start;
        self.has_semicolons
            && self.line[between].trim() == ","
            && !self.is_counted(clause)
            && !self.is_known(clause)
            && self.is_counted(before)
    }

    /// Whether a run of examples has begun, which the commas go on with until an `and` closes it.
    fn is_in_prose(&self, tokens: &[Token]) -> bool {
        let mut since_and = tokens.iter().skip(1).rev().take_while(|it| !it.is_and());
        since_and.any(|it| self.words.examples.has(it.word()))
    }

    /// Whether the clause is written as gear is, with a figure or a capital, or is a pouch.
    fn ends_examples(&self, clause: &[Token]) -> bool {
        if self.is_counted(clause) {
            return true;
        }
        if opened(clause)
            .iter()
            .any(|it| it.is_signed() || it.count().is_some())
        {
            return self.is_known(clause) && !self.ends_in_value(clause);
        }
        let name = leading_words(clause, clause.len());
        self.catalog.lists(self.text(name))
            && (self.is_capitalized(&name[0]) || self.names(name, &[tag::POUCH]))
    }

    /// `gems: 10 gp`, which more amounts may follow.
    fn lists_values(&self, tokens: &[Token]) -> bool {
        let Some(colon) = tokens
            .iter()
            .position(|token| token.kind == TokenKind::Dash)
        else {
            return false;
        };
        let (label, amounts) = (&tokens[..colon], &tokens[colon + 1..]);
        label.last().is_some_and(Token::looks_plural)
            && self.names(label, &[tag::GEM, tag::VALUABLE])
            && money::read(self.line, amounts, self.words).is_some()
    }

    /// `3 small, dented cups`, `vial of green, bubbling slime`
    fn awaits_noun(&self, before: &[Token], clause: &[Token]) -> bool {
        // `a very sharp, if brittle, saber`
        let is_about_noun = |token: &Token| {
            let word = token.word();
            self.is_adjective(token)
                || token.is_comma()
                || self.words.is_adverb(word)
                || self.words.concessions.has(word)
        };
        let adjectives = before
            .iter()
            .rev()
            .take_while(|it| is_about_noun(it))
            .count();
        if adjectives == 0
            || self.is_counted(clause)
            || self.is_compound_name(&before[before.len() - adjectives..])
        {
            return false;
        }
        let goes_on = self.is_adjective(&clause[0]) || self.words.is_modifier(clause[0].word());
        match before.split_at(before.len() - adjectives) {
            ([], _) => goes_on || self.is_known(clause) && clause.len() > 1,
            ([.., last], _) if self.words.determiners.has(last.word()) => true,
            ([first], _) if first.count().is_some() => true,
            // `chime of opening` and `Cloak of Hands` are whole.
            ([.., of], [only])
                if of.word() == "of"
                    && (only.word().ends_with("ing")
                        || only.looks_plural()
                        || self.is_capitalized(only) && self.is_capitalized(&clause[0])) =>
            {
                false
            }
            ([thing @ .., of], _) if of.word() == "of" => {
                goes_on && !(self.is_known(clause) && self.is_whole_after_of(thing, before))
            }
            _ => goes_on && clause.len() > 1 && !self.is_known(before),
        }
    }

    /// `bar of gold` and `wand of cold` are whole, while `coil of thin` awaits its noun.
    fn is_whole_after_of(&self, thing: &[Token], name: &[Token]) -> bool {
        let word = name.last().map_or("", Token::word);
        self.words.metal(word).is_some()
            || self.catalog.lists(self.text(name))
            || self.names(thing, &[tag::VARIED, tag::CHARGED])
            || self.names(thing, &[tag::RING, tag::STAFF, tag::CLOTHING])
                && !self.words.qualifiers.has(word)
    }

    /// `Rod of the Deep, an iron rod set with jet`: a title, and then the same noun described.
    fn is_said_again(&self, before: &[Token], clause: &[Token]) -> bool {
        let [article, rest @ ..] = clause else {
            return false;
        };
        let is_title = before.iter().any(|it| it.word() == "of")
            && [before.first(), before.last()]
                .into_iter()
                .flatten()
                .all(|it| self.is_capitalized(it))
            && !self.words.determiners.has(before[0].word());
        let is_repeated = |noun: &Token| {
            self.catalog.lists(noun.word())
                && !self.words.is_modifier(noun.word())
                && leading_words(rest, LONGEST_PROPERTY + 1)
                    .iter()
                    .any(|it| it.word() == noun.word())
        };
        matches!(article.word(), "a" | "an")
            && is_title
            && self.is_whole_line(before, clause)
            && before.iter().any(is_repeated)
            && self.is_described(rest)
    }

    /// `Hammer, utility`, as a price list has it. After a name with a capital, an unknown word without
    /// one says which kind.
    pub fn is_inverted(&self, before: &[Token], clause: &[Token]) -> bool {
        let words = leading_words(clause, clause.len());
        // `Wand, magic missiles`
        let is_power = !words.is_empty() && self.names(before, &[tag::CHARGED]);
        (is_power || matches!(words, [only] if !self.is_capitalized(only) && !only.looks_plural()))
            && self.is_capitalized(&before[0])
            && self.catalog.lists(self.text(before))
            && !self.is_known(clause)
            && self.is_whole_line(before, clause)
            && !self.catalog.is_misspelled_name(words[0].word())
    }

    pub fn is_whole_line(&self, first: &[Token], last: &[Token]) -> bool {
        let (start, end) = (span_of(first).start, span_of(last).end);
        !self.line[..start].contains(',') && !self.line[end..].contains(',')
    }

    /// The `Light` of `Spellbook: Sleep, Light`.
    fn is_spell(&self, before: &[Token], clause: &[Token]) -> bool {
        let is_list = before.windows(2).any(|pair| {
            self.words.writings.has(pair[0].word())
                && (pair[1].kind == TokenKind::Dash || self.words.links.has(pair[1].word()))
        }) && self.is_described(before);
        let is_gear = || {
            let may_be_spell = clause.iter().any(|it| self.words.spells.has(it.word()));
            self.is_known(clause) && (!may_be_spell || self.is_compound_name(clause))
        };
        // `Scroll, Protection from Undead`
        let is_kind = before.len() == 1
            && self.names(before, &[tag::VARIED])
            && (self.is_capitalized(&clause[0]) || self.is_capitalized(&before[0]))
            && !self.is_known(clause);
        !self.is_counted(clause) && (is_kind || is_list && !is_gear())
    }
}

/// `2d6B`, `R80/320`: figures and letters, with no word that could name a thing.
fn is_code(clause: &[Token]) -> bool {
    let has_figure = |it: &Token| matches!(it.kind, TokenKind::Dice | TokenKind::Ratio(..));
    clause.iter().any(has_figure) && clause.iter().all(|it| it.word().len() < 2)
}
