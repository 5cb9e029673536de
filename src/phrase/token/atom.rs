//! Reads one word, number or mark.

use compact_str::CompactString;
use winnow::ascii::digit1;
use winnow::combinator::{alt, eof, not, opt, peek, preceded, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of, take_while};

use super::TokenKind;
use crate::sheet::{THOUSANDS_MARKS, whole_number};

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || ('\u{300}'..='\u{36f}').contains(&c)
}

pub fn word_token(typed: &str) -> TokenKind {
    if !typed.is_ascii() {
        return TokenKind::Word(typed.to_lowercase().replace('’', "'").into());
    }
    let mut word = CompactString::new(typed);
    word.make_ascii_lowercase();
    TokenKind::Word(word)
}

fn digits<'a>(input: &mut &'a str) -> Result<&'a str, EmptyError> {
    let thousands = (
        one_of(THOUSANDS_MARKS),
        take_while(3, '0'..='9'),
        not(digit1),
    );
    (digit1, repeat::<_, _, (), _, _>(0.., thousands))
        .take()
        .parse_next(input)
}

fn number(input: &mut &str) -> Result<u64, EmptyError> {
    digits.verify_map(whole_number).parse_next(input)
}

/// `follows_text` says that a letter or a digit stands just before the input.
pub fn atom(input: &mut &str, follows_text: bool) -> Result<TokenKind, EmptyError> {
    match input.chars().next().ok_or(EmptyError)? {
        first if is_letter(first) => alt((dice, dotted_coin, word)).parse_next(input),
        '0'..='9' => alt((dice, damage_ranges, label, numeral)).parse_next(input),
        '.' if !follows_text => alt((numeral, mark)).parse_next(input),
        '½' => numeral(input),
        '#' => alt((label, mark)).parse_next(input),
        '-' | '−' if follows_text => mark(input),
        _ => alt((signed, mark)).parse_next(input),
    }
}

fn dice(input: &mut &str) -> Result<TokenKind, EmptyError> {
    (
        // `Ud6` is a usage die.
        opt(alt((digit1, "u", "U"))),
        one_of(['d', 'D']),
        digit1,
        opt((one_of(['+', '-']), digit1)),
    )
        .value(TokenKind::Dice)
        .parse_next(input)
}

/// `1-8/1-12`, which stand for dice.
fn damage_ranges(input: &mut &str) -> Result<TokenKind, EmptyError> {
    let range = || (digit1, one_of(['-', '–']), digit1);
    (range(), '/', range())
        .value(TokenKind::Dice)
        .parse_next(input)
}

/// `g.p.`
fn dotted_coin(input: &mut &str) -> Result<TokenKind, EmptyError> {
    (
        any,
        '.',
        one_of(['p', 'P']),
        not(one_of(is_letter)),
        opt('.'),
    )
        .map(|(metal, ..): (char, _, _, _, _)| word_token(&format!("{metal}p")))
        .parse_next(input)
}

fn word(input: &mut &str) -> Result<TokenKind, EmptyError> {
    let letters = || take_while(1.., is_letter);
    let joined = (one_of(['-', '‐', '‑', '\'', '’']), letters());
    let rest = repeat::<_, _, (), _, _>(0.., joined);
    (letters(), rest, opt(one_of(['\'', '’'])))
        .take()
        .map(word_token)
        .parse_next(input)
}

/// Digits that count nothing: `#3`, `2024-05-01`.
fn label(input: &mut &str) -> Result<TokenKind, EmptyError> {
    let figures = |length: usize| take_while(length, '0'..='9');
    let date = (figures(4), '-', figures(2), '-', figures(2));
    alt((('#', digit1).take(), date.take()))
        .map(word_token)
        .parse_next(input)
}

fn numeral(input: &mut &str) -> Result<TokenKind, EmptyError> {
    let (whole, text) = opt(number).with_taken().parse_next(input)?;
    if let Some(above) = whole
        && let Some(below) = opt(preceded('/', number)).parse_next(input)?
    {
        return Ok(TokenKind::Ratio(above, below));
    }
    if opt('½').parse_next(input)?.is_some() {
        return Ok(TokenKind::Fraction(whole.unwrap_or(0) as f64 + 0.5));
    }
    match (whole, opt(preceded('.', digit1)).parse_next(input)?) {
        // A spreadsheet writes `13.0`.
        (Some(whole), None | Some("0" | "00")) => Ok(TokenKind::Number(whole)),
        (_, Some(decimals)) => format!("0{}.{decimals}", text.replace(THOUSANDS_MARKS, ""))
            .parse()
            .map(TokenKind::Fraction)
            .map_err(|_| EmptyError),
        (None, None) => Err(EmptyError),
    }
}

fn signed(input: &mut &str) -> Result<TokenKind, EmptyError> {
    let is_minus = alt(('+'.value(false), one_of(['-', '−']).value(true)));
    (is_minus, number, not(one_of(is_letter)))
        .map(|(is_minus, number, ())| TokenKind::Signed { is_minus, number })
        .parse_next(input)
}

fn mark(input: &mut &str) -> Result<TokenKind, EmptyError> {
    const DASHES: [char; 13] = [
        '-', '‐', '‑', '‒', '–', '—', '―', '−', ':', '=', '|', '\t', '…',
    ];
    alt((
        one_of([',', ';', '，', '、', '；']).value(TokenKind::Comma),
        alt((take_while(1.., DASHES), take_while(2.., '.'))).value(TokenKind::Dash),
        // At the end of an entry, a star marks a footnote.
        ('*', peek(alt((eof, ",")))).value(TokenKind::Mark('*')),
        one_of(['×', '✕', '*']).value(TokenKind::Times),
        any.map(TokenKind::Mark),
    ))
    .parse_next(input)
}
