#include "examples.h"

#include "commands.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

const char *example_text(const char *name)
{
    for (const example *item = examples; item->name; item++)
        if (strcasecmp(name, item->name) == 0)
            return item->text;
    return NULL;
}

static void list_examples(void)
{
    for (const example *item = examples; item->name; item++) {
        const char *summary = item->text + strspn(item->text, "# ");
        printf("%-8s %.*s\n", item->name, (int)strcspn(summary, "\r\n"), summary);
    }
    printf("\nRun one:          billow run ball\n"
           "Copy one to edit: billow examples ball > ball.yaml\n");
}

exit_status command_examples(const options *given)
{
    if (!given->subject) {
        list_examples();
        return EXIT_DONE;
    }
    const char *text = example_text(given->subject);
    if (!text)
        return refuse_usage("there is no example '%s'; 'billow examples' lists them",
                            given->subject);
    fputs(text, stdout);
    return EXIT_DONE;
}
