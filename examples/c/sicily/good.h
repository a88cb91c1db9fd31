/* The goods of a world. Written by `outwit market convert --to-c`. */
#ifndef WORLD_GOOD_H
#define WORLD_GOOD_H

/* HONEY is the currency. */
enum good {
    HONEY,
    GOOD_MONKEY_WRENCH,
    GOOD_OUTBOARD_MOTOR,
    GOOD_SALT,
    GOOD_LEMON,
    GOOD_WINE,
    MAX_GOOD,
    ERROR_GOOD = -1,
};

struct wallet {
    unsigned int data[MAX_GOOD];
};

/* The name of a good; NULL if there is no such good. */
const char *good__string(enum good g);
/* What one unit is worth in the currency; 0 if there is no such good. */
unsigned int good__value(enum good g);
/* The most that all teddies together can hold; UINT_MAX where there is no limit, as for HONEY. */
unsigned int good__total_amount(enum good g);

/* These two leave HONEY as it is. */
void good__set_value(enum good g, unsigned int v);
void good__set_total_amount(enum good g, unsigned int v);

#endif
