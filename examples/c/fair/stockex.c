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
    [0] = {"Farm", 3, (const struct transac[]){
        {0, 1, ITEMS({HONEY, 2}, END), ITEMS({GOOD_WHEAT, 1}, END)},
        {0, 2, ITEMS({HONEY, 5}, END), ITEMS({GOOD_EGG, 2}, END)},
        {0, 3, ITEMS(END), ITEMS(END)},
    }},
    [1] = {"Mill", 3, (const struct transac[]){
        {1, 0, ITEMS({GOOD_WHEAT, 3}, END), ITEMS({GOOD_FLOUR, 1}, END)},
        {1, 2, ITEMS({HONEY, 8}, END), ITEMS({GOOD_FLOUR, 1}, END)},
        {1, 0, ITEMS(END), ITEMS(END)},
    }},
    [2] = {"Bakery", 3, (const struct transac[]){
        {2, 3, ITEMS({GOOD_FLOUR, 2}, {GOOD_EGG, 2}, {HONEY, 1}, END), ITEMS({GOOD_CAKE, 1}, END)},
        {2, 2, ITEMS({GOOD_FLOUR, 1}, END), ITEMS({HONEY, 5}, END)},
        {2, 3, ITEMS(END), ITEMS(END)},
    }},
    [3] = {"Square", 3, (const struct transac[]){
        {3, 3, ITEMS({GOOD_CAKE, 1}, END), ITEMS({HONEY, 18}, END)},
        {3, 3, ITEMS({GOOD_EGG, 1}, END), ITEMS({HONEY, 2}, END)},
        {3, 0, ITEMS(END), ITEMS(END)},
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
