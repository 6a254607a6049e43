/* Emits trace events and check violations from inside a C or C++ solution. instrumentation/events.py has the format.
 *
 * This precedes the solution. It includes no header, since a header's names could clash with the solution's, and it
 * declares the C library's functions under prefixed names. Fields that macros use are prefixed for the same reason.
 */
#define BANRYE_STRINGIZE(text) #text
#define BANRYE_SYMBOL(prefix, name) __asm__(BANRYE_STRINGIZE(prefix) name)
#define BANRYE_LIBRARY(name) BANRYE_SYMBOL(__USER_LABEL_PREFIX__, name)
char *banrye_getenv(const char *) BANRYE_LIBRARY("getenv");
long banrye_strtol(const char *, char **, int) BANRYE_LIBRARY("strtol");
int banrye_putchar(int) BANRYE_LIBRARY("putchar");
int banrye_fflush(void *) BANRYE_LIBRARY("fflush");
void *banrye_signal(int, void (*)(int)) BANRYE_LIBRARY("signal");
void banrye_exit(int) BANRYE_LIBRARY("_exit");

#define BANRYE_FUNCTION static __attribute__((noinline, unused))

typedef __SIZE_TYPE__ banrye_size;
typedef void (*banrye_writer)(const void *);

enum {
    BANRYE_MAX_LINES = 1 << 16,
    BANRYE_MAX_NAMES = 1 << 13,
    BANRYE_MAX_VARIABLE_BYTES = 1 << 18,
    BANRYE_MAX_EVENT_BYTES = 1 << 22,
    BANRYE_EVENT_START = 0x1f,
    BANRYE_EVENT_END = 0x03,
    BANRYE_MAX_VIOLATIONS = 1 << 10,
    BANRYE_MAX_STACK_BYTES = 1 << 25
};

struct banrye_frame {
    volatile int banrye_position; /* the running statement's loop depth * BANRYE_MAX_LINES + its line */
    int banrye_base_depth, function;
    struct banrye_frame *caller;
};

struct banrye_violation {
    const char *site; /* the event's first fields, in JSON: the kind, the line and the expression */
    long long statement, index, size;
};

static struct {
    char red_zone[1 << 16]; /* keeps a solution's buffer overflow away from the other fields */
    int banrye_depth_limit;     /* an event is emitted if its depth is less than this */
    int banrye_is_checking;
    int max_depth, max_side, max_length, window_start, window_end, max_events; /* as in TraceConfig */
    int coarse_count, event_count, site_count;
    int is_item, was_container, is_key;
    struct banrye_frame *volatile top_frame;
    char *stack_start;
    struct banrye_violation last_violation;
    const char *sites[BANRYE_MAX_VIOLATIONS];
    int active_counts[BANRYE_MAX_NAMES];
    struct { unsigned long long name, value; } reported[BANRYE_MAX_NAMES]; /* hashes */
    int text_length, text_limit;
    char text[BANRYE_MAX_EVENT_BYTES];
} banrye;

/* The event buffer */

BANRYE_FUNCTION void banrye_append_char(char character) {
    if (banrye.text_length < banrye.text_limit) banrye.text[banrye.text_length++] = character;
}

BANRYE_FUNCTION void banrye_append_text(const char *text) {
    while (*text) banrye_append_char(*text++);
}

BANRYE_FUNCTION void banrye_write_integer(long long number) {
    char digits[24], *first = digits + sizeof digits;
    unsigned long long remainder = number < 0 ? 0ULL - number : number;
    *--first = 0;
    do *--first = '0' + remainder % 10; while (remainder /= 10);
    if (number < 0) *--first = '-';
    banrye_append_text(first);
}

BANRYE_FUNCTION void banrye_write_real(double number) {
    if (!(-9e12 < number && number < 9e12)) {
        banrye_append_text("null");
        return;
    }
    banrye_write_integer((long long)(number * 1e6));
    banrye_append_text("e-6");
}

BANRYE_FUNCTION void banrye_begin_event(char kind) {
    banrye.text_length = 0;
    banrye.text_limit = BANRYE_MAX_EVENT_BYTES;
    banrye_append_char(BANRYE_EVENT_START);
    banrye_append_char(kind);
}

/* Flushes, since a crash may follow. */
BANRYE_FUNCTION void banrye_emit_event(void) {
    banrye_append_char(BANRYE_EVENT_END);
    for (int i = 0; i < banrye.text_length; i++) banrye_putchar(banrye.text[i]);
    banrye_fflush(0);
}

/* Values. A map's key is written as its bare numbers. */

BANRYE_FUNCTION void banrye_write_bracket(char bracket) {
    if (!banrye.is_key) banrye_append_char(bracket);
    banrye.is_item = banrye.was_container = 0;
}

/* Returns whether the container is an item of another. */
BANRYE_FUNCTION int banrye_open_container(char bracket) {
    int is_inner = banrye.is_item;
    banrye_write_bracket(bracket);
    return is_inner;
}

/* Returns whether an item may follow the `count` already written, and writes its separator if so. */
BANRYE_FUNCTION int banrye_begin_item(int is_inner, int count) {
    int limit = is_inner || banrye.was_container ? banrye.max_side : banrye.max_length;
    if (count >= limit || banrye.text_length >= banrye.text_limit) return 0;
    if (count) banrye_append_char(',');
    return banrye.is_item = 1;
}

BANRYE_FUNCTION void banrye_close_container(char bracket) {
    banrye_write_bracket(bracket);
    banrye.was_container = 1;
}

BANRYE_FUNCTION void banrye_write_name(const char *name) {
    char last = banrye.text[banrye.text_length - 1];
    if (last != '{' && last != '"' && last != ',') banrye_append_char(',');
    banrye.is_item = 0;
    if (banrye.is_key) return;
    banrye_append_char('"');
    banrye_append_text(name);
    banrye_append_text("\":");
}

/* `bytes` has the size of the whole, of an item, of an item's item, and so on. */
BANRYE_FUNCTION void banrye_write_array(const void *first, banrye_writer write, int dimensions,
                                        const banrye_size *bytes) {
    if (!dimensions) {
        write(first);
        return;
    }
    int is_inner = banrye_open_container('[');
    for (int i = 0; i * bytes[1] < bytes[0] && banrye_begin_item(is_inner, i); i++)
        banrye_write_array((const char *)first + i * bytes[1], write, dimensions - 1, bytes + 1);
    while (banrye.text_length < banrye.text_limit && banrye.text[banrye.text_length - 1] == '0'
           && banrye.text[banrye.text_length - 2] == ',')
        banrye.text_length -= 2;
    banrye_close_container(']');
}

BANRYE_FUNCTION unsigned long long banrye_hash_bytes(const char *bytes, int count) {
    unsigned long long hash = 14695981039346656037ULL; /* FNV-1a */
    while (count--) hash = (hash ^ (unsigned char)*bytes++) * 1099511628211ULL;
    return hash;
}

/* Appends a variable, and removes it again if its hash equals the one last emitted. */
BANRYE_FUNCTION void banrye_write_variable(const char *name, const void *first, banrye_writer write, int dimensions,
                                     const banrye_size *bytes) {
    int previous_length = banrye.text_length;
    if (previous_length > BANRYE_MAX_EVENT_BYTES - 2 * BANRYE_MAX_VARIABLE_BYTES) return;
    banrye_write_name(name);
    int start = banrye.text_length;
    banrye.text_limit = start + BANRYE_MAX_VARIABLE_BYTES;
    banrye_write_array(first, write, dimensions, bytes);
    int is_too_long = banrye.text_length >= banrye.text_limit;
    banrye.text_limit = BANRYE_MAX_EVENT_BYTES;
    if (is_too_long) {
        banrye.text_length = start;
        banrye_append_text("null");
    }
    unsigned long long key = banrye_hash_bytes(name, __builtin_strlen(name));
    unsigned long long value = banrye_hash_bytes(banrye.text + start, banrye.text_length - start);
    int slot = key % BANRYE_MAX_NAMES;
    while (banrye.reported[slot].name && banrye.reported[slot].name != key) slot = (slot + 1) % BANRYE_MAX_NAMES;
    if (banrye.reported[slot].value == value) banrye.text_length = previous_length;
    banrye.reported[slot].name = key;
    banrye.reported[slot].value = value;
}

#define BANRYE_WRITE_ARRAY(name, first, writer, dimensions, ...) \
    { const banrye_size banrye_bytes[] = {__VA_ARGS__}; \
      banrye_write_variable(name, (const void *)&first, writer, dimensions, banrye_bytes); }

/* Trace events */

static void banrye_write_globals(void); /* follows the solution's last line */

BANRYE_FUNCTION void banrye_update_depth_limit(void) {
    int is_in_window = banrye.window_start <= banrye.coarse_count && banrye.coarse_count < banrye.window_end;
    banrye.banrye_depth_limit =
        banrye.event_count >= banrye.max_events ? 0 : is_in_window ? __INT_MAX__ : banrye.max_depth + 1;
}

BANRYE_FUNCTION void banrye_write_stack(const struct banrye_frame *frame) {
    if (frame->caller) {
        banrye_write_stack(frame->caller);
        banrye_append_char(',');
    }
    banrye_write_integer(frame->banrye_position % BANRYE_MAX_LINES);
}

BANRYE_FUNCTION void banrye_begin_trace_event(int is_iteration_start, int position) {
    int depth = banrye.top_frame->banrye_base_depth + position / BANRYE_MAX_LINES;
    banrye.top_frame->banrye_position = position;
    banrye.coarse_count += depth <= banrye.max_depth;
    banrye.event_count++;
    banrye_begin_event('t');
    banrye_append_text(is_iteration_start ? "[1,[" : "[0,[");
    banrye_write_stack(banrye.top_frame);
    banrye_append_text("],");
    banrye_write_integer(depth);
    banrye_append_text(",{");
    banrye_write_globals();
}

BANRYE_FUNCTION void banrye_end_trace_event(void) {
    banrye_append_text("}]");
    banrye_emit_event();
    banrye_update_depth_limit();
}

#define BANRYE_SET_POSITION(line, loop_depth) \
    banrye_current_frame.banrye_position = loop_depth * BANRYE_MAX_LINES + line;
#define BANRYE_EMIT_EVENT(is_iteration_start, line, loop_depth, ...) \
    if (banrye_current_frame.banrye_base_depth + loop_depth < banrye.banrye_depth_limit) { \
        banrye_begin_trace_event(is_iteration_start, loop_depth * BANRYE_MAX_LINES + line); \
        __VA_ARGS__ banrye_end_trace_event(); }

/* Check violations */

#define BANRYE_ENCODE_SITE(kind) "\"" kind "\",0,\"\""

BANRYE_FUNCTION int banrye_get_statement_line(void) {
    return banrye.top_frame ? banrye.top_frame->banrye_position % BANRYE_MAX_LINES : 0;
}

BANRYE_FUNCTION void banrye_emit_violation(struct banrye_violation violation) {
    const long long numbers[] = {violation.statement, violation.index, violation.size};
    banrye_begin_event('v');
    banrye_append_char('[');
    banrye_append_text(violation.site);
    for (int i = 0; i < 3; i++) {
        banrye_append_char(',');
        banrye_write_integer(numbers[i]);
    }
    banrye_append_char(']');
    banrye_emit_event();
}

/* Emits only the first violation at each site. `last_violation` is kept for banrye_handle_signal. */
BANRYE_FUNCTION void banrye_record_violation(const char *site, long long index, long long size) {
    if (!banrye.banrye_is_checking) return;
    struct banrye_violation violation = {site, banrye_get_statement_line(), index, size};
    banrye.last_violation = violation;
    for (int i = 0; i < banrye.site_count; i++)
        if (banrye.sites[i] == site) return;
    if (banrye.site_count == BANRYE_MAX_VIOLATIONS) return;
    banrye.sites[banrye.site_count++] = site;
    banrye_emit_violation(violation);
}

/* `size` is negative if it is unknown. */
BANRYE_FUNCTION long long banrye_check_index(const char *site, long long size, long long index) {
    if (size >= 0 && (index < 0 || index >= size)) banrye_record_violation(site, index, size);
    return index;
}

BANRYE_FUNCTION void banrye_handle_signal(int signal_number) {
    if (banrye.last_violation.site) banrye_emit_violation(banrye.last_violation);
    banrye_record_violation(signal_number == 8 ? BANRYE_ENCODE_SITE("division") : BANRYE_ENCODE_SITE("signal"), 0, 0);
    banrye_exit(1);
}

/* Stack frames */

BANRYE_FUNCTION void banrye_read_setting(void) {
    /* SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGBUS on macOS, SIGSEGV, and SIGABRT on Windows */
    static const char fatal_signals[] = {4, 5, 6, 7, 8, 10, 11, 22, 0};
    char *setting = banrye_getenv("BANRYE_SETTING");
    if (!setting || !*setting || banrye.stack_start) return;
    banrye.stack_start = (char *)banrye.top_frame;
    if (*setting == 'c') {
        banrye.banrye_is_checking = 1;
        for (const char *number = fatal_signals; *number; number++) banrye_signal(*number, banrye_handle_signal);
        return;
    }
    int *fields[] = {&banrye.max_depth, &banrye.max_side, &banrye.max_length,
                     &banrye.window_start, &banrye.window_end, &banrye.max_events};
    for (int i = 0; i < 6; i++) *fields[i] = banrye_strtol(setting, &setting, 10);
    banrye_update_depth_limit();
}

BANRYE_FUNCTION void banrye_enter_function(struct banrye_frame *frame, int function, int line) {
    struct banrye_frame *caller = banrye.top_frame;
    int is_recursive = banrye.active_counts[function]++ > 0;
    /* No handler can run once the stack is full, and a run that is stopped for its memory may lose its output. */
    if (is_recursive && banrye.banrye_is_checking && banrye.stack_start - (char *)frame > BANRYE_MAX_STACK_BYTES) {
        banrye_record_violation(BANRYE_ENCODE_SITE("deep"), 0, 0);
        banrye_exit(1);
    }
    frame->banrye_position = line;
    frame->banrye_base_depth =
        (caller ? caller->banrye_base_depth + caller->banrye_position / BANRYE_MAX_LINES : 0) + is_recursive;
    frame->function = function;
    frame->caller = caller;
    banrye.top_frame = frame;
}

BANRYE_FUNCTION void banrye_leave_function(struct banrye_frame *frame) {
    banrye.active_counts[frame->function]--;
    banrye.top_frame = frame->caller;
    if (!banrye.top_frame) banrye.banrye_depth_limit = 0; /* the globals are about to be destroyed */
}

#define BANRYE_ENTER_FUNCTION(function, line) \
    struct banrye_frame banrye_current_frame __attribute__((cleanup(banrye_leave_function))); \
    banrye_enter_function(&banrye_current_frame, function, line);

/* This build's stack has other contents than the plain build's, where an uninitialized local is most often 0. */
BANRYE_FUNCTION void banrye_zero_local(void *local, banrye_size bytes) {
    if (bytes <= 1 << 16) __builtin_memset(local, 0, bytes);
}
