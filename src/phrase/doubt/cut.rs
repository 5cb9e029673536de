//! Doubts the places where a line was cut into entries.

use crate::phrase::token::{Token, TokenKind, tokens};
use crate::phrase::{Doubt, Wanted, has_size};
use crate::rules::{RuleSet, Words, tag};
use crate::text::excerpt;

/// An entry of this many words, one of which links or describes, is prose.
const FEWEST_WORDS_IN_PROSE: usize = 5;

/// Doubts the places where a line was cut into these entries.
pub fn in_parting(line: &[Token], found: &mut [Wanted], rules: &RuleSet) {
    let is_unpaired = |token: &Token| matches!(token.kind, TokenKind::Mark('(' | '[' | '{'));
    let is_cut = found.len() > 1;
    if let Some(first) = found.first_mut()
        && is_cut
        && line.iter().any(is_unpaired)
    {
        first.doubts.push(Doubt::OpenBracket);
    }
    // An `and` leaves no doubt that there are two.
    let ends_in_adjective = line
        .last()
        .is_some_and(|it| rules.catalog.words().qualifiers.has(it.word()));
    if line.iter().any(Token::is_and)
        && !ends_in_adjective
        && !line.iter().any(Token::is_comma)
        && found
            .last()
            .is_some_and(|last| rules.catalog.coin(&last.item.name).is_some())
    {
        return;
    }
    if !is_cut {
        return;
    }
    let words = rules.catalog.words();
    let is_plain = is_plain_list(line, words);
    let sources: Vec<_> = found.iter().map(|it| tokens(&it.source, words)).collect();
    for index in 1..found.len() {
        let (before, after) = (&found[index - 1], &found[index]);
        let mut doubt = at_cut(
            (before, &sources[index - 1]),
            (after, &sources[index]),
            found.len(),
            rules,
        );
        if doubt.is_none() && !is_plain {
            doubt = beside_unknown(before, after, index == 1, rules);
        }
        if after.doubts.is_empty() {
            found[index].doubts.extend(doubt);
        }
    }
}

/// Whether the line is as someone types it at the table: short names and counts, with nothing
/// that a copied sheet or a sentence has.
fn is_plain_list(line: &[Token], words: &Words) -> bool {
    let is_plain = |token: &Token| {
        token.inside().is_none()
            && !matches!(
                token.kind,
                TokenKind::Dash | TokenKind::Dice | TokenKind::Mark('.')
            )
            && !is_link(token, words)
    };
    line.split(Token::is_comma)
        .all(|part| part.len() < FEWEST_WORDS_IN_PROSE && part.iter().all(is_plain))
}

/// Words that the catalog does not know may be a thing, or only be about their neighbor.
fn beside_unknown(
    before: &Wanted,
    after: &Wanted,
    is_first: bool,
    rules: &RuleSet,
) -> Option<Doubt> {
    let is_unknown = |it: &Wanted| {
        it.item.count.get() == 1 && !rules.gear(&it.item).is_known() && !has_size(&it.item)
    };
    let is_doubtful = is_unknown(after) || is_first && is_unknown(before);
    if !is_doubtful || before.source == after.source {
        return None;
    }
    Some(Doubt::PartOf(excerpt(&before.item.name)))
}

/// Each entry comes with the tokens of its source.
fn at_cut(
    (before, first): (&Wanted, &[Token]),
    (after, second): (&Wanted, &[Token]),
    entries: usize,
    rules: &RuleSet,
) -> Option<Doubt> {
    let words = rules.catalog.words();
    let (left, right) = (rules.gear(&before.item), rules.gear(&after.item));
    if left.coin.is_some() || before.source == after.source {
        return None;
    }
    let is_capital = |wanted: &Wanted| wanted.item.name.starts_with(char::is_uppercase);
    let is_described = first
        .iter()
        .any(|token| token.is_comma() || is_link(token, words));
    // `3 daggers, one silver`
    let is_metal = second
        .last()
        .is_some_and(|last| words.qualifiers.has(last.word()));
    let is_some_of_them = after.item.count.get() < before.item.count.get()
        && (left.is_arms() || left.is(tag::AMMUNITION));
    if right.coin.is_some() && is_metal && is_some_of_them {
        return Some(Doubt::PartOf(excerpt(&before.item.name)));
    }
    if right.coin.is_some() {
        // `ruby, 500 gp`, or a line of a price list.
        let is_treasure = left.is(tag::GEM) || left.is(tag::VALUABLE);
        let is_unpriced = || rules.cost(&before.item, 1).is_none();
        let is_alone = entries == 2 && (is_described || is_capital(before) || is_unpriced());
        let may_be_price = before.item.value.is_none() && (is_treasure || is_alone);
        if !may_be_price {
            return None;
        }
        return Some(Doubt::CoinsOrPrice(before.item.name.to_string()));
    }
    // `Plate mail, 500 coins` may be its weight.
    if entries == 2
        && left.is_known()
        && !left.is(tag::CONTAINER)
        && is_capital(before)
        && after.item.name.is("coins")
    {
        return Some(Doubt::PartOf(excerpt(&before.item.name)));
    }
    let is_counted = after.item.count.get() > 1 || !after.item.contents.is_empty();
    // Even in prose, `a wand`, `wand of fire` or `sword +1` after a comma is the next thing.
    let is_named = matches!(second, [first, next, ..] if matches!(first.word(), "a" | "an") || next.word() == "of" || next.is_signed());
    let are_valued = before.item.value.is_some() && after.item.value.is_some();
    let is_next =
        right.is_known() && (is_named || are_valued || left.is_known() && is_capital(after));
    // Whatever a pouch is part of, it takes no room.
    let is_next = is_next || right.is(tag::POUCH) && rules.catalog.lists(&after.item.name);
    let is_in_prose = !is_next && (is_prose(first, words) || is_prose(second, words));
    let has_details = before.item.value.is_some() || !before.item.note.is_empty() || is_described;
    // `Cloak, ermine`, `sword +1, flame tongue`
    let is_magic = first.iter().any(Token::is_signed);

    let is_odd = !right.is_known()
        || is_magic && right.is(tag::TINY) && !rules.catalog.lists(&after.item.name);
    let is_afterword = entries == 2
        && is_odd
        && (is_magic || is_capital(before) && (!is_capital(after) || second.len() == 1));
    let is_remark = !right.is_known()
        && (has_details && entries <= 3 || second.iter().any(|token| is_link(token, words)));
    // `black, velvet cloak`
    let lacks_noun = !left.is_known()
        && first
            .last()
            .is_some_and(|last| words.is_modifier(last.word()));
    if is_counted || !(is_in_prose || is_remark || is_afterword || lacks_noun) {
        return None;
    }
    Some(Doubt::PartOf(excerpt(&before.item.name)))
}

fn is_link(token: &Token, words: &Words) -> bool {
    [
        &words.prepositions,
        &words.links,
        &words.verbs,
        &words.relatives,
    ]
    .iter()
    .any(|list| list.has(token.word()))
}

fn is_prose(tokens: &[Token], words: &Words) -> bool {
    let length = tokens
        .iter()
        .filter(|token| !token.word().is_empty())
        .count();
    // The `set` of `set of clothes` is no verb.
    let is_wordy = |token: &Token| {
        is_link(token, words) && !words.pieces.has(token.word()) || token.kind == TokenKind::Dash
    };
    length >= FEWEST_WORDS_IN_PROSE && tokens.iter().any(is_wordy)
}
