#include "base/fields.h"
#include "base/heap.h"
#include "support/expect.h"

#include <string.h>

typedef struct sample {
    size_t size;
    double mass;
    bw_vec3 reach;
    bool flag;
    int32_t count;
    double gap; /* the field that a later release added */
} sample;

static const bw_field fields[] = {
    {"mass", BW_FIELD_NUMBER, offsetof(sample, mass), "kg", 1, INFINITY, {2}, "", NULL},
    {"reach", BW_FIELD_VECTOR, offsetof(sample, reach), "m", -5, 5, {1, 2, 3}, "", NULL},
    {"flag", BW_FIELD_FLAG, offsetof(sample, flag), "", 0, 1, {1}, "", NULL},
    {"count", BW_FIELD_INTEGER, offsetof(sample, count), "", 0, 9, {4}, "", NULL},
    {"gap", BW_FIELD_NUMBER, offsetof(sample, gap), "m", 0, 1, {BW_AUTO}, "", NULL},
};

static const bw_schema schema = {"sample", sizeof(sample), offsetof(sample, gap), fields,
                                 BW_COUNT_OF(fields)};

static sample defaults(void)
{
    sample def;
    bw_schema_fill(&schema, &def, sizeof def);
    return def;
}

static void no_definition_means_the_defaults(void **state)
{
    (void)state;
    sample whole;
    assert_ok(bw_schema_adopt(&schema, NULL, &whole, fault()));
    assert_int_equal(whole.size, sizeof whole);
    assert_near(whole.mass, 2, 0);
    assert_close(whole.reach, xyz(1, 2, 3), 0);
    assert_true(whole.flag);
    assert_int_equal(whole.count, 4);
    assert_near(whole.gap, BW_AUTO, 0);
}

static void an_older_struct_is_neither_written_nor_read_past_its_end(void **state)
{
    (void)state;
    sample old = {.gap = 77}, whole;
    bw_schema_fill(&schema, &old, schema.oldest);
    assert_near(old.gap, 77, 0);
    old.count = 6;
    assert_ok(bw_schema_adopt(&schema, &old, &whole, fault()));
    assert_int_equal(whole.count, 6);
    assert_near(whole.gap, BW_AUTO, 0);
}

static void an_unknown_size_is_refused(void **state)
{
    (void)state;
    sample def = defaults(), whole;
    def.size = 0;
    assert_refused(bw_schema_adopt(&schema, &def, &whole, fault()), "size", "bw_sample_defaults");
    def.size = sizeof def + 8;
    assert_refused(bw_schema_adopt(&schema, &def, &whole, fault()), "size", "newer");
}

static void a_value_out_of_range_is_named_with_its_range(void **state)
{
    (void)state;
    sample def = defaults(), whole;
    def.reach.z = NAN;
    assert_refused(bw_schema_adopt(&schema, &def, &whole, fault()), "reach", "from -5 to 5 m");
    assert_int_equal(fault()->item, 2);
    def = defaults();
    def.mass = BW_AUTO;
    assert_refused(bw_schema_adopt(&schema, &def, &whole, fault()), "mass", "at least 1 kg");
    assert_int_equal(fault()->item, -1);
    assert_int_equal(bw_schema_adopt(&schema, &def, &whole, NULL), BW_BAD_INPUT);
}

static void a_result_fits_a_shorter_or_a_longer_struct(void **state)
{
    (void)state;
    sample whole = defaults(), out[2];
    memset(out, 0xff, sizeof out);
    assert_ok(bw_hand_over(&whole, sizeof whole, out, offsetof(sample, count), fault()));
    assert_int_equal(out[0].size, offsetof(sample, count));
    assert_close(out[0].reach, whole.reach, 0);
    assert_int_equal(out[0].count, -1);
    assert_ok(bw_hand_over(&whole, sizeof whole, out, sizeof out, fault()));
    assert_int_equal(out[0].size, sizeof whole);
    assert_int_equal(out[1].count, 0);
    assert_refused(bw_hand_over(&whole, sizeof whole, NULL, sizeof whole, fault()), "size", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_definition_means_the_defaults),
        cmocka_unit_test(an_older_struct_is_neither_written_nor_read_past_its_end),
        cmocka_unit_test(an_unknown_size_is_refused),
        cmocka_unit_test(a_value_out_of_range_is_named_with_its_range),
        cmocka_unit_test(a_result_fits_a_shorter_or_a_longer_struct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
