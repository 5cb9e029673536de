//! Sorts the tokens of one thing into its count, name, figures, place and note.

mod bonus;
mod bracket;
mod burden;
mod cell;
mod charges;
mod coins;
mod count;
mod critical;
pub mod draft;
mod front;
pub mod lots;
mod number;
pub mod size;
pub mod value;
mod wearing;
mod wording;

use super::Unreadable;
use super::token::figure::{Amount, Share};
use super::token::unit::with_units;
use super::token::{Token, TokenKind, figure, span_of};
use crate::rules::{Catalog, RuleSet, Words, tag};
use crate::sheet::{Item, Place, Slots};
use crate::text::around;
use burden::Burden;
use draft::DraftEntry;

/// A longer description goes to the note. A short one tells kinds apart, so it stays in the name.
const LONGEST_QUALIFIER: usize = 28;
/// The most tokens that a count or a place takes.
const LONGEST_CLAUSE: usize = 8;

/// What the tokens say about one thing.
pub fn read(line: &str, tokens: &[Token], catalog: &Catalog) -> Result<DraftEntry, Unreadable> {
    let words = catalog.words();
    let tokens = with_units(tokens, words);
    let mut reader = EntryReader {
        line,
        catalog,
        words,
        draft: DraftEntry {
            source: line[span_of(&tokens)].into(),
            burden: Burden::among(line, &tokens, words),
            has_armor_rating: has_armor_rating(&tokens, words),

            ..DraftEntry::default()
        },
        name_end: 0,
        name_is_closed: false,
        has_damage: false,
        note_end: None,
    };
    let mut rest = reader.front(&tokens)?;
    while !rest.is_empty() {
        rest = &rest[reader.step(rest).clamp(1, rest.len())..];
    }
    Ok(reader.draft)
}

/// Whether a figure stands beside a word such as `AC`, both in brackets or both outside them.
fn has_armor_rating(tokens: &[Token], words: &Words) -> bool {
    let is_figure = |token: &Token| token.is_signed() || token.count().is_some();
    let is_rating = |pair: &[Token]| {
        pair.iter().any(is_figure) && pair.iter().any(|it| words.defenses.has(it.word()))
    };
    let mut brackets = tokens.iter().filter_map(Token::inside);
    tokens.windows(2).any(is_rating) || brackets.any(|inside| has_armor_rating(inside, words))
}

/// The place that `on belt` or `worn` names.
pub fn place(tokens: &[Token], words: &Words) -> Option<Place> {
    let (last, before) = tokens.split_last()?;
    // `a backpack` is a thing.
    if matches!(before, [article] if matches!(article.word(), "a" | "an")) {
        return None;
    }
    if !before
        .iter()
        .all(|token| words.prepositions.has(token.word()) || words.determiners.has(token.word()))
    {
        return None;
    }
    words.place(last.word())
}

/// `keg of ale`, `jars of dye`: what it weighs and is worth is that of its contents.
fn is_goods(item: &Item, rules: &RuleSet) -> bool {
    let Some((holder, _)) = around(&item.name, "of") else {
        return false;
    };
    let gear = rules.gear(item);
    let is_holder =
        gear.is(tag::CONTAINER) && !gear.is(tag::BAG_OF_HOLDING) && !gear.is(tag::SHEATH);
    let is_vessel = rules.catalog.words().vessels.has(&holder.to_lowercase());
    (is_holder || is_vessel) && !rules.catalog.lists(&item.name)
}

/// Whether the tokens start with a full stop and the next sentence: `. It weighs`.
pub fn starts_sentence(tokens: &[Token], words: &Words) -> bool {
    let [stop, next, rest @ ..] = tokens else {
        return false;
    };
    // `. Set includes`
    let has_verb = rest.first().is_some_and(|verb| {
        verb.looks_plural() && words.verbs.has(verb.word()) && !next.word().is_empty()
    });
    stop.kind == TokenKind::Mark('.') && (words.subjects.has(next.word()) || has_verb)
}

struct EntryReader<'a> {
    line: &'a str,
    catalog: &'a Catalog,
    words: &'a Words,
    draft: DraftEntry,
    /// Where the name's last token ended.
    name_end: usize,
    /// Words after a count, price or weight describe the thing; they do not name it.
    name_is_closed: bool,
    /// Dice stand outside any bracket.
    has_damage: bool,
    /// Where the last note's latest token ended, while the note runs on.
    note_end: Option<usize>,
}

impl EntryReader<'_> {
    /// Reads the start of `tokens`, and returns how many that took.
    fn step(&mut self, tokens: &[Token]) -> usize {
        let first = &tokens[0];
        // `worth 9 gp, and weighing 60 lb`
        let comma = usize::from(first.is_comma());
        if let [and, rest @ ..] = &tokens[comma..]
            && and.is_and()
            && rest
                .first()
                .is_some_and(|it| self.words.introductions.has(it.word()))
            && let Some(length) = self.take_figure(rest, false)
        {
            return comma + 1 + length;
        }
        let is_set_off = matches!(first.kind, TokenKind::Dash | TokenKind::Comma);
        let start = usize::from(is_set_off);
        let clause = clause(&tokens[start..]);
        // The numbers in a remark are about something else: `lifts 200 lb`.
        let is_in_remark = !is_set_off && self.run_on(first).is_some();

        if !self.draft.name.is_empty() {
            let is_times = matches!(first.kind, TokenKind::Count(_));
            let is_figure = is_set_off && self.sets_off_figure(first) || self.is_critical(clause);
            if (is_times || !is_in_remark)
                && !is_figure
                && let Some(length) = self.count_behind(clause, is_set_off)
            {
                self.draft.critical = self.possible_critical(clause);
                self.close_name();
                return start + length;
            }
            if is_set_off
                && (self.take_size(clause)
                    || self.take_charges(clause)
                    || self.take_remainder(clause))
            {
                return start + clause.len();
            }
            let may_be_on_body =
                is_set_off || self.words.prepositions.has(first.word()) && self.is_wearable();
            if may_be_on_body && self.take_wearing(clause) {
                return start + clause.len();
            }
            if let Some(place) = place(clause, self.words)
                && (is_set_off || self.words.prepositions.has(first.word()))
                && !self.is_kind(clause)
            {
                self.draft.place = Some(place);
                return start + clause.len();
            }
        }
        if let Some(length) = self.take_figure(&tokens[start..], is_in_remark) {
            return start + length;
        }
        self.take_token(tokens);
        1
    }

    /// Takes a size in words, if that is all of the clause: `bulky`, `no slot`.
    fn take_size(&mut self, clause: &[Token]) -> bool {
        let size = match clause {
            [no, slot]
                if no.word() == "no"
                    && matches!(slot.word(), "slot" | "slots" | "encumbrance" | "weight") =>
            {
                Some(Slots::clamped(0))
            }
            [size] => self.words.size(size.word()),
            _ => None,
        };
        self.draft.slots = size.or(self.draft.slots);
        size.is_some()
    }

    /// Takes the price, weight, size or uses that `tokens` start with, and says how long it is.
    fn take_figure(&mut self, tokens: &[Token], is_in_remark: bool) -> Option<usize> {
        let (mut figure, length) = figure::read(self.line, tokens, self.words)?;
        if self.is_rated() {
            return None;
        }
        let is_last = length == tokens.len() && !matches!(figure.amount, Amount::Pounds(_));
        if is_in_remark && !figure.is_introduced && !is_last {
            return None;
        }
        // `map to a hoard of 900 gp`
        let is_part_of_name = matches!(figure.amount, Amount::Price(_))
            && !figure.says_worth
            && self.draft.name.ends_with(" of")
            && self.draft.is(tag::TINY, self.catalog)
            && !self.draft.is(tag::VALUABLE, self.catalog);
        if is_part_of_name || !figure.is_introduced && self.is_what_it_bears(&figure.amount) {
            return None;
        }
        let is_in_front = self.draft.name.is_empty();
        let is_of = is_in_front
            && tokens
                .get(length)
                .is_some_and(|next| matches!(next.word(), "of" | "in"));
        // `3 50 gp gems`
        if is_in_front && figure.share == Share::Unsaid {
            figure.share = if is_of { Share::Total } else { Share::Each };
        }
        if is_in_front && matches!(figure.amount, Amount::Price(_)) {
            self.draft.has_amount_first = true;
            self.draft.is_amount_of = is_of;
        }
        let last = self.draft.name.trim_end_matches('/').rsplit(' ').next();
        let is_held = last.is_some_and(|word| self.words.links.has(word));
        if is_held && matches!(figure.amount, Amount::Price(_)) && !figure.says_worth {
            self.draft.held_amount = Some(figure.text.clone());
        }
        self.draft.figures.push(figure);
        self.close_name();
        Some(length + usize::from(is_of))
    }

    /// `sack holds up to 60 lb`
    fn is_what_it_bears(&self, amount: &Amount) -> bool {
        let name = self.draft.name.to_lowercase();
        let mut words = name.rsplit(' ').take(3);
        matches!(amount, Amount::Pounds(_) | Amount::Slots(_))
            && words.any(|word| word.ends_with('s') && self.words.ratings.has(word))
    }

    /// Takes the first token, which is no count, place or figure.
    fn take_token(&mut self, tokens: &[Token]) {
        let first = &tokens[0];
        self.has_damage |= first.kind == TokenKind::Dice;
        match &first.kind {
            TokenKind::Group { .. } if self.is_rated() && self.is_rating(first) => self.name(first),
            TokenKind::Group { tokens: inside, .. }
                if self.is_within_name(inside, &tokens[1..]) =>
            {
                match &inside[..] {
                    [bonus] if bonus.is_signed() => self.name(bonus),
                    _ => self.draft.notes.push(self.line[span_of(inside)].into()),
                }
            }
            TokenKind::Group { is_round, tokens } => self.group(first, *is_round, tokens),
            TokenKind::Dash if self.is_spaced(first) && !self.awaits_kind() => {
                let is_long = self.line[span_of(tokens)].chars().count() > LONGEST_QUALIFIER;
                if is_long {
                    self.close_name();
                }
                self.keep(first);
            }
            TokenKind::Dash
                if self.is_spaced(first)
                    && tokens.iter().any(|token| token.count().is_some())
                    && !self.line[first.span.clone()].starts_with(':') =>
            {
                self.name_is_closed = true;
                self.keep(first);
            }
            _ if self.is_statistic(tokens) || self.starts_remark(tokens) => {
                self.close_name();
                self.keep(first);
            }
            TokenKind::Signed { .. } if self.draft.notes.is_empty() => self.name(first),
            _ => self.keep(first),
        }
    }
}

/// The tokens up to the next figure, bracket or mark that sets words off.
fn clause(tokens: &[Token]) -> &[Token] {
    use TokenKind::{Comma, Dash, Group, Mark};
    let is_within = |token: &&Token| {
        !token.is_figure() && !matches!(token.kind, Dash | Comma | Group { .. } | Mark('@'))
    };
    &tokens[..tokens
        .iter()
        .take(LONGEST_CLAUSE)
        .take_while(is_within)
        .count()]
}
