/* Tests one function of good.c or stockex.c. Each FLAG names a function that is sound so far, and may be used. */
#include <limits.h>
#include <setjmp.h>
#include <signal.h>
#include <strings.h>

#include "outwit_probe.h"

enum { MOST_GOODS = 20, MOST_EXCHANGES = 100, MOST_TRADES = 100, STARTING_HONEY = 1000, LABEL = 80 };

unsigned outwit_goods(void);
void outwit_wallet(void (*)(void), const void *, unsigned *);

const char *good__string(unsigned), *stockex__name(const void *);
unsigned good__value(unsigned), good__total_amount(unsigned);
void good__set_value(unsigned, unsigned), good__set_total_amount(unsigned, unsigned);
const void *starting_stockex(void), *stockex__transaction(const void *, size_t);
const void *transac__stockex(const void *), *transac__next_stockex(const void *);
size_t stockex__num_transactions(const void *);
void transac__in_wallet(void), transac__out_wallet(void);

static struct exchange {
    const void *address, *trades[MOST_TRADES];
    size_t count;
    char label[LABEL];
} exchanges[MOST_EXCHANGES];
static unsigned found, goods;

#define EACH_TRADE(at, i) \
    for (struct exchange *at = exchanges; at < exchanges + found; at++) \
        for (size_t i = 0; i < at->count; i++)
#define ENTER_TRADE(function, at, i) enter("%s() of transaction %zu at %s", function, i, at->label)

static void test_names_of_goods(void) {
    char names[MOST_GOODS][200];
    for (unsigned good = 0; good < goods; good++) {
        enter("good__string(%u)", good);
        require(good < MOST_GOODS, "is for one of %u goods (MAX_GOOD), and the brief allows %d", goods, MOST_GOODS);
        const char *name = good__string(good);
        require(name && *name, "returns %s: each of the %u goods below MAX_GOOD needs a name", name ? "\"\"" : "NULL",
                goods);
        snprintf(names[good], sizeof names[good], "%s", name);
        require(good || strcasecmp(name, "Honey") == 0,
                "returns \"%.60s\": the first good must be HONEY, named \"Honey\"", name);
        for (unsigned other = 0; other < good; other++)
            require(strcmp(names[other], names[good]), "returns \"%.60s\", as for good %u: give each good its own name",
                    name, other);
    }
}

static void test_getter(const char *function, unsigned (*get)(unsigned), unsigned of_honey, const char *spelled) {
    for (unsigned good = 0; good < goods; good++) {
        enter(good ? "%s(%u)" : "%s(HONEY)", function, good);
        unsigned first = get(good), second = get(good);
        require(first == second, "returns %u, then %u: reading it must not change it", first, second);
        require(good || first == of_honey, "returns %u: it must return %s", first, spelled);
    }
}

static void read_all(const char *function, unsigned (*get)(unsigned), unsigned *numbers) {
    for (unsigned good = 0; good < goods && has_flag(function); good++) {
        enter("%s(%u)", function, good);
        numbers[good] = get(good);
    }
}

/* Table 0 is that of values, and table 1 that of total amounts. */
static void test_setter(const char *function, void (*set)(unsigned, unsigned), int table) {
    const char *getters[] = {"good__value", "good__total_amount"};
    const unsigned trials[] = {37, 2, 100003, 5};
    unsigned *before = calloc(2 * goods, sizeof *before), *after = calloc(2 * goods, sizeof *after);
    for (unsigned good = 1; good < goods; good++) {
        for (size_t trial = 0; trial < sizeof trials / sizeof *trials; trial++) {
            unsigned wanted = trials[trial];
            read_all(getters[0], good__value, before);
            read_all(getters[1], good__total_amount, before + goods);
            enter("%s(%u, %u)", function, good, wanted);
            set(good, wanted);
            read_all(getters[0], good__value, after);
            read_all(getters[1], good__total_amount, after + goods);
            enter("%s(%u, %u)", function, good, wanted);
            unsigned own = table * goods + good;
            require(after[own] == wanted, "leaves %s(%u) at %u: it must store %u where %s reads it", getters[table],
                    good, after[own], wanted, getters[table]);
            for (unsigned at = 0; at < 2 * goods; at++)
                require(at == own || before[at] == after[at],
                        "also changes %s(%u), from %u to %u: it must change nothing else", getters[at / goods],
                        at % goods, before[at], after[at]);
        }
    }
}

static void add_exchange(const void *address) {
    struct exchange *at = &exchanges[found++];
    at->address = address;
    if (found == 1) strcpy(at->label, "the starting exchange");
    else sprintf(at->label, "exchange %u, counting in the order met from the start", found);
    if (!has_flag("stockex__name")) return;
    enter("stockex__name() of %s", at->label);
    const char *name = stockex__name(address);
    require(name && *name, "returns %s: each exchange needs a name", name ? "\"\"" : "NULL");
    snprintf(at->label, LABEL, "\"%.*s\"", (int)(strcspn(name, "\n") < 60 ? strcspn(name, "\n") : 60), name);
}

static void read_trades(struct exchange *at) {
    enter("stockex__num_transactions() of %s", at->label);
    size_t count = stockex__num_transactions(at->address), again = stockex__num_transactions(at->address);
    require(count == again, "returns %zu, then %zu: an exchange's transactions are fixed", count, again);
    require(count <= MOST_TRADES, "returns %zu, and the brief allows %d", count, MOST_TRADES);
    require(count || at != exchanges,
            "returns 0, so no teddy can ever trade: it must count that exchange's transactions");
    if (!has_flag("stockex__transaction")) return;
    for (size_t i = 0; i < count; i++) {
        enter("stockex__transaction(s, %zu) at %s", i, at->label);
        at->trades[i] = stockex__transaction(at->address, i);
        require(at->trades[i] != NULL,
                "returns NULL, though stockex__num_transactions counts %zu: "
                "each index from 0 to %zu must give a transaction",
                count, count - 1);
        for (size_t other = 0; other < i; other++)
            require(at->trades[other] != at->trades[i],
                    "returns the same address as for index %zu: it must return that of transaction `num`", other);
    }
    at->count = count;
}

static void follow(struct exchange *at, size_t i) {
    ENTER_TRADE("transac__next_stockex", at, i);
    const void *next = transac__next_stockex(at->trades[i]);
    require(next != NULL, "returns NULL: each transaction must lead to an exchange, which may be its own");
    for (int again = 0; again < 8; again++)
        require(next == transac__next_stockex(at->trades[i]), "returns one address, then another: "
                                                              "a transaction must always lead to the same exchange");
    for (unsigned known = 0; known < found; known++)
        if (exchanges[known].address == next) return;
    require(found < MOST_EXCHANGES, "leads to exchange %u, and the brief allows %d", found + 1, MOST_EXCHANGES);
    add_exchange(next);
}

/* Goes as far as the sound functions allow. */
static void explore(void) {
    enter("starting_stockex()");
    const void *start = starting_stockex();
    require(start != NULL, "returns NULL: it must return the exchange where teddies start");
    require(start == starting_stockex(), "returns one address, then another: it must always return the same exchange");
    add_exchange(start);
    if (!has_flag("stockex__num_transactions")) return;
    for (struct exchange *at = exchanges; at < exchanges + found; at++) {
        read_trades(at);
        for (size_t i = 0; i < at->count && has_flag("transac__next_stockex"); i++) follow(at, i);
    }
}

static void test_names_of_exchanges(void) {
    int are_all_one = found > 1;
    for (unsigned at = 0; at < found; at++) are_all_one &= strcmp(exchanges[at].label, exchanges[0].label) == 0;
    enter("stockex__name()");
    require(!are_all_one, "returns %s for all %u exchanges: it must return the name of the one given",
            exchanges[0].label, found);
}

/* Leaves this byte where the next call keeps its variables, so that one which is never set shows. */
static void soil_stack(int byte) {
    volatile char stack[1 << 14];
    for (size_t at = 0; at < sizeof stack; at++) stack[at] = byte;
}

/* What messages call a good. */
static const char *label(unsigned good) {
    static char labels[MOST_GOODS][LABEL];
    const char *name = has_flag("good__string") ? good__string(good) : NULL;
    if (name) snprintf(labels[good % MOST_GOODS], LABEL, "%s", name);
    else sprintf(labels[good % MOST_GOODS], "good %u", good);
    return labels[good % MOST_GOODS];
}

static unsigned *wallet(int out, struct exchange *at, size_t i) {
    unsigned *amounts = calloc(2 * goods, sizeof *amounts), *again = amounts + goods;
    void (*function)(void) = out ? transac__out_wallet : transac__in_wallet;
    ENTER_TRADE(out ? "transac__out_wallet" : "transac__in_wallet", at, i);
    soil_stack(0x11);
    outwit_wallet(function, at->trades[i], amounts);
    soil_stack(0x22);
    outwit_wallet(function, at->trades[i], again);
    for (unsigned good = 0; good < goods; good++)
        require(amounts[good] == again[good], "holds %u of %s, then %u: is the whole wallet initialised?",
                amounts[good], label(good), again[good]);
    return amounts;
}

static void test_wallets(int out) {
    int holds_something = 0;
    EACH_TRADE(at, i) {
        unsigned *bought = out && has_flag("transac__in_wallet") ? wallet(0, at, i) : NULL, *own = wallet(out, at, i);
        for (unsigned good = 0; good < goods; good++) {
            holds_something |= own[good] != 0;
            require(!bought || !bought[good] || !own[good],
                    "holds %s, and so does transac__in_wallet(): "
                    "a transaction may not buy and sell the same good",
                    label(good));
        }
        free(bought);
        free(own);
    }
    enter(out ? "transac__out_wallet()" : "transac__in_wallet()");
    require(holds_something, "is empty for every transaction: it must return what the exchange %s",
            out ? "sells" : "buys");
}

static void test_homes(void) {
    EACH_TRADE(at, i) {
        ENTER_TRADE("transac__stockex", at, i);
        const void *home = transac__stockex(at->trades[i]);
        require(home == at->address, "returns %s: it must return the exchange that offers the transaction",
                home ? "another address than that exchange's" : "NULL");
    }
}

static void test_first_trade(void) {
    int can_start = 0;
    for (size_t i = 0; i < exchanges->count; i++) {
        unsigned *price = wallet(0, exchanges, i);
        int is_affordable = price[0] <= STARTING_HONEY;
        for (unsigned good = 1; good < goods; good++) is_affordable &= price[good] == 0;
        can_start |= is_affordable;
    }
    enter("transac__in_wallet()");
    require(can_start,
            "is never within a teddy's %d Honey at the starting exchange, so nobody can trade: "
            "\"in\" is what the teddy gives, and \"out\" what it gets",
            STARTING_HONEY);
}

static sigjmp_buf before_fault;

static void recover(int number) { siglongjmp(before_fault, number); }

/* 1 if an exchange lies here, as shown by a first transaction that calls it home; -1 past the end of memory. */
static int holds_exchange(const char *address) {
    volatile int verdict = -1;
    if (sigsetjmp(before_fault, 0)) return verdict;
    (void)*(const volatile char *)address;
    verdict = 0;
    size_t count = stockex__num_transactions(address);
    if (count < 1 || count > MOST_TRADES) return 0;
    return transac__stockex(stockex__transaction(address, 0)) == address && *stockex__name(address);
}

/* The brief has no list of the exchanges, so those that no trade leads to are sought in the memory round the start. */
static void test_unreached(void) {
    const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
    struct sigaction action = {.sa_handler = recover, .sa_flags = SA_NODEFER};
    for (size_t at = 0; at < sizeof faults / sizeof *faults; at++) sigaction(faults[at], &action, NULL);
    for (long step = -4; step <= 4; step += 8) {
        int verdict = 0;
        const char *address = exchanges->address;
        for (long tried = 0; tried < 1 << 16 && verdict == 0; tried++) verdict = holds_exchange(address += step);
        enter("transac__next_stockex()");
        require(verdict != 1,
                "never leaves %s, so \"%.60s\" cannot be reached: it must return where the transaction leads",
                exchanges->label, verdict == 1 ? stockex__name(address) : "");
    }
}

int main(int count, char **arguments) {
    (void)count;
    begin(arguments);
    goods = outwit_goods();
    /* Some teams fill their tables in starting_stockex. */
    if (has_flag("starting_stockex")) explore();
    if (is_testing("stockex__name")) test_names_of_exchanges();
    if (is_testing("transac__in_wallet")) test_wallets(0);
    if (is_testing("transac__out_wallet")) test_wallets(1);
    if (is_testing("transac__stockex")) test_homes();
    if (is_testing("good__string")) test_names_of_goods();
    if (is_testing("good__value")) test_getter("good__value", good__value, 1, "1");
    if (is_testing("good__total_amount"))
        test_getter("good__total_amount", good__total_amount, UINT_MAX, "UINT_MAX, from limits.h");
    if (is_testing("good__set_value")) test_setter("good__set_value", good__set_value, 0);
    if (is_testing("good__set_total_amount")) test_setter("good__set_total_amount", good__set_total_amount, 1);
    if (is_testing("first-trade")) test_first_trade();
    if (is_testing("unreached")) test_unreached();
    if (is_testing("travel")) {
        enter("transac__next_stockex()");
        require(found > 1, "never leaves the starting exchange: achievement 1 expects several exchanges");
    }
    return pass();
}
