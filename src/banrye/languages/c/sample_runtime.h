/* Emits profile samples. Prepended to a solution, with the placeholders substituted. */
#include <stdio.h>
#include <stdlib.h>
static volatile int banrye__running_index, banrye__tick = 1;
static volatile int banrye__self_ticks[$statement_count], banrye__entry_ticks[$statement_count];
#define banrye__enter_statement(index) banrye__entry_ticks[banrye__running_index = index] = banrye__tick
static void banrye__take_sample(int unused) {
    banrye__self_ticks[banrye__running_index] += 1;
    if ((banrye__tick = banrye__tick + 1) % $ticks_per_report) return;
    for (int i = 0; i < $statement_count; i++)
        if (banrye__entry_ticks[i])
            fprintf(stderr, "\037s[%d,%d,%d]\003", i, banrye__self_ticks[i], banrye__entry_ticks[i]);
    fflush(stderr);
    if (banrye__tick >= $max_ticks) _Exit(0);
}
#ifdef _WIN32
#include <process.h>
static void banrye__run_timer(void *unused) { for (;; banrye__take_sample(0)) _sleep(1000 / $ticks_per_second); }
__attribute__((constructor)) static void banrye__start_timer(void) { _beginthread(banrye__run_timer, 0, 0); }
#elif defined __wasi__ /* the browser's host sends signal 27 with no timer set */
void *banrye__signal(int, void (*)(int)) __asm__("signal");
__attribute__((constructor)) static void banrye__start_timer(void) { banrye__signal(27, banrye__take_sample); }
#else
#include <signal.h>
#include <sys/time.h>
__attribute__((constructor)) static void banrye__start_timer(void) {
    struct itimerval timer = {{0, 1000000 / $ticks_per_second}, {0, 1000000 / $ticks_per_second}};
    signal(SIGPROF, banrye__take_sample);
    setitimer(ITIMER_PROF, &timer, 0);
}
#endif
