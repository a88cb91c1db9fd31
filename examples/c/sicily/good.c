/* Written by `outwit market convert --to-c`. */
#include "good.h"

#include <limits.h>
#include <stddef.h>

static struct {
    const char *name;
    unsigned int value, total_amount;
} goods[MAX_GOOD] = {
    [HONEY] = {"Honey", 1, UINT_MAX},
    [GOOD_MONKEY_WRENCH] = {"Monkey Wrench", 5, 400},
    [GOOD_OUTBOARD_MOTOR] = {"Outboard Motor", 12, 120},
    [GOOD_SALT] = {"Salt", 3, 900},
    [GOOD_LEMON] = {"Lemon", 2, 600},
    [GOOD_WINE] = {"Wine", 8, 250},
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
