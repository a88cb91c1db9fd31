/* The only file of ours that sees a team's headers. It includes nothing else that they might clash with. */
#include "good.h"
#include "stockex.h"

unsigned outwit_goods(void) { return MAX_GOOD; }
const char *outwit_good_name(unsigned good) { return good__string(good); }
unsigned outwit_value(unsigned good) { return good__value(good); }
const void *outwit_start(void) { return starting_stockex(); }
unsigned long outwit_trades(const void *exchange) { return stockex__num_transactions((void *)exchange); }
const void *outwit_trade(const void *exchange, unsigned long i) { return stockex__transaction((void *)exchange, i); }

void outwit_wallet(const void *trade, int out, unsigned *amounts) {
    struct wallet wallet = out ? transac__out_wallet((void *)trade) : transac__in_wallet((void *)trade);
    for (unsigned good = 0; good < outwit_goods(); good++) amounts[good] = wallet.data[good];
}
