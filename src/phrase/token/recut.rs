//! Parts and joins tokens where the spaces that were typed mislead.

use super::atom::word_token;
use super::{Token, TokenKind, fold, leading_words};
use crate::rules::Words;

const GREATEST_BONUS: u64 = 5;
/// A greater number before a dash starts a range of values.
const MOST_OF_ONE_VALUE: u64 = 19;
/// In tokens.
const LONGEST_SUM: usize = 40;

pub fn recut(line: &str, tokens: Vec<Token>, words: &Words) -> Vec<Token> {
    let parted = with_plus_parted(with_value_parted(with_times_parted(tokens)), words);
    let parted = fold(parted, |tokens| {
        worked_sum(line, tokens, words).or_else(|| rolled_dice(line, tokens, words))
    });
    fold(parted, |tokens| {
        spaced_bonus(tokens, words)
            .or_else(|| corrected_number(tokens))
            .or_else(|| mixed_number(tokens, words))
            .or_else(|| weeks_and_a_half(tokens, words))
            .or_else(|| count_before_value(tokens, words))
            .or_else(|| rough_number(tokens, words))
            .or_else(|| coins_of_metal(tokens, words))
            .or_else(|| idiom(tokens))
            .or_else(|| multiplied_dice(tokens, words))
    })
}

/// Words that say what one word does: `as well as` is `and`.
fn idiom(tokens: &[Token]) -> Option<(usize, TokenKind)> {
    let word = |index: usize| tokens.get(index).map_or("", Token::word);
    if word(0).is_empty() {
        return None;
    }
    let is_number = |index: usize| tokens.get(index).is_some_and(Token::is_numeric);
    let (length, meaning) = match (word(0), word(1), word(2)) {
        ("w", "", "o" | "out") if tokens[1].kind == TokenKind::Mark('/') => (3, "without"),
        ("as", "well", "as") => (3, "and"),
        ("which" | "that", "contained" | "held", _) => (2, "containing"),
        ("along", "with", _) => (2, "and"),
        ("mixed", "with", "") if is_number(2) => (2, "and"),
        ("on", "top", "of") if is_number(3) => (3, "and"),
        ("hiding" | "concealing", "", _) if is_number(1) => (1, "and"),
        ("hiding" | "concealing", "a", "") if is_number(2) => (1, "and"),
        ("hold" | "holds" | "holding" | "contain" | "contains" | "containing", "a", "total")
            if word(3) == "of" && is_number(4) =>
        {
            (4, "containing")
        }
        ("full", "of", "") | ("filled", "with", "") if is_number(2) => (2, "containing"),
        ("sells" | "sell" | "saleable", "for", "") | ("could" | "would" | "will", "fetch", "")
            if is_number(2) =>
        {
            (2, "worth")
        }
        ("amounted" | "amounts" | "came" | "comes", "to", "") if is_number(2) => (2, "is"),
        ("is" | "are" | "was" | "were", "also", _) => (2, word(0)),
        ("market" | "sale" | "resale" | "base" | "melt" | "scrap", "value", _) => (2, "value"),
        ("which" | "that", "has", "") if is_number(2) => (2, "with"),
        ("down", "to", "") if is_number(2) => (2, "now"),
        ("on", "hand", "") => (2, "remaining"),
        ("pieces", "of", "eight") => (3, "pesos"),
        ("a", "piece", "") => (2, "each"),
        ("for", "the", "pair" | "lot" | "set") => (3, "total"),
        ("start" | "starts" | "begin" | "begins" | "armed", "with", _) => (2, "carries"),
        ("the", "pair" | "lot" | "set", "") | ("for", "both", "") => (2, "total"),
        ("matched" | "matching", "pair", "of") => (2, "pair"),
        ("half", "a", "day" | "week" | "month") => return Some((2, TokenKind::Fraction(0.5))),
        _ => return None,
    };
    Some((length, word_token(meaning)))
}

/// Dice that come with their result: `2d4 (5) gems`, `4d6 gp (rolled 14)`, `1d6 x 100 cp = 400 cp`.
fn rolled_dice(line: &str, tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    use TokenKind::{Dice, Mark, Number, Times};
    let kind = |index: usize| tokens.get(index).map(|token| &token.kind);
    let number = |index: usize| Some(Number(tokens.get(index)?.count()?));
    let end = match (kind(0)?, kind(1)?) {
        (Dice, Times) => 3,
        (Dice, _) => 1,
        _ => return None,
    };
    let has_coin = words.coin(tokens.get(end)?.word()).is_some();
    let mark = end + usize::from(has_coin);
    let next = tokens.get(mark + 1)?;
    match kind(mark)? {
        Mark('(') if next.word() == "rolled" => Some((end, number(mark + 2)?)),
        // After a weapon's dice, a bracket has their average.
        Mark('(')
            if !has_coin
                && kind(mark + 2)? == &Mark(')')
                && tokens.get(mark + 3)?.looks_plural() =>
        {
            Some((mark + 3, number(mark + 1)?))
        }
        _ if has_coin && &line[tokens[mark].span.clone()] == "=" => {
            words.coin(tokens.get(mark + 2)?.word())?;
            Some((mark + 2, number(mark + 1)?))
        }
        _ => None,
    }
}

/// The 100 of `1d6 x 100 gp` is no count.
fn multiplied_dice(tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    use TokenKind::{Dice, Number, Times};
    let kind = |index: usize| tokens.get(index).map(|token| &token.kind);
    match (kind(0)?, kind(1)?, kind(2)?) {
        (Dice, Times, Number(_)) if words.coin(tokens.get(3)?.word()).is_some() => Some((3, Dice)),
        _ => None,
    }
}

/// `300-odd coins`, `100+ pages`
fn rough_number(tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    let [number, mark, next, ..] = tokens else {
        return None;
    };
    let kind = TokenKind::Number(number.count().filter(|_| number.touches(mark))?);
    match (&mark.kind, next.word()) {
        (TokenKind::Dash, "odd" | "ish") => Some((3, kind)),
        (TokenKind::Mark('+'), unit) if words.measures.has(unit) && next.looks_plural() => {
            Some((2, kind))
        }
        _ => None,
    }
}

/// `coins (gold)` is `gp`.
fn coins_of_metal(tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    let [coins, open, metal, close, ..] = tokens else {
        return None;
    };
    if coins.word() != "coins"
        || open.kind != TokenKind::Mark('(')
        || close.kind != TokenKind::Mark(')')
    {
        return None;
    }
    let coin = words.metal(metal.word()).or(words.coin(metal.word()))?;
    Some((4, word_token(coin.name())))
}

/// The `3-` of `3-100 gp gems`.
fn count_before_value(tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    let [count, dash, value, coin, name @ ..] = tokens else {
        return None;
    };
    let TokenKind::Number(pieces @ 2..=MOST_OF_ONE_VALUE) = count.kind else {
        return None;
    };
    let is_joined = dash.kind == TokenKind::Dash && count.touches(dash) && dash.touches(value);
    let is_valued = value.count().is_some() && words.coin(coin.word()).is_some();
    if !is_joined || !is_valued || !leading_words(name, 2).iter().any(Token::looks_plural) {
        return None;
    }
    Some((2, TokenKind::Count(pieces)))
}

/// Makes two words of `gpv` and `gp-worth`.
fn with_value_parted(tokens: Vec<Token>) -> Vec<Token> {
    let mut parted = Vec::with_capacity(tokens.len());
    for mut token in tokens {
        let coin = token.word().strip_suffix("-worth");
        if let Some(coin @ ("g" | "gp" | "sp")) = coin.or(token.word().strip_suffix('v'))
            && parted.last().and_then(Token::count).is_some()
        {
            let span = token.span.start..token.span.start + coin.len();
            let kind = word_token(coin);
            (token.kind, token.span.start) = (word_token("worth"), span.end);
            parted.push(Token { kind, span });
        }
        parted.push(token);
    }
    parted
}

/// The `2 1/2` of `2 1/2 weeks` or `2 1/2 lb`.
fn mixed_number(tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    let [whole, part, unit, ..] = tokens else {
        return None;
    };
    let (TokenKind::Number(whole), TokenKind::Ratio(1, below @ 2..=4)) = (&whole.kind, &part.kind)
    else {
        return None;
    };
    let has_unit =
        words.periods.get(unit.word()).is_some() || words.pounds.get(unit.word()).is_some();
    if !has_unit {
        return None;
    }
    Some((2, TokenKind::Fraction(*whole as f64 + 1.0 / *below as f64)))
}

/// `a week and a half`. A ration that has been begun is still carried.
fn weeks_and_a_half(tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    let [number, period, and, a, half, rest @ ..] = tokens else {
        return None;
    };
    if half.word() != "half" || !and.is_and() || a.word() != "a" {
        return None;
    }
    // `rations for 2 days and a half loaf`
    let next = rest.first().map_or("", Token::word);
    if words.pieces.has(next) || words.multiples.get(next).is_some() || words.fills.has(next) {
        return None;
    }
    let days = words.periods.get(period.word())?;
    let whole = number.count().or((number.word() == "a").then_some(1))?;
    let days = whole.saturating_mul(days).saturating_add(days.div_ceil(2));
    Some((5, TokenKind::Lot(days)))
}

/// `20 → 17` is what a pencil does by striking the 20 out.
fn corrected_number(tokens: &[Token]) -> Option<(usize, TokenKind)> {
    use TokenKind::{Dash, Mark, Number};
    let kind = |index: usize| tokens.get(index).map(|token| &token.kind);
    match (kind(0)?, kind(1)?, kind(2)?, kind(3)) {
        (Number(_), Mark('→'), &Number(now), _) => Some((3, Number(now))),
        (Number(_), Dash, Mark('>'), Some(&Number(now))) => Some((4, Number(now))),
        _ => None,
    }
}

/// `20 - 3 = 17` and `900 gp / 4 = 225 gp` come to their last number, if the sum is right.
fn worked_sum(line: &str, tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    let mut sum = match tokens.first()?.kind {
        // `20/20 = 1 slot` is no division.
        TokenKind::Ratio(above, below) if above > below => i128::from(above.checked_div(below)?),
        _ => i128::from(tokens[0].count()?),
    };
    let coin = tokens.get(1).and_then(|it| words.coin(it.word()));
    let mut is_worked = tokens[0].count().is_none();
    let mut operator = None;
    for (index, token) in tokens.iter().enumerate().take(LONGEST_SUM).skip(1) {
        match (&token.kind, &line[token.span.clone()]) {
            (_, "=") if is_worked => {
                let result = tokens.get(index + 1)?.count()?;
                if i128::from(result) != sum {
                    return None;
                }
                return Some((index + 2, TokenKind::Number(result)));
            }
            (_, mark @ ("+" | "-" | "−" | "–" | "/" | "÷")) => operator = Some(mark),
            (&TokenKind::Number(term), _) => {
                let term = i128::from(term);
                sum = match operator.take()? {
                    "+" => sum + term,
                    "/" | "÷" => sum.checked_div(term)?,
                    _ => sum - term,
                };
                is_worked = true;
            }
            (&TokenKind::Signed { is_minus, number }, _) => {
                sum += if is_minus { -1 } else { 1 } * i128::from(number);
                is_worked = true;
            }
            _ if coin.is_some() && words.coin(token.word()) == coin => {}
            _ => return None,
        }
    }
    None
}

/// Takes the `x` off the name in `rationsx2` and `2xdagger`.
fn with_times_parted(tokens: Vec<Token>) -> Vec<Token> {
    let mut parted: Vec<Token> = Vec::with_capacity(tokens.len());
    for mut token in tokens {
        if let Some(name) = token.word().strip_prefix('x')
            && name.len() > 2
            && parted
                .last()
                .is_some_and(|last| last.count().is_some() && last.touches(&token))
        {
            let span = token.span.start..token.span.start + 1;
            (token.kind, token.span.start) = (word_token(name), span.end);
            parted.push(Token {
                kind: TokenKind::Times,
                span,
            });
        }
        if matches!(token.kind, TokenKind::Number(_))
            && let Some(last) = parted.last_mut()
            && last.touches(&token)
            && let Some(name) = last.word().strip_suffix('x')
            // `box`, `flax`, `onyx`
            && name.len() > 2
            && !name.ends_with(['a', 'i', 'o', 'u', 'y'])
        {
            last.kind = word_token(name);
            last.span.end -= 1;
            let span = last.span.end..token.span.start;
            parted.push(Token {
                kind: TokenKind::Times,
                span,
            });
        }
        parted.push(token);
    }
    parted
}

/// Makes an `and` of the plus in `bow +30 arrows`, which is too large for a bonus.
fn with_plus_parted(tokens: Vec<Token>, words: &Words) -> Vec<Token> {
    let mut parted: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        if words.missiles.has(token.word())
            && let [.., thing, last] = &mut parted[..]
            && !thing.word().is_empty()
            && let TokenKind::Signed {
                is_minus: false,
                number,
            } = last.kind
            && number > GREATEST_BONUS
        {
            let span = last.span.start + 1..last.span.end;
            (last.kind, last.span.end) = (TokenKind::Mark('+'), span.start);
            parted.push(Token {
                kind: TokenKind::Number(number),
                span,
            });
        }
        parted.push(token);
    }
    parted
}

/// The `+ 2` of `mace + 2`, but not of `mace + 2 torches`.
fn spaced_bonus(tokens: &[Token], words: &Words) -> Option<(usize, TokenKind)> {
    use TokenKind::{Comma, Dash, Mark, Number, Signed};
    let [plus, number, rest @ ..] = tokens else {
        return None;
    };
    let (Mark('+'), &Number(number @ 1..=GREATEST_BONUS)) = (&plus.kind, &number.kind) else {
        return None;
    };
    let ends_there = rest.first().is_none_or(|next| {
        matches!(next.kind, Comma | Dash | Mark('(' | '[' | ')' | '.'))
            || words.bonus_links.has(next.word())
    });
    if !ends_there {
        return None;
    }
    Some((
        2,
        Signed {
            is_minus: false,
            number,
        },
    ))
}
