//! Parts a line into its entries.

mod addition;
mod and;
mod coins;
mod comma;
mod description;
mod ellipsis;
mod filing;
mod gap;
mod heading;
mod holder;
mod kinds;
mod link;
mod packaging;
mod punctuation;
mod quiver;
mod section;
mod sense;
mod sentence;
mod source;
mod stowage;
mod title;
mod values;

pub(super) use self::holder::MOST_HOLDERS;

use super::shape::Line;
use super::token::unit::with_units;
use super::token::{Token, TokenKind, span_of, tokens};
use super::{Unreadable, Wanted, entry, has_size, price_of};
use crate::rules::{Catalog, MOST_KEPT_AT_HAND, RuleSet, Words, tag};
use crate::sheet::{Invalid, Item, MOST_ENTRIES, Money, Name, Slots};
use crate::text::excerpt;

const LONGEST_ENTRY: usize = 1000;

/// Everything that one line asks for.
pub fn entries(line: &Line, rules: &RuleSet) -> Result<Vec<Wanted>, Unreadable> {
    let mut found = if line.cells.is_empty() {
        listed(line, rules)?
    } else {
        row(line, rules)?
    };
    if let Some(first) = found.first_mut() {
        first.doubts.extend_from_slice(&line.doubts);
    }
    if let Some(slots) = line.slots {
        give_size(&mut found, slots, rules);
    }
    if let Some(value) = &line.value {
        give_value(&mut found, value, rules);
    }
    if line.is_spoils {
        value_spoils(&mut found, rules);
    }
    for wanted in &mut found {
        wanted.doubts.dedup();
    }
    weigh_empty_sheaths(&mut found, rules);
    name_tableware(&mut found, rules);
    Ok(found)
}

/// A quiver or a scabbard counts with what it holds. A stack with nothing to hold counts by weight.
fn weigh_empty_sheaths(found: &mut [Wanted], rules: &RuleSet) {
    let is_cargo = |item: &Item| {
        item.count.get() > MOST_KEPT_AT_HAND
            && item.contents.is_empty()
            && !has_size(item)
            && rules.is(item, tag::SHEATH)
    };
    for index in 0..found.len() {
        // `4 quivers (80 arrows)` leaves the arrows beside them.
        let has_arrows = |next: &Wanted| rules.is(&next.item, tag::AMMUNITION);
        if is_cargo(&found[index].item) && !found.get(index + 1).is_some_and(has_arrows) {
            let item = &mut found[index].item;
            item.lb = rules.gear(item).pounds();
        }
    }
}

/// The `plate` of `plate, bowl, spoon` is no armor.
fn name_tableware(found: &mut [Wanted], rules: &RuleSet) {
    let Some(at) = found
        .iter()
        .position(|it| it.item.name.eq_ignore_ascii_case("plate"))
    else {
        return;
    };
    let has = |things: &[Wanted], tags: [&str; 2]| {
        things
            .iter()
            .any(|it| tags.iter().any(|tag| rules.is(&it.item, tag)))
    };
    let beside = &found[at.saturating_sub(1)..found.len().min(at + 2)];
    if has(beside, [tag::CUP, tag::SPOON]) && !has(found, [tag::SHIELD, tag::SWORD]) {
        found[at].item.name = Name::or("dinner plate", "?");
    }
}

/// Coins keep their size, and so does whatever states one. A stack of small things does not grow.
fn give_size(found: &mut [Wanted], slots: Slots, rules: &RuleSet) {
    for Wanted { item, doubts, .. } in found {
        let gear = rules.gear(item);
        let is_stack = item.count.get() > 1 && (gear.is(tag::SMALL) || gear.is(tag::AMMUNITION));
        if !has_size(item) && gear.coin.is_none() && (!is_stack || slots.get() == 0) {
            item.slots = Some(slots);
            doubts.retain(|doubt| !doubt.is_about_size());
        }
    }
}

fn give_value(found: &mut [Wanted], value: &Money, rules: &RuleSet) {
    for Wanted { item, .. } in found {
        if rules.catalog.coin(&item.name).is_none() {
            item.value.get_or_insert_with(|| value.clone());
        }
    }
}

/// Nobody paid for loot, so an amount with it is its value.
fn value_spoils(found: &mut [Wanted], rules: &RuleSet) {
    for Wanted { item, doubts, .. } in found {
        if item.count.get() == 1
            && item.value.is_none()
            && doubts.is_empty()
            && rules.catalog.coin(&item.name).is_none()
            && let Some(value) = price_of(1, &item.note, &rules.catalog).filter(|it| !it.is_empty())
        {
            item.value = Some(value);
            item.note.clear();
        }
    }
}

fn listed(line: &Line, rules: &RuleSet) -> Result<Vec<Wanted>, Unreadable> {
    let list = List::new(line, rules);
    let tokens = tokens(list.line, list.words);
    if let Some(plural) = &line.sort
        && line.text.len() <= LONGEST_ENTRY
    {
        return list.read_line_of_kinds(plural, &tokens);
    }
    let tokens = list.with_titles_joined(tokens);
    let tokens = list.with_gaps_parted(match &tokens[..] {
        // A whole line in brackets.
        [only] => only
            .inside()
            .filter(|it| it.iter().any(Token::is_numeric))
            .unwrap_or(&tokens),
        // A whole list in quotes, as a spreadsheet gives a cell.
        [open, inside @ .., close]
            if open.is_quote()
                && close.is_quote()
                && inside.iter().any(Token::is_comma)
                && !inside.iter().any(Token::is_quote) =>
        {
            inside
        }
        _ => &tokens,
    });
    let tokens = list.with_name_opened(list.with_stars_parted(tokens));
    let tokens = list.with_additions_opened(tokens);
    let tokens = list.with_values_bracketed(&tokens);
    let tokens = list.with_stowage_bracketed(list.punctuated(&tokens));
    let mut found = Vec::new();
    for section in list.sections(&tokens) {
        found.extend(list.read_section(&section)?);
        if found.len() > MOST_ENTRIES {
            return Err(Unreadable::Invalid(
                excerpt(list.line),
                Invalid::TooManyEntries,
            ));
        }
    }
    Ok(found)
}

/// A row of a table is one thing, unless its name ends in ammunition: `Sling with 30 stones`.
fn row(line: &Line, rules: &RuleSet) -> Result<Vec<Wanted>, Unreadable> {
    let whole = one_entry(line, rules)?;
    let is_shot = |item: &Item| rules.is(item, tag::AMMUNITION) && item.count.get() > 1;
    let may_have_shot =
        |it: &Wanted| rules.is(&it.item, tag::MISSILE) || rules.is(&it.item, tag::SHEATH);
    let [only] = &whole[..] else {
        return Ok(whole);
    };
    if !may_have_shot(only)
        || only.item.count.get() > 1
        || has_size(&only.item)
        || only.item.value.is_some()
    {
        return Ok(whole);
    }
    let mut parts = listed(line, rules).unwrap_or_default();
    let has_shot = parts
        .iter()
        .any(|it| is_shot(&it.item) || it.item.contents.iter().any(is_shot));
    if !has_shot {
        return Ok(whole);
    }
    for part in &mut parts {
        part.place = only.place;
    }
    if let Some(first) = parts.first_mut() {
        first.item.note.clone_from(&only.item.note);
    }
    Ok(parts)
}

/// The line as one thing, whatever commas or links it has.
pub fn one_entry(line: &Line, rules: &RuleSet) -> Result<Vec<Wanted>, Unreadable> {
    let list = List::new(line, rules);
    if line.text.chars().count() > LONGEST_ENTRY {
        return Err(Unreadable::TooLong);
    }
    let tokens = tokens(list.line, list.words);
    if let Some(coins) = list.coins(&tokens) {
        return coins;
    }
    let mut draft = entry::read(list.line, trimmed(&tokens), list.catalog)?;
    for cell in &line.cells {
        draft.add_cell(cell, list.catalog);
    }
    draft.settle(rules)
}

/// Without a leading `and`, or the marks that end a sentence.
fn trimmed(mut tokens: &[Token]) -> &[Token] {
    loop {
        tokens = match tokens {
            [first, rest @ ..]
                if matches!(first.word(), "and" | "plus") || first.kind == TokenKind::Mark('&') =>
            {
                rest
            }
            [first, rest @ ..]
                if matches!(first.kind, TokenKind::Dash | TokenKind::Mark('+'))
                    && rest.first().is_none_or(|next| !first.touches(next)) =>
            {
                rest
            }
            [rest @ .., last]
                if matches!(
                    last.kind,
                    TokenKind::Mark('.') | TokenKind::Dash | TokenKind::Comma
                ) =>
            {
                rest
            }
            _ => return tokens,
        };
    }
}

struct List<'a> {
    line: &'a str,
    has_bullet: bool,
    is_loot: bool,
    has_semicolons: bool,
    rules: &'a RuleSet,
    catalog: &'a Catalog,
    words: &'a Words,
}

impl<'a> List<'a> {
    fn new(line: &'a Line, rules: &'a RuleSet) -> Self {
        let catalog = &rules.catalog;
        Self {
            line: &line.text,
            has_bullet: line.has_bullet,
            is_loot: line.is_loot,
            has_semicolons: line.text.matches(';').nth(1).is_some(),
            rules,
            catalog,
            words: catalog.words(),
        }
    }

    fn text(&self, tokens: &[Token]) -> &str {
        &self.line[span_of(tokens)]
    }

    /// Whether the tokens name a thing with any of these tags.
    fn names(&self, tokens: &[Token], tags: &[&str]) -> bool {
        self.catalog.is_any(self.text(tokens), tags)
    }

    /// Whether the tokens name gear that the catalog knows.
    fn is_known(&self, tokens: &[Token]) -> bool {
        entry::read(self.line, tokens, self.catalog)
            .is_ok_and(|draft| self.catalog.knows(draft.name.trim()))
    }

    fn is_counted(&self, tokens: &[Token]) -> bool {
        // Only a word such as `seven-day` can turn out to be a count, so others are spared the work.
        if tokens
            .first()
            .is_none_or(|it| !it.word().is_empty() && !it.word().contains('-'))
        {
            return false;
        }
        let start = with_units(&tokens[..tokens.len().min(4)], self.words);
        start.first().and_then(Token::count).is_some()
    }

    /// Whether a count of more than one stands anywhere in the entry.
    fn has_several(&self, tokens: &[Token]) -> bool {
        entry::read(self.line, tokens, self.catalog).is_ok_and(|draft| {
            draft
                .count
                .or(draft.lot)
                .or(draft.bare)
                .is_some_and(|count| count > 1)
        })
    }

    /// Whether the tokens start with a count or an article, and then name known gear.
    fn starts_a_thing(&self, tokens: &[Token]) -> bool {
        let is_set_apart = tokens.first().is_some_and(|first| {
            self.words.determiners.has(first.word()) || first.word().ends_with("'s")
        });
        (is_set_apart || self.is_counted(tokens)) && self.is_known(tokens)
    }

    fn is_capitalized(&self, token: &Token) -> bool {
        self.line[token.span.clone()].starts_with(char::is_uppercase)
    }
}
