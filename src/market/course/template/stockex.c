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
    /* TABLE */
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
