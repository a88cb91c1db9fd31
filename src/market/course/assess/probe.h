/* What the two probes share. A probe tests one function of a team's:
 *
 * PROBE CALL VERDICT FUNCTION [FLAG]...
 * CALL receives each call before it is made, so that a crash can be blamed. VERDICT receives "ok", or what is wrong
 * with the result of the last call. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *call_file, *verdict_file;
static char **words;

static void begin(char **arguments) {
    words = arguments;
    call_file = fopen(words[1], "w");
    verdict_file = fopen(words[2], "w");
    if (!call_file || !verdict_file) exit(1);
}

static int is_testing(const char *function) { return strcmp(words[3], function) == 0; }

static int has_flag(const char *flag) {
    for (char **word = words + 4; *word; word++)
        if (strcmp(*word, flag) == 0) return 1;
    return 0;
}

/* The text starts with the function's name and a bracket. Only the file's first line counts. */
static void enter(const char *format, ...) {
    va_list values;
    va_start(values, format);
    rewind(call_file);
    vfprintf(call_file, format, values);
    va_end(values);
    fputc('\n', call_file);
    fflush(call_file);
}

/* Ends the test unless the promise holds. The text goes on from that of the last call. */
static void require(int holds, const char *format, ...) {
    if (holds) return;
    va_list values;
    va_start(values, format);
    vfprintf(verdict_file, format, values);
    va_end(values);
    exit(fclose(verdict_file) != 0);
}

static int pass(void) {
    fputs("ok", verdict_file);
    return fclose(verdict_file) != 0;
}
