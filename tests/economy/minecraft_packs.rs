//! Minecraft's packs: where they lie, the order in which they count, their tags, and bad input.

use serde_json::json;

use crate::common::{Scratch, outwit};
use crate::game_files::{Tree, shapeless};

fn game(version: u32, torches: u32) -> Tree {
    Tree::default()
        .with_json("version.json", json!({"world_version": version, "pack_version": {"data": 48}}))
        .with_json("data/minecraft/recipe/torch.json", shapeless(&["coal", "stick"], "torch", torches))
        .with_json("data/minecraft/recipe/stick.json", shapeless(&["#planks", "#planks"], "stick", 4))
        .with_json("data/minecraft/tags/item/planks.json", json!({"values": ["oak_planks", "birch_planks"]}))
}

fn server() -> Tree {
    let bundle = Tree::default().with("META-INF/versions/1.21/server-1.21.jar", game(3953, 4).zipped());
    Tree::default().with("s/server.jar", bundle.with("META-INF/libraries/broken.jar", "no zip").zipped())
}

fn a_mod(name: &str) -> Tree {
    Tree::default().with("META-INF/mods.toml", format!("[[mods]]\nmodId = \"{name}\""))
}

#[test]
fn a_folder_a_zip_and_a_jar_in_a_jar_give_the_same_trades() {
    let pack = game(1, 4);
    let folder = Tree(pack.0.iter().map(|(path, bytes)| (format!("pack/{path}"), bytes.clone())).collect());
    let zip_in_zip = Tree::default().with("inner.zip", pack.zipped()).zipped();
    let zips = [pack.zipped(), folder.zipped(), zip_in_zip].map(|zip| Tree::default().with("pack.zip", zip));
    for tree in zips.into_iter().chain([folder, server()]) {
        let read = tree.read();
        assert_eq!(read.trade("minecraft:stick"), "2 #planks -> 4 stick");
        assert_eq!(read.keys(" as "), ["birch_planks as #planks", "oak_planks as #planks"]);
        assert_eq!(read.doubts(), [""; 0]);
    }
}

#[test]
fn the_game_loads_first_then_mods_then_data_packs_and_the_last_recipe_wins() {
    let lamps = a_mod("lamps")
        .with_json("data/minecraft/recipe/torch.json", shapeless(&["coal"], "torch", 5))
        .with_json("data/lamps/recipe/lamp.json", shapeless(&["torch"], "lamps:lamp", 1));
    let read = server()
        .with_json("s/a/datapacks/p/data/minecraft/recipe/torch.json", shapeless(&["coal"], "torch", 6))
        .with("s/mods/lamps.jar", lamps.zipped())
        .read();
    assert_eq!(read.keys(":"), ["minecraft:stick", "lamps:lamp", "minecraft:torch"]);
    assert_eq!(read.trade("minecraft:torch"), "1 coal -> 6 torch");
}

#[test]
fn only_the_newest_game_and_no_backup_plugin_or_library_is_read() {
    let stray = Tree::default().with_json("data/stray/recipe/x.json", shapeless(&["dirt"], "dirt", 2)).zipped();
    let backup = Tree::default().with_json("w/datapacks/p/data/old/recipe/x.json", shapeless(&["dirt"], "dirt", 2));
    let read = server()
        .with("s/versions/9.9/old.jar", game(3000, 9).zipped())
        .with("s/backups/mods/a.jar", stray.clone())
        .with("s/plugins/b.jar", stray.clone())
        .with("s/libraries/org/c.jar", stray)
        .with("s/last-week.zip", backup.zipped())
        .with("s/config/villagers.json", r#"{"trades": [{"give": "a book"}]}"#)
        .read();
    assert_eq!(read.keys(":"), ["minecraft:stick", "minecraft:torch"]);
    assert_eq!(read.trade("minecraft:torch"), "1 coal + 1 stick -> 4 torch");
    assert!(read.note("several-games").contains("server-1.21.jar"));
}

#[test]
fn loaders_tags_are_found_among_libraries_and_in_bundled_jars() {
    let tags =
        |name, tag: &str| a_mod(name).with_json(&format!("data/c/tags/item/{tag}.json"), json!({"values": [tag]}));
    let bundling = a_mod("m")
        .with("META-INF/jars/tags.jar", tags("tags", "flint").zipped())
        .with_json("data/m/recipe/x.json", shapeless(&["#c:flint", "#c:bone"], "arrow", 1));
    let read = server()
        .with("s/libraries/net/neoforged/neoforge/21/universal.jar", tags("neoforge", "bone").zipped())
        .with("s/mods/m.jar", bundling.zipped())
        .read();
    assert_eq!(read.trade("m:x"), "1 bone + 1 flint -> 1 arrow");
}

#[test]
fn tags_nest_add_up_replace_and_remove() {
    let tag = |name: &str| format!("s/w/datapacks/p/data/minecraft/tags/item/{name}.json");
    let optional = json!([{"id": "absent:planks", "required": false}, {"id": "#absent:all", "required": false}]);
    let added = server()
        .with_json(&tag("planks"), json!({"values": ["#nether", optional[0], optional[1]], "remove": ["oak_planks"]}))
        .with_json(&tag("nether"), json!({"values": ["warped_planks"]}))
        .read();
    assert_eq!(added.keys(" as "), ["birch_planks as #planks", "warped_planks as #planks"]);
    assert_eq!(added.doubts(), [""; 0]);
    let replaced = server().with_json(&tag("planks"), json!({"replace": true, "values": ["bamboo"]})).read();
    assert_eq!(replaced.trade("minecraft:stick"), "2 bamboo -> 4 stick");
    for (inner, doubt) in [("#missing", "unknown-group:#missing"), ("#planks", "unknown-group:#planks")] {
        assert_eq!(server().with_json(&tag("planks"), json!({"values": [inner]})).read().doubts(), [doubt]);
    }
}

#[test]
fn a_pack_takes_recipes_out_by_a_filter_or_an_empty_file() {
    let filter = json!({"filter": {"block": [{"namespace": "minecraft", "path": "recipe/t.*"}]}});
    assert_eq!(server().with_json("s/w/datapacks/p/pack.mcmeta", filter).read().keys(":"), ["minecraft:stick"]);
    for empty in ["", "{}"] {
        let read = server().with("s/w/datapacks/p/data/minecraft/recipe/torch.json", empty).read();
        assert_eq!((read.keys(":"), read.doubts()), (vec!["minecraft:stick"], vec![]));
    }
}

#[test]
fn only_the_overlay_for_the_games_format_counts() {
    let entries = json!([{"directory": "now", "formats": [41, 50]}, {"directory": "next", "formats": 57}]);
    let mut pack = Tree::default().with_json("pack.mcmeta", json!({"overlays": {"entries": entries}}));
    for (folder, count) in [("", 1), ("now/", 2), ("next/", 3)] {
        pack = pack.with_json(&format!("{folder}data/p/recipe/x.json"), shapeless(&["melon"], "melon_slice", count));
    }
    assert_eq!(server().with("s/w/datapacks/p.zip", pack.zipped()).read().trade("p:x"), "1 melon -> 2 melon_slice");
}

#[test]
fn conditions_decide_which_recipes_exist() {
    let loaded = |name| json!({"type": "forge:mod_loaded", "modid": name});
    let setting = json!({"type": "m:setting"});
    let mut jar = a_mod("m");
    for (name, key, conditions) in [
        ("yes/loaded", "conditions", json!([loaded("m")])),
        ("no/absent", "conditions", json!([setting, loaded("other")])),
        ("yes/not", "neoforge:conditions", json!([{"type": "neoforge:not", "value": loaded("other")}])),
        ("yes/empty", "conditions", json!([{"type": "forge:tag_empty", "tag": "c:tin"}])),
        ("no/filled", "conditions", json!([{"type": "forge:tag_empty", "tag": "minecraft:planks"}])),
        ("yes/unknown", "conditions", json!([{"type": "forge:not", "value": setting}])),
        ("no/all", "fabric:load_conditions", json!([{"condition": "fabric:all_mods_loaded", "values": ["m", "b"]}])),
    ] {
        let mut recipe = shapeless(&["sand"], "gravel", 1);
        recipe[key] = conditions;
        jar = jar.with_json(&format!("data/m/recipe/{name}.json"), recipe);
    }
    let branch = |name, count| json!({"conditions": [loaded(name)], "recipe": shapeless(&["sand"], "flint", count)});
    let branches = json!({"type": "forge:conditional", "recipes": [branch("b", 1), branch("m", 2), branch("m", 3)]});
    let read = server().with("s/mods/m.jar", jar.with_json("data/m/recipe/if.json", branches).zipped()).read();
    assert_eq!(read.keys("/"), ["m:yes/empty", "m:yes/loaded", "m:yes/not", "m:yes/unknown"]);
    assert_eq!(read.trade("m:if"), "1 sand -> 2 flint");
    assert!(read.note("unknown-condition").contains("m:setting (1)"));
}

#[test]
fn scripts_are_a_doubt_but_the_greeting_that_kubejs_writes_is_not() {
    let greeting = server().with("s/kubejs/server_scripts/example.js", "console.info('Hello, World!')");
    assert_eq!(greeting.read().doubts(), [""; 0]);
    let scripted = greeting.with("s/kubejs/server_scripts/a.js", "").with("s/scripts/b.zs", "");
    assert_eq!(scripted.read().doubts(), ["scripted-recipes:CraftTweaker", "scripted-recipes:KubeJS"]);
}

#[test]
fn a_damaged_mod_is_a_doubt_and_a_broken_file_of_the_users_is_an_error() {
    let broken = "{\n\"type\": \"x\",\n,}";
    let whole = game(1, 4).zipped();
    let read = server()
        .with("s/mods/cut.jar", &whole[..whole.len() / 2])
        .with("s/mods/typo.jar", a_mod("m").with("data/m/recipe/x.json", broken).zipped())
        .read();
    assert_eq!(read.doubts(), ["unread-file:cut.jar", "unread-file:typo.jar"]);
    let refusal = server().with("s/w/datapacks/p/data/p/recipe/x.json", broken).refusal();
    assert!(refusal.contains("recipe/x.json, line 3: not valid JSON"), "{refusal}");
    for path in ["cut.zip", "s/server.jar"] {
        assert!(Tree::default().with(path, &whole[..99]).refusal().contains("the archive is damaged"));
    }
}

#[test]
fn archives_past_a_limit_are_refused() {
    let nest = |inner: Vec<u8>| Tree::default().with("META-INF/versions/a.jar", inner).zipped();
    for path in ["s/server.jar", "named.zip"] {
        assert!(Tree::default().with(path, nest(nest(game(1, 4).zipped()))).refusal().contains("opened 2 deep"));
    }
    // The directory of this jar states 300 MiB for each of its four files.
    let mut jar = game(1, 4).zipped();
    for at in (0..jar.len() - 28).filter(|&at| jar[at..].starts_with(b"PK\x01\x02")).collect::<Vec<_>>() {
        jar[at + 24..at + 28].copy_from_slice(&(300u32 << 20).to_le_bytes());
    }
    assert!(server().with("s/mods/large.jar", jar).refusal().contains("more than the limit of 512 MiB"));
}

#[cfg(unix)]
#[test]
fn links_and_a_worlds_regions_are_not_walked_into() {
    let scratch = Scratch::new();
    scratch.write("s/server.jar", game(1, 4).zipped());
    scratch.write("s/plugins/Essentials/worth.yml", "worth: {torch: 1}");
    scratch.write("s/world/level.dat", "");
    scratch.write("s/world/region/broken.jar", "");
    scratch.write("beside/broken.jar", "");
    for (target, link) in [("..", "s/world/up"), ("../..", "s/world/out"), ("plugins", "s/same"), ("ring", "s/ring")] {
        std::os::unix::fs::symlink(target, scratch.path(link)).unwrap();
    }
    let answer = outwit(&format!("economy check {} --json", scratch.argument("s"))).json();
    assert_eq!((answer["verdict"].as_str(), answer["read"].as_array().unwrap().len()), (Some("clean"), 2));
}

#[test]
fn the_example_server_has_three_exploits_and_no_doubt() {
    let answer: serde_json::Value =
        serde_json::from_str(&outwit("economy check examples/server --json").stdout).unwrap();
    let mut culprits: Vec<_> =
        answer["exploits"].as_array().unwrap().iter().map(|one| one["culprit"].as_str()).collect();
    culprits.sort_unstable();
    assert_eq!(culprits, ["sell Blocks/bookshelf", "sell Essentials/iron_block", "unpacking:glowstone_dust"].map(Some));
    assert_eq!(answer["doubts"], json!([]));
}
