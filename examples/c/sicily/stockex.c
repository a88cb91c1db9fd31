/* Written by `outwit market convert --to-c`. */
#include "stockex.h"

struct item {
    enum good good;
    unsigned int amount;
};

#define ITEMS(...) (const struct item[]){__VA_ARGS__}
#define END {ERROR_GOOD, 0}

struct transac {
    size_t from, to;
    const struct item *in, *out;
};

struct stockex {
    const char *name;
    size_t num_transactions;
    const struct transac *transactions;
};

/* A trade is {from, to, what a teddy gives, what it gets}. */
static const struct stockex exchanges[] = {
    [0] = {"Catane", 4, (const struct transac[]){
        {0, 1, ITEMS({HONEY, 4}, END), ITEMS({GOOD_MONKEY_WRENCH, 1}, END)},
        {0, 2, ITEMS({HONEY, 5}, END), ITEMS({GOOD_LEMON, 2}, END)},
        {0, 0, ITEMS({GOOD_SALT, 1}, END), ITEMS({HONEY, 2}, END)},
        {0, 3, ITEMS(END), ITEMS(END)},
    }},
    [1] = {"Messina", 3, (const struct transac[]){
        {1, 4, ITEMS({HONEY, 10}, {GOOD_MONKEY_WRENCH, 1}, END), ITEMS({GOOD_OUTBOARD_MOTOR, 1}, END)},
        {1, 1, ITEMS({GOOD_MONKEY_WRENCH, 1}, END), ITEMS({HONEY, 3}, END)},
        {1, 0, ITEMS(END), ITEMS(END)},
    }},
    [2] = {"Syracuse", 3, (const struct transac[]){
        {2, 0, ITEMS({GOOD_OUTBOARD_MOTOR, 1}, END), ITEMS({GOOD_MONKEY_WRENCH, 3}, END)},
        {2, 5, ITEMS({GOOD_LEMON, 3}, {GOOD_SALT, 1}, END), ITEMS({GOOD_WINE, 1}, END)},
        {2, 0, ITEMS(END), ITEMS(END)},
    }},
    [3] = {"Enna", 3, (const struct transac[]){
        {3, 4, ITEMS({GOOD_WINE, 1}, END), ITEMS({GOOD_MONKEY_WRENCH, 2}, END)},
        {3, 5, ITEMS({GOOD_MONKEY_WRENCH, 2}, END), ITEMS({GOOD_LEMON, 3}, END)},
        {3, 0, ITEMS(END), ITEMS(END)},
    }},
    [4] = {"Palermo", 4, (const struct transac[]){
        {4, 6, ITEMS({GOOD_OUTBOARD_MOTOR, 2}, END), ITEMS({GOOD_SALT, 9}, END)},
        {4, 3, ITEMS({GOOD_OUTBOARD_MOTOR, 1}, END), ITEMS({HONEY, 13}, END)},
        {4, 6, ITEMS({HONEY, 2}, END), ITEMS(END)},
        {4, 1, ITEMS(END), ITEMS(END)},
    }},
    [5] = {"Agrigento", 3, (const struct transac[]){
        {5, 2, ITEMS({GOOD_LEMON, 3}, END), ITEMS({HONEY, 5}, END)},
        {5, 7, ITEMS({HONEY, 11}, END), ITEMS({GOOD_WINE, 1}, END)},
        {5, 3, ITEMS(END), ITEMS(END)},
    }},
    [6] = {"Trapani", 3, (const struct transac[]){
        {6, 7, ITEMS({GOOD_SALT, 3}, END), ITEMS({GOOD_WINE, 1}, {GOOD_LEMON, 1}, END)},
        {6, 6, ITEMS({HONEY, 4}, END), ITEMS({GOOD_SALT, 1}, END)},
        {6, 4, ITEMS(END), ITEMS(END)},
    }},
    [7] = {"Marsala", 3, (const struct transac[]){
        {7, 5, ITEMS({GOOD_WINE, 1}, END), ITEMS({HONEY, 9}, END)},
        {7, 6, ITEMS({GOOD_LEMON, 5}, END), ITEMS({GOOD_WINE, 1}, END)},
        {7, 5, ITEMS(END), ITEMS(END)},
    }},
};

static struct wallet wallet_of(const struct item *item) {
    struct wallet wallet = {{0}};
    for (; item->good != ERROR_GOOD; item++) wallet.data[item->good] = item->amount;
    return wallet;
}

const struct stockex *starting_stockex(void) { return &exchanges[0]; }

const char *stockex__name(const struct stockex *s) { return s->name; }

size_t stockex__num_transactions(const struct stockex *s) { return s->num_transactions; }

const struct transac *stockex__transaction(const struct stockex *s, size_t num) {
    return num < s->num_transactions ? &s->transactions[num] : NULL;
}

struct wallet transac__in_wallet(const struct transac *t) { return wallet_of(t->in); }

struct wallet transac__out_wallet(const struct transac *t) { return wallet_of(t->out); }

const struct stockex *transac__stockex(const struct transac *t) { return &exchanges[t->from]; }

const struct stockex *transac__next_stockex(const struct transac *t) { return &exchanges[t->to]; }
