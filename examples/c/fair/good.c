/* Written by `outwit market convert --to-c`. */
#include "good.h"

#include <limits.h>
#include <stddef.h>

static struct {
    const char *name;
    unsigned int value, total_amount;
} goods[MAX_GOOD] = {
    [HONEY] = {"Honey", 1, UINT_MAX},
    [GOOD_WHEAT] = {"Wheat", 2, 2000},
    [GOOD_FLOUR] = {"Flour", 7, 500},
    [GOOD_EGG] = {"Egg", 2, 600},
    [GOOD_CAKE] = {"Cake", 26, 90},
};

static int exists(enum good g) { return g >= HONEY && g < MAX_GOOD; }

const char *good__string(enum good g) { return exists(g) ? goods[g].name : NULL; }

unsigned int good__value(enum good g) { return exists(g) ? goods[g].value : 0; }

unsigned int good__total_amount(enum good g) { return exists(g) ? goods[g].total_amount : 0; }

void good__set_value(enum good g, unsigned int v) {
    if (exists(g) && g != HONEY) goods[g].value = v;
}

void good__set_total_amount(enum good g, unsigned int v) {
    if (exists(g) && g != HONEY) goods[g].total_amount = v;
}
