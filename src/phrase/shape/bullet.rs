//! Takes the bullets and numbering off a line.

use winnow::ascii::{Caseless, digit1, space1};
use winnow::combinator::{not, opt};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::one_of;

use crate::phrase::token::money;
use crate::rules::Catalog;
use crate::sheet::{Name, whole_number};
use crate::text::before;

const BULLETS: &[char] = &[
    '*', '•', '◦', '▪', '▫', '■', '□', '●', '○', '‣', '⁃', '·', '∙', '>', '→', '►', '☐', '☑', '✓',
    '~', '_', '=',
];
pub const DASHES: &[char] = &['-', '‐', '‑', '–', '—', '−'];

pub fn has_bullet(line: &str, catalog: &Catalog) -> bool {
    without_bullet(line.trim(), true, catalog) != line.trim()
}

/// In a list that `is_bulleted`, a dash in front is never a minus, though a second one is.
pub fn without_bullet<'a>(mut line: &'a str, is_bulleted: bool, catalog: &Catalog) -> &'a str {
    if let Some(rest) = line.strip_prefix("- ")
        && rest
            .strip_prefix('-')
            .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
    {
        return rest;
    }
    // A line may have several, as `- [x] 1.` has.
    for _ in 0..5 {
        let symbols =
            || Some(line.trim_start_matches(BULLETS)).filter(|rest| rest.len() < line.len());
        let dash = || {
            line.strip_prefix(DASHES)
                .filter(|rest| is_bulleted || !is_signed(rest, catalog))
        };
        let plus = || {
            line.strip_prefix('+')
                .filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let picture = || {
            let rest = line.trim_start_matches(is_picture);
            let has_words = rest.contains(char::is_alphanumeric);
            if rest.len() < line.len() && has_words {
                Some(rest)
            } else {
                None
            }
        };
        let checkbox = || {
            ["[ ]", "[]", "[x]", "[X]", "o ", "o\t"]
                .iter()
                .find_map(|mark| line.strip_prefix(mark))
        };
        match symbols()
            .or_else(dash)
            .or_else(plus)
            .or_else(picture)
            .or_else(checkbox)
            .or_else(|| numbered(line))
        {
            Some(rest) => line = rest.trim_start(),
            None => break,
        }
    }
    line
}

/// An emoji or a dingbat, or what joins and colors them. A cross may mean that the thing is gone.
fn is_picture(c: char) -> bool {
    !"❌❎✖✗✘☒🚫".contains(c)
        && matches!(c, '\u{25a0}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}' | '\u{200d}' | '\u{fe0f}')
}

/// What follows `3.`, `3)`, `C)`, or the rows of a long thing: `3-4.`, `Slot 3-4:`.
fn numbered(line: &str) -> Option<&str> {
    if let [b'A'..=b'Z' | b'a'..=b'z', b')', ..] = line.as_bytes() {
        return Some(&line[2..]);
    }
    let slot = opt((Caseless("slot"), opt('s'), space1::<_, EmptyError>));
    let rows = (digit1, opt((one_of(['-', '–']), digit1)));
    let mut rest = line;
    let (slot, _, mark, ()) = (slot, rows, one_of(['.', ')', ':']), not(digit1))
        .parse_next(&mut rest)
        .ok()?;
    // A colon may as well follow a count.
    if mark == ':' && slot.is_none() {
        return None;
    }
    Some(rest)
}

/// Whether the dash before this text is a sign, as in `-1 sword` or `-5 gp`, and no bullet.
fn is_signed(text: &str, catalog: &Catalog) -> bool {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let is_cursed = || {
        let (number, rest) = text.split_once(' ')?;
        let name: Name = rest.split(',').next()?.parse().ok()?;
        let gear = catalog.recognize(&name);
        Some(whole_number(number)? <= 5 && gear.is_arms() && gear.inflect(&name, 1) == *name)
    };
    // `-5 gp for the inn`
    is_cursed() == Some(true) || money::is_coins(before(text, &["for"]), catalog)
}
