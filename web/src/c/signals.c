/* WASI has no signals. Instrumented builds need them to report a crash and for profiling. */

typedef void (*Handler)(int);
static Handler handlers[32];

Handler signal(int number, Handler handler) {
    handlers[number] = handler;
    return 0;
}

__attribute__((export_name("send_signal"))) void send_signal(int number) {
    if (handlers[number]) handlers[number](number);
}

/* Code inserted by fuel.js calls `poll` periodically. Defining it here gives the module the required import. */
__attribute__((import_module("banrye"), import_name("look_at_clock"))) void look_at_clock(void);
__attribute__((export_name("poll"))) void banrye_poll(void) { look_at_clock(); }
