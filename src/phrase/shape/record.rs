//! Things whose figures and properties stand on lines of their own below them, such as `Value: 300 gp`.

use super::bullet::without_bullet;
use super::outline::{LONGEST_REMARKS, MOST_REMARKS, is_belongings};
use super::table::Cell;
use super::{Line, markup};
use crate::phrase::Skip;
use crate::phrase::token::figure::{self, Amount};
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, money, tokens};
use crate::rules::{Catalog, Column, tag};

/// What a line says, going by the label before its colon.
enum Detail {
    /// `Item: rope`
    Name(String),
    /// `Qty: 2`
    Figure(Cell),
    /// `Damage: 1d8`, `Glows near orcs`
    Property,
    Unlabelled,
}

impl Detail {
    fn of(line: &str, catalog: &Catalog) -> Self {
        let words = catalog.words();
        if goes_on_from_above(line, catalog) {
            return Self::Property;
        }
        // `14 charges`
        if line.starts_with(char::is_numeric)
            && figure::whole(line, words).is_some_and(|it| matches!(it.amount, Amount::Uses(..)))
        {
            return Self::Property;
        }
        let Some((title, text)) = line.split_once(':') else {
            return Self::Unlabelled;
        };
        let text = text.trim().trim_matches('"');
        let [label] = &tokens(title, words)[..] else {
            return Self::Unlabelled;
        };
        let column = match label.kind {
            TokenKind::Times => Some(Column::Count),
            _ => words.columns.get(label.word()),
        };
        let is_aspect = words.aspects.has(label.word()) || words.stats.has(label.word());
        match column {
            _ if text.is_empty() => Self::Unlabelled,
            Some(Column::Name) if matches!(label.word(), "name" | "item") => {
                Self::Name(text.into())
            }
            Some(column @ (Column::Count | Column::Price | Column::Slots | Column::Uses | Column::Weight))
                // `GP: 30` is coins.
                if is_figure(text, catalog) && words.coin(label.word()).is_none() =>
            {
                Self::Figure(Cell {
                    column,
                    title: title.into(),
                    text: text.into(),
                })
            }
            Some(Column::Note | Column::Place) => Self::Property,
            _ if is_aspect => Self::Property,
            _ => Self::Unlabelled,
        }
    }
}

/// Whether the line starts with a verb whose subject must be the line above.
fn goes_on_from_above(line: &str, catalog: &Catalog) -> bool {
    let Some((first, rest)) = line.split_once(' ') else {
        return false;
    };
    let first = first.to_lowercase();
    let is_verb = first.ends_with('s') && catalog.words().verbs.has(&first)
        || matches!(&*first, "named" | "called" | "it" | "it's");
    // `Taken from the crypt`, but not `Carved in jade, a frog`
    let next = rest.split(' ').next().unwrap_or_default();
    let is_told = catalog.words().provenances.has(&first)
        && catalog.words().prepositions.has(next)
        && !rest.contains([':', ',', '('])
        && !rest.contains(|c: char| c.is_ascii_digit());
    (is_verb || is_told)
        && rest.starts_with(char::is_alphanumeric)
        && !rest.starts_with("of ")
        && !catalog.lists(&first)
}

/// `Slot: 2 torches` is gear.
fn is_figure(text: &str, catalog: &Catalog) -> bool {
    let words = catalog.words();
    let figures = with_units(&tokens(text, words), words);
    figures.first().is_some_and(Token::is_numeric)
        && !text.contains(", ")
        && (figures[0].is_price() || !catalog.knows(text))
}

/// `Special: wand of fire`, but not `Notes: ask about the ring`.
fn names_gear(property: &str, catalog: &Catalog) -> bool {
    let Some((label, text)) = property.split_once(':') else {
        return false;
    };
    let label = label.to_lowercase();
    // `Obtained: wand of fire`, but not `Obtained: from the king's chest`
    let is_verb = label.ends_with("ed")
        && catalog.knows(text)
        && !catalog
            .words()
            .prepositions
            .has(text.split_whitespace().next().unwrap_or_default());
    is_verb
        || catalog.words().headings.has(&label) && is_belongings(text, catalog)
        || money::is_coins(text, catalog)
}

/// Gives a line, which is the first of `typed`, what those below say of it, and returns how many
/// they are. Unless it `starts_record` they must be set in, as `Weight: 85 lb` below a list is about
/// all of it.
pub fn read(
    line: &mut Line,
    typed: &[&str],
    depths: &[usize],
    starts_record: bool,
    catalog: &Catalog,
) -> usize {
    // Most lists are spared the work below.
    let may_be_detail = |text: &&str| {
        text.contains(':')
            || text.ends_with("charges")
            || goes_on_from_above(
                text.trim_start_matches(|c: char| !c.is_alphabetic()),
                catalog,
            )
    };
    let is_flat = depths.get(1).is_none_or(|&next| next <= depths[0]);
    if is_flat && !typed.iter().take(2).any(may_be_detail) {
        return 0;
    }
    let name = match Detail::of(&line.text, catalog) {
        Detail::Name(name) => Some(name),
        Detail::Figure(cell) if matches!(cell.column, Column::Price | Column::Weight) => {
            line.skip = Some(Skip::Sum);
            return 0;
        }
        _ => None,
    };
    let may_be_flush = name.is_some() || starts_record && !line.text.contains(", ");
    let (mut cells, mut remarks, mut has_label) = (Vec::new(), Vec::new(), false);
    for (below, &depth) in typed.iter().zip(depths).skip(1).take(MOST_REMARKS) {
        let plain = markup::plain(below);
        let text = without_bullet(plain.trim(), true, catalog);
        let is_set_in = depth > depths[0];
        // Within a list, a value is that of the treasure above it.
        let is_valued = typed.len() > 2 && catalog.is_any(&line.text, &[tag::GEM, tag::VALUABLE]);
        match Detail::of(text, catalog) {
            Detail::Figure(cell) if is_valued && cell.column == Column::Price => cells.push(cell),
            Detail::Figure(cell) if is_set_in || may_be_flush => cells.push(cell),
            Detail::Property if is_set_in || !names_gear(text, catalog) => {
                has_label = true;
                remarks.push(format!(" [{text}]"));
            }
            Detail::Unlabelled if is_set_in && !is_belongings(text, catalog) => {
                remarks.push(format!(" [{text}]"));
            }
            _ => break,
        }
    }
    // `Name: Orm` with his `Weight: 180` is no thing.
    let is_thing = match &name {
        Some(name) => catalog.knows(name) || cells.iter().any(|it| it.column != Column::Weight),
        None => line.skip.is_none(),
    };
    let remark = remarks.concat();
    if !is_thing || cells.is_empty() && !has_label || remark.len() > LONGEST_REMARKS {
        return 0;
    }
    if let Some(name) = name {
        (line.text, line.skip) = (name, None);
    }
    line.text += &remark;
    line.cells = cells;
    line.cells.len() + remarks.len()
}
