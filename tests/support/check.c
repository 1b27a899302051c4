#include "support/check.h"

void check_between(double value, double least, double most, const char *what, const char *file,
                   int line)
{
    if (value >= least && value <= most)
        return;
    print_error("%s is %.9g, not between %.9g and %.9g\n", what, value, least, most);
    _fail(file, line);
}
