//! Which lines add nothing: headings, sums, debts and statistics.

use super::character::{is_about_character, is_lore};
use super::chatter::is_chatter;
use super::label::{is_elsewhere, is_label};
use super::outline::is_belongings;
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, leading_words, money, opened, span_of, tokens};
use crate::phrase::{Skip, entry};
use crate::rules::{Catalog, Words, tag};

/// The most words after the `in` or `on` of a heading.
const LONGEST_WHEREABOUTS: usize = 3;

/// In bytes. A longer line is a list.
const LONGEST_SKIPPED: usize = 1000;

/// Why the line adds nothing, if it does not.
pub fn reason(line: &str, is_in_list: bool, catalog: &Catalog) -> Option<Skip> {
    if line.len() > LONGEST_SKIPPED {
        return None;
    }
    let words = catalog.words();
    let line = line.trim_matches(['|', ' ']);
    let tokens = with_units(&tokens(line, words), words);
    if is_sum(&tokens, words)
        || is_in_list
            && (is_reckoning(&tokens, words)
                || is_foot(&tokens, catalog)
                || sums_one_sort(&tokens, words))
    {
        Some(Skip::Sum)
    } else if !tokens.iter().any(Token::is_comma) && money::is_debt(&tokens, words) {
        Some(Skip::Debt)
    } else if is_empty(line, &tokens, is_in_list, catalog)
        || is_about_character(&tokens, is_in_list, catalog)
        || is_chatter(line, &tokens, is_in_list, catalog)
    {
        Some(Skip::Nothing)
    } else if is_heading(line, &tokens, is_in_list, catalog) {
        Some(Skip::Heading)
    } else {
        None
    }
}

/// `Climber's gear`, which heads a list unless it stands in one.
pub fn is_trade_gear(line: &str) -> bool {
    line.to_lowercase().replace('’', "'").ends_with("er's gear")
}

/// The words of `== Loot ==`. Without the spaces, the marks may only highlight a thing.
pub fn wiki_title<'a>(line: &'a str, catalog: &Catalog) -> Option<&'a str> {
    let inside = line.trim().strip_prefix("==")?.strip_suffix("==")?;
    let title = inside.trim_matches(['=', ' ']);
    let is_title = inside.trim_matches('=').starts_with(' ') && !is_belongings(title, catalog)
        || reason(title, true, catalog) == Some(Skip::Heading);
    Some(title).filter(|it| is_title && it.contains(char::is_alphabetic))
}

/// The `Belt` of `Belt –`, where a dash does for a colon.
pub fn label_before_dash<'a>(line: &'a str, words: &Words) -> Option<&'a str> {
    let label = line.trim_end().strip_suffix(['-', '–', '—'])?.trim_end();
    Some(label).filter(|it| is_label(&tokens(it, words), words))
}

/// `Armor: none`
fn is_empty(line: &str, tokens: &[Token], is_in_list: bool, catalog: &Catalog) -> bool {
    let words = catalog.words();
    // A sheet's row for a coin, with nothing in it.
    let is_unfilled = matches!(tokens, [coin, rest @ ..] if words.coin(coin.word()).is_some()
        && rest.iter().all(|it| it.kind == TokenKind::Dash || it.kind == TokenKind::Mark('_')));
    let is_none = || is_unfilled || is_blank_row(tokens, words) || is_denied(tokens, words);
    if is_in_list && (is_none() || is_used_up(line, tokens, catalog)) {
        return true;
    }
    match tokens {
        // `Nothing of value`
        [first, _, ..] if first.word() == "nothing" => is_denied(tokens, words),
        // `Ring 2: -`
        [_, .., colon, dash] if dash.kind == TokenKind::Dash => {
            is_in_list && &line[colon.span.clone()] == ":" && !tokens.iter().any(Token::is_comma)
        }
        // `Shield: no`, `Magic items: none yet`, `Helm: N/A`
        _ if is_in_list
            && let Some((label, answer)) = line.split_once(": ")
            && !label.contains(',')
            && ["no", "n/a", "none yet", "none currently"].contains(&&*answer.to_lowercase()) =>
        {
            true
        }
        [label, last] if last.word() == "none" => words.headings.has(label.word()),
        [label @ .., colon, last] => {
            colon.kind == TokenKind::Dash
                && words.nothings.has(last.word())
                && (last.word() != "empty"
                    || is_label(label, words) && !catalog.lists(label[0].word()))
                && label
                    .iter()
                    .all(|token| !token.word().is_empty() || token.count().is_some())
        }
        [] | [_] => false,
    }
}

/// Whether a cell has no words, or only says that it is unused.
pub fn is_blank(cell: &str, words: &Words) -> bool {
    !cell.contains(char::is_alphanumeric) || is_blank_row(&tokens(cell, words), words)
}

/// Whether the line only says that its row is unused: `(empty slot)`, `| 9 | empty |`, `n/a`.
fn is_blank_row(tokens: &[Token], words: &Words) -> bool {
    let flat = opened(tokens);
    let said: Vec<_> = flat
        .iter()
        .map(Token::word)
        .filter(|it| !it.is_empty())
        .collect();
    match said[..] {
        [only] | [only, "slot"] => words.nothings.has(only),
        _ => said == ["n", "a"],
    }
}

/// `None yet`, `No shield (uses both hands)`, `Unarmed strike`
fn is_denied(tokens: &[Token], words: &Words) -> bool {
    let [first, second, ..] = tokens else {
        return false;
    };
    let denies = match first.word() {
        "no" => !second.word().is_empty(),
        word => words.denials.has(word),
    };
    denies
        && !tokens
            .iter()
            .any(|it| it.is_comma() || it.is_price() || it.word() == "but")
}

/// Whether the line counts none of one thing: `torches x0`, `0 arrows`, `rations (0)`.
fn is_used_up(line: &str, tokens: &[Token], catalog: &Catalog) -> bool {
    // `rations: 0/7`
    if let [thing @ .., last] = tokens
        && matches!(last.kind, TokenKind::Ratio(0, _))
    {
        let name = leading_words(thing, thing.len());
        return name.len() + 1 >= thing.len()
            && catalog.is_any(&line[span_of(name)], &[tag::SMALL, tag::AMMUNITION]);
    }
    let has_zero = opened(tokens).iter().any(|it| it.count() == Some(0));
    if !has_zero || tokens.iter().any(Token::parts_list) {
        return false;
    }
    let typed = crate::phrase::token::tokens(line, catalog.words());
    let Ok(draft) = entry::read(line, &typed, catalog) else {
        return false;
    };
    // After anything else, a bare 0 is its weight or its charges.
    let is_supply = draft.is(tag::SMALL, catalog) || draft.is(tag::AMMUNITION, catalog);
    let is_plural = draft
        .name
        .parse()
        .is_ok_and(|name| catalog.is_plural(&name));
    draft.count == Some(0) || draft.bare == Some(0) && is_supply && is_plural
}

fn is_heading(line: &str, tokens: &[Token], is_in_list: bool, catalog: &Catalog) -> bool {
    let words = catalog.words();
    let is_gear = || catalog.knows(line);
    let is_title = match tokens {
        [only] => {
            words.titles.has(only.word())
                || is_in_list && only.looks_plural() && is_lore(tokens, words)
                || is_in_list && only.word() == "coins"
        }
        // `Orm's gear`, `On the mule`
        [owner, last] if owner.word().ends_with("'s") => {
            let is_all = words.titles.has(last.word()) || words.hauls.has(last.word());
            is_in_list && is_all && !is_gear()
        }
        [first, rest @ ..] => {
            // `Stored in town`
            let is_kept = is_elsewhere(&tokens[..1], words)
                && !catalog.lists(first.word())
                && rest
                    .first()
                    .is_some_and(|it| words.prepositions.has(it.word()));
            // `Loot from the ogre`
            let is_found = words.hauls.has(first.word())
                && rest.first().is_some_and(|it| {
                    matches!(it.word(), "from" | "for" | "found" | "take" | "taken")
                });
            let is_word = |it: &Token| !it.word().is_empty() || it.kind == TokenKind::Mark('.');
            let is_plain_gear = |it: &Token| {
                catalog.lists(it.word()) && line[it.span.clone()].starts_with(char::is_lowercase)
            };
            let is_brief =
                rest.len() <= LONGEST_WHEREABOUTS || is_found && !rest.iter().any(is_plain_gear);
            is_in_list
                && (is_kept || is_found || matches!(first.word(), "in" | "on" | "at"))
                && is_brief
                && rest.iter().all(is_word)
        }
        [] => false,
    };
    // `Large sack:` heads a list, and is carried too.
    let is_carried = || {
        line.trim_end_matches(':').parse().is_ok_and(|name| {
            let gear = catalog.recognize(&name);
            let is_alone = !is_in_list
                && gear.is_known()
                && (tokens.len() > 2 || !tokens[0].looks_plural())
                && !is_label(&tokens[..1], words);
            is_alone || gear.is(tag::CONTAINER) && !(is_in_list && gear.is(tag::BACKPACK))
        })
    };
    let lists_gear = || line.contains(',') && line.split(',').any(|part| catalog.knows(part));
    let has_one_colon = line.ends_with(':')
        && !is_carried()
        && !lists_gear()
        && !(0..tokens.len()).any(|at| is_count_at(at, tokens, words));
    // `Magic Missile`
    let is_spell = matches!(tokens, [first, second, ..] if words.spells.has(first.word()) && words.spells.has(second.word()));
    is_title || has_one_colon || is_in_list && is_label(tokens, words) && !is_spell && !is_gear()
}

/// The 4 of `Session 4` or `Room 4` counts nothing.
fn is_count_at(at: usize, tokens: &[Token], words: &Words) -> bool {
    let is_numbered = |it: &Token| {
        words.ordinals.has(it.word()) || words.sites.has(it.word()) || it.word() == "day"
    };
    matches!(tokens[at].kind, TokenKind::Number(_)) && !tokens[..at].last().is_some_and(is_numbered)
}

/// `Total: 250 lb, worth 900 gp`, `Even split: 176 gp per person`
fn is_reckoning(tokens: &[Token], words: &Words) -> bool {
    let label = leading_words(tokens, 3);
    // `Hoard value:`
    let is_worth = matches!(label, [.., haul, worth] if words.worths.has(worth.word())
        && (words.hauls.has(haul.word()) || haul.word() == "hoard"));
    let [colon, rest @ ..] = &tokens[label.len()..] else {
        return false;
    };
    let has = |word| label.iter().any(|it| it.word() == word);
    let is_weight = |it: &Token| matches!(it.kind, TokenKind::Pounds(_));
    colon.kind == TokenKind::Dash
        && (has("total") && rest.first().is_some_and(is_weight)
            || has("split") && rest.iter().any(|it| words.each.has(it.word()))
            || has("each") && has("share")
            || is_worth && matches!(rest, [only] if only.is_price()))
}

/// `Total: 900 xp`, `Encumbrance: 113 (move 6)`: it starts as a sum does, and names no gear or coins.
fn is_foot(tokens: &[Token], catalog: &Catalog) -> bool {
    let flat = opened(tokens);
    // `Encumbrance: light`
    let is_state = flat.len() <= LONGEST_WHEREABOUTS
        && matches!(
            tokens.first().map(Token::word),
            Some("encumbrance" | "unencumbered" | "encumbered")
        );
    let is_coin = |it: &Token| catalog.words().coin(it.word()).is_some();
    let is_had = |it: &Token| catalog.lists(it.word()) || it.is_price() || is_coin(it);
    is_state
        || matches!(tokens, [first, ..] if matches!(first.word(), "total" | "subtotal" | "encumbrance"))
            && flat.iter().any(Token::is_numeric)
            && (!flat.iter().any(is_had)
                || flat.iter().take(2).any(|it| it.word() == "encumbrance")
                    && !flat.iter().any(|it| catalog.lists(it.word())))
}

/// `Gem value: 150 gp`
fn sums_one_sort(tokens: &[Token], words: &Words) -> bool {
    matches!(tokens, [sort, value, colon, amount]
        if (sort.word() == tag::COIN || words.classes.get(sort.word()).is_some())
            && value.word() == "value"
            && colon.kind == TokenKind::Dash
            && amount.is_price())
}

/// `Total: 63 gp`, `28 lb encumbrance`
pub fn is_sum(tokens: &[Token], words: &Words) -> bool {
    let flat: Vec<&Token> = tokens
        .iter()
        .flat_map(|token| match &token.kind {
            TokenKind::Group { tokens, .. } => &tokens[..],
            _ => std::slice::from_ref(token),
        })
        .collect();
    let is_sum_word = |token: &&Token| words.sums.has(token.word());
    let is_allowed = |token: &&Token| {
        let lists = [
            &words.sums,
            &words.trimmings,
            &words.titles,
            &words.sum_details,
        ];
        token.word().is_empty() || lists.iter().any(|list| list.has(token.word()))
    };
    let has_coins = flat
        .iter()
        .any(|token| matches!(token.kind, TokenKind::Price(..)));
    // `100 gp total` is coins to keep, and so may be what follows a comma.
    let has_comma = tokens.iter().any(|token| token.kind == TokenKind::Comma);
    let is_named = if has_coins {
        flat.first().is_some_and(is_sum_word) && !has_comma
    } else {
        flat.iter().any(is_sum_word)
    };
    is_named && flat.iter().all(is_allowed) && flat.iter().any(|token| token.is_numeric())
}
