//! Joins each number to its unit, which says whether it counts, weighs, prices or measures.

use super::money::coin_at;
use super::{Token, TokenKind, fold, leading_words};
use crate::rules::Words;
use crate::sheet::Coin;

/// A greater bulk is in some other unit.
const MOST_BULK_IN_SLOTS: u64 = 4;
/// A smaller `enc` may be in pounds.
const LEAST_COINS_IN_A_BURDEN: u64 = 100;
const DAYS_IN_A_WEEK: u64 = 7;

pub fn with_units(tokens: &[Token], words: &Words) -> Vec<Token> {
    let measured = fold(tokens.to_vec(), |tokens| {
        uses(tokens, words)
            .or_else(|| per_slot(tokens))
            .or_else(|| counts_as(tokens))
            .or_else(|| weight_in_coins(tokens, words))
            .or_else(|| value_in_named_coins(tokens, words))
            .or_else(|| quantity(tokens, words))
    });
    let mut tokens = fold(measured, |tokens| {
        multiplied(tokens)
            .or_else(|| left_of(tokens, words))
            .or_else(|| weeks_and_days(tokens, words))
    });
    for at in 1..tokens.len() {
        if let TokenKind::Number(number) = tokens[at].kind
            && is_bare_value(&tokens[..at], tokens.get(at + 1), words)
        {
            tokens[at].kind = TokenKind::Price(number as f64, Coin::Gp);
        }
        // `each worth (10 gp)`
        if let Some([only]) = tokens[at].inside()
            && only.is_price()
            && words.worths.has(tokens[at - 1].word())
        {
            tokens[at].kind = only.kind.clone();
        }
    }
    tokens
}

/// Whether the number between these is in gold, as in `worth 500`, `valued at 500 each` or `value: 500`.
fn is_bare_value(before: &[Token], next: Option<&Token>, words: &Words) -> bool {
    let is_link = |it: &&Token| it.kind == TokenKind::Dash || matches!(it.word(), "at" | "about");
    let mut before = before.iter().rev().take(4).skip_while(is_link);
    let ends_there = next.is_none_or(|it| {
        matches!(
            it.kind,
            TokenKind::Comma | TokenKind::Mark('.') | TokenKind::Group { .. }
        ) || words.each.has(it.word())
            || words.totals.has(it.word())
    });
    // `days' worth: 7`, `armor value 2`, `net worth: 500`
    let is_other_unit = |it: &Token| {
        let word = it.word();
        let lists = [&words.defenses, &words.stats, &words.measures];
        lists.iter().any(|list| list.has(word))
            || words.periods.get(word).is_some()
            || words.metal(word).is_some()
            || matches!(word, "net" | "weight")
    };
    ends_there
        && before.next().is_some_and(|it| words.worths.has(it.word()))
        && !before.next().is_some_and(is_other_unit)
}

/// Alone in brackets, `80 c` is a weight in coins and no copper.
fn with_units_in_brackets(tokens: &[Token], words: &Words) -> Vec<Token> {
    match tokens {
        [number, unit]
            if number.count().is_some()
                && words.weights.has(unit.word())
                && words.metal(unit.word()).is_some() =>
        {
            vec![Token::covering(tokens, TokenKind::Burden)]
        }
        // `rations (week)`
        [period] if let Some(days @ 2..) = words.periods.exactly(period.word()) => {
            vec![Token::covering(tokens, TokenKind::Lot(days))]
        }
        _ => with_units(&fold(tokens.to_vec(), size_in_brackets), words),
    }
}

/// `slots: 3`, `bulk 2`, `2 gear slots`. Outside brackets, these may be about the whole list.
fn size_in_brackets(tokens: &[Token]) -> Option<(usize, TokenKind)> {
    let length = tokens
        .iter()
        .take(4)
        .take_while(|it| !it.is_comma())
        .count();
    let (unit, number) = match &tokens[..length] {
        [number, sort, unit] if matches!(sort.word(), "gear" | "inventory" | "item") => {
            (unit, number)
        }
        [number, unit] if number.count().is_some() => (unit, number),
        [unit, number] => (unit, number),
        [unit, mark, number] if matches!(mark.kind, TokenKind::Dash | TokenKind::Mark('.')) => {
            (unit, number)
        }
        _ => return None,
    };
    match (unit.word(), number.count()?) {
        ("slots", slots) | ("bulk", slots @ 2..=MOST_BULK_IN_SLOTS) => {
            Some((length, TokenKind::Slots(slots)))
        }
        ("enc", LEAST_COINS_IN_A_BURDEN..) => Some((length, TokenKind::Burden)),
        _ => None,
    }
}

/// `7 charges`, `5/20 charges`, `5 of 20 charges`, `charges: 7`, but not `3 uses a day`.
fn uses(tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    let is_unit = |token: &Token| words.uses.has(token.word());
    let amount = |token: &Token| match token.kind {
        TokenKind::Number(left) => Some(TokenKind::Uses(left, None)),
        TokenKind::Ratio(left, most) if left <= most => Some(TokenKind::Uses(left, Some(most))),
        _ => None,
    };
    let (length, kind) = match tokens {
        [number, unit, ..] if is_unit(unit) => (2, amount(number)?),
        [times, number, unit, ..] if times.kind == TokenKind::Times && is_unit(unit) => {
            (3, amount(number)?)
        }
        [unit, dash, number, ..] if is_unit(unit) && dash.kind == TokenKind::Dash => {
            (3, amount(number)?)
        }
        [left, of, most, unit, ..] if of.word() == "of" && is_unit(unit) => {
            (4, TokenKind::Uses(left.count()?, Some(most.count()?)))
        }
        [verb, spent, of, most, unit, ..]
            if words.spendings.has(verb.word()) && of.word() == "of" && is_unit(unit) =>
        {
            (5, uses_after(spent.count()?, most.count()?)?)
        }
        [now, number, unit, ..]
            if matches!(now.word(), "now" | "only" | "has") && is_unit(unit) =>
        {
            (3, amount(number)?)
        }
        _ => return None,
    };
    // `3 of 10 charges used`. With no most, that leaves the number unknown.
    if let [verb, rest @ ..] = &tokens[length..]
        && words.spendings.has(verb.word())
        && rest
            .first()
            .is_none_or(|it| !matches!(it.word(), "for" | "to") && it.count().is_none())
    {
        return Some(match kind {
            TokenKind::Uses(spent, Some(most)) => (length + 1, uses_after(spent, most)?),
            _ => (length + 1, TokenKind::Measure),
        });
    }
    let is_rate = tokens[length..]
        .iter()
        .take(2)
        .any(|next| words.periods.get(next.word()).is_some() || next.word() == "daily");
    // `12 ch.`
    let is_abbreviated = matches!(&tokens[length - 1..], [unit, stop, ..]
        if (1..=4).contains(&unit.word().len()) && stop.kind == TokenKind::Mark('.'));
    let kind = if is_rate { TokenKind::Measure } else { kind };
    Some((length + usize::from(is_abbreviated), kind))
}

fn uses_after(spent: u64, most: u64) -> Option<TokenKind> {
    Some(TokenKind::Uses(most.checked_sub(spent)?, Some(most)))
}

/// `weighs 150 coins`, `each weighs 150 coins`
fn weight_in_coins(tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    let start = usize::from(tokens.first()?.word() == "each");
    let [verb, number, unit, ..] = &tokens[start..] else {
        return None;
    };
    number.count()?;
    if !verb.word().starts_with("weigh") || !words.weights.has(unit.word()) || !unit.looks_plural()
    {
        return None;
    }
    Some((start + 3, TokenKind::Burden))
}

/// The amount of `90 gold crowns value`, whatever the realm calls its coins.
fn value_in_named_coins(tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    let [number, metal, noun, rest @ ..] = tokens else {
        return None;
    };
    let price = TokenKind::Price(number.count()? as f64, words.metal(metal.word())?);
    // `3 gold rings value 50 gp` has its amount still to come.
    let is_value = rest.first()?.word() == "value" && rest.get(1).is_none_or(Token::is_comma);
    (is_value && noun.looks_plural()).then_some((3, price))
}

/// `5 per slot`, `5/slot`, `5 to a slot`
fn per_slot(tokens: &[Token]) -> Option<(usize, TokenKind)> {
    let (first, rest) = tokens.split_first()?;
    let count = first.count().filter(|&count| count > 0)?;
    let length = match rest {
        [to, a, ..] if to.word() == "to" && a.word() == "a" => 2,
        [per, ..] if per.word() == "per" || per.kind == TokenKind::Mark('/') => 1,
        _ => return None,
    };
    if rest.get(length)?.word() != "slot" {
        return None;
    }
    Some((length + 2, TokenKind::PerSlot(count)))
}

/// `counts as 3 items`
fn counts_as(tokens: &[Token]) -> Option<(usize, TokenKind)> {
    let [verb, link, number, unit, ..] = tokens else {
        return None;
    };
    if verb.word() != "counts" || link.word() != "as" || !unit.word().starts_with("item") {
        return None;
    }
    Some((4, TokenKind::Slots(number.count()?)))
}

fn quantity(tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    let (first, rest) = tokens.split_first()?;
    let number = match &first.kind {
        TokenKind::Number(number) => *number as f64,
        TokenKind::Fraction(number) => *number,
        TokenKind::Ratio(above, below @ 1..) => *above as f64 / *below as f64,
        // `statue -60 lb` has a dash, and no minus.
        TokenKind::Signed {
            is_minus: true,
            number,
        } if words.pounds.get(rest.first()?.word()).is_some() => *number as f64,
        // `seven-day`
        TokenKind::Word(word)
            if word.contains('-') && rest.iter().take(3).any(|it| words.meals.has(it.word())) =>
        {
            let (number, period) = word.split_once('-')?;
            let days = words.numbers.exactly(number)? * words.periods.get(period)?;
            return Some((1, TokenKind::Lot(days)));
        }
        // `a week's supply`, `weeks worth`, `week iron rations`
        TokenKind::Word(word) => {
            let days = words.periods.exactly(word.trim_end_matches(['s', '\'']))?;
            let is_supply = matches!(rest.first()?.word(), "supply" | "worth");
            let is_food = leading_words(rest, 3)
                .iter()
                .any(|it| words.meals.has(it.word()));
            let is_one = word.ends_with("'s") || !word.ends_with(['s', '\'']);
            let is_lot = is_supply || is_food && is_one;
            if !is_lot || rest[0].word() == "of" {
                return None;
            }
            return Some((1 + usize::from(is_supply), TokenKind::Lot(days)));
        }
        TokenKind::Group { is_round, tokens } => {
            return Some((
                1,
                TokenKind::Group {
                    is_round: *is_round,
                    tokens: with_units_in_brackets(tokens, words),
                },
            ));
        }
        _ => return None,
    };
    let is_hyphenated = matches!(rest, [dash, unit, ..] if dash.kind == TokenKind::Dash && first.touches(dash) && dash.touches(unit));
    let rest = &rest[usize::from(is_hyphenated)..];
    let unit = rest.first()?;
    let (word, is_attached) = (unit.word(), first.touches(unit));
    // `2 gold rings` has no price, but `ring, 2 gold each` has.
    let ends_there = |length: usize| {
        // `2 s. sacks`
        let is_cut_short = word.len() == 1
            && !is_attached
            && matches!(rest, [_, stop, noun, ..] if stop.kind == TokenKind::Mark('.') && noun.looks_plural() && words.stowage.has(noun.word()));
        !is_cut_short
            && rest.get(length).is_none_or(|next| {
                matches!(next.word(), "" | "in") || words.trimmings.has(next.word())
            })
    };

    let is_ordinal = is_attached && word == "st" && number % 10.0 == 1.0;
    // `500 coins weight`
    let is_weight = |at: usize| rest.get(at).is_some_and(Token::is_weight_label);

    // `300 gp weight`, but not `3 gp, weight 5 lb`
    let is_weight_in_gold = word == "gp" && is_weight(1) && rest.get(2).is_none_or(Token::is_comma);

    // `400 coins encumbrance`
    let is_encumbrance = words.burdens.get(word).is_some()
        && rest.get(1).is_some_and(|it| it.word() == "encumbrance");

    let (length, kind) = if is_weight_in_gold || is_encumbrance {
        (2, TokenKind::Burden)
    } else if let Some((coin, length)) = coin_at(rest, words)
        .filter(|&(_, length)| length > 1 || words.coin(word).is_some() || ends_there(length))
    {
        (length, TokenKind::Price(number, coin))
    } else if unit.kind == TokenKind::Mark('#') {
        (1, TokenKind::Pounds(number))
    } else if let Some(factor) = words.pounds.get(word) {
        (1, TokenKind::Pounds(number * factor))
    } else if matches!(word, "slot" | "slots") && number.fract() == 0.0 {
        (1, TokenKind::Slots(number as u64))
    } else if let Some(days) = words.periods.get(word)
        // `2/7 days` is what is left of seven.
        && (days > 1 || !matches!(first.kind, TokenKind::Ratio(..)))
    {
        // A ration that has been begun is still carried.
        (1, TokenKind::Lot((number * days as f64).ceil() as u64))
    } else if words.packs.has(word) && !word.ends_with('s') && number > 1.0 && number.fract() == 0.0
    {
        (1, TokenKind::Lot(number as u64))
    } else if words.weights.has(word)
        && !is_ordinal
        && (!word.ends_with('s') || is_weight(1))
        && ends_there(1)
    {
        (1, TokenKind::Burden)
    } else {
        let is_prime = matches!(
            unit.kind,
            TokenKind::Mark('\'' | '’' | '‘' | '′' | '´' | '`' | '"' | '”' | '″' | '%')
        ) && is_attached;
        let is_range = is_hyphenated && matches!(unit.kind, TokenKind::Number(_));
        // `2H`, `1st`, `6-sided`
        let is_suffix = !word.is_empty()
            && (is_attached && word.len() <= 2 || is_hyphenated && !word.ends_with('s'));
        // `two round gems`
        let is_adjective = word == "round" && number > 1.0 && !is_hyphenated;
        let is_measure = words.measures.has(word) && !starts_name(rest, words);
        if is_adjective || !(is_prime || is_range || is_suffix || is_measure) {
            return None;
        }
        (1, TokenKind::Measure)
    };
    let is_abbreviated = rest
        .get(length)
        .is_some_and(|next| next.kind == TokenKind::Mark('.'));
    Some((
        1 + usize::from(is_hyphenated) + length + usize::from(is_abbreviated),
        kind,
    ))
}

/// Whether a word of measure is the first of a name: `level 3 scrolls`, `foot lockers`.
fn starts_name(tokens: &[Token], words: &Words) -> bool {
    let [first, next, rest @ ..] = tokens else {
        return false;
    };
    let is_rank = matches!(first.word(), "level" | "lvl")
        && next.count().is_some()
        && rest.first().is_some_and(|it| it.word() != "spells");
    is_rank || words.joins.has(&format!("{}{}", first.word(), next.word()))
}

/// The `17 of 20` that ends an entry or a bracket.
fn left_of(tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    let [left, of, most, rest @ ..] = tokens else {
        return None;
    };
    let (&TokenKind::Number(left), &TokenKind::Number(most)) = (&left.kind, &most.kind) else {
        return None;
    };
    let ends_there = rest
        .first()
        .is_none_or(|it| words.remainders.has(it.word()));
    (of.word() == "of" && left <= most && ends_there).then_some((3, TokenKind::Ratio(left, most)))
}

/// `2 weeks 3 days`, `1 week, 3 days`
fn weeks_and_days(tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    let TokenKind::Lot(whole) = tokens.first()?.kind else {
        return None;
    };
    let next = tokens.get(1)?;
    let last = 1 + usize::from(next.is_comma() || next.word() == "and");
    // `1 week, 4 days left`
    let after = tokens.get(last + 1).map_or("", Token::word);
    if words.remainders.has(after) || words.spendings.has(after) {
        return None;
    }
    match tokens.get(last)?.kind {
        TokenKind::Lot(days @ ..DAYS_IN_A_WEEK) if whole.is_multiple_of(DAYS_IN_A_WEEK) => {
            Some((last + 1, TokenKind::Lot(whole.saturating_add(days))))
        }
        _ => None,
    }
}

fn multiplied(tokens: &[Token]) -> Option<(usize, TokenKind)> {
    use TokenKind::{Count, Dash, Lot, Measure, Number, Times};
    let kind = |index: usize| tokens.get(index).map(|token| &token.kind);
    match (kind(0)?, kind(1)?, kind(2)) {
        (Number(_), Times, Some(Number(_))) => Some((3, Measure)),
        (Number(10..), Times, Some(Measure)) if tokens[1].touches(&tokens[2]) => Some((3, Measure)),
        // `3x/day`, `3x per day`
        (Number(_), Times, Some(TokenKind::Mark('/'))) => Some((3, Measure)),
        (Number(_), Times, Some(_)) if matches!(tokens[2].word(), "per" | "daily") => {
            Some((3, Measure))
        }
        (Number(count), Times, _) | (Times, Number(count) | Lot(count), _) => {
            Some((2, Count(*count)))
        }
        (Times, Dash | TokenKind::Mark('.'), Some(Number(count))) => Some((3, Count(*count))),
        _ => None,
    }
}
