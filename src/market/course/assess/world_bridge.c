/* The part of the world's probe that sees a team's good.h. */
#include "good.h"

unsigned outwit_goods(void) { return MAX_GOOD; }

void outwit_wallet(void (*function)(void), const void *trade, unsigned *amounts) {
    struct wallet wallet = ((struct wallet (*)(const void *))function)(trade);
    for (unsigned good = 0; good < outwit_goods(); good++) amounts[good] = wallet.data[good];
}
