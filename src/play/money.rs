//! Paying, and dealing treasure and experience by shares. No coin is made or lost here.

use super::find::Stock;
use super::gear::discard;
use super::roster::{self, Recruit};
use super::stow::put;
use super::verify::fits;
use super::{Played, Refusal, Reply};
use crate::party::{Member, Party, Survey, Who};
use crate::phrase;
use crate::rules::{Role, Standing, Tally};
use crate::sheet::{Coin, Count, Invalid, Item, Name, Purse, Spot, Xp};
use crate::text::{first_few, grouped};

/// The stash that keeps what a split leaves over.
const LOOT: &str = "Party loot";
const CHANGE: [Coin; 3] = [Coin::Gp, Coin::Sp, Coin::Cp];

fn at_hand(member: &Member) -> Purse {
    member.rules.purse(member.sheet.walk().filter(|at| !at.dropped).map(|at| at.item))
}

fn withdraw(party: &mut Party, who: Who, purse: &Purse) -> Result<(), Refusal> {
    let member = party.members[who].clone();
    for (coin, count) in purse.iter() {
        let entries =
            member.sheet.walk().filter(|at| !at.dropped && member.rules.catalog.coin(&at.item.name) == Some(coin));
        let short =
            || Refusal::CannotPay { owner: member.sheet.name.clone(), have: at_hand(&member), price: purse.clone() };
        discard(party, who, &Stock::of(&member, entries.collect()).ok_or_else(short)?.portions(Some(count))?)?;
    }
    Ok(())
}

fn deposit(party: &mut Party, who: Who, purse: &Purse) -> Result<(), Refusal> {
    let (sheet, rules) = party.edit(who);
    for (coin, count) in purse.iter() {
        let count = Count::new(count).map_err(|_| Invalid::StackTooLarge)?;
        put(sheet, &rules, Item::coins(coin, count), Spot::PACK)?;
    }
    Ok(())
}

pub fn pay(party: &mut Party, who: Who, words: &str) -> Played {
    let member = party.members[who].clone();
    let rules = &member.rules;
    let price = phrase::amount(words, &rules.catalog)?;
    let have = at_hand(&member);

    let mut spent = Purse::default();
    let mut owed = 0;
    for (coin, count) in price.iter() {
        spent.add(coin, count.min(have.get(coin)));
        let short = count - spent.get(coin);
        if short > 0 && rules.worth(coin) == 0 {
            return Err(Refusal::NotMoney { coin, rules: rules.name.to_string() });
        }
        owed += short * rules.worth(coin);
    }
    let mut by_worth: Vec<_> = have.iter().filter(|&(coin, _)| rules.worth(coin) > 0).collect();
    by_worth.sort_by_key(|&(coin, _)| rules.worth(coin));
    let mut paid = 0;
    for (coin, count) in by_worth {
        let count = owed.saturating_sub(paid).div_ceil(rules.worth(coin)).min(count - spent.get(coin));
        spent.add(coin, count);
        paid += count * rules.worth(coin);
    }
    let Some(mut due) = paid.checked_sub(owed) else {
        return Err(Refusal::CannotPay { owner: member.sheet.name.clone(), have, price });
    };
    let mut change = Purse::default();
    for coin in CHANGE.into_iter().filter(|&coin| rules.worth(coin) > 0) {
        change.add(coin, due / rules.worth(coin));
        due %= rules.worth(coin);
    }
    if due > 0 {
        return Err(Refusal::NoChange);
    }
    // A coin that would come straight back as change stays where it is.
    let net = |of: &Purse, less: &Purse| {
        of.iter().map(|(coin, count)| (coin, count.saturating_sub(less.get(coin)))).collect()
    };
    let (spent, change): (Purse, Purse) = (net(&spent, &change), net(&change, &spent));
    withdraw(party, who, &spent)?;
    deposit(party, who, &change)?;

    let with = if spent == price { String::new() } else { format!(" with {spent}") };
    let change = if change.is_empty() { String::new() } else { format!(", change {change}") };
    Ok(format!("Paid {price}{with}{change}; {} left", at_hand(&party.members[who])).into())
}

/// Everyone who is dealt in, with their shares in hundredths.
struct Shares(Vec<(Who, u64)>);

impl Shares {
    fn of(party: &Party) -> Result<Self, Refusal> {
        let all = party
            .members
            .iter()
            .enumerate()
            .map(|(who, it)| (who, if it.sheet.away { 0 } else { it.share().hundredths() }));
        let shares: Vec<_> = all.filter(|&(_, share)| share > 0).collect();
        if shares.is_empty() { Err(Refusal::NoShares) } else { Ok(Self(shares)) }
    }

    /// Gives the part of an amount that a share comes to, rounded down.
    fn dealer(&self) -> impl Fn(u64, u64) -> u64 + use<> {
        let total: u128 = self.0.iter().map(|&(_, share)| u128::from(share)).sum();
        move |amount, share| (u128::from(amount) * u128::from(share) / total) as u64
    }
}

/// `Ada, Bo: 277 gp each`, one line for each different amount.
fn dealt(party: &Party, parts: impl IntoIterator<Item = (Who, String)>) -> Vec<String> {
    let mut by_part = indexmap::IndexMap::<String, Vec<Who>>::new();
    parts.into_iter().for_each(|(who, part)| by_part.entry(part).or_default().push(who));
    let line = |(part, takers): (String, Vec<Who>)| {
        let each = if takers.len() > 1 { " each" } else { "" };
        format!("{}: {part}{each}", first_few(takers.into_iter().map(|who| party.name(who)), 8))
    };
    by_part.into_iter().map(line).chain(left_out(party)).collect()
}

/// Names the sheets that a party-wide edit could not reach.
pub fn left_out(party: &Party) -> Option<String> {
    let files = party.missing.iter().map(|missing| &missing.file);
    (!party.missing.is_empty()).then(|| format!("Left out, as it cannot be read: {}", first_few(files, 8)))
}

/// Deals new treasure or, with a `source`, that sheet's coins.
pub fn split(party: &mut Party, words: &str, source: Option<Who>) -> Played {
    let shares = Shares::of(party)?;
    let treasure = match source.map(|who| &party.members[who]) {
        Some(member) if words.is_empty() => Some(at_hand(member))
            .filter(|purse| !purse.is_empty())
            .ok_or_else(|| Refusal::Nothing { owner: member.sheet.name.clone(), state: "to split" })?,
        _ => phrase::amount(words, &party.members[shares.0[0].0].rules.catalog)?,
    };
    if let Some(source) = source {
        // Tried on a copy, since only what is dealt really leaves.
        withdraw(&mut party.clone(), source, &treasure)?;
    }

    let (survey, deal) = (Survey::of(party), shares.dealer());
    let (mut parts, mut unable) = (Vec::new(), Vec::new());
    let (mut given, mut uncarried) = (Purse::default(), Purse::default());
    for (who, share) in shares.0 {
        let part: Purse = treasure.iter().map(|(coin, count)| (coin, deal(count, share))).collect();
        let mut total = Some(&mut given);
        if source == Some(who) {
            total = None;
        } else if !deposit_if_it_fits(party, who, &part, &survey.standings[who]) {
            total = Some(&mut uncarried);
            unable.push(who);
        }
        total.into_iter().for_each(|total| part.iter().for_each(|(coin, count)| total.add(coin, count)));
        parts.push((who, part));
    }
    let dealt_out = |coin| parts.iter().map(|(_, part)| part.get(coin)).sum::<u64>();
    let rest: Purse = treasure.iter().map(|(coin, count)| (coin, count - dealt_out(coin))).collect();

    let mut details =
        dealt(party, parts.iter().filter(|(who, _)| !unable.contains(who)).map(|(who, part)| (*who, part.to_string())));
    if !unable.is_empty() {
        details.push(format!(
            "{} cannot carry a share, so {uncarried} goes to {LOOT}",
            first_few(unable.iter().map(|&who| party.name(who)), 8)
        ));
    }
    if !rest.is_empty() {
        details.push(source.map_or(format!("{rest} over goes to {LOOT}"), |who| {
            format!("{rest} over stays with {}", party.name(who))
        }));
    }
    let to_loot: Purse = uncarried.iter().chain(rest.iter().filter(|_| source.is_none())).collect();
    if let Some(source) = source {
        withdraw(party, source, &given.iter().chain(uncarried.iter()).collect())?;
    }
    if !to_loot.is_empty() {
        let loot = loot(party)?;
        deposit(party, loot, &to_loot)?;
    }
    Ok(Reply::from(format!("Split {treasure}")).with(details))
}

fn deposit_if_it_fits(party: &mut Party, who: Who, purse: &Purse, standing: &Standing) -> bool {
    let before = party.members[who].clone();
    let does_fit = deposit(party, who, purse).is_ok() && {
        let Member { sheet, rules, .. } = &*party.members[who];
        let after = Standing::of(sheet, rules, standing.allies.clone(), &Tally::of(sheet, rules));
        sheet.check_limits().is_ok() && fits(&sheet.name, Some(standing), &after).is_ok()
    };
    if !does_fit {
        party.members[who] = before;
    }
    does_fit
}

fn loot(party: &mut Party) -> Result<Who, Refusal> {
    if let Some(who) = party.members.iter().position(|member| member.sheet.name.is(LOOT)) {
        return Ok(who);
    }
    let rules = party.members.first().map(|member| member.rules.clone()).ok_or(Refusal::NoSheets)?;
    let kind = rules.schema.kinds.iter().find(|(_, kind)| kind.role == Role::Stash).map(|(name, _)| name.clone());
    roster::enlist(
        party,
        Recruit { rules: Some(rules.name.clone()), kind, ..Recruit::named(Name::or("", LOOT)) }.sheet(party, None)?,
    )
}

/// Adds experience to one sheet, or deals it by shares.
pub fn award(party: &mut Party, who: Option<Who>, amount: Xp) -> Played {
    let shares = who.map_or_else(|| Shares::of(party), |who| Ok(Shares(vec![(who, 1)])))?;
    let deal = shares.dealer();
    let parts: Vec<_> = shares.0.into_iter().map(|(who, share)| (who, deal(amount.get(), share))).collect();
    for &(who, part) in &parts {
        let (sheet, _) = party.edit(who);
        sheet.xp = Some(Xp::new(sheet.xp.unwrap_or_default().get() + part)?);
    }
    Ok(match who {
        Some(who) => {
            format!("Gained {amount} XP, for {} in all", party.members[who].sheet.xp.unwrap_or_default()).into()
        }
        None => Reply::from(format!("Dealt {amount} XP"))
            .with(dealt(party, parts.into_iter().map(|(who, part)| (who, format!("{} XP", grouped(part)))))),
    })
}
