#include "base/tasks.h"
#include "support/expect.h"
#include "support/ledger.h"

#include <time.h>

enum {
    MOST_JOBS = 67
};

static void tally(void *argument, int32_t index)
{
    int32_t *tallies = argument;
    tallies[index]++;
}

static void assert_each_job_runs_once(const bw_tasks *tasks, int32_t count)
{
    int32_t tallies[MOST_JOBS] = {0};
    bw_tasks_run(tasks, tally, tallies, count);
    for (int32_t i = 0; i < MOST_JOBS; i++)
        assert_int_equal(tallies[i], i < count);
}

static void every_job_runs_once_on_any_number_of_threads(void **state)
{
    (void)state;
    const int32_t asked[] = {0, 1, 2, 1000};
    for (int32_t i = 0; i < BW_COUNT_OF(asked); i++) {
        bw_heap heap = bw_heap_make(NULL);
        bw_tasks tasks = bw_tasks_start(&heap, asked[i]);
        assert_in_range(tasks.threads, 1, asked[i] > 0 ? asked[i] : INT32_MAX);
        for (int32_t round = 0; round < 3000; round++)
            assert_each_job_runs_once(&tasks, round % MOST_JOBS);
        bw_tasks_stop(&tasks);
        bw_heap_free(&heap);
    }
    assert_each_job_runs_once(NULL, MOST_JOBS);
}

static void a_pool_that_has_gone_to_sleep_works_and_stops(void **state)
{
    (void)state;
    bw_heap heap = bw_heap_make(NULL);
    bw_tasks tasks = bw_tasks_start(&heap, 2);
    for (int32_t round = 0; round < 5; round++) {
        assert_each_job_runs_once(&tasks, MOST_JOBS);
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
    bw_tasks_stop(&tasks);
    assert_each_job_runs_once(&tasks, MOST_JOBS);
    bw_heap_free(&heap);
}

static void without_memory_the_caller_works_alone(void **state)
{
    (void)state;
    ledger accounts = {.refuse = 1};
    bw_allocator allocator = ledger_allocator(&accounts);
    bw_heap heap = bw_heap_make(&allocator);
    bw_tasks tasks = bw_tasks_start(&heap, 2);
    assert_int_equal(tasks.threads, 1);
    assert_each_job_runs_once(&tasks, MOST_JOBS);
    bw_tasks_stop(&tasks);
    bw_heap_free(&heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_job_runs_once_on_any_number_of_threads),
        cmocka_unit_test(a_pool_that_has_gone_to_sleep_works_and_stops),
        cmocka_unit_test(without_memory_the_caller_works_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
