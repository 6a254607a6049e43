/* The part of trace_runtime.h that is specific to C. */

#define BANRYE_DEFINE_WRITER(name, type, write) \
    BANRYE_FUNCTION void name(const void *address) { write(*(const type *)address); }
BANRYE_DEFINE_WRITER(banrye_write_bool, _Bool, banrye_write_integer)
BANRYE_DEFINE_WRITER(banrye_write_char, signed char, banrye_write_integer)
BANRYE_DEFINE_WRITER(banrye_write_byte, unsigned char, banrye_write_integer)
BANRYE_DEFINE_WRITER(banrye_write_short, short, banrye_write_integer)
BANRYE_DEFINE_WRITER(banrye_write_int, int, banrye_write_integer)
BANRYE_DEFINE_WRITER(banrye_write_unsigned, unsigned, banrye_write_integer)
BANRYE_DEFINE_WRITER(banrye_write_long, long, banrye_write_integer)
BANRYE_DEFINE_WRITER(banrye_write_long_long, long long, banrye_write_integer)
BANRYE_DEFINE_WRITER(banrye_write_double, double, banrye_write_real)

BANRYE_FUNCTION void banrye_write_null(const void *address) { banrye_append_text("null"); }

#define BANRYE_GET_WRITER(value) _Generic((value), \
    _Bool: banrye_write_bool, char: banrye_write_char, signed char: banrye_write_char, \
    unsigned char: banrye_write_byte, short: banrye_write_short, int: banrye_write_int, \
    unsigned: banrye_write_unsigned, long: banrye_write_long, long long: banrye_write_long_long, \
    double: banrye_write_double, default: banrye_write_null)

#define BANRYE_ZERO_LOCAL(local, first) banrye_zero_local((void *)&first, sizeof local);

#define BANRYE_IS_ARRAY(value) !__builtin_types_compatible_p(__typeof__(value), __typeof__(&(value)[0]))
#define BANRYE_GET_SIZE(value) (BANRYE_IS_ARRAY(value) ? (long long)(sizeof(value) / sizeof(value)[0]) : -1)
#define BANRYE_GET_LOCAL_SIZE BANRYE_GET_SIZE
#define banrye_check_nonempty(site, container) container
#define banrye_check_key banrye_check_index
#define banrye_check_pointer(site, pointer) \
    ({ __auto_type banrye_target = pointer; if (!banrye_target) banrye_record_violation(site, 0, 0); banrye_target; })
