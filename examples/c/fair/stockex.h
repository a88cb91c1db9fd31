/* The exchanges of a world. Written by `outwit market convert --to-c`. */
#ifndef WORLD_STOCKEX_H
#define WORLD_STOCKEX_H

#include <stddef.h>

#include "good.h"

struct stockex;
struct transac;

const struct stockex *starting_stockex(void);
const char *stockex__name(const struct stockex *s);
size_t stockex__num_transactions(const struct stockex *s);
/* Trades are numbered from 0; NULL past the last. */
const struct transac *stockex__transaction(const struct stockex *s, size_t num);

/* What a teddy gives, and what it gets. */
struct wallet transac__in_wallet(const struct transac *t);
struct wallet transac__out_wallet(const struct transac *t);
/* Where a trade is made, and where it leads. */
const struct stockex *transac__stockex(const struct transac *t);
const struct stockex *transac__next_stockex(const struct transac *t);

#endif
