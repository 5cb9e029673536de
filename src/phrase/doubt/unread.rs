//! Finds counts and sizes that were left as text in a name or a note.

use super::Doubt;
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, opened, span_of, tokens};
use crate::rules::{Catalog, Gear, Words, tag};
use crate::sheet::Item;

const TOO_MANY_ARMS: u64 = 25;
const TOO_MANY_POTIONS: u64 = 50;
/// In pounds.
const GREAT_WEIGHT: f64 = 20.0;

/// `torches ☐☐☐`, `torches [x][x][ ]`. Some tick what is used, and some what is left.
pub fn has_tally(name: &str, notes: &[String]) -> bool {
    let boxes = name.matches(['☐', '☑', '☒', '□', '■', '○', '●']).count();
    // `rations: IIII`
    let is_stroked = ["s: III", "IIII", "ooo", "OOO"]
        .iter()
        .any(|it| name.ends_with(it));
    is_stroked
        || boxes
            + notes
                .iter()
                .filter(|it| it.eq_ignore_ascii_case("[x]"))
                .count()
            > 1
}

/// `torches 6-2`, `mugs [6]`: a plural, and then figures that may say how many.
pub fn has_odd_count(item: &Item, notes: &[String], catalog: &Catalog) -> bool {
    let is_several = |text: &str| text.parse::<u64>().is_ok_and(|number| number > 1);
    if let Some((plural, last)) = item.name.rsplit_once(' ')
        && let Some((had, used)) = last.split_once('-')
    {
        return plural.ends_with('s') && is_several(had) && used.parse::<u64>().is_ok();
    }
    let is_bracketed = |note: &String| {
        let inside = note.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        inside.is_some_and(is_several)
    };
    item.name.ends_with('s')
        && notes.iter().any(is_bracketed)
        && !catalog.is_any(&item.name, &[tag::CLOTHING, tag::ARMOR])
}

/// `torches (4 left of 6)`: a bare number in a bracket or a note.
pub fn has_unread_number(name: &[Token], notes: &[String], words: &Words) -> bool {
    // `room 12` and `DC 15` count nothing.
    let is_label = |it: &Token| {
        !matches!(it.word(), "" | "was" | "now" | "of") && !words.estimates.has(it.word())
    };
    let has_number = |tokens: &[Token]| {
        let is_several = |at: usize| tokens[at].count().is_some_and(|count| count > 1);
        (0..tokens.len()).any(|at| is_several(at) && !tokens[..at].last().is_some_and(is_label))
    };
    name.iter().filter_map(Token::inside).any(has_number)
        || notes
            .iter()
            .any(|note| has_number(&opened(&with_units(&tokens(note, words), words))))
}

/// A count that was left to the note, as in `rations: 5 days iron, 2 days standard`.
pub fn second_count(note: &str, gear: &Gear, words: &Words) -> Option<u64> {
    // `of 7, 4 days left` has been reckoned with.
    if note.starts_with("of ") {
        return None;
    }
    let note = with_units(&tokens(note, words), words);
    note.iter().find_map(|token| match token.kind {
        TokenKind::Lot(count) if gear.is(tag::FOOD) => Some(count),
        TokenKind::Count(count) if gear.is(tag::GEM) || gear.is(tag::AMMUNITION) => Some(count),
        _ => None,
    })
}

/// A number in a name that is no measure and no statistic.
pub fn stray_number(text: &str, name: &[Token], words: &Words) -> Option<u64> {
    let is_ranged = name.iter().any(|token| token.kind == TokenKind::Mark('/'));
    name.windows(2).enumerate().find_map(|(index, pair)| {
        // `scroll of 3 spells`
        let counts_spells = name[index + 2..]
            .iter()
            .any(|next| words.lore.has(next.word()));
        // `Tome of Seven Seals`, `tent for 2`
        let is_title =
            pair[0].word() == "of" && text[pair[1].span.clone()].starts_with(char::is_uppercase);
        let is_labelled = counts_spells
            || is_title
            || pair[0].word() == "for"
                && name[..index].last().is_some_and(|it| it.word() == "tent")
            || words.stats.has(pair[0].word())
            || name
                .get(index + 2)
                .is_some_and(|it| words.defenses.has(it.word()))
            || pair[0].word() == "factor"
            || words.measures.has(pair[0].word())
            || words.ordinals.has(pair[0].word())
            || words.stowage.has(pair[0].word()) && index + 2 == name.len()
            || matches!(pair[0].kind, TokenKind::Mark(_))
                && name[..index].last().is_none_or(|it| it.word() != "w");
        let number = match pair[1].kind {
            TokenKind::Ratio(left, most) if left <= most && !is_ranged => Some(left),
            _ => pair[1].count(),
        };
        number.filter(|&number| number > 1 && !is_labelled)
    })
}

/// Whether the name has `wt 10`, which says nothing new of common gear.
pub fn has_idle_weight(name: &[Token], gear: &Gear) -> bool {
    gear.pounds().is_some()
        && !gear.is(tag::VALUABLE)
        && !gear.is(tag::CONTAINER)
        && matches!(name, [.., label, _] if label.is_weight_label())
}

/// Whether the number is too great to count such a thing, whose weight changes nothing: `plate mail 500`,
/// `scroll of web (375)`.
pub fn is_idle(number: u64, gear: &Gear) -> bool {
    number >= TOO_MANY_POTIONS && (gear.is(tag::POTION) || gear.is(tag::SCROLL))
        || number >= TOO_MANY_ARMS
            && gear.is_arms()
            && !gear.is(tag::MISSILE)
            && !gear.is(tag::SMALL)
}

/// A size or a great weight that was not read as the thing's own: `80-100 lb`, `about 3 slots or so`.
pub fn size_in(text: &str, tokens: &[Token], gear: &Gear, words: &Words) -> Option<Doubt> {
    let bears_loads = [tag::CONTAINER, tag::ROPE, tag::LED]
        .iter()
        .any(|tag| gear.is(tag));
    if gear.is_arms() || bears_loads {
        return None;
    }
    // `enc 2` is in slots in some games, and in pounds in others.
    let is_enc = |run: &&[Token]| {
        run[0].word() == "enc" && matches!(run.last().and_then(Token::count), Some(2..=4))
    };
    if let Some(size) = tokens.windows(2).chain(tokens.windows(3)).find(is_enc) {
        return Some(Doubt::SlotsInText(text[span_of(size)].into()));
    }
    let is_unit = |it: &Token| match it.kind {
        TokenKind::Slots(2..) | TokenKind::Pounds(GREAT_WEIGHT..) => true,
        // `gold bar (250 coins)`
        _ if it.word() == "coins" => gear.is(tag::VALUABLE),
        _ => words.pounds.get(it.word()).is_some(),
    };
    let unit = tokens.iter().position(is_unit)?;
    let is_figure = |it: &&Token| it.word().is_empty() && it.inside().is_none() && !it.is_comma();
    let start = unit - tokens[..unit].iter().rev().take_while(is_figure).count();
    let size = &tokens[start..=unit];
    // `moves 50 lb` is about something else.
    let is_own = tokens[..start].last().is_none_or(|it| it.word().is_empty())
        || tokens
            .iter()
            .any(|it| words.introductions.has(it.word()) || words.takings.has(it.word()));
    let is_rating = |it: &Token| words.ratings.has(it.word()) || words.capacities.has(it.word());
    if !is_own || !size[0].is_numeric() || tokens.iter().any(is_rating) {
        return None;
    }
    let typed = text[span_of(size)].into();
    Some(match tokens[unit].kind {
        TokenKind::Slots(_) => Doubt::SlotsInText(typed),
        _ => Doubt::WeightInText(typed),
    })
}
