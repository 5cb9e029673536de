//! One self-contained page that prints as paper sheets.

use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Error, Value, context};

use super::facts::{Fact, calling, facts, paces, reasons};
use super::overview::{self, MemberLine};
use crate::party::{Party, Survey, Who};
use crate::rules::{Line, Section, sections};

const TEMPLATE: &str = include_str!("../../assets/sheet.html");
/// Blank lines to pencil in, under a list that has no numbered rows to spare.
const SPARE_LINES: usize = 3;

pub fn document(party: &Party, survey: &Survey, members: &[Who], with_overview: bool) -> Result<String, Error> {
    let mut templates = Environment::new();
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    let overview = (with_overview && members.len() != 1).then(|| {
        let lines: Vec<_> = members.iter().map(|&who| MemberLine::of(party, survey, who)).collect();
        context! { summary => Serde(overview::summary(party, survey)), members => Serde(lines) }
    });
    let sheets: Vec<_> = members.iter().map(|&who| sheet(party, survey, who)).collect();
    templates.render_str(TEMPLATE, context! { overview, sheets })
}

fn sheet(party: &Party, survey: &Survey, who: Who) -> Value {
    let (member, standing) = (&party.members[who], &survey.standings[who]);
    let mut facts = facts(member);
    if let Some(Fact { value, .. }) = facts.iter_mut().find(|fact| fact.label == "HP") {
        *value = super::facts::hit_points(member, standing.hit_points(&member.sheet));
    }
    context! {
        name => &*member.sheet.name,
        calling => calling(member),
        rules => &*member.rules.name,
        paces => paces(member, standing),
        reasons => reasons(party, survey, who),
        facts => Serde(facts),
        sections => sections(&member.sheet, &member.rules, standing).iter().map(section).collect::<Vec<_>>(),
    }
}

fn section(section: &Section) -> Value {
    let line = |line: &Line| match line {
        Line::Marker { label, is_current } => context! { marker => label, is_current => *is_current },
        Line::Row(row) => {
            let entry = row.entry.clone().unwrap_or_default();
            context! { number => row.number(), label => entry.label, remark => entry.remark, note => entry.note, continues => entry.continues }
        }
    };
    let is_full = section.rows().all(|row| row.entry.is_some());
    let spare = std::iter::repeat_n(context! {}, if is_full { SPARE_LINES } else { 0 });
    context! { title => section.title(), lines => section.lines.iter().map(line).chain(spare).collect::<Vec<_>>() }
}
