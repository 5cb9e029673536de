//! Charges, where weapons are kept, what a name picks, and rulings.

use serde_json::json;

use crate::support::{Folder, Game, Screen, assert_has};

fn uses(game: &Game) -> Vec<String> {
    let items = game.sheet()["items"].as_array().unwrap().clone();
    items
        .iter()
        .map(|it| format!("{}x{}", it["count"], it["uses"]))
        .collect()
}

#[test]
fn a_wand_outlasts_its_charges_and_the_most_used_goes_first() {
    let mut game = Game::new("new Pat\nadd 3 wands\nedit wands --uses 4\nuse wand");
    assert_eq!(uses(&game), ["1x3", "2x4"]);
    let mut left = uses(game.play("use 9 wands"));
    left.sort();
    assert_eq!(left, ["1x2", "2x0"]);
    game.refuses("use 3 wands", "2 uses left");
}

#[test]
fn food_is_eaten_a_use_a_day_and_then_is_gone() {
    let mut game = Game::new("new Pat\nadd 2 rations\nedit rations --uses 3\nday 4");
    assert_eq!(
        (uses(&game), &game.json("party")["days_of_food"]),
        (vec!["1x2".into()], &json!(2))
    );
    assert!(uses(game.play("day 2")).is_empty());
}

#[test]
fn a_torch_with_lightings_goes_only_after_the_last() {
    let mut game = Game::new("new Pat\nadd torch\nedit torch --uses 2\nlight\nturn 6");
    assert_eq!(uses(&game), ["1x1"]);
    assert_eq!(uses(game.play("light")), ["1x0"]);
    assert!(uses(game.play("turn 6")).is_empty());
}

#[test]
fn magic_lights_do_not_burn_away() {
    let mut game = Game::new(
        "new Pat\nadd continual light torch, gong\nlight torch\nedit gong --turns 2\nlight gong",
    );
    let items = game.play("turn 9\nday").sheet()["items"].clone();
    assert_eq!(
        json!([items[0]["lit"], items[1]["lit"], items[1]["count"]]),
        json!([true, false, 1])
    );
}

#[test]
fn the_first_weapon_of_each_sort_is_at_hand() {
    let gear = "add mace, spear, 2 daggers, short bow, 4 javelins";
    let places = |rules: &str| {
        let items =
            Game::new(&format!("new Pat --str 18 --rules {rules}\n{gear}")).sheet()["items"]
                .clone();
        items
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["place"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(places("strength-slots"), "belt pack belt belt pack");
    assert_eq!(places("pack-and-armor"), "worn pack worn worn pack");
    assert_eq!(places("ose-items"), "pack pack pack pack pack");
}

#[test]
fn a_held_thing_goes_back_where_it_came_from() {
    let mut game = Game::new(
        "new Pat\nadd mace, spear, sack\nadd bell to sack\nmove spear to hand\nmove bell to hand",
    );
    game.play("stow spear\nstow bell\nmove mace to hand\nstow mace")
        .refuses("stow mace", "not in hand");
    assert_eq!(
        game.items("Pat"),
        [
            "1 mace @belt",
            "1 spear @pack",
            "1 sack @pack",
            "1 bell @sack"
        ]
    );
}

#[test]
fn the_backpack_and_the_purse_go_with_the_pack() {
    let mut game = Game::new("new Pat\nadd backpack, mace, 30 gp\ndrop bag");
    let items = game.sheet()["items"].clone();
    assert_eq!(
        json!([items[0]["dropped"], items[1]["dropped"]]),
        json!([true, false])
    );
    assert!(!game.attempt("show").unwrap().contains("Purse"));
}

#[test]
fn a_name_matches_from_the_start_of_a_word_and_never_blindly() {
    let mut game =
        Game::new("new Pat\nadd goo, goose, small sack, gem\nedit gem --value 500 gp\nadd gem");
    assert_eq!(game.items("Pat").len(), 5);
    game.refuses("remove mall", "no item")
        .refuses("remove 1 gem", "gem (500 gp), gem (plain)");
    assert_eq!(
        game.play("remove gem (500 gp)").sheet()["items"][3]["value"],
        json!(null)
    );
}

#[test]
fn a_ruling_holds_for_everyone_until_it_is_undone() {
    let folder = Folder::new(
        "new Ann\nnew Bo\n-c Ann add 12 zibs\n-c Bo add 6 zibs\n-c Ann edit zibs --per 6 --always",
    );
    let load = |who: &str| folder.json(&format!("-c {who} show"))["gauges"][0]["load"].clone();
    assert_eq!([load("Ann"), load("Bo")], [2, 1]);
    assert_has(&folder.read("campaign.toml"), "zibs");
    folder.ok("undo");
    assert_eq!([load("Ann"), load("Bo")], [12, 6]);
}

#[test]
fn a_format_1_wand_has_its_charges_and_reading_rewrites_nothing() {
    let folder = Folder::new("");
    let old =
        "format = 1\nname = 'Ann'\n\n# from the crypt\n[[items]]\nname = 'wand (9 charges)'\n";
    assert_eq!(
        folder.write("ann.toml", old).json("show")["items"][0]["uses"],
        9
    );
    assert_eq!(folder.read("ann.toml"), old);
    folder.ok("use wand");
    for part in ["format = 2", "# from the crypt", "uses = 8"] {
        assert_has(&folder.read("ann.toml"), part);
    }
    folder.ok("undo");
    assert_eq!(folder.read("ann.toml"), old);
}

#[test]
fn a_held_sack_fills_before_a_spare_and_a_hand_holds_a_handful() {
    let mut game = Game::new(
        "new Wy --rules pack-and-armor\nadd 2 small sacks\nmove 1 sack to hand\nadd 300 gp to sack",
    );
    assert_eq!(game.load(), 1);
    assert_eq!(game.play("add 100 gp to hand").load(), 1);
    game.refuses("add 1 gp to hand", "need 3 hands");
}

#[test]
fn sacks_of_one_name_are_told_apart_in_the_menu() {
    let folder = Folder::new(
        "new Wy --rules pack-and-armor\nadd lantern, 2 small sacks\nmove 1 sack to hand",
    );
    let mut screen = Screen::sheet(&folder, "Wy");
    screen.shows(&["Small sack 0/3"]).keys("m");
    screen.shows(&["small sack (hand)", "small sack (pack)"]);
}

#[test]
fn a_lantern_is_not_used_up() {
    Game::new("new Pat\nadd lantern").refuses("use lantern", "only its fuel");
}

#[test]
fn a_pouch_of_coins_on_the_belt_is_worn() {
    for line in ["Belt: pouch with 23 gp", "pouch with 23 gp (on belt)"] {
        let mut game = Game::new("new Wulf --rules pack-and-armor");
        assert!(game.add(line).contains("pouch holding 23 gp (worn)"));
    }
}

#[test]
fn using_what_lasts_never_destroys_it() {
    let things = [
        "wand of fear (?? charges)",
        "staff of healing",
        "ring of invisibility",
        "elven cloak",
        "chain mail",
    ];
    let mut game = Game::new(&format!("new Pat\nadd {}", things.join(", ")));
    for name in ["wand", "staff", "ring", "cloak", "chain"] {
        game.refuses(&format!("use {name}"), "no charges to spend");
    }
    assert_eq!(uses(&game).len(), things.len());
}

#[test]
fn a_potion_is_gone_with_its_last_dose() {
    let mut game = Game::new("new Pat\nadd potion of healing (2 sips)\nuse potion");
    assert_eq!(uses(&game), ["1x1"]);
    assert!(uses(game.play("use potion")).is_empty());
}

#[test]
fn dice_for_charges_are_rolled() {
    let game = Game::new("new Pat\nadd wand of fear (2d10 charges)");
    let charges = game.sheet()["items"][0]["uses"].as_u64().unwrap();
    assert!((2..=20).contains(&charges), "{charges}");
}

#[test]
fn what_is_on_the_body_stays_when_the_pack_is_dropped() {
    let game = Game::new(
        "new Pat\nadd shield (on arm), ring of protection +1 (on left hand), helmet (on head), rope\ndrop pack",
    );
    let sheet = game.sheet();
    assert_eq!(
        (&sheet["ac"], &sheet["gauges"][0]["load"]),
        (&json!(8), &json!(3))
    );
}

#[test]
fn an_article_is_one_and_charges_tell_wands_apart() {
    let mut game = Game::new(
        "new Pat\nadd 5 torches, wand of fear (3 charges), wand of fear (10 charges)\nremove a torch",
    );
    assert_eq!(uses(&game), ["4xnull", "1x3", "1x10"]);
    game.play("use all torches")
        .play("remove wand (10 charges)");
    assert_eq!(uses(&game), ["1x3"]);
}

#[test]
fn a_noun_does_not_pick_among_its_compounds() {
    let mut game = Game::new("new Pat\nadd longsword, short sword +2");
    game.refuses("remove sword", "longsword");
}

#[test]
fn a_plus_after_armor_is_no_magic_where_armor_class_rises() {
    let class = |armor: &str| {
        Game::new(&format!("new Pat --rules knave\nadd {armor}")).sheet()["ac"].clone()
    };
    assert_eq!(class("brigandine (+2)"), class("brigandine"));
    assert_ne!(class("brigandine +2"), class("brigandine"));
}

#[test]
fn a_wand_with_unknown_charges_outlasts_its_spent_twin() {
    let mut game = Game::new("new Pat\nadd wand of fear (1 charges), wand of fear\nuse wand");
    game.refuses("use wand", "0 uses");
    assert_eq!(uses(&game), ["1x0", "1xnull"]);
}

#[test]
fn picking_up_the_pack_leaves_a_dropped_sword() {
    let game = Game::new("new Pat\nadd sword, rope, torch\ndrop sword\ndrop pack\npickup pack");
    let items = game.sheet()["items"].as_array().unwrap().clone();
    let dropped: Vec<_> = items.iter().filter(|it| it["dropped"] == true).collect();
    assert_eq!((dropped.len(), &dropped[0]["name"]), (1, &json!("sword")));
}

#[test]
fn a_two_handed_sword_beside_a_shield_is_flagged() {
    let game = Game::new("new Pat\nadd two-handed sword to hand\nadd shield to hand");
    assert_has(&game.sheet()["flags"].to_string(), "needs-both-hands");
}
