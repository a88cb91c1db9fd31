/* Tests a team's queue against a plain table. Nothing is asked of an empty queue, or of the order among equals.
 *
 * A team's `struct teddy` is its own, so a teddy here is a block of memory: zeros or, with the flag "numbered", its
 * number in every int, for a queue that tells teddies apart by a field. */
#include "outwit_probe.h"

enum { TEDDIES = 20, TEDDY_INTS = 1 << 16, TURNS = 300 };

static const char ORDER[] =
    "the least priority comes first, as given to queue__push, whatever the teddy's own fields hold";

/* Calls queue__new, and keeps the result in one of two places. */
void *outwit_new_queue(int place);
void queue__push(void *, int, void *), *queue__top(void *), *queue__pop(void *);

static _Alignas(16) int teddies[TEDDIES][TEDDY_INTS];
static int priorities[TEDDIES], is_waiting[TEDDIES], last_popped;
static void *queue;

static void renew(void) {
    enter("queue__new()");
    queue = outwit_new_queue(0);
    memset(is_waiting, 0, sizeof is_waiting);
    last_popped = -1;
}

static void push(int teddy, int priority) {
    enter("queue__push(q, %d, t)", priority);
    queue__push(queue, priority, teddies[teddy]);
    priorities[teddy] = priority;
    is_waiting[teddy] = 1;
}

/* Calls top or pop, requires the right answer, and returns the teddy's number. */
static int take(const char *name, void *(*function)(void *), const char *advice) {
    char held[TEDDIES * 16] = "";
    int least = -1, taken = -1;
    for (int teddy = 0; teddy < TEDDIES; teddy++) {
        if (!is_waiting[teddy]) continue;
        sprintf(held + strlen(held), "%s%d", least < 0 ? "" : ", ", priorities[teddy]);
        if (least < 0 || priorities[teddy] < least) least = priorities[teddy];
    }
    enter("%s() of a queue with the priorities %s", name, held);
    void *answer = function(queue);
    for (int teddy = 0; teddy < TEDDIES; teddy++)
        if (answer == teddies[teddy]) taken = teddy;
    require(answer != NULL, "returns NULL, not the teddy of priority %d: %s", least, advice);
    require(taken >= 0, "returns an address that was never pushed: queue__new must make an empty queue, "
                        "and queue__push must keep the pointer `t`, not a copy of the teddy");
    require(is_waiting[taken], "returns a teddy that %s",
            taken == last_popped
                ? "was already popped: queue__pop must remove the teddy that it returns"
                : "is not in it: queue__new must make an empty queue, and queue__pop remove the teddy that it returns");
    require(priorities[taken] == least, "returns the teddy of priority %d, not %d: %s", priorities[taken], least,
            advice);
    return taken;
}

static int top(void) {
    int first = take("queue__top", queue__top, ORDER);
    int second = take("queue__top", queue__top, "it was right the first time, so it must leave the queue as it is");
    require(first == second, "returns one teddy, then another: it must leave the queue as it is");
    return first;
}

static int pop(void) {
    if (has_flag("queue__top")) top();
    last_popped = take("queue__pop", queue__pop, ORDER);
    is_waiting[last_popped] = 0;
    return last_popped;
}

/* The smallest queues come first, so that a fault is told with the simplest case that shows it. */
static void fill(int size, int stride) {
    renew();
    for (int teddy = 0; teddy < size; teddy++) push(teddy, 10 * (1 + (teddy * stride + stride / 2) % 23));
}

static void test_two_queues(void) {
    fill(2, 7);
    enter("queue__new()");
    void *other = outwit_new_queue(1);
    enter("queue__push(q, 1, t)");
    queue__push(other, 1, teddies[2]);
    enter("queue__top()");
    void *first = queue__top(queue);
    enter("queue__new()");
    require(first == teddies[0],
            "returns a queue that shares its teddies with an earlier one: each queue needs its own");
}

/* The brief's game loop, with a full table and many ties. */
static void test_game(void) {
    renew();
    for (int teddy = 0; teddy < TEDDIES; teddy++) push(teddy, 0);
    for (int turn = 0; turn < TURNS; turn++) {
        int teddy = pop();
        push(teddy, priorities[teddy] + 1 + turn * turn % 11);
    }
}

int main(int count, char **arguments) {
    (void)count;
    begin(arguments);
    for (int teddy = 0; teddy < TEDDIES && has_flag("numbered"); teddy++)
        for (int at = 0; at < TEDDY_INTS; at++) teddies[teddy][at] = teddy;
    renew();
    for (int size = 1; size <= TEDDIES && !is_testing("queue__new"); size++) {
        for (int stride = 1; stride < 23; stride += 7) {
            fill(size, stride);
            if (is_testing("queue__top")) top();
            for (int left = size; left > 0 && is_testing("queue__pop"); left--) pop();
        }
    }
    if (is_testing("queue__top")) test_two_queues();
    if (is_testing("queue__pop")) test_game();
    return pass();
}
