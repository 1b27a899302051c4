/* A locale with a decimal comma, made for the test, since few machines have one installed. */
#ifndef BW_TESTS_COMMA_LOCALE_H
#define BW_TESTS_COMMA_LOCALE_H

#include "support/output_bench.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* Compiles a locale that differs from C in its decimal comma. False where that cannot be done. */
static inline bool use_comma_locale(output_bench *bench)
{
    output_bench_put(bench, "charmap",
                     "<code_set_name> ASCII\n<escape_char> /\nCHARMAP\n"
                     "<U0000>..<U007F> /x00\nEND CHARMAP\n");
    output_bench_put(bench, "source",
                     "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"<U002E>\"\n"
                     "grouping 3\nEND LC_NUMERIC\n");
    const char *const words[] = {"/usr/bin/localedef", "-cf",     "./charmap", "-i",
                                 "./source",           "./comma", NULL};
    output_bench_wait(output_bench_start(bench, words));
    setenv("LOCPATH", bench->root, 1);
    return setlocale(LC_NUMERIC, "comma") && strcmp(localeconv()->decimal_point, ",") == 0;
}

#endif
