//! The shape of a text: which lines are headings, sums, rows of a table or gear.

mod bullet;
mod character;
pub mod chatter;
mod divider;
pub mod label;
mod markup;
mod numbering;
mod outline;
mod page;
mod parent;
mod reckoning;
mod record;
mod scope;
mod side_by_side;
pub mod skip;
pub mod table;
mod wrapping;

use super::{Doubt, Skip};
use crate::rules::RuleSet;
use crate::sheet::{Money, Place, Slots};
use page::{Page, Setting};
use parent::Parent;
use scope::Scopes;
use table::Cell;

#[derive(Clone, Debug)]
pub struct Line {
    /// Without its bullet or markup. In a table, this is the cell that names the thing.
    pub text: String,
    /// A bullet or a number stood in front, so it is likely about one thing.
    pub has_bullet: bool,
    /// It lists a hoard, where an amount after a comma is coins and no price.
    pub is_loot: bool,
    /// Its label or its heading says that it was found, and so is not for wearing.
    pub is_spoils: bool,
    /// The heading, such as `Potions`, that it names kinds of.
    pub sort: Option<String>,
    /// The size that a heading such as `Petty` gives it.
    pub slots: Option<Slots>,
    /// The value that a heading such as `Gems (50 gp each)` gives it.
    pub value: Option<Money>,
    /// What its number or its heading leaves open.
    pub doubts: Vec<Doubt>,
    /// The rest of its row.
    pub cells: Vec<Cell>,
    pub skip: Option<Skip>,
    /// What the heading above it names.
    pub place: Option<Place>,
    /// Which of the lines, from 0, has the container that this is listed under.
    pub holder: Option<usize>,
}

/// Every line that has words.
pub fn lines(text: &str, rules: &RuleSet) -> Vec<Line> {
    let catalog = &rules.catalog;
    let text = markup::without_colours(text);
    let all: Vec<_> = text
        .lines()
        .flat_map(|line| line.split(['\r', '\u{2028}']))
        .map(markup::spoiler_as_heading)
        .collect();
    let all: Vec<_> = all.iter().map(|line| &**line).collect();
    let all = chatter::without_front_matter(&all, catalog);
    let all = wrapping::unwrapped(side_by_side::stacked(all, catalog.words()), catalog);
    let all: Vec<_> = all.iter().map(String::as_str).collect();
    let is_blank = |line: &&str| trimmed(line).is_empty();
    let typed: Vec<_> = all.iter().copied().filter(|line| !is_blank(line)).collect();
    let mut page = Page::of(&typed, catalog);
    let mut lines: Vec<Line> = Vec::new();
    let (mut scopes, mut passed) = (Scopes::new(catalog), 0);
    for block in all.split(is_blank) {
        scopes.pass_gap();
        let rest = &typed[passed..];
        let titles = outline::titles_above_table(rest, catalog)
            .max(outline::has_title(rest, catalog).into());
        page.has_numbered_table = numbering::numbers_rows(block, catalog);
        passed += block.len();
        let depths: Vec<_> = block.iter().map(|it| scope::depth(it, catalog)).collect();
        let (mut next, mut record_end) = (0, 0);
        while next < block.len() {
            let index = next;
            next += 1;
            let parent = parent::of(&block[index..], &depths[index..], catalog);
            let setting = if index < titles
                || parent == Some(Parent::Heading)
                || outline::heads_kinds(&block[index..], catalog)
            {
                Setting::Title
            } else if block.get(next).is_some_and(|it| is_table_rule(it)) {
                Setting::AboveRule
            } else {
                Setting::Plain
            };
            let Some(mut line) = page.read(block[index], setting) else {
                continue;
            };
            if lines
                .last()
                .is_some_and(|last| outline::continues(&line.text, &last.text))
            {
                line.skip = Some(Skip::Nothing);
            }
            if parent == Some(Parent::Unclear) {
                line.doubts.push(Doubt::NoThing);
            }
            if line.cells.is_empty() && page.is_list {
                let (typed, depths) = (&block[index..], &depths[index..]);
                next += record::read(&mut line, typed, depths, index == record_end, catalog);
            }
            if line.skip.is_none() && line.cells.is_empty() && next == index + 1 {
                let values = outline::values_below(&line.text, &block[index..], catalog);
                if !values.is_empty() {
                    line.text = format!(
                        "{} ({})",
                        line.text.trim_end_matches(':'),
                        values.join(", ")
                    );
                    next += values.len();
                }
            }
            let is_record = next > index + 1;
            if is_record || line.skip.is_some() {
                record_end = next;
            }
            // A table belongs to the heading above it.
            if !(line.skip == Some(Skip::Heading) && divider::is_ruled(&line.text)) {
                scopes.read(lines.len(), &mut line, &depths[index..]);
            }
            if line.skip.is_none() && line.cells.is_empty() && !is_record {
                for remark in outline::remarks(&block[index..], catalog) {
                    line.text += &format!(" [{remark}]");
                    next += 1;
                }
            }
            lines.push(line);
        }
    }
    if outline::may_have_title(&lines, catalog) {
        lines[0].doubts.push(Doubt::NoThing);
    }
    character::read_armor_class(&mut lines, catalog);
    reckoning::skip_all(&mut lines, catalog);
    lines
}

fn is_table_rule(line: &str) -> bool {
    line.contains('|') && line.contains("--") && line.chars().all(|c| "|-: ".contains(c))
}

fn trimmed(line: &str) -> &str {
    let is_blank = |c: char| c.is_whitespace() || crate::text::is_unprintable(c);
    // In Markdown and in wikis, backslashes end a line.
    line.trim_start_matches(is_blank)
        .trim_end_matches(|c| is_blank(c) || c == '\\')
}
