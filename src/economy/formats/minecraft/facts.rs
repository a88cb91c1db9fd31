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

/// Names that version 1.13 changed, each with the one name that it became.
const RENAMED: &str = "\
    book_and_quill=writable_book brewing_stand_item=brewing_stand carrot_item=carrot carrot_stick=carrot_on_a_stick \
    cauldron_item=cauldron chorus_fruit_popped=popped_chorus_fruit clay_brick=brick \
    diamond_barding=diamond_horse_armor diode=repeater dragons_breath=dragon_breath empty_map=map \
    enchantment_table=enchanting_table end_bricks=end_stone_bricks ender_portal_frame=end_portal_frame \
    ender_stone=end_stone exp_bottle=experience_bottle explosive_minecart=tnt_minecart eye_of_ender=ender_eye \
    fireball=fire_charge firework=firework_rocket firework_charge=firework_star flower_pot_item=flower_pot \
    gold_barding=golden_horse_armor grilled_pork=cooked_porkchop hard_clay=terracotta iron_barding=iron_horse_armor \
    iron_fence=iron_bars leash=lead melon_block=melon mob_spawner=spawner mushroom_soup=mushroom_stew mycel=mycelium \
    nether_brick_item=nether_brick nether_fence=nether_brick_fence nether_stalk=nether_wart nether_warts=nether_wart \
    piston_base=piston piston_sticky_base=sticky_piston pork=porkchop potato_item=potato \
    powered_minecart=furnace_minecart quartz_ore=nether_quartz_ore rails=rail raw_beef=beef raw_chicken=chicken \
    redstone_comparator=comparator redstone_lamp_off=redstone_lamp redstone_torch_on=redstone_torch \
    seeds=wheat_seeds snow_ball=snowball speckled_melon=glistering_melon_slice storage_minecart=chest_minecart \
    sulphur=gunpowder thin_glass=glass_pane totem=totem_of_undying watch=clock water_lily=lily_pad web=cobweb \
    workbench=crafting_table yellow_flower=dandelion";

/// The other names that went with version 1.13.
const GONE: &str = "\
    banner bed boat carpet cobble_wall concrete concrete_powder cooked_fish double_plant fence fence_gate gold_axe \
    gold_boots gold_chestplate gold_helmet gold_hoe gold_leggings gold_pickaxe gold_plate gold_record gold_sword \
    green_record huge_mushroom_1 huge_mushroom_2 ink_sack iron_plate leaves leaves_2 log log_2 long_grass \
    monster_egg monster_eggs raw_fish red_rose sapling skull_item smooth_brick smooth_stairs stained_clay \
    stained_glass stained_glass_pane step stone_plate trap_door wood wood_axe wood_button wood_door wood_hoe \
    wood_pickaxe wood_plate wood_stairs wood_step wood_sword wool";

/// Today's name for one from before version 1.13, where that is known.
pub(super) fn new_name(material: &str) -> Option<&'static str> {
    RENAMED.split_ascii_whitespace().find_map(|pair| pair.strip_prefix(material)?.strip_prefix('='))
}

/// Whether a shop's material is a name, or a number, that went with version 1.13.
pub(super) fn is_old_name(material: &str) -> bool {
    new_name(material).is_some()
        || is_among(material, GONE)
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
