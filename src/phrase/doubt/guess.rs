//! Looks in the name and note of an entry for coins, gear or a count that went unread.

use super::unread::{
    has_idle_weight, has_odd_count, has_tally, has_unread_number, is_idle, second_count, size_in,
    stray_number,
};
use super::{prose, whereabouts};
use crate::phrase::Doubt;
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, opened, span_of, tokens};
use crate::rules::{Catalog, Gear, Words, tag};
use crate::sheet::{Coin, Item, Name};
use crate::text::{around, excerpt};

/// How far a noun may stand from its count or its `with`, in words.
const LONGEST_NOUN: usize = 4;
/// So many marbles take no more room than their bag.
const HANDFUL: u64 = 100;
/// A name with this many words for gear is a list without commas.
const NOUNS_IN_A_LIST: usize = 4;

/// What the name and the unread notes of one entry may hide: coins, more gear or a count.
pub fn in_text(item: &Item, notes: &[String], catalog: &Catalog) -> Option<Doubt> {
    let gear = catalog.recognize(&item.name);
    // `saddle (horse)` says what it is for.
    let is_tack = gear.is(tag::BARDING) || gear.is(tag::SADDLE);
    if !is_tack && let Some(place) = whereabouts::of(item, notes, catalog) {
        return Some(Doubt::Elsewhere(place));
    }
    if gear.coin.is_some() {
        return None;
    }
    if gear.is(tag::BAG_OF_HOLDING) {
        return coins_in_rating(&item.name, catalog.words());
    }
    let words = catalog.words();
    let is_spent = ["(used)", "- used"]
        .iter()
        .any(|it| item.name.folded().ends_with(it));
    if is_spent && (gear.is(tag::VARIED) || gear.is(tag::POTION)) {
        return Some(Doubt::Gone("used".into()));
    }
    let is_writing = item
        .name
        .folded()
        .split([' ', ':'])
        .any(|word| words.writings.has(word));
    let read = |text| with_units(&tokens(text, words), words);
    let name = read(&item.name);
    let name = without_parts(&name, &gear, &item.name, catalog);
    let in_notes = notes.iter().map(|note| (&**note, opened(&read(note))));
    for (text, tokens) in std::iter::once((&*item.name, opened(name))).chain(in_notes) {
        if let Some(word) = parting_in(&tokens, words) {
            return Some(Doubt::Gone(word.into()));
        }
        if let Some(coins) = coins_in(&tokens, &gear, words) {
            return Some(Doubt::CoinsInText(text[coins.span.clone()].into()));
        }
        if item.slots.is_none()
            && let Some(doubt) = size_in(text, &tokens, &gear, words)
        {
            return Some(doubt);
        }
        let has_examples = tokens.iter().any(Token::is_comma)
            && tokens.iter().any(|it| words.examples.has(it.word()));
        if (!is_writing || has_examples)
            && !tells_power(&tokens, words)
            && let Some(other) = gear_in(text, &tokens, catalog)
        {
            return Some(Doubt::OneOrTwo(other.into()));
        }
    }
    if !is_writing && let Some(other) = notes.iter().find(|note| is_other_gear(note, catalog)) {
        return Some(Doubt::OneOrTwo(other.clone()));
    }
    if let Some(doubt) = prose::in_name(name, &gear, catalog) {
        return Some(doubt);
    }
    // `deck of many things`
    let head = name
        .split(|token| token.word() == "of")
        .next()
        .unwrap_or_default();
    let said = if gear.is(tag::CONTAINER) { name } else { head };
    let is_vague = said.iter().any(|token| words.vague.has(token.word()));
    let is_marked = has_tally(&item.name, notes)
        || has_odd_count(item, notes, catalog)
        || has_unread_number(name, notes, words) && catalog.is_plural(&item.name);
    if item.count.get() == 1 && (is_vague || is_marked) {
        return Some(Doubt::Uncounted);
    }
    // `2 cases of bolts (30 each)`
    let mut brackets = name.iter().filter_map(Token::inside);
    if let Some([each, _]) =
        brackets.find(|it| matches!(it, [_, word] if words.each.has(word.word())))
        && let Some(number) = each.count()
    {
        return Some(Doubt::NumberKept(number));
    }
    if !is_writing && (is_list_without_commas(name, catalog) || hides_gear(item, name, catalog)) {
        let last = name.iter().rfind(|token| is_noun(token, catalog))?;
        return Some(Doubt::OneOrTwo(last.word().into()));
    }
    if gear.is(tag::POUCH)
        && let Some(note) = notes
            .iter()
            .find(|it| names_gear(it, catalog) || tells_contents(it, words))
    {
        return Some(Doubt::OneOrTwo(excerpt(note)));
    }
    // `lantern (3 flasks)`
    if gear.is(tag::LANTERN)
        && let Some(fuel) = name
            .iter()
            .filter_map(Token::inside)
            .find(|it| is_several_pieces(it, words))
    {
        return Some(Doubt::OneOrTwo(item.name[span_of(fuel)].into()));
    }
    // `sock full of stones` is not just worn.
    if gear.is(tag::CLOTHING)
        && let Some((_, contents)) = around(&item.name, "full of")
    {
        return Some(Doubt::OneOrTwo(contents.into()));
    }
    // A pouch takes no room, while what is in `pouch w/ inks` may.
    if gear.is(tag::POUCH)
        && let Some(link) = name.iter().find(|it| words.links.has(it.word()))
        && !name
            .last()
            .is_some_and(|it| it == link || words.fittings.has(it.word()))
    {
        let rest = item.name[link.span.end..].trim_start_matches(['/', ' ']);
        return Some(Doubt::OneOrTwo(rest.into()));
    }
    stray_number(&item.name, name, words)
        .filter(|&number| !is_idle(number, &gear) && !has_idle_weight(name, &gear))
        .or_else(|| {
            notes
                .iter()
                .find_map(|note| second_count(note, &gear, words))
        })
        .map(Doubt::NumberKept)
}

/// A bag is rated in gold, in brackets. Another amount may be what is in it.
fn coins_in_rating(name: &str, words: &Words) -> Option<Doubt> {
    let said = with_units(&tokens(name, words), words);
    let is_set_off = said.iter().any(|it| it.kind == TokenKind::Dash);
    let is_held =
        |it: &Token| matches!(it.kind, TokenKind::Price(_, coin) if is_set_off || coin != Coin::Gp);
    let coins = opened(&said).into_iter().find(is_held)?;
    Some(Doubt::CoinsInText(name[coins.span].into()))
}

/// Without the last words of `necklace of 12 pearls` or `bag of 20 marbles`, which add no load.
fn without_parts<'t>(name: &'t [Token], gear: &Gear, text: &str, catalog: &Catalog) -> &'t [Token] {
    let Some(of) = name
        .iter()
        .rposition(|token| matches!(token.word(), "of" | "with"))
    else {
        return name;
    };
    let [count, parts @ ..] = &name[of + 1..] else {
        return name;
    };
    let is_plain = parts
        .iter()
        .all(|it| !it.is_numeric() && !it.is_and() && !it.is_comma());
    let is_jar = name[..of]
        .last()
        .is_some_and(|it| catalog.words().jars.has(it.word()) || it.word() == "deck");
    let is_any = |tags| catalog.is_any(&text[span_of(parts)], tags);
    let is_set = gear.is(tag::VALUABLE) && !gear.is(tag::CONTAINER) && is_any(&[tag::GEM]);
    let are_slight = name[of].word() == "of"
        && (is_jar || gear.is(tag::JEWELRY) || is_any(&[tag::HANDFUL]))
        || is_set;
    if is_plain && are_slight && count.count().is_some_and(|count| count <= HANDFUL) {
        return &name[..of];
    }
    name
}

/// Whether a name has many words for gear, or nothing else, or both a weapon and armor.
fn is_list_without_commas(name: &[Token], catalog: &Catalog) -> bool {
    let nouns: Vec<_> = name.iter().filter(|it| is_noun(it, catalog)).collect();
    let has = |tag| nouns.iter().any(|noun| catalog.is_any(noun.word(), &[tag]));
    let has_armor =
        has(tag::ARMOR) || has(tag::SHIELD) || name.iter().any(|it| it.word() == tag::ARMOR);
    // A plural does not qualify the next noun: `rations waterskin`.
    let ends_at_plural = matches!(name, [first, next] if nouns.len() == 2
        && first.looks_plural()
        && !first.word().ends_with("'s")
        && !catalog.words().pieces.has(first.word())
        && !catalog.is_any(next.word(), &[tag::CONTAINER])
        && !catalog.lists(&format!("{} {}", first.word(), next.word())));
    ends_at_plural
        || nouns.len() >= NOUNS_IN_A_LIST
        || nouns.len() == name.len()
            && nouns.len() > 2
            && !catalog.words().pieces.has(name[0].word())
        || has_armor && has(tag::WEAPON)
}

/// Whether a whole note is the name of gear, and not of somewhere to keep things.
fn is_other_gear(note: &str, catalog: &Catalog) -> bool {
    let is_gear = |name: Name| {
        let gear = catalog.recognize(&name);
        gear.is_known() && !gear.is(tag::CONTAINER) && !gear.is(tag::CLOTHING)
    };
    let is_noun = catalog.lists(note) && !catalog.words().is_modifier(note);
    let is_name = (is_noun || note.starts_with(char::is_uppercase))
        && note.split(' ').count() <= LONGEST_NOUN
        && note.chars().all(|c| c.is_alphabetic() || c == ' ');
    is_name && note.parse().is_ok_and(is_gear)
}

fn names_gear(note: &str, catalog: &Catalog) -> bool {
    note.parse().is_ok_and(|name: Name| {
        let gear = catalog.recognize(&name);
        gear.is_known() && !gear.is(tag::CLOTHING) && !gear.is(tag::BACKPACK)
    })
}

/// `Contains a number of gems`, but not `holds 50 coins`.
fn tells_contents(note: &str, words: &Words) -> bool {
    matches!(&tokens(note, words)[..], [verb, next, ..]
        if verb.word().starts_with("contain") && !next.is_numeric())
}

/// `allows the brewing of potions and salves`, whose nouns are not carried.
fn tells_power(remark: &[Token], words: &Words) -> bool {
    let first = remark.iter().find(|it| it.inside().is_none());
    first.is_some_and(|it| words.powers.has(it.word()) && it.looks_plural())
}

/// `mace belt`, `iron rations pouch`: the last word makes it a thing that takes no room, though the
/// first may be meant.
fn hides_gear(item: &Item, name: &[Token], catalog: &Catalog) -> bool {
    let gear = catalog.recognize(&item.name);
    let is_free = gear.is(tag::CLOTHING) || gear.is(tag::POUCH) || gear.is(tag::BACKPACK);
    if !is_free || catalog.lists(&item.name) {
        return false;
    }
    let arms = [tag::WEAPON, tag::ARMOR, tag::SHIELD];
    // `padded` alone is armor, and not in `padded boots`.
    let is_arms = |token: &Token| {
        is_noun(token, catalog)
            && catalog.is_any(token.word(), &arms)
            && !token.word().ends_with("ed")
    };
    let is_gear = |words: &[Token]| {
        let text = &item.name[span_of(words)];
        !words.iter().any(Token::is_comma)
            && catalog.lists(text)
            && !catalog.is_any(text, &[tag::CLOTHING, tag::CONTAINER, tag::ARMOR])
    };
    let ends_head = |it: &Token| catalog.words().prepositions.has(it.word()) || it.word() == "of";
    let head = name.split(ends_head).next().unwrap_or_default();
    head.iter().any(is_arms) || head.windows(2).chain(head.windows(3)).any(is_gear)
}

/// The `sold` of `sword (sold)` or `sword - sold to Orm`, but not of `can be sold` or `of 7, 2 eaten`.
fn parting_in<'t>(tokens: &'t [Token], words: &Words) -> Option<&'t str> {
    if matches!(tokens, [of, had, ..] if of.word() == "of" && had.count().is_some()) {
        return None;
    }
    for clause in tokens.split(|token| token.word().is_empty()) {
        let speakers = clause
            .iter()
            .take_while(|it| matches!(it.word(), "i" | "we"))
            .count();
        if let [first, rest @ ..] = &clause[speakers..]
            && words.partings.has(first.word())
            && rest.first().is_none_or(|next| {
                matches!(next.word(), "to" | "for" | "in" | "at" | "away" | "up")
                    || words.determiners.has(next.word())
            })
        {
            return Some(first.word());
        }
    }
    None
}

fn is_noun(token: &Token, catalog: &Catalog) -> bool {
    catalog.lists(token.word()) && !catalog.words().qualifiers.has(token.word())
}

fn coins_in<'t>(tokens: &'t [Token], gear: &Gear, words: &Words) -> Option<&'t Token> {
    let is_priced =
        |token: &Token| words.worths.has(token.word()) || words.capacities.has(token.word());
    if tokens.iter().any(is_priced) {
        return None;
    }
    // Otherwise `coins` are the unit of its weight or of its room.
    let may_hold_coins = (gear.is(tag::CONTAINER) || !gear.is_known())
        && !tokens.iter().any(|token| words.ratings.has(token.word()));
    tokens.iter().find(|token| {
        token.is_price()
            || words.coin(token.word()).is_some()
            || may_hold_coins && token.word() == "coins"
    })
}

/// Gear that follows a count, or a word that joins things.
fn gear_in<'a>(text: &'a str, tokens: &[Token], catalog: &Catalog) -> Option<&'a str> {
    let words = catalog.words();
    for (index, token) in tokens.iter().enumerate() {
        // `2 hand sword`
        let next = tokens.get(index + 1).map_or("", Token::word);
        let is_grip = matches!(next, "h" | "hand") || words.features.has(next);
        let is_counted = token.count().is_some_and(|count| count > 1) && !(is_grip && index == 0);
        let previous = tokens[..index].last();
        // `stained with wine`, `water/wine skin`
        let describes = previous
            .is_some_and(|it| words.is_modifier(it.word()) && it.word().ends_with("ed"))
            && tokens
                .get(index + 1)
                .is_none_or(|it| it.kind != TokenKind::Measure);
        let is_spaced = previous.is_some_and(|it| !it.touches(token));
        let is_article = matches!(token.word(), "a" | "an")
            && previous.is_some_and(|it| it.is_comma() || it.kind == TokenKind::Mark('.'));
        // `chain mail over gambeson`
        let is_layered = matches!(token.word(), "over" | "under")
            && catalog.is_any(&text[token.span.end..], &[tag::ARMOR])
            && catalog.is_any(&text[..token.span.start], &[tag::ARMOR]);
        // `shield depicting a lion, crowbar`
        let is_among_examples = token.is_comma()
            && tokens[..index]
                .iter()
                .any(|it| words.examples.has(it.word()));
        let joins = token.is_and()
            || is_among_examples
            || is_article
            || words.links.has(token.word()) && !describes
            || token.word() == "including"
            || token.word() == "has" && tokens.get(index + 1).is_some_and(Token::is_numeric)
            || is_layered
            || token.word() == "to" && previous.is_some_and(|it| words.fastenings.has(it.word()))
            || token.kind == TokenKind::Mark('/')
                && (is_spaced
                    || !is_one_word(&tokens[index + 1..])
                    || catalog.is_any(&text[token.span.end..], &[tag::WEAPON]));
        if !is_counted && !joins {
            continue;
        }
        // `hook with 50' rope`, `one plain and one magic sword`
        let after = match &tokens[index + 1..] {
            [length, rest @ ..]
                if joins && matches!(length.kind, TokenKind::Measure | TokenKind::Number(1)) =>
            {
                &rest[rest.iter().take_while(|it| it.word() == "of").count()..]
            }
            [slash, rest @ ..] if token.word() == "w" && slash.kind == TokenKind::Mark('/') => rest,
            after => after,
        };
        let is_word =
            |next: &&Token| !next.word().is_empty() && !words.prepositions.has(next.word());
        let run = &after[..after.iter().take(LONGEST_NOUN).take_while(is_word).count()];
        let Ok(name) = text[span_of(run)].parse::<Name>() else {
            continue;
        };
        let gear = catalog.recognize(&name);
        let previous = previous.map_or("", Token::word);
        let is_pair = words.pairs.has(previous) && run.iter().any(|it| words.pairs.has(it.word()))
            || catalog.lists(&format!("{previous} and {}", &*name));
        // `Belt/Sheath` says where a thing is kept.
        let is_stowage = token.kind == TokenKind::Mark('/')
            && index == 1
            && (words.stowage.has(previous) || words.participles.has(previous));
        let is_slight = [tag::GEM, tag::TINY, tag::CLOTHING]
            .iter()
            .any(|tag| gear.is(tag));
        // `ring with a matching bracelet`
        let is_jewelry = gear.is(tag::JEWELRY) && matches!(run[0].word(), "a" | "an");
        let is_fitting = run.last().is_some_and(|it| words.fittings.has(it.word()));
        let is_ornament = gear.is(tag::HANDFUL)
            || !is_counted && !token.is_and() && is_fitting
            || !is_counted && !is_article && !is_jewelry && is_slight;
        let is_unit = matches!(run, [only] if words.pieces.has(only.word()));
        if gear.is_known()
            && gear.coin.is_none()
            && !gear.is(tag::COIN)
            && !is_pair
            && !is_stowage
            && !is_ornament
            && !is_unit
            && !catalog.lists(text)
        {
            return Some(&text[span_of(run)]);
        }
    }
    None
}

fn is_several_pieces(tokens: &[Token], words: &Words) -> bool {
    matches!(tokens, [count, unit] if count.count() > Some(1) && words.pieces.has(unit.word()))
}

fn is_one_word(tokens: &[Token]) -> bool {
    tokens.len() == 1
}
