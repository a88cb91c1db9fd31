/* Walks a team's world and writes it as JSON, with names as lists of bytes.
 *
 * walk OUTPUT PLACE [early]
 * PLACE receives the name of each function before it is called, so a crash can be blamed.
 * With "early" it writes only the goods, without calling starting_stockex. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_GOODS = 20000, MOST_EXCHANGES = 20000, MOST_TRADES = 200000, LONGEST_NAME = 4096, SLOTS = 65521 };

unsigned outwit_goods(void), outwit_value(unsigned);
const char *outwit_good_name(unsigned);
const void *outwit_start(void), *outwit_trade(const void *, unsigned long);
unsigned long outwit_trades(const void *);
void outwit_wallet(const void *, int, unsigned *);

/* Declared here because teams leave them out of their headers. */
const char *stockex__name(const void *);
#ifdef NO_NEXT_STOCKEX
#define transac__next_stockex(trade) exchanges[0]
#else
const void *transac__next_stockex(const void *);
#endif
#ifdef NO_TOTAL_AMOUNT
#define good__total_amount(good) -1u
#else
unsigned good__total_amount(unsigned);
#endif

static FILE *out, *place;
static const void *exchanges[MOST_EXCHANGES];
static unsigned found, numbers[SLOTS], amounts[MOST_GOODS];
static char is_traded[MOST_GOODS];

static void enter(const char *function) {
    rewind(place);
    fprintf(place, "%-40s", function);
    fflush(place);
}

static void require(int holds, const char *otherwise) {
    if (holds) return;
    fprintf(stderr, "%s\n", otherwise);
    exit(1);
}

/* An exchange is known by its address, and numbered when first met. */
static unsigned number(const void *exchange) {
    size_t slot = (uintptr_t)exchange % SLOTS;
    while (numbers[slot] && exchanges[numbers[slot] - 1] != exchange) slot = (slot + 1) % SLOTS;
    if (!numbers[slot]) {
        require(found < MOST_EXCHANGES, "too many exchanges: the limit is 20000 (is a new one made at each call?)");
        exchanges[found++] = exchange;
        numbers[slot] = found;
    }
    return numbers[slot] - 1;
}

static void write_name(const char *name) {
    fputs("{\"name\":[", out);
    for (int i = 0; name && name[i]; i++) {
        require(i < LONGEST_NAME, "a name is over the limit of 4096 bytes");
        fprintf(out, "%s%d", i ? "," : "", (unsigned char)name[i]);
    }
    fputs("]", out);
}

static void write_trade(const void *trade) {
    for (int side = 0; side < 2; side++) {
        enter(side ? "transac__out_wallet" : "transac__in_wallet");
        outwit_wallet(trade, side, amounts);
        fputs(side ? "],\"sold\":[" : "{\"bought\":[", out);
        for (unsigned good = 0, written = 0, goods = outwit_goods(); good < goods; good++) {
            if (!amounts[good]) continue;
            is_traded[good] = 1;
            fprintf(out, "%s[%u,%u]", written++ ? "," : "", good, amounts[good]);
        }
    }
    enter("transac__next_stockex");
    const void *next = transac__next_stockex(trade);
    if (next) fprintf(out, "],\"to\":%u}", number(next));
    else fputs("]}", out);
}

static void write_exchanges(void) {
    unsigned long room = MOST_TRADES;
    enter("starting_stockex");
    const void *start = outwit_start();
    require(start != NULL, "it returned NULL");
    number(start);
    for (unsigned at = 0; at < found; at++) {
        if (at) fputs(",", out);
        enter("stockex__name");
        write_name(stockex__name(exchanges[at]));
        enter("stockex__num_transactions");
        unsigned long trades = outwit_trades(exchanges[at]);
        require(trades <= room, "too many trades: the limit is 200000");
        room -= trades;
        fputs(",\"trades\":[", out);
        for (unsigned long i = 0; i < trades; i++) {
            if (i) fputs(",", out);
            enter("stockex__transaction");
            const void *trade = outwit_trade(exchanges[at], i);
            if (trade) write_trade(trade);
            else fputs("null", out);
        }
        fputs("]}", out);
    }
}

static void write_goods(void) {
    for (unsigned good = 0; good < outwit_goods(); good++) {
        if (good) fputs(",", out);
        enter("good__string");
        const char *name = outwit_good_name(good);
        if (good && !is_traded[good] && !(name && *name)) {
            fputs("null", out);
            continue;
        }
        write_name(name);
        enter("good__value");
        fprintf(out, ",\"value\":%u", outwit_value(good));
        enter("good__total_amount");
        fprintf(out, ",\"supply\":%u}", good ? good__total_amount(good) : -1u);
    }
}

int main(int count, char **arguments) {
    out = fopen(arguments[1], "w");
    place = fopen(arguments[2], "w");
    require(out && place, "cannot write in the temporary folder");
    require(outwit_goods() >= 1 && outwit_goods() <= MOST_GOODS, "MAX_GOOD must be from 1 to 20000");
    fputs("{\"exchanges\":[", out);
    if (count == 3) write_exchanges();
    fputs("],\"goods\":[", out);
    write_goods();
    fputs("]}", out);
    return fclose(out) != 0;
}
