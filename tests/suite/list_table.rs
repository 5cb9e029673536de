//! Correcting a list before it is added, and the keys for uses and values.

use crossterm::event::Event;

use crate::support::{Folder, Screen, assert_has};

fn brand(script: &str) -> (Folder, Screen) {
    let folder = Folder::new(format!("new Brand --str 13\n{script}").trim_end());
    let screen = Screen::sheet(&folder, "Brand");
    (folder, screen)
}

fn pasted(list: &str) -> (Folder, Screen) {
    let (folder, mut screen) = brand("");
    screen.send(Event::Paste(list.into()));
    (folder, screen)
}

#[test]
fn a_paste_is_corrected_and_then_added_as_one_step() {
    let (folder, mut screen) = pasted("plate mail\n12 glimmerwicks\n300 gp\ncrowbar");
    let before = folder.files();
    screen.shows(&[
        "1 plate mail 1 worn",
        "? 12 glimmerwicks 12 pack small?",
        "300 gp 3 pack 300 gp",
    ]);
    screen
        .selects("glimmerwicks")
        .keys("zhuge<enter>")
        .shows(&["Size: huge"]);
    screen.keys("<ctrl-u>/6<enter>r<ctrl-u>glow wicks<enter>GX");
    screen.shows(&[
        "│ 12 glow wicks 2 pack",
        "- 1 crowbar left out",
        "X put back",
        "0 → 6 slots",
    ]);
    assert_eq!(folder.files(), before);
    screen.keys("<enter>").shows(&["glow wicks", "0 → 6 slots"]);
    assert!(!folder.read("brand.toml").contains("crowbar"));
    screen.keys("u");
    assert_eq!(folder.files(), before);
}

#[test]
fn only_a_doubtful_line_costs_a_key_and_esc_keeps_its_text() {
    let (_folder, mut screen) = brand("");
    screen.keys("acrowbar<enter>").shows(&["Added crowbar"]);
    screen
        .keys("a12 glimmerwicks<enter>")
        .shows(&["Add to Brand", "small?"]);
    screen.keys("z<esc>").shows(&["Enter add all", "r name"]);
    screen.keys("<esc>").shows(&["Add: 12 glimmerwicks"]);
}

#[test]
fn a_list_over_a_hard_limit_opens_until_it_fits() {
    let folder = Folder::new("new Brand --str 10 --rules knave");
    let mut screen = Screen::sheet(&folder, "Brand");
    screen
        .keys("a30 crowbars, dagger<enter>")
        .shows(&["Add to Brand", "must go first"]);
    screen.keys("<enter>").shows(&["Enter add all"]);
    screen.keys("X<enter>").shows(&["Added dagger"]);
}

#[test]
fn contents_follow_their_container_through_edits() {
    let (_folder, mut screen) = pasted("small sack\ncrowbar");
    screen
        .keys("Ge to small sack<enter>")
        .shows(&["1 crowbar 1 small sack"]);
    screen.keys("<home>e<ctrl-u>mirror, large sack<enter>");
    screen.shows(&["1 mirror", "1 crowbar 1 large sack"]);
    screen.keys("jX").shows(&["1 crowbar 1 pack"]);
    screen.keys("X").shows(&["1 crowbar 1 large sack"]);
}

#[test]
fn an_animal_can_be_marked_as_a_member() {
    let (_folder, mut screen) = brand("");
    screen
        .keys("amule<enter>")
        .shows(&["a member?", "m member"]);
    screen.keys("m").shows(&["Joins the party"]);
    screen.keys("m").shows(&["a member?"]);
}

#[test]
fn a_long_list_scrolls_and_fits_any_terminal() {
    let list: String = (1..=2000).map(|n| format!("relic no{n}\n")).collect();
    let (_folder, mut screen) = pasted(&list);
    screen.keys("G").selects("relic no2000");
    screen.keys("J").shows(&["no next row"]);
    for (width, height) in [(1, 1), (9, 4), (30, 6), (200, 50)] {
        screen.resize(width, height);
    }
    screen.selects("relic no2000");
}

#[test]
fn plus_and_minus_change_uses_and_never_destroy_the_thing() {
    let (folder, mut screen) = brand("add wand");
    screen
        .keys("euses<enter>1<enter>")
        .shows(&["+ more uses", "- fewer uses"]);
    screen.keys("++x");
    assert_has(&folder.read("brand.toml"), "uses = 2");
    screen.keys("---").shows(&["wand has 0 uses left"]);
    screen.keys("evalue<enter>50 gp<enter>eturns<enter>forever<enter>");
    for part in ["wand", "uses = 0", "50 gp", "forever"] {
        assert_has(&folder.read("brand.toml"), part);
    }
}

#[test]
fn a_held_thing_goes_back_where_it_was_drawn_from() {
    let (folder, mut screen) = brand("add dagger to belt");
    for keys in ["HH", "ww"] {
        screen.keys(keys);
        assert_has(&folder.read("brand.toml"), "place = \"belt\"");
    }
}

#[test]
fn rows_are_joined_and_split_again() {
    let (_folder, mut screen) = pasted("glimmerwick\ngloomstick");
    screen.keys("J").shows(&["0 → 1 slots"]);
    screen.keys("S").shows(&["0 → 2 slots", "1 gloomstick"]);
    screen.keys("S").shows(&["no comma"]);
}

#[test]
fn a_size_that_ends_in_always_becomes_a_ruling() {
    let (_folder, mut screen) = brand("add gong");
    screen.keys("z2 always<enter>").shows(&["from now on"]);
}

#[test]
fn a_list_that_is_too_much_shows_its_places_and_a_thing_can_be_held() {
    let folder = Folder::new("new Wulf --str 10 --rules pack-and-armor");
    let mut screen = Screen::sheet(&folder, "Wulf");
    screen.send(Event::Paste(
        "shield\nchain mail\nbackpack\n10 bricks".into(),
    ));
    screen.shows(&["chain mail 0 worn", "backpack 0 worn", "shield 2 pack"]);
    screen.keys("<home>H").shows(&["shield 0 hand"]);
    screen.keys("<enter>");
    assert_has(&folder.read("wulf.toml"), "place = \"hand\"");
}

#[test]
fn a_size_given_in_the_table_can_be_a_ruling() {
    let (folder, mut screen) = pasted("8 glimmerwicks\nbelt pouch with 12 gp");
    let before = folder.files();
    screen.shows(&["1 belt pouch 1 worn"]);
    screen
        .keys("z/4 always<enter>")
        .shows(&["8 glimmerwicks 2 pack a ruling", "0 → 3 slots"]);
    assert_eq!(folder.files(), before);
    screen.keys("<enter>a4 glimmerwicks<enter>");
    screen.shows(&["3 → 4 slots"]);
    assert_has(&folder.read("campaign.toml"), "per = 4");
    assert!(!folder.read("brand.toml").contains("per ="));
}
