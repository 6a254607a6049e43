/* UndefinedBehaviorSanitizer's handlers, for a compiler that can insert the checks but lacks their runtime library. */

#include <stdio.h>
#include <stdlib.h>

/* In GCC and in Clang, the first argument of every handler starts with these fields. */
struct SourceLocation {
    const char *file;
    unsigned line;
};

#define DEFINE_HANDLER(name, message)                                                           \
    void __ubsan_handle_##name(struct SourceLocation *location) {                               \
        fprintf(stderr, "%s:%u: runtime error: " message "\n", location->file, location->line); \
        exit(1);                                                                                \
    }

#ifdef __cplusplus
extern "C" {
#endif

DEFINE_HANDLER(out_of_bounds, "index out of bounds")
DEFINE_HANDLER(add_overflow, "signed integer overflow")
DEFINE_HANDLER(sub_overflow, "signed integer overflow")
DEFINE_HANDLER(mul_overflow, "signed integer overflow")
DEFINE_HANDLER(negate_overflow, "signed integer overflow")
DEFINE_HANDLER(divrem_overflow, "signed integer overflow")

#ifdef __cplusplus
}
#endif
