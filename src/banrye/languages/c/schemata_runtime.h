/* Prepended to a solution by c_family/schemata.py, which substitutes the placeholders.
   instrumentation/events.py has its event format. Unoptimized, thousands of mutants compile in seconds. */
#pragma GCC optimize("O0")
#pragma clang optimize off
#include <stdio.h>
#include <stdlib.h>
static int banrye__mutants[$point_count + 1], banrye__report_level, banrye__is_initialized;
static long long banrye__max_fuel, banrye__used_fuel, banrye__next_report = $initial_fuel;
static char banrye__covered[$statement_count + 1];
static char banrye__predicate_mask[$predicate_count + 2], banrye__outcomes[2 * $predicate_count + 2];
static int banrye__visit_counts[$point_count + 1], banrye__predicate, banrye__are_predicates_blocked;
/* Called at first use, which in C++ can precede `main`. */
static void banrye__read_setting(void) {
    const char *setting = getenv("BANRYE_SETTING");
    int length, point, mutant;
    sscanf(setting, "%lld %d %s%n", &banrye__max_fuel, &banrye__report_level, banrye__predicate_mask, &length);
    while (sscanf(setting += length, "%d %d%n", &point, &mutant, &length) == 2) banrye__mutants[point] = mutant;
    banrye__are_predicates_blocked = banrye__predicate_mask[0] == '0' && !banrye__predicate_mask[1];
    banrye__is_initialized = 1;
}
static int banrye__get_mutant(int point) {
    if (!banrye__is_initialized) banrye__read_setting();
    return banrye__mutants[point];
}
static int banrye__consume_fuel(void) {
    if (++banrye__used_fuel < banrye__next_report) return 0;
    if (!banrye__is_initialized) banrye__read_setting();
    if (banrye__report_level) fprintf(stderr, "\037f%lld\003", banrye__used_fuel);
    if (banrye__used_fuel >= banrye__max_fuel) _Exit($out_of_fuel_exit_code);
    banrye__next_report *= 2;
    return 0;
}
static void banrye__record_coverage(int index) {
    if (banrye__covered[index]) return;
    banrye__covered[index] = 1;
    if (!banrye__is_initialized) banrye__read_setting();
    if (banrye__report_level == $coverage_report_level) fprintf(stderr, "\037c%d\003", index);
}
/* Blocks other points until `end_predicates`, since a predicate can call instrumented code. */
static int banrye__begin_predicates(int point) {
    if (banrye__are_predicates_blocked || ++banrye__visit_counts[point] > $max_predicate_visits) return 0;
    return banrye__are_predicates_blocked = 1;
}
static void banrye__end_predicates(void) { banrye__are_predicates_blocked = 0; }
static int banrye__select_predicate(int index) { return banrye__predicate_mask[banrye__predicate = index] == '1'; }
static void banrye__record_outcome(int value) {
    int outcome = 2 * banrye__predicate + value;
    if (banrye__outcomes[outcome]) return;
    banrye__outcomes[outcome] = 1;
    fprintf(stderr, "\037p%d\003", outcome);
    if (banrye__outcomes[outcome ^ 1]) banrye__predicate_mask[banrye__predicate] = '0';
}
