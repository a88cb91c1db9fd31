//! What the game keeps in its code, and not in its files.

/// A furnace smelts one item in this many ticks.
pub(super) const TICKS_AN_ITEM: u32 = 200;

/// Items and `#tags`, by the ticks that they burn for. What is in [`FIREPROOF`] does not burn.
pub(super) const FUELS: &[(u32, &str)] = &[
    (20_000, "lava_bucket"),
    (16_000, "coal_block"),
    (4_000, "dried_kelp_block"),
    (2_400, "blaze_rod"),
    (1_600, "coal charcoal"),
    (1_200, "#boats"),
    (800, "#hanging_signs"),
    (
        300,
        "#logs #planks #bamboo_blocks #wooden_stairs #wooden_trapdoors #wooden_pressure_plates #wooden_fences \
         #fence_gates #banners bamboo_mosaic bamboo_mosaic_stairs barrel bookshelf bow cartography_table chest \
         chiseled_bookshelf composter crafting_table crossbow daylight_detector fishing_rod fletching_table jukebox \
         ladder lectern loom mangrove_roots note_block smithing_table trapped_chest",
    ),
    (200, "#signs #wooden_doors wooden_axe wooden_hoe wooden_pickaxe wooden_shovel wooden_sword"),
    (150, "#wooden_slabs bamboo_mosaic_slab"),
    (100, "#wool #wooden_buttons #saplings bowl dead_bush leaf_litter stick"),
    (67, "#wool_carpets #carpets"),
    (50, "bamboo scaffolding"),
];

/// The tag of the Nether's wood.
pub(super) const FIREPROOF: &str = "non_flammable_wood";

/// The container that is left when an item is used in crafting, or burnt.
pub(super) fn container_of(item: &str) -> Option<&'static str> {
    const BOTTLED: &str = "apple_cider glow_berry_custard hot_cocoa melon_juice milk_bottle";
    const IN_BOWLS: &str = "baked_cod_stew beef_stew bone_broth chicken_soup cooked_rice dog_food fish_stew \
        fried_rice mushroom_rice noodle_soup pasta_with_meatballs pasta_with_mutton_chop pumpkin_soup ratatouille \
        squid_ink_pasta tomato_sauce vegetable_noodles vegetable_soup";
    match (item, item.strip_prefix("farmersdelight:")) {
        ("water_bucket" | "lava_bucket" | "milk_bucket", _) => Some("bucket"),
        ("honey_bottle" | "dragon_breath", _) => Some("glass_bottle"),
        (_, Some(food)) if is_among(food, BOTTLED) => Some("glass_bottle"),
        (_, Some(food)) if is_among(food, IN_BOWLS) => Some("bowl"),
        _ => None,
    }
}

/// Whether a shop's material is a name, or a number, that went with version 1.13.
pub(super) fn is_old_name(material: &str) -> bool {
    const GONE: &str = "banner bed boat book_and_quill brewing_stand_item carpet carrot_item carrot_stick \
        cauldron_item chorus_fruit_popped clay_brick cobble_wall concrete concrete_powder cooked_fish diode \
        double_plant dragons_breath empty_map enchantment_table end_bricks ender_portal_frame ender_stone exp_bottle \
        explosive_minecart eye_of_ender fence fence_gate fireball firework firework_charge flower_pot_item gold_axe \
        gold_barding gold_boots gold_chestplate gold_helmet gold_hoe gold_leggings gold_pickaxe gold_plate \
        gold_record gold_sword green_record grilled_pork hard_clay huge_mushroom_1 huge_mushroom_2 ink_sack \
        iron_barding diamond_barding iron_fence iron_plate leash leaves leaves_2 log log_2 long_grass melon_block \
        mob_spawner monster_egg monster_eggs mushroom_soup mycel nether_brick_item nether_fence nether_stalk \
        nether_warts piston_base piston_sticky_base pork potato_item powered_minecart quartz_ore rails raw_beef \
        raw_chicken raw_fish red_rose redstone_comparator redstone_lamp_off redstone_torch_on sapling seeds \
        skull_item smooth_brick smooth_stairs snow_ball speckled_melon stained_clay stained_glass stained_glass_pane \
        step stone_plate storage_minecart sulphur thin_glass totem trap_door watch water_lily web wood wood_axe \
        wood_button wood_door wood_hoe wood_pickaxe wood_plate wood_stairs wood_step wood_sword wool workbench \
        yellow_flower";
    is_among(material, GONE)
        || material.ends_with("_spade")
        || material.starts_with("legacy_")
        || material.parse::<u32>().is_ok()
}

/// Whether a `damage` makes another item of this material: wear on a tool, or a kind, before version 1.13. On any
/// other material the game ignores it.
pub(super) fn heeds_damage(material: &str) -> bool {
    const WEARING: &str = "axe boots bow brush chestplate crossbow elytra helmet hoe leggings mace pickaxe rod \
        shears shield shovel spear steel sword trident";
    const HAD_KINDS: &str = "anvil coal dirt golden_apple lingering_potion map potion prismarine quartz_block \
        red_sandstone sand sandstone splash_potion sponge stone tipped_arrow";
    let last_word = material.rsplit('_').next().unwrap_or(material);
    is_old_name(material) || is_among(material, HAD_KINDS) || is_among(last_word, WEARING) || material.contains(':')
}

/// Whether a word is in a list of words with spaces between them.
pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split_ascii_whitespace().any(|known| known == word)
}
